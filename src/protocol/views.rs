//! What a client is shown of a world: its commands, its places, a character and Lua's values.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::message::{Phrase, PlaceKey};
use crate::world::{Data, Value};

/// A command as a platform's menu lists it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MenuEntry {
    pub verb: String,
    pub description: Phrase,
    pub is_for_admins: bool,
    pub is_for_tables: bool,
    /// The entry that it goes under, where a menu has little room.
    pub parent: Option<String>,
    pub arguments: Vec<MenuArgument>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MenuArgument {
    pub name: String,
    pub description: Phrase,
    pub input: InputKind,
    pub is_required: bool,
}

/// How an argument is filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    Text,
    /// Text for which the world has suggestions.
    Suggested,
    Integer,
    Number,
    Flag,
    Paste,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlaceEntry {
    pub key: PlaceKey,
    pub name: String,
    pub description: String,
}

/// Its JSON is what `:show` prints under `--json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CharacterView {
    pub name: String,
    pub hp: i64,
    pub alive: bool,
    pub acting: bool,
    pub place: String,
    pub stats: BTreeMap<String, serde_json::Value>,
    pub items: BTreeMap<String, i64>,
    pub effects: Vec<EffectView>,
    /// By `PACK:NAME`, with each handle as its record's name.
    #[serde(skip)]
    pub data: Data,
    #[serde(skip)]
    pub timers: Timers,
}

/// The time that each has left, by `PACK:NAME`.
pub type Timers = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Evaluated {
    /// For people to read.
    pub text: String,
    /// None for nil, and for what cannot be stored.
    pub value: Option<Value>,
    pub is_truthy: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffectView {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub implied: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dormant: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aura_of: Option<String>,
    /// What suppresses or pauses it, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_counted: Option<String>,
    #[serde(skip)]
    pub source: Option<String>,
    #[serde(skip)]
    pub remaining: String,
    #[serde(skip)]
    pub fields: Data,
    #[serde(skip)]
    pub timers: Timers,
}
