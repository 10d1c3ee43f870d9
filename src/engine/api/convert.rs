//! Checks on what scripts hand to the host.

use std::hint::cold_path;
use std::sync::Arc;

use mlua::{FromLua, Lua, Table, Value as LuaValue};

use super::crossing::lua;
use super::stored::{data_from, stored_argument};
use crate::engine::mechanics::deadlines;
use crate::engine::state::{Game, Result, decline, misuse};
use crate::limits;
use crate::message::{phrase, words};
use crate::rules::direct::from_number;
use crate::rules::values::{check_weight, describe};
use crate::rules::{CommandDef, Common};
use crate::world::{Data, Duration, Millis};

/// A finite number of bounded size.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Number {
    #[inline]
    fn of(number: f64) -> Result<Self> {
        if number.abs() > limits::NUMBER as f64 {
            cold_path();
            return Err(decline(phrase!(
                "A number can be at most {most} either way.",
                most = limits::NUMBER
            )));
        }
        Ok(Number(number))
    }

    pub fn floor(self) -> i64 {
        self.0.floor() as i64
    }
}

from_number!(Number);

/// Zero or more, rounded down.
pub struct Amount(pub i64);

impl Amount {
    #[inline]
    pub fn of(number: f64) -> Result<Self> {
        if number < 0.0 {
            return Err(misuse(format!("an amount cannot be negative, and this is {number}")));
        }
        Number::of(number).map(|number| Amount(number.0 as i64))
    }
}

from_number!(Amount);

/// One or more, rounded down.
pub struct Count(pub i64);

impl FromLua for Count {
    fn from_lua(value: LuaValue, lua: &Lua) -> mlua::Result<Self> {
        match Number::from_lua(value, lua)?.floor() {
            count @ 1.. => Ok(Count(count)),
            count => Err(mlua::Error::runtime(format!(
                "a count must be at least 1, and this is {count}"
            ))),
        }
    }
}

/// An id, a tag or some other short text.
pub struct Word(pub String);

impl FromLua for Word {
    fn from_lua(value: LuaValue, _: &Lua) -> mlua::Result<Self> {
        // A definition stands for its id.
        let text = match &value {
            LuaValue::Table(definition) => definition.raw_get("id")?,
            other => other.clone(),
        };
        match text.as_string().filter(|text| text.as_bytes().len() <= limits::INPUT_CHARS * 4) {
            Some(text) => Ok(Word(text.to_string_lossy())),
            None => Err(mlua::Error::runtime(format!(
                "expected a name or an id, not {}",
                describe(&value)
            ))),
        }
    }
}

/// A valid name for a character or an item.
pub struct Name(pub Arc<str>);

impl FromLua for Name {
    fn from_lua(value: LuaValue, lua: &Lua) -> mlua::Result<Self> {
        words::valid_name(&Word::from_lua(value, lua)?.0)
            .map(|name| Name(name.into()))
            .map_err(|cause| decline(cause).into())
    }
}

/// A duration as it is written. A `Span` stands for its own length.
pub struct DurationText(String);

impl DurationText {
    const NOTHING: &str = "no time";

    fn of_span(span: &Table) -> mlua::Result<Self> {
        let (Word(unit), amount) = (span.raw_get("unit")?, || span.raw_get::<Number>("amount"));
        let (amount, unit, least) = match unit.as_str() {
            "seconds" => {
                ((amount()?.0 * 1_000.0).round(), "ms", limits::SHORTEST_DURATION_MS as f64)
            }
            "ticks" | "rounds" => (amount()?.0.trunc(), unit.as_str(), 1.0),
            _ => return span.raw_get("text").map(DurationText),
        };
        Ok(DurationText(if amount.abs() < least {
            Self::NOTHING.into()
        } else {
            format!("{amount} {unit}")
        }))
    }

    /// Whether it is a `Span` that is shorter than any duration.
    pub fn is_nothing(&self) -> bool {
        self.0 == Self::NOTHING
    }
}

