//! What a call between Lua and the host needs: finding the game, and passing errors along.

use std::sync::{Arc, OnceLock, Weak};

use mlua::Lua;

use crate::engine::state::{Error, Game, Result, misuse};
use crate::rules::ScriptError;

/// How a function that Lua calls finds its game, which does not exist yet while files load.
#[derive(Clone, Default)]
pub struct GameCell(Arc<OnceLock<Weak<Game>>>);

impl GameCell {
    /// A function that runs often keeps the cell, which is faster than asking the VM for it.
    pub fn of(lua: &Lua) -> GameCell {
        lua.app_data_ref::<GameCell>().map(|cell| cell.clone()).unwrap_or_default()
    }

    pub fn set(&self, game: &Arc<Game>) {
        self.0.get_or_init(|| Arc::downgrade(game));
    }

    pub fn get(&self) -> Result<Arc<Game>> {
        let game = self.0.get().and_then(Weak::upgrade);
        game.ok_or_else(|| misuse("the game cannot be reached while files load: do this in a hook"))
    }
}

pub fn game_of(lua: &Lua) -> Result<Arc<Game>> {
    GameCell::of(lua).get()
}

pub fn lua(game: &Game) -> &Lua {
    &game.rules.sandbox.lua
}

pub fn charge(game: &Game, steps: u64) -> Result<()> {
    Ok(game.rules.sandbox.meter.charge(steps)?)
}

/// The toll for a script's call that changes the world or speaks.
pub fn charge_for_change(game: &Game, steps: u64) -> Result<()> {
    if game.step().stack.is_read_only() {
        return Err(misuse(
            "this function may only read: it cannot change the world or send messages",
        ));
    }
    charge(game, steps)
}

impl From<mlua::Error> for Error {
    fn from(error: mlua::Error) -> Error {
        Error::Script(ScriptError(error))
    }
}

impl From<Error> for mlua::Error {
    fn from(error: Error) -> mlua::Error {
        match error {
            Error::Script(ScriptError(error)) => error,
            Error::Refused(refused) => mlua::Error::external(refused),
            Error::Overrun(overrun) => mlua::Error::external(overrun),
            Error::Misuse(_) | Error::Gone(_) => mlua::Error::runtime(error),
        }
    }
}
