//! The seam, as Lua fills it: arguments into Lua's values, and answers back.

use mlua::{FromLuaMulti, Function, IntoLua, Lua, LuaString, MultiValue, Table, Value as LuaValue};

use super::convert::{Amount, DurationText, span_table};
use super::crossing::lua;
use super::handle::Handle;
use super::stored::{data_from, editable, elements, stored_argument, to_lua};
use super::{console, definitions, members, parts, scope, text};
use crate::engine::mechanics::names;
use crate::engine::state::{
    Application, Arg, DigestLine, Ending, Game, Hit, Origin, Result, Scripts, Statement, Verdict,
    misuse,
};
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::protocol::Evaluated;
use crate::rules::direct::Light;
use crate::rules::values::{finite, shallow_copy};
use crate::rules::{Argument, ArgumentType, Body, CommandDef, Kind, Script, ScriptValue};
use crate::world::stats::{Contribution, Operation};
use crate::world::{Bearer, CharacterId, Data, Duration, Effect, Value};

pub struct LuaScripts;

#[inline]
fn function(script: &Script) -> Result<&Function> {
    match &script.body {
        Body::Function(function) => Ok(function),
        Body::Hit(_) => Err(misuse(format!("{} is no function", script.key))),
    }
}

#[inline]
fn call<T: FromLuaMulti>(game: &Game, script: &Script, args: &[Arg]) -> Result<T> {
    let function = function(script)?;
    Ok(match *args {
        // An effect's own hook, which is most of what runs.
        [Arg::Effect(effect), Arg::Record(bearer)]
            if let (Some(effect), Some(bearer)) =
                (Handle::from(effect).bits()?, Handle::Record(bearer).bits()?) =>
        {
            function.call(Light([effect, bearer]))?
        }
        _ => function.call(arguments(game, args)?)?,
    })
}

#[inline(never)]
fn arguments(game: &Game, args: &[Arg]) -> Result<MultiValue> {
    args.iter().map(|arg| argument(game, arg)).collect()
}

impl Scripts<Game> for LuaScripts {
    fn enter(&self, game: &Game, step: &mut dyn FnMut()) {
        members::enter(game, step);
    }

