use std::collections::VecDeque;

use super::failures::Failures;
use crate::world::{Before, Character, Moment, Realm};

/// A realm, with all that is known of it and is not stored.
pub struct LiveRealm {
    pub realm: Realm,
    /// The commands that can still be undone, oldest first.
    pub history: VecDeque<Undoable>,
    pub failures: Failures,
    pub incidents: Vec<Incident>,
    /// Whether any effect or item has been seen without its definition.
    pub has_orphans: bool,
}

#[derive(Clone)]
pub struct Undoable {
    pub verb: String,
    pub before: Vec<Before>,
    pub predates_rules: bool,
}

/// A change of HP or a death, for the simulator. It is undone with whatever caused it.
pub struct Incident {
    pub at: Moment,
    /// As it stood just afterwards.
    pub character: Character,
    /// For damage: its source, and the HP taken.
    pub damage: Option<(String, i64)>,
}

impl LiveRealm {
    pub fn new(realm: Realm) -> Self {
        let (history, failures, incidents) = Default::default();
        LiveRealm { realm, history, failures, incidents, has_orphans: false }
    }
}
