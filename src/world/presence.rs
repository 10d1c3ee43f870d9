//! Who is in each place, sorted so that counting or paging a crowd does not walk it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use itertools::Itertools;

use super::ids::{CharacterId, PlaceId};
use super::records::Character;

/// What characters can be chosen by.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Traits<Flag = bool> {
    pub alive: Flag,
    pub played: Flag,
    pub kept: Flag,
    /// Whether it has a definition.
    pub creature: Flag,
    pub hidden: Flag,
}

/// None stands for either.
pub type Filter = Traits<Option<bool>>;

impl Filter {
    pub const LIVING: Filter =
        Filter { alive: Some(true), played: None, kept: None, creature: None, hidden: None };
}

impl Traits {
    pub(super) fn of(character: &Character) -> Self {
        Traits {
            alive: character.alive,
            played: character.player.is_some(),
            kept: character.keeper.is_some(),
            creature: character.def.is_some(),
            hidden: character.hidden,
        }
    }

    fn pass(self, filter: Filter) -> bool {
        let fits = |wanted: Option<bool>, own| wanted.is_none_or(|wanted| wanted == own);
        fits(filter.alive, self.alive)
            && fits(filter.played, self.played)
            && fits(filter.kept, self.kept)
            && fits(filter.creature, self.creature)
            && fits(filter.hidden, self.hidden)
    }
}

#[derive(Default)]
pub struct Presence(BTreeMap<(PlaceId, Traits), BTreeSet<CharacterId>>);

impl Presence {
    pub(super) fn insert(&mut self, group: (PlaceId, Traits), id: CharacterId) {
        self.0.entry(group).or_default().insert(id);
    }

    pub(super) fn remove(&mut self, group: (PlaceId, Traits), id: CharacterId) {
        if self.0.get_mut(&group).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
            self.0.remove(&group);
        }
    }

    pub fn count(&self, place: PlaceId, filter: Filter) -> usize {
        self.groups(place, filter).map(BTreeSet::len).sum()
    }

    /// Oldest first.
    pub fn list(
        &self,
        place: PlaceId,
        filter: Filter,
        after: Option<CharacterId>,
    ) -> impl Iterator<Item = CharacterId> {
        let later = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        self.groups(place, filter).map(move |ids| ids.range(later).copied()).kmerge()
    }

    fn groups(
        &self,
        place: PlaceId,
        filter: Filter,
    ) -> impl Iterator<Item = &BTreeSet<CharacterId>> {
        let here =
            self.0.range((place, Traits::default())..).take_while(move |(at, _)| at.0 == place);
        here.filter(move |((_, traits), _)| traits.pass(filter)).map(|(_, ids)| ids)
    }
}
