//! The bot loop: it receives, guards, submits, retries and delivers.

mod hearing;
mod intake;
mod own_verbs;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::task::JoinSet;

use super::guards::{Alerts, Flood, Receipts};
use super::inbox::Inbox;
use super::letter::{Form, Letter};
use super::platform::{BotError, Delivery, PendingRequest, Platform};
use super::state::BotState;
use crate::chat::news::News;
use crate::host::metrics::METRICS;
use crate::host::{Client, HostError, Options, Ticket};
use crate::limits;
use crate::message::Message;
use crate::store::{Ledger, Reader};

/// How long a stopping bot goes on delivering what it has to say.
const FAREWELL: Duration = Duration::from_secs(3);

const TIDY_EVERY: Duration = Duration::from_mins(1);

pub struct Bot<P: Platform> {
    platform: P,
    state: BotState,
    client: Client,
    inbox: Inbox<(Option<String>, P::Input)>,
    /// The receipts of the inputs that are in the inbox or with a world.
    unsettled: FxHashSet<String>,
    news: News,
    /// The calls that are having digests worded.
    wording: FxHashSet<Ticket>,
    pending: FxHashMap<Ticket, PendingRequest<P::Act>>,
    /// The call that is storing what the bot itself has changed.
    recording: Option<Ticket>,
    sending: JoinSet<(Letter, Delivery)>,
    /// The tables whose boards are known to be current.
    fresh_boards: FxHashSet<Arc<str>>,
    receipts: Receipts,
    flood: Flood,
    alerts: Alerts,
}

impl<P: Platform> Bot<P> {
    pub fn new(
        platform: P,
        state: BotState,
        client: Client,
        receipts: Receipts,
        reader: Reader,
    ) -> Self {
        let ((unsettled, wording), news) = (Default::default(), News::new(state.accounts.clone()));
        let (pending, recording, sending, fresh_boards, flood, alerts) = Default::default();
        Bot {
            platform,
            state,
            client,
            inbox: Inbox::new(reader, P::REDELIVERS),
            unsettled,
            news,
            wording,
            pending,
            recording,
            sending,
            fresh_boards,
            receipts,
            flood,
            alerts,
        }
    }

    /// `notices` are those that were stored and not delivered, each with its world.
    pub async fn run(
        mut self,
        notices: Vec<(String, Message)>,
        stop: impl Future<Output = ()>,
    ) -> Result<(), BotError> {
        METRICS.note_deaf(self.state.config.name, "it has not connected yet");
        self.platform.start(&self.state);
        // One at a time, so that each makes the letter that it made before.
        for (world, message) in &notices {
            self.read_home(world, &message.table).await;
            self.state.languages.note(message);
            self.platform.deliver(&mut self.state, world, &[message]);
        }
        let served = self.serve(stop, false).await;
        self.platform.stop_listening();
        if let Err(cause) = &served {
            METRICS.note_deaf(self.state.config.name, cause);
        }
        if P::REDELIVERS {
            self.inbox.clear();
        }
        let finished = self.serve(tokio::time::sleep(FAREWELL), true).await;
        // The host commits the last changes as it stops.
        self.client.stop_listening();
        self.recording = None;
        served.and(finished).and(self.record().await.map_err(BotError::from))
    }

    async fn serve(
        &mut self,
        stop: impl Future<Output = ()>,
        until_idle: bool,
    ) -> Result<(), BotError> {
        let (mut stop, depth) =
            (std::pin::pin!(stop), METRICS.outbox_depth(self.state.config.name));
        let mut tidying = tokio::time::interval(TIDY_EVERY);
        loop {
            self.route_inputs().await?;
            self.tell_news().await?;
            self.record().await?;
            if self.recording.is_none() {
                self.platform.on_recorded(&self.unsettled);
            }
            self.start_sends();
            depth.set(self.state.outbox.depth() as i64);
            let is_quiet = self.recording.is_none()
                && self.pending.is_empty()
                && self.inbox.count() == 0
                && self.news.is_empty()
                && self.wording.is_empty();
            if until_idle && is_quiet && self.state.outbox.is_empty() && self.platform.is_idle() {
                return Ok(());
            }
            let takes_input = self.inbox.count() < limits::OPEN_REQUESTS;
            let next_send = self.state.outbox.next_ready(Instant::now());
            let sendable = tokio::time::sleep_until(next_send.unwrap_or_else(Instant::now).into());
            tokio::select! {
                () = &mut stop => return Ok(()),
                input = self.platform.next_input(), if takes_input => self.receive(input),
                Some((name, found)) = self.inbox.next_read() => {
                    found.into_iter().for_each(|found| self.state.chats.learn(name.clone(), found));
                }
                output = self.client.next() => self.hear(output?).await?,
                Some(Ok((letter, delivery))) = self.sending.join_next() => self.settle(letter, delivery),
                () = sendable, if next_send.is_some() => {}
                () = tokio::task::yield_now(), if self.has_room_for_news() => {}
                _ = tidying.tick() => self.tidy(),
            }
        }
    }

    fn tidy(&mut self) {
        self.state.unload_idle_chats(Options::TABLE_IDLE);
        self.fresh_boards.retain(|table| self.state.chats.knows(table));
        self.flood.forget_the_quiet();
    }

    /// Stores what has changed, unless the lot before it is still on its way.
    async fn record(&mut self) -> Result<(), HostError> {
        if self.recording.is_none() {
            let chats = self.state.chats.take_changed();
            let ledger = Ledger { chats, ..std::mem::take(&mut self.state.unrecorded) };
            if !ledger.is_empty() {
                self.recording = Some(self.client.record(0, ledger).await?);
            }
        }
        Ok(())
    }

    /// Each letter has a task of its own, so a slow chat holds up no other.
    fn start_sends(&mut self) {
        while let Some(letter) = self.state.outbox.pop(Instant::now(), P::parts) {
            let sent = self.platform.send(letter.clone(), self.state.current_for(&letter));
            self.sending.spawn(async move { (letter, sent.await) });
        }
    }

    fn settle(&mut self, letter: Letter, delivery: Delivery) {
        let (state, chat, now) = (&mut self.state, letter.chat.clone(), Instant::now());
        let was_edit = matches!(
            (letter.form, state.current_for(&letter)),
            (Form::Edit(_), _) | (Form::Board | Form::Notice, Some(_))
        );
        if !matches!(delivery, Delivery::Retry(_)) {
            state.last_notices.remove(&chat);
        }
        match delivery {
            Delivery::Retry(after) => return state.outbox.retry(letter, after, now),
            Delivery::Moved(to) => return state.move_chat(&chat, &to, Some(letter)),
            Delivery::Barred(cause) => return self.platform.bar(state, letter, cause),
            // The message may have been deleted.
            Delivery::Rejected if was_edit => {
                let anew = Letter { form: letter.form.as_new(), ..letter };
                return state.outbox.retry(anew, Some(Duration::ZERO), now);
            }
            Delivery::Done(message) if letter.form.is_board() => {
                state.chats.edit(&chat, |chat| chat.board = Some(message));
            }
            Delivery::Done(message) if letter.form == Form::Notice => {
                state.last_notices.insert(chat.clone(), message);
            }
            Delivery::Done(_) | Delivery::Rejected => {}
        }
        state.mark_delivered(letter);
        state.outbox.sent(&chat);
    }
}
