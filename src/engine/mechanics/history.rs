//! The commands that a table can take back.

use super::reshaping::{Adjustments, Reshaping};
use super::{adoption, conformity, timers, trace};
use crate::engine::state::{Game, LiveRealm, Result, Undoable, decline};
use crate::limits;
use crate::message::phrase;
use crate::rules::CommandDef;
use crate::world::Savepoint;

/// Makes a command's changes final. Returns whether it had any.
pub fn remember(game: &Game, command: &CommandDef) -> bool {
    let undone = game.step().undone;
    trace::changes(game);
    game.step().traced = Savepoint::default();
    let LiveRealm { realm, history, .. } = &mut *game.live();
    let before = realm.settle();
    let has_changed = !before.is_empty();
    history.truncate(history.len().saturating_sub(undone));
    if undone == 0 && has_changed {
        let verb = command.verb().to_owned();
        history.push_back(Undoable { verb, before, predates_rules: false });
    }
    if history.len() > limits::UNDO_DEPTH {
        history.pop_front();
    }
    has_changed
}

/// Restores the records, clock and dice from before the last changing command, and returns its
/// verb. No hook runs, unless what comes back has to be brought in line with newer rules.
pub fn undo(game: &Game) -> Result<Option<String>> {
    let undone = game.step().undone;
    let last = game.live().history.iter().nth_back(undone).cloned();
    let Some(Undoable { verb, before, predates_rules }) = last else { return Ok(None) };
    before.into_iter().rev().for_each(|before| game.realm_mut().restore(before));
    game.step().undone += 1;
    if predates_rules {
        follow_rules(game)?;
    }
    Ok(Some(verb))
}

fn follow_rules(game: &Game) -> Result<()> {
    let problems = || game.step().outcome.events.problems().len();
    let (before, mut adjustments) = (problems(), Adjustments::default());
    adoption::adopt(game, Reshaping::Changes, &mut adjustments)?;
    if problems() > before {
        return Err(decline(phrase!(
            "That cannot be undone, because the rules have changed since."
        )));
    }
    timers::follow_rules(game, false);
    let adopted = game.realm().savepoint();
    conformity::enforce(game, Reshaping::Changes, &mut adjustments)?;
    // The older history knows nothing of what hooks have just done.
    if game.realm().savepoint() != adopted {
        let all = game.live().history.len();
        game.step().undone = all;
    }
    adjustments.into_events().for_each(|event| game.emit(event));
    Ok(())
}
