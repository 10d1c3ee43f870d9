//! What an update means to the bot.

use teloxide::types::{CallbackQuery, CallbackQueryId, Message, Update, UpdateKind, User};

use super::address;
use super::api::Api;

pub enum Meaning {
    Nothing,
    /// The bot was added to a chat or unblocked; or removed, or blocked.
    Membership {
        chat: String,
        is_present: bool,
        is_news: bool,
    },
    Migrated {
        from: String,
        to: String,
    },
    /// A command from an anonymous admin or a channel, which all share one placeholder user.
    Anonymous {
        chat: String,
    },
    Act {
        chat: String,
        user: User,
        act: Act,
    },
}

pub enum Act {
    /// The verb comes without its slash and without the bot's name.
    Command {
        verb: String,
        rest: String,
    },
    Text(String),
    Press {
        id: CallbackQueryId,
        data: String,
        message: Option<i64>,
    },
}

pub fn meaning_of(update: Update, bot: &Api) -> Meaning {
    match update.kind {
        UpdateKind::Message(message) => read_message(&message, bot).unwrap_or(Meaning::Nothing),
        UpdateKind::CallbackQuery(query) => read_press(query),
        UpdateKind::MyChatMember(change) if !change.chat.is_channel() => {
            let is_present = change.new_chat_member.is_present();
            Meaning::Membership {
                chat: address::of(change.chat.id, None),
                is_present,
                is_news: is_present != change.old_chat_member.is_present(),
            }
        }
        _ => Meaning::Nothing,
    }
}

/// A reply outside a forum has a thread too, but that is no topic.
fn chat_of(message: &Message) -> String {
    address::of(
        message.chat.id,
        message.thread_id.filter(|_| message.is_topic_message && !message.chat.is_private()),
    )
}

fn read_message(message: &Message, bot: &Api) -> Option<Meaning> {
    let chat = chat_of(message);
    if let Some(to) = message.migrate_to_chat_id() {
        return Some(Meaning::Migrated { from: chat, to: address::of(to, None) });
    }
    if message
        .new_chat_members()
        .is_some_and(|members| members.iter().any(|member| member.id == bot.id()))
    {
        return Some(Meaning::Membership { chat, is_present: true, is_news: true });
    }
    let text = message.text()?.trim();
    let act = match text.strip_prefix('/') {
        Some(command) => {
            let (word, rest) =
                command.split_at(command.find(char::is_whitespace).unwrap_or(command.len()));
            let (verb, addressee) = word.split_once('@').unwrap_or((word, bot.username()));
            addressee.eq_ignore_ascii_case(bot.username()).then(|| Act::Command {
                verb: verb.to_lowercase(),
                rest: rest.trim_start_matches(' ').to_owned(),
            })?
        }
        None => {
            let answered = message.reply_to_message().and_then(|earlier| earlier.from.as_ref());
            let is_for_bot =
                message.chat.is_private() || answered.is_some_and(|author| author.id == bot.id());
            is_for_bot.then(|| Act::Text(text.to_owned()))?
        }
    };
    if message.sender_chat.is_some() {
        return matches!(act, Act::Command { .. }).then_some(Meaning::Anonymous { chat });
    }
    Some(Meaning::Act { chat, user: message.from.clone().filter(|user| !user.is_bot)?, act })
}

fn read_press(query: CallbackQuery) -> Meaning {
    let readable = query.regular_message();
    let chat = match (readable, &query.message) {
        (Some(message), _) => chat_of(message),
        (None, Some(inaccessible)) => address::of(inaccessible.chat().id, None),
        (None, None) => address::of(query.from.id, None),
    };
    let message = readable.map(|message| message.id.0.into());
    Meaning::Act {
        chat,
        user: query.from,
        act: Act::Press { id: query.id, data: query.data.unwrap_or_default(), message },
    }
}
