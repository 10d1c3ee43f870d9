use super::digests::Digests;
use super::failures::Failures;
use crate::world::{Character, CharacterId, DefId, Millis, Moment, Realm};

/// A realm, with all that is known of it and is not stored.
pub struct LiveRealm {
    pub realm: Realm,
    pub failures: Failures,
    pub incidents: Vec<Incident>,
    pub digests: Digests,
    /// Whether an effect or an item may lack its definition.
    pub has_orphans: bool,
}

/// For the simulator. It is undone with whatever caused it.
pub enum Incident {
    /// A change of HP, or a death.
    Health {
        at: Moment,
        /// As it stood just afterwards.
        character: Box<Character>,
        /// For damage: its source, and the HP taken.
        damage: Option<(String, i64)>,
    },
    /// Time has passed while an effect counted.
    Borne { character: CharacterId, effect: DefId, length: Millis },
}

impl LiveRealm {
    pub fn new(realm: Realm) -> Self {
        let (failures, incidents, digests) = Default::default();
        LiveRealm { realm, failures, incidents, digests, has_orphans: true }
    }
}