impl FromLua for DurationText {
    fn from_lua(value: LuaValue, _: &Lua) -> mlua::Result<Self> {
        if let Some(span) = value.as_table().filter(|own| own.contains_key("unit").unwrap_or(false))
        {
            return DurationText::of_span(span);
        }
        let text = value.as_string().filter(|text| text.as_bytes().len() <= limits::INPUT_CHARS);
        text.map(|text| DurationText(text.to_string_lossy())).ok_or_else(|| {
            let given = describe(&value);
            mlua::Error::runtime(format!(
                "a duration is text such as \"3 ticks\" or \"10m\", not {given}"
            ))
        })
    }
}

impl DurationText {
    pub fn parse(&self) -> Result<Duration> {
        self.0.parse().map_err(misuse)
    }

    /// With whether it has a minus sign.
    pub fn parse_signed(&self) -> Result<(bool, Duration)> {
        Duration::parse_signed(&self.0).map_err(misuse)
    }

    /// A length of time, in which a tick is one cycle.
    pub fn on_the_clock(&self, game: &Game) -> Result<Millis> {
        let length = Some(self.parse()?)
            .filter(Duration::is_length)
            .and_then(|length| length.on_the_clock(game.cycle()));
        length.ok_or_else(|| decline(phrase!("That needs a length of time, such as 90s or 2h.")))
    }
}

/// A table of options whose keys have been checked.
pub struct Options(Option<Table>);

impl Options {
    pub fn new(table: Option<Table>, known: &[&str]) -> Result<Self> {
        for (key, _) in table.iter().flat_map(Table::pairs::<LuaValue, LuaValue>).flatten() {
            let key = key.as_string().map_or_else(|| describe(&key), |key| key.to_string_lossy());
            if !known.contains(&key.as_str()) {
                return Err(misuse(format!(
                    "unknown option {}.{}",
                    words::quote(&key),
                    words::hint(&key, known)
                )));
            }
        }
        Ok(Options(table))
    }

    pub fn get<T: FromLua>(&self, key: &str) -> Result<Option<T>> {
        self.0.as_ref().map_or(Ok(None), |table| Ok(table.raw_get(key)?))
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.get(key)?.unwrap_or(false))
    }

    /// The option `fields`, which may set only those that the definition declares.
    pub fn fields(&self, def: &Common) -> Result<Data> {
        let fields =
            self.get::<Table>("fields")?.as_ref().map(data_from).transpose()?.unwrap_or_default();
        if let Some(name) = fields.names().find(|name| def.fields.get(name).is_none()) {
            let hint = words::hint(name, def.fields.names());
            return Err(misuse(format!("{} has no field {}.{hint}", def.id, words::quote(name))));
        }
        Ok(fields)
    }
}

/// A duration as a table of its unit, its amount and its text.
pub fn span_table(game: &Game, duration: &Duration) -> Result<Table> {
    let (unit, amount) = match *duration {
        Duration::Ticks(ticks) => ("ticks", ticks.into()),
        Duration::Rounds(rounds) => ("rounds", rounds.into()),
        Duration::Clock(length) => ("seconds", length.seconds()),
        Duration::Until(..) => ("turn", 1.0),
        Duration::Forever => ("forever", f64::INFINITY),
    };
    let table = lua(game).create_table_from([("unit", unit)])?;
    table.raw_set("amount", amount)?;
    table.raw_set("seconds", duration.on_the_clock(game.cycle()).map(Millis::seconds))?;
    table.raw_set("text", deadlines::describe(game, duration).to_string())?;
    Ok(table)
}

/// A command's arguments as a button or another command gives them. They are checked when it runs.
pub fn arguments_for(game: &Game, command: &CommandDef, given: Option<Table>) -> Result<Data> {
    let names: Vec<&str> = command.args.iter().map(|argument| argument.name.as_str()).collect();
    let (given, mut args) = (Options::new(given, &names)?, Data::EMPTY);
    for name in names {
        args.set(name, stored_argument(game, &given.get(name)?.unwrap_or(LuaValue::Nil))?);
    }
    check_weight(args.weight())?;
    Ok(args)
}
