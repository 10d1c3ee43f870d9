//! What new rules would do to a stored world. Nothing here writes to the database.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Engine, LoadedRules, SavedWorld, Seeds};
use crate::message::{Problem, words};
use crate::protocol::Note;
use crate::rules::{Kind, References, Ruleset, Sources, WorldSpec};
use crate::store::{Database, Store, StoreError};
use crate::world::{DefId, Record};

/// A world as its host last committed it.
pub struct Live {
    saved: SavedWorld,
    /// The rules that it runs, or last ran.
    sources: Sources,
}

/// Stored effects, or stacks of items, that an edit treats alike.
struct Instances {
    kind: Kind,
    def: DefId,
    version: u32,
    count: i64,
}

fn total<'a>(groups: impl IntoIterator<Item = &'a Instances>) -> i64 {
    groups.into_iter().map(|group| group.count).sum()
}

pub struct Preview {
    /// One for each thing that changes.
    pub lines: Vec<String>,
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
            Ok::<_, StoreError>(Some(Live { saved: store.load(id).await?, sources }))
        };
        read.await.map_err(|error| format!("cannot read the database {database}: {error}"))
    }

    fn instances(&self) -> Vec<Instances> {
        let mut counts = FxHashMap::default();
        for record in self.saved.realms.iter().flat_map(|realm| realm.records()) {
            let alike = match record {
                Record::Effect(effect) => (Kind::Effect, effect.def, effect.version),
                Record::Item(item) => (Kind::Item, item.def, item.version),
                _ => continue,
            };
            *counts.entry(alike).or_default() += 1;
        }
        let group = |((kind, def, version), count)| Instances { kind, def, version, count };
        counts.into_iter().map(group).collect()
    }

    /// How many stored effects, or stacks of items, a pack defines.
    pub fn count_of(&self, kind: Kind, pack: &str) -> i64 {
        total(self.instances().iter().filter(|it| it.kind == kind && it.def.pack() == pack))
    }

    /// Runs scripts, so it belongs inside `with_scripts`.
    pub fn preview(self, new: LoadedRules) -> Result<Preview, String> {
        let (old, _) =
            LoadedRules::salvage(Arc::new(self.sources.clone())).map_err(super::reports)?;
        let edit = Edit::between(&old, new.ruleset(), self.instances());
        let mut lines = spec_changes(&old, new.ruleset());
        lines.extend(Kind::ALL.into_iter().flat_map(|kind| edit.lines(kind)));
        let seeds = Seeds { dice: 0, tokens: 0 };
        let events = match Engine::start(new.clone(), self.saved, seeds, Default::default()) {
            Ok((_, outcome)) => outcome.events,
            Err(problems) => return Ok(Preview { lines, problems }),
        };
        lines.extend(
            events.notes().filter(|note| matches!(note, Note::Adjusted(_))).map(Note::to_string),
        );
        lines.extend(events.problems().iter().map(Problem::to_string));
        Ok(Preview { lines, problems: Vec::new() })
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
    for (id, setting) in &new.packs.settings {
        if let Some(was) = old.packs.settings.get(id).filter(|was| was.value != setting.value) {
            let [was, is] = [was, setting].map(|setting| serde_json::json!(setting.value));
            lines.push(format!("setting {}.{} goes from {was} to {is}", id.pack(), id.bare()));
        }
    }
    lines
}

struct Edit<'a> {
    old: &'a Ruleset,
    new: &'a Ruleset,
    /// The files that differ.
    edited: BTreeSet<String>,
    /// Those, and the files that require one of them.
    touched: BTreeSet<String>,
    instances: Vec<Instances>,
}

