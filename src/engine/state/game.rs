//! A ruleset at work on one realm, for one step.
//!
//! Hooks call back into the host, so state sits in cells. No borrow of one is held while a script
//! runs.

use std::cell::{Ref, RefCell, RefMut};
use std::sync::Arc;

use super::error::{Error, Result, decline, misuse};
use super::live_realm::LiveRealm;
use super::policy::{self, Policy};
use super::seam::{EffectRef, Scripts};
use super::step::{Caller, Checkpoint, Counters, Step, Watched};
use crate::limits;
use crate::message::{Problem, phrase};
use crate::protocol::{Event, Outcome};
use crate::rules::{CommandDef, EffectDef, Ruleset, Stopwatch};
use crate::world::dice::Dice;
use crate::world::{
    Accounts, CharacterId, Data, Date, DefId, Effect, EffectId, Header, Key, Millis, Moment, Realm,
    RealmId, Stored, Zone,
};

pub struct Game {
    pub rules: Arc<Ruleset>,
    pub policy: &'static dyn Policy,
    pub scripts: &'static dyn Scripts<Game>,
    pub stopwatch: RefCell<Stopwatch>,
    live: RefCell<LiveRealm>,
    step: RefCell<Step>,
    /// The positions of some effects' definitions, each in the slot of its id's address.
    effects_found: RefCell<[Option<(DefId, usize)>; EFFECT_SLOTS]>,
}

const EFFECT_SLOTS: usize = 31;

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
    }
}

impl Game {
    pub fn new(rules: Arc<Ruleset>, scripts: &'static dyn Scripts<Game>) -> Game {
        let vacant = Realm::stored(Header::new(RealmId(0), Realm::SHARED.into(), Dice::default()));
        Game {
            policy: policy::of(rules.sources.spec.kind),
            rules,
            scripts,
            stopwatch: Default::default(),
            live: LiveRealm::new(vacant).into(),
            step: Default::default(),
            effects_found: Default::default(),
        }
    }

    /// Runs one step on a realm. The caller settles or abandons its changes.
    pub fn play(
        &self,
        live: &mut LiveRealm,
        counters: &mut Counters,
        (watched, epoch): (Watched, Date),
        run: impl FnOnce(&Game),
    ) -> Outcome {
        let mut loan = Loan { game: self, live, counters };
        loan.swap();
        self.step().watched = watched;
        self.step().epoch = epoch;
        self.realm_mut().set_aura_kinds(&self.rules.features.auras);
        // A formula may read the date, which moves without a change to any record.
        self.realm_mut().stat_cache.outdate_volatile();
        let mut run = Some(run);
        self.scripts.enter(self, &mut || _ = run.take().map(|run| run(self)));
        let clock = self.now();
        Outcome { clock, ..std::mem::take(&mut self.step().outcome) }
    }