    fn run(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<()> {
        call(game, script, args)
    }

    fn result(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<ScriptValue>> {
        Ok(call::<Option<LuaValue>>(game, script, args)?.map(ScriptValue))
    }

    fn condition(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<bool> {
        call(game, script, args)
    }

    fn number(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<f64>> {
        Ok(call::<Option<LuaValue>>(game, script, args)?.as_ref().map(finite).transpose()?)
    }

    fn reason(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<Phrase>> {
        Ok(parts::phrase_from(&call(game, script, args)?))
    }

    fn parts(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Vec<Contribution>> {
        match call(game, script, args)? {
            LuaValue::Table(listed) => elements(game, &listed)
                .take(limits::EFFECTS_PER_BEARER)
                .map(|part| parts::from_table(&part?))
                .collect(),
            number => {
                Ok(vec![Contribution::new(phrase!("Formula"), Operation::Add, finite(&number)?)])
            }
        }
    }

    fn character(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Option<CharacterId>> {
        call(game, script, args)
    }

    fn characters(
        &self,
        game: &Game,
        script: &Script,
        args: &[Arg],
    ) -> Result<Option<Vec<CharacterId>>> {
        call::<Option<Table>>(game, script, args)?
            .map(|list| elements(game, &list).collect())
            .transpose()
    }

    fn choices(&self, game: &Game, script: &Script) -> Result<Vec<(Statement, Value)>> {
        let list: Table = call(game, script, &[Arg::Context])?;
        elements(game, &list)
            .take(limits::SUGGESTION_CANDIDATES)
            .map(|one| choice_from(game, one?))
            .collect()
    }

    /// The hook gets a copy, so that its changes to the hit are undone with it if it fails.
    fn alter_hit(&self, game: &Game, script: &Script, args: &[Arg], hit: &Hit) -> Result<Hit> {
        let table = hit_table(game, hit)?;
        let given = ScriptValue(LuaValue::Table(table.clone()));
        call::<()>(game, script, &[args, &[Arg::Given(Some(&given))]].concat())?;
        let Amount(amount) = Amount::of(finite(&table.raw_get("amount")?)?.max(0.0))?;
        Ok(Hit { amount, details: Some(given), effect: hit.effect })
    }

    fn alter_application<'a>(
        &self,
        game: &'a Game,
        script: &Script,
        args: &[Arg],
        bearer: Bearer,
        application: &Application<'a>,
    ) -> Result<Verdict<'a>> {
        let common = &application.def.common;
        let table = lua(game).create_table()?;
        table.raw_set("effect", common.id.as_str())?;
        table.raw_set("definition", definitions::table(game, Kind::Effect, &common.id)?)?;
        table.raw_set("target", bearer)?;
        table.raw_set("source", application.source.filter(|&source| game.exists(source)))?;
        table.raw_set("duration", application.duration().to_string())?;
        table.raw_set("fields", editable(game, &common.fields.overlaid(&application.fields))?)?;
        table.raw_set("secret", application.secret.unwrap_or(application.def.secret))?;
        let given = ScriptValue(LuaValue::Table(table.clone()));
        call::<()>(game, script, &[args, &[Arg::Given(Some(&given))]].concat())?;
        Ok(match table.raw_get("cancel")? {
            LuaValue::Nil | LuaValue::Boolean(false) => {
                Verdict::Proceed(application_from(game, &table, application)?)
            }
            reason => Verdict::Cancel(
                reason
                    .as_string()
                    .map(LuaString::to_string_lossy)
                    .filter(|reason| !reason.is_empty()),
            ),
        })
    }

    fn migrate(&self, game: &Game, script: &Script, fields: &Data, from: u32) -> Result<Data> {
        let stored = editable(game, fields)?;
        let returned: Option<Table> = function(script)?.call((&stored, from))?;
        data_from(&returned.unwrap_or(stored))
    }

    fn arguments(&self, game: &Game, command: &CommandDef, bound: &Data) -> Result<ScriptValue> {
        let (table, no_pairs) = (lua(game).create_table()?, Value::Map(Data::EMPTY));
        for Argument { name, kind, .. } in &command.args {
            if let Some(value) =
                bound.get(name).or((*kind == ArgumentType::Pairs).then_some(&no_pairs))
            {
                table.raw_set(name.as_str(), definitions::argument(game, *kind, value)?)?;
            }
        }
        Ok(ScriptValue(LuaValue::Table(table)))
    }

    fn copy(&self, game: &Game, table: &ScriptValue) -> Result<ScriptValue> {
        Ok(ScriptValue(LuaValue::Table(copy_of(lua(game), Some(table))?)))
    }

    fn compile(&self, game: &Game, pack_position: usize, source: &str) -> Result<Script> {
        console::compile(game, pack_position, source)
    }

    fn evaluate(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Vec<Evaluated>> {
        let values: MultiValue = call(game, script, args)?;
        values.iter().take(limits::VALUES_SHOWN).map(|value| console::show(game, value)).collect()
    }

    fn text(&self, game: &Game, script: &Script, args: &[Arg]) -> Result<Statement> {
        text::label(game, &call(game, script, args)?)
    }

    fn origin(&self, details: Option<&ScriptValue>) -> Origin {
        let Some(ScriptValue(LuaValue::Table(details))) = details else { return Origin::default() };
        let [kind, cause] = ["kind", "cause"].map(|key| details.raw_get(key).ok());
        Origin { kind, cause, source: details.raw_get("source").ok() }
    }
}

fn argument(game: &Game, arg: &Arg) -> Result<LuaValue> {
    let lua = lua(game);
    Ok(match *arg {
        Arg::Record(key) => Handle::Record(key).into_lua(lua)?,
        Arg::Effect(effect) => effect.into_lua(lua)?,
        Arg::Context => Handle::Context.into_lua(lua)?,
        Arg::Word(word) => word.into_lua(lua)?,
        Arg::Stored(value) => to_lua(game, value)?,
        Arg::Given(value) => value.map_or(LuaValue::Nil, |value| value.0.clone()),
        Arg::Details(details) => LuaValue::Table(copy_of(lua, details)?),
        Arg::Part(part) => LuaValue::Table(parts::table(game, part)?),
        Arg::HpChange { from, to, hit } => {
            let change = lua.create_table_from([("from", from), ("to", to)])?;
            change.raw_set("hit", hit.map(|hit| hit_table(game, hit)).transpose()?)?;
            LuaValue::Table(change)
        }
        Arg::Number(number) => LuaValue::Number(number),
        Arg::StatChange { from, to } => {
            LuaValue::Table(lua.create_table_from([("from", from), ("to", to)])?)
        }
        Arg::Hit(hit) => LuaValue::Table(hit_table(game, hit)?),
        Arg::Ending(ending) => LuaValue::Table(ending_table(game, ending)?),
        Arg::Earlier(effect, left) => LuaValue::Table(earlier_table(game, effect, left)?),
        Arg::Digest(lines) => lines
            .iter()
            .map(|line| digest_table(game, line))
            .collect::<Result<Vec<_>>>()?
            .into_lua(lua)?,
        Arg::Objection { reason, effect } => {
            let details = lua.create_table_from([("reason", reason)])?;
            details.raw_set("effect", effect)?;
            details.set_readonly(true);
            LuaValue::Table(details)
        }
    })
}

fn copy_of(lua: &Lua, details: Option<&ScriptValue>) -> mlua::Result<Table> {
    match details {
        Some(ScriptValue(LuaValue::Table(details))) => shallow_copy(lua, details),
        _ => lua.create_table(),
    }
}

fn hit_table(game: &Game, hit: &Hit) -> Result<Table> {
    let table = copy_of(lua(game), hit.details.as_ref())?;
    table.raw_set("amount", hit.amount)?;
    table.raw_set("effect", hit.effect)?;
    Ok(table)
}

fn ending_table(game: &Game, ending: &Ending) -> Result<Table> {
    let table = lua(game).create_table()?;
    table.raw_set("by", ending.by.filter(|&by| game.exists(by)))?;
    table.raw_set("item", ending.item.filter(|&item| game.exists(item)))?;
    table.raw_set("effect", ending.effect.filter(|&effect| game.is_readable(effect.into())))?;
    table.raw_set("event", ending.event)?;
    Ok(table)
}

fn earlier_table(game: &Game, effect: &Effect, left: &Duration) -> Result<Table> {
    let defaults = game.def_of(effect).map(|def| def.common.fields.clone());
    let fields = editable(game, &defaults.unwrap_or_default().overlaid(&effect.fields))?;
    let table = lua(game)
        .create_table_from([("fields", fields), ("remaining", span_table(game, left)?)])?;
    table.raw_set("source", effect.source.filter(|&source| game.exists(source)))?;
    Ok(table)
}

fn digest_table(game: &Game, line: &DigestLine) -> Result<Table> {
    let table = lua(game).create_table()?;
    table.raw_set("definition", definitions::table(game, Kind::Effect, &line.def)?)?;
    let name = line.own_name().unwrap_or_else(|| game.rules.name_of(Kind::Effect, &line.def));
    table.raw_set("name", if line.is_secret { names::UNKNOWN } else { name })?;
    table.raw_set("secret", line.is_secret.then_some(name))?;
    table.raw_set("hp", line.hp)?;
    table.raw_set("stacks", line.stacks)?;
    Ok(table)
}

/// A choice is a word, a handle, a definition, or `{ label, value }`.
fn choice_from(game: &Game, choice: LuaValue) -> Result<(Statement, Value)> {
    let (label, value) = match choice.as_table() {
        Some(table) if table.contains_key("value")? => (table.get("label")?, table.get("value")?),
        Some(definition) => (definition.get("label")?, choice.clone()),
        None => (choice.clone(), choice),
    };
    let label = text::label(game, &label)?;
    Ok((label, stored_argument(game, &value)?.ok_or_else(|| misuse("a choice needs a value"))?))
}

fn application_from<'a>(
    game: &'a Game,
    table: &Table,
    before: &Application<'a>,
) -> Result<Application<'a>> {
    let def = scope::effect(game, &table.raw_get::<String>("effect")?)?;
    let duration: Duration = table.raw_get::<DurationText>("duration")?.parse()?;
    // A field left at its default stays unset, so that it follows edits to the definition.
    let is_set = |name, value| {
        before.fields.get(name).is_some() || before.def.common.fields.get(name) != Some(value)
    };
    let fields = data_from(&table.raw_get("fields")?)?;
    let fields = fields
        .iter()
        .filter(|&(name, value)| def.common.fields.get(name).is_some() && is_set(name, value));
    Ok(Application {
        def,
        duration: if duration == *before.duration() {
            before.duration.clone()
        } else {
            Some(duration)
        },
        source: table.raw_get("source")?,
        fields: fields.map(|(name, value)| (name, value.clone())).collect(),
        improvised: before.improvised.clone(),
        parent: before.parent,
        secret: match table.raw_get("secret")? {
            Some(secret) if secret != before.secret.unwrap_or(before.def.secret) => Some(secret),
            _ => before.secret,
        },
    })
}
