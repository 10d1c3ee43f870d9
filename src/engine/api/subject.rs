//! From a handle to the id that it stands for, and back.

use mlua::{FromLua, IntoLua, Lua, Value as LuaValue};

use super::crossing::with_game;
use super::handle::{Context, Handle};
use crate::engine::state::{EffectRef, Error, Game, Result, misuse};
use crate::rules::values::describe;
use crate::world::{
    Bearer, CharacterId, EffectId, EncounterId, Holder, ItemId, Key, PlaceId, PlayerId, RealmId,
};

/// What a handle can stand for on the Rust side.
pub trait Subject: Sized + 'static {
    const NOUN: &'static str;

    fn of(handle: &Handle) -> Option<Self>;

    /// Fails if the record is gone. An effect lasts until its `on_remove` has run.
    #[inline(always)]
    fn live(game: &Game, handle: &Handle) -> Result<Self> {
        match handle.key() {
            Some(key) if !game.is_readable(key) => Err(Error::Gone(key)),
            _ => Self::of(handle).ok_or_else(|| {
                misuse(format!("expected {}, not this {}", Self::NOUN, handle.noun()))
            }),
        }
    }
}

macro_rules! subjects {
    ($($subject:ty, $noun:literal, $($pattern:pat => $value:expr),+; $this:ident => $handle:expr;)*) => {$(
        impl Subject for $subject {
            const NOUN: &'static str = $noun;

            #[inline]
            fn of(handle: &Handle) -> Option<Self> {
                match *handle {
                    $($pattern => Some($value),)+
                    _ => None,
                }
            }
        }

        impl IntoLua for $subject {
            #[inline]
            fn into_lua(self, lua: &Lua) -> mlua::Result<LuaValue> {
                let $this = self;
                $handle.into_lua(lua)
            }
        }

        impl FromLua for $subject {
            fn from_lua(value: LuaValue, _: &Lua) -> mlua::Result<Self> {
                let wrong = || misuse(format!("expected {}, not {}", $noun, describe(&value)));
                with_game(|game| Self::live(game, &Handle::within(&value).ok_or_else(wrong)?))
            }
        }
    )*};
}

subjects! {
    CharacterId, "a character", Handle::Record(Key::Character(id)) => id; id => Handle::Record(id.into());
    ItemId, "an item", Handle::Record(Key::Item(id)) => id; id => Handle::Record(id.into());
    PlaceId, "a place", Handle::Record(Key::Place(id)) => id; id => Handle::Record(id.into());
    PlayerId, "a player", Handle::Record(Key::Player(id)) => id; id => Handle::Record(id.into());
    EncounterId, "an encounter", Handle::Record(Key::Encounter(id)) => id; id => Handle::Record(id.into());
    EffectId, "an effect", Handle::Record(Key::Effect(id)) => id; id => Handle::Record(id.into());
    RealmId, "the world", Handle::Record(Key::Realm(id)) => id; id => Handle::Record(id.into());
    Context, "a command's context", Handle::Context => Context; _context => Handle::Context;
    Bearer, "a character, an item, a place or the world",
        Handle::Record(Key::Character(id)) => Bearer::Character(id),
        Handle::Record(Key::Item(id)) => Bearer::Item(id),
        Handle::Record(Key::Place(id)) => Bearer::Place(id),
        Handle::Record(Key::Realm(id)) => Bearer::World(id);
        bearer => Handle::Record(bearer.into());
    Holder, "a character, a place or an item",
        Handle::Record(Key::Character(id)) => Holder::Character(id),
        Handle::Record(Key::Place(id)) => Holder::Place(id),
        Handle::Record(Key::Item(id)) => Holder::Item(id);
        holder => Handle::Record(holder.into());
    EffectRef, "an effect",
        Handle::Record(Key::Effect(id)) => id.into(),
        Handle::Derived(effect) => effect;
        effect => Handle::from(effect);
}
