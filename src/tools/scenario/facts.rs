//! What the keys of a `check` mean.

use crate::message::words;
use crate::protocol::{CharacterView, EffectView, Timers};
use crate::world::{Data, Value};

const KEYS: [&str; 7] = ["name", "hp", "alive", "acting", "place", "effects", "items"];
const NONE: &str = "none";

/// A key's value as a `check` writes it, or else a hint.
pub fn fact(view: &CharacterView, key: &str) -> Result<String, String> {
    let item = |(id, count): (&String, &i64)| match count {
        1 => bare(id).to_owned(),
        _ => format!("{count} {}", bare(id)),
    };
    Ok(match key.split_once('.').unwrap_or((key, "")) {
        ("name", "") => view.name.clone(),
        ("hp", "") => view.hp.to_string(),
        ("alive", "") => view.alive.to_string(),
        ("acting", "") => view.acting.to_string(),
        ("place", "") => view.place.clone(),
        ("effects", "") => listed(view.effects.iter().map(|effect| bare(&effect.id).to_owned())),
        ("items", "") => listed(view.items.iter().map(item)),
        (stat, "") => view.stats.get(stat).map(ToString::to_string).ok_or_else(|| {
            unknown(stat, KEYS.into_iter().chain(view.stats.keys().map(String::as_str)))
        })?,
        ("data", path) => stored(&view.data, path).unwrap_or_else(|| NONE.into()),
        ("timer", name) => time_left(&view.timers, name),
        (effect, key) => {
            let instances = view.effects.iter().filter(|own| is_called(&own.id, effect));
            listed(instances.map(|own| of_effect(own, key)).collect::<Result<Vec<_>, _>>()?)
        }
    })
}

fn of_effect(effect: &EffectView, key: &str) -> Result<String, String> {
    match (stored(&effect.fields, key), key.strip_prefix("timer.")) {
        (Some(field), _) => Ok(field),
        (_, Some(name)) => Ok(time_left(&effect.timers, name)),
        _ if key == "remaining" => Ok(effect.remaining.clone()),
        _ => Err(unknown(key, effect.fields.names().chain(["remaining"]))),
    }
}

fn unknown<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("(There is no such key.{})", words::hint(key, known))
}

fn bare(id: &str) -> &str {
    id.rsplit([':', '/']).next().unwrap_or(id)
}

fn is_called(id: &str, name: &str) -> bool {
    id == name || bare(id) == name
}

fn listed(entries: impl IntoIterator<Item = String>) -> String {
    let entries = Vec::from_iter(entries);
    if entries.is_empty() { NONE.into() } else { entries.join(", ") }
}

fn time_left(timers: &Timers, name: &str) -> String {
    listed(timers.iter().filter(|(id, _)| is_called(id, name)).map(|(_, left)| left.clone()))
}

/// A path goes on into tables with dots.
fn stored(data: &Data, path: &str) -> Option<String> {
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    match data.iter().find(|(id, _)| is_called(id, name))?.1 {
        Value::Map(inner) if !rest.is_empty() => stored(inner, rest),
        value => rest.is_empty().then(|| shown(value)),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        Value::List(values) => listed(values.iter().map(shown)),
        other => serde_json::json!(other).to_string(),
    }
}

pub fn unordered(list: &str) -> Vec<&str> {
    let mut entries: Vec<&str> = list.split(',').map(str::trim).collect();
    entries.sort_unstable();
    entries
}
