//! Bringing realms under a ruleset: at a start, at a reload, and when a table catches up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::lineage::Lineage;
use super::routing;
use super::stepping::{Engine, host_failure};
use crate::engine::api::LoadedRules;
use crate::engine::mechanics::reshaping::{Adjustments, Reshaping};
use crate::engine::mechanics::{adoption, migrations, places, startup, timers};
use crate::engine::state::{Counters, LiveRealm, Watched};
use crate::message::Problem;
use crate::protocol::{Event, Note, Outcome};
use crate::rules::{Ruleset, Sources};
use crate::world::dice::Dice;
use crate::world::{Accounts, Date, DefId, Excerpt, Header, Moment, Realm, RealmId, WorldKind};

/// A world as the database holds it. Of a world of tables, any may be left out.
#[derive(Default)]
pub struct SavedWorld {
    pub realms: Vec<Realm>,
    pub last_id: i64,
    pub lineage: Lineage,
    /// The last rules that loaded.
    pub sources: Option<Arc<Sources>>,
    /// Those of the whole host.
    pub accounts: Accounts,
}

impl SavedWorld {
    pub fn of_excerpts(excerpts: Vec<Excerpt>) -> Self {
        let last_id = excerpts.iter().map(Excerpt::last_id).max().unwrap_or(0);
        let realms = excerpts.into_iter().map(Excerpt::into_realm).collect();
        SavedWorld { realms, last_id, ..SavedWorld::default() }
    }
}

/// What a start takes from outside, since the engine reads no entropy and no clock.
#[derive(Clone, Copy, Default)]
pub struct Seeds {
    pub date: Date,
    /// For the dice of realms that open. A stored realm goes on with its own.
    pub dice: u64,
    /// For the tokens of buttons.
    pub tokens: u64,
}

/// From one ruleset to the next.
struct Switch {
    old: Option<Arc<Sources>>,
    reshaping: Reshaping,
    is_edited: bool,
    /// Those that a pack which stays no longer has.
    lost_settings: Vec<DefId>,
}

fn lost_settings(old: &Ruleset, new: &Ruleset) -> Vec<DefId> {
    let is_lost =
        |id: &&DefId| new.packs.find(id.pack()).is_some() && !new.packs.settings.contains_key(*id);
    old.packs.settings.keys().filter(is_lost).cloned().collect()
}

impl Engine {
    /// Brings a stored world up under some rules, and runs its restart hooks.
    pub fn start(
        rules: LoadedRules,
        saved: SavedWorld,
        seeds: Seeds,
        watched: Watched,
    ) -> Result<(Self, Outcome), Vec<Problem>> {
        let sources = &rules.ruleset().sources;
        let has_one_realm = sources.spec.kind == WorldKind::Shared;
        let old = saved.sources.clone().filter(|_| saved.lineage.edition > 0).and_then(|old| {
            if old == *sources { Some(rules.clone()) } else { LoadedRules::build(old).ok() }
        });
        let mut realms = BTreeMap::new();
        for realm in saved.realms {
            let table = realm.header().table.clone();
            if (&*table == Realm::SHARED) == has_one_realm {
                let has_orphans =
                    old.as_ref().is_none_or(|old| adoption::has_orphans(old.ruleset(), &realm));
                realms.insert(table, LiveRealm { has_orphans, ..LiveRealm::new(realm) });
            }
        }
        let lost_settings =
            old.iter().flat_map(|old| lost_settings(old.ruleset(), rules.ruleset())).collect();
        let reshaping = old
            .map_or(Reshaping::Changes, |old| Reshaping::between(old.ruleset(), rules.ruleset()));
        let mut engine = Engine {
            rules: rules.clone(),
            started: saved.lineage.edition + 1,
            lineage: saved.lineage.into(),
            is_lineage_saved: true,
            realms,
            unsaved: BTreeSet::new(),
            counters: Counters::new(saved.last_id, Dice::seeded(seeds.tokens)),
            dice_seed: seeds.dice,
            epoch: seeds.date,
            stopwatch: Default::default(),
            profile: Default::default(),
            late_adjustments: Adjustments::default(),
            watched,
            vaults: Default::default(),
            fetched: Vec::new(),
            accounts: saved.accounts,
            unsaved_accounts: Vec::new(),
        };
        engine.epoch = seeds.date + (Moment(0) - engine.now());
        let switch = Switch { old: saved.sources, reshaping, is_edited: true, lost_settings };
        let mut outcome = engine.switch_to(rules, switch)?;
        if has_one_realm {
            outcome.absorb(engine.open_realm(&Realm::SHARED.into()));
        }
        outcome.events.extend(engine.map());
        outcome.events.drop_excess_notices();
        Ok((engine, outcome))
    }

