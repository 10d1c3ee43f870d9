//! How Lua holds a record: as its kind and id in the bits of a light userdata, which Luau neither
//! allocates nor collects. Two handles of one record are then the same value.

use mlua::{IntoLua, LightUserData, Lua, Value as LuaValue};

use super::crossing::with_game;
use crate::engine::state::EffectRef;
use crate::world::{CharacterId, EffectId, EncounterId, ItemId, Key, PlaceId, PlayerId, RealmId};

#[derive(Clone, Copy)]
pub enum Handle {
    Record(Key),
    /// Implied, or given by an aura.
    Derived(EffectRef),
    Context,
}

/// The `ctx` of the command in hand.
#[derive(Clone, Copy)]
pub struct Context;

impl From<EffectRef> for Handle {
    fn from(effect: EffectRef) -> Handle {
        if effect.implied.is_some() {
            Handle::Derived(effect)
        } else {
            Handle::Record(effect.id.into())
        }
    }
}

const _: () = assert!(usize::BITS >= 64, "a handle needs a 64-bit pointer");

// From the lowest bit: the kind, the definition of a derived effect, and the id. For one
// that an aura gives, the id is of the character who has it.
const KIND_BITS: u32 = 4;
const DEFINITION_BITS: u32 = u16::BITS;

impl Handle {
    #[inline]
    pub fn key(&self) -> Option<Key> {
        match self {
            Handle::Record(key) => Some(*key),
            Handle::Derived(effect) => Some(effect.id.into()),
            Handle::Context => None,
        }
    }

    pub fn noun(&self) -> &'static str {
        self.key().map_or("context", Key::noun)
    }

    pub fn within(value: &LuaValue) -> Option<Handle> {
        let LuaValue::LightUserData(LightUserData(pointer)) = value else { return None };
        Handle::from_bits(pointer.addr())
    }

    #[inline]
    pub fn from_bits(bits: usize) -> Option<Handle> {
        let id = (bits >> (KIND_BITS + DEFINITION_BITS)) as i64;
        let definition = (bits >> KIND_BITS) as u16;
        Some(match bits % (1 << KIND_BITS) {
            1 => Handle::Record(CharacterId(id).into()),
            2 => Handle::Record(EffectId(id).into()),
            3 => Handle::Record(ItemId(id).into()),
            4 => Handle::Record(PlaceId(id).into()),
            5 => Handle::Record(PlayerId(id).into()),
            6 => Handle::Record(EncounterId(id).into()),
            7 => Handle::Derived(EffectRef { implied: Some(definition), ..EffectId(id).into() }),
            8 => Handle::Context,
            9 => Handle::Record(RealmId(id).into()),
            10 => Handle::Derived(given_by_aura(CharacterId(id), definition)?),
            _ => return None,
        })
    }

    /// None for a record that scripts cannot hold.
    #[inline]
    pub fn bits(self) -> mlua::Result<Option<usize>> {
        let (mut id, mut definition) = (self.key().map_or(0, Key::number), 0);
        let kind = match self {
            Handle::Record(Key::Character(_)) => 1,
            Handle::Record(Key::Effect(_)) => 2,
            Handle::Record(Key::Item(_)) => 3,
            Handle::Record(Key::Place(_)) => 4,
            Handle::Record(Key::Player(_)) => 5,
            Handle::Record(Key::Encounter(_)) => 6,
            Handle::Context => 8,
            Handle::Record(Key::Realm(_)) => 9,
            Handle::Record(Key::Timer(_) | Key::Button(_)) => return Ok(None),
            Handle::Derived(EffectRef { id: cause, implied, reached }) => {
                definition = implied.unwrap_or_default();
                if let Some(reached) = reached {
                    note_aura(reached, definition, cause)?;
                    id = reached.0;
                }
                if reached.is_some() { 10 } else { 7 }
            }
        };
        Ok(Some(((id as usize) << DEFINITION_BITS | usize::from(definition)) << KIND_BITS | kind))
    }
}

#[cold]
fn note_aura(reached: CharacterId, definition: u16, cause: EffectId) -> mlua::Result<()> {
    with_game(|game| Ok(_ = game.step().aura_causes.insert((reached, definition), cause)))
}

#[cold]
fn given_by_aura(reached: CharacterId, definition: u16) -> Option<EffectRef> {
    let cause = with_game(|game| Ok(game.step().aura_causes.get(&(reached, definition)).copied()));
    Some(EffectRef { id: cause.ok()??, implied: Some(definition), reached: Some(reached) })
}

impl IntoLua for Handle {
    #[inline]
    fn into_lua(self, _: &Lua) -> mlua::Result<LuaValue> {
        let pointer = self.bits()?.map(std::ptr::without_provenance_mut);
        Ok(pointer.map_or(LuaValue::Nil, |it| LuaValue::LightUserData(LightUserData(it))))
    }
}
