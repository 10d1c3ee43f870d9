//! Stopping an effect's time, and letting it run on. Whether it is paused is derived, and its
//! record and its timers are brought in line with that.

use super::{deadlines, present, ticking};
use crate::engine::state::{Game, Result};
use crate::world::{Bearer, Deadline, Effect, EffectId, Millis, Moment, Timer};

pub fn sync(game: &Game, bearer: Bearer) -> Result<()> {
    let may_change = |effect: &Effect| game.rules.features.has_pauses || effect.is_paused();
    let is_idle = {
        let realm = game.realm();
        !realm.index().effects_on(bearer).flat_map(|id| realm.get(id)).any(may_change)
    };
    if is_idle {
        return Ok(());
    }
    for one in present::all(game, bearer)?.into_iter().filter(|one| one.is_stored()) {
        let Some(def) = one.def else { continue };
        match one.suppressor.and_then(|suppressor| game.effect_def(suppressor)) {
            Some(suppressor) if suppressor.stops_time_of(def) => pause(game, one.effect.id)?,
            _ => resume(game, one.effect.id)?,
        }
    }
    Ok(())
}

fn pause(game: &Game, id: EffectId) -> Result<()> {
    let (mut effect, now) = (game.fetch(id)?, game.now());
    let left = deadlines::remaining(game, &effect);
    if effect.is_paused() || left.on_the_clock(game.cycle()) == Some(Millis(0)) {
        return Ok(());
    }
    effect.ends = Deadline::Paused(left);
    effect.edit_terms(|terms| terms.paused_at = Some(now));
    game.realm_mut().put(effect);
    edit_timers(game, id, |timer| timer.paused_at = Some(now))
}

/// It is paused again once the consequences are followed, if it still should be.
pub fn resume(game: &Game, id: EffectId) -> Result<()> {
    let (mut effect, now) = (game.fetch(id)?, game.now());
    let (Some(since), Some(def)) = (effect.terms().paused_at, game.def_of(&effect)) else {
        return Ok(());
    };
    let later = |due: Moment, since: Moment| due + (now - since);
    deadlines::run_on(game, &mut effect, def);
    effect.next_tick = effect.next_tick.map(|due| later(due, since));
    effect.edit_terms(|terms| terms.paused_at = None);
    let bearer = effect.bearer;
    game.realm_mut().put(effect);
    ticking::sync(game, bearer);
    edit_timers(game, id, |timer| {
        if let Some(since) = timer.paused_at.take().filter(|_| timer.due_date.is_none()) {
            timer.due = later(timer.due, since);
        }
    })
}

fn edit_timers(game: &Game, owner: EffectId, edit: impl Fn(&mut Timer)) -> Result<()> {
    let timers = game.list(|realm| realm.index().timers_of(owner).collect());
    timers.into_iter().try_for_each(|id| game.edit(id, &edit))
}
