//! Definitions as scripts see them: read-only tables of plain values.

use mlua::{Lua, Table, Value as LuaValue};

use super::crossing::lua;
use super::stored::{editable, to_lua};
use crate::engine::state::{Game, Result};
use crate::rules::values::shallow_copy;
use crate::rules::{ARGUMENT_TYPES, ArgumentType, CommandDef, Common, Hook, Kind, Who};
use crate::world::{Data, DefId, Value};

/// In the registry: the table of each definition that a script has asked for.
const DEFINITIONS: &str = "definitions";

pub fn install(lua: &Lua) -> mlua::Result<()> {
    lua.set_named_registry_value(DEFINITIONS, lua.create_table()?)
}

/// A command's argument. Its tables are the command's own, for its `before` hooks to change.
pub fn argument(game: &Game, kind: ArgumentType, value: &Value) -> Result<LuaValue> {
    match (kind, value) {
        (ArgumentType::Definition(kind), Value::Text(id)) => {
            table(game, kind, &DefId(id.clone())).map(LuaValue::Table)
        }
        (ArgumentType::Definition(_), Value::Map(own)) => {
            improvised(game, own).map(LuaValue::Table)
        }
        _ => to_lua(game, Some(value))
            .inspect(|own| _ = own.as_table().inspect(|own| own.set_readonly(false))),
    }
}

fn texts<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Value {
    Value::List(texts.into_iter().map(Value::text).collect())
}

/// The same table each time, so that definitions compare equal. One that
/// is gone has `missing` set.
pub fn table(game: &Game, kind: Kind, id: &DefId) -> Result<Table> {
    let key = format!("{}/{id}", kind.noun());
    let made: Table = lua(game).named_registry_value(DEFINITIONS)?;
    if let Some(known) = made.raw_get(key.as_str())? {
        return Ok(known);
    }
    let common = game.rules.common(kind, id.as_str());
    let name = game.rules.name_of(kind, id);
    let mut facts: Data = [
        ("id", Value::text(id.as_str())),
        ("key", Value::text(id.bare())),
        ("kind", Value::text(kind.noun())),
        ("name", Value::text(name)),
        ("label", Value::text(common.map_or(name.to_owned(), Common::label))),
        ("missing", Value::Bool(common.is_none())),
        (
            "tags",
            Value::Map(
                common
                    .into_iter()
                    .flat_map(|def| &def.tags)
                    .map(|tag| (tag.as_str(), Value::Bool(true)))
                    .collect(),
            ),
        ),
        ("fields", Value::Map(common.map(|def| def.fields.clone()).unwrap_or_default())),
    ]
    .into_iter()
    .chain(particulars(game, kind, id).unwrap_or_default())
    .collect();
    facts.set("icon", common.and_then(|def| def.icon.as_ref()).map(Value::text));
    facts.set("description", common.and_then(|def| def.description.as_ref()).map(Value::text));
    let table: Table = lua(game).unpack(to_lua(game, Some(&Value::Map(facts)))?)?;
    made.raw_set(key, LuaValue::Table(table.clone()))?;
    Ok(table)
}

/// The definition that `own` has the `id` of, under the `name` that an instance was given.
fn improvised(game: &Game, own: &Data) -> Result<Table> {
    let own = editable(game, own)?;
    let (id, name): (String, String) = (own.raw_get("id")?, own.raw_get("name")?);
    let table = shallow_copy(lua(game), &table(game, Kind::Effect, &DefId(id.into()))?)?;
    table.raw_set("label", name.as_str())?;
    table.raw_set("name", name)?;
    table.raw_set("improvised", true)?;
    table.set_readonly(true);
    Ok(table)
}

fn particulars(game: &Game, kind: Kind, id: &DefId) -> Option<Vec<(&'static str, Value)>> {
    let rules = &game.rules;
    Some(match kind {
        Kind::Effect => {
            let def = rules.effects.get(id)?;
            let cures = rules.items.values().filter(|item| item.cures(def));
            let mut facts = vec![
                ("duration", Value::text(def.duration.to_string())),
                ("ticks", Value::Bool(!def.common.hooks.get(Hook::Tick).is_empty())),
                ("implies", texts(def.implies.iter().map(|implied| implied.effect.as_str()))),
                ("cures", texts(cures.map(|item| item.common.id.as_str()))),
            ];
            facts.extend(def.every.map(|every| ("every", Value::text(every.to_string()))));
            facts
        }
        Kind::Item => {
            let def = rules.items.get(id)?;
            let treats = rules.effects.values().filter(|effect| def.cures(effect));
            let mut facts = vec![
                ("treats", texts(treats.map(|effect| effect.common.id.as_str()))),
                ("has_use", Value::Bool(def.has_use())),
                ("consumable", Value::Bool(def.consumable)),
            ];
            facts.extend(def.slot.as_ref().map(|slot| ("slot", Value::text(slot))));
            facts
        }
        Kind::Place => {
            let def = rules.places.get(id)?;
            vec![
                ("exits", texts(def.exits.iter().map(DefId::as_str))),
                ("for_dead", Value::Bool(def.for_dead)),
            ]
        }
        Kind::Command => command_facts(rules.commands.get(id)?),
        Kind::Stat | Kind::Creature | Kind::Rule => Vec::new(),
    })
}

fn command_facts(def: &CommandDef) -> Vec<(&'static str, Value)> {
    let args = def.args.iter().map(|argument| {
        let kind =
            ARGUMENT_TYPES.iter().find(|(_, kind)| *kind == argument.kind).map(|(name, _)| *name);
        let texts = [
            ("name", Some(argument.name.as_str())),
            ("type", kind),
            ("description", argument.description.as_deref()),
        ];
        Value::Map(
            texts.into_iter().filter_map(|(key, text)| Some((key, Value::text(text?)))).collect(),
        )
    });
    vec![
        ("usage", Value::text(def.usage())),
        ("for_gm", Value::Bool(matches!(def.who, Who::Gm | Who::Admin))),
        ("args", Value::List(args.collect())),
    ]
}
