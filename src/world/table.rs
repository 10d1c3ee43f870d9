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
/// the page of the last one, and need no hashing.
pub struct Table<Id, Record> {
    pages: IndexMap<i64, Page<Id, Record>, FxBuildHasher>,
    last_found: AtomicUsize,
    count: usize,
}

struct Page<Id, Record> {
    /// A bit for each id that has a record.
    present: u64,
    /// In the order of those bits.
    records: Vec<(Id, Record)>,
}

impl<Id, Record> Page<Id, Record> {
    /// Where the record of this bit is, or else where it would go.
    #[inline]
    fn position(&self, bit: u64) -> Result<usize, usize> {
        let position = (self.present & (bit - 1)).count_ones() as usize;
        if self.present & bit != 0 { Ok(position) } else { Err(position) }
    }
}

impl<Id, Record> Default for Table<Id, Record> {
    fn default() -> Self {
        Table { pages: IndexMap::default(), last_found: AtomicUsize::new(0), count: 0 }
    }
}

impl<Id: Numbered, Record> Table<Id, Record> {
    /// The position of an id's page, and its bit there.
    #[inline]
    fn locate(&self, id: Id) -> Option<(usize, u64)> {
        let ((number, bit), last) = (runs::split(id.number()), self.last_found.load(Relaxed));
        match self.pages.get_index(last) {
            Some((&own, _)) if own == number => Some((last, bit)),
            _ => Some((self.turn_to(number)?, bit)),
        }
    }

    #[inline(never)]
    fn turn_to(&self, number: i64) -> Option<usize> {
        self.pages.get_index_of(&number).inspect(|&page| self.last_found.store(page, Relaxed))
    }

    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.locate(id).is_some_and(|(at, bit)| self.pages[at].present & bit != 0)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Record> {
        let (at, bit) = self.locate(id)?;
        let page = &self.pages[at];
        Some(&page.records[page.position(bit).ok()?].1)
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> Option<&mut Record> {
        let (at, bit) = self.locate(id)?;
        let page = &mut self.pages[at];
        let position = page.position(bit).ok()?;
        Some(&mut page.records[position].1)
    }

    pub fn insert(&mut self, id: Id, record: Record) -> Option<Record> {
        // A page fills much as the one before it did.
        let usual = self.pages.last().map_or(1, |(_, page)| page.records.len());
        let ((number, bit), empty) =
            (runs::split(id.number()), || Page { present: 0, records: Vec::with_capacity(usual) });
        let page = self.pages.entry(number).or_insert_with(empty);
        match page.position(bit) {
            Ok(position) => Some(std::mem::replace(&mut page.records[position].1, record)),
            Err(position) => {
                if page.records.len() == page.records.capacity() {
                    page.records.reserve_exact(1 + page.records.len() / 4);
                }
                page.records.insert(position, (id, record));
                page.present |= bit;
                self.count += 1;
                None
            }
        }
    }

    pub fn remove(&mut self, id: Id) -> Option<Record> {
        let (at, bit) = self.locate(id)?;
        let page = &mut self.pages[at];
        let (_, record) = page.records.remove(page.position(bit).ok()?);
        page.present &= !bit;
        self.count -= 1;
        if page.records.is_empty() {
            self.pages.swap_remove_index(at);
        } else if page.records.len() < page.records.capacity() / 4 {
            page.records.shrink_to_fit();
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
