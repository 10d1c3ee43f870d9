use std::collections::VecDeque;

use teloxide::types::Update;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;

use super::api::{Api, Menus, Poll};
use super::incoming::Incoming;
use super::update::Act;
use super::{address, incoming, outgoing, render};
use crate::chat::bot::{
    Answered, Asker, BotError, BotState, Delivery, Letter, Limits, Platform, Route,
};
use crate::message::{Message, Phrase, Text};

pub struct Telegram {
    api: Api,
    incoming: Incoming,
    polls: (mpsc::Sender<Poll>, mpsc::Receiver<Poll>),
    /// The updates of the poll in hand that have not been started.
    backlog: VecDeque<Update>,
    /// Tells the poller that all its updates are committed, so that it may confirm them.
    confirm: Option<oneshot::Sender<()>>,
    menus: watch::Sender<Menus>,
    background: JoinSet<()>,
}

impl Telegram {
    pub async fn connect(token: &str, api_url: Option<url::Url>) -> Result<Self, String> {
        let api = Api::connect(token, api_url).await?;
        let (backlog, confirm, menus, background) = Default::default();
        let (incoming, polls) = (Incoming::new(api.clone()), mpsc::channel(1));
        Ok(Telegram { api, incoming, polls, backlog, confirm, menus, background })
    }
}

impl Platform for Telegram {
    /// None when a poll has come in, which may be empty.
    type Input = Option<Update>;
    type Act = Act;

    const LIMITS: Limits = Limits {
        overall_rate: address::OVERALL_RATE,
        rates_of: address::rates_of,
        held_letters: None,
    };
    const SHOWS_PLACES: bool = false;

    fn start(&mut self, _: &BotState) {
        self.background.spawn(self.api.clone().poll(self.polls.0.clone()));
        self.background.spawn(self.api.clone().keep_menus(self.menus.subscribe()));
    }

    async fn next_input(&mut self, is_rerouting: bool) -> Option<Update> {
        if !is_rerouting && let Some(update) = self.backlog.pop_front() {
            return Some(update);
        }
        let Some((updates, confirm)) = self.polls.1.recv().await else {
            return std::future::pending().await;
        };
        (self.backlog, self.confirm) = (updates.into(), Some(confirm));
        None
    }

    fn receipt(&self, update: &Option<Update>) -> Option<String> {
        Some(format!("telegram:{}:{}", self.api.id, update.as_ref()?.id.0))
    }

    fn decode(
        &mut self,
        bot: &mut BotState,
        update: Option<Update>,
    ) -> Result<Option<(Asker, Act)>, BotError> {
        Ok(update.and_then(|update| self.incoming.decode(bot, update)))
    }

    fn route(&mut self, bot: &mut BotState, asker: &Asker, act: &mut Act) -> Route {
        incoming::route(bot, asker, act)
    }

    fn refuse(&mut self, bot: &mut BotState, asker: &Asker, act: Act, text: Option<Phrase>) {
        match (act, text) {
            (Act::Press { id, .. }, text) => self.api.answer(id, text.map(|text| text.to_string())),
            (_, Some(text)) => bot.post(Letter::saying(&asker.chat, text)),
            (_, None) => {}
        }
    }

    fn answer(&mut self, bot: &mut BotState, answered: Answered<Act>) {
        outgoing::answer(&self.api, bot, answered);
    }

    fn deliver(&mut self, bot: &mut BotState, world: &str, messages: &[&Message]) {
        outgoing::deliver(bot, world, messages, None);
    }

    fn publish_menus(&mut self, bot: &BotState) {
        let mut groups = bot.menus_of(&bot.config.groups).concat();
        groups.splice(0..0, incoming::own_commands());
        let menus = Menus { private: bot.menus_of(&bot.config.private).concat(), groups };
        self.menus
            .send_if_modified(|published| std::mem::replace(published, menus.clone()) != menus);
    }

    fn parts(letter: &Letter) -> Vec<Text> {
        letter.text().split(render::TEXT_UNITS)
    }

    fn send(&self, letter: Letter, board: Option<i64>) -> impl Future<Output = Delivery> + use<> {
        let api = self.api.clone();
        async move { api.deliver(&letter, board).await }
    }

    fn bar(&mut self, bot: &mut BotState, letter: Letter) {
        bot.block(&letter.chat.clone(), Some(letter));
    }

    fn on_recorded(&mut self, is_quiet: bool) {
        if let Some(confirm) = self.confirm.take_if(|_| is_quiet && self.backlog.is_empty()) {
            _ = confirm.send(());
        }
    }

    /// Updates that were never started stay unconfirmed, and come again.
    fn stop_listening(&mut self) {
        self.background.abort_all();
        self.polls = mpsc::channel(1);
        (self.backlog, self.confirm) = Default::default();
    }

    fn is_idle(&self) -> bool {
        true
    }
}