impl<'a> Edit<'a> {
    fn between(old: &'a Ruleset, new: &'a Ruleset, instances: Vec<Instances>) -> Self {
        let (before, after) = (&old.sources.files, &new.sources.files);
        let paths = before.keys().chain(after.keys());
        let edited: BTreeSet<_> =
            paths.filter(|path| before.get(*path) != after.get(*path)).cloned().collect();
        let mut touched = edited.clone();
        References::in_rules(new).add_users_of(&mut touched);
        Edit { old, new, edited, touched, instances }
    }

    /// The definitions that these files make, extend or override, by their new ids.
    fn defined_by(&self, kind: Kind, files: &BTreeSet<String>) -> BTreeSet<&DefId> {
        let ids = files.iter().filter_map(|path| {
            let (pack, below) = path.strip_suffix(".lua")?.split_once('/')?;
            let name = below.strip_prefix(kind.folder())?.rsplit_once('/')?.1;
            let id = DefId::new(pack, name);
            let patched = || self.old.names.current(kind, id.as_str());
            let current = |id: &DefId| self.new.names.current(kind, id.as_str());
            current(&id).or_else(|| current(patched()?))
        });
        ids.collect()
    }

    fn lines(&self, kind: Kind) -> Vec<String> {
        let (old, new) = (&self.old.names, &self.new.names);
        let mut changes = BTreeMap::<&DefId, String>::new();
        let edited = self.defined_by(kind, &self.edited);
        for id in self.defined_by(kind, &self.touched) {
            let change = match old.current(kind, id.as_str()) {
                None => "is new",
                Some(_) if edited.contains(id) => "changed",
                Some(_) => "changed through a library",
            };
            changes.insert(id, change.into());
        }
        for id in old.ids(kind) {
            match new.current(kind, id.as_str()) {
                None => _ = changes.insert(id, "is gone".into()),
                Some(now) if now != id => _ = changes.insert(now, format!("was {id}")),
                Some(_) => {}
            }
        }
        let line = |(id, change)| format!("{} {id} {change}{}", kind.noun(), self.reach(kind, id));
        changes.into_iter().map(line).collect()
    }

    /// What becomes of a definition's instances, after a colon.
    fn reach(&self, kind: Kind, id: &DefId) -> String {
        let (noun, version) = match kind {
            Kind::Effect => {
                ("live effect", self.new.effects.get(id).map(|def| def.versioning.version))
            }
            Kind::Item => ("live item", self.new.items.get(id).map(|def| def.versioning.version)),
            _ => return String::new(),
        };
        let own = || self.of_kind(kind).filter(|it| self.id_of(it) == id);
        let mut parts = vec![words::count(total(own()), noun)];
        let mut note = |count: i64, fate: &str| {
            parts.extend((count > 0).then(|| format!("{count} {fate}")));
        };
        if let Some(version) = version {
            let older = own().filter(|it| it.version < version);
            note(total(older), &format!("would be migrated to version {version}"));
            let dormant =
                own().filter(|it| self.old.names.current(kind, it.def.as_str()).is_none());
            note(total(dormant), "would wake");
        } else {
            note(total(own()), "would go dormant");
        }
        if kind == Kind::Effect {
            let causes = self.causes_of(id);
            let implying = self.of_kind(kind).filter(|it| causes.contains(self.id_of(it)));
            note(total(implying), "more may imply it");
        }
        format!(": {}", parts.join(", "))
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Instances> {
        self.instances.iter().filter(move |instance| instance.kind == kind)
    }

    fn id_of<'b>(&'b self, instance: &'b Instances) -> &'b DefId {
        self.new.names.current(instance.kind, instance.def.as_str()).unwrap_or(&instance.def)
    }

    /// The other effects that imply one, however indirectly.
    fn causes_of(&self, id: &DefId) -> BTreeSet<DefId> {
        let (mut causes, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(implied) = pending.pop() {
            for (cause, def) in &self.new.effects {
                let implies = def.implies.iter().any(|it| it.effect == *implied);
                if implies && cause != id && causes.insert(cause.clone()) {
                    pending.push(cause);
                }
            }
        }
        causes
    }
}
