//! Gives each client its own share of what happens.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::job::Output;
use crate::engine::Watched;
use crate::message::Importance;
use crate::protocol::{Event, Note, Outcome, Subscription, Topic};

#[derive(Clone)]
pub struct Subscribers(Arc<[(Subscription, mpsc::Sender<Output>)]>);

impl Subscribers {
    pub fn new(subscribers: Vec<(Subscription, mpsc::Sender<Output>)>) -> Self {
        Subscribers(subscribers.into())
    }

    pub fn watched(&self, world: usize) -> Watched {
        let wants = |topic| self.0.iter().any(|(own, _)| own.topics.contains(&topic));
        Watched {
            places: wants(Topic::Places(world)),
            news: wants(Topic::News(world)),
            boards: wants(Topic::Boards),
            activity: wants(Topic::Activity),
            database: true,
            ..Watched::default()
        }
    }

    pub fn is_present(&self, user: &str) -> bool {
        self.0.iter().any(|(own, _)| own.is_present.contains(user))
    }

    /// The result of a call goes only to the client that made it.
    pub async fn publish(&self, Output { world, ticket, outcome }: Output) {
        let is_unasked = ticket.is_none();
        let caller = ticket.map(|ticket| ticket.client);
        let taker = caller.filter(|&client| self.0[client].0.topics.contains(&Topic::Replies));
        for (client, (subscription, stream)) in self.0.iter().enumerate() {
            let ticket = ticket.filter(|ticket| ticket.client == client);
            let events = outcome.events.iter().filter_map(|event| match (event, taker) {
                (Event::Message(reply), Some(taker))
                    if reply.importance == Importance::Reply
                        && (reply.private || taker == client) =>
                {
                    (taker == client).then(|| event.clone())
                }
                (Event::Note(Note::Remark(_)), Some(taker)) => {
                    (taker == client).then(|| event.clone())
                }
                _ => subscription.share_of(world, event),
            });
            let mut share = Outcome { clock: outcome.clock, ..events.collect() };
            if ticket.is_none() && share.events.is_empty() {
                continue;
            } else if ticket.is_some() || is_unasked {
                share.result = outcome.result.clone();
            }
            // With nobody listening, the changes are safe all the same.
            _ = stream.send(Output { world, ticket, outcome: share }).await;
        }
    }
}