    /// Empties it into what a database would hold, for a restart without one.
    pub fn take_world(&mut self) -> SavedWorld {
        let realms = std::mem::take(&mut self.realms).into_values().map(|mut live| {
            live.realm.edit_header(|header| header.dice.forced = Arc::default());
            live.realm.settle();
            live.realm
        });
        SavedWorld {
            realms: realms.collect(),
            last_id: self.counters.last_id(),
            lineage: Lineage::clone(&self.lineage),
            sources: Some(self.sources().clone()),
            accounts: self.accounts.clone(),
        }
    }

    /// Swaps in new rules. If a migration fails in a realm that is in memory, nothing changes and
    /// the old rules stay.
    pub fn reload(&mut self, rules: LoadedRules) -> Result<Outcome, Vec<Problem>> {
        let (old, new) = (self.rules.ruleset(), rules.ruleset());
        if new.sources.spec.kind != self.kind() {
            return Err(vec![
                new.sources.spec.origin.problem("", "a world's kind changes only with a restart"),
            ]);
        }
        let switch = Switch {
            old: Some(old.sources.clone()),
            reshaping: Reshaping::between(old, new),
            is_edited: old.sources != new.sources,
            lost_settings: lost_settings(old, new),
        };
        let map = |rules| (places::entries(rules), places::of_the_dead(rules));
        let is_remapped = map(old) != map(new);
        let mut outcome = self.switch_to(rules, switch)?;
        if is_remapped {
            outcome.events.extend(self.map());
        }
        outcome.events.drop_excess_notices();
        Ok(outcome)
    }

    /// Takes a table through the starts and reloads that it has missed. If a migration fails, the
    /// table stays as it is stored.
    pub fn catch_up(&mut self, table: &Arc<str>) -> Result<Outcome, Vec<Problem>> {
        let (rules, lineage) = (self.rules.clone(), self.lineage.clone());
        let edition = self.realms.get(table).map(|live| live.realm.edition());
        let Some(edition) = edition.filter(|&own| own < lineage.edition) else {
            return Ok(Outcome::default());
        };
        let mut adjustments = Adjustments::default();
        for missed in lineage.missed_since(edition) {
            self.on_realm(table, |live| live.failures = Default::default());
            self.play(missed, table, |game| {
                let start = game.checkpoint();
                adoption::adopt(game, Reshaping::Changes, &mut adjustments)?;
                timers::follow_rules(game, false);
                // Later rules may have mended the migration.
                if !game.step().outcome.events.problems().is_empty() {
                    game.roll_back(start);
                }
                Ok(())
            });
        }
        self.on_realm(table, |live| live.failures = Default::default());
        let mut outcome = self.adopt(&rules, table, Reshaping::Changes, &mut adjustments);
        if !outcome.events.problems().is_empty() {
            self.on_realm(table, |live| live.realm.abandon_step());
            return Err(outcome.events.problems().to_vec());
        }
        outcome.absorb(self.resume(table, Reshaping::Changes, true, true, &mut adjustments));
        if edition < lineage.reshaped {
            self.late_adjustments.absorb(adjustments);
        }
        Ok(outcome)
    }

    /// Every table that lagged has been visited. Tells how they were changed.
    pub fn end_sweep(&mut self, have_all_caught_up: bool) -> Outcome {
        if have_all_caught_up {
            (self.lineage, self.is_lineage_saved) = (self.lineage.without_laggards().into(), false);
        }
        std::mem::take(&mut self.late_adjustments).into_events().collect()
    }

    pub(super) fn open_realm(&mut self, table: &Arc<str>) -> Outcome {
        if self.realms.contains_key(table) {
            return Outcome::default();
        }
        let seed = table
            .bytes()
            .fold(self.dice_seed, |seed, byte| Dice::seeded(seed ^ u64::from(byte)).state);
        let header =
            Header::new(RealmId(self.counters.next_id()), table.clone(), Dice::seeded(seed));
        let live = LiveRealm::new(Realm::new(header, self.lineage.edition));
        self.realms.insert(table.clone(), LiveRealm { has_orphans: false, ..live });
        self.step(table, |game| {
            let adjustments = &mut Adjustments::default();
            adoption::adopt_places(game, adjustments)?;
            migrations::skip_all(game);
            startup::load(game, Reshaping::Nothing, false, adjustments)
        })
    }

