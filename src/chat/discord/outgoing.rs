//! Where each message goes: into an interaction's response, or into a letter.

use indexmap::IndexMap;
use tokio::sync::oneshot;

use super::guilds::Guilds;
use super::incoming::Asked;
use super::respond::{Answer, RIGHT_OF_WAY, Response};
use super::travel::Travellers;
use super::{address, markdown};
use crate::chat::bot::{Answered, Asker, BotState, Call, Form, Letter};
use crate::message::{Importance, Message, phrase};
use crate::protocol::{Command, Query, Refusal, Reply};

pub fn answer(
    bot: &mut BotState,
    guilds: &Guilds,
    travellers: &mut Travellers,
    answered: Answered<Asked>,
) {
    let Answered { asker, act, table, call, outcome } = answered;
    let (mut messages, opened): (Vec<&Message>, _) = (
        outcome.events.messages().collect(),
        Message {
            table: table.key,
            text: phrase!(
                "{name}: The table is open, and you are its GM. /help lists the commands. \
            Secrets are shown to you alone, or sent by DM.",
                name = asker.sender.name.clone()
            ),
            ..Message::default()
        },
    );
    if matches!(call, Call::Command(Command::OpenTable)) && !outcome.is_refused() {
        messages.insert(0, &opened);
    }
    let said = match (call, &outcome.result) {
        (Call::Query(Query::Board), _) => {
            Answer::Messages { replies: Vec::new(), is_refusal: false }
        }
        (Call::Query(_), Ok(Reply::Completions(texts))) => Answer::Choices(texts.clone()),
        (Call::Query(_), _) => Answer::Choices(Vec::new()),
        (Call::Command(Command::Answer(_)), _) if messages.is_empty() => {
            Answer::note(phrase!("No question is waiting for an answer now."))
        }
        (Call::Command(_) | Call::Reload, _) => {
            let mut replies = deliver(bot, guilds, &messages, Some(&asker));
            travellers.follow(guilds, &asker.sender, &act, &mut replies);
            replies.extend(release_held(bot, &asker));
            Answer::Messages { replies, is_refusal: outcome.is_refused() }
        }
    };
    match act.answer {
        Some(answer) if outcome.result == Err(Refusal::Unavailable) => {
            tokio::spawn(async move {
                tokio::time::sleep(RIGHT_OF_WAY).await;
                answer.send(said).is_ok()
            });
        }
        answer => respond(bot, &asker, answer, said),
    }
}

/// A DM is answered by letters, and an interaction by its response.
pub fn respond(
    bot: &mut BotState,
    asker: &Asker,
    interaction: Option<oneshot::Sender<Answer>>,
    answer: Answer,
) {
    let unsent = match interaction {
        Some(interaction) => interaction.send(answer).err(),
        None => Some(answer),
    };
    if let Some(Answer::Messages { replies, .. }) = unsent {
        for Response { letter, is_public } in replies {
            let chat = if is_public { &asker.chat } else { &*asker.sender.user };
            bot.post(Letter { chat: chat.to_owned(), ..letter });
        }
    }
}

/// Posts what is for others, and returns what the asker's own response is to hold.
pub fn deliver(
    bot: &mut BotState,
    guilds: &Guilds,
    messages: &[&Message],
    asker: Option<&Asker>,
) -> Vec<Response> {
    let mut by_chat = IndexMap::<String, Vec<Letter>>::new();
    // What is public is a response apart from what is private.
    let mut replies = Vec::<(bool, Vec<Letter>)>::new();
    let said_here =
        asker.map(|asker| announced_in(guilds, &asker.chat, messages)).unwrap_or_default();
    for message in messages {
        let is_echo = said_here.iter().any(|said| said.text == message.text);
        for chat in chats_for(bot, guilds, message) {
            let is_awaited = asker.is_some_and(|asker| asker.awaits(message, &chat));
            let mut letter = Letter::of(&chat, message, is_awaited);
            let is_public = address::channel(&chat).is_some();
            let is_reply = asker.is_some_and(|asker| match is_public {
                true => chat == asker.chat,
                false => chat == *asker.sender.user,
            });
            if message.is_board && is_public {
                letter.form =
                    Form::of_board(asker.and_then(|asker| asker.pressed), bot.chats.board(&chat));
                letter.join(by_chat.entry(chat).or_default());
            } else if !is_reply {
                letter.join(by_chat.entry(chat).or_default());
            } else if is_echo && !is_public && message.importance == Importance::Reply {
                // The speaker reads their own words in the channel, like everybody else.
            } else {
                match replies.last_mut() {
                    Some((are_public, letters)) if *are_public == is_public => letter.join(letters),
                    _ => replies.push((is_public, vec![letter])),
                }
            }
        }
    }
    by_chat.into_values().flatten().for_each(|letter| bot.post(letter));
    replies
        .into_iter()
        .flat_map(|(is_public, letters)| as_responses(bot, letters, is_public))
        .collect()
}

fn announced_in<'a>(guilds: &Guilds, chat: &str, messages: &[&'a Message]) -> Vec<&'a Message> {
    let is_here = |message: &&Message| {
        let place = message.place.as_ref().filter(|_| message.to.is_empty());
        place.is_some_and(|place| guilds.channels_of(place).iter().any(|channel| channel == chat))
    };
    messages.iter().copied().filter(is_here).collect()
}

/// A stored notice that turns out to need no letter counts as delivered.
fn chats_for(bot: &mut BotState, guilds: &Guilds, message: &Message) -> Vec<String> {
    let chats: Vec<String> = match &message.place {
        _ if !message.private => vec![message.table.to_string()],
        Some(place) if message.to.is_empty() => guilds.channels_of(place),
        place => {
            let sees_channel =
                |user: &str| place.as_ref().is_some_and(|place| guilds.shows(bot, user, place));
            let users = message.to.iter().filter(|user| address::user(user).is_some());
            users.filter(|user| !sees_channel(user)).map(ToString::to_string).collect()
        }
    };
    bot.unrecorded.delivered.extend(message.stored.filter(|_| chats.is_empty()));
    chats
}

/// A chat that has been heard from is worth another try.
fn release_held(bot: &mut BotState, asker: &Asker) -> Vec<Response> {
    let mut replies = Vec::new();
    for chat in [&*asker.sender.user, &asker.chat] {
        let mut letters = Vec::new();
        bot.unblock(chat).into_iter().for_each(|letter| letter.join(&mut letters));
        replies.extend(as_responses(bot, letters, address::channel(chat).is_some()));
    }
    replies
}

fn as_responses(
    bot: &BotState,
    letters: Vec<Letter>,
    is_public: bool,
) -> impl Iterator<Item = Response> {
    let parts = letters.into_iter().flat_map(|mut letter| {
        letter.translator = bot.translator(&letter.chat, &letter.table);
        let parts = markdown::parts(&letter.text());
        letter.in_parts(parts)
    });
    parts.map(move |letter| Response { letter, is_public })
}
