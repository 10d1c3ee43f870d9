//! Definitions as scripts see them: read-only tables of plain values.

use mlua::{Lua, Table, Value as LuaValue};

use super::accounts;
use super::crossing::lua;
use super::stored::{editable, to_lua};
use crate::engine::state::{Game, Result};
use crate::rules::values::shallow_copy;
use crate::rules::{
    ARGUMENT_TYPES, Amount, ArgumentType, CommandDef, Common, Hook, Kind, Occasion, Period, Price,
    Who,
};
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
        (ArgumentType::Person, _) => accounts::person_table(game, value).map(LuaValue::Table),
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
        ("hidden", Value::Bool(common.is_some_and(|def| def.hidden))),
        ("gives_way", Value::Bool(common.is_some_and(|def| def.gives_way))),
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
                ("ends_on", texts(def.ends_on.iter().map(Occasion::word))),
                ("secret", Value::Bool(def.secret)),
                ("cures", texts(cures.map(|item| item.common.id.as_str()))),
            ];
            facts.extend(def.add_by.as_ref().map(|field| ("add_by", Value::text(field))));
            facts.extend(def.every.map(|every| ("every", Value::text(every.to_string()))));
            facts.extend(def.aura.as_ref().map(|aura| ("aura", Value::text(aura.effect.as_str()))));
            facts
        }
        Kind::Item => {
            let def = rules.items.get(id)?;
            let treats = rules.effects.values().filter(|effect| def.cures(effect));
            let mut facts = vec![
                ("treats", texts(treats.map(|effect| effect.common.id.as_str()))),
                ("has_use", Value::Bool(def.has_use())),
                ("consumable", Value::Bool(def.consumable)),
                ("stats", Value::Map(def.stats.clone())),
            ];
            facts.extend(def.slot.as_ref().map(|slot| ("slot", Value::text(slot))));
            facts.extend(price_facts(&def.price));
            facts
        }
        Kind::Place => {
            let Some(def) = rules.places.get(id) else {
                // Whoever is left in a place that has gone needs a way out.
                let start = game.policy.start(rules).or(rules.places.keys().next());
                return Some(vec![("exits", texts(start.map(DefId::as_str)))]);
            };
            vec![
                ("exits", texts(def.exits.iter().map(DefId::as_str))),
                ("for_dead", Value::Bool(def.for_dead)),
            ]
        }
        Kind::Command => command_facts(rules.commands.get(id)?),
        Kind::Stat => vec![("is_pool", Value::Bool(rules.stats.get(id)?.pool.is_some()))],
        Kind::Creature => vec![("stats", Value::Map(rules.creatures.get(id)?.stats.clone()))],
        Kind::Rule => Vec::new(),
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
    let mut facts = vec![
        ("usage", Value::text(def.usage().to_string())),
        ("for_gm", Value::Bool(matches!(def.who, Who::Gm | Who::Moderator | Who::Admin))),
        ("args", Value::List(args.collect())),
    ];
    facts.extend(def.section.as_ref().map(|section| ("section", Value::text(section))));
    facts.extend(price_facts(&def.price));
    facts
}

/// As much of a price as is the same for everyone.
fn price_facts(price: &Price) -> Vec<(&'static str, Value)> {
    let cost = price.cost.iter().filter_map(|(pool, amount)| match amount {
        Amount::Fixed(amount) => Some((pool.as_str(), Value::Number(*amount))),
        Amount::Computed(_) => None,
    });
    let mut facts = vec![("cost", Value::Map(cost.collect()))];
    if let Some(Period::Fixed(length)) = price.cooldown {
        facts.push(("cooldown", Value::text(length.to_string())));
    }
    facts
}
