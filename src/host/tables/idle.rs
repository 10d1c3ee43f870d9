//! The tables in memory that have nothing to do, and which of them should leave.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::time::Instant;

use crate::limits;

/// None for a table that no user has asked for since it was loaded.
type LastUsed = Option<Instant>;

pub struct IdleTables {
    stay: Duration,
    /// Of the busy ones too.
    last_used: FxHashMap<Arc<str>, LastUsed>,
    oldest_first: BTreeSet<(LastUsed, Arc<str>)>,
}

impl IdleTables {
    pub fn new(stay: Duration) -> Self {
        IdleTables { stay, last_used: FxHashMap::default(), oldest_first: BTreeSet::new() }
    }

    pub fn remove(&mut self, table: &Arc<str>) {
        if let Some(&used) = self.last_used.get(table) {
            self.oldest_first.remove(&(used, table.clone()));
        }
    }

    /// For a table that is not among the idle.
    pub fn note_use(&mut self, table: &Arc<str>) {
        self.last_used.insert(table.clone(), Some(Instant::now()));
    }

    pub fn insert(&mut self, table: Arc<str>) {
        let used = *self.last_used.entry(table.clone()).or_default();
        self.oldest_first.insert((used, table));
    }

    pub fn forget(&mut self, table: &str) {
        self.last_used.remove(table);
    }

    /// When `next_to_leave` will have one, if nothing else happens.
    pub fn next_departure(&self) -> Option<Instant> {
        let (count, (used, _)) = (self.oldest_first.len(), self.oldest_first.first()?);
        let used = used.filter(|_| count <= limits::TABLES_IN_MEMORY);
        (count > limits::WARM_TABLES)
            .then(|| used.map_or_else(Instant::now, |used| used + self.stay))
    }

    pub fn next_to_leave(&mut self) -> Option<Arc<str>> {
        self.next_departure().filter(|&departure| departure <= Instant::now())?;
        let (_, table) = self.oldest_first.pop_first()?;
        self.forget(&table);
        Some(table)
    }
}
