//! Checks on Lua's values, and copying them for storing.

use mlua::{Error, Lua, Result, Table, Value as LuaValue};

use crate::limits;
use crate::message::words;
use crate::world::Value;

/// Copies a Lua value for storing. `own` copies the host's own values, such as handles.
pub fn to_stored(value: &LuaValue, own: OwnValues) -> Result<Option<Value>> {
    if value.is_nil() {
        return Ok(None);
    }
    Copier { own, bytes: 0 }.copy(value, 0).map(Some)
}

type OwnValues = fn(&LuaValue) -> Option<Value>;

struct Copier {
    own: OwnValues,
    bytes: usize,
}

impl Copier {
    fn copy(&mut self, value: &LuaValue, depth: usize) -> Result<Value> {
        self.spend(8)?;
        match value {
            LuaValue::Boolean(flag) => Ok(Value::Bool(*flag)),
            LuaValue::Integer(_) | LuaValue::Number(_) => finite(value).map(Value::Number),
            LuaValue::String(text) => self.text(text).map(Value::text),
            LuaValue::Table(_) if depth == limits::DATA_DEPTH => Err(Error::runtime(format!(
                "a stored table cannot contain itself or nest more than {} deep",
                limits::DATA_DEPTH
            ))),
            LuaValue::Table(table) => self.table(table, depth + 1),
            LuaValue::LightUserData(_) | LuaValue::UserData(_) => {
                let own = (self.own)(value);
                let own =
                    own.ok_or_else(|| Error::runtime("this kind of value cannot be stored"))?;
                self.spend(own.weight() - 8).map(|()| own)
            }
            other => Err(Error::runtime(format!("a {} cannot be stored", other.type_name()))),
        }
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Value> {
        let length = table.raw_len();
        let mut named = Vec::new();
        table.for_each(|key: LuaValue, value: LuaValue| {
            match &key {
                LuaValue::String(name) if length == 0 && !name.as_bytes().starts_with(b"$") => {
                    named.push((self.text(name)?, self.copy(&value, depth)?));
                }
                LuaValue::Integer(position) if (1..=length as i64).contains(position) => {}
                _ => {
                    let rule = "a stored table is a list without gaps, \
                        or has text keys that do not start with $";
                    return Err(Error::runtime(rule));
                }
            }
            Ok(())
        })?;
        if length == 0 {
            return Ok(Value::Map(named.into_iter().collect()));
        }
        let elements = (1..=length).map(|position| self.copy(&table.raw_get(position)?, depth));
        elements.collect::<Result<_>>().map(Value::List)
    }

    fn text(&mut self, text: &mlua::LuaString) -> Result<String> {
        self.spend(text.as_bytes().len())?;
        let valid = text.to_str().map_err(|_| Error::runtime("stored text must be valid UTF-8"))?;
        Ok(valid.to_owned())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        check_weight(self.bytes)
    }
}

pub fn check_weight(bytes: usize) -> Result<()> {
    if bytes > limits::DATA_BYTES {
        return Err(Error::runtime(format!(
            "a record stores at most {} KiB",
            limits::DATA_BYTES >> 10
        )));
    }
    Ok(())
}

pub fn finite(value: &LuaValue) -> Result<f64> {
    match *value {
        LuaValue::Integer(number) => Ok(number as f64),
        LuaValue::Number(number) if number.is_finite() => Ok(number),
        LuaValue::Number(_) => Err(Error::runtime("expected a finite number, not NaN or infinity")),
        _ => Err(Error::runtime(format!("expected a number, not {}", describe(value)))),
    }
}

/// A value as an error message names it.
pub fn describe(value: &LuaValue) -> String {
    match value {
        LuaValue::Nil => "nil".into(),
        LuaValue::Boolean(flag) => flag.to_string(),
        LuaValue::Integer(number) => format!("the number {number}"),
        LuaValue::Number(number) => format!("the number {number}"),
        LuaValue::String(text) => format!("the text {}", words::quote(&text.to_string_lossy())),
        LuaValue::LightUserData(_) => "a handle".into(),
        other => format!("a {}", other.type_name()),
    }
}

pub fn shallow_copy(lua: &Lua, table: &Table) -> Result<Table> {
    let copy = lua.create_table()?;
    table.for_each(|key: LuaValue, value: LuaValue| copy.raw_set(key, value))?;
    Ok(copy)
}

/// Makes a table read-only, with every table that it leads to.
pub fn freeze(root: LuaValue) -> Result<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending = vec![root];
    while let Some(value) = pending.pop() {
        let LuaValue::Table(table) = value else { continue };
        if seen.insert(table.to_pointer()) {
            table.set_readonly(true);
            pending.extend(table.metatable().map(LuaValue::Table));
            table.for_each(|key: LuaValue, value: LuaValue| {
                pending.extend([key, value].into_iter().filter(LuaValue::is_table));
                Ok(())
            })?;
        }
    }
    Ok(())
}
