//! Which events a client gets.

use std::sync::Arc;

use super::events::Event;
use crate::message::Message;

/// A test for the addresses of users and tables. Only a client knows what its own look like.
#[derive(Clone)]
pub struct Addresses(Arc<dyn Fn(&str) -> bool + Send + Sync>);

impl Addresses {
    pub fn matching(test: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Addresses(Arc::new(test))
    }

    pub fn all() -> Self {
        Self::matching(|_| true)
    }

    pub fn none() -> Self {
        Self::matching(|_| false)
    }

    pub fn contains(&self, address: &str) -> bool {
        self.0(address)
    }
}

/// What a client can ask for besides messages and reloads. A world does the work of a topic only
/// if somebody has asked for it.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// With the host's notes.
    Problems,
    /// With what scripts print.
    Traces,
    Boards,
    /// Of the shared world at this position: its places, who moves between them, and a copy of
    /// each announcement for the place itself.
    Places(usize),
    /// Of the shared world at this position, for a client that can send only so much: who moves,
    /// what is said to crowds, and for whom digests wait. The client tells them at its own pace.
    News(usize),
    /// With all erasures, and with the time of each script in `Query::Overview`.
    Activity,
    /// The replies to its own commands, for a client that acts for the users of others. Those that
    /// are private go to no other.
    Replies,
}

#[derive(Clone)]
pub struct Subscription {
    /// The users and tables whose messages it gets.
    pub hears: Addresses,
    /// The users who read a message at once or never, so that none is stored for them.
    pub is_present: Addresses,
    pub topics: Vec<Topic>,
}

impl Subscription {
    /// As much of a world's event as is for this client.
    pub fn share_of(&self, world: usize, event: &Event) -> Option<Event> {
        let follows_places = self.topics.contains(&Topic::Places(world));
        let follows_news = self.topics.contains(&Topic::News(world));
        let is_wanted = match event {
            Event::Message(message) => {
                let takes_unlisted = follows_places || (follows_news && message.crowd.is_some());
                return self.message(message, takes_unlisted).map(Event::from);
            }
            Event::Digests(users) => {
                let own = users.iter().filter(|user| follows_news && self.hears.contains(user));
                return Some(own.cloned().collect::<Vec<_>>())
                    .filter(|own| !own.is_empty())
                    .map(Event::Digests);
            }
            Event::Board(board) => {
                self.topics.contains(&Topic::Boards) && self.hears.contains(&board.table)
            }
            Event::Problem(_) | Event::Note(_) => self.topics.contains(&Topic::Problems),
            Event::Printed(_) | Event::Traced(_) => self.topics.contains(&Topic::Traces),
            Event::Loaded(_) => true,
            Event::Places(_) => follows_places,
            Event::Moved(user, _) => (follows_places || follows_news) && self.hears.contains(user),
            Event::Erased(user) => {
                self.hears.contains(user) || self.topics.contains(&Topic::Activity)
            }
            Event::Activity(_) => self.topics.contains(&Topic::Activity),
        };
        is_wanted.then(|| event.clone())
    }

    fn message(&self, message: &Message, takes_unlisted: bool) -> Option<Message> {
        let to: Vec<_> = message.to.iter().filter(|to| self.hears.contains(to)).cloned().collect();
        let is_wanted = match message.private {
            false => self.hears.contains(&message.table),
            true if message.to.is_empty() => takes_unlisted,
            true => !to.is_empty(),
        };
        is_wanted.then(|| message.addressed_to(to))
    }
}
