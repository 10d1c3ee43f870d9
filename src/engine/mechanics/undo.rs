//! The commands that a table can take back.

use super::reshaping::{Adjustments, Reshaping};
use super::{adoption, conformity, timers, trace};
use crate::engine::state::{Game, Result, decline};
use crate::limits;
use crate::message::phrase;
use crate::world::{Savepoint, Undoable};

/// Makes a command's changes final. Returns whether it had any.
pub fn remember(game: &Game, verb: &str) -> Result<bool> {
    let (undone, most) = (game.step().undone, limits::CHANGES_AT_A_TABLE);
    let mut before = game.realm().changed_since(Savepoint::default());
    let has_changed = !before.is_empty();
    before.retain(|then| then.record.is_some() || game.exists(then.key));
    if undone == 0 && before.len() > most {
        return Err(decline(phrase!(
            "That would change more than {most} things, so nothing was changed. Do it in parts, or first remove some effects or characters.",
            most
        )));
    }
    trace::changes(game);
    game.step().traced = Savepoint::default();
    game.step().followed = Savepoint::default();
    let realm = &mut *game.realm_mut();
    realm.settle();
    realm.undo.drop_newest(undone);
    if undone == 0 && has_changed {
        let id = game.step().counters.next_id();
        realm.undo.push(Undoable { id, verb: verb.to_owned(), before }, limits::UNDO_DEPTH);
    }
    Ok(has_changed)
}

/// Restores the records, clock and dice from before the last changing command, and returns its
/// verb. No hook runs, unless what comes back has to be brought in line with newer rules.
pub fn undo(game: &Game) -> Result<Option<String>> {
    let undone = game.step().undone;
    let last = game.realm().undo.newest_but(undone);
    let Some((last, predates_rules)) = last else { return Ok(None) };
    last.before.iter().rev().for_each(|before| game.realm_mut().write(before.clone()));
    game.step().undone += 1;
    // All that has come back had its consequences then.
    game.step().followed = game.realm().savepoint();
    if predates_rules {
        follow_rules(game)?;
    }
    Ok(Some(last.verb.clone()))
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
    // What is older on the stack knows nothing of what hooks have just done.
    if game.realm().savepoint() != adopted {
        let all = game.realm().undo.count();
        game.step().undone = all;
    }
    adjustments.into_events().for_each(|event| game.emit(event));
    Ok(())
}
