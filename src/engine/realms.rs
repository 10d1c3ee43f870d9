//! A world's realms, and each step that one of them takes.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::api::LoadedRules;
use super::commands::{handling, menu, queries};
use super::mechanics::reshaping::{Adjustments, Reshaping};
use super::mechanics::{adoption, clock, forgetting, messages, places, startup, trace};
use super::state::{Counters, Game, Incident, LiveRealm, Result, Tally, Watched};
use crate::limits;
use crate::message::{Problem, phrase};
use crate::protocol::{Command, Event, Outcome, Query, Refusal, Request};
use crate::rules::{Sources, Usage};
use crate::world::dice::Dice;
use crate::world::{Change, Header, Moment, Realm, RealmId, Record, Vitals, WorldKind};

/// A world as the database holds it.
#[derive(Default)]
pub struct SavedWorld {
    pub realms: Vec<Realm>,
    pub last_id: i64,
}

/// What has changed since the last were taken.
#[derive(Debug, Default)]
pub struct Changes {
    pub records: Vec<(RealmId, Change)>,
    /// Of the characters of which nothing else has changed.
    pub vitals: Vec<Vitals>,
    pub last_id: i64,
}

impl Changes {
    pub fn rows(&self) -> usize {
        self.records.len() + self.vitals.len()
    }
}

#[derive(Clone, Copy)]
pub struct Seeds {
    /// For the dice of realms that open. A stored realm goes on with its own.
    pub dice: u64,
    /// For the tokens of buttons.
    pub tokens: u64,
}

pub struct Engine {
    game: Arc<Game>,
    realms: BTreeMap<Arc<str>, LiveRealm>,
    unsaved: BTreeSet<Arc<str>>,
    counters: Counters,
    dice_seed: u64,
    pub watched: Watched,
}

impl Engine {
    /// Brings a stored world up under some rules, and runs its restart hooks.
    pub fn start(
        rules: LoadedRules,
        saved: SavedWorld,
        seeds: Seeds,
        watched: Watched,
    ) -> Result<(Self, Outcome), Vec<Problem>> {
        let (game, is_shared) = (rules.0, |table: &str| table == Realm::SHARED);
        let has_one_realm = game.rules.sources.spec.kind == WorldKind::Shared;
        let realms = saved
            .realms
            .into_iter()
            .map(|realm| (realm.header().table.clone(), LiveRealm::new(realm)));
        let mut engine = Engine {
            realms: realms.filter(|(table, _)| is_shared(table) == has_one_realm).collect(),
            unsaved: BTreeSet::new(),
            counters: Counters { last_id: saved.last_id, tokens: Dice::seeded(seeds.tokens) },
            dice_seed: seeds.dice,
            game: game.clone(),
            watched,
        };
        let mut outcome = engine.switch_to(game, Reshaping::Changes, true)?;
        for table in engine.tables() {
            outcome.absorb(engine.step(&table, startup::restart));
        }
        if has_one_realm {
            outcome.absorb(engine.open_realm(&Realm::SHARED.into()));
        }
        outcome.events.extend(engine.map());
        outcome.events.drop_excess_notices();
        Ok((engine, outcome))
    }

    pub fn kind(&self) -> WorldKind {
        self.sources().spec.kind
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.game.rules.sources
    }

    /// Swaps in new rules. If a migration fails, nothing changes and the old rules stay.
    pub fn reload(&mut self, LoadedRules(game): LoadedRules) -> Result<Outcome, Vec<Problem>> {
        let (old, new) = (&self.game.rules, &game.rules);
        if new.sources.spec.kind != self.kind() {
            return Err(vec![
                new.sources.spec.origin.problem("", "a world's kind changes only with a restart"),
            ]);
        }
        let (reshaping, is_edited) = (Reshaping::between(old, new), old.sources != new.sources);
        let map = |rules| (places::entries(rules), places::of_the_dead(rules));
        let is_remapped = map(old) != map(new);
        let mut outcome = self.switch_to(game, reshaping, is_edited)?;
        if is_remapped {
            outcome.events.extend(self.map());
        }
        outcome.events.drop_excess_notices();
        Ok(outcome)
    }

    /// A shared world's places and where everyone is, if anybody follows them.
    fn map(&self) -> Vec<Event> {
        let Some(live) = self.realms.get(Realm::SHARED).filter(|_| self.watched.places) else {
            return Vec::new();
        };
        let rules = &self.game.rules;
        // The list of places comes last, so that whoever acts on it knows where everyone is.
        places::whereabouts(rules, &live.realm)
            .into_iter()
            .chain([Event::Places(places::entries(rules))])
            .collect()
    }

