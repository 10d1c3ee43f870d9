use crate::message::{Phrase, phrase};

/// Why a request changed nothing. What its sender is told is a message like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoTable,
    /// The database is away, so it is worth sending again.
    Unavailable,
    Banned,
    /// The gate, or a button that is out of date or somebody else's.
    Forbidden,
    /// What was typed is wrong, ambiguous or incomplete.
    Unclear,
    /// A script, a rule of the host or a limit says no.
    Declined,
    /// A script or the host has failed, or the rules do not load.
    Fault,
}

impl Refusal {
    /// What the sender is told of `Unavailable`.
    pub fn unavailable() -> Phrase {
        phrase!("The database is not answering, so nothing was done. Try again in a moment.")
    }
}
