//! Why a name or a value was not accepted.

use super::reach;
use crate::engine::mechanics::{names, typing};
use crate::engine::state::{Content, Error, Game, Result};
use crate::limits;
use crate::message::words::Closeness;
use crate::message::{Phrase, phrase, words};
use crate::protocol::Refusal;
use crate::world::Value;

/// What an argument could be, with its label.
pub type Choice = (Phrase, Value);

/// Suggestions are dear, so they wait until a miss is reported.
#[derive(Clone)]
pub enum Miss {
    Invalid(Phrase),
    NoCharacter(String),
    Unknown {
        what: Phrase,
        typed: String,
        among: Vec<String>,
    },
    /// Each option has the value that the whole argument would take.
    Ambiguous {
        typed: String,
        options: Vec<Choice>,
    },
}

/// With whether it was named exactly.
pub type Found<T> = Result<(T, bool), Miss>;

/// The one best match and whether it is exact, or the choice between several.
pub fn single<T: Clone>(
    typed: &str,
    matches: (Closeness, Vec<T>),
    option: impl Fn(&T) -> Choice,
) -> Found<T> {
    match matches.1.as_slice() {
        [only] => Ok((only.clone(), matches.0 <= Closeness::Folded)),
        several => {
            let options = several.iter().take(limits::PICKER_BUTTONS).map(option).collect();
            Err(Miss::Ambiguous { typed: typed.to_owned(), options })
        }
    }
}

impl Miss {
    pub fn explain(&self, game: &Game) -> Phrase {
        match self {
            Miss::Invalid(cause) => cause.clone(),
            Miss::NoCharacter(typed) => {
                let reachable = reach::characters(game, limits::SUGGESTION_CANDIDATES).into_iter();
                let names = reachable.flat_map(|id| names::of_bearer(game, id.into()));
                let names = names.map(|name| typing::shown(game, &name));
                let (name, hint) = (words::quote(typed), words::hint(typed, names));
                phrase!("Nobody here is called {name}.{hint}", name, hint)
            }
            Miss::Unknown { what, typed, among } => {
                let (name, hint) = (words::quote(typed), words::hint(typed, among));
                phrase!("There is no {what} called {name}.{hint}", what = what.clone(), name, hint)
            }
            Miss::Ambiguous { typed, options } => {
                let options = Phrase::alternatives(options.iter().map(|(label, _)| label.clone()));
                phrase!(
                    "Which do you mean by {name}: {options}?",
                    name = words::quote(typed),
                    options
                )
            }
        }
    }
}

pub fn unclear(content: impl Into<Content>) -> Error {
    Error::refused(Refusal::Unclear, content)
}
