//! Which chat each message goes to.

use indexmap::IndexMap;

use super::address;
use super::api::Api;
use super::render::{Control, Pressed};
use super::update::Act;
use crate::chat::bot::{Answered, Asker, BotState, Call, Form, Letter};
use crate::message::{Importance, Mention, Message, phrase, words};
use crate::protocol::{Command, Query, Refusal, Reply};
use crate::store::TableRef;

const TOAST_UNITS: usize = 200;

pub fn answer(
    api: &Api,
    bot: &mut BotState,
    Answered { asker, act, table, call, outcome }: Answered<Act>,
) {
    let mut messages: Vec<&Message> = outcome.events.messages().collect();
    if let Act::Press { id, data, .. } = act {
        // A short refusal is shown to the presser alone, and leaves no message behind.
        let refusal = messages.first().copied().filter(|_| outcome.is_refused());
        let toast = refusal.filter(|it| it.buttons.is_empty() && it.question.is_none());
        let translator = bot.translator(&asker.sender.user, &table.key);
        let word = |message: &Message| message.text.word_in(&translator).to_string();
        let toast = toast.map(word);
        let toast = toast.filter(|text| text.encode_utf16().count() <= TOAST_UNITS);
        messages.drain(..usize::from(toast.is_some()));
        // A picker is no refusal to whoever has pressed.
        let asks =
            |it: &&Message| outcome.result == Err(Refusal::Unclear) && !it.buttons.is_empty();
        let alert = refusal.filter(|it| it.is_alert && it.question.is_none() && !asks(it));
        let headline = || Some(words::shorten(word(alert?).lines().next()?, TOAST_UNITS / 2));
        api.answer(id, toast.or_else(headline), alert.is_some());
        if let (Ok(Reply::Buttons(buttons)), Control::Page { page, .. }, Some(message)) =
            (&outcome.result, Pressed::parse(&data).control, asker.pressed)
        {
            let (chat, form, table) =
                (asker.chat.clone(), Form::Page { message, page }, table.key.clone());
            bot.post(Letter { chat, form, table, buttons: buttons.clone(), ..Letter::default() });
        }
    }
    match call {
        // Or the banned could still fill a group, through the bot.
        _ if outcome.result == Err(Refusal::Banned) && !asker.is_in_private() => return,
        _ if outcome.is_refused() => {}
        Call::Command(Command::OpenTable) => {
            let text = phrase!(
                "{name}: The table is open, and you are its GM. /help lists the commands, \
                and /screen gives you a private chat for secrets.",
                name = asker.sender.name.clone()
            );
            bot.post(Letter::saying(&asker.chat, text));
        }
        Call::Query(Query::IsGm) => link_screen(api, bot, &asker, &table),
        _ => {}
    }
    deliver(bot, &table.world, &messages, Some(&asker));
}

fn link_screen(api: &Api, bot: &mut BotState, asker: &Asker, table: &TableRef) {
    let private = &*asker.sender.user;
    bot.chats.edit(private, |chat| {
        (chat.table, chat.is_screen, chat.is_blocked) = (Some(table.clone()), true, false)
    });
    let linked = phrase!(
        "This chat is now your GM's screen: commands here run at the table, \
        and its secrets arrive here. /screen off ends that."
    );
    bot.post(Letter::saying(private, linked));
    let advice = phrase!(
        "Your screen is linked. If I have not written to you, open @{bot} and press Start.",
        bot = api.username()
    );
    bot.post(Letter::saying(&asker.chat, advice));
}

/// Messages that one step has for one chat go out as few letters as their buttons allow.
pub fn deliver(bot: &mut BotState, world: &str, messages: &[&Message], asker: Option<&Asker>) {
    let mut by_chat = IndexMap::<String, Vec<Letter>>::new();
    let mut is_withheld = false;
    for message in messages {
        let chats = chats_for(bot, world, message, asker);
        is_withheld |= chats.is_empty() && message.secret;
        for chat in chats {
            let is_awaited = asker.is_some_and(|asker| asker.awaits(message, &chat));
            let mut letter = Letter::of(&chat, message, is_awaited);
            if message.is_board && address::is_group(&chat) {
                letter.form =
                    Form::of_board(asker.and_then(|asker| asker.pressed), bot.chats.board(&chat));
            }
            // Only whom a question mentions is made to reply to it.
            if let Some(Asker { sender, .. }) = asker.filter(|_| message.question.is_some()) {
                let (user, name) = (sender.user.clone(), sender.name.clone());
                letter.mention = address::is_group(&chat).then_some(Mention { user, name });
            }
            letter.join(by_chat.entry(chat).or_default());
        }
    }
    if let Some(asker) = asker {
        match by_chat.get_mut(&asker.chat) {
            Some(letters) => replace_pressed(bot, asker, letters),
            None if is_withheld => {
                let text = phrase!(
                    "That answer is for the GM alone. Send /screen here, \
                    and such answers come to your private chat."
                );
                bot.post(Letter::saying(&asker.chat, text));
            }
            None => {}
        }
    }
    by_chat.into_values().flatten().for_each(|letter| bot.post(letter));
}

fn chats_for(bot: &BotState, world: &str, message: &Message, asker: Option<&Asker>) -> Vec<String> {
    let users = message.to.iter().map(ToString::to_string);
    if message.table.is_empty() {
        return users.collect();
    }
    let table = TableRef { world: world.to_owned(), key: message.table.clone() };
    let asked_in =
        asker.filter(|_| message.importance == Importance::Reply).map(|asker| asker.chat.clone());
    if !message.private {
        // A GM at the screen sees the answer there too.
        let screen = asked_in.filter(|chat| !address::is_group(chat) && !message.is_board);
        return bot.chats.home_of(&table).cloned().into_iter().chain(screen).collect();
    }
    match asked_in {
        _ if message.secret => users
            .filter(|user| bot.chats.table(user) == Some(&table) || asked_in.as_ref() == Some(user))
            .collect(),
        Some(chat) => vec![chat],
        None => users.collect(),
    }
}

/// A screen that a press asks for takes the place of the one that was pressed. An edit notifies
/// nobody, so what must be noticed is sent anew, and a group's board stays.
fn replace_pressed(bot: &BotState, asker: &Asker, letters: &mut [Letter]) {
    if let ([screen], Some(pressed)) = (letters, asker.pressed)
        && screen.form == Form::New
        && !screen.buttons.is_empty()
        && screen.mention.is_none()
        && screen.notices.is_empty()
        && Some(pressed) != bot.chats.board(&asker.chat)
    {
        screen.form = Form::Edit(pressed);
    }
}
