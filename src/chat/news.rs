//! What the users of a shared world have yet to be told unasked: their digests, and what has been
//! said to their crowd. There may be far more than a platform takes, so none of it becomes a letter
//! until there is room, and meanwhile it merges.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::message::{Message, PlaceKey, UserId};
use crate::protocol::Event;
use crate::world::Accounts;

pub enum Item {
    /// The world has them, and words them when it is asked.
    Digests(UserId),
    /// For one user of a crowd. There may be none.
    Messages(Vec<Message>),
}

#[derive(Default)]
pub struct News {
    accounts: Accounts,
    with_digests: FxHashSet<UserId>,
    /// The same users, who are told in this order.
    digest_line: VecDeque<UserId>,
    whereabouts: FxHashMap<UserId, PlaceKey>,
    places: FxHashMap<PlaceKey, Listeners>,
    /// What takes turns: each place where somebody may be behind, and as None the digests.
    turns: VecDeque<Option<PlaceKey>>,
}

/// Those who are in one place.
#[derive(Default)]
struct Listeners {
    /// Each with how much had been said when they came, or were last told.
    told: BTreeMap<UserId, usize>,
    said: usize,
    /// Each with how much had been said before it.
    newest: VecDeque<(usize, Message)>,
    /// They are told in a circle, which goes on after this one.
    last: Option<UserId>,
    /// How many more turns it takes until nobody is behind.
    turns_left: usize,
}

impl News {
    pub fn new(accounts: Accounts) -> Self {
        News { accounts, ..News::default() }
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::Digests(users) => {
                let new = users.iter().filter(|user| self.with_digests.insert((*user).clone()));
                self.digest_line.extend(new.cloned());
                self.line_up(None);
            }
            Event::Moved(user, place) => self.relocate(user, place.as_ref()),
            Event::Message(message @ Message { place: Some(place), crowd: Some(_), .. }) => {
                self.places.entry(place.clone()).or_default().hear(message);
                self.line_up(Some(place.clone()));
            }
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    pub fn take_next(&mut self) -> Option<Item> {
        while let Some(turn) = self.turns.pop_front() {
            let item = match &turn {
                Some(place) => {
                    self.places.get_mut(place).and_then(|it| it.tell_next(&self.accounts))
                }
                None => self.digest_line.pop_front().map(|user| {
                    self.with_digests.remove(&user);
                    Item::Digests(user)
                }),
            };
            if item.is_some() {
                self.turns.push_back(turn);
                return item;
            }
        }
        None
    }

    fn line_up(&mut self, turn: Option<PlaceKey>) {
        if !self.turns.contains(&turn) {
            self.turns.push_back(turn);
        }
    }

    fn relocate(&mut self, user: &UserId, to: Option<&PlaceKey>) {
        if self.whereabouts.get(user) == to {
            return;
        }
        let from = self.whereabouts.remove(user);
        from.and_then(|from| self.places.get_mut(&from)?.told.remove(user));
        if let Some(to) = to {
            self.whereabouts.insert(user.clone(), to.clone());
            let listeners = self.places.entry(to.clone()).or_default();
            listeners.told.insert(user.clone(), listeners.said);
            // The newcomer may take the turn of somebody who is behind.
            listeners.turns_left += usize::from(listeners.turns_left > 0);
        }
    }
}

impl Listeners {
    fn hear(&mut self, message: &Message) {
        let skipped = message.crowd.as_ref().map_or(0, |crowd| crowd.skipped);
        if skipped == 0 {
            self.newest.push_back((self.said, message.clone()));
            let is_pinned = |it: &Message| it.crowd.as_ref().is_some_and(|crowd| crowd.is_pinned);
            let alike = self.newest.iter().positions(|(_, it)| is_pinned(it) == is_pinned(message));
            alike.rev().nth(limits::NEWS_FOR_A_CROWD).and_then(|oldest| self.newest.remove(oldest));
        }
        self.said += skipped.max(1);
        self.turns_left = self.told.len();
    }

    fn tell_next(&mut self, accounts: &Accounts) -> Option<Item> {
        self.turns_left = self.turns_left.checked_sub(1)?;
        let after = self.last.as_ref().map_or(Bound::Unbounded, Bound::Excluded);
        let next = self.told.range::<UserId, _>((after, Bound::Unbounded)).next();
        let user = self.last.insert(next.or(self.told.first_key_value())?.0.clone());
        let told = self.told.insert(user.clone(), self.said)?;
        let unheard = || self.newest.iter().filter(|(before, _)| *before >= told).map(|(_, it)| it);
        let skipped = self.said - told - unheard().count();
        let summary = unheard().next().filter(|_| skipped > 0).map(|next| next.skipping(skipped));
        let own = summary.iter().chain(unheard()).filter(|it| accounts.is_in_audience(user, it));
        let messages = own.map(|it| it.addressed_to(vec![user.clone()]));
        Some(Item::Messages(messages.collect()))
    }
}
