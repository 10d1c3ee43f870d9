//! The settings as one realm has them.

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
    let value = value.map(|value| setting.accept_change(&value)).transpose().map_err(|cause| {
        decline(phrase!("{name} cannot be that: {cause}", name = setting.id.bare(), cause))
    })?;
    game.realm_mut().edit_header(|header| header.settings.set(setting.id.as_str(), value));
    Ok(())
}
