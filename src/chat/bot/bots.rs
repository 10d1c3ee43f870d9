//! Runs any number of bots on one host.

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::BoxFuture;
use indexmap::IndexSet;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::chats::Chats;
use super::guards::{Alerts, Receipts};
use super::outbox::Outbox;
use super::platform::{BotError, Platform};
use super::run::Bot;
use super::state::BotState;
use crate::chat::platforms::{PlatformConfig, platform_of};
use crate::host::{Client, Host, HostError, Options, Plan};
use crate::protocol::{Addresses, Event, Subscription, Topic};
use crate::store::{Ledger, Notice, Store};

/// What the bots of one host share.
struct Surroundings {
    worlds: Arc<IndexSet<String>>,
    admins: Vec<String>,
    stored: Ledger,
    stopping: watch::Sender<bool>,
}

type Run = BoxFuture<'static, Result<(), BotError>>;
type Start = Box<dyn FnOnce(Client, &Subscription, &Surroundings) -> Run + Send>;

/// A platform that has accepted its token, and waits for a host.
pub struct Connected {
    config: PlatformConfig,
    shows_places: bool,
    start: Start,
}

impl Connected {
    pub fn new<P: Platform>(config: PlatformConfig, platform: P) -> Self {
        let own = config.clone();
        let start = Box::new(move |client, subscription: &_, surroundings: &_| {
            start(own, platform, client, subscription, surroundings)
        });
        Connected { config, shows_places: P::SHOWS_PLACES, start }
    }

    fn subscription(&self, worlds: &IndexSet<String>) -> Subscription {
        let config = self.config.clone();
        let shown = config.private.as_ref().filter(|_| self.shows_places);
        let places = shown.and_then(|world| worlds.get_index_of(world)).map(Topic::Places);
        Subscription {
            topics: [Topic::Problems, Topic::Boards].into_iter().chain(places).collect(),
            hears: Addresses::matching(move |address| config.owns(address)),
            is_present: Addresses::none(),
        }
    }
}

fn start<P: Platform>(
    config: PlatformConfig,
    platform: P,
    client: Client,
    subscription: &Subscription,
    surroundings: &Surroundings,
) -> Run {
    let Surroundings { worlds, admins, stored, stopping } = surroundings;
    let receipts = Receipts::new(stored.receipts.iter().filter(|receipt| config.owns(receipt)));
    let notices = stored.notices.iter().filter_map(|Notice { world, message }| {
        let position = worlds.get_index_of(world).unwrap_or(worlds.len());
        match subscription.share_of(position, &message.clone().into())? {
            Event::Message(own) => Some((world.clone(), own)),
            _ => None,
        }
    });
    let notices = notices.collect();
    let (unrecorded, questions, menus, held) = Default::default();
    let state = BotState {
        worlds: worlds.clone(),
        admins: admins.iter().filter(|admin| config.owns(admin)).cloned().collect(),
        chats: Chats::new(stored.chats.iter().filter(|chat| config.owns(&chat.address)).cloned()),
        outbox: Outbox::new(P::LIMITS.overall_rate, P::LIMITS.rates_of),
        outage: client.outage.clone(),
        limits: P::LIMITS,
        config,
        unrecorded,
        questions,
        menus,
        held,
    };
    let mut stopping = stopping.subscribe();
    // A sender that has gone means the same.
    let stop = async move { _ = stopping.wait_for(|is_stopping| *is_stopping).await };
    Box::pin(Bot::new(platform, state, client, receipts).run(notices, stop))
}

pub struct Bots {
    host: Host,
    running: JoinSet<Result<(), BotError>>,
    stopping: watch::Sender<bool>,
}

impl Bots {
    pub async fn start(
        store: Store,
        plans: Vec<Plan>,
        options: Options,
        admins: Vec<String>,
        platforms: Vec<Connected>,
    ) -> Result<Bots, HostError> {
        let worlds: Arc<IndexSet<String>> =
            Arc::new(plans.iter().map(|plan| plan.name.clone()).collect());
        let surroundings = Surroundings {
            stored: store.ledger().await?,
            worlds,
            admins,
            stopping: watch::Sender::new(false),
        };
        let mut subscriptions: Vec<_> =
            platforms.iter().map(|one| one.subscription(&surroundings.worlds)).collect();
        subscriptions.push(Subscription {
            hears: Addresses::none(),
            // Nothing is kept for those who once played on the console.
            is_present: Addresses::matching(|user| platform_of(user).is_none()),
            topics: vec![Topic::Problems],
        });
        let (host, mut clients) = Host::start(store, plans, options, subscriptions.clone()).await?;
        clients.pop().map(|client| tokio::spawn(log_problems(client, surroundings.worlds.clone())));
        let bots = platforms.into_iter().zip(clients).zip(&subscriptions);
        let running = bots
            .map(|((platform, client), own)| (platform.start)(client, own, &surroundings))
            .collect();
        Ok(Bots { host, running, stopping: surroundings.stopping })
    }

    /// Serves until `stop` resolves or a bot fails, and then stops the bots and the host.
    pub async fn run(mut self, stop: impl Future<Output = ()>) -> Result<(), BotError> {
        let first = tokio::select! {
            () = stop => None,
            ended = self.running.join_next() => ended,
        };
        self.stopping.send_replace(true);
        let mut ended = Vec::from_iter(first);
        while let Some(next) = self.running.join_next().await {
            ended.push(next);
        }
        // If the host has failed, its own error says more than what the bots made of it.
        self.host.stop().await?.close().await.map_err(HostError::from)?;
        ended.into_iter().try_for_each(|ended| ended.unwrap_or(Err(HostError::Stopped.into())))
    }
}

async fn log_problems(mut client: Client, worlds: Arc<IndexSet<String>>) {
    let mut alerts = Alerts::default();
    while let Ok(output) = client.next().await {
        for line in alerts.news(&output.outcome.events, Instant::now()) {
            tracing::warn!(world = %worlds[output.world], "{}", line.escape_debug());
        }
    }
}
