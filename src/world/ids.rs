//! Every record of a world draws its id from one counter, so no two share one.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($id:ident => $variant:ident),*) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
            pub struct $id(pub i64);

            impl From<$id> for Key {
                fn from(id: $id) -> Key {
                    Key::$variant(id)
                }
            }
        )*

        /// The id of any record.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Key {
            $($variant($id)),*
        }

        impl Key {
            pub fn number(self) -> i64 {
                match self {
                    $(Key::$variant(id) => id.0),*
                }
            }
        }
    };
}

ids! {
    RealmId => Realm,
    PlayerId => Player,
    PlaceId => Place,
    EncounterId => Encounter,
    CharacterId => Character,
    ItemId => Item,
    EffectId => Effect,
    TimerId => Timer,
    ButtonId => Button
}

impl Key {
    pub fn bearer(self) -> Option<Bearer> {
        match self {
            Key::Character(id) => Some(id.into()),
            Key::Item(id) => Some(id.into()),
            Key::Place(id) => Some(id.into()),
            Key::Realm(id) => Some(id.into()),
            _ => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Key::Realm(_) => "world",
            Key::Player(_) => "player",
            Key::Place(_) => "place",
            Key::Encounter(_) => "encounter",
            Key::Character(_) => "character",
            Key::Item(_) => "item",
            Key::Effect(_) => "effect",
            Key::Timer(_) => "timer",
            Key::Button(_) => "button",
        }
    }
}

/// What an effect is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bearer {
    Character(CharacterId),
    Item(ItemId),
    Place(PlaceId),
    World(RealmId),
}

/// What an item is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Character(CharacterId),
    Place(PlaceId),
    Item(ItemId),
}

impl From<CharacterId> for Bearer {
    fn from(id: CharacterId) -> Self {
        Bearer::Character(id)
    }
}

impl From<ItemId> for Bearer {
    fn from(id: ItemId) -> Self {
        Bearer::Item(id)
    }
}

impl From<PlaceId> for Bearer {
    fn from(id: PlaceId) -> Self {
        Bearer::Place(id)
    }
}

impl From<RealmId> for Bearer {
    fn from(id: RealmId) -> Self {
        Bearer::World(id)
    }
}

impl From<Holder> for Bearer {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Character(id) => id.into(),
            Holder::Place(id) => id.into(),
            Holder::Item(id) => id.into(),
        }
    }
}

impl From<Bearer> for Key {
    fn from(bearer: Bearer) -> Key {
        match bearer {
            Bearer::Character(id) => id.into(),
            Bearer::Item(id) => id.into(),
            Bearer::Place(id) => id.into(),
            Bearer::World(id) => id.into(),
        }
    }
}

impl From<Holder> for Key {
    fn from(holder: Holder) -> Key {
        match holder {
            Holder::Character(id) => id.into(),
            Holder::Place(id) => id.into(),
            Holder::Item(id) => id.into(),
        }
    }
}

/// The id of a definition: `PACK:NAME`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DefId(pub Arc<str>);

impl DefId {
    pub fn new(pack: &str, name: &str) -> Self {
        Self([pack, ":", name].concat().into())
    }

    /// A plain loop is quicker than `split_once` on text this short.
    fn colon(&self) -> Option<usize> {
        self.0.bytes().position(|byte| byte == b':')
    }

    pub fn pack(&self) -> &str {
        self.colon().map_or("", |colon| &self.0[..colon])
    }

    pub fn bare(&self) -> &str {
        self.colon().map_or(&self.0, |colon| &self.0[colon + 1..])
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for DefId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for DefId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
