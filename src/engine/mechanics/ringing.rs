//! What happens when a timer falls due. One is never lost to a fault in the rules: it waits until
//! they are mended.

use super::{hooks, pools, present, timers};
use crate::engine::state::{Arg, Game, Result, Role};
use crate::message::Problem;
use crate::rules::{Handler, Script};
use crate::world::{Key, Timer, TimerId};

/// Runs a timer's handlers, all of them or none. One that repeats is set again first, so that a
/// handler can cancel it or set it otherwise.
pub fn ring(game: &Game, id: TimerId) -> Result<()> {
    let (timer, start) = (timers::next_time(game, game.fetch(id)?), game.checkpoint());
    match timer.repeats() {
        true => game.realm_mut().put(Timer { is_waiting: false, ..timer.clone() }),
        false => game.realm_mut().delete(id),
    }
    game.step().tally.timers += 1;
    if timer.is_of_a_pack() && !run_handlers(game, &timer)? {
        game.roll_back(start);
        game.realm_mut().put(Timer { is_waiting: true, ..timer });
    }
    Ok(())
}

fn run_handlers(game: &Game, timer: &Timer) -> Result<bool> {
    let Timer { owner, name, .. } = timer;
    if game.rules.timers(name).next().is_none() {
        let cause = format!("the timer {name} fell due, and no rule handles it, so it waits");
        game.report(Problem::new(name.pack(), None, cause));
        return Ok(false);
    }
    let is_overridden = || game.rules.timers(name).any(|def| def.is_override);
    for def in game.rules.timers(name).take_while(|_| game.exists(*owner)) {
        match (&def.handler, owner.bearer()) {
            (Handler::Script(script), _) if !run_script(game, script, timer)? => return Ok(false),
            (Handler::Regain(stat), Some(bearer)) if !is_overridden() => {
                pools::regain(game, bearer, &game.rules.stats[stat])?;
            }
            _ => {}
        }
    }
    Ok(true)
}

/// A dormant effect's timer passes like its tick.
fn run_script(game: &Game, script: &Script, timer: &Timer) -> Result<bool> {
    let payload = Arg::Stored(timer.payload.as_ref());
    let run = |args: &[Arg]| hooks::run_as(game, script, Role::Hook, args);
    match timer.owner {
        Key::Realm(_) => run(&[Arg::Stored(None), payload]),
        Key::Effect(id) => match present::find(game, id.into())? {
            Some(one) if present::unless_dormant(game, &one, |_| [script]).next().is_some() => {
                run(&[Arg::Effect(id.into()), game.fetch(id)?.bearer.into(), payload])
            }
            _ => Ok(true),
        },
        owner => run(&[owner.into(), payload]),
    }
}
