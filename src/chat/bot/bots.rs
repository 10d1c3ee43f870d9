//! Runs any number of bots on one host.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use indexmap::IndexSet;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::chats::Chats;
use super::guards::{Alerts, Receipts};
use super::languages::Languages;
use super::outbox::Outbox;
use super::platform::{BotError, Platform};
use super::run::Bot;
use super::state::BotState;
use crate::chat::platforms::{PLATFORMS, PlatformConfig, platform_of};
use crate::host::signals::Hangups;
use crate::host::{Client, Host, HostError, Options, Output, Plan};
use crate::protocol::{Addresses, Event, Note, Subscription, Topic};
use crate::store::{Ledger, Notice, Reader, Store};

/// What the bots of one host share.
struct Surroundings {
    worlds: Arc<IndexSet<String>>,
    admins: Vec<String>,
    stored: Ledger,
    reader: Reader,
    stopping: watch::Sender<bool>,
}

type Run = BoxFuture<'static, Result<(), BotError>>;
type Start = Box<dyn FnOnce(Client, &Subscription, &Surroundings) -> Run + Send>;

/// Once one platform has answered, the others get this long.
const PATIENCE: Duration = Duration::from_secs(3);

/// A bot that waits for a host.
pub struct Prepared {
    reached: BoxFuture<'static, Result<(), String>>,
    config: PlatformConfig,
    shows_places: bool,
    start: Start,
}

impl Prepared {
    pub fn new<P: Platform>(config: PlatformConfig, platform: P) -> Self {
        let (own, reached) = (config.clone(), Box::pin(platform.reach()));
        let start = Box::new(move |client, subscription: &_, surroundings: &_| {
            start(own, platform, client, subscription, surroundings)
        });
        Prepared { reached, config, shows_places: P::SHOWS_PLACES, start }
    }

    /// Waits until some players can be heard. A bot that is still trying then goes on by itself.
    pub async fn reach_any(bots: &mut [Prepared]) -> Result<(), String> {
        let mut reaching = FuturesUnordered::from_iter(bots.iter_mut().map(|it| &mut it.reached));
        reaching.try_next().await?;
        tokio::time::timeout(PATIENCE, reaching.try_collect()).await.unwrap_or(Ok(()))
    }

    fn subscription(&self, worlds: &IndexSet<String>) -> Subscription {
        let config = self.config.clone();
        let shared = config.private.as_ref().and_then(|world| worlds.get_index_of(world));
        let places = shared.filter(|_| self.shows_places).map(Topic::Places);
        let topics = [Topic::Problems, Topic::Boards].into_iter().chain(shared.map(Topic::News));
        Subscription {
            topics: topics.chain(places).collect(),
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
    let Surroundings { worlds, admins, stored, reader, stopping } = surroundings;
    let receipts = Receipts::new(stored.receipts.iter().filter(|receipt| config.owns(receipt)));
    let notices = stored.notices.iter().filter_map(|Notice { world, message }| {
        let position = worlds.get_index_of(world).unwrap_or(worlds.len());
        match subscription.share_of(position, &message.clone().into())? {
            Event::Message(own) => Some((world.clone(), own)),
            _ => None,
        }
    });
    let notices = notices.collect();
    let (unrecorded, questions, last_notices, menus, held) = Default::default();
    let state = BotState {
        worlds: worlds.clone(),
        admins: admins.iter().filter(|admin| config.owns(admin)).cloned().collect(),
        chats: Chats::new(stored.chats.iter().filter(|chat| config.owns(&chat.address)).cloned()),
        outbox: Outbox::new(P::LIMITS.overall_rate, P::LIMITS.rates_of),
        outage: client.outage.clone(),
        accounts: client.accounts.clone(),
        languages: Languages {
            of_worlds: client.worlds.iter().map(|world| world.translations.clone()).collect(),
            of_tables: Default::default(),
        },
        limits: P::LIMITS,
        config,
        unrecorded,
        questions,
        last_notices,
        menus,
        held,
    };
    let mut stopping = stopping.subscribe();
    // A sender that has gone means the same.
    let stop = async move { _ = stopping.wait_for(|is_stopping| *is_stopping).await };
    Box::pin(Bot::new(platform, state, client, receipts, reader.clone()).run(notices, stop))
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
        platforms: Vec<Prepared>,
    ) -> Result<Bots, HostError> {
        let worlds: Arc<IndexSet<String>> =
            Arc::new(plans.iter().map(|plan| plan.name.clone()).collect());
        let surroundings = Surroundings {
            stored: store.warm_ledger().await?,
            reader: store.reader(),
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
        let admins = surroundings
            .admins
            .iter()
            .filter(|it| platform_of(it).is_some_and(|own| PLATFORMS.contains(&own)));
        let admins = admins.map(|admin| admin.as_str().into()).collect();
        let guest = platforms.iter().find_map(|one| Some(one.config.studio.clone()?.guest));
        subscriptions.extend(guest.iter().map(|guest| guest.subscription.clone()));
        let (host, mut clients) =
            Host::start(store, plans, options, subscriptions.clone(), admins).await?;
        guest.inspect(|guest| guest.admit(&mut clients));
        clients.pop().map(|client| tokio::spawn(attend(client, surroundings.worlds.clone())));
        let bots = platforms.into_iter().zip(clients).zip(&subscriptions);
        let running = bots
            .map(|((platform, client), own)| (platform.start)(client, own, &surroundings))
            .collect();
        Ok(Bots { host, running, stopping: surroundings.stopping })
    }

    /// Serves until `stop` resolves, the host fails or no bot is left, and then stops them all.
    pub async fn run(mut self, stop: impl Future<Output = ()>) -> Result<(), BotError> {
        let mut stop = std::pin::pin!(stop);
        let first = loop {
            tokio::select! {
                () = &mut stop => break None,
                ended = self.running.join_next() => match ended {
                    Some(Ok(Err(BotError::Platform(cause)))) if !self.running.is_empty() => {
                        tracing::error!("one bot has stopped, and the rest goes on: {cause}");
                    }
                    ended => break ended,
                },
            }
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

/// Stands for whoever runs the process: it reloads at a hangup, and logs problems.
async fn attend(mut client: Client, worlds: Arc<IndexSet<String>>) -> Result<(), HostError> {
    let (mut alerts, mut hangups) = (Alerts::default(), Hangups::listen());
    loop {
        tokio::select! {
            () = hangups.next() => {
                alerts = Alerts::default();
                (0..worlds.len()).try_for_each(|world| client.reload(world).map(drop))?;
            }
            output = client.next() => {
                let Output { world, ticket, outcome } = output?;
                if ticket.is_some() && !outcome.is_refused() {
                    tracing::info!(world = %worlds[world], "{}", Note::Reloaded);
                }
                for line in alerts.news(&outcome.events, Instant::now()) {
                    tracing::warn!(world = %worlds[world], "{}", line.escape_debug());
                }
            }
        }
    }
}
