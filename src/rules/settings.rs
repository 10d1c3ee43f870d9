//! The settings that a pack declares and a config or a GM changes.

use serde::Deserialize;

use crate::message::words;
use crate::world::{DefId, Duration, Value};

#[derive(Clone, Debug)]
pub struct Setting {
    pub id: DefId,
    /// The default, or what the config put in its place.
    pub value: Value,
    pub description: String,
    is_duration: bool,
    choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Declared {
    default: Value,
    #[serde(default)]
    description: String,
    #[serde(rename = "type")]
    kind: Option<DeclaredType>,
    #[serde(default)]
    choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
}

/// The one type that a default does not give away.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum DeclaredType {
    Duration,
}

impl Setting {
    /// Reads `name = DEFAULT`, or a table with `default` and more.
    pub(super) fn declare(id: DefId, written: toml::Value) -> Result<Self, String> {
        let table = match written {
            toml::Value::Table(table) => table,
            default => toml::Table::from_iter([("default".to_owned(), default)]),
        };
        let Declared { default, description, kind, choices, min, max } =
            table.try_into().map_err(|error| error.message().to_owned())?;
        let setting = Setting {
            id,
            value: default,
            description,
            is_duration: kind.is_some(),
            choices,
            min,
            max,
        };
        Ok(Setting { value: setting.accept(&setting.value)?, ..setting })
    }

    /// Checks a new value, reading text as the setting's own type.
    pub fn accept(&self, given: &Value) -> Result<Value, String> {
        match (&self.value, given) {
            (Value::Bool(_), Value::Bool(_)) => Ok(given.clone()),
            (Value::Bool(_), Value::Text(text)) => {
                words::boolean(text).map(Value::Bool).ok_or_else(|| "it must be on or off".into())
            }
            (Value::Number(_), Value::Number(number)) => self.accept_number(*number),
            (Value::Number(_), Value::Text(text)) => {
                self.accept_number(words::number(text).unwrap_or(f64::NAN))
            }
            (Value::Text(_), Value::Text(text)) => self.accept_text(text),
            (Value::Bool(_), _) => Err("it must be true or false".into()),
            (Value::Number(_), _) => Err("it must be a number".into()),
            (Value::Text(_), _) => Err("it must be text, in quotes".into()),
            _ => Err("a setting is a number, text, or true or false".into()),
        }
    }

    fn accept_number(&self, number: f64) -> Result<Value, String> {
        match (self.min, self.max) {
            _ if !number.is_finite() => Err("it must be a number".into()),
            (Some(min), _) if number < min => Err(format!("it must be at least {min}")),
            (_, Some(max)) if number > max => Err(format!("it must be at most {max}")),
            _ => Ok(Value::Number(number)),
        }
    }

    fn accept_text(&self, text: &str) -> Result<Value, String> {
        if self.is_duration {
            return Ok(Value::text(text.parse::<Duration>()?.to_string()));
        }
        match self.choices.iter().find(|choice| words::fold(choice) == words::fold(text)) {
            Some(choice) => Ok(Value::text(choice)),
            None if self.choices.is_empty() => Ok(Value::text(text)),
            None => Err(format!("it must be {}", words::alternatives(&self.choices))),
        }
    }
}
