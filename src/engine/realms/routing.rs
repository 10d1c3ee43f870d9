//! From the users whom a shared world speaks to, to the addresses that are told. A table knows of no
//! pairings, and tells everybody.

use crate::message::{Importance, Message, UserId};
use crate::protocol::{Event, Events};
use crate::world::{Account, Accounts};

pub struct Router<'a> {
    pub accounts: &'a Accounts,
    /// The address that the step's request has come from. It gets all that is for its user.
    pub asker: Option<&'a UserId>,
}

impl Router<'_> {
    pub fn route(&self, events: &mut Events) {
        if self.accounts.is_empty() {
            return;
        }
        events.retain_mut(|event| match event {
            Event::Message(message) if message.private && !message.to.is_empty() => {
                let to = message.to.iter().filter_map(|user| self.recipient(user, message));
                message.to = to.collect();
                !message.to.is_empty()
            }
            Event::Digests(users) => {
                let routine = Message { importance: Importance::Routine, ..Message::default() };
                *users = users.iter().filter_map(|user| self.recipient(user, &routine)).collect();
                true
            }
            _ => true,
        });
    }

    fn recipient(&self, user: &UserId, message: &Message) -> Option<UserId> {
        let address = |account: &Account| {
            let pairing = account.pairing.as_ref();
            let is_own =
                |asker: &&UserId| *asker == user || pairing.is_some_and(|own| own.guest == **asker);
            match (self.asker.filter(is_own), pairing) {
                (Some(asker), _) => Some(asker.clone()),
                // The player that a guest was before lies dormant.
                (_, Some(pairing)) if pairing.guest == *user => None,
                _ => {
                    account.hears(message).then(|| pairing.map_or(user, |it| &it.listener).clone())
                }
            }
        };
        self.accounts.find(user, address).unwrap_or_else(|| Some(user.clone()))
    }
}

/// Both addresses of a pairing are where its owner is.
pub fn moves(accounts: &Accounts, moves: Vec<Event>) -> Vec<Event> {
    if accounts.is_empty() {
        return moves;
    }
    let for_each_address = |event| match event {
        Event::Moved(user, _) if accounts.owner(&user) != user => Vec::new(),
        Event::Moved(user, place) => accounts
            .addresses(&user)
            .into_iter()
            .map(|it| Event::Moved(it, place.clone()))
            .collect(),
        other => vec![other],
    };
    moves.into_iter().flat_map(for_each_address).collect()
}
