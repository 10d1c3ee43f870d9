use mlua::{Lua, Table, Value as LuaValue};

use super::class::{Builder, Class};
use super::convert::{Word, arguments_for};
use super::handle::Context;
use super::{definitions, scope, text};
use crate::engine::commands::{bind, reach, running};
use crate::engine::mechanics::places;
use crate::engine::state::{Result, misuse};
use crate::message::{Importance, words};
use crate::rules::{ARGUMENT_TYPES, Kind};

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
