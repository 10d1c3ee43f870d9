//! The values that scripts store: fields, base stats, pack data and button arguments.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::Key;
use crate::message::Phrase;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Number(#[serde(serialize_with = "without_fraction_if_whole")] f64),
    Text(Arc<str>),
    List(Arc<[Value]>),
    /// A record. Keys of a map cannot start with `$`, which keeps the two apart in JSON.
    Handle {
        #[serde(rename = "$ref")]
        key: Key,
    },
    /// Text that is worded for each reader.
    Phrase {
        #[serde(rename = "$text")]
        phrase: Arc<Phrase>,
    },
    Map(Data),
}

fn without_fraction_if_whole<S: Serializer>(number: &f64, to: S) -> Result<S::Ok, S::Error> {
    let whole = *number as i64;
    if whole as f64 == *number { to.serialize_i64(whole) } else { to.serialize_f64(*number) }
}

impl Value {
    pub fn handle(key: impl Into<Key>) -> Self {
        Value::Handle { key: key.into() }
    }

    pub fn text(text: impl AsRef<str>) -> Self {
        Value::Text(text.as_ref().into())
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Roughly the bytes that it takes to store.
    pub fn weight(&self) -> usize {
        8 + match self {
            Value::Text(text) => text.len(),
            Value::Phrase { phrase } => phrase.bytes() + 16 * phrase.parts(),
            Value::List(values) => values.iter().map(Value::weight).sum(),
            Value::Map(data) => data.weight(),
            Value::Bool(_) | Value::Number(_) | Value::Handle { .. } => 0,
        }
    }
}

type Entries = BTreeMap<Arc<str>, Value>;

/// Named values. Copies share their entries until one is changed, which keeps
/// before-images cheap, and an empty one allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Entries")]
pub struct Data(Option<Arc<Entries>>);

impl Data {
    pub const EMPTY: Data = Data(None);

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.as_ref()?.get(name)
    }

    pub fn set(&mut self, name: &str, value: Option<Value>) {
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        match value {
            Some(value) => entries.insert(name.into(), value),
            None => entries.remove(name),
        };
        if entries.is_empty() {
            self.0 = None;
        }
    }

    /// These entries with those of `newer` on top.
    pub fn overlaid(&self, newer: &Data) -> Data {
        self.iter().chain(newer.iter()).map(|(name, value)| (name, value.clone())).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(name, value)| (&**name, value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn weight(&self) -> usize {
        self.iter().map(|(name, value)| name.len() + value.weight()).sum()
    }
}

impl From<Entries> for Data {
    fn from(entries: Entries) -> Self {
        Data((!entries.is_empty()).then(|| Arc::new(entries)))
    }
}

impl<Name: Into<Arc<str>>> FromIterator<(Name, Value)> for Data {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(entries: I) -> Self {
        entries.into_iter().map(|(name, value)| (name.into(), value)).collect::<Entries>().into()
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}
