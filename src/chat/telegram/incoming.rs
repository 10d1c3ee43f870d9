//! From updates to requests.

use super::address;
use super::render::{Control, Pressed};
use super::update::{Act, Meaning};
use crate::chat::bot::{Asker, BotState, Call, Concerns, Letter, Route};
use crate::message::{Phrase, phrase, words};
use crate::protocol::{Command, MenuEntry, Query};
use crate::store::TableRef;

const START: &str = "start";

/// The commands that the bot handles itself.
pub fn own_commands() -> [MenuEntry; 2] {
    [
        ("open", phrase!("Open a table here, with you as its GM")),
        ("screen", phrase!("Link your private chat to this table, for a GM's secrets")),
    ]
    .map(|(verb, description)| MenuEntry {
        verb: verb.into(),
        description,
        ..MenuEntry::default()
    })
}

#[derive(Default)]
pub struct Incoming {
    /// Telegram tells of joining a group twice.
    last_greeted: Option<String>,
}

impl Incoming {
    pub fn decode(&mut self, bot: &mut BotState, meaning: Meaning) -> Option<(Asker, Act)> {
        match meaning {
            Meaning::Nothing => {}
            Meaning::Migrated { from, to } => bot.move_chat(&from, &to, None),
            Meaning::Anonymous { chat } => {
                let text = phrase!(
                    "I cannot tell who you are while you post anonymously or as a channel. \
                    Send that as yourself."
                );
                bot.post(Letter::saying(&chat, text));
            }
            Meaning::Membership { chat, is_present: false, .. } => {
                self.last_greeted = None;
                bot.block(&chat, None);
            }
            Meaning::Membership { chat, is_news, .. } => {
                bot.unblock(&chat);
                if is_news
                    && address::is_group(&chat)
                    && bot.chats.table(&chat).is_none()
                    && self.last_greeted.replace(chat.clone()).as_ref() != Some(&chat)
                {
                    bot.post(Letter::saying(
                        &chat,
                        phrase!("Hello! {how}", how = bot.how_to_open()),
                    ));
                }
            }
            Meaning::Act { chat, user, act } => {
                bot.unblock(&chat);
                let pressed = if let Act::Press { message, .. } = act { message } else { None };
                let sender = bot.sender(address::of(user.id, None), &user.full_name());
                bot.note_language(&sender.user, user.language_code.as_deref());
                return Some((Asker { chat, sender, pressed }, act));
            }
        }
        None
    }
}

pub fn concerns(meaning: &Meaning) -> Concerns {
    let (chat, other) = match meaning {
        Meaning::Nothing => return Concerns::default(),
        Meaning::Migrated { from, to } => (to, Some(from.clone())),
        Meaning::Act { chat, act: Act::Press { data, .. }, .. } => {
            (chat, Pressed::parse(data).table.map(|key| key.to_string()))
        }
        Meaning::Act { chat, .. }
        | Meaning::Anonymous { chat }
        | Meaning::Membership { chat, .. } => (chat, None),
    };
    let names = [chat.clone(), address::whole(chat).to_owned()].into_iter().chain(other);
    Concerns { chat: chat.clone(), groups: names.filter(|name| address::is_group(name)).collect() }
}

pub fn route(bot: &mut BotState, asker: &Asker, act: &Act) -> Route {
    let (is_group, here) = (address::is_group(&asker.chat), bot.table_in(&asker.chat));
    let (named, call) = match (act, &here) {
        (Act::Command { verb, rest }, None) if is_group && verb == "open" => {
            let table = bot.table_to_open(&asker.chat, rest.trim());
            return table.map_or_else(Route::from, |table| {
                Route::World(table, Call::Command(Command::OpenTable))
            });
        }
        (Act::Command { verb, .. }, _) if is_group && verb == "screen" => {
            (None, Call::Query(Query::IsGm))
        }
        (Act::Command { verb, rest }, _) if verb == "screen" => {
            let text = screen_in_private(bot, &asker.chat, here.is_some(), rest);
            bot.post(Letter::saying(&asker.chat, text));
            return Route::Handled;
        }
        // Telegram's Start button and its links send this, whatever the game.
        (Act::Command { verb, .. }, Some(table))
            if verb == START && bot.entry_of(&table.world, START).is_none() =>
        {
            return Route::from(match is_group {
                true => phrase!("A table is open here. /help lists its commands."),
                false => screen_in_private(bot, &asker.chat, true, ""),
            });
        }
        (Act::Command { verb, rest }, _) if verb == START && may_be_payload(rest) => {
            // As an answer, a name can be confirmed.
            match bot.questions.get(&asker.chat).filter(|_| !rest.is_empty()) {
                Some(table) => (Some(table.clone()), Call::Command(Command::Answer(rest.clone()))),
                None => (None, Call::Command(Command::Line(format!("/{START}")))),
            }
        }
        (Act::Command { verb, rest }, _) => {
            (None, Call::Command(Command::Line(format!("/{verb} {rest}"))))
        }
        (Act::Text(_), None) if is_group => return Route::Refused(None),
        (Act::Text(text), _) if is_group => (None, Call::Command(Command::Answer(text.clone()))),
        (Act::Text(text), _) => match bot.questions.get(&asker.chat) {
            Some(table) => (Some(table.clone()), Call::Command(Command::Answer(text.clone()))),
            None => (None, Call::Command(Command::Line(text.clone()))),
        },
        (Act::Press { data, .. }, _) => {
            let Pressed { control, table } = Pressed::parse(data);
            let call = match control {
                Control::Button(token) => Call::Command(Command::Press(vec![token])),
                Control::Page { first, count, .. } => Call::Query(Query::Buttons { first, count }),
            };
            (table.and_then(|key| pressed_table(bot, asker, &key)), call)
        }
    };
    match named.or(here).or_else(|| bot.shared_world().filter(|_| !is_group)) {
        Some(table) => Route::World(table, call),
        None if is_group => phrase!("No table is open here. {how}", how = bot.how_to_open()).into(),
        None => phrase!("I play in groups only. Add me to one, and send /open there.").into(),
    }
}

/// Nothing tells a link's payload from what a player has typed. A capital makes it a name, and
/// otherwise the player is asked for one.
fn may_be_payload(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_uppercase())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
}

/// A private chat can have buttons of any table, and of the shared world. A group has only its own.
fn pressed_table(bot: &BotState, asker: &Asker, key: &str) -> Option<TableRef> {
    let is_here = |home: &String| address::whole(home) == address::whole(&asker.chat);
    bot.table_by_key(key)
        .filter(|table| asker.is_in_private() || bot.chats.home_of(table).is_some_and(is_here))
}

fn screen_in_private(bot: &mut BotState, chat: &str, is_linked: bool, rest: &str) -> Phrase {
    if is_linked && words::boolean(rest.trim()) == Some(false) {
        bot.chats.edit(chat, |chat| (chat.table, chat.is_screen) = (None, false));
        phrase!("This chat is no longer your GM's screen.")
    } else if is_linked {
        phrase!("This chat is your GM's screen. /screen off gives it back.")
    } else {
        phrase!("Send /screen in the group where you are the GM, to make this chat its screen.")
    }
}
