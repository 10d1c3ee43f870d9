use super::events::{Event, Events};
use super::fetching::Wanted;
use super::refusal::Refusal;
use super::request::Request;
use super::survey::{Dossier, Listed, Overview};
use super::views::{CharacterView, Evaluated};
use crate::message::{Button, Message, Phrase};
use crate::world::{Date, Excerpt, Moment};

/// What a request that succeeded gives back.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Date(Date),
    Completions(Vec<String>),
    Board(Option<Box<Message>>),
    Buttons(Vec<Button>),
    Character(Box<CharacterView>),
    Values(Vec<Evaluated>),
    Overview(Box<Overview>),
    /// With whether more follow.
    Characters(Vec<Listed>, bool),
    Dossier(Box<Dossier>),
    Excerpts(Vec<Excerpt>),
    /// Nothing was done yet.
    Wants(Wanted),
    /// Of a command for a crowd. Its first page is its answer, and the others come as due work.
    Page {
        is_last: bool,
    },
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

    pub fn wanted(&self) -> Option<&Wanted> {
        if let Ok(Reply::Wants(wanted)) = &self.result { Some(wanted) } else { None }
    }

    pub fn has_more_pages(&self) -> bool {
        self.result == Ok(Reply::Page { is_last: false })
    }

    /// What Lua has come to.
    pub fn values(&self) -> &[Evaluated] {
        if let Ok(Reply::Values(values)) = &self.result { values } else { &[] }
    }

    /// Its last message, which for a refusal says why.
    pub fn last_words(&self) -> String {
        self.events.messages().last().map(|message| message.text.to_string()).unwrap_or_default()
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
        if matches!(self.result, Ok(Reply::Done | Reply::Page { .. })) {
            self.result = later.result;
        }
        self.events.absorb(later.events);
        self.clock = self.clock.max(later.clock);
    }
}
