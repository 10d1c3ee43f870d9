//! A ruleset at work on one realm at a time.
//!
//! Hooks call back into the host, so state sits in cells. No borrow of one is held while a script
//! runs.

use atomic_refcell::{AtomicRef, AtomicRefCell, AtomicRefMut};

use super::error::{Error, Result, decline, misuse};
use super::live_realm::LiveRealm;
use super::policy::{self, Policy};
use super::seam::{EffectRef, Scripts};
use super::step::{Caller, Checkpoint, Counters, Step, Watched};
use crate::limits;
use crate::message::{Problem, phrase};
use crate::protocol::{Event, Outcome};
use crate::rules::{EffectDef, Ruleset, Stopwatch};
use crate::world::dice::Dice;
use crate::world::{
    CharacterId, Data, Effect, EffectId, Header, Key, Millis, Moment, Realm, RealmId, Stored,
};

pub struct Game {
    pub rules: Ruleset,
    pub policy: &'static dyn Policy,
    pub scripts: &'static dyn Scripts<Game>,
    pub stopwatch: AtomicRefCell<Stopwatch>,
    live: AtomicRefCell<LiveRealm>,
    step: AtomicRefCell<Step>,
}

/// Puts a realm back where it came from, also when a step panics.
struct Loan<'a> {
    game: &'a Game,
    live: &'a mut LiveRealm,
    counters: &'a mut Counters,
}

impl Loan<'_> {
    fn swap(&mut self) {
        std::mem::swap(&mut *self.game.live(), self.live);
        std::mem::swap(&mut self.game.step().counters, self.counters);
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.swap();
        self.game.stopwatch.borrow_mut().run_for(None);
        *self.game.step() = Step::default();
    }
}

impl Game {
    pub fn new(rules: Ruleset, scripts: &'static dyn Scripts<Game>) -> Game {
        let vacant = Realm::stored(Header::new(RealmId(0), Realm::SHARED.into(), Dice::default()));
        Game {
            policy: policy::of(rules.sources.spec.kind),
            rules,
            scripts,
            stopwatch: Default::default(),
            live: LiveRealm::new(vacant).into(),
            step: Default::default(),
        }
    }

    /// Runs one step on a realm. The caller settles or abandons its changes.
    pub fn play(
        &self,
        live: &mut LiveRealm,
        counters: &mut Counters,
        watched: Watched,
        run: impl FnOnce(&Game),
    ) -> Outcome {
        let mut loan = Loan { game: self, live, counters };
        loan.swap();
        self.step().watched = watched;
        run(self);
        let clock = self.now();
        Outcome { clock, ..std::mem::take(&mut self.step().outcome) }
    }

    pub fn step(&self) -> AtomicRefMut<'_, Step> {
        self.step.borrow_mut()
    }

    pub fn live(&self) -> AtomicRefMut<'_, LiveRealm> {
        self.live.borrow_mut()
    }

    pub fn realm(&self) -> AtomicRef<'_, Realm> {
        AtomicRef::map(self.live.borrow(), |live| &live.realm)
    }

    pub fn realm_mut(&self) -> AtomicRefMut<'_, Realm> {
        AtomicRefMut::map(self.live(), |live| &mut live.realm)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (live, step) = (self.live.borrow(), self.step());
        Checkpoint {
            records: live.realm.savepoint(),
            drafts: step.drafts.len(),
            digested: step.digest.as_ref().map_or(0, |digest| digest.hits.len()),
            incidents: live.incidents.len(),
            undone: step.undone,
            to_erase: step.to_erase.len(),
        }
    }

    pub fn roll_back(&self, to: Checkpoint) {
        let (mut live, mut step) = (self.live(), self.step());
        live.realm.roll_back(to.records);
        live.incidents.truncate(to.incidents);
        step.traced = step.traced.min(to.records);
        step.drafts.truncate(to.drafts);
        step.undone = to.undone;
        step.to_erase.truncate(to.to_erase);
        if let Some(digest) = &mut step.digest {
            digest.hits.truncate(to.digested);
        }
    }

    pub fn read<Id: Stored, T>(&self, id: Id, read: impl FnOnce(&Id::Record) -> T) -> Result<T> {
        self.realm().get(id).map(read).ok_or_else(|| Error::Gone(id.into()))
    }

    pub fn fetch<Id: Stored>(&self, id: Id) -> Result<Id::Record> {
        self.read(id, Clone::clone)
    }

    pub fn edit<Id: Stored, T>(
        &self,
        id: Id,
        edit: impl FnOnce(&mut Id::Record) -> T,
    ) -> Result<T> {
        self.realm_mut().edit(id, edit).ok_or_else(|| Error::Gone(id.into()))
    }

    /// Collects from the realm, so that the borrow has ended before the result is used.
    pub fn list<T>(&self, query: impl for<'a> FnOnce(&'a Realm) -> Vec<T>) -> Vec<T> {
        query(&self.realm())
    }

    pub fn exists(&self, key: impl Into<Key>) -> bool {
        self.realm().contains(key)
    }

    /// Like `exists`, but an effect lasts until its `on_remove` has run.
    pub fn is_readable(&self, key: Key) -> bool {
        self.exists(key) || self.step().departing.iter().any(|effect| key == effect.id.into())
    }

    pub fn read_effect<T>(&self, id: EffectId, read: impl Fn(&Effect) -> T) -> Result<T> {
        let departing = || self.step().departing.iter().find(|record| record.id == id).map(&read);
        let stored = self.realm().get(id).map(&read);
        stored.or_else(departing).ok_or_else(|| Error::Gone(id.into()))
    }

    /// An implied effect has its cause's bearer, source and deadline, and default fields.
    pub fn fetch_effect(&self, effect: EffectRef) -> Result<Effect> {
        let record = self.read_effect(effect.id, Effect::clone)?;
        let Some(position) = effect.implied else { return Ok(record) };
        let def = self.implied_def(position).common.id.clone();
        Ok(Effect { def, fields: Data::EMPTY, improvised: None, ..record })
    }

    /// A handle lives only in the VM of its own ruleset, so its position is always valid.
    pub fn implied_def(&self, position: u16) -> &EffectDef {
        &self.rules.effects[usize::from(position)]
    }

    pub fn is_alive(&self, id: CharacterId) -> bool {
        self.realm().get(id).is_some_and(|character| character.alive)
    }

    pub fn now(&self) -> Moment {
        self.realm().now()
    }

    pub fn cycle(&self) -> Millis {
        self.rules.sources.spec.cycle
    }

    pub fn caller(&self) -> Result<Caller> {
        self.step().caller.clone().ok_or_else(|| misuse("no command is running"))
    }

    /// An id for a record that a script makes.
    pub fn new_id(&self) -> Result<i64> {
        let most = limits::RECORDS_PER_REALM;
        if self.realm().record_count() >= most {
            return Err(decline(phrase!("The world is full: it holds {most} records.", most)));
        }
        Ok(self.step().counters.next_id())
    }

    pub fn emit(&self, event: Event) {
        self.step().outcome.events.push(event);
    }

    pub fn report(&self, problem: Problem) {
        self.emit(Event::Problem(self.rules.sources.quote(problem)));
    }
}
