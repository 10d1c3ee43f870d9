//! What lives only as long as one step.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::digests::Digest;
use super::speech::Draft;
use super::stack::Stack;
use crate::message::{Translator, UserId};
use crate::protocol::{Fetched, Outcome, Wanted};
use crate::world::dice::Dice;
use crate::world::{
    Accounts, Amendment, Bearer, CharacterId, Data, Date, DefId, Effect, EffectId, EncounterId,
    Key, PlayerId, Savepoint, Value,
};

#[derive(Default)]
pub struct Step {
    pub counters: Counters,
    pub watched: Watched,
    /// The date at which a shared world's clock read zero. For a table, simply the date.
    pub epoch: Date,
    pub outcome: Outcome,
    pub drafts: Vec<Draft>,
    /// How many drafts there were at each mark that a script has taken.
    pub marks: Vec<usize>,
    pub output_bytes: usize,
    pub stack: Stack,
    pub caller: Option<Caller>,
    /// Those that the caller may type in. It is empty where that is English alone.
    pub languages: Vec<Translator>,
    /// How many characters the caller has typed.
    pub typed_length: usize,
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
    /// Whether an aura's `to` is running, which sees only stored effects.
    pub is_reaching: bool,
    /// Whose aura gives a character an effect. A handle has no room for all three.
    pub aura_causes: FxHashMap<(CharacterId, u16), EffectId>,
    pub computing: Vec<(Bearer, DefId)>,
    pub digest: Option<Digest>,
    /// The listeners for whom this step has put off a digest.
    pub readers: Vec<PlayerId>,
    /// Whether so many more digests are sure to follow that the next would not be shown.
    pub is_flooded: bool,
    /// How many digests were too many to tell.
    pub omitted: usize,
    /// How many commands this step has taken back.
    pub undone: usize,
    pub has_changed_table: bool,
    /// The users whom the command in hand will have erased, if it succeeds.
    pub to_erase: Vec<UserId>,
    pub accounts: Accounts,
    /// What the command in hand will have changed of them, if it succeeds.
    pub amendments: Vec<(UserId, Amendment)>,
    /// The address that the request in hand has come from.
    pub asker: Option<UserId>,
    /// What the host has read for that request, and what it must read before trying it again.
    pub fetched: Vec<Fetched>,
    pub wanted: Option<Wanted>,
    /// The caller's vault, if the host has it at hand.
    pub held_vault: Option<Data>,
    /// Each state that it has had since a command opened it.
    pub vault: Vec<Data>,
    pub tally: Tally,
    /// How much of the journal the trace has told of.
    pub traced: Savepoint,
    /// How much of the journal has had its consequences.
    pub followed: Savepoint,
}

/// A point in a step that it can go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub records: Savepoint,
    pub drafts: usize,
    pub(super) followed: Savepoint,
    pub(super) digested: usize,
    pub(super) omitted: usize,
    pub(super) incidents: usize,
    pub(super) undone: usize,
    pub(super) to_erase: usize,
    pub(super) amendments: usize,
    pub(super) vault: usize,
}

/// The work that a world does only because somebody is looking.
#[derive(Clone, Copy, Default)]
pub struct Watched {
    pub traces: bool,
    /// Who moves, with a copy of each announcement for its place.
    pub places: bool,
    /// Who moves, for clients that tell crowds and ask for digests at their own pace.
    pub news: bool,
    pub boards: bool,
    pub incidents: bool,
    /// Who plays.
    pub activity: bool,
    /// Whether there is one, to keep a history in and to fetch from.
    pub database: bool,
}

impl Watched {
    pub fn moves(self) -> bool {
        self.places || self.news
    }
}

/// What a world hands out once only, and so never rolls back.
#[derive(Default)]
pub struct Counters {
    last_id: Arc<AtomicI64>,
    pub tokens: Dice,
}

impl Counters {
    pub fn new(last_id: i64, tokens: Dice) -> Self {
        Counters { last_id: Arc::new(last_id.into()), tokens }
    }

    /// For a step that runs beside others.
    pub fn shared(&mut self) -> Self {
        Counters {
            last_id: self.last_id.clone(),
            tokens: Dice::seeded(self.tokens.below(u64::MAX)),
        }
    }

    /// For a step that will be abandoned.
    pub fn detached(&self) -> Self {
        Counters::new(self.last_id(), self.tokens.clone())
    }

    pub fn last_id(&self) -> i64 {
        self.last_id.load(Relaxed)
    }

    pub fn next_id(&self) -> i64 {
        self.next_ids(1).start
    }

    pub fn next_ids(&self, count: usize) -> Range<i64> {
        let first = self.last_id.fetch_add(count as i64, Relaxed) + 1;
        first..first + count as i64
    }
}

/// Whoever sent the request in hand.
#[derive(Clone)]
pub struct Caller {
    pub player: PlayerId,
    pub is_admin: bool,
    /// Admins count as GMs.
    pub is_gm: bool,
    /// And as moderators.
    pub is_moderator: bool,
    pub pressed: bool,
    pub answered: bool,
    pub command: Option<DefId>,
    /// While that goes through a crowd: how many come after the page in hand.
    pub targets_left: Option<usize>,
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
