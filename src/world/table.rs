//! The records of one kind, by id.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Key;

/// Records lie in the order in which they were made, which is the order in which they tick. So
/// most lookups want a neighbour of the last one, and need no hashing.
pub struct Table<Id, Record> {
    records: IndexMap<Id, Record, FxBuildHasher>,
    last_found: AtomicUsize,
}

impl<Id, Record> Default for Table<Id, Record> {
    fn default() -> Self {
        Table { records: IndexMap::default(), last_found: AtomicUsize::new(0) }
    }
}

impl<Id: Copy + Eq + Hash + Into<Key>, Record> Table<Id, Record> {
    #[inline]
    fn position(&self, id: Id) -> Option<usize> {
        let last = self.last_found.load(Relaxed);
        let id_at = |position| self.records.get_index(position).map(|(own, _)| *own);
        let apart =
            id_at(last).map_or(0, |other| id.into().number().wrapping_sub(other.into().number()));
        let guesses = [last.wrapping_add_signed(apart as isize), last + 1];
        let guessed = guesses.into_iter().find(|&position| id_at(position) == Some(id));
        let position = guessed.or_else(|| self.records.get_index_of(&id))?;
        self.last_found.store(position, Relaxed);
        Some(position)
    }

    pub fn get(&self, id: Id) -> Option<&Record> {
        self.position(id).map(|position| &self.records[position])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Record> {
        self.position(id).map(|position| &mut self.records[position])
    }

    pub fn insert(&mut self, id: Id, record: Record) -> Option<Record> {
        self.records.insert(id, record)
    }

    pub fn remove(&mut self, id: Id) -> Option<Record> {
        if self.records.len() < self.records.capacity() / 4 {
            self.records.shrink_to(self.records.len() * 2);
        }
        self.records.swap_remove(&id)
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.records.keys().copied()
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }
}
