use std::sync::Arc;

use crate::message::UserId;

#[derive(Clone, Debug)]
pub struct Sender {
    pub user: UserId,
    pub name: Arc<str>,
    pub is_admin: bool,
}

/// A command or a query, with who sends it and to which realm.
#[derive(Clone, Debug)]
pub struct Request<Body> {
    pub sender: Sender,
    /// The chat whose table is meant. A shared world ignores it.
    pub table: Arc<str>,
    pub body: Body,
}

/// Changes a realm, and makes its sender a player there. It is answered once it is committed.
#[derive(Clone, Debug)]
pub enum Command {
    /// A verb if it starts with `/`; otherwise an answer or speech.
    Line(String),
    /// A verb whose arguments come by name, each as it would be typed.
    Call { verb: String, arguments: Vec<(String, String)> },
    /// The answer to a question, if the sender has been asked one. Otherwise nothing happens.
    Answer(String),
    /// Press the buttons with these tokens as one, with their list arguments joined.
    Press(Vec<String>),
    /// Press the sender's newest button whose label contains this.
    PressLabel(String),
    /// Open the chat's table, if it is not open yet, with the sender as GM.
    OpenTable,
    /// Make the next dice show these faces.
    ForceRolls(Vec<u32>),
}

/// Reads a realm. It enrols nobody, writes no row and uses up no die.
#[derive(Clone, Debug)]
pub enum Query {
    /// The whole lines that could complete a partial one.
    Complete(String),
    /// The whole values that could complete one argument.
    Suggest { verb: String, argument: String, typed: String },
    /// A table's board as it stands.
    Board,
    /// The buttons of one message, given the first one's token and how many there were.
    Buttons { first: String, count: usize },
    /// The character of this name.
    Character(String),
    /// Refused unless the sender is a GM.
    IsGm,
}

impl Command {
    /// How many characters of it a user has typed.
    pub fn typed_length(&self) -> usize {
        match self {
            Command::Line(text) | Command::Answer(text) => text.chars().count(),
            Command::Call { arguments, .. } => {
                arguments.iter().map(|(_, text)| text.chars().count()).sum()
            }
            _ => 0,
        }
    }

    pub fn is_press(&self) -> bool {
        matches!(self, Command::Press(_) | Command::PressLabel(_))
    }
}

impl Query {
    /// How many characters of it a user has typed.
    pub fn typed_length(&self) -> usize {
        match self {
            Query::Complete(text) | Query::Suggest { typed: text, .. } | Query::Character(text) => {
                text.chars().count()
            }
            _ => 0,
        }
    }
}
