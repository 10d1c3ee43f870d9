//! Why an effect ends, and through whom.

use crate::world::{CharacterId, EffectId, ItemId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Expired,
    Cured,
    Removed,
    Replaced,
    Death,
}

impl Reason {
    pub const ALL: [Reason; 5] =
        [Self::Expired, Self::Cured, Self::Removed, Self::Replaced, Self::Death];

    pub fn word(self) -> &'static str {
        match self {
            Self::Expired => "expired",
            Self::Cured => "cured",
            Self::Removed => "removed",
            Self::Replaced => "replaced",
            Self::Death => "death",
        }
    }
}

/// What `on_remove` is told.
#[derive(Clone, Copy)]
pub struct Ending<'a> {
    pub reason: Reason,
    pub by: Option<CharacterId>,
    pub item: Option<ItemId>,
    /// Its parent, its replacement, or the effect whose hook removed it.
    pub effect: Option<EffectId>,
    /// One of its `ends_on`, `parent` or `opposite`.
    pub event: Option<&'a str>,
}

impl From<Reason> for Ending<'_> {
    fn from(reason: Reason) -> Self {
        Ending { reason, by: None, item: None, effect: None, event: None }
    }
}
