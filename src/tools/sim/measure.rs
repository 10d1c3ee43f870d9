//! A Lua expression that is followed through each run.

use std::convert::Infallible;
use std::str::FromStr;

use super::life::When;
use crate::protocol::{Outcome, Snippet};
use crate::world::Value;

#[derive(Clone)]
pub struct Measure {
    pub(super) label: String,
    pub(super) snippet: Snippet,
}

impl FromStr for Measure {
    type Err = Infallible;

    /// `LABEL=` may stand before the expression. As Lua, it would be an assignment.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let is_labelled = |(label, source): &(&str, &str)| {
            !source.starts_with('=')
                && label.chars().all(|c| c.is_alphanumeric() || "_ ".contains(c))
        };
        let (label, source) = text.split_once('=').filter(is_labelled).unwrap_or((text, text));
        Ok(Measure { label: label.trim().to_owned(), snippet: Snippet::typed(source.trim()) })
    }
}

/// What one measure has come to in one run.
#[derive(Default, PartialEq)]
pub struct Readings {
    /// Each change, oldest first. None while it is nil, or fails.
    pub values: Vec<(When, Option<Value>)>,
    /// Why the last reading failed. Earlier ones may, as before a character is made.
    pub failure: Option<String>,
}

impl Readings {
    pub fn note(&mut self, when: When, outcome: &Outcome) {
        let read = match outcome.values().first() {
            _ if outcome.is_refused() => {
                let problem = outcome.events.problems().first();
                Err(problem.map_or_else(|| outcome.last_words(), |problem| problem.cause.clone()))
            }
            None => Err("it has no value".into()),
            Some(first) => match &first.value {
                Some(Value::Bool(_) | Value::Number(_) | Value::Text(_)) => Ok(first.value.clone()),
                None if !first.is_truthy => Ok(None),
                _ => Err("it must be a number, text, or true or false".into()),
            },
        };
        self.failure = read.as_ref().err().cloned();
        let value = read.unwrap_or_default();
        if self.values.last().is_none_or(|(_, last)| *last != value) {
            self.values.push((when, value));
        }
    }

    pub fn last(&self) -> Option<&Value> {
        self.values.last()?.1.as_ref()
    }
}
