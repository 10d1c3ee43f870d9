//! What staff are shown of a world as a whole, and of any character in it.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::views::CharacterView;
use crate::message::UserId;
use crate::world::stats::Contribution;
use crate::world::{CharacterId, Date, DefId, HistoryEntry, Stock};

/// Of the realms that are in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overview {
    pub date: Date,
    pub realms: usize,
    pub players: usize,
    pub living: usize,
    pub dead: usize,
    pub stock: Stock,
    /// Since the rules last loaded, by the noun of a definition's kind and its id.
    pub script_time: Vec<(&'static str, DefId, Duration)>,
}

/// A page of characters, by table and then by name.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The start of a character's name or of a player's, or a player's id.
    pub text: String,
    /// The last of the page before, as its table, name and id.
    pub after: Option<(Arc<str>, Arc<str>, CharacterId)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listed {
    pub id: CharacterId,
    pub table: Arc<str>,
    pub name: Arc<str>,
    pub hp: i64,
    pub alive: bool,
    pub place: String,
    /// The name and the id.
    pub player: Option<(Arc<str>, UserId)>,
    /// The first few that are stored on it.
    pub effects: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dossier {
    pub listed: Listed,
    pub view: CharacterView,
    pub max_hp: Option<i64>,
    pub stats: Vec<StatView>,
    pub items: Vec<ItemView>,
    /// For what ticks have done since its last entry.
    pub now: HistoryEntry,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StatView {
    pub id: DefId,
    pub name: String,
    pub base: f64,
    pub parts: Vec<Contribution>,
    pub total: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemView {
    pub id: DefId,
    pub name: String,
    pub count: i64,
    pub equipped: bool,
    /// The item that it is in.
    pub inside: Option<String>,
    pub effects: Vec<String>,
}
