use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::JoinSet;

use super::channel_sync::Report;
use super::gateway::{self, Arrival, Identity};
use super::guilds::Guilds;
use super::incoming::{self, Asked};
use super::interaction::{self, Act, Ask};
use super::message_sender::MessageSender;
use super::registration::{self, Registration};
use super::respond::{Answer, Responder};
use super::rest::Rest;
use super::travel::Travellers;
use super::{address, localised, markdown, outgoing, slash};
use crate::chat::bot::{
    Answered, Asker, BotError, BotState, Concerns, Delivery, Form, Letter, Limits, Platform, Route,
};
use crate::limits;
use crate::message::{Message, Phrase, Text, phrase};
use crate::protocol::Event;

pub struct Discord {
    rest: Rest,
    sender: MessageSender,
    /// None until the gateway is ready.
    identity: Option<Identity>,
    arrivals: (mpsc::Sender<Arrival>, mpsc::Receiver<Arrival>),
    responding: JoinSet<Vec<(Letter, bool)>>,
    guilds: Guilds,
    reports: mpsc::Receiver<Report>,
    travellers: Travellers,
    /// The channels that have been told that the bot cannot post there.
    complained_in: FxHashSet<String>,
    /// By channel: a board's message, and the page that it shows.
    board_pages: FxHashMap<String, (Option<i64>, usize)>,
    registration: watch::Sender<Registration>,
    registering: JoinSet<()>,
}

pub enum Input {
    Ready(Identity),
    Ask(Box<Ask>, Option<Responder>),
    /// The letters of an interaction's answer, each with whether it arrived.
    Responded(Vec<(Letter, bool)>),
    Report(Report),
    Failed(String),
    Nothing,
}

impl Discord {
    pub fn new(token: &str, api_url: Option<url::Url>) -> Result<Self, String> {
        let (rest, (reporter, reports)) = (Rest::new(token, api_url)?, mpsc::channel(1));
        let (identity, responding, complained_in, board_pages, registration, registering) =
            Default::default();
        Ok(Discord {
            sender: MessageSender::new(rest.clone()),
            arrivals: mpsc::channel(limits::QUEUED_EVENTS),
            guilds: Guilds::new(rest.clone(), reporter),
            rest,
            identity,
            responding,
            reports,
            complained_in,
            board_pages,
            registration,
            registering,
            travellers: Travellers::default(),
        })
    }

    fn publish_guilds(&self) {
        let guilds = self.guilds.in_reach();
        self.registration.send_if_modified(|known| {
            std::mem::replace(&mut known.guilds, guilds.clone()) != guilds
        });
    }

    fn take_ask(
        &mut self,
        bot: &BotState,
        ask: Ask,
        responder: Option<Responder>,
    ) -> (Asker, Asked) {
        let sender = bot.sender(address::of_user(ask.user), &ask.name);
        bot.note_language(&sender.user, ask.locale.as_deref());
        let answer = responder.map(|mut responder| {
            let table = bot.table_in(&ask.chat).map(|table| table.key).or(ask.table.clone());
            responder.translator = bot.translator(&sender.user, &table.unwrap_or_default());
            let (answer, answered) = oneshot::channel();
            self.responding.spawn(responder.respond(self.rest.clone(), answered));
            answer
        });
        if let Act::BoardPage(page) = ask.act {
            self.board_pages.insert(ask.chat.clone(), (bot.chats.board(&ask.chat), page));
        }
        let asker = Asker {
            chat: ask.chat.clone(),
            sender,
            pressed: if let Act::Press { message, .. } = ask.act { Some(message) } else { None },
        };
        let place = self.guilds.place_of(&asker.sender.user).cloned();
        (asker, Asked { ask, place, answer })
    }
}

impl Platform for Discord {
    type Input = Input;
    type Act = Asked;

    const LIMITS: Limits = Limits {
        overall_rate: address::OVERALL_RATE,
        rates_of: address::rates_of,
        held_letters: Some(5),
    };
    const SHOWS_PLACES: bool = true;
    /// An interaction has three seconds.
    const REDELIVERS: bool = false;

    fn reach(&self) -> impl Future<Output = Result<(), String>> + use<> {
        let rest = self.rest.clone();
        async move { rest.gateway().await.map(drop) }
    }

    fn start(&mut self, bot: &BotState) {
        self.guilds.restore(bot);
        self.registering
            .spawn(registration::keep(self.rest.clone(), self.registration.subscribe()));
        tokio::spawn(gateway::listen(self.rest.clone(), self.arrivals.0.clone()));
    }

    fn concerns(input: &Input) -> Concerns {
        let Input::Ask(ask, _) = input else { return Concerns::default() };
        let group = match ask.guild {
            Some(_) => Some(ask.chat.clone()),
            None => ask.table.as_deref().filter(|key| !key.is_empty()).map(String::from),
        };
        Concerns { chat: ask.chat.clone(), groups: Vec::from_iter(group) }
    }

    async fn next_input(&mut self) -> Input {
        tokio::select! {
            Some(arrival) = self.arrivals.1.recv() => match arrival {
                Arrival::Ready(identity) => Input::Ready(identity),
                Arrival::Interaction(interaction, arrived) => match interaction::read(&interaction, arrived) {
                    Some((ask, responder)) => Input::Ask(ask.into(), Some(responder)),
                    None => Input::Nothing,
                },
                Arrival::Dm(message) => Input::Ask(interaction::read_dm(*message).into(), None),
                Arrival::Failed(cause) => Input::Failed(cause),
            },
            Some(letters) = self.responding.join_next() => Input::Responded(letters.unwrap_or_default()),
            Some(report) = self.reports.recv() => Input::Report(report),
            else => std::future::pending().await,
        }
    }

