//! How Lua holds a record: as its kind and id in the bits of a light userdata, which Luau neither
//! allocates nor collects. Two handles of one record are then the same value.

use mlua::{IntoLua, LightUserData, Lua, Value as LuaValue};

use crate::engine::state::EffectRef;
use crate::world::{CharacterId, EffectId, EncounterId, ItemId, Key, PlaceId, PlayerId};

#[derive(Clone, Copy)]
pub enum Handle {
    Record(Key),
    /// With the position of its definition among the effects.
    Implied(EffectId, u16),
    Context,
}

/// The `ctx` of the command in hand.
#[derive(Clone, Copy)]
pub struct Context;

impl From<EffectRef> for Handle {
    fn from(EffectRef { id, implied }: EffectRef) -> Handle {
        implied.map_or(Handle::Record(id.into()), |def| Handle::Implied(id, def))
    }
}

const _: () = assert!(usize::BITS >= 64, "a handle needs a 64-bit pointer");

// From the lowest bit: the kind, the definition of an implied effect, and the id.
const KIND_BITS: u32 = 4;
const DEFINITION_BITS: u32 = u16::BITS;

impl Handle {
    pub fn key(&self) -> Option<Key> {
        match self {
            Handle::Record(key) => Some(*key),
            Handle::Implied(cause, _) => Some((*cause).into()),
            Handle::Context => None,
        }
    }

    pub fn noun(&self) -> &'static str {
        self.key().map_or("context", Key::noun)
    }

    pub fn within(value: &LuaValue) -> Option<Handle> {
        let LuaValue::LightUserData(LightUserData(pointer)) = value else { return None };
        let bits = pointer.addr();
        let id = (bits >> (KIND_BITS + DEFINITION_BITS)) as i64;
        Some(match bits % (1 << KIND_BITS) {
            1 => Handle::Record(CharacterId(id).into()),
            2 => Handle::Record(EffectId(id).into()),
            3 => Handle::Record(ItemId(id).into()),
            4 => Handle::Record(PlaceId(id).into()),
            5 => Handle::Record(PlayerId(id).into()),
            6 => Handle::Record(EncounterId(id).into()),
            7 => Handle::Implied(EffectId(id), (bits >> KIND_BITS) as u16),
            8 => Handle::Context,
            _ => return None,
        })
    }
}

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> mlua::Result<LuaValue> {
        let (kind, definition) = match self {
            Handle::Record(Key::Character(_)) => (1, 0),
            Handle::Record(Key::Effect(_)) => (2, 0),
            Handle::Record(Key::Item(_)) => (3, 0),
            Handle::Record(Key::Place(_)) => (4, 0),
            Handle::Record(Key::Player(_)) => (5, 0),
            Handle::Record(Key::Encounter(_)) => (6, 0),
            Handle::Record(Key::Realm(_) | Key::Timer(_) | Key::Button(_)) => {
                return Ok(LuaValue::Nil);
            }
            Handle::Implied(_, definition) => (7, usize::from(definition)),
            Handle::Context => (8, 0),
        };
        let id = self.key().map_or(0, Key::number) as usize;
        let bits = (id << DEFINITION_BITS | definition) << KIND_BITS | kind;
        Ok(LuaValue::LightUserData(LightUserData(std::ptr::without_provenance_mut(bits))))
    }
}
