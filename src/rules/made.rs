//! A list of definitions that a file has made of data. It stays outside the VM, and an entry
//! becomes a table only if it has to be read.

use std::sync::Arc;

use mlua::{FromLua, Lua, Table};
use serde_json::Value as Json;

use super::plain;
use crate::limits;

pub struct MadeEntry {
    lua: Lua,
    list: Arc<Json>,
    position: usize,
    pub id: String,
    /// A fingerprint of all that the file could read.
    pub inputs: i64,
}

impl MadeEntry {
    /// None for anything but a sound list of definitions.
    pub fn all_of(lua: &Lua, list: &Arc<Json>, inputs: i64) -> Option<Vec<MadeEntry>> {
        let entries = list.as_array().filter(|all| all.len() <= limits::DEFINITIONS_PER_FILE)?;
        let entry = |(position, entry): (usize, &Json)| {
            let id = entry.get("id")?.as_str()?.to_owned();
            Some(MadeEntry { lua: lua.clone(), list: list.clone(), position, id, inputs })
        };
        entries.iter().enumerate().map(entry).collect()
    }

    pub fn get<T: FromLua>(&self, key: &str) -> Option<T> {
        self.unpack(self.list[self.position].get(key)?).ok()
    }

    pub fn table(&self) -> mlua::Result<Table> {
        self.unpack(&self.list[self.position])
    }

    fn unpack<T: FromLua>(&self, value: &Json) -> mlua::Result<T> {
        self.lua.unpack(plain::to_lua(&self.lua, value)?)
    }
}
