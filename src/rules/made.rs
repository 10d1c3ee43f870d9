//! A list of definitions that a file has made of data. It stays outside the VM, and an entry
//! becomes a table only if it has to be read.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLua, Lua, Table};
use serde_json::{Map, Value as Json};

use super::plain;
use crate::limits;

/// The keys that say how a definition is named and what it belongs with. Every load asks each
/// entry for them, and few have any.
const RELATIONS: [&str; 6] = ["overrides", "extends", "like", "aliases", "groups", "pool"];

/// What a file has returned.
pub struct Made {
    pub value: Json,
    /// If that is a sound list of definitions: the id of each, and its relations.
    outline: Option<Vec<(String, Map<String, Json>)>>,
}

impl Made {
    pub fn new(value: Json) -> Made {
        let outline = |entry: &Json| {
            let relations =
                RELATIONS.iter().filter_map(|&key| Some((key.into(), entry.get(key)?.clone())));
            Some((entry.get("id")?.as_str()?.to_owned(), relations.collect()))
        };
        let entries = value.as_array().filter(|all| all.len() <= limits::DEFINITIONS_PER_FILE);
        Made { outline: entries.and_then(|all| all.iter().map(outline).collect()), value }
    }
}

pub struct MadeEntry {
    lua: Lua,
    list: Arc<Made>,
    position: usize,
    /// A fingerprint of all that the file could read.
    pub inputs: i64,
}

impl MadeEntry {
    /// Each with its id. None for anything but a sound list of definitions.
    pub fn all_of(lua: &Lua, list: &Arc<Made>, inputs: i64) -> Option<Vec<(Rc<str>, MadeEntry)>> {
        let entry = |position| MadeEntry { lua: lua.clone(), list: list.clone(), position, inputs };
        let ids = list.outline.as_ref()?.iter().map(|(id, _)| id.as_str().into());
        Some(ids.zip((0..).map(entry)).collect())
    }

    pub fn relation<T: FromLua>(&self, key: &str) -> Option<T> {
        debug_assert!(RELATIONS.contains(&key));
        self.unpack(self.list.outline.as_ref()?[self.position].1.get(key)?).ok()
    }

    pub fn table(&self) -> mlua::Result<Table> {
        self.unpack(&self.list.value[self.position])
    }

    fn unpack<T: FromLua>(&self, value: &Json) -> mlua::Result<T> {
        self.lua.unpack(plain::to_lua(&self.lua, value)?)
    }
}
