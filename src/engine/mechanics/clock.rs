//! Time passing: ticks, expiries and timers.

use super::forecast::Forecast;
use super::{consequences, effects, incidents, ringing, ticks, timers};
use crate::engine::state::{Game, Result, decline};
use crate::limits;
use crate::world::{Millis, Moment, Work};

/// Moves the clock to `until`, unless `keep_going` stops it at some earlier work, or a command has
/// a page to run.
pub fn run_due(game: &Game, until: Moment, mut keep_going: impl FnMut() -> bool) -> Result<()> {
    game.rules.sandbox.repeat(|| {
        consequences::follow(game)?;
        let next = game.realm().index().next_due().filter(|&(due, _)| due <= until);
        let moment = next.map_or(until, |(due, _)| due);
        if moment > game.now() {
            if game.step().watched.incidents {
                incidents::keep_uptime(game, moment - game.now())?;
            }
            game.realm_mut().edit_header(|header| header.now = moment);
        }
        let Some((_, work)) = next else { return Ok(false) };
        match work {
            Work::Page(_) => return Ok(false),
            Work::Spread(place) => consequences::spread(game, place)?,
            Work::Tick(bearer) => ticks::of_bearer(game, bearer, false)?,
            Work::OwnTick(effect) => ticks::of_effect(game, effect)?,
            Work::Expiry(effect) => effects::expire(game, [effect], |_| true)?,
            Work::Timer(timer) => ringing::ring(game, timer)?,
        }
        Result::<bool>::Ok(keep_going())
    })?;
    let step = &mut *game.step();
    step.tally.scripts = step.stack.started;
    Ok(())
}

/// Moves a table's clock on. It gives up as soon as it is plain that there is too much to do.
pub fn pass_time(game: &Game, length: Millis) -> Result<()> {
    let (until, mut forecast, mut done) = (game.now() + length, Forecast::default(), 0);
    let passed = run_due(game, until, || {
        done += 1;
        if done % limits::WORK_PER_FORECAST != 0 {
            return done < limits::WORK_PER_PASS;
        }
        let Some(left) = forecast.look(game, until, done) else { return false };
        let step = &mut *game.step();
        step.is_flooded = left > 2 * limits::WORK_PER_FORECAST
            && step.drafts.len() > limits::NOTICES_PER_AUDIENCE;
        true
    });
    game.step().is_flooded = false;
    passed?;
    let is_unfinished = game.realm().index().next_due().is_some_and(|(due, _)| due <= until);
    if is_unfinished { Err(decline(forecast.refusal(game))) } else { Ok(()) }
}

/// Runs what a change of the rules has made due at a table, whose clock may stand still for days.
pub fn run_overdue(game: &Game) -> Result<()> {
    if game.policy.controls_time() { pass_time(game, Millis(0)) } else { Ok(()) }
}

/// Has the timers at a time of day follow a date that has moved by itself.
pub fn follow_date(game: &Game) -> Result<()> {
    if timers::follow_rules(game, false) && game.policy.controls_time() {
        // The undo stack knows nothing of what these timers do.
        game.realm_mut().undo.clear();
        return run_overdue(game);
    }
    Ok(())
}
