//! A Lua function that plays as a user: what it is shown, and what it may answer.

use std::str::FromStr;

use crate::chat::console::{Action, Line, split_user};
use crate::message::{Message, UserId, words};
use crate::protocol::{Command, Outcome, Refusal, Snippet};
use crate::world::{Data, Millis, Value};

/// How many of the messages since its last turn a player is shown.
const MESSAGES_SHOWN: usize = 20;

/// Which library plays which user.
#[derive(Clone)]
pub struct Casting {
    pub(super) user: UserId,
    library: String,
}

impl FromStr for Casting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = "write USER=LIBRARY, as in p1=PACK.lib.NAME";
        let (user, library) = text.split_once('=').ok_or(usage)?;
        let is_name = library.chars().all(|c| c.is_alphanumeric() || "_-.:".contains(c));
        let user = split_user(&format!("{user}>")).0.filter(|_| is_name).ok_or(usage)?;
        Ok(Casting { user, library: library.to_owned() })
    }
}

pub struct Player<'a> {
    pub casting: &'a Casting,
    /// By the time that the run has waited.
    pub next_turn: Millis,
    messages: Vec<Message>,
    buttons: Vec<String>,
    was_refused: bool,
    was_asked: bool,
    memory: Option<Value>,
}

/// What a player does with a turn.
pub enum Move {
    Line(String),
    Pause(Millis),
}

impl<'a> Player<'a> {
    pub fn new(casting: &'a Casting) -> Self {
        let (next_turn, messages, buttons, was_refused, was_asked, memory) = Default::default();
        Player { casting, next_turn, messages, buttons, was_refused, was_asked, memory }
    }

    pub fn hear(&mut self, outcome: &Outcome) {
        for message in outcome.events.messages().filter(|it| it.to.contains(&self.casting.user)) {
            if !message.buttons.is_empty() {
                self.buttons = message.buttons.iter().map(|button| button.caption()).collect();
            }
            self.messages.push(message.clone());
        }
        self.messages.drain(..self.messages.len().saturating_sub(MESSAGES_SHOWN));
    }

    pub fn hear_answer(&mut self, outcome: &Outcome) {
        self.was_refused = outcome.is_refused();
        let asks = |message: &Message| message.question.is_some() || !message.buttons.is_empty();
        self.was_asked =
            outcome.result == Err(Refusal::Unclear) && outcome.events.messages().any(asks);
    }

    /// The call of its function. `commands` are whole lines, as completion gives them.
    pub fn turn(&mut self, commands: &[String], elapsed: Millis, seed: u64) -> Snippet {
        fn list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
            Value::List(texts.into_iter().map(Value::text).collect())
        }
        let mut turn = Data::from_iter([
            ("messages", list(self.messages.drain(..).map(|message| message.text.to_string()))),
            ("buttons", list(&self.buttons)),
            ("commands", list(commands.iter().map(|line| line.trim_matches(['/', ' '])))),
            ("refused", Value::Bool(std::mem::take(&mut self.was_refused))),
            ("asked", Value::Bool(std::mem::take(&mut self.was_asked))),
            ("elapsed", Value::Number(elapsed.seconds())),
        ]);
        turn.set("memory", self.memory.clone());
        let library = &self.casting.library;
        Snippet {
            source: format!("require('{library}')(ctx, ...)"),
            pack: library.split_once(['.', ':']).map(|(pack, _)| pack.to_owned()),
            argument: Some(Value::Map(turn)),
            seed: Some(seed),
        }
    }

    /// Reads what its function has returned. None if it lets the turn pass.
    pub fn choice(&mut self, outcome: &Outcome) -> Result<Option<Move>, String> {
        if outcome.is_refused() {
            let problem = outcome.events.problems().first();
            return Err(problem.map_or_else(|| outcome.last_words(), |problem| problem.report()));
        }
        if let Some(memory) = outcome.values().get(1).filter(|it| it.text != "nil") {
            self.memory = Some(memory.value.clone().ok_or("its memory cannot be stored")?);
        }
        let Some(first) = outcome.values().first().filter(|it| it.is_truthy) else {
            return Ok(None);
        };
        let text = match &first.value {
            Some(Value::Text(text)) => text.to_string(),
            Some(Value::Number(button)) => button.to_string(),
            _ => return Err(format!("it must return a line or nil, not {}", first.text)),
        };
        let line = format!("{}> {}", self.casting.user, words::tidy(&text));
        match Line::parse(&line).action? {
            Action::Wait(length) => Ok(Some(Move::Pause(length))),
            Action::Command(Command::Line(_) | Command::PressLabel(_)) => {
                Ok(Some(Move::Line(line)))
            }
            Action::Nothing => Ok(None),
            _ => {
                Err(format!("a player can type, :press and :wait, but not {}", words::quote(&text)))
            }
        }
    }
}
