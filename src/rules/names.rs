//! What a name written in Lua refers to.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::data::fingerprint;
use super::files::File;
use super::kind::{Kind, NameError};
use super::packs::Packs;
use crate::message::words;
use crate::world::DefId;

pub struct Names {
    pub(super) packs: Arc<Packs>,
    kinds: [Namespace; Kind::ALL.len()],
    /// The groups that stats say they are in.
    groups: FxHashSet<String>,
    pools: FxHashSet<DefId>,
    /// Of all that a definition can learn here without looking a name up.
    pub(super) fingerprint: i64,
}

#[derive(Default)]
struct Namespace {
    ids: Vec<DefId>,
    /// By bare name: the pack that has the name, and the definition that it means.
    /// Aliases, and files that extend or override, mean one with another id.
    meanings: FxHashMap<String, Vec<(String, DefId)>>,
}

impl Namespace {
    fn get(&self, pack: &str, name: &str) -> Option<&DefId> {
        self.meanings.get(name)?.iter().find(|(owner, _)| owner == pack).map(|(_, id)| id)
    }

    fn add(&mut self, pack: &str, name: &str, id: &DefId) {
        self.meanings.entry(name.to_owned()).or_default().push((pack.to_owned(), id.clone()));
    }
}

impl Names {
    pub(super) fn collect(packs: &Arc<Packs>, files: &[File]) -> Self {
        let (kinds, groups, pools) = Default::default();
        let mut names = Names { packs: packs.clone(), kinds, groups, pools, fingerprint: 0 };
        let (patches, originals): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| file.patch().is_some());
        for file in &originals {
            names.kinds[file.kind as usize].ids.push(file.id.clone());
            names.kinds[file.kind as usize].add(file.id.pack(), file.id.bare(), &file.id);
        }
        for file in originals.iter().chain(&patches) {
            let id = match file.patch() {
                Some((_, target)) => names.resolve(file.kind, &target, file.id.pack()).cloned(),
                None => Ok(file.id.clone()),
            };
            let Ok(id) = id else { continue };
            for alias in file.texts("aliases").iter().map(String::as_str).chain([file.id.bare()]) {
                let (pack, name) = alias.split_once(':').unwrap_or((file.id.pack(), alias));
                if names.kinds[file.kind as usize].get(pack, name).is_none() {
                    names.kinds[file.kind as usize].add(pack, name, &id);
                }
            }
            if file.kind == Kind::Stat {
                names.groups.extend(file.texts("groups"));
                match file.gives("pool") {
                    Some(true) => _ = names.pools.insert(id),
                    Some(false) => _ = names.pools.remove(&id),
                    None => {}
                }
            }
        }
        for file in
            originals.iter().filter(|it| it.kind == Kind::Stat && it.gives("pool").is_none())
        {
            let model = file.texts("like").pop();
            let model = model.and_then(|model| names.find(Kind::Stat, &model, file.id.pack()));
            if model.is_some_and(|model| names.is_pool(model)) {
                names.pools.insert(file.id.clone());
            }
        }
        names.fingerprint = fingerprint((
            Vec::from_iter(packs.in_load_order()),
            (Vec::from_iter(&names.groups), Vec::from_iter(&names.pools)),
        ));
        names
    }

    pub fn ids(&self, kind: Kind) -> impl Iterator<Item = &DefId> {
        self.kinds[kind as usize].ids.iter()
    }

    pub fn is_group(&self, name: &str) -> bool {
        self.groups.contains(name)
    }

    pub fn is_pool(&self, stat: &DefId) -> bool {
        self.pools.contains(stat)
    }

    /// Whether another definition of the kind has the same bare name.
    pub fn is_shared(&self, kind: Kind, id: &DefId) -> bool {
        let mut meanings = self.kinds[kind as usize].meanings.get(id.bare()).into_iter().flatten();
        meanings.any(|(_, other)| other != id && other.bare() == id.bare())
    }

    /// Today's id for a whole id, which may have been renamed since it was stored.
    pub fn current(&self, kind: Kind, id: &str) -> Option<&DefId> {
        let (pack, name) = id.split_once(':')?;
        self.kinds[kind as usize].get(pack, name)
    }

    /// The meanings of a name in `pack`: those of the nearest packs that have it.
    fn meanings(&self, kind: Kind, name: &str, pack: &str) -> (Option<&DefId>, Option<&DefId>) {
        if name.contains(':') {
            return (self.current(kind, name), None);
        }
        let in_ring = self.packs.rings(pack).iter().find_map(|ring| {
            let mut found =
                ring.iter().filter_map(|seen| self.kinds[kind as usize].get(seen, name));
            let first = found.next()?;
            Some((Some(first), found.find(|other| *other != first)))
        });
        in_ring.unwrap_or_default()
    }

    /// What a name means in `pack`, if it means exactly one thing.
    pub fn find(&self, kind: Kind, name: &str, pack: &str) -> Option<&DefId> {
        let (first, rival) = self.meanings(kind, name, pack);
        first.filter(|_| rival.is_none())
    }

    /// Like `find`, with the reason when there is no answer.
    pub fn resolve(&self, kind: Kind, name: &str, pack: &str) -> Result<&DefId, NameError> {
        let (noun, quoted) = (kind.noun(), words::quote(name));
        match self.meanings(kind, name, pack) {
            (Some(id), None) => return Ok(id),
            (Some(one), Some(other)) => {
                return Err(NameError::Ambiguous(format!(
                    "the {noun} {quoted} could be {one} or {other}"
                )));
            }
            (None, _) => {}
        }
        if let Some(unseen) = self.ids(kind).find(|id| id.bare() == name) {
            let owner = unseen.pack();
            return Err(NameError::OutOfReach(format!(
                "the {noun} {quoted} belongs to {owner}: add that to {pack}'s [dependencies]"
            )));
        }
        let visible = self.ids(kind).filter(|id| self.packs.sees(pack, id.pack()));
        let mut choices: Vec<&str> = match name.contains(':') {
            true => self.ids(kind).map(DefId::as_str).collect(),
            false => visible.map(DefId::bare).collect(),
        };
        if kind == Kind::Stat {
            choices.extend(self.groups.iter().map(String::as_str));
        }
        choices.sort_unstable();
        Err(NameError::Unknown(format!(
            "there is no {noun} {quoted}.{}",
            words::hint(name, choices)
        )))
    }
}
