//! A phrase with its audience and its buttons.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::language::Language;
use super::phrase::{Phrase, phrase};
use super::translator::Translator;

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
        self.caption_in(Translator::source())
    }

    pub fn caption_in(&self, translator: &Translator) -> String {
        Self::caption_of(&self.label, translator)
    }

    pub fn caption_of(label: &Phrase, translator: &Translator) -> String {
        super::words::shorten(
            &label.word_in(translator).to_string(),
            crate::limits::BUTTON_LABEL_CHARS,
        )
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Line,
    Paste,
}

#[derive(Debug, Default, PartialEq)]
pub struct Crowd {
    pub except: FxHashSet<UserId>,
    /// How many messages this one stands for, if it is the line that does.
    pub skipped: usize,
    /// Whether it is told to everyone, however much is said after it.
    pub is_pinned: bool,
}

/// A text that goes as a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub name: &'static str,
    pub text: Arc<str>,
}

impl Crowd {
    pub fn includes(&self, user: &UserId) -> bool {
        !self.except.contains(user)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub to: Vec<UserId>,
    /// The table that it comes from; empty in a shared world.
    pub table: Arc<str>,
    /// The one that its table has chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// Where it was announced, while places are followed. The copy that is to nobody is for
    /// the place's channel, and anyone there may press its buttons.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<PlaceKey>,
    /// Set when it is for all who are in that place, and they are too many to list. `to` lists
    /// them only for clients that do not follow where everyone is.
    #[serde(skip)]
    pub crowd: Option<Arc<Crowd>>,
    /// False when it is for the whole table.
    pub private: bool,
    /// Private, and for a GM: it must never appear in a group.
    pub secret: bool,
    /// Only important messages are stored.
    #[serde(skip)]
    pub importance: Importance,
    pub text: Phrase,
    pub buttons: Vec<Button>,
    /// What it waits for, if it waits for an answer in words.
    #[serde(skip)]
    pub question: Option<Question>,
    /// Whose attention a group's message calls for.
    pub mention: Option<Mention>,
    /// Whether it is the one message of its table that is kept current.
    #[serde(skip)]
    pub is_board: bool,
    /// Whose speech it is, for those who ignore them.
    #[serde(skip)]
    pub speaker: Option<UserId>,
    #[serde(skip)]
    pub attachment: Option<Attachment>,
    /// Whether it is a refusal in a fight, which costs dearly if it goes unnoticed.
    #[serde(skip)]
    pub is_alert: bool,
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

    /// The line that stands for so many earlier messages to the same crowd.
    pub fn skipping(&self, skipped: usize) -> Self {
        Self {
            place: self.place.clone(),
            crowd: Some(Crowd { skipped, ..Crowd::default() }.into()),
            private: true,
            importance: Importance::Normal,
            text: phrase!("A lot is happening here. Messages skipped: {skipped}.", skipped),
            ..Self::default()
        }
    }

    /// A copy for other recipients, made without copying these.
    pub fn addressed_to(&self, to: Vec<UserId>) -> Self {
        Self {
            to,
            table: self.table.clone(),
            language: self.language.clone(),
            place: self.place.clone(),
            crowd: self.crowd.clone(),
            text: self.text.clone(),
            buttons: self.buttons.clone(),
            mention: self.mention.clone(),
            speaker: self.speaker.clone(),
            attachment: self.attachment.clone(),
            ..*self
        }
    }
}
