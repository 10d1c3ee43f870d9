use serde::{Deserialize, Serialize};

use super::{CharacterId, Duration, Edge, EncounterId, Key, Moment};

/// When an effect ends. Holding the end, not what is left, means that an
/// effect's record does not change as it ages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Deadline {
    Never,
    /// Once the bearer's tick counter reaches this.
    Tick(i64),
    At(Moment),
    /// Just before the turn reaches this slot of the order in this round.
    Round {
        encounter: EncounterId,
        slot: u32,
        round: i64,
    },
    /// At an edge of a character's next turn.
    Turn {
        character: CharacterId,
        edge: Edge,
        /// Whether that turn has begun.
        begun: bool,
        /// The end while the character is in no encounter.
        otherwise: Option<Moment>,
    },
    /// What was left when the effect was paused, or its definition went away.
    Paused(Duration),
}

impl Deadline {
    pub fn moment(&self) -> Option<Moment> {
        match *self {
            Deadline::At(moment) => Some(moment),
            Deadline::Turn { otherwise, .. } => otherwise,
            _ => None,
        }
    }

    /// The record whose turns decide this deadline.
    pub fn anchor(&self) -> Option<Key> {
        match *self {
            Deadline::Round { encounter, .. } => Some(encounter.into()),
            Deadline::Turn { character, .. } => Some(character.into()),
            _ => None,
        }
    }
}
