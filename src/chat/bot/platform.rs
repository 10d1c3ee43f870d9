//! What a platform supplies to the bot loop: decoding, rendering, sending and its limits.

use std::time::Duration;

use rustc_hash::FxHashSet;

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

/// What must be known before an input can be routed.
#[derive(Default)]
pub struct Concerns {
    /// Where it comes from. One chat's inputs stay in their order.
    pub chat: String,
    /// The addresses of group chats, and the keys of tables.
    pub groups: Vec<String>,
}

#[derive(Clone)]
pub enum Call {
    Command(Command),
    Query(Query),
    /// Of every world's rules.
    Reload,
}

impl Call {
    /// The verb by which an admin reloads, unless a pack has it.
    pub const RELOAD: &str = "reload";
    /// The same for staff who want a link to the studio.
    pub const STUDIO: &str = "studio";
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
    /// The chat takes nothing from the bot. With the cause, if it is an unusual one.
    Barred(Option<Phrase>),
    /// The chat has this new address.
    Moved(String),
    /// Trying again would not help.
    Rejected,
}

pub trait Platform: Send + 'static {
    /// Anything that comes from the platform, or from the adapter's own tasks.
    type Input: Send + Sync;
    /// What a user did, with the means to answer it.
    type Act: Send;

    const LIMITS: Limits;
    /// Whether it shows a shared world's places, and so needs to know who is where.
    const SHOWS_PLACES: bool;
    /// Whether an input that is left unanswered comes again, and so may wait.
    const REDELIVERS: bool;

    /// Keeps trying until the platform answers. An error is one that trying again cannot mend.
    fn reach(&self) -> impl Future<Output = Result<(), String>> + Send + use<Self>;

    /// Starts listening, whether or not the platform has been reached.
    fn start(&mut self, bot: &BotState);

    /// Dropping the future loses nothing.
    fn next_input(&mut self) -> impl Future<Output = Self::Input> + Send;

    fn concerns(input: &Self::Input) -> Concerns;

    /// The id by which a redelivery is known. What has none changes nothing, and is not counted
    /// against its sender.
    fn receipt(&self, input: &Self::Input) -> Option<String>;

    /// None for what is no user's act.
    fn decode(
        &mut self,
        bot: &mut BotState,
        input: Self::Input,
    ) -> Result<Option<(Asker, Self::Act)>, BotError>;

    /// The verb of an act that is a command.
    fn verb(act: &Self::Act) -> Option<&str>;

    fn route(&mut self, bot: &mut BotState, asker: &Asker, act: &mut Self::Act) -> Route;

    fn refuse(&mut self, bot: &mut BotState, asker: &Asker, act: Self::Act, text: Option<Phrase>);

    /// Shows the outcome of an act, to whoever asked and to all others.
    fn answer(&mut self, bot: &mut BotState, answered: Answered<Self::Act>);

    /// Posts messages that nobody here asked for.
    fn deliver(&mut self, bot: &mut BotState, world: &str, messages: &[&Message]);

    /// Sees each event before any message of its outcome is posted.
    fn observe(&mut self, _: &mut BotState, _: &Event) {}

    /// Every world has started, or the rules of one have reloaded.
    fn publish_menus(&mut self, bot: &BotState);

    /// A letter's text as the messages that it takes.
    fn parts(letter: &Letter) -> Vec<Text>;

    /// `current` is the chat's board, or for a notice the one that it replaces.
    fn send(
        &self,
        letter: Letter,
        current: Option<i64>,
    ) -> impl Future<Output = Delivery> + Send + use<Self>;

    /// The chat has turned a letter away.
    fn bar(&mut self, bot: &mut BotState, letter: Letter, cause: Option<Phrase>);

    /// All that the bot has changed is in the database. So are all inputs but those of these receipts.
    fn on_recorded(&mut self, unsettled: &FxHashSet<String>);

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
    pub receipt: Option<String>,
}

impl<Act> PendingRequest<Act> {
    /// Whether it decides where this chat's next request goes.
    pub fn reroutes(&self, chat: &str) -> bool {
        self.asked.as_ref().is_some_and(|(asker, _)| match self.call {
            Call::Command(Command::OpenTable) => asker.chat == chat,
            Call::Query(Query::IsGm) => *asker.sender.user == *chat,
            _ => false,
        })
    }
}