    fn receipt(&self, input: &Input) -> Option<String> {
        match input {
            Input::Ask(ask, _) if !matches!(ask.act, Act::Autocomplete { .. }) => {
                Some(ask.receipt.clone())
            }
            _ => None,
        }
    }

    fn decode(
        &mut self,
        bot: &mut BotState,
        input: Input,
    ) -> Result<Option<(Asker, Asked)>, BotError> {
        match input {
            Input::Ask(ask, responder) => return Ok(Some(self.take_ask(bot, *ask, responder))),
            Input::Failed(cause) => return Err(BotError::Platform(cause)),
            Input::Ready(identity) => {
                self.identity = Some(identity);
                self.publish_menus(bot);
                self.guilds.start_as(bot, identity.user);
            }
            // A response that did not arrive goes as a letter.
            Input::Responded(letters) => {
                for (letter, has_arrived) in letters {
                    if has_arrived {
                        bot.mark_delivered(letter);
                    } else if !letter.chat.is_empty() {
                        bot.post(letter);
                    }
                }
            }
            Input::Report(report) => {
                self.travellers.settle(bot, &self.guilds, &report);
                self.guilds.take_report(bot, report);
            }
            Input::Nothing => {}
        }
        Ok(None)
    }

    fn verb(asked: &Asked) -> Option<&str> {
        match &asked.ask.act {
            Act::Command { verb, .. } => Some(verb),
            Act::Text(line) => line.trim().strip_prefix('/'),
            _ => None,
        }
    }

    fn route(&mut self, bot: &mut BotState, asker: &Asker, asked: &mut Asked) -> Route {
        incoming::route(bot, &mut self.guilds, asker, asked).unwrap_or_else(Route::from)
    }

    fn refuse(&mut self, bot: &mut BotState, asker: &Asker, asked: Asked, text: Option<Phrase>) {
        let answer = match (&asked.ask.act, text) {
            (Act::Autocomplete { .. }, _) => Answer::Choices(Vec::new()),
            (Act::Text(_), None) => return,
            (_, text) => Answer::refusal(text.unwrap_or_else(|| phrase!("Slow down."))),
        };
        outgoing::respond(bot, asker, asked.answer, answer);
    }

    fn answer(&mut self, bot: &mut BotState, answered: Answered<Asked>) {
        outgoing::answer(bot, &self.guilds, &mut self.travellers, answered);
    }

    fn deliver(&mut self, bot: &mut BotState, _: &str, messages: &[&Message]) {
        outgoing::deliver(bot, &self.guilds, messages, None);
    }

    fn observe(&mut self, bot: &mut BotState, event: &Event) {
        self.guilds.follow(bot, event);
    }

    fn publish_menus(&mut self, bot: &BotState) {
        let Some(identity) = self.identity.filter(|_| bot.has_all_menus()) else { return };
        let menus = bot.menus_of(bot.config.worlds());
        let wanted = Some((identity.application, localised::commands(bot)));
        if self.registration.send_if_modified(|known| {
            std::mem::replace(&mut known.commands, wanted.clone()) != wanted
        }) {
            slash::warnings(&bot.config, &menus)
                .iter()
                .for_each(|warning| tracing::warn!("{warning}"));
        }
    }

    /// A board is paged instead.
    fn parts(letter: &Letter) -> Vec<Text> {
        if letter.form.is_board() { vec![letter.text()] } else { markdown::parts(&letter.text()) }
    }

    fn send(&self, letter: Letter, current: Option<i64>) -> impl Future<Output = Delivery> + use<> {
        let turned = self
            .board_pages
            .get(&letter.chat)
            .filter(|(message, _)| letter.form == Form::Board && *message == current);
        let (sender, page) = (self.sender.clone(), turned.map_or(0, |(_, page)| *page));
        async move { sender.deliver(&letter, current.and_then(address::restored), page).await }
    }

    /// Refused requests count towards a ban, so a chat gets no more until it is heard from.
    fn bar(&mut self, bot: &mut BotState, letter: Letter, cause: Option<Phrase>) {
        let chat = letter.chat.clone();
        let news = address::channel(&chat).filter(|_| self.complained_in.insert(chat.clone()));
        let needs =
            phrase!("View Channel, Send Messages, Send Messages in Threads and Embed Links");
        let Some(guild) = self.guilds.owner_of(&chat) else {
            bot.block(&chat, Some(letter));
            if news.is_some() {
                let usual = phrase!("⚠️ I lack one of the permissions {needs} here.", needs);
                bot.post(Letter::saying(&chat, cause.unwrap_or(usual)));
            }
            return;
        };
        // A survey may be able to mend it.
        self.guilds.ask_for_survey(guild);
        match letter.notices.is_empty() {
            true => bot.outbox.sent(&chat),
            false => bot.outbox.retry(letter, None, Instant::now()),
        }
        if let Some(channel) = news {
            let text = phrase!(
                "⚠️ The channel {channel} is gone, or else I lack one of the permissions {needs} there.",
                channel = channel.to_string(),
                needs
            );
            bot.tell_admins(&Letter::saying("", text));
        }
    }

    fn on_recorded(&mut self, _: &FxHashSet<String>) {
        self.publish_guilds();
        self.guilds.answer_setups();
    }

    fn stop_listening(&mut self) {
        self.arrivals.1.close();
    }

    fn is_idle(&self) -> bool {
        self.responding.is_empty() && self.arrivals.1.is_empty()
    }
}
