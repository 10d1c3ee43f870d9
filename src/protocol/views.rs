//! What a client is shown of a world: its commands, its places and a character.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::message::PlaceKey;
use crate::world::Data;

/// A command as a platform's menu lists it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MenuEntry {
    pub verb: String,
    pub description: String,
    pub is_for_admins: bool,
    pub arguments: Vec<MenuArgument>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MenuArgument {
    pub name: String,
    pub description: String,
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
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EffectView {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub implied: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dormant: bool,
    #[serde(skip)]
    pub remaining: String,
    #[serde(skip)]
    pub fields: Data,
}
