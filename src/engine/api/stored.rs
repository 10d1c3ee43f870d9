//! Stored values on their way to Lua and back.

use mlua::{FromLua, IntoLua, Lua, Table, Value as LuaValue};

use super::crossing::{charge, lua, with_game};
use super::handle::Handle;
use crate::engine::state::{Game, Result, Statement, misuse};
use crate::world::{Data, Value};

/// In the registry: the metatable of a list that has a handle whose record is gone.
const WITH_GAPS: &str = "with_gaps";

pub fn install(lua: &Lua) -> mlua::Result<()> {
    let next = lua.create_function(|_, (list, last): (Table, usize)| {
        with_game(|game| {
            for position in last + 1..=list.raw_len() {
                let element = list.raw_get(position)?;
                if !is_gone(game, &element) {
                    return Ok((Some(position), element));
                }
                charge(game, 1)?;
            }
            Ok((None, LuaValue::Nil))
        })
    })?;
    let iterate = lua.create_function(move |_, list: Table| Ok((next.clone(), list, 0)))?;
    let metatable = lua.create_table_from([("__iter", iterate)])?;
    metatable.raw_set("__gaps", true)?;
    metatable.set_readonly(true);
    lua.set_named_registry_value(WITH_GAPS, metatable)
}

pub fn is_gone(game: &Game, value: &LuaValue) -> bool {
    Handle::within(value).and_then(|handle| handle.key()).is_some_and(|key| !game.is_readable(key))
}

/// A list's elements, as `ipairs` gives them.
pub fn elements<T: FromLua>(game: &Game, list: &Table) -> impl Iterator<Item = Result<T>> {
    let has_gaps = list.metatable().is_some_and(|own| own.raw_get("__gaps").unwrap_or(false));
    let present = list.sequence_values().filter(move |element| {
        !has_gaps || !element.as_ref().is_ok_and(|element| is_gone(game, element))
    });
    present.map(|element| Ok(lua(game).unpack(element?)?))
}

/// Its tables are read-only, because a change to a copy would be lost. A handle whose record is
/// gone is nil, except in a list, where it keeps its position.
pub fn to_lua(game: &Game, value: Option<&Value>) -> Result<LuaValue> {
    let table = match value {
        Some(Value::Map(data)) => editable(game, data)?,
        Some(Value::List(values)) => list(game, values)?,
        Some(Value::Handle { key }) => {
            return Ok(game.exists(*key).then_some(Handle::Record(*key)).into_lua(lua(game))?);
        }
        Some(Value::Phrase { phrase }) => {
            return Ok(Statement::from((**phrase).clone()).into_lua(lua(game))?);
        }
        plain => return Ok(plain_to_lua(lua(game), plain)?),
    };
    table.set_readonly(true);
    Ok(LuaValue::Table(table))
}

/// A flag, a number or text, which needs no game.
pub fn plain_to_lua(lua: &Lua, value: Option<&Value>) -> mlua::Result<LuaValue> {
    Ok(match value {
        Some(Value::Bool(flag)) => LuaValue::Boolean(*flag),
        Some(Value::Number(number)) => LuaValue::Number(*number),
        Some(Value::Text(text)) => LuaValue::String(lua.create_string(&**text)?),
        _ => LuaValue::Nil,
    })
}

fn list(game: &Game, values: &[Value]) -> Result<Table> {
    let list = lua(game).create_table_with_capacity(values.len(), 0)?;
    for value in values {
        match value {
            Value::Handle { key } if !game.exists(*key) => {
                list.raw_push(Handle::Record(*key))?;
                list.set_metatable(lua(game).named_registry_value(WITH_GAPS)?)?;
            }
            _ => list.raw_push(to_lua(game, Some(value))?)?,
        }
    }
    Ok(list)
}

/// Named values as a table whose top level can be changed.
pub fn editable(game: &Game, data: &Data) -> Result<Table> {
    let table = lua(game).create_table()?;
    for (name, value) in data.iter() {
        table.raw_set(name, to_lua(game, Some(value))?)?;
    }
    Ok(table)
}

pub fn to_stored(value: &LuaValue) -> Result<Option<Value>> {
    Ok(crate::rules::values::to_stored(value, |value| match Handle::within(value) {
        Some(Handle::Record(key)) => Some(Value::handle(key)),
        Some(_) => None,
        // A secret would not stay one.
        None => {
            let text = value.as_userdata()?.borrow_scoped(Statement::clone).ok()?;
            text.is_open().then(|| Value::Phrase { phrase: text.whole.into() })
        }
    })?)
}

/// Like `to_stored`, but a definition stands for its id, and a stored list has no gaps.
pub fn stored_argument(game: &Game, value: &LuaValue) -> Result<Option<Value>> {
    match value.as_table().filter(|table| table.is_readonly()) {
        Some(table) if table.contains_key("id")? && table.contains_key("kind")? => {
            to_stored(&table.raw_get("id")?)
        }
        Some(list) if list.raw_len() > 0 && list.metatable().is_some() => {
            let present = elements(game, list).collect::<Result<Vec<LuaValue>>>()?;
            to_stored(&present.into_lua(lua(game))?)
        }
        _ => to_stored(value),
    }
}

pub fn data_from(table: &Table) -> Result<Data> {
    match to_stored(&LuaValue::Table(table.clone()))? {
        Some(Value::Map(data)) => Ok(data),
        _ => Err(misuse("expected a table with named keys")),
    }
}