    #[inline]
    pub fn step(&self) -> RefMut<'_, Step> {
        self.step.borrow_mut()
    }

    #[inline]
    pub fn live(&self) -> RefMut<'_, LiveRealm> {
        self.live.borrow_mut()
    }

    #[inline]
    pub fn realm(&self) -> Ref<'_, Realm> {
        Ref::map(self.live.borrow(), |live| &live.realm)
    }

    #[inline]
    pub fn realm_mut(&self) -> RefMut<'_, Realm> {
        RefMut::map(self.live(), |live| &mut live.realm)
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        let (live, step) = (self.live.borrow(), self.step());
        Checkpoint {
            records: live.realm.savepoint(),
            followed: step.followed,
            drafts: step.drafts.len(),
            digested: step.digest.as_ref().map_or(0, |digest| digest.hits.len()),
            incidents: live.incidents.len(),
            omitted: step.omitted,
            undone: step.undone,
            to_erase: step.to_erase.len(),
            amendments: step.amendments.len(),
            vault: step.vault.len(),
        }
    }

    pub fn roll_back(&self, to: Checkpoint) {
        let (mut live, mut step) = (self.live(), self.step());
        live.realm.roll_back(to.records);
        live.incidents.truncate(to.incidents);
        step.traced = step.traced.min(to.records);
        step.followed = to.followed;
        step.drafts.truncate(to.drafts);
        step.omitted = to.omitted;
        step.undone = to.undone;
        step.to_erase.truncate(to.to_erase);
        step.amendments.truncate(to.amendments);
        step.vault.truncate(to.vault);
        if let Some(digest) = &mut step.digest {
            digest.hits.truncate(to.digested);
        }
    }

    #[inline]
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

    #[inline(always)]
    pub fn exists(&self, key: impl Into<Key>) -> bool {
        self.realm().contains(key)
    }

    /// Like `exists`, but an effect lasts until its `on_remove` has run.
    #[inline(always)]
    pub fn is_readable(&self, key: Key) -> bool {
        self.exists(key) || self.is_departing(key)
    }

    #[cold]
    fn is_departing(&self, key: Key) -> bool {
        self.step().departing.iter().any(|effect| key == effect.id.into())
    }

    #[inline(always)]
    pub fn read_effect<T>(&self, id: EffectId, read: impl Fn(&Effect) -> T) -> Result<T> {
        if let Some(stored) = self.realm().get(id) {
            return Ok(read(stored));
        }
        let departing = self.step().departing.iter().find(|record| record.id == id).map(read);
        departing.ok_or_else(|| Error::Gone(id.into()))
    }

    /// A derived effect has its cause's source and deadline, and default fields.
    pub fn fetch_effect(&self, effect: EffectRef) -> Result<Effect> {
        let record = self.read_effect(effect.id, Effect::clone)?;
        let Some(position) = effect.implied else { return Ok(record) };
        let def = self.implied_def(position).common.id.clone();
        let derived = Effect { def, fields: Data::EMPTY, improvised: None, ..record };
        let Some(reached) = effect.reached else { return Ok(derived) };
        let source = derived.source.or_else(|| Some(self.realm().carrier(derived.bearer)?.id));
        Ok(Effect { bearer: reached.into(), source, ..derived })
    }

    /// Whatever a secret effect brings along is secret too.
    pub fn is_secret(&self, effect: EffectRef) -> bool {
        let is_declared = |effect| self.effect_def(effect).is_some_and(|def| def.secret);
        let own = self.read_effect(effect.id, |own| own.terms().secret).ok().flatten();
        own.unwrap_or_else(|| is_declared(effect.id.into()) || is_declared(effect))
    }

    /// A handle lives only in the VM of its own ruleset, so its position is always valid.
    pub fn implied_def(&self, position: u16) -> &EffectDef {
        &self.rules.effects[usize::from(position)]
    }

    /// The instances of a definition share the text of its id, so a cycle need not hash that.
    #[inline(always)]
    pub fn def_of(&self, Effect { def: id, .. }: &Effect) -> Option<&EffectDef> {
        let slot = &mut self.effects_found.borrow_mut()[id.0.as_ptr().addr() % EFFECT_SLOTS];
        let position = match slot {
            Some((known, position)) if Arc::ptr_eq(&known.0, &id.0) => *position,
            _ => self.look_up(id, slot)?,
        };
        Some(&self.rules.effects[position])
    }

    #[cold]
    fn look_up(&self, id: &DefId, slot: &mut Option<(DefId, usize)>) -> Option<usize> {
        Some(slot.insert((id.clone(), self.rules.effects.get_index_of(id)?)).1)
    }

    /// The definition of an instance, or of the effect that it implies.
    pub fn effect_def(&self, effect: EffectRef) -> Option<&EffectDef> {
        match effect.implied {
            Some(position) => Some(self.implied_def(position)),
            None => self.read_effect(effect.id, |own| self.def_of(own)).ok()?,
        }
    }

    /// The file of the script that is running.
    pub fn running_file(&self) -> Option<&str> {
        Some(self.rules.file_of(self.step().stack.running_script()?))
    }

    #[inline]
    pub fn is_alive(&self, id: CharacterId) -> bool {
        self.realm().get(id).is_some_and(|character| character.alive)
    }

    pub fn now(&self) -> Moment {
        self.realm().now()
    }

    pub fn date(&self) -> Date {
        let since = if self.policy.controls_time() { Millis(0) } else { self.now() - Moment(0) };
        self.step().epoch + since
    }

    pub fn zone(&self) -> &Zone {
        &self.rules.sources.spec.timezone
    }

    pub fn cycle(&self) -> Millis {
        self.rules.sources.spec.cycle
    }

    pub fn caller(&self) -> Result<Caller> {
        self.step().caller.clone().ok_or_else(|| misuse("no command is running"))
    }

    /// The command that the caller has sent, or that this one has called.
    pub fn command(&self) -> Option<&CommandDef> {
        self.rules.commands.get(self.step().caller.as_ref()?.command.as_ref()?)
    }

    pub fn accounts(&self) -> Accounts {
        self.step().accounts.clone()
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
