use super::speech::Content;
use crate::message::Phrase;
use crate::protocol::Refusal;
use crate::rules::{NameError, Overrun, ScriptError};
use crate::world::Key;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a mechanic stopped. It is kept small, since every call returns room for one.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(Refused),
    /// A script has asked for something that makes no sense. This is for its author.
    #[error("{0}")]
    Misuse(Box<str>),
    #[error("this {} no longer exists", .0.noun())]
    Gone(Key),
    #[error(transparent)]
    Overrun(#[from] Overrun),
    /// It has passed through a script, and may have begun as any of the others.
    #[error("{0}")]
    Script(Box<ScriptError>),
}

/// A command is turned down. From a hook, which has nobody to tell, this is a problem.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .content.statement.whole)]
pub struct Refused {
    pub why: Refusal,
    pub content: Box<Content>,
}

impl Error {
    pub fn refused(why: Refusal, content: impl Into<Content>) -> Error {
        Error::Refused(Refused { why, content: Box::new(content.into()) })
    }

    pub fn refusal(&self) -> Option<&Refused> {
        match self {
            Error::Refused(refused) => Some(refused),
            Error::Script(error) => error.cause(),
            _ => None,
        }
    }

    pub fn overrun(&self) -> Option<Overrun> {
        match self {
            Error::Overrun(overrun) => Some(*overrun),
            Error::Script(error) => error.cause().copied(),
            _ => None,
        }
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Error {
        misuse(error)
    }
}

/// A rule of the host, or one of its limits, says no.
pub fn decline(reason: Phrase) -> Error {
    Error::refused(Refusal::Declined, reason)
}

#[cold]
pub fn misuse(cause: impl ToString) -> Error {
    Error::Misuse(cause.to_string().into())
}
