//! What can end an effect or refill a pool.

use super::super::reader::{Given, Layer, Reader};
use crate::message::words;
use crate::rules::Script;

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    /// One of `game.emit`.
    Event(String),
    Damage,
    Deal,
    Move,
    TurnStart,
    EncounterEnd,
    /// A state, which counts for as long as it holds.
    While(State),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    CannotAct,
    SourceDead,
    SourceAway,
    SourceCannotAct,
}

const OF_THE_HOST: [(&str, Occasion); 9] = [
    ("damage", Occasion::Damage),
    ("deal", Occasion::Deal),
    ("move", Occasion::Move),
    ("turn_start", Occasion::TurnStart),
    ("encounter_end", Occasion::EncounterEnd),
    ("cannot_act", Occasion::While(State::CannotAct)),
    ("source_dies", Occasion::While(State::SourceDead)),
    ("source_leaves", Occasion::While(State::SourceAway)),
    ("source_cannot_act", Occasion::While(State::SourceCannotAct)),
];

impl Occasion {
    pub(super) fn read(given: &Given, takes_states: bool) -> Option<Self> {
        let word = given.text()?;
        if word.contains(':') {
            given.await_event(&word);
            return Some(Occasion::Event(word));
        }
        let known =
            || OF_THE_HOST.into_iter().filter(|(_, own)| takes_states || own.state().is_none());
        known().find(|(own, _)| *own == word).map(|(_, occasion)| occasion).or_else(|| {
            let (key, hint) = (given.key(), words::hint(&word, known().map(|(own, _)| own)));
            let word = words::quote(&word);
            given.report(format!("{key} cannot be {word}.{hint} A pack's event is PACK:EVENT"));
            None
        })
    }

    pub fn state(&self) -> Option<State> {
        if let Occasion::While(state) = self { Some(*state) } else { None }
    }

    pub fn word(&self) -> &str {
        match self {
            Occasion::Event(name) => name,
            _ => OF_THE_HOST.iter().find(|(_, own)| own == self).map_or("", |(word, _)| word),
        }
    }
}

pub(super) fn read_events(reader: &mut Reader) -> Vec<(String, Script)> {
    reader.entries("events", |name, given| {
        if given.layer == Layer::Override && given.value.as_boolean() == Some(false) {
            return None;
        }
        given.await_event(name);
        Some((name.to_owned(), given.script()?))
    })
}
