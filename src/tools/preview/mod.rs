//! What new rules would do to a stored world. Nothing here writes to the database.

mod edit;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use edit::{Edit, instances, total};

use crate::engine::{Engine, LoadedRules, SavedWorld, Seeds};
use crate::host::ClockKind;
use crate::message::{Problem, words};
use crate::protocol::{Note, Outcome};
use crate::rules::{Kind, Migration, Ruleset, Sources, WorldSpec};
use crate::store::{Database, Store, StoreError};
use crate::world::{Excerpt, Realm, Stock, Stocked, WorldKind};

/// A world as its host last committed it.
pub struct Live {
    /// All of it, or a sample to try migrations on.
    saved: SavedWorld,
    stock: Stock,
    /// The rules that it runs, or last ran.
    sources: Arc<Sources>,
}

#[derive(Default)]
pub struct Preview {
    /// One for each thing that changes.
    pub lines: Vec<String>,
    /// What came of starting a copy under the new rules.
    pub tried: Vec<String>,
    /// How many would have each effect through an aura, and on how many it would not count.
    pub derived: Vec<String>,
    /// Those of the migrations, tried on a copy.
    pub problems: Vec<Problem>,
}

impl Live {
    /// None for a world that has never been played.
    pub async fn read(database: &Database, world: &str) -> Result<Option<Live>, String> {
        let read = async {
            let store = match Store::inspect(database).await {
                Err(StoreError::Missing) => return Ok(None),
                other => other?,
            };
            let Some(id) = store.find_world(world).await? else { return Ok(None) };
            let Some(sources) = store.ruleset(id).await? else { return Ok(None) };
            let saved = store.load(id).await?;
            let (stock, sources) = (Stock::of_realms(&saved.realms), sources.into());
            Ok::<_, StoreError>(Some(Live { saved, stock, sources }))
        };
        read.await.map_err(|error| format!("cannot read the database {database}: {error}"))
    }

    /// For a world that is running, and too large to be copied whole.
    pub fn sampled(sample: Vec<Excerpt>, stock: Stock, sources: Arc<Sources>) -> Live {
        Live { saved: SavedWorld::of_excerpts(sample), stock, sources }
    }

    /// The timers that would find no handler, and the migrations that would run.
    fn pending(&self, rules: &Ruleset) -> Vec<String> {
        let ids = rules.all_timers().flat_map(|timer| timer.aliases.iter().chain([&timer.id]));
        let handled = BTreeSet::from_iter(ids);
        let mut orphans = BTreeMap::from_iter(self.stock.of(Stocked::Timer));
        orphans.retain(|name, _| !handled.contains(name));
        let timers = orphans.into_iter().map(|(name, count)| {
            format!(
                "timer {name} has no handler: {} would wait",
                words::count(count, "pending timer")
            )
        });
        let migrations = rules.migrations().into_iter().filter_map(|Migration { id, .. }| {
            let is_due = |realm: &&Realm| realm.header().migrated.get(id.as_str()).is_none();
            let count = self.saved.realms.iter().filter(is_due).count() as i64;
            let noun = if rules.sources.spec.kind == WorldKind::Shared { "world" } else { "table" };
            (count > 0)
                .then(|| format!("migration {id} would run in {}", words::count(count, noun)))
        });
        timers.chain(migrations).collect()
    }

    /// How many stored effects, or stacks of items, a pack defines.
    pub fn count_of(&self, kind: Kind, pack: &str) -> i64 {
        let all = instances(&self.stock);
        total(all.iter().filter(|it| it.kind == kind && it.def.pack() == pack))
    }

    /// Runs scripts, so it belongs inside `with_scripts`.
    pub fn preview(self, new: LoadedRules) -> Result<Preview, String> {
        let (old, _) = LoadedRules::salvage(self.sources.clone()).map_err(super::reports)?;
        let edit = Edit::between(&old, new.ruleset(), instances(&self.stock));
        let mut lines = spec_changes(&old, new.ruleset());
        lines.extend(Kind::ALL.into_iter().flat_map(|kind| edit.lines(kind)));
        lines.extend(self.pending(new.ruleset()));
        let seeds = Seeds { date: ClockKind::Real.date(), ..Seeds::default() };
        let (mut engine, Outcome { events, .. }) =
            match Engine::start(new.clone(), self.saved, seeds, Default::default()) {
                Ok(started) => started,
                Err(problems) => return Ok(Preview { lines, problems, ..Preview::default() }),
            };
        let adjusted = events.notes().filter(|note| matches!(note, Note::Adjusted(_)));
        let tried = adjusted.map(Note::to_string);
        let tried = tried.chain(events.problems().iter().map(Problem::to_string)).collect();
        let census = engine.census().into_iter();
        let derived =
            census.map(|((id, way), count)| format!("effect {id}: {count} {way}")).collect();
        Ok(Preview { lines, tried, derived, problems: Vec::new() })
    }
}

fn spec_changes(old: &Ruleset, new: &Ruleset) -> Vec<String> {
    let (before, after) = (&old.sources.spec, &new.sources.spec);
    let only_in = |one: &WorldSpec, other: &WorldSpec, state: &str| {
        let packs = one.packs.iter().filter(|pack| !other.packs.contains(pack));
        packs.map(|pack| format!("pack {pack} is turned {state}")).collect::<Vec<_>>()
    };
    let mut lines = [only_in(after, before, "on"), only_in(before, after, "off")].concat();
    if before.kind != after.kind {
        lines.push(format!("the kind becomes {}, which takes a restart", after.kind.name()));
    }
    if before.cycle != after.cycle {
        lines.push(format!("the cycle goes from {} to {}", before.cycle, after.cycle));
    }
    if before.timezone != after.timezone {
        let [was, is] = [before, after].map(|spec| String::from(spec.timezone.clone()));
        lines.push(format!("the time zone goes from {was} to {is}"));
    }
    for (id, setting) in &new.packs.settings {
        if let Some(was) = old.packs.settings.get(id).filter(|was| was.value != setting.value) {
            let [was, is] = [was, setting].map(|setting| serde_json::json!(setting.value));
            lines.push(format!("setting {}.{} goes from {was} to {is}", id.pack(), id.bare()));
        }
    }
    lines
}
