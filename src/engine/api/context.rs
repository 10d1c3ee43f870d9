use mlua::{Error, Lua, Result};

use super::class::{Builder, Class};
use super::convert::Word;
use crate::message::{Importance, words};
use crate::rules::{ARGUMENT_TYPES, Kind};

/// The `ctx` of the command in hand.
#[derive(Clone, Copy)]
pub struct Context;

pub fn class(lua: &Lua) -> Result<Class> {
    let mut class = Builder::<Context>::new(lua, "Context");
    class.get("player", |game, _| Ok(game.caller()?.player));
    class.get("character", |game, _| game.caller().map(|_| game.actor()));
    class.get("place", |game, _| game.caller().map(|_| game.caller_place()));
    class.get("is_gm", |game, _| Ok(game.caller()?.is_gm));
    class.get("is_admin", |game, _| Ok(game.caller()?.is_admin));
    class.get("pressed", |game, _| Ok(game.caller()?.pressed));
    class.get("command", |game, _| {
        game.caller()?.command.map(|id| game.definition(Kind::Command, &id)).transpose()
    });

    class.action("reply", |game, _, message| {
        game.say(game.compose(message)?, vec![game.caller()?.player], Importance::Reply)
    });
    class.query("commands", |game, _, ()| {
        game.listed_commands()
            .map(|command| game.definition(Kind::Command, &command.common.id))
            .collect::<Result<Vec<_>>>()
    });
    class.query("read", |game, _, (Word(kind), Word(text))| {
        let Some((_, kind)) = ARGUMENT_TYPES.into_iter().find(|(name, _)| *name == kind) else {
            let hint = words::hint(&kind, ARGUMENT_TYPES.map(|(name, _)| name));
            return Err(Error::runtime(format!(
                "there is no argument type {}.{hint}",
                words::quote(&kind)
            )));
        };
        game.read_as(kind, &text)
    });
    class.finish()
}
