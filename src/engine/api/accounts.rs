//! Accounts, and the messages that go beyond a realm's players.

use mlua::{Table, Value as LuaValue};

use super::class::{Builder, Functions};
use super::convert::{DurationText, Options, Word, span_table};
use super::crossing::{charge, lua};
use super::handle::Context;
use super::text::{self, MessageArgs};
use crate::engine::commands::{naming, people};
use crate::engine::mechanics::{accounts, announcements, messages};
use crate::engine::state::{Content, Game, Result, decline, misuse};
use crate::limits;
use crate::message::{Attachment, Importance, UserId, phrase, words};
use crate::world::{Amendment, Duration, Key, Sanction, Value};

pub fn add_functions(api: &mut Functions) -> mlua::Result<()> {
    api.query("account", |game, Word(user)| account_table(game, &user.into()))?;
    api.query("accounts", |game, ()| {
        let accounts = game.accounts();
        let sanctioned = accounts.users(|own| own.ban.is_some() || own.mute.is_some());
        let users =
            indexmap::IndexSet::<_>::from_iter(accounts.staff().into_iter().chain(sanctioned));
        Ok(users.iter().map(ToString::to_string).collect::<Vec<_>>())
    })?;
    api.action("ban", |game, (Word(user), terms): (Word, Option<Table>)| {
        accounts::sanction(game, user.into(), Amendment::Ban(sanction_from(game, terms)?))
    })?;
    api.action("mute", |game, (Word(user), terms): (Word, Option<Table>)| {
        accounts::sanction(game, user.into(), Amendment::Mute(sanction_from(game, terms)?))
    })?;
    api.action("appoint", |game, (Word(user), is_moderator): (Word, bool)| {
        accounts::appoint(game, user.into(), is_moderator)
    })?;
    api.action("tell", |game, (Word(user), template, values, options): (Word, LuaValue, _, _)| {
        let message = text::compose(game, (template, values, options))?;
        let importance = message.importance(Importance::Normal)?;
        messages::tell_user(game, &user.into(), message.content, importance)
    })?;
    api.action("tell_staff", |game, message| {
        let message = text::compose(game, message)?;
        let importance = message.importance(Importance::Important)?;
        let tell = |user| messages::tell_user(game, user, message.content.clone(), importance);
        game.accounts().staff().iter().try_for_each(tell)
    })?;
    api.action("announce", |game, message| {
        let message = text::compose(game, message)?;
        if game.policy.has_group_chat() || !message.content.statement.is_open() {
            return Err(misuse("game.announce is for what a whole shared world may know"));
        }
        let drafts = announcements::to_everyone(game, &message.content);
        drafts.into_iter().try_for_each(|draft| messages::send(game, draft))
    })?;
    api.query("community", |game, ()| {
        let community = &game.rules.sources.spec.community;
        let table = lua(game).create_table()?;
        table.raw_set("contact", community.contact.as_deref())?;
        table.raw_set("privacy", community.privacy.as_deref())?;
        table.raw_set("history", span_table(game, &Duration::Clock(community.history))?)?;
        Ok(table)
    })?;
    api.query("skeletons", |game, Word(text)| {
        charge(game, text.len() as u64 / 8).map(|()| words::skeletons(&text).to_vec())
    })
}

pub fn add_members(class: &mut Builder<Context>) {
    class.get("is_moderator", |game, _| Ok(game.caller()?.is_moderator));
    class.query("check_name", |game, _, Word(name)| naming::check(game, &name));
    class.action("silence", |game, _, is_silent: bool| accounts::silence(game, is_silent));
    class.action("ignore", |game, _, (Word(user), is_ignored): (Word, bool)| {
        accounts::ignore(game, user.into(), is_ignored)
    });
    class.action("link_code", |game, _, ()| accounts::offer_to_pair(game));
    class.action("link", |game, _, Word(code)| Ok(accounts::pair(game, &code)?.to_string()));
    class.action("unlink", |game, _, ()| accounts::unpair(game));
    class.action("send_copy", |game, _, message: MessageArgs| {
        let attachment = Some(Attachment { name: "your-data.json", text: accounts::copy(game)? });
        let statement = text::compose(game, message)?.content.statement;
        let content = Content { statement, attachment, ..Content::default() };
        // As no reply, it goes to a private chat even where the command came from a group.
        messages::tell_user(game, &accounts::caller(game)?, content, Importance::Normal)
    });
}

/// The value of an argument of the type `person`.
pub fn person_table(game: &Game, value: &Value) -> Result<Table> {
    let user = people::user_of(game, value).map(|user| accounts::user_here(game, &user));
    let player = user.as_ref().and_then(|user| accounts::player_of(game, user));
    let player = player.map(|id| game.fetch(id)).transpose()?;
    let (character, name) = match *value {
        Value::Handle { key: Key::Character(id) } => (Some(id), Some(game.fetch(id)?.name)),
        _ => (player.as_ref().and_then(|own| own.character), None),
    };
    let name = name.or_else(|| Some(player.as_ref()?.name.clone())).or(user.clone());
    let table = lua(game).create_table()?;
    table.raw_set("name", name.as_deref())?;
    table.raw_set("user", user.as_deref())?;
    table.raw_set("player", player.map(|own| own.id))?;
    table.raw_set("character", character)?;
    Ok(table)
}

fn account_table(game: &Game, user: &UserId) -> Result<Table> {
    let (all, table) = (game.accounts(), person_table(game, &Value::Text(user.clone()))?);
    let account = all.of(user);
    table.raw_set("is_admin", all.is_admin(user))?;
    table.raw_set("is_moderator", account.is_moderator)?;
    table.raw_set("is_silent", account.is_silent)?;
    table.raw_set("ignores", Vec::from_iter(account.ignores.iter().map(|user| &**user)))?;
    table.raw_set("addresses", Vec::from_iter(all.addresses(user).iter().map(|user| &**user)))?;
    for (key, sanction) in [("ban", account.ban), ("mute", account.mute)] {
        let Some(sanction) = sanction else { continue };
        let left =
            accounts::time_left(&sanction, game.date()).map_or(Duration::Forever, Duration::Clock);
        let terms = lua(game).create_table_from([("remaining", span_table(game, &left)?)])?;
        terms.raw_set("reason", sanction.reason)?;
        table.raw_set(key, terms)?;
    }
    Ok(table)
}

fn sanction_from(game: &Game, terms: Option<Table>) -> Result<Option<Sanction>> {
    let Some(terms) = terms else { return Ok(None) };
    let (terms, most) = (Options::new(Some(terms), &["duration", "reason"])?, limits::REASON_CHARS);
    let ends = match terms.get::<DurationText>("duration")? {
        Some(length) if length.parse()? != Duration::Forever => {
            Some(game.date() + length.on_the_clock(game)?)
        }
        _ => None,
    };
    let reason = terms.get("reason")?.map(|Word(reason)| reason);
    if reason.as_ref().is_some_and(|reason| reason.chars().count() > most) {
        return Err(decline(phrase!("A reason has at most {most} characters.", most)));
    }
    Ok(Some(Sanction { ends, reason }))
}
