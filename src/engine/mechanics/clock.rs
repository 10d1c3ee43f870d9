//! Time passing: ticks, expiries and timers.

use super::forecast::Forecast;
use super::{consequences, effects, hooks, incidents, names, ringing, ticks, timers};
use crate::engine::state::{Game, Result, decline};
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::world::{Millis, Moment, Work};

/// Moves the clock to `until`, unless `keep_going` stops it at some earlier work.
pub fn run_due(game: &Game, until: Moment, mut keep_going: impl FnMut() -> bool) -> Result<()> {
    loop {
        consequences::follow(game)?;
        let next = game.realm().index().next_due().filter(|&(due, _)| due <= until);
        let moment = next.map_or(until, |(due, _)| due);
        if moment > game.now() {
            if game.step().watched.incidents {
                incidents::keep_uptime(game, moment - game.now())?;
            }
            game.realm_mut().edit_header(|header| header.now = moment);
        }
        let Some((_, work)) = next else { break };
        match work {
            Work::Spread(place) => consequences::spread(game, place)?,
            Work::Tick(bearer) => ticks::of_bearer(game, bearer, false)?,
            Work::OwnTick(effect) => ticks::of_effect(game, effect)?,
            Work::Expiry(effect) => effects::expire(game, [effect], |_| true)?,
            Work::Timer(timer) => ringing::ring(game, timer)?,
        }
        if !keep_going() || game.rules.sandbox.used_memory() > limits::VM_MEMORY_BYTES / 2 {
            break;
        }
    }
    let step = &mut *game.step();
    step.tally.scripts = step.stack.started;
    Ok(())
}

/// Moves a table's clock on. It gives up as soon as it is plain that there is too much to do.
pub fn pass_time(game: &Game, length: Millis) -> Result<()> {
    let (until, most) = (game.now() + length, limits::WORK_PER_PASS);
    let (mut forecast, mut work) = (Forecast::default(), 0);
    let meter = &game.rules.sandbox.meter;
    let (mut sample, mut is_too_slow) = (None, false);
    let passed = run_due(game, until, || {
        work += 1;
        if work % limits::WORK_PER_FORECAST != 0 {
            return work < most;
        }
        let (left, step) = (forecast.work_left(game, until), &mut game.step());
        step.is_flooded = left > 2 * limits::WORK_PER_FORECAST
            && step.drafts.len() > limits::NOTICES_PER_AUDIENCE;
        // The first ticks are told, and so take longer than the rest will.
        if left > 0 {
            let (began, done) = *sample.get_or_insert((meter.spent(), work));
            is_too_slow = meter.would_overrun(began, left as f64 / (work - done) as f64);
        }
        work + left < most && !is_too_slow
    });
    game.step().is_flooded = false;
    passed?;
    if game.realm().index().next_due().is_some_and(|(due, _)| due <= until) {
        let reason = match is_too_slow {
            true => hooks::too_long(),
            false => phrase!(
                "More than {most} ticks would fall due. End what is ticking, or pass less time.",
                most
            ),
        };
        let busiest = forecast.busiest.and_then(|effect| {
            let bearer = game.realm().carrier(effect.bearer)?.name.clone();
            Some(phrase!(
                "{effect} on {bearer} shows no sign of ending.",
                effect = names::of_effect(game, &effect),
                bearer
            ))
        });
        return Err(decline(Phrase::lines([reason].into_iter().chain(busiest))));
    }
    Ok(())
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