    fn switch_to(
        &mut self,
        game: Arc<Game>,
        reshaping: Reshaping,
        is_edited: bool,
    ) -> Result<Outcome, Vec<Problem>> {
        let (mut outcome, mut adjustments) = (Outcome::default(), Adjustments::default());
        let mut failures = Vec::new();
        for live in self.realms.values_mut() {
            failures.push(std::mem::take(&mut live.failures));
            outcome.absorb(game.play(live, &mut self.counters, self.watched, |game| {
                conclude(game, adoption::adopt(game, reshaping, &mut adjustments));
            }));
        }
        if !outcome.events.problems().is_empty() {
            for (live, failures) in self.realms.values_mut().zip(failures) {
                live.realm.abandon_step();
                live.failures = failures;
            }
            return Err(outcome.events.problems().to_vec());
        }
        self.game = game;
        for live in self.realms.values_mut() {
            live.history.iter_mut().for_each(|undoable| undoable.predates_rules |= is_edited);
            // Older before-images would undo what the new rules have just changed.
            if !live.realm.settle().is_empty() {
                live.history.clear();
            }
        }
        for (table, failures) in self.tables().into_iter().zip(failures) {
            let retry = is_edited || failures.has_set_aside_any();
            outcome.absorb(
                self.step(&table, |game| startup::load(game, reshaping, retry, &mut adjustments)),
            );
        }
        outcome.events.extend(adjustments.into_events());
        outcome.events.push(Event::Loaded(menu::menu(&self.game).into()));
        Ok(outcome)
    }

    pub fn command(&mut self, request: &Request<Command>) -> Outcome {
        let table: Arc<str> = self.game.policy.realm_for(&request.table).into();
        let mut outcome = Outcome::default();
        if matches!(request.body, Command::OpenTable) {
            outcome = self.open_realm(&table);
        }
        if !self.realms.contains_key(&table) {
            return no_table(request);
        }
        outcome.absorb(self.step(&table, |game| handling::handle(game, request)));
        for user in outcome.events.erased().cloned().collect::<Vec<_>>() {
            outcome.absorb(self.erase(&user));
        }
        outcome
    }

    pub fn query(&mut self, request: &Request<Query>) -> Outcome {
        let table = self.game.policy.realm_for(&request.table);
        let Some(live) = self.realms.get_mut(table) else { return no_table(request) };
        let (mut counters, watched) =
            (self.counters.clone(), Watched { traces: false, ..self.watched });
        let played =
            play(&self.game, live, &mut counters, watched, |game| queries::answer(game, request));
        live.realm.abandon_step();
        self.after_step(played)
    }

    /// Deletes a user's player and characters from every realm.
    pub fn erase(&mut self, user: &str) -> Outcome {
        let mut outcome = Outcome::default();
        for table in self.tables() {
            if let Some(player) = self.realms[&table].realm.index().player(user) {
                outcome.absorb(self.step(&table, |game| forgetting::erase(game, player)));
            }
        }
        outcome
    }

    /// The clock of a shared world. Real time moves no table's clock.
    pub fn now(&self) -> Moment {
        self.realms.get(Realm::SHARED).map(|live| live.realm.now()).unwrap_or_default()
    }

    pub fn next_due(&self) -> Option<Moment> {
        self.realms.get(Realm::SHARED)?.realm.index().next_due().map(|(moment, _)| moment)
    }

    /// Moves a shared world's clock towards `until`, running what falls due for as long as
    /// `keep_going` allows.
    pub fn advance(&mut self, until: Moment, keep_going: impl FnMut() -> bool) -> (Outcome, Tally) {
        let mut tally = Tally::default();
        let outcome = self.step(&Realm::SHARED.into(), |game| {
            clock::run_due(game, until, keep_going)?;
            tally = game.step().tally;
            Ok(())
        });
        (outcome, tally)
    }

    pub fn take_changes(&mut self) -> Changes {
        let mut changes = Changes { last_id: self.counters.last_id, ..Changes::default() };
        for table in std::mem::take(&mut self.unsaved) {
            let Some(LiveRealm { realm, .. }) = self.realms.get_mut(&table) else { continue };
            let (id, (records, vitals)) = (realm.header().id, realm.take_unsaved());
            changes.records.extend(records.into_iter().map(|change| (id, change)));
            changes.vitals.extend(vitals);
        }
        changes
    }

