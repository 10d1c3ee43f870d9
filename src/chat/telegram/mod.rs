//! The Telegram bot: the shared world in private chats, and a table in each group or topic.

mod address;
mod chats;
mod client;
mod guards;
mod incoming;
mod outgoing;
mod render;
mod update;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use teloxide::types::Update;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;

pub use client::Client;

use crate::host::outbox::{Letter, Outbox};
use crate::host::{Event, Host, HostError, Job, Platform, Ticket};
use crate::message::{MenuEntry, Outcome};
use crate::store::{Batch, Ledger, Notice};
use chats::Chats;
use client::{Delivery, Menus};
use guards::{Alerts, Flood, Receipts};
use incoming::Errand;

/// How long a stopping bot goes on delivering what it has to say.
const FAREWELL: Duration = Duration::from_secs(3);

pub struct Setup {
    pub platform: Platform,
    /// In the host's order.
    pub worlds: IndexSet<String>,
    pub admins: Vec<String>,
}

struct Bot {
    client: Client,
    host: Host,
    setup: Setup,
    chats: Chats,
    outbox: Outbox,
    sending: JoinSet<(Letter, Delivery)>,
    /// The updates of the poll in hand that have not been started.
    backlog: VecDeque<Update>,
    /// Tells the poller that all its updates are committed, so that it may confirm them.
    confirm: Option<oneshot::Sender<()>>,
    errands: FxHashMap<Ticket, Errand>,
    /// What has yet to be stored, and the job that is storing the lot before it.
    unrecorded: Ledger,
    recording: Option<Ticket>,
    receipts: Receipts,
    flood: Flood,
    alerts: Alerts,
    /// Telegram tells of joining a group twice.
    last_greeted: Option<String>,
    world_menus: FxHashMap<usize, Vec<MenuEntry>>,
    menus: watch::Sender<Menus>,
}

/// Serves until `stop` resolves, and then stops the host.
pub async fn run(
    client: Client,
    host: Host,
    setup: Setup,
    stored: Ledger,
    stop: impl Future<Output = ()> + Unpin,
) -> Result<(), HostError> {
    let (polled, mut polls) = mpsc::channel(1);
    let (menus, wanted_menus) = watch::channel(Menus::default());
    let mut background = JoinSet::new();
    background.spawn(client.clone().poll(polled));
    background.spawn(client.clone().keep_menus(wanted_menus));
    let mut bot = Bot {
        client,
        host,
        setup,
        chats: Chats::new(stored.chats),
        outbox: Outbox::new(address::OVERALL_RATE, address::rates_of),
        sending: JoinSet::new(),
        backlog: VecDeque::new(),
        confirm: None,
        errands: FxHashMap::default(),
        unrecorded: Ledger::default(),
        recording: None,
        receipts: Receipts::new(stored.receipts),
        flood: Flood::default(),
        alerts: Alerts::default(),
        last_greeted: None,
        world_menus: FxHashMap::default(),
        menus,
    };
    for Notice { world, message } in stored.notices {
        bot.deliver(&world, &[message], None);
    }

    let served = bot.serve(&mut polls, stop).await;
    background.shutdown().await;
    // Updates that were never started stay unconfirmed, and come again.
    bot.backlog.clear();
    let finished = bot.serve(&mut polls, Box::pin(tokio::time::sleep(FAREWELL))).await;
    let mut batch = Batch::default();
    batch.ledger = bot.take_unrecorded();
    let (mut store, _) = bot.host.stop().await?;
    store.commit(&batch).await?;
    store.close().await?;
    served.and(finished)
}

impl Bot {
    /// Returns at `stop`, or once polling has ended and nothing is left to do.
    async fn serve(
        &mut self,
        polls: &mut mpsc::Receiver<client::Poll>,
        mut stop: impl Future<Output = ()> + Unpin,
    ) -> Result<(), HostError> {
        loop {
            self.start_updates().await?;
            self.record().await?;
            self.start_sends();
            let is_settled =
                self.backlog.is_empty() && self.errands.is_empty() && self.recording.is_none();
            if let Some(confirm) = self.confirm.take_if(|_| is_settled) {
                _ = confirm.send(());
            }
            if is_settled && polls.is_closed() && self.outbox.is_empty() {
                return Ok(());
            }
            let next_send = self.outbox.next_ready(Instant::now());
            let sendable = tokio::time::sleep_until(next_send.unwrap_or_else(Instant::now).into());
            tokio::select! {
                () = &mut stop => return Ok(()),
                event = self.host.next_event() => self.hear(event?).await?,
                Some(Ok((letter, delivery))) = self.sending.join_next() => self.settle(letter, delivery),
                Some((updates, confirm)) = polls.recv() => {
                    (self.backlog, self.confirm) = (updates.into(), Some(confirm));
                }
                () = sendable, if next_send.is_some() => {}
            }
        }
    }

    fn take_unrecorded(&mut self) -> Ledger {
        Ledger { chats: self.chats.take_changed(), ..std::mem::take(&mut self.unrecorded) }
    }

    async fn record(&mut self) -> Result<(), HostError> {
        if self.recording.is_none() {
            let ledger = self.take_unrecorded();
            if !ledger.is_empty() {
                self.recording = Some(self.host.submit(0, Job::Record(ledger)).await?);
            }
        }
        Ok(())
    }

    async fn hear(&mut self, Event { world, ticket, mut outcome }: Event) -> Result<(), HostError> {
        self.recording.take_if(|recording| Some(*recording) == ticket);
        if let Some(menu) = outcome.menu.take() {
            self.alerts.reset();
            self.world_menus.insert(world, menu);
            self.publish_menus();
        }
        let name = self.setup.worlds[world].clone();
        self.alert_admins(&name, &outcome);
        match ticket.and_then(|ticket| self.errands.remove(&ticket)) {
            Some(errand) => self.conclude(errand, outcome).await?,
            None => self.deliver(&name, &outcome.messages, None),
        }
        Ok(())
    }

    fn alert_admins(&mut self, world: &str, outcome: &Outcome) {
        let problems = self.alerts.unheard(&outcome.problems, Instant::now());
        if problems.is_empty() {
            return;
        }
        problems.iter().for_each(|problem| tracing::warn!(%world, "{}", problem.escape_debug()));
        let text =
            [vec![format!("⚠️ Script problems in {world}:")], outcome.notes.clone(), problems]
                .concat()
                .join("\n");
        for admin in
            self.setup.admins.clone().iter().filter(|admin| address::parse(admin).is_some())
        {
            self.post(Letter { is_routine: true, ..Letter::plain(admin, &text) });
        }
    }

    fn publish_menus(&self) {
        if self.world_menus.len() < self.setup.worlds.len() {
            return;
        }
        let entries_of = |worlds: &[String]| {
            let menus = worlds
                .iter()
                .filter_map(|name| self.world_menus.get(&self.setup.worlds.get_index_of(name)?));
            menus.flatten().cloned().collect::<Vec<_>>()
        };
        let mut groups = entries_of(&self.setup.platform.groups);
        groups.splice(0..0, incoming::own_commands());
        let menus = Menus { private: entries_of(self.setup.platform.private.as_slice()), groups };
        self.menus
            .send_if_modified(|published| std::mem::replace(published, menus.clone()) != menus);
    }
}
