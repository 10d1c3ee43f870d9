//! Numbers in the order in which they fall due.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::{Moment, runs};

/// A crowd falls due at one moment, under numbers that lie close together. So an entry has a bit
/// for each of a run of them, and most changes are to the first entry or to the last.
#[derive(Default)]
pub struct Queue(BTreeMap<(Moment, i64), u64>);

impl Queue {
    pub fn insert(&mut self, moment: Moment, number: i64) {
        let (run, bit) = runs::split(number);
        let key = (moment, run);
        match self.0.last_entry() {
            Some(last) if *last.key() == key => *last.into_mut() |= bit,
            _ => *self.0.entry(key).or_default() |= bit,
        }
    }

    pub fn remove(&mut self, moment: Moment, number: i64) {
        let (run, bit) = runs::split(number);
        let key = (moment, run);
        let mut entry = match self.0.first_entry() {
            Some(first) if *first.key() == key => first,
            _ => match self.0.entry(key) {
                Entry::Occupied(entry) => entry,
                Entry::Vacant(_) => return,
            },
        };
        *entry.get_mut() &= !bit;
        if *entry.get() == 0 {
            entry.remove();
        }
    }

    pub fn first(&self) -> Option<(Moment, i64)> {
        self.0.first_key_value().map(|(&(moment, run), &bits)| (moment, runs::lowest(run, bits)))
    }

    /// Soonest first, and at one moment the lowest number.
    pub fn iter(&self) -> impl Iterator<Item = (Moment, i64)> {
        self.0.iter().flat_map(|(&(moment, run), &bits)| {
            let without_lowest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            let remainders = std::iter::successors(Some(bits), without_lowest);
            remainders.map(move |bits| (moment, runs::lowest(run, bits)))
        })
    }
}
