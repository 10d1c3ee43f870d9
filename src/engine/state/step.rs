//! What lives only as long as one step.

use super::speech::Draft;
use super::stack::Stack;
use crate::message::UserId;
use crate::protocol::Outcome;
use crate::world::dice::Dice;
use crate::world::{
    Bearer, CharacterId, DefId, Effect, EncounterId, Key, PlayerId, Savepoint, Value,
};

#[derive(Default)]
pub struct Step {
    pub counters: Counters,
    pub watched: Watched,
    pub outcome: Outcome,
    pub drafts: Vec<Draft>,
    pub output_bytes: usize,
    pub stack: Stack,
    pub caller: Option<Caller>,
    /// While an argument's `choices` run: what was typed for it, or what a button holds.
    pub sought: Option<Value>,
    /// Removed effects, readable while their `on_remove` runs.
    pub departing: Vec<Effect>,
    /// Encounters whose `on_encounter_end` is running.
    pub finishing: Vec<EncounterId>,
    /// Records whose `before_delete` is running.
    pub deleting: Vec<Key>,
    /// Bearers whose implied effects, and stats whose values, are being worked out.
    pub deriving: Vec<Bearer>,
    pub computing: Vec<(Bearer, DefId)>,
    pub digest: Option<Digest>,
    /// How many commands of the history this step has taken back.
    pub undone: usize,
    pub has_changed_table: bool,
    /// The users whom the command in hand will have erased, if it succeeds.
    pub to_erase: Vec<UserId>,
    pub tally: Tally,
    /// How much of the journal the trace has told of.
    pub traced: Savepoint,
}

/// A point in a step that it can go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub records: Savepoint,
    pub drafts: usize,
    pub(super) digested: usize,
    pub(super) incidents: usize,
    pub(super) undone: usize,
    pub(super) to_erase: usize,
}

/// The work that a world does only because somebody is looking.
#[derive(Clone, Copy, Default)]
pub struct Watched {
    pub traces: bool,
    /// Who moves, with a copy of each announcement for its place.
    pub places: bool,
    pub boards: bool,
    pub incidents: bool,
}

/// What a world hands out once only, and so never rolls back.
#[derive(Clone, Default)]
pub struct Counters {
    pub last_id: i64,
    pub tokens: Dice,
}

impl Counters {
    pub fn next_id(&mut self) -> i64 {
        self.last_id += 1;
        self.last_id
    }
}

/// Whoever sent the request in hand.
#[derive(Clone)]
pub struct Caller {
    pub player: PlayerId,
    pub is_admin: bool,
    /// Admins count as GMs.
    pub is_gm: bool,
    pub pressed: bool,
    pub command: Option<DefId>,
}

/// What one character's tick has done to its HP so far.
pub struct Digest {
    pub character: CharacterId,
    pub hits: Vec<(Effect, i64)>,
}

/// How much due work was done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub ticks: u64,
    pub expiries: u64,
    pub timers: u64,
    pub scripts: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.ticks += more.ticks;
        self.expiries += more.expiries;
        self.timers += more.timers;
        self.scripts += more.scripts;
    }
}
