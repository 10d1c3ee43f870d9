//! A phrase with its audience and its buttons.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::phrase::Phrase;

/// A user's address, whose form is up to the client that serves them.
pub type UserId = Arc<str>;

/// A place's definition, or empty for the one place of a world that defines none.
pub type PlaceKey = Arc<str>;

/// How much a message matters when not everything can be delivered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Importance {
    Reply,
    /// Stored with its change, and delivered even after a restart.
    #[default]
    Important,
    Normal,
    Routine,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: Phrase,
    pub token: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub select: Option<Select>,
}

impl Button {
    pub fn caption(&self) -> String {
        Self::caption_of(&self.label)
    }

    pub fn caption_of(label: &Phrase) -> String {
        super::words::shorten(&label.to_string(), crate::limits::BUTTON_LABEL_CHARS)
    }
}

/// The select menu that a button is an entry of, on a platform that has them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Select {
    pub prompt: String,
    pub takes_many: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    pub user: UserId,
    pub name: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub to: Vec<UserId>,
    /// The table that it comes from; empty in a shared world.
    pub table: Arc<str>,
    /// Where it was announced, while places are followed. The copy that is to nobody is for
    /// the place's channel, and anyone there may press its buttons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<PlaceKey>,
    /// False when it is for the whole table.
    pub private: bool,
    /// Private, and for a GM: it must never appear in a group.
    pub secret: bool,
    /// Only important messages are stored.
    #[serde(skip)]
    pub importance: Importance,
    pub text: Phrase,
    pub buttons: Vec<Button>,
    /// Whether it waits for an answer in words.
    #[serde(skip)]
    pub is_question: bool,
    /// Whose attention a group's message calls for.
    pub mention: Option<Mention>,
    /// Whether it is the one message of its table that is kept current.
    #[serde(skip)]
    pub is_board: bool,
    /// Its row in the outbox, which is deleted once it has been delivered.
    #[serde(skip)]
    pub stored: Option<i64>,
}

impl Message {
    pub fn private_reply(to: &UserId, text: Phrase) -> Self {
        Self {
            to: vec![to.clone()],
            private: true,
            importance: Importance::Reply,
            text,
            ..Self::default()
        }
    }

    /// A copy for other recipients, made without copying these.
    pub fn addressed_to(&self, to: Vec<UserId>) -> Self {
        Self {
            to,
            table: self.table.clone(),
            place: self.place.clone(),
            text: self.text.clone(),
            buttons: self.buttons.clone(),
            mention: self.mention.clone(),
            ..*self
        }
    }
}
