//! What a platform supplies to the bot loop: decoding, rendering, sending and its limits.

use std::time::Duration;

use super::letter::Letter;
use super::state::{BotState, Limits};
use crate::host::HostError;
use crate::message::{Message, Phrase, Text};
use crate::protocol::{Command, Event, Outcome, Query, Sender};
use crate::store::{Ledger, TableRef};

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error(transparent)]
    Host(#[from] HostError),
    #[error("{0}")]
    Platform(String),
}

/// Who asked, and from where.
#[derive(Clone)]
pub struct Asker {
    pub chat: String,
    pub sender: Sender,
    /// The message that was pressed, if it can be edited.
    pub pressed: Option<i64>,
}

impl Asker {
    /// A user's private chat has the user's own address.
    pub fn is_in_private(&self) -> bool {
        self.chat == *self.sender.user
    }

    /// Whether a message of the outcome answers the request. A table follows all of its commands.
    pub fn awaits(&self, message: &Message, chat: &str) -> bool {
        !message.private || chat == self.chat || chat == &*self.sender.user
    }
}

#[derive(Clone)]
pub enum Call {
    Command(Command),
    Query(Query),
}

/// Where an act goes.
pub enum Route {
    World(TableRef, Call),
    /// The adapter has dealt with it.
    Handled,
    /// With what to say, if anything.
    Refused(Option<Phrase>),
}

impl From<Phrase> for Route {
    fn from(refusal: Phrase) -> Route {
        Route::Refused(Some(refusal))
    }
}

pub struct Answered<Act> {
    pub asker: Asker,
    pub act: Act,
    pub table: TableRef,
    pub call: Call,
    pub outcome: Outcome,
}

/// What became of a letter.
pub enum Delivery {
    /// With the id of the message.
    Done(i64),
    /// After the wait that the platform named, if it did.
    Retry(Option<Duration>),
    /// The chat takes nothing from the bot.
    Barred,
    /// The chat has this new address.
    Moved(String),
    /// Trying again would not help.
    Rejected,
}

pub trait Platform: Send + 'static {
    /// Anything that comes from the platform, or from the adapter's own tasks.
    type Input: Send;
    /// What a user did, with the means to answer it.
    type Act: Send;

    const LIMITS: Limits;
    /// Whether it shows a shared world's places, and so needs to know who is where.
    const SHOWS_PLACES: bool;

    /// Starts listening.
    fn start(&mut self, bot: &BotState);

    /// Dropping the future loses nothing. While `is_rerouting`, a request is under way that decides
    /// where a chat's next one goes.
    fn next_input(&mut self, is_rerouting: bool) -> impl Future<Output = Self::Input> + Send;

    /// The id by which a redelivery is known. What has none changes nothing, and is not counted
    /// against its sender.
    fn receipt(&self, input: &Self::Input) -> Option<String>;

    /// None for what is no user's act.
    fn decode(
        &mut self,
        bot: &mut BotState,
        input: Self::Input,
    ) -> Result<Option<(Asker, Self::Act)>, BotError>;

    fn route(&mut self, bot: &mut BotState, asker: &Asker, act: &mut Self::Act) -> Route;

    fn refuse(&mut self, bot: &mut BotState, asker: &Asker, act: Self::Act, text: Option<Phrase>);

    /// Shows the outcome of an act, to whoever asked and to all others.
    fn answer(&mut self, bot: &mut BotState, answered: Answered<Self::Act>);

    /// Posts messages that nobody here asked for.
    fn deliver(&mut self, bot: &mut BotState, world: &str, messages: &[&Message]);

    /// Sees each event before any message of its outcome is posted.
    fn observe(&mut self, _: &mut BotState, _: &Event) {}

    /// Every world has started, or the commands of one have changed.
    fn publish_menus(&mut self, bot: &BotState);

    /// A letter's text as the messages that it takes.
    fn parts(letter: &Letter) -> Vec<Text>;

    /// `board` is the message that the letter's chat keeps current.
    fn send(
        &self,
        letter: Letter,
        board: Option<i64>,
    ) -> impl Future<Output = Delivery> + Send + use<Self>;

    /// The chat has turned a letter away.
    fn bar(&mut self, bot: &mut BotState, letter: Letter);

    /// All that the bot has changed is in the database. With `is_quiet`, so are all its requests.
    fn on_recorded(&mut self, is_quiet: bool);

    /// From now on, only what has already been taken in is finished.
    fn stop_listening(&mut self);

    fn is_idle(&self) -> bool;
}

/// A request that is with its world.
pub(super) struct PendingRequest<Act> {
    pub table: TableRef,
    pub call: Call,
    /// None when the bot itself asked.
    pub asked: Option<(Asker, Act)>,
    /// What is stored once a query has been answered. A command takes its own along.
    pub ledger: Ledger,
}

impl<Act> PendingRequest<Act> {
    pub fn reroutes(&self) -> bool {
        matches!(self.call, Call::Command(Command::OpenTable) | Call::Query(Query::IsGm))
    }
}