    /// What each pack's scripts have used since this was last called.
    pub fn take_script_usage(&self) -> impl Iterator<Item = (&str, Usage)> {
        let used = self.game.stopwatch.borrow_mut().take();
        used.filter_map(|(pack, usage)| {
            Some((self.sources().spec.packs.get(pack)?.as_str(), usage))
        })
    }

    pub fn take_incidents(&mut self) -> Vec<Incident> {
        self.realms.values_mut().flat_map(|live| std::mem::take(&mut live.incidents)).collect()
    }

    /// Every record of every realm, in a fixed order.
    pub fn records(&self) -> Vec<Record> {
        self.realms.values().flat_map(|live| live.realm.records()).collect()
    }

    fn tables(&self) -> Vec<Arc<str>> {
        self.realms.keys().cloned().collect()
    }

    fn open_realm(&mut self, table: &Arc<str>) -> Outcome {
        if self.realms.contains_key(table) {
            return Outcome::default();
        }
        let seed = table
            .bytes()
            .fold(self.dice_seed, |seed, byte| Dice::seeded(seed ^ u64::from(byte)).state);
        let header =
            Header::new(RealmId(self.counters.next_id()), table.clone(), Dice::seeded(seed));
        self.realms.insert(table.clone(), LiveRealm::new(Realm::new(header)));
        self.step(table, |game| {
            let adjustments = &mut Adjustments::default();
            adoption::adopt(game, Reshaping::Nothing, adjustments)?;
            startup::load(game, Reshaping::Nothing, false, adjustments)
        })
    }

    fn step(&mut self, table: &Arc<str>, run: impl FnOnce(&Game) -> Result<()>) -> Outcome {
        let Some(live) = self.realms.get_mut(table) else { return Outcome::default() };
        let mut played = play(&self.game, live, &mut self.counters, self.watched, |game| {
            run(game).and_then(|()| forgetting::bury_the_dead(game))
        });
        let journal = live.realm.settle();
        if let Some(outcome) = played.as_mut().filter(|_| self.watched.places) {
            outcome.events.extend(places::moves(&self.game.rules, &live.realm, &journal));
        }
        self.unsaved.insert(table.clone());
        self.after_step(played)
    }

    /// Gives the scripts a fresh VM if the step has panicked, or if they hoard memory.
    fn after_step(&mut self, played: Option<Outcome>) -> Outcome {
        let (mut outcome, problem) = match played {
            Some(outcome) if !self.game.rules.sandbox.is_hoarding() => return outcome,
            Some(outcome) => {
                let mebibytes = limits::RETAINED_MEMORY_BYTES >> 20;
                let cause = format!(
                    "file-level variables held over {mebibytes} MiB, so they were all reset"
                );
                (outcome, Problem::new("scripts", None, cause))
            }
            None => {
                let cause = "the host failed and undid this step: please report it";
                (Outcome::default().refused(Refusal::Fault), Problem::new("boonbane", None, cause))
            }
        };
        outcome.events.push(Event::Problem(problem));
        match LoadedRules::build(self.sources().clone()) {
            Ok(LoadedRules(fresh)) => {
                self.game = fresh;
                self.realms.values_mut().for_each(|live| live.failures = Default::default());
            }
            Err(problems) => outcome.events.extend(problems.into_iter().map(Event::Problem)),
        }
        outcome
    }
}

/// None if it panics, in which case the step is abandoned.
fn play(
    game: &Game,
    live: &mut LiveRealm,
    counters: &mut Counters,
    watched: Watched,
    run: impl FnOnce(&Game) -> Result<()>,
) -> Option<Outcome> {
    let step =
        AssertUnwindSafe(|| game.play(live, counters, watched, |game| conclude(game, run(game))));
    catch_unwind(step).inspect_err(|_| live.realm.abandon_step()).ok()
}

fn conclude(game: &Game, result: Result<()>) {
    if let Err(error) = result {
        game.report(Problem::new("scripts", None, error.to_string()));
    }
    trace::changes(game);
    messages::post_drafts(game);
}

fn no_table<Body>(request: &Request<Body>) -> Outcome {
    Outcome::refusing(request, Refusal::NoTable, phrase!("No table is open in this chat."))
}
