use mlua::{Lua, Table, Value as LuaValue};

use super::class::{Builder, Class};
use super::convert::{Word, arguments_for};
use super::crossing::charge;
use super::handle::Context;
use super::stored::{to_lua, to_stored};
use super::{accounts, definitions, languages, scope, text};
use crate::engine::commands::{bind, reach, running};
use crate::engine::mechanics::{places, vault};
use crate::engine::state::{Result, misuse};
use crate::message::{Importance, words};
use crate::rules::values::check_weight;
use crate::rules::{ARGUMENT_TYPES, Kind};
use crate::world::Value;

pub fn class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<Context>::new(lua, "Context");
    class.get("player", |game, _| Ok(game.caller()?.player));
    class.get("character", |game, _| game.caller().map(|_| reach::actor(game)));
    class.get("place", |game, _| {
        game.caller().and_then(|_| reach::place(game).ok_or_else(places::missing))
    });
    class.get("is_gm", |game, _| Ok(game.caller()?.is_gm));
    class.get("is_admin", |game, _| Ok(game.caller()?.is_admin));
    class.get("pressed", |game, _| Ok(game.caller()?.pressed));
    class.get("answered", |game, _| Ok(game.caller()?.answered));
    class.get("targets_left", |game, _| Ok(game.caller()?.targets_left));
    accounts::add_members(&mut class);
    languages::add_members(&mut class);
    class.get("named", |game, _| {
        let sought = game.step().sought.clone();
        Ok(sought.map(|sought| reach::named(game, &sought)).unwrap_or_default())
    });
    class.get("command", |game, _| {
        game.caller()?.command.map(|id| definitions::table(game, Kind::Command, &id)).transpose()
    });

    class.action("reply", |game, _, message| {
        text::say(
            game,
            text::compose(game, message)?,
            vec![game.caller()?.player],
            Importance::Reply,
        )
    });
    class.action("call", |game, _, (Word(verb), args): (Word, Option<Table>)| {
        if !game.step().stack.is_in_command() {
            return Err(misuse("only a command can call another"));
        }
        let command = scope::command(game, &verb)?;
        let result = running::call(game, command, &arguments_for(game, command, args)?)?;
        Ok(result.map_or(LuaValue::Nil, |result| result.0))
    });
    class.query("commands", |game, _, ()| {
        let tables = reach::commands(game)
            .map(|command| definitions::table(game, Kind::Command, &command.common.id));
        tables.collect::<Result<Vec<_>>>()
    });
    class.query("kept", |game, _, Word(name)| {
        to_lua(game, vault::read(game)?.get(&format!("{}:{name}", scope::calling_pack(game))))
    });
    class.query("kept_names", |game, _, ()| {
        let (vault, pack) = (vault::read(game)?, scope::calling_pack(game));
        let own = vault.names().filter_map(|id| id.strip_prefix(pack)?.strip_prefix(':'));
        Ok(own.map(String::from).collect::<Vec<_>>())
    });
    class.action("keep", |game, _, (Word(name), value): (Word, LuaValue)| {
        let value = to_stored(&value)?;
        check_weight(name.len() + value.as_ref().map_or(0, Value::weight))?;
        // Each write copies the vault, and weighs it.
        charge(game, vault::read(game)?.weight() as u64 / 256)?;
        vault::write(game, &format!("{}:{name}", scope::calling_pack(game)), value)
    });
    class.query("read", |game, _, (Word(kind), Word(text))| {
        let Some((_, kind)) = ARGUMENT_TYPES.into_iter().find(|(name, _)| *name == kind) else {
            let hint = words::hint(&kind, ARGUMENT_TYPES.map(|(name, _)| name));
            return Err(misuse(format!(
                "there is no argument type {}.{hint}",
                words::quote(&kind)
            )));
        };
        definitions::argument(game, kind, &bind::read_as(game, kind, &text)?)
    });
    class.finish()
}
