//! How many records there are of each definition. It follows every change, so reading it walks none.

use rustc_hash::FxHashMap;

use super::{DefId, Filter, PlaceId, Realm, Record};

/// What is counted, by the definition that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stocked {
    Effect,
    /// Stacks, whatever their size.
    Item,
    /// Living characters.
    Creature,
    /// Living characters, by their place.
    Resident,
    /// By its command.
    Button,
    Timer,
}

/// With the version of the definition that an effect or an item was made under.
type Heading = (Stocked, DefId, u32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stock(FxHashMap<Heading, i64>);

impl Stock {
    pub fn of_realms<'a>(realms: impl IntoIterator<Item = &'a Realm>) -> Self {
        let (mut all, living) =
            (Stock::default(), Filter { alive: Some(true), ..Filter::default() });
        for realm in realms {
            realm.stock.0.iter().for_each(|(heading, count)| all.add(heading.clone(), *count));
            for place in realm.all::<PlaceId>() {
                let count = realm.index().presence.count(place.id, living) as i64;
                place
                    .def
                    .iter()
                    .for_each(|def| all.add((Stocked::Resident, def.clone(), 0), count));
            }
        }
        all
    }

    /// What a record is counted under, if anything.
    #[inline]
    pub(super) fn heading(record: Option<&Record>) -> Option<Heading> {
        let (what, def, version) = match record? {
            Record::Effect(effect) => (Stocked::Effect, &effect.def, effect.version),
            Record::Item(item) => (Stocked::Item, &item.def, item.version),
            Record::Character(own) if own.alive => (Stocked::Creature, own.def.as_ref()?, 0),
            Record::Button(button) => (Stocked::Button, &button.command, 0),
            Record::Timer(timer) if timer.is_of_a_pack() => (Stocked::Timer, &timer.name, 0),
            _ => return None,
        };
        Some((what, def.clone(), version))
    }

    #[inline]
    pub(super) fn follow(&mut self, replaced: Option<&Record>, new: Option<Heading>) {
        let old = Stock::heading(replaced);
        if old != new {
            old.into_iter().for_each(|heading| self.add(heading, -1));
            new.into_iter().for_each(|heading| self.add(heading, 1));
        }
    }

    fn add(&mut self, heading: Heading, count: i64) {
        *self.0.entry(heading).or_default() += count;
    }

    /// Each definition and version of which there are any, with the count.
    pub fn iter(&self) -> impl Iterator<Item = (Stocked, &DefId, u32, i64)> {
        let counted = self.0.iter().filter(|(_, count)| **count > 0);
        counted.map(|((what, def, version), count)| (*what, def, *version, *count))
    }

    pub fn of(&self, wanted: Stocked) -> FxHashMap<&DefId, i64> {
        let mut counts = FxHashMap::default();
        for (_, def, _, count) in self.iter().filter(|(what, ..)| *what == wanted) {
            *counts.entry(def).or_default() += count;
        }
        counts
    }
}
