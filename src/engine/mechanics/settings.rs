//! The settings as one realm has them.

use super::typing;
use crate::engine::state::{Game, Result, decline};
use crate::message::phrase;
use crate::rules::Setting;
use crate::world::Value;

/// The realm's own value, for as long as the pack still accepts it.
pub fn value(game: &Game, setting: &Setting) -> Value {
    let realm = game.realm();
    let own = realm.header().settings.get(setting.id.as_str());
    own.and_then(|own| setting.accept(own).ok()).unwrap_or_else(|| setting.value.clone())
}

/// None goes back to the config's value.
pub fn configure(game: &Game, setting: &Setting, value: Option<Value>) -> Result<()> {
    let accept = |value: Value| {
        setting.accept_change(&value).or_else(|cause| match &value {
            Value::Text(text) if let Some(english) = in_english(game, setting, text) => {
                setting.accept(&english)
            }
            _ => Err(cause),
        })
    };
    let value = value.map(accept).transpose().map_err(|cause| {
        decline(phrase!("{name} cannot be that: {cause}", name = setting.id.bare(), cause))
    })?;
    game.realm_mut().edit_header(|header| header.settings.set(setting.id.as_str(), value));
    Ok(())
}

fn in_english(game: &Game, setting: &Setting, typed: &str) -> Option<Value> {
    let choices = Vec::from_iter(setting.choices.iter().map(String::as_str));
    match setting.value {
        Value::Bool(_) => typing::boolean(game, typed).map(Value::Bool),
        _ if !choices.is_empty() => typing::meaning(game, typed, &choices).map(Value::text),
        _ => {
            Some(typing::duration_in_english(game, typed)).filter(|it| it != typed).map(Value::text)
        }
    }
}
