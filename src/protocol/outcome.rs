use super::events::{Event, Events};
use super::request::Request;
use super::views::CharacterView;
use crate::message::{Button, Message, Phrase};
use crate::world::Moment;

/// What a request that succeeded gives back.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Completions(Vec<String>),
    Board(Option<Box<Message>>),
    Buttons(Vec<Button>),
    Character(Box<CharacterView>),
}

/// Why a request changed nothing. What its sender is told is a message like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoTable,
    /// The database is away, so it is worth sending again.
    Unavailable,
    /// The gate, or a button that is out of date or somebody else's.
    Forbidden,
    /// What was typed is wrong, ambiguous or incomplete.
    Unclear,
    /// A script, a rule of the host or a limit says no.
    Declined,
    /// A script or the host has failed, or the rules do not load.
    Fault,
}

/// All that comes of one step.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub result: Result<Reply, Refusal>,
    pub events: Events,
    /// The realm's clock afterwards.
    pub clock: Moment,
}

impl Default for Outcome {
    fn default() -> Self {
        Outcome { result: Ok(Reply::Done), events: Events::default(), clock: Moment::default() }
    }
}

impl FromIterator<Event> for Outcome {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut outcome = Outcome::default();
        outcome.events.extend(events);
        outcome
    }
}

impl Outcome {
    /// A refusal that reaches no script, and goes back to where the request came from.
    pub fn refusing<Body>(request: &Request<Body>, refusal: Refusal, text: Phrase) -> Self {
        let reply = Message::private_reply(&request.sender.user, text);
        Self::from_iter([Message { table: request.table.clone(), ..reply }.into()]).refused(refusal)
    }

    pub fn refused(self, refusal: Refusal) -> Self {
        Outcome { result: Err(refusal), ..self }
    }

    pub fn is_refused(&self) -> bool {
        self.result.is_err()
    }

    pub fn character(&self) -> Option<&CharacterView> {
        match &self.result {
            Ok(Reply::Character(view)) => Some(view),
            _ => None,
        }
    }

    /// The board that was asked for, or that a change has brought.
    pub fn boards(&self) -> impl Iterator<Item = &Message> {
        let asked =
            if let Ok(Reply::Board(board)) = &self.result { board.as_deref() } else { None };
        let brought = self
            .events
            .iter()
            .filter_map(|event| if let Event::Board(it) = event { Some(it) } else { None });
        brought.chain(asked)
    }

    /// Appends a later outcome. The first refusal stands.
    pub fn absorb(&mut self, later: Outcome) {
        if self.result == Ok(Reply::Done) {
            self.result = later.result;
        }
        self.events.absorb(later.events);
        self.clock = self.clock.max(later.clock);
    }
}
