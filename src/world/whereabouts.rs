//! Where things are: in whose hands, in which place, and in which encounter.

use super::ids::*;
use super::realm::Realm;
use super::records::{Character, Encounter, Item};

impl Realm {
    /// An item's holder, that holder's holder, and so on outwards.
    pub fn holders(&self, item: ItemId) -> impl Iterator<Item = Holder> {
        let holder_of = |item| self.get(item).map(|item: &Item| item.holder);
        let outwards = std::iter::successors(holder_of(item), move |holder| match *holder {
            Holder::Item(container) => holder_of(container),
            _ => None,
        });
        outwards.take(crate::limits::ITEM_NESTING + 1)
    }

    /// The bearer itself, or the character who carries it.
    pub fn carrier(&self, bearer: Bearer) -> Option<&Character> {
        match bearer {
            Bearer::Character(id) => self.get(id),
            Bearer::Item(item) => match self.holders(item).last()? {
                Holder::Character(id) => self.get(id),
                _ => None,
            },
            Bearer::Place(_) | Bearer::World(_) => None,
        }
    }

    pub fn place_of(&self, bearer: Bearer) -> Option<PlaceId> {
        match bearer {
            Bearer::Place(place) => Some(place),
            Bearer::Item(item) if let Some(Holder::Place(place)) = self.holders(item).last() => {
                Some(place)
            }
            _ => self.carrier(bearer).map(|character| character.place),
        }
    }

    /// What a bearer's aura fills: its place, or the whole realm.
    pub fn scope_of(&self, bearer: Bearer) -> Option<Key> {
        match bearer {
            Bearer::World(realm) => Some(realm.into()),
            _ => self.place_of(bearer).map(Key::from),
        }
    }

    /// A bearer, and those of the items that it carries that bear effects. A place carries none.
    pub fn with_carried(&self, bearer: Bearer) -> Vec<Bearer> {
        let carries = matches!(bearer, Bearer::Character(_) | Bearer::Item(_));
        let items = if carries { self.contents(bearer) } else { Vec::new() };
        let items =
            items.into_iter().filter(|&item| self.index().effects_on(item).next().is_some());
        [bearer].into_iter().chain(items.map(Bearer::Item)).collect()
    }

    /// The encounter whose turns a bearer ticks by.
    pub fn encounter_of(&self, bearer: Bearer) -> Option<&Encounter> {
        self.get(self.carrier(bearer)?.encounter?)
    }

    pub fn is_acting(&self, character: CharacterId) -> bool {
        let encounter = self.encounter_of(Bearer::Character(character));
        encounter.is_some_and(|encounter| encounter.turns.acting() == Some(character))
    }

    /// The items that something holds, with all that they hold, outermost first.
    pub fn contents(&self, holder: impl Into<Key>) -> Vec<ItemId> {
        let mut items: Vec<ItemId> = self.index().items_of(holder).collect();
        let mut next = 0;
        while let Some(&container) = items.get(next) {
            items.extend(self.index().items_of(container));
            next += 1;
        }
        items
    }
}
