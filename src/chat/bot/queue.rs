//! One chat's letters, in the order in which they go.

use std::collections::VecDeque;

use super::letter::{Form, Letter, Urgency};
use crate::limits;

/// Letters that merge start another past this length.
const MERGED_BYTES: usize = 1_800;
/// Only the newest few digests are kept.
const ROUTINE_LETTERS: usize = 4;

#[derive(Default)]
pub struct Queue {
    /// By urgency, and then oldest first.
    pub letters: VecDeque<Letter>,
    /// The letter that may have arrived after all, and so must go again just as it was.
    retried: Option<u64>,
}

impl Queue {
    /// Unless it `may_grow`, a letter that cannot merge takes the place of the least important.
    pub fn add(&mut self, letter: Letter, may_grow: bool) {
        let before = self.letters.len();
        if letter.form.is_board() {
            self.letters.retain(|waiting| waiting.form != Form::Board);
        }
        let place = self.letters.partition_point(|waiting| waiting.urgency <= letter.urgency);
        match place.checked_sub(1).filter(|&last| self.can_merge(&self.letters[last], &letter)) {
            Some(last) => self.letters[last].take(letter),
            None => self.letters.insert(place, letter),
        }
        let length = self.letters.len();
        if length > limits::LETTERS_PER_CHAT
            || (length > before && !may_grow)
            || length - self.start_of(Urgency::Routine) > ROUTINE_LETTERS
        {
            self.drop_least_important();
        }
    }

    /// Puts a letter back, ahead of all that are as urgent.
    pub fn put_back(&mut self, letter: Letter) {
        self.retried = Some(letter.serial);
        self.letters.insert(self.start_of(letter.urgency), letter);
    }

    fn start_of(&self, urgency: Urgency) -> usize {
        self.letters.partition_point(|waiting| waiting.urgency < urgency)
    }

    /// A stored notice goes alone, so that it makes the same letter after a restart.
    fn can_merge(&self, last: &Letter, next: &Letter) -> bool {
        next.urgency != Urgency::Reply
            && last.urgency == next.urgency
            && self.retried != Some(last.serial)
            && last.notices.is_empty()
            && next.notices.is_empty()
            && last.can_take(next)
            && last.bytes() + next.bytes() < MERGED_BYTES
    }

    /// The oldest of its kind goes. A stored notice comes back at the next start.
    fn drop_least_important(&mut self) {
        let rank = |letter: &Letter| {
            let is_stored = !letter.notices.is_empty();
            (is_stored, std::cmp::Reverse(letter.urgency), letter.form == Form::Board)
        };
        let least = (0..self.letters.len()).min_by_key(|&at| rank(&self.letters[at]));
        least.and_then(|at| self.letters.remove(at));
    }
}
