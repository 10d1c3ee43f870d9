//! The commands that a table can still take back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Change;

#[derive(Debug)]
pub struct Undoable {
    /// From the world's ids, so later ones are higher.
    pub id: i64,
    pub verb: String,
    /// Each record that it changed, as it stood before.
    pub before: Vec<Change>,
}

/// An entry to store, or None for one to delete.
pub type UndoChange = (i64, Option<Arc<Undoable>>);

#[derive(Default)]
pub struct UndoStack {
    /// Oldest first.
    entries: VecDeque<Arc<Undoable>>,
    /// The last of those that may have been made under other rules.
    outdated_until: i64,
    unsaved: Vec<UndoChange>,
}

impl UndoStack {
    /// Each id with its entry, oldest first. One that cannot be read takes the others with it.
    pub fn stored(rows: Vec<(i64, Option<Undoable>)>) -> Self {
        let mut stack = UndoStack::default();
        match rows.iter().all(|(_, entry)| entry.is_some()) {
            true => stack.entries.extend(rows.into_iter().flat_map(|(_, it)| it).map(Arc::new)),
            false => stack.unsaved.extend(rows.into_iter().map(|(id, _)| (id, None))),
        }
        stack.outdate();
        stack
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// With whether it may have been made under other rules.
    pub fn newest_but(&self, skipped: usize) -> Option<(Arc<Undoable>, bool)> {
        let entry = self.entries.iter().nth_back(skipped)?;
        Some((entry.clone(), entry.id <= self.outdated_until))
    }

    pub fn outdate(&mut self) {
        self.outdated_until = self.entries.back().map_or(0, |newest| newest.id);
    }

    pub fn push(&mut self, entry: Undoable, most: usize) {
        let entry = Arc::new(entry);
        self.unsaved.push((entry.id, Some(entry.clone())));
        self.entries.push_back(entry);
        let excess = self.entries.drain(..self.entries.len().saturating_sub(most));
        self.unsaved.extend(excess.map(|entry| (entry.id, None)));
    }

    pub fn drop_newest(&mut self, count: usize) {
        let dropped = self.entries.drain(self.entries.len().saturating_sub(count)..);
        self.unsaved.extend(dropped.map(|entry| (entry.id, None)));
    }

    pub fn clear(&mut self) {
        self.drop_newest(self.count());
    }

    pub fn take_unsaved(&mut self) -> Vec<UndoChange> {
        std::mem::take(&mut self.unsaved)
    }
}
