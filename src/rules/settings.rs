//! The settings that a pack declares and a config or a GM changes.

use serde::Deserialize;

use crate::message::{Phrase, phrase, words};
use crate::world::{DefId, Duration, Value, WorldKind};

#[derive(Clone, Debug)]
pub struct Setting {
    pub id: DefId,
    /// The default, or what the config put in its place.
    pub value: Value,
    pub description: String,
    /// The one kind of world that lists it.
    pub world: Option<WorldKind>,
    kind: Option<DeclaredType>,
    pub choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Declared {
    default: Value,
    #[serde(default)]
    description: String,
    world: Option<WorldKind>,
    #[serde(rename = "type")]
    kind: Option<DeclaredType>,
    #[serde(default)]
    choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
}

/// The types that a default does not give away.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum DeclaredType {
    Duration,
    /// A duration that is a length, as a timer needs.
    Time,
}

impl Setting {
    /// Reads `name = DEFAULT`, or a table with `default` and more.
    pub(super) fn declare(id: DefId, written: toml::Value) -> Result<Self, String> {
        let table = match written {
            toml::Value::Table(table) => table,
            default => toml::Table::from_iter([("default".to_owned(), default)]),
        };
        let Declared { default, description, world, kind, choices, min, max } =
            table.try_into().map_err(|error| error.message().to_owned())?;
        let setting = Setting { id, value: default, description, world, kind, choices, min, max };
        let value = setting.accept(&setting.value).map_err(|cause| cause.to_string())?;
        Ok(Setting { value, ..setting })
    }

    pub fn is_time(&self) -> bool {
        self.kind == Some(DeclaredType::Time)
    }

    /// Like `accept`, for a change during play. A pack that declares no type has surely meant a
    /// duration if its value is one, and a bare number would fail wherever that is used.
    pub fn accept_change(&self, given: &Value) -> Result<Value, Phrase> {
        if let (Value::Text(old), Value::Text(new)) = (&self.value, given)
            && self.choices.is_empty()
            && old.parse::<Duration>().is_ok()
            && words::number(new).is_some()
        {
            new.parse::<Duration>()?;
        }
        self.accept(given)
    }

    /// Checks a new value, reading text as the setting's own type.
    pub fn accept(&self, given: &Value) -> Result<Value, Phrase> {
        match (&self.value, given) {
            (Value::Bool(_), Value::Bool(_)) => Ok(given.clone()),
            (Value::Bool(_), Value::Text(text)) => words::boolean(text)
                .map(Value::Bool)
                .ok_or_else(|| phrase!("it must be on or off.")),
            (Value::Number(_), Value::Number(number)) => self.accept_number(*number),
            (Value::Number(_), Value::Text(text)) => {
                self.accept_number(words::number(text).unwrap_or(f64::NAN))
            }
            (Value::Text(_), Value::Text(text)) => self.accept_text(text),
            (Value::Bool(_), _) => Err(phrase!("it must be true or false.")),
            (Value::Number(_), _) => Err(phrase!("it must be a number.")),
            (Value::Text(_), _) => Err(phrase!("it must be text, in quotes.")),
            _ => Err(phrase!("a setting is a number, text, or true or false.")),
        }
    }

    fn accept_number(&self, number: f64) -> Result<Value, Phrase> {
        match (self.min, self.max) {
            _ if !number.is_finite() => Err(phrase!("it must be a number.")),
            (Some(min), _) if number < min => Err(phrase!("it must be at least {min}.", min)),
            (_, Some(max)) if number > max => Err(phrase!("it must be at most {max}.", max)),
            _ => Ok(Value::Number(number)),
        }
    }

    fn accept_text(&self, text: &str) -> Result<Value, Phrase> {
        if self.kind.is_some() {
            let duration: Duration = text.parse()?;
            if self.is_time() && !duration.is_length() {
                return Err(phrase!("it must be a length of time, such as 90s or 2h."));
            }
            return Ok(Value::text(duration.to_string()));
        }
        match self.choices.iter().find(|choice| words::fold(choice) == words::fold(text)) {
            Some(choice) => Ok(Value::text(choice)),
            None if self.choices.is_empty() => Ok(Value::text(text)),
            None => {
                let choices =
                    Phrase::alternatives(self.choices.iter().map(|it| Phrase::term(&**it)));
                Err(phrase!("it must be {choices}.", choices))
            }
        }
    }
}
