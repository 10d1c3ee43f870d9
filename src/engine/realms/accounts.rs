//! What the host's accounts mean for a request, and changing them once a command has succeeded.

use std::borrow::Cow;

use super::routing;
use super::stepping::Engine;
use crate::engine::mechanics::{accounts, places};
use crate::message::UserId;
use crate::protocol::{Event, Outcome, Refusal, Request};
use crate::world::{Account, Amendment, Realm, WorldKind};

impl Engine {
    pub(super) fn expire_sanctions(&mut self) {
        let freed = self.accounts.expire(self.date());
        self.unsaved_accounts.extend(freed);
    }

    /// For what comes before any realm's gate.
    pub(super) fn refuse_the_banned<Body>(&self, request: &Request<Body>) -> Option<Outcome> {
        let ban =
            self.accounts.of(&request.sender.user).ban.filter(|_| !request.sender.is_admin)?;
        let text = accounts::explain(&ban, true, self.date(), &self.sources().spec.community);
        Some(Outcome::refusing(request, Refusal::Banned, text))
    }

    /// In a shared world, a guest's request is its owner's.
    pub(super) fn as_owner<'a, Body: Clone>(
        &self,
        request: &'a Request<Body>,
    ) -> Cow<'a, Request<Body>> {
        let (mut request, owner) =
            (Cow::Borrowed(request), self.accounts.owner(&request.sender.user));
        if self.kind() == WorldKind::Shared && owner != request.sender.user {
            request.to_mut().sender.user = owner;
        }
        request
    }

    /// From now on, what is unasked goes to this address of a pairing, in the language that its
    /// platform has reported.
    pub(super) fn listen_at(&mut self, address: &UserId) {
        self.unsaved_accounts.extend(self.accounts.take_report(address).then(|| address.clone()));
        let is_elsewhere =
            |own: &Account| own.pairing.as_ref().is_some_and(|it| it.listener != *address);
        if self.kind() == WorldKind::Shared
            && self.accounts.find(address, is_elsewhere) == Some(true)
        {
            self.unsaved_accounts.extend(self.accounts.amend(address, Amendment::Listen));
        }
    }

    /// Returns where each address now is, since a pairing or a ban bears on what it may see.
    pub(super) fn amend(&mut self, user: &UserId, amendment: Amendment) -> Vec<Event> {
        let addresses = self.accounts.amend(user, amendment);
        self.unsaved_accounts.extend(addresses.iter().cloned());
        let Some(live) = self.realms.get(Realm::SHARED).filter(|_| self.watched.moves()) else {
            return Vec::new();
        };
        let whereabouts = |address: UserId| {
            let player = live.realm.index().player(&address);
            let moved =
                player.and_then(|id| places::of_player(self.rules.ruleset(), &live.realm, id));
            moved.unwrap_or(Event::Moved(address, None))
        };
        routing::moves(&self.accounts, addresses.into_iter().map(whereabouts).collect())
    }
}
