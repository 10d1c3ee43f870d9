//! What a hook says of itself when it is written as a table, so that the host need not enter Lua
//! to find out.

use crate::world::DefId;

/// Which of its occasions a hook wants. By default, all.
#[derive(Clone, Debug, Default)]
pub struct Interest {
    pub effects: Effects,
    /// Only changes that begin or end at this HP or below.
    pub hp_at_most: Option<f64>,
    /// For a digest: only when its reader is about to be told.
    pub when_sent: bool,
    /// The verbs, kinds and tags of the commands that it wants, unless it wants any.
    pub commands: Vec<String>,
}

/// The effects that are applied or removed, or that deal a hit.
#[derive(Clone, Debug, Default)]
pub enum Effects {
    #[default]
    Any,
    Matching(Vec<Selector>),
    /// Only hits that no effect has dealt.
    None,
}

/// An `on_tick` that only damages or heals its bearer.
#[derive(Clone, Debug)]
pub struct DeclaredHit {
    pub heals: bool,
    pub amount: HitAmount,
    pub line: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum HitAmount {
    Fixed(f64),
    Field(String),
}

/// An id or a tag. One that matches nothing still loads: another pack may bring it.
#[derive(Clone, Debug, PartialEq)]
pub struct Selector {
    pub word: String,
    pub id: Option<DefId>,
}
