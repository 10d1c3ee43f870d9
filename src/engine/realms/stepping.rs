//! A world's realms that are in memory, and one step in any of them.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::lineage::Lineage;
use super::routing::{self, Router};
use super::vaults::{VaultChange, Vaults};
use crate::engine::api::LoadedRules;
use crate::engine::mechanics::reshaping::Adjustments;
use crate::engine::mechanics::{consequences, forgetting, messages, places, trace};
use crate::engine::state::{Counters, Game, Incident, LiveRealm, Result, Watched};
use crate::limits;
use crate::message::{Problem, Translations, UserId};
use crate::protocol::{Event, Fetched, Outcome, Refusal};
use crate::rules::{Sources, Stopwatch, Usage, pack_of};
use crate::world::{
    Accounts, Change, Character, CharacterId, Date, HistoryEntry, Moment, Realm, RealmId, Record,
    UndoChange, Vitals, WorldKind,
};

/// What has changed since the last were taken.
#[derive(Default)]
pub struct Changes {
    pub records: Vec<(RealmId, Change)>,
    /// Of the characters of which nothing else has changed.
    pub vitals: Vec<Vitals>,
    /// The realms that have reached a later edition of the rules.
    pub editions: Vec<(RealmId, i64)>,
    pub undo: Vec<(RealmId, UndoChange)>,
    pub history: Vec<HistoryEntry>,
    /// Entries from before this are no longer kept.
    pub oldest_history: Option<Date>,
    pub vaults: Vec<VaultChange>,
    /// The users whose accounts have changed.
    pub accounts: Vec<UserId>,
    pub lineage: Option<Arc<Lineage>>,
    pub last_id: i64,
}

impl Changes {
    pub fn rows(&self) -> usize {
        let others = self.editions.len() + usize::from(self.lineage.is_some());
        let beside = self.undo.len() + self.history.len() + self.vaults.len() + self.accounts.len();
        self.records.len() + self.vitals.len() + beside + others
    }
}

pub struct Engine {
    pub(super) rules: LoadedRules,
    pub(super) lineage: Arc<Lineage>,
    pub(super) is_lineage_saved: bool,
    /// The edition with which this host started.
    pub(super) started: i64,
    pub(super) realms: BTreeMap<Arc<str>, LiveRealm>,
    pub(super) unsaved: BTreeSet<Arc<str>>,
    pub(super) counters: Counters,
    pub(super) dice_seed: u64,
    /// The date at which a shared world's clock read zero. For tables, simply the date.
    pub(super) epoch: Date,
    pub(super) stopwatch: Stopwatch,
    /// What has been taken from that since the rules last loaded.
    pub(super) profile: Stopwatch,
    /// How laggards have been changed, which is told once for all of them.
    pub(super) late_adjustments: Adjustments,
    pub watched: Watched,
    pub vaults: Vaults,
    /// What the host has read for the next request.
    pub(super) fetched: Vec<Fetched>,
    pub(super) accounts: Accounts,
    pub(super) unsaved_accounts: Vec<UserId>,
}

impl Engine {
    pub fn kind(&self) -> WorldKind {
        self.sources().spec.kind
    }

    pub fn sources(&self) -> &Arc<Sources> {
        &self.rules.ruleset().sources
    }

    pub fn translations(&self) -> &Arc<Translations> {
        &self.rules.ruleset().translations
    }

    pub fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// The clock of a shared world. Real time moves no table's clock.
    pub fn now(&self) -> Moment {
        self.realms.get(Realm::SHARED).map(|live| live.realm.now()).unwrap_or_default()
    }

    pub fn next_due(&self) -> Option<Moment> {
        self.realms.get(Realm::SHARED)?.realm.index().next_due().map(|(moment, _)| moment)
    }

    /// The keys of the realms that are in memory.
    pub fn tables(&self) -> Vec<Arc<str>> {
        self.realms.keys().cloned().collect()
    }

    pub fn take_changes(&mut self) -> Changes {
        let is_saved = std::mem::replace(&mut self.is_lineage_saved, true);
        self.expire_sanctions();
        let mut changes = Changes {
            accounts: std::mem::take(&mut self.unsaved_accounts),
            oldest_history: Some(self.sources().spec.community.oldest_history(self.date())),
            last_id: self.counters.last_id(),
            lineage: (!is_saved).then(|| self.lineage.clone()),
            vaults: std::mem::take(&mut self.vaults.unsaved),
            ..Changes::default()
        };
        for table in std::mem::take(&mut self.unsaved) {
            let Some(LiveRealm { realm, .. }) = self.realms.get_mut(&table) else { continue };
            let (id, (records, vitals)) = (realm.header().id, realm.take_unsaved());
            changes.records.extend(records.into_iter().map(|change| (id, change)));
            changes.vitals.extend(vitals);
            changes.history.extend(realm.take_unsaved_history());
            changes.undo.extend(realm.undo.take_unsaved().into_iter().map(|it| (id, it)));
            changes.editions.extend(realm.take_unsaved_edition().map(|edition| (id, edition)));
        }
        changes
    }

