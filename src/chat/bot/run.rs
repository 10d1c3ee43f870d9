//! The bot loop: it receives, guards, submits, retries and delivers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::task::JoinSet;

use super::guards::{Alerts, Flood, Receipts};
use super::letter::{Form, Letter, Urgency};
use super::platform::{Answered, Asker, BotError, Call, Delivery, PendingRequest, Platform, Route};
use super::state::BotState;
use crate::host::metrics::METRICS;
use crate::host::{Client, HostError, Output, Ticket};
use crate::limits;
use crate::message::{Message, Phrase, phrase};
use crate::protocol::{Command, Event, Outcome, Query, Request, Sender};
use crate::store::{Chat, Ledger, TableRef};

/// How long a stopping bot goes on delivering what it has to say.
const FAREWELL: Duration = Duration::from_secs(3);

pub struct Bot<P: Platform> {
    platform: P,
    state: BotState,
    client: Client,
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
    pub fn new(platform: P, state: BotState, client: Client, receipts: Receipts) -> Self {
        let (pending, recording, sending, fresh_boards, flood, alerts) = Default::default();
        Bot {
            platform,
            state,
            client,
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
        self.platform.start(&self.state);
        // One at a time, so that each makes the letter that it made before.
        for (world, message) in &notices {
            self.platform.deliver(&mut self.state, world, &[message]);
        }
        let served = self.serve(stop, false).await;
        self.platform.stop_listening();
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
        loop {
            self.record().await?;
            if self.recording.is_none() {
                self.platform.on_recorded(self.pending.is_empty());
            }
            self.start_sends();
            depth.set(self.state.outbox.depth() as i64);
            let is_quiet = self.recording.is_none() && self.pending.is_empty();
            if until_idle && is_quiet && self.state.outbox.is_empty() && self.platform.is_idle() {
                return Ok(());
            }
            let is_rerouting = self.pending.values().any(PendingRequest::reroutes);
            let next_send = self.state.outbox.next_ready(Instant::now());
            let sendable = tokio::time::sleep_until(next_send.unwrap_or_else(Instant::now).into());
            tokio::select! {
                () = &mut stop => return Ok(()),
                input = self.platform.next_input(is_rerouting) => self.receive(input).await?,
                output = self.client.next() => self.hear(output?).await?,
                Some(Ok((letter, delivery))) = self.sending.join_next() => self.settle(letter, delivery),
                () = sendable, if next_send.is_some() => {}
            }
        }
    }

    async fn receive(&mut self, input: P::Input) -> Result<(), BotError> {
        let receipt = self.platform.receipt(&input);
        if receipt.as_ref().is_some_and(|receipt| !self.receipts.is_new(receipt, Instant::now())) {
            return Ok(());
        }
        let ledger = Ledger { receipts: Vec::from_iter(receipt), ..Ledger::default() };
        if let Some((asker, mut act)) = self.platform.decode(&mut self.state, input)? {
            let refusal = self.guard(&asker.sender, !ledger.is_empty()).err();
            match refusal.unwrap_or_else(|| self.platform.route(&mut self.state, &asker, &mut act))
            {
                Route::World(table, call) => {
                    let sender = asker.sender.clone();
                    let request = PendingRequest { table, call, asked: Some((asker, act)), ledger };
                    return Ok(self.submit(sender, request).await?);
                }
                Route::Refused(text) => self.platform.refuse(&mut self.state, &asker, act, text),
                Route::Handled => {}
            }
        }
        self.state.unrecorded.absorb(ledger);
        Ok(())
    }

    fn guard(&mut self, sender: &Sender, is_counted: bool) -> Result<(), Route> {
        if is_counted && !sender.is_admin {
            self.flood.admit(&sender.user).map_err(Route::Refused)?;
        }
        if self.pending.len() >= limits::OPEN_REQUESTS {
            return Err(phrase!(
                "I have too much in hand, so nothing was done. Try again in a moment."
            )
            .into());
        }
        Ok(())
    }

    async fn submit(
        &mut self,
        sender: Sender,
        mut request: PendingRequest<P::Act>,
    ) -> Result<(), HostError> {
        let world =
            self.state.worlds.get_index_of(&request.table.world).ok_or(HostError::Stopped)?;
        let table = request.table.key.clone();
        let ticket = match request.call.clone() {
            Call::Query(body) => self.client.query(world, Request { sender, table, body }).await?,
            Call::Command(body) => {
                // What the command changes about a chat is stored with its outcome.
                let mut ledger = std::mem::take(&mut request.ledger);
                ledger.chats.extend(self.state.chats.if_changed(&sender.user).cloned());
                if matches!(body, Command::OpenTable) {
                    let (address, table) = (table.to_string(), Some(request.table.clone()));
                    ledger.chats.push(Chat { address, table, ..Chat::default() });
                }
                self.client.command(world, Request { sender, table, body }, ledger).await?
            }
        };
        self.pending.insert(ticket, request);
        Ok(())
    }

    async fn hear(&mut self, Output { world, ticket, outcome }: Output) -> Result<(), HostError> {
        self.recording.take_if(|recording| Some(*recording) == ticket);
        outcome.events.iter().for_each(|event| self.observe(world, event));
        let name = self.state.worlds[world].clone();
        self.alert(&name, &outcome);
        let boards: Vec<Message> = outcome.boards().cloned().collect();
        match ticket.and_then(|ticket| self.pending.remove(&ticket)) {
            Some(PendingRequest { table, call, asked: Some((asker, act)), ledger }) => {
                let succeeded = matches!(call, Call::Command(_)) && !outcome.is_refused();
                self.state.unrecorded.absorb(ledger);
                self.note_routing(&asker, &table, &call, &outcome);
                let (sender, own) = (asker.sender.clone(), table.clone());
                self.platform
                    .answer(&mut self.state, Answered { asker, act, table, call, outcome });
                if succeeded && boards.is_empty() {
                    self.check_board(sender, own).await?;
                }
            }
            Some(_) => {}
            None => self.platform.deliver(
                &mut self.state,
                &name,
                &Vec::from_iter(outcome.events.messages()),
            ),
        }
        boards.iter().for_each(|board| self.refresh_board(&name, board));
        Ok(())
    }

    fn observe(&mut self, world: usize, event: &Event) {
        match event {
            Event::Erased(user) => self.state.forget(user),
            Event::Loaded(menu) => {
                let is_changed =
                    self.state.menus.insert(world, menu.clone()).is_none_or(|old| old != *menu);
                if is_changed && self.state.has_all_menus() {
                    self.platform.publish_menus(&self.state);
                }
            }
            _ => {}
        }
        self.platform.observe(&mut self.state, event);
    }

    fn alert(&mut self, world: &str, outcome: &Outcome) {
        let news = self.alerts.news(&outcome.events, Instant::now());
        if !news.is_empty() {
            let news = Phrase::lines(news.into_iter().map(Phrase::from));
            let text = phrase!("⚠️ The rules of {world} need a look:\n{news}", world, news);
            self.state
                .tell_admins(&Letter { urgency: Urgency::Routine, ..Letter::saying("", text) });
        }
    }

    /// Keeps what a command means for where its chat's next one goes.
    fn note_routing(&mut self, asker: &Asker, table: &TableRef, call: &Call, outcome: &Outcome) {
        let Call::Command(command) = call else { return };
        if matches!(command, Command::OpenTable) && !outcome.is_refused() {
            self.state.chats.edit(&asker.chat, |chat| chat.table = Some(table.clone()));
        }
        // A wrong answer leaves its question standing.
        let is_asked = outcome.events.messages().any(|message| message.is_question)
            || (matches!(command, Command::Answer(_)) && outcome.is_refused());
        match is_asked && asker.is_in_private() {
            true => self.state.questions.insert(asker.chat.clone(), table.clone()),
            false => self.state.questions.remove(&*asker.sender.user),
        };
    }

    /// A kill or an outage may have come between a change and its board.
    async fn check_board(&mut self, sender: Sender, table: TableRef) -> Result<(), HostError> {
        let board = self.state.chats.home_of(&table).and_then(|home| self.state.chats.board(home));
        if board.is_none() || self.fresh_boards.contains(&table.key) {
            return Ok(());
        }
        let call = Call::Query(Query::Board);
        self.submit(sender, PendingRequest { table, call, asked: None, ledger: Ledger::default() })
            .await
    }

    fn refresh_board(&mut self, world: &str, board: &Message) {
        let table = TableRef { world: world.to_owned(), key: board.table.clone() };
        if let Some(home) = self.state.chats.home_of(&table) {
            self.state.post(Letter {
                form: Form::Board,
                urgency: Urgency::Routine,
                ..Letter::of(home, board, false)
            });
        }
        self.fresh_boards.insert(table.key);
    }

    /// Stores what has changed, unless the lot before it is still on its way.
    async fn record(&mut self) -> Result<(), HostError> {
        if self.recording.is_none() {
            let chats = self.state.chats.take_changed();
            let ledger = Ledger { chats, ..std::mem::take(&mut self.state.unrecorded) };
            if !ledger.is_empty() {
                self.recording = Some(self.client.record(ledger).await?);
            }
        }
        Ok(())
    }

    /// Each letter has a task of its own, so a slow chat holds up no other.
    fn start_sends(&mut self) {
        while let Some(letter) = self.state.outbox.pop(Instant::now(), P::parts) {
            let sent = self.platform.send(letter.clone(), self.state.chats.board(&letter.chat));
            self.sending.spawn(async move { (letter, sent.await) });
        }
    }

    fn settle(&mut self, letter: Letter, delivery: Delivery) {
        let (state, chat, now) = (&mut self.state, letter.chat.clone(), Instant::now());
        let was_edit = matches!(
            (letter.form, state.chats.board(&chat)),
            (Form::Edit(_), _) | (Form::Board, Some(_))
        );
        match delivery {
            Delivery::Retry(after) => return state.outbox.retry(letter, after, now),
            Delivery::Moved(to) => return state.move_chat(&chat, &to, Some(letter)),
            Delivery::Barred => return self.platform.bar(state, letter),
            // The message may have been deleted.
            Delivery::Rejected if was_edit => {
                let anew = Letter { form: letter.form.as_new(), ..letter };
                return state.outbox.retry(anew, Some(Duration::ZERO), now);
            }
            Delivery::Done(message) if letter.form.is_board() => {
                state.chats.edit(&chat, |chat| chat.board = Some(message));
            }
            Delivery::Done(_) | Delivery::Rejected => {}
        }
        state.mark_delivered(letter);
        state.outbox.sent(&chat);
    }
}
