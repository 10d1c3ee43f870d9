//! Records of one kind, or anything else that is kept by id.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Key, runs};

/// What a table goes by.
pub trait Numbered: Copy {
    fn number(self) -> i64;
}

impl<Id: Copy + Into<Key>> Numbered for Id {
    #[inline]
    fn number(self) -> i64 {
        self.into().number()
    }
}

/// Records lie in pages of neighbouring ids, so growing never moves them all, which would stop a
/// large world for a quarter of a second. They tick in the order of their ids, so most lookups want
/// the page of the last one or the next, and need no hashing.
pub struct Table<Id, Record> {
    pages: IndexMap<i64, Page<Id, Record>, FxBuildHasher>,
    last_found: AtomicUsize,
    count: usize,
}

struct Page<Id, Record> {
    /// For each id of its run, the position of its record. Counting bits instead would be slow,
    /// since a build for any x86 has no instruction for that.
    positions: [u8; runs::LENGTH],
    /// In the order of their ids.
    records: Vec<(Id, Record)>,
}

/// Beyond every page's records.
const ABSENT: u8 = u8::MAX;

impl<Id, Record> Page<Id, Record> {
    fn insert(&mut self, slot: usize, entry: (Id, Record)) {
        let earlier = self.positions[..slot].iter().rfind(|&&position| position != ABSENT);
        let position = earlier.map_or(0, |earlier| earlier + 1);
        if usize::from(position) < self.records.len() {
            self.later_than(slot).for_each(|later| *later += 1);
        }
        if self.records.len() == self.records.capacity() {
            self.records.reserve_exact(1 + self.records.len() / 4);
        }
        self.records.insert(position.into(), entry);
        self.positions[slot] = position;
    }

    fn remove(&mut self, slot: usize) -> Option<Record> {
        let position = std::mem::replace(&mut self.positions[slot], ABSENT);
        let (_, record) = (position != ABSENT).then(|| self.records.remove(position.into()))?;
        self.later_than(slot).for_each(|later| *later -= 1);
        if self.records.len() < self.records.capacity() / 4 {
            self.records.shrink_to_fit();
        }
        Some(record)
    }

    fn later_than(&mut self, slot: usize) -> impl Iterator<Item = &mut u8> {
        self.positions[slot + 1..].iter_mut().filter(|position| **position != ABSENT)
    }
}

impl<Id, Record> Default for Table<Id, Record> {
    fn default() -> Self {
        Table { pages: IndexMap::default(), last_found: AtomicUsize::new(0), count: 0 }
    }
}

impl<Id: Numbered, Record> Table<Id, Record> {
    /// An id's page, with its position among the pages and the id's slot in it.
    #[inline(always)]
    fn locate(&self, id: Id) -> Option<(usize, &Page<Id, Record>, usize)> {
        let ((run, slot), last) = (runs::locate(id.number()), self.last_found.load(Relaxed));
        match self.pages.get_index(last) {
            Some((&own, page)) if own == run => Some((last, page, slot)),
            _ => self.turn_to(run, last).map(|(at, page)| (at, page, slot)),
        }
    }

    #[inline(never)]
    fn turn_to(&self, run: i64, last: usize) -> Option<(usize, &Page<Id, Record>)> {
        let is_next = self.pages.get_index(last + 1).is_some_and(|(&own, _)| own == run);
        let at = if is_next { last + 1 } else { self.pages.get_index_of(&run)? };
        self.last_found.store(at, Relaxed);
        Some((at, &self.pages[at]))
    }

    #[inline(always)]
    pub fn contains(&self, id: Id) -> bool {
        self.locate(id).is_some_and(|(_, page, slot)| page.positions[slot] != ABSENT)
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Option<&Record> {
        let (_, page, slot) = self.locate(id)?;
        Some(&page.records.get(usize::from(page.positions[slot]))?.1)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Record> {
        let (at, page, slot) = self.locate(id)?;
        let position = usize::from(page.positions[slot]);
        Some(&mut self.pages[at].records.get_mut(position)?.1)
    }

    pub fn insert(&mut self, id: Id, record: Record) -> Option<Record> {
        if let Some(old) = self.get_mut(id) {
            return Some(std::mem::replace(old, record));
        }
        let (run, slot) = runs::locate(id.number());
        let at = self.locate(id).map(|(at, ..)| at).unwrap_or_else(|| {
            // A page fills much as the one before it did.
            let usual = self.pages.last().map_or(1, |(_, page)| page.records.len());
            let (positions, records) = ([ABSENT; runs::LENGTH], Vec::with_capacity(usual));
            self.pages.insert_full(run, Page { positions, records }).0
        });
        self.pages[at].insert(slot, (id, record));
        self.count += 1;
        None
    }

    pub fn remove(&mut self, id: Id) -> Option<Record> {
        let (at, _, slot) = self.locate(id)?;
        let record = self.pages[at].remove(slot)?;
        self.count -= 1;
        if self.pages[at].records.is_empty() {
            self.pages.swap_remove_index(at);
        }
        Some(record)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.pages.values().flat_map(|page| &page.records).map(|(id, _)| *id)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.pages.values().flat_map(|page| &page.records).map(|(_, record)| record)
    }
}
