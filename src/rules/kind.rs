//! The kinds of definition, and what can be wrong with a name for one.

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

    pub fn noun(self) -> &'static str {
        self.folder().trim_end_matches('s')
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
}
