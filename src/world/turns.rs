//! An order of turns.
//!
//! The order is a list of slots. A member who moves or leaves vacates a slot
//! but does not take it away, so a duration that began there still ends there.

use serde::{Deserialize, Serialize};

use super::ids::CharacterId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    slots: Vec<Slot>,
    /// The slot that the round has reached.
    cursor: Option<u32>,
    acting: Option<CharacterId>,
    slots_made: u32,
    /// Set while the hooks of a change of turn run: whether one asked for another change.
    #[serde(skip)]
    pub passing_again: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Slot {
    id: u32,
    count: f64,
    member: Option<CharacterId>,
    /// Whether the member has had its turn this round.
    spent: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Placement {
    Last,
    /// Behind everyone whose count is as high or higher.
    Count(f64),
    Before(CharacterId),
    After(CharacterId),
    /// Directly behind the slot that the round has reached.
    Next,
}

/// What the round comes to next.
#[derive(Debug, PartialEq)]
pub enum Stop {
    Slot(u32),
    Turn(CharacterId),
    NewRound,
}

impl Turns {
    /// Moves the round on by one stop. A member who was moved above the cursor
    /// before acting takes its turn at once, so that none is lost.
    pub fn advance(&mut self) -> Stop {
        let passed = self.passed();
        let owed =
            self.slots[..passed].iter_mut().find(|slot| slot.member.is_some() && !slot.spent);
        if let Some(Slot { member: Some(member), spent, .. }) = owed {
            *spent = true;
            return Stop::Turn(*member);
        }
        self.cursor = self.slots.get(passed).map(|slot| slot.id);
        self.cursor.map(Stop::Slot).unwrap_or_else(|| {
            self.slots.iter_mut().for_each(|slot| slot.spent = false);
            Stop::NewRound
        })
    }

    /// Whether this round has reached a slot.
    pub fn has_passed(&self, slot: u32) -> bool {
        self.slots[..self.passed()].iter().any(|passed| passed.id == slot)
    }

    pub fn members(&self) -> impl Iterator<Item = CharacterId> {
        self.slots.iter().filter_map(|slot| slot.member)
    }

    pub fn acting(&self) -> Option<CharacterId> {
        self.acting
    }

    pub fn set_acting(&mut self, member: Option<CharacterId>) {
        self.acting = member;
    }

    pub fn count_of(&self, member: CharacterId) -> Option<f64> {
        self.position(member).map(|position| self.slots[position].count)
    }

    pub fn has_acted(&self, member: CharacterId) -> bool {
        self.position(member).is_some_and(|position| self.slots[position].spent)
    }

    pub fn set_acted(&mut self, member: CharacterId, spent: bool) {
        if let Some(position) = self.position(member) {
            self.slots[position].spent = spent;
        }
    }

    pub fn slot_of(&self, member: CharacterId) -> Option<u32> {
        self.position(member).map(|position| self.slots[position].id)
    }

    pub fn cursor(&self) -> Option<u32> {
        self.cursor
    }

    /// Moves the cursor to a member's slot.
    pub fn jump_to(&mut self, member: CharacterId) {
        self.cursor = self.slot_of(member).or(self.cursor);
    }

    /// Adds a member, or moves one. A newcomer above the cursor waits for the next round.
    pub fn place(&mut self, member: CharacterId, placement: Placement, count: Option<f64>) {
        let behind = |position: usize| (position + 1, self.slots[position].count);
        let last = (self.slots.len(), self.slots.last().map_or(0.0, |slot| slot.count));
        let (position, nearby_count) = match placement {
            Placement::Last => last,
            Placement::Count(count) => {
                (self.slots.iter().position(|slot| slot.count < count).unwrap_or(last.0), count)
            }
            Placement::Before(other) => {
                self.position(other).map_or(last, |position| (position, self.slots[position].count))
            }
            Placement::After(other) => self.position(other).map_or(last, behind),
            Placement::Next => match self.passed().checked_sub(1) {
                Some(position) => behind(position),
                None => (0, self.slots.first().map_or(0.0, |slot| slot.count)),
            },
        };
        let spent = self.vacate(member).unwrap_or(position < self.passed());
        self.slots_made += 1;
        let count = count.unwrap_or(nearby_count);
        self.slots
            .insert(position, Slot { id: self.slots_made, count, member: Some(member), spent });
    }

    pub fn remove(&mut self, member: CharacterId) {
        self.vacate(member);
        self.acting = self.acting.filter(|&acting| acting != member);
    }

    /// Drops the vacant slots on which nothing depends.
    pub fn prune(&mut self, is_anchor: impl Fn(u32) -> bool) {
        let cursor = self.cursor;
        self.slots
            .retain(|slot| slot.member.is_some() || cursor == Some(slot.id) || is_anchor(slot.id));
    }

    /// Returns whether the member had acted this round, if it was a member.
    fn vacate(&mut self, member: CharacterId) -> Option<bool> {
        let position = self.position(member)?;
        self.slots[position].member = None;
        Some(self.slots[position].spent)
    }

    fn position(&self, member: CharacterId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.member == Some(member))
    }

    /// How many slots the round has reached.
    fn passed(&self) -> usize {
        self.slots.iter().position(|slot| Some(slot.id) == self.cursor).map_or(0, |at| at + 1)
    }
}
