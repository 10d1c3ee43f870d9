//! Which effects have an aura in each place, so that finding them walks no crowd.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::*;

#[derive(Default)]
pub struct Auras {
    /// The definitions whose instances are listed, in order.
    pub(super) kinds: Arc<[DefId]>,
    /// By their place, or by the realm for those that reach everywhere.
    by_scope: FxHashMap<Key, BTreeMap<DefId, BTreeSet<EffectId>>>,
    listed: FxHashMap<EffectId, (Key, DefId)>,
}

impl Auras {
    fn of_kinds(kinds: Arc<[DefId]>) -> Self {
        Auras { kinds, ..Auras::default() }
    }

    fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    fn lists(&self, def: &DefId) -> bool {
        self.kinds.binary_search(def).is_ok()
    }

    /// Each definition there, with its instances.
    fn within(&self, scope: Key) -> impl Iterator<Item = (&DefId, &BTreeSet<EffectId>)> {
        self.by_scope.get(&scope).into_iter().flatten()
    }

    fn insert(&mut self, id: EffectId, scope: Key, def: DefId) {
        self.by_scope.entry(scope).or_default().entry(def.clone()).or_default().insert(id);
        self.listed.insert(id, (scope, def));
    }

    fn remove(&mut self, id: EffectId) {
        if let Some((scope, def)) = self.listed.remove(&id)
            && let Some(kinds) = self.by_scope.get_mut(&scope)
            && kinds.get_mut(&def).is_some_and(|ids| ids.remove(&id) && ids.is_empty())
        {
            kinds.remove(&def);
        }
    }
}

impl Realm {
    pub fn has_auras(&self) -> bool {
        !self.auras.is_empty()
    }

    /// The definitions whose auras fill a place, each with its instances.
    pub fn auras_in(&self, place: PlaceId) -> impl Iterator<Item = (&DefId, &BTreeSet<EffectId>)> {
        self.auras.within(place.into()).chain(self.auras.within(self.header().id.into()))
    }

    /// Says which definitions have an aura, in order. It costs nothing unless that has changed.
    pub fn set_aura_kinds(&mut self, kinds: &Arc<[DefId]>) {
        if self.auras.kinds != *kinds {
            self.auras = Auras::of_kinds(kinds.clone());
            let effects = self.all::<EffectId>().filter(|effect| self.auras.lists(&effect.def));
            Vec::from_iter(effects.map(|effect| effect.id))
                .into_iter()
                .for_each(|id| self.list_aura(id));
        }
    }

    /// An aura goes wherever its bearer does.
    pub(super) fn follow_auras(&mut self, changed: Key, old: Option<&Record>) {
        let bearer = match (changed, old) {
            (Key::Effect(id), _) => return self.list_aura(id),
            (_, Some(Record::Character(old)))
                if self.get(old.id).is_some_and(|new| new.place == old.place) =>
            {
                return;
            }
            (Key::Character(id), _) => Bearer::Character(id),
            (Key::Item(id), _) => Bearer::Item(id),
            _ => return,
        };
        let carried = self.with_carried(bearer).into_iter();
        let effects: Vec<_> = carried.flat_map(|bearer| self.index().effects_on(bearer)).collect();
        effects.into_iter().for_each(|id| self.list_aura(id));
    }

    fn list_aura(&mut self, id: EffectId) {
        self.auras.remove(id);
        if let Some(effect) = self.get(id).filter(|effect| self.auras.lists(&effect.def))
            && let Some(scope) = self.scope_of(effect.bearer)
        {
            self.auras.insert(id, scope, effect.def.clone());
            self.stat_cache.outdate_all();
        }
    }
}
