//! From an input to a request.

use std::time::Instant;

use super::Bot;
use crate::chat::bot::platform::{Asker, BotError, Call, PendingRequest, Platform, Route};
use crate::host::HostError;
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::protocol::{Command, Refusal, Request, Sender};
use crate::store::{Chat, Ledger};

impl<P: Platform> Bot<P> {
    pub(super) fn receive(&mut self, input: P::Input) {
        let receipt = self.platform.receipt(&input);
        if receipt.as_ref().is_none_or(|receipt| self.receipts.is_new(receipt, Instant::now())) {
            self.unsettled.extend(receipt.clone());
            self.inbox.push(&mut self.state.chats, P::concerns(&input), (receipt, input));
        }
    }

    pub(super) async fn route_inputs(&mut self) -> Result<(), BotError> {
        loop {
            let is_rerouting = |chat: &str| self.pending.values().any(|it| it.reroutes(chat));
            let Some(((receipt, input), is_known)) =
                self.inbox.pop(&self.state.chats, is_rerouting)
            else {
                return Ok(());
            };
            self.route(input, receipt, is_known).await?;
        }
    }

    /// `is_known` is false if the input's chat could not be read.
    async fn route(
        &mut self,
        input: P::Input,
        receipt: Option<String>,
        is_known: bool,
    ) -> Result<(), BotError> {
        let ledger = Ledger { receipts: Vec::from_iter(receipt.clone()), ..Ledger::default() };
        if let Some((asker, mut act)) = self.platform.decode(&mut self.state, input)? {
            self.state.last_notices.remove(&*asker.sender.user);
            let refusal = self.guard(&asker, receipt.is_some(), is_known).err().map(Route::Refused);
            match refusal.unwrap_or_else(|| self.route_act(&asker, &mut act)) {
                Route::World(table, call) => {
                    let (sender, asked) = (asker.sender.clone(), Some((asker, act)));
                    let request = PendingRequest { table, call, asked, ledger, receipt };
                    return Ok(self.submit(sender, request).await?);
                }
                Route::Refused(text) => self.platform.refuse(&mut self.state, &asker, act, text),
                Route::Handled => {}
            }
        }
        receipt.inspect(|receipt| _ = self.unsettled.remove(receipt));
        self.state.unrecorded.absorb(ledger);
        Ok(())
    }

    fn guard(
        &mut self,
        asker: &Asker,
        is_counted: bool,
        is_known: bool,
    ) -> Result<(), Option<Phrase>> {
        if is_counted && !asker.sender.is_admin {
            self.flood.admit(&asker.sender.user)?;
        }
        // Nobody may use up the room for requests that all others need too.
        let others = self.pending.values().filter_map(|request| request.asked.as_ref());
        let alike = others.filter(|(other, _)| {
            other.chat == asker.chat || other.sender.user == asker.sender.user
        });
        let is_full = self.pending.len() >= limits::OPEN_REQUESTS
            || alike.count() >= limits::OPEN_REQUESTS_EACH;
        let text = match (is_known, is_full) {
            (true, false) => return Ok(()),
            (true, true) => {
                phrase!("I have too much in hand, so nothing was done. Try again in a moment.")
            }
            (false, _) => Refusal::unavailable(),
        };
        Err(Some(text))
    }

    pub(super) async fn submit(
        &mut self,
        sender: Sender,
        mut request: PendingRequest<P::Act>,
    ) -> Result<(), HostError> {
        let world =
            self.state.worlds.get_index_of(&request.table.world).ok_or(HostError::Stopped)?;
        let table = request.table.key.clone();
        let ticket = match request.call.clone() {
            Call::Reload => self.reload_all(world)?,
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
}
