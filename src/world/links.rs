//! Which records belong to which, such as the effects of a bearer.

use std::collections::VecDeque;

use super::table::{Numbered, Table};

/// A record in one of its relations.
#[derive(Clone, Copy, PartialEq)]
pub struct Parent(pub i64);

impl Numbered for Parent {
    fn number(self) -> i64 {
        self.0
    }
}

/// Each parent's children, oldest first. Most come at one end, and go at either.
#[derive(Default)]
pub struct Links(Table<Parent, VecDeque<i64>>);

impl Links {
    pub fn insert(&mut self, parent: Parent, child: i64) {
        match self.0.get_mut(parent) {
            Some(children) => {
                if let Err(position) = children.binary_search(&child) {
                    children.insert(position, child);
                }
            }
            None => _ = self.0.insert(parent, [child].into()),
        }
    }

    pub fn remove(&mut self, parent: Parent, child: i64) {
        let Some(children) = self.0.get_mut(parent) else { return };
        if let Ok(position) = children.binary_search(&child) {
            children.remove(position);
        }
        if children.is_empty() {
            self.0.remove(parent);
        } else if children.len() < children.capacity() / 4 {
            children.shrink_to_fit();
        }
    }

    #[inline]
    pub fn children(&self, parent: Parent) -> impl DoubleEndedIterator<Item = i64> {
        self.0.get(parent).map(VecDeque::iter).unwrap_or_default().copied()
    }
}
