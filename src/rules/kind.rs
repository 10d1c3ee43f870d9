//! The kinds of definition, and what can be wrong with a name for one.

use crate::message::translatable;
use crate::world::Stocked;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Effect,
    Item,
    Stat,
    Place,
    Creature,
    Command,
    Rule,
}

impl Kind {
    pub const ALL: [Kind; 7] = [
        Kind::Effect,
        Kind::Item,
        Kind::Stat,
        Kind::Place,
        Kind::Creature,
        Kind::Command,
        Kind::Rule,
    ];

    pub fn folder(self) -> &'static str {
        match self {
            Kind::Effect => "effects",
            Kind::Item => "items",
            Kind::Stat => "stats",
            Kind::Place => "places",
            Kind::Creature => "creatures",
            Kind::Command => "commands",
            Kind::Rule => "rules",
        }
    }

    pub fn of_folder(folder: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.folder() == folder)
    }

    /// How the records that have a definition of this kind are counted.
    pub fn stocked_as(self) -> Option<Stocked> {
        match self {
            Kind::Effect => Some(Stocked::Effect),
            Kind::Item => Some(Stocked::Item),
            Kind::Place => Some(Stocked::Resident),
            Kind::Creature => Some(Stocked::Creature),
            Kind::Command => Some(Stocked::Button),
            Kind::Stat | Kind::Rule => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Kind::Effect => translatable!("effect"),
            Kind::Item => translatable!("item"),
            Kind::Stat => translatable!("stat"),
            Kind::Place => translatable!("place"),
            Kind::Creature => translatable!("creature"),
            Kind::Command => translatable!("command"),
            Kind::Rule => translatable!("rule"),
        }
    }
}

/// Why the name of a definition, a library or a setting means nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NameError {
    #[error("{0}")]
    Ambiguous(String),
    /// It is of a pack that is no dependency.
    #[error("{0}")]
    OutOfReach(String),
    #[error("{0}")]
    Unknown(String),
}

impl NameError {
    /// Whether a dependency that is missing could be the cause.
    pub fn is_absence(&self) -> bool {
        !matches!(self, NameError::Ambiguous(_))
    }
}

/// A word that a file uses for a definition, or for a tag of one.
#[derive(Clone, Debug)]
pub struct Reference {
    pub kind: Kind,
    pub word: String,
    pub file: String,
    pub offset: usize,
    /// Where in the file, if its line does not say enough.
    pub place: String,
}
