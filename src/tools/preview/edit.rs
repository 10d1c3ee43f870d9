//! The definitions that differ between two rulesets, and the stored records that each touches.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use crate::message::words;
use crate::rules::{Kind, References, Ruleset};
use crate::world::{DefId, Stock};

/// Stored records that an edit treats alike.
pub struct Instances {
    pub kind: Kind,
    pub def: DefId,
    version: u32,
    count: i64,
}

pub fn total<'a>(groups: impl IntoIterator<Item = &'a Instances>) -> i64 {
    groups.into_iter().map(|group| group.count).sum()
}

pub fn instances(stock: &Stock) -> Vec<Instances> {
    let groups = stock.iter().filter_map(|(what, def, version, count)| {
        let kind = Kind::ALL.into_iter().find(|kind| kind.stocked_as() == Some(what))?;
        Some(Instances { kind, def: def.clone(), version, count })
    });
    groups.collect()
}

pub struct Edit<'a> {
    old: &'a Ruleset,
    new: &'a Ruleset,
    /// The files that differ.
    edited: BTreeSet<String>,
    /// Those, and the files that require one of them.
    touched: BTreeSet<String>,
    instances: Vec<Instances>,
}

fn differing<'a, T: PartialEq>(
    before: &'a BTreeMap<String, T>,
    after: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = String> {
    before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path)).cloned()
}

impl<'a> Edit<'a> {
    pub fn between(old: &'a Ruleset, new: &'a Ruleset, instances: Vec<Instances>) -> Self {
        let (before, after) = (&old.sources, &new.sources);
        let edited: BTreeSet<_> = differing(&before.files, &after.files)
            .chain(differing(&before.data, &after.data))
            .collect();
        let mut touched = edited.clone();
        References::in_rules(new).add_users_of(&mut touched);
        Edit { old, new, edited, touched, instances }
    }

    /// The definitions that these files make, extend or override, by their new ids. Of a sheet,
    /// only the rows that differ count.
    fn defined_by(&self, kind: Kind, files: &BTreeSet<String>) -> BTreeSet<&DefId> {
        let [before, after] = [self.old, self.new].map(|it| FxHashSet::from_iter(&it.written));
        let written = before.iter().chain(&after).filter(|it| {
            let is_same_row = it.row.is_some() && before.contains(**it) && after.contains(**it);
            it.kind == kind && files.contains(&*it.file) && !is_same_row
        });
        let current = |id: &DefId| self.new.names.current(kind, id.as_str());
        let patched = |id: &DefId| current(self.old.names.current(kind, id.as_str())?);
        written.filter_map(|it| current(&it.id).or_else(|| patched(&it.id))).collect()
    }

    pub fn lines(&self, kind: Kind) -> Vec<String> {
        let (old, new) = (&self.old.names, &self.new.names);
        let mut changes = BTreeMap::<&DefId, String>::new();
        let edited = self.defined_by(kind, &self.edited);
        for id in self.defined_by(kind, &self.touched) {
            let change = match old.current(kind, id.as_str()) {
                None => "is new",
                Some(_) if edited.contains(id) => "changed",
                Some(_) => "changed through a library or data",
            };
            changes.insert(id, change.into());
        }
        for heir in self.new.written.iter().filter(|it| it.kind == kind) {
            let model = heir.model.as_ref().and_then(|name| new.find(kind, name, heir.id.pack()));
            if let Some(model) = model.filter(|model| changes.contains_key(model)) {
                changes.entry(&heir.id).or_insert_with(|| format!("changed with {model}"));
            }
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
            _ => return self.losses(kind, id),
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

    /// For the kinds whose records matter only once their definition has gone.
    fn losses(&self, kind: Kind, id: &DefId) -> String {
        let count = total(self.of_kind(kind).filter(|it| it.def == *id));
        let (noun, fate) = match kind {
            _ if count == 0 || self.new.names.current(kind, id.as_str()).is_some() => {
                return String::new();
            }
            Kind::Place => ("character", "would be left there, with one exit to the start"),
            Kind::Command => ("button", "would go stale"),
            _ => ("character", "would lose its stats and hooks"),
        };
        format!(": {} {fate}", words::count(count, noun))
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
