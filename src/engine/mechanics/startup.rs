//! What runs in a realm once its records have been adopted by new rules.

use super::reshaping::{Adjustments, Reshaping};
use super::{clock, conformity, hooks, present, timers};
use crate::engine::state::{Game, Result};
use crate::rules::Hook;

pub fn load(
    game: &Game,
    reshaping: Reshaping,
    retry_timers: bool,
    adjustments: &mut Adjustments,
) -> Result<()> {
    let is_any_due = timers::follow_rules(game, retry_timers);
    let before = game.realm().savepoint();
    conformity::enforce(game, reshaping, adjustments)?;
    hooks::run_rules(game, Hook::Load, &[])?;
    if is_any_due {
        clock::run_overdue(game)?;
    }
    // Undoing past changes that the stack does not hold could leave records dangling.
    if game.realm().savepoint() != before {
        game.realm_mut().undo.clear();
    }
    Ok(())
}

pub fn restart(game: &Game) -> Result<()> {
    if game.rules.features.has_effect_hook(Hook::Restart) {
        for bearer in present::bearers_of(game, |def| def.common.hooks.has(Hook::Restart)) {
            present::run_hooks(game, bearer, Hook::Restart)?;
        }
    }
    hooks::run_rules(game, Hook::Restart, &[])
}
