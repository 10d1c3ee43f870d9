//! From what the worlds say to letters.

use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;

use super::{Bot, own_verbs};
use crate::chat::bot::letter::{Form, Letter, Urgency};
use crate::chat::bot::platform::{Answered, Asker, Call, PendingRequest, Platform};
use crate::chat::news::Item;
use crate::host::{HostError, Output};
use crate::message::{Message, Phrase, phrase};
use crate::protocol::{Command, Event, Outcome, Query, Request, Sender};
use crate::store::{Ledger, TableRef};

/// How much news is looked at before anything else gets its turn.
const NEWS_AT_ONCE: usize = 256;

impl<P: Platform> Bot<P> {
    pub(super) async fn hear(
        &mut self,
        Output { world, ticket, mut outcome }: Output,
    ) -> Result<(), HostError> {
        self.recording.take_if(|recording| Some(*recording) == ticket);
        outcome.events.iter().for_each(|event| self.observe(world, event));
        let name = self.state.worlds[world].clone();
        self.alert(&name, &outcome);
        ticket.inspect(|ticket| _ = self.wording.remove(ticket));
        let boards: Vec<Message> = outcome.boards().cloned().collect();
        let tables = outcome.events.messages().chain(&boards).map(|message| &message.table);
        for table in tables.dedup().collect::<Vec<_>>() {
            self.read_home(&name, table).await;
        }
        match ticket.and_then(|ticket| self.pending.remove(&ticket)) {
            Some(PendingRequest { table, call, asked: Some((asker, act)), ledger, receipt }) => {
                let succeeded = matches!(call, Call::Command(_)) && !outcome.is_refused();
                receipt.inspect(|receipt| _ = self.unsettled.remove(receipt));
                self.state.unrecorded.absorb(ledger);
                self.note_routing(&asker, &table, &call, &outcome);
                if matches!(call, Call::Reload) {
                    outcome.events.push(own_verbs::reloaded(&asker, &table, &outcome).into());
                }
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

    /// Has in memory the chat that a table is played in, and the whole of which that is a part.
    pub(super) async fn read_home(&mut self, world: &str, key: &Arc<str>) {
        if key.is_empty() {
            return;
        }
        self.inbox.read_now(&mut self.state.chats, key).await;
        let table = TableRef { world: world.to_owned(), key: key.clone() };
        if let Some(home) = self.state.chats.home_of(&table) {
            let whole = self.state.whole(home).to_owned();
            self.inbox.read_now(&mut self.state.chats, &whole).await;
        }
    }

    fn observe(&mut self, world: usize, event: &Event) {
        match event {
            Event::Message(message) => self.state.languages.note(message),
            Event::Erased(user) => self.state.forget(user),
            Event::Loaded(menu) => {
                self.state.menus.insert(world, menu.clone());
                if self.state.has_all_menus() {
                    self.platform.publish_menus(&self.state);
                }
            }
            _ => {}
        }
        self.news.follow(event);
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
        let is_asked = outcome.events.messages().any(|message| message.question.is_some())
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
        let (ledger, receipt) = Default::default();
        self.submit(sender, PendingRequest { table, call, asked: None, ledger, receipt }).await
    }

    fn refresh_board(&mut self, world: &str, board: &Message) {
        let table = TableRef { world: world.to_owned(), key: board.table.clone() };
        self.state.languages.note(board);
        if let Some(home) = self.state.chats.home_of(&table) {
            self.state.post(Letter {
                form: Form::Board,
                urgency: Urgency::Routine,
                ..Letter::of(home, board, false)
            });
        }
        self.fresh_boards.insert(table.key);
    }

    pub(super) fn has_room_for_news(&self) -> bool {
        !self.news.is_empty()
            && self.state.outbox.room() > self.wording.len()
            && !self.state.outage.is_on()
    }

    pub(super) async fn tell_news(&mut self) -> Result<(), HostError> {
        for _ in 0..NEWS_AT_ONCE {
            let Some(name) =
                self.state.config.private.as_ref().filter(|_| self.has_room_for_news()).cloned()
            else {
                break;
            };
            match self.news.take_next() {
                // They go on merging until the chat is heard from.
                Some(Item::Digests(user)) if self.state.chats.is_blocked(&user) => {}
                Some(Item::Digests(user)) => {
                    let world = self.state.worlds.get_index_of(&name).ok_or(HostError::Stopped)?;
                    let sender = self.state.sender(user.to_string(), "");
                    let request =
                        Request { sender, table: Arc::default(), body: Command::ReadDigests };
                    self.wording
                        .insert(self.client.command(world, request, Ledger::default()).await?);
                }
                Some(Item::Messages(messages)) => {
                    self.platform.deliver(&mut self.state, &name, &Vec::from_iter(&messages));
                }
                None => break,
            }
        }
        Ok(())
    }
}
