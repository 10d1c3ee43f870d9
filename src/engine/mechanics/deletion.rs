//! Deleting a record with all that it has, and ending what hung on that.

use super::{effects, hooks};
use crate::engine::state::{Game, Result};
use crate::rules::Hook;
use crate::world::Key;

/// Its own effects run no hooks. Their children elsewhere end as any effect does.
pub fn delete(game: &Game, key: Key) -> Result<()> {
    let effects = game.realm_mut().delete_with_belongings(key);
    effects::end_children(game, effects)
}

/// Shows `before_delete` a character or an item, then each item inside it. A record that one of
/// these hooks deletes is not shown again.
pub fn before_deleting(game: &Game, key: Key) -> Result<()> {
    if game.rules.rule_hooks(Hook::BeforeDelete).next().is_none() {
        return Ok(());
    }
    let outer = game.step().deleting.len();
    let told = show_doomed(game, key);
    game.step().deleting.truncate(outer);
    told
}

fn show_doomed(game: &Game, key: Key) -> Result<()> {
    if game.step().deleting.contains(&key) {
        return Ok(());
    }
    game.step().deleting.push(key);
    hooks::run_rules(game, Hook::BeforeDelete, &[key.into()])?;
    for item in game.list(|realm| realm.index().items_of(key).collect()) {
        // A hook may have saved it.
        if game.read(item, |item| key == item.holder.into()).unwrap_or(false) {
            show_doomed(game, item.into())?;
        }
    }
    Ok(())
}