    fn switch_to(&mut self, rules: LoadedRules, switch: Switch) -> Result<Outcome, Vec<Problem>> {
        let (mut outcome, mut adjustments) = (Outcome::default(), Adjustments::default());
        let Lineage { edition, reshaped, .. } = *self.lineage;
        let mut switched = Vec::new();
        // A laggard catches up by itself, so that it cannot hold the whole world to its old rules.
        for (table, live) in self.realms.iter_mut().filter(|(_, it)| it.realm.edition() >= reshaped)
        {
            let is_behind = live.realm.edition() < edition;
            let reshaping = if is_behind { Reshaping::Changes } else { switch.reshaping };
            switched.push((table.clone(), reshaping, std::mem::take(&mut live.failures)));
        }
        for (table, reshaping, _) in &switched {
            outcome.absorb(self.adopt(&rules, table, *reshaping, &mut adjustments));
        }
        if !outcome.events.problems().is_empty() {
            for (table, _, failures) in switched {
                self.on_realm(&table, |live| {
                    live.realm.abandon_step();
                    live.failures = failures;
                });
            }
            return Err(outcome.events.problems().to_vec());
        }

        for (id, live) in switch.lost_settings.iter().cartesian_product(self.realms.values()) {
            if live.realm.header().settings.get(id.as_str()).is_some() {
                adjustments.note(format!(
                    "The setting {id} is gone, so what was set in play no longer counts"
                ));
            }
        }
        let mut lineage = self.lineage.next();
        if matches!(switch.reshaping, Reshaping::Changes) {
            lineage.reshape(switch.old, self.kind() == WorldKind::Tables);
        }
        (self.rules, self.lineage, self.is_lineage_saved) = (rules, lineage.into(), false);
        self.profile = Default::default();
        for (table, reshaping, failures) in switched {
            let retry = switch.is_edited || failures.has_set_aside_any();
            outcome.absorb(self.resume(
                &table,
                reshaping,
                switch.is_edited,
                retry,
                &mut adjustments,
            ));
        }
        outcome.events.extend(adjustments.into_events());
        let warnings = self.rules.ruleset().warnings.iter().filter(|_| switch.is_edited);
        outcome.events.extend(warnings.map(|warning| Event::Note(Note::Warning(warning.clone()))));
        outcome.events.push(Event::Loaded(self.rules.menu().into()));
        Ok(outcome)
    }

    /// The half of a switch that can still be abandoned.
    fn adopt(
        &mut self,
        rules: &LoadedRules,
        table: &str,
        reshaping: Reshaping,
        adjustments: &mut Adjustments,
    ) -> Outcome {
        let played = self.play(rules, table, |game| adoption::adopt(game, reshaping, adjustments));
        played.unwrap_or_else(|| Outcome::from_iter([Event::Problem(host_failure())]))
    }

    /// Makes an adoption final, and runs the hooks that follow one.
    fn resume(
        &mut self,
        table: &Arc<str>,
        reshaping: Reshaping,
        is_edited: bool,
        retry_timers: bool,
        adjustments: &mut Adjustments,
    ) -> Outcome {
        let Some(live) = self.realms.get_mut(table) else { return Outcome::default() };
        if is_edited {
            live.realm.undo.outdate();
        }
        // Older before-images would undo what the new rules have just changed.
        if !live.realm.settle().is_empty() {
            live.realm.undo.clear();
        }
        let has_restarted = live.realm.edition() < self.started;
        live.realm.set_edition(self.lineage.edition);
        let mut outcome =
            self.step(table, |game| startup::load(game, reshaping, retry_timers, adjustments));
        if has_restarted {
            outcome.absorb(self.step(table, startup::restart));
        }
        outcome
    }

    /// A shared world's places and where everyone is, if anybody follows them.
    fn map(&self) -> Vec<Event> {
        let Some(live) = self.realms.get(Realm::SHARED).filter(|_| self.watched.moves()) else {
            return Vec::new();
        };
        let rules = self.rules.ruleset();
        // The list of places comes last, so that whoever acts on it knows where everyone is.
        routing::moves(&self.accounts, places::whereabouts(rules, &live.realm))
            .into_iter()
            .chain([Event::Places(places::entries(rules))])
            .collect()
    }
}
