//! Messages and problems, as templates take them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::message::{Message, Problem, Span, UserId};
use crate::protocol::Outcome;

#[derive(Clone, Serialize)]
pub struct Said {
    pub to: Vec<UserId>,
    pub spans: Vec<Span>,
    /// Each label with its token.
    pub buttons: Vec<(String, String)>,
}

impl Said {
    pub fn of(message: &Message) -> Self {
        let buttons = message.buttons.iter().map(|it| (it.caption(), it.token.clone())).collect();
        Said { to: message.to.clone(), spans: message.text.word().spans().into(), buttons }
    }
}

/// What came of a form. It is shown once, on the page that follows.
#[derive(Clone, Default, Serialize)]
pub struct Flash {
    pub is_bad: bool,
    pub text: Option<String>,
    pub said: Vec<Said>,
    /// The table that its buttons belong to.
    pub table: String,
    pub problems: Vec<Problem>,
    /// The fields of a form that was refused, to fill it with again.
    pub fields: BTreeMap<String, String>,
}

impl Flash {
    pub fn good(text: impl Into<String>) -> Self {
        Flash { text: Some(text.into()), ..Flash::default() }
    }

    pub fn bad(text: impl Into<String>) -> Self {
        Flash { is_bad: true, ..Flash::good(text) }
    }

    pub fn of(outcome: &Outcome, table: &str) -> Self {
        let said = Vec::from_iter(outcome.events.messages().map(Said::of));
        let text = (said.is_empty() && !outcome.is_refused()).then(|| "Done.".into());
        Flash { is_bad: outcome.is_refused(), text, said, table: table.into(), ..Flash::default() }
    }
}