    /// What scripts have used since this was last called, each with its pack.
    pub fn take_script_usage(&mut self) -> Vec<(&str, Usage)> {
        let (used, rules) = (std::mem::take(&mut self.stopwatch), self.rules.ruleset());
        self.profile.absorb(&used);
        let pack = |script| Some(pack_of(&rules.origin_of(script)?.file));
        used.readings().filter_map(|(script, usage)| Some((pack(script)?, usage))).collect()
    }

    pub fn take_incidents(&mut self) -> Vec<Incident> {
        self.realms.values_mut().flat_map(|live| std::mem::take(&mut live.incidents)).collect()
    }

    pub fn characters(&self) -> impl Iterator<Item = &Character> {
        self.realms.values().flat_map(|live| live.realm.all::<CharacterId>())
    }

    /// Every record of every realm in memory, in a fixed order.
    pub fn records(&self) -> Vec<Record> {
        self.realms.values().flat_map(|live| live.realm.records()).collect()
    }

    pub(super) fn on_realm(&mut self, table: &str, change: impl FnOnce(&mut LiveRealm)) {
        if let Some(live) = self.realms.get_mut(table) {
            change(live);
        }
    }

    pub(super) fn step(
        &mut self,
        table: &Arc<str>,
        run: impl FnOnce(&Game) -> Result<()>,
    ) -> Outcome {
        let mut played = self.play(&self.rules.clone(), table, |game| {
            run(game)?;
            forgetting::bury_the_dead(game)?;
            consequences::follow(game)
        });
        let Some(live) = self.realms.get_mut(table) else { return Outcome::default() };
        let journal = live.realm.settle();
        if let Some(outcome) = played.as_mut().filter(|_| self.watched.moves()) {
            let moves = places::moves(self.rules.ruleset(), &live.realm, &journal);
            outcome.events.extend(routing::moves(&self.accounts, moves));
        }
        self.unsaved.insert(table.clone());
        self.after_step(played)
    }

    /// Leaves its changes unsettled. None if it panics, in which case they are abandoned.
    pub(super) fn play(
        &mut self,
        rules: &LoadedRules,
        table: &str,
        run: impl FnOnce(&Game) -> Result<()>,
    ) -> Option<Outcome> {
        let Some(live) = self.realms.get_mut(table) else { return Some(Outcome::default()) };
        let game = rules.game();
        let step = AssertUnwindSafe(|| {
            game.play(live, &mut self.counters, (self.watched, self.epoch), |game| {
                game.step().accounts = self.accounts.clone();
                conclude(game, run(game))
            })
        });
        let played = catch_unwind(step).inspect_err(|_| live.realm.abandon_step()).ok();
        self.stopwatch.absorb(&game.stopwatch.borrow());
        played
    }

    /// Gives the scripts a fresh VM if the step has panicked, or if they hoard memory.
    pub(super) fn after_step(&mut self, played: Option<Outcome>) -> Outcome {
        let (mut outcome, problem) = match played {
            Some(outcome) if !self.rules.ruleset().sandbox.is_hoarding() => return outcome,
            Some(outcome) => {
                let mebibytes = limits::RETAINED_MEMORY_BYTES >> 20;
                let cause = format!(
                    "file-level variables held over {mebibytes} MiB, so they were all reset"
                );
                (outcome, Problem::new("scripts", None, cause))
            }
            None => (Outcome::default().refused(Refusal::Fault), host_failure()),
        };
        outcome.events.push(Event::Problem(problem));
        match LoadedRules::build(self.sources().clone()) {
            Ok(fresh) => {
                self.rules = fresh;
                self.realms.values_mut().for_each(|live| live.failures = Default::default());
            }
            Err(problems) => outcome.events.extend(problems.into_iter().map(Event::Problem)),
        }
        outcome
    }
}

pub(super) fn host_failure() -> Problem {
    Problem::new("boonbane", None, "the host failed and undid this step: please report it")
}

fn conclude(game: &Game, result: Result<()>) {
    if let Err(error) = result {
        game.report(Problem::new("scripts", None, error.to_string()));
    }
    trace::changes(game);
    messages::post_drafts(game);
    if !game.policy.has_group_chat() {
        let step = &mut *game.step();
        Router { accounts: &step.accounts, asker: step.asker.as_ref() }
            .route(&mut step.outcome.events);
    }
}
