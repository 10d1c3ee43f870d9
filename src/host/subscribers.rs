//! Gives each client its own share of what happens.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::job::Output;
use crate::engine::Watched;
use crate::protocol::{Outcome, Subscription, Topic};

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
            boards: wants(Topic::Boards),
            ..Watched::default()
        }
    }

    pub fn is_present(&self, user: &str) -> bool {
        self.0.iter().any(|(own, _)| own.is_present.contains(user))
    }

    /// The result of a call goes only to the client that made it.
    pub async fn publish(&self, Output { world, ticket, outcome }: Output) {
        let is_unasked = ticket.is_none();
        for (client, (subscription, stream)) in self.0.iter().enumerate() {
            let ticket = ticket.filter(|ticket| ticket.client == client);
            let events =
                outcome.events.iter().filter_map(|event| subscription.share_of(world, event));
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
