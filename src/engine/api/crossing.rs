//! What a call between Lua and the host needs: finding the game, and passing errors along.

use mlua::Lua;

use crate::engine::mechanics::consequences;
use crate::engine::state::{Error, Game, Result, misuse};
use crate::limits;
use crate::rules::{ScriptError, direct};

scoped_tls::scoped_thread_local!(static GAME: Game);

/// Lets the scripts that `run` calls reach this game.
pub fn enter(game: &Game, run: impl FnOnce()) {
    direct::holding(lua(game), || GAME.set(game, run));
}

/// There is no game while files load.
pub fn is_playing() -> bool {
    GAME.is_set()
}

#[inline]
pub fn with_game<T>(run: impl FnOnce(&Game) -> Result<T>) -> mlua::Result<T> {
    if !is_playing() {
        return Err(misuse("the game cannot be reached while files load: do this in a hook").into());
    }
    Ok(GAME.with(run)?)
}

pub fn lua(game: &Game) -> &Lua {
    &game.rules.sandbox.lua
}

#[inline]
pub fn charge(game: &Game, steps: u64) -> Result<()> {
    Ok(game.rules.sandbox.meter.charge(steps)?)
}

/// A script's call that changes the world or speaks: its toll, itself, and its consequences.
#[inline(always)]
pub fn change<T>(game: &Game, make: impl FnOnce() -> Result<T>) -> Result<T> {
    if game.step().stack.is_read_only() {
        return Err(misuse(
            "this function may only read: it cannot change the world or send messages",
        ));
    }
    charge(game, limits::STEPS_PER_CHANGE)?;
    let made = make()?;
    consequences::follow(game).map(|()| made)
}

impl From<mlua::Error> for Error {
    #[cold]
    fn from(error: mlua::Error) -> Error {
        Error::Script(ScriptError(error).into())
    }
}

impl From<Error> for mlua::Error {
    #[cold]
    fn from(error: Error) -> mlua::Error {
        match error {
            Error::Script(error) => error.0,
            Error::Refused(refused) => mlua::Error::external(refused),
            Error::Overrun(overrun) => mlua::Error::external(overrun),
            Error::Misuse(_) | Error::Gone(_) => mlua::Error::runtime(error),
        }
    }
}
