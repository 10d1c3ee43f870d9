use std::sync::Arc;

use super::survey::Search;
use crate::message::UserId;
use crate::world::{CharacterId, Value};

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

/// Lua to evaluate in a realm. It can do all that a pack can, so no bot sends any.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    /// Expressions, or else statements.
    pub source: String,
    /// Whose file it counts as. By default, the world's main one.
    pub pack: Option<String>,
    /// What `...` is.
    pub argument: Option<Value>,
    /// For dice of its own, which do not give away what the realm's will show.
    pub seed: Option<u64>,
}

impl Snippet {
    /// `in PACK` may stand before the Lua, which cannot itself begin with that word.
    pub fn typed(text: &str) -> Self {
        let split = text.strip_prefix("in ").and_then(|rest| rest.trim_start().split_once(' '));
        let (pack, source) = split.map_or((None, text), |(pack, rest)| (Some(pack.into()), rest));
        Snippet { source: source.into(), pack, ..Snippet::default() }
    }
}

/// Changes a realm, and makes its sender a player there. It is answered once it is committed.
#[derive(Clone, Debug)]
pub enum Command {
    /// A verb if it starts with `/`; otherwise an answer or speech.
    Line(String),
    /// A verb whose arguments come by name, each as it would be typed.
    Call {
        verb: String,
        arguments: Vec<(String, String)>,
    },
    /// The same, with this character for the first argument that takes one, whoever else has its name.
    CallOn {
        character: CharacterId,
        verb: String,
        arguments: Vec<(String, String)>,
    },
    /// The answer to a question, if the sender has been asked one. Otherwise nothing happens.
    Answer(String),
    /// Press the buttons with these tokens as one, with their list arguments joined.
    Press(Vec<String>),
    /// Press the sender's newest button whose label contains this, or is what this has in quotes.
    PressLabel(String),
    /// Open the chat's table, if it is not open yet, with the sender as GM.
    OpenTable,
    /// Have the digests that wait for the sender worded. It is the client's doing, not the user's.
    ReadDigests,
    /// Make the next dice show these faces.
    ForceRolls(Vec<u32>),
    Lua(Snippet),
}

/// Reads a realm. It enrols nobody, writes no row and uses up no die.
#[derive(Clone, Debug)]
pub enum Query {
    /// The whole lines that could complete a partial one.
    Complete(String),
    /// The whole values that could complete one argument.
    Suggest {
        verb: String,
        argument: String,
        typed: String,
    },
    /// A table's board as it stands.
    Board,
    /// The buttons of one message, given the first one's token and how many there were.
    Buttons {
        first: String,
        count: usize,
    },
    /// The character of this name.
    Character(String),
    /// Refused unless the sender is a GM.
    IsGm,
    /// What it changes is dropped.
    Lua(Snippet),
    /// Like those below, it keeps no secrets, so it is for a client that has checked who asks.
    Dossier(CharacterId),
    /// A copy of what is around a character, or of a whole table.
    Surroundings(Option<CharacterId>),
    /// Without a table, of all that are in memory.
    Characters(Search),
    Overview,
    /// Copies of a few realms, to try new rules on.
    Sample,
}

impl Command {
    /// How many characters of it a user has typed.
    pub fn typed_length(&self) -> usize {
        match self {
            Command::Line(text) | Command::Answer(text) => text.chars().count(),
            Command::Call { arguments, .. } | Command::CallOn { arguments, .. } => {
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

impl Request<Query> {
    /// Whether it is answered from the realms that are in memory, and so waits for none.
    pub fn is_of_the_world(&self) -> bool {
        match self.body {
            Query::Characters(_) => self.table.is_empty(),
            Query::Overview | Query::Sample => true,
            _ => false,
        }
    }
}
