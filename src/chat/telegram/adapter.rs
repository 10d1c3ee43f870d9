use rustc_hash::FxHashSet;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;

use super::api::Api;
use super::incoming::Incoming;
use super::joining::{Joiner, Part, Whole};
use super::menus::{self, Menus};
use super::polling::{self, Polled};
use super::update::{Act, Meaning};
use super::{address, incoming, outgoing, render, update};
use crate::chat::bot::{
    Answered, Asker, BotError, BotState, Concerns, Delivery, Letter, Limits, Platform, Route,
};
use crate::message::{Message, Phrase, Text};

pub struct Telegram {
    api: Api,
    incoming: Incoming,
    polls: (mpsc::Sender<Polled>, mpsc::Receiver<Polled>),
    joiner: Joiner,
    /// By receipt: what tells the poller that an update is committed, so that it may confirm it.
    unconfirmed: Vec<(String, oneshot::Sender<()>)>,
    menus: watch::Sender<Menus>,
    background: JoinSet<()>,
}

impl Telegram {
    pub fn new(token: &str, api_url: Option<url::Url>) -> Result<Self, String> {
        let api = Api::new(token, api_url)?;
        let (joiner, unconfirmed, menus, background) = Default::default();
        let (incoming, polls) = (Incoming::default(), mpsc::channel(1));
        Ok(Telegram { api, incoming, polls, joiner, unconfirmed, menus, background })
    }
}

impl Platform for Telegram {
    /// With its receipt. An error ends the bot.
    type Input = Result<(String, Meaning), String>;
    type Act = Act;

    const LIMITS: Limits = Limits {
        overall_rate: address::OVERALL_RATE,
        rates_of: address::rates_of,
        held_letters: None,
    };
    const SHOWS_PLACES: bool = false;
    const REDELIVERS: bool = true;

    fn reach(&self) -> impl Future<Output = Result<(), String>> + use<> {
        self.api.clone().reach()
    }

    fn start(&mut self, bot: &BotState) {
        let polled = self.polls.0.clone();
        self.background.spawn(polling::listen(self.api.clone(), polled, bot.outage.clone()));
        self.background.spawn(self.api.clone().keep_menus(self.menus.subscribe()));
    }

    async fn next_input(&mut self) -> Self::Input {
        let Whole { receipt, meaning, confirmations } = loop {
            tokio::select! {
                biased;
                whole = self.joiner.next() => break whole,
                Some(polled) = self.polls.1.recv() => {
                    let (update, confirm) = polled?;
                    let receipt = format!("telegram:{}:{}", self.api.id(), update.id.0);
                    let (part, meaning) = (Part::of(&update), update::meaning_of(update, &self.api));
                    self.joiner.push(Whole { receipt, meaning, confirmations: vec![confirm] }, part);
                }
            }
        };
        self.unconfirmed.extend(confirmations.into_iter().map(|it| (receipt.clone(), it)));
        Ok((receipt, meaning))
    }

    fn concerns(input: &Self::Input) -> Concerns {
        input.as_ref().map(|(_, meaning)| incoming::concerns(meaning)).unwrap_or_default()
    }

    fn receipt(&self, input: &Self::Input) -> Option<String> {
        input.as_ref().ok().map(|(receipt, _)| receipt.clone())
    }

    fn decode(
        &mut self,
        bot: &mut BotState,
        input: Self::Input,
    ) -> Result<Option<(Asker, Act)>, BotError> {
        Ok(self.incoming.decode(bot, input.map_err(BotError::Platform)?.1))
    }

    fn verb(act: &Act) -> Option<&str> {
        if let Act::Command { verb, .. } = act { Some(verb) } else { None }
    }

    fn route(&mut self, bot: &mut BotState, asker: &Asker, act: &mut Act) -> Route {
        incoming::route(bot, asker, act)
    }

    fn refuse(&mut self, bot: &mut BotState, asker: &Asker, act: Act, text: Option<Phrase>) {
        match (act, text) {
            (Act::Press { id, .. }, text) => {
                let translator = bot.translator(&asker.sender.user, "");
                self.api.answer(id, text.map(|text| text.word_in(&translator).to_string()), false)
            }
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
        let menus = menus::of(bot);
        self.menus
            .send_if_modified(|published| std::mem::replace(published, menus.clone()) != menus);
    }

    fn parts(letter: &Letter) -> Vec<Text> {
        letter.text().split(render::TEXT_UNITS)
    }

    fn send(&self, letter: Letter, current: Option<i64>) -> impl Future<Output = Delivery> + use<> {
        let api = self.api.clone();
        async move { api.deliver(&letter, current).await }
    }

    fn bar(&mut self, bot: &mut BotState, letter: Letter, _: Option<Phrase>) {
        bot.block(&letter.chat.clone(), Some(letter));
    }

    fn on_recorded(&mut self, unsettled: &FxHashSet<String>) {
        let settled = self.unconfirmed.extract_if(.., |(receipt, _)| !unsettled.contains(receipt));
        settled.for_each(|(_, confirm)| _ = confirm.send(()));
    }

    /// Updates that were never started stay unconfirmed, and come again.
    fn stop_listening(&mut self) {
        self.background.abort_all();
        self.polls = mpsc::channel(1);
        self.joiner = Joiner::default();
        self.unconfirmed.clear();
    }

    fn is_idle(&self) -> bool {
        true
    }
}
