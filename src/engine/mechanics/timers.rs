//! Durable timers. One is never lost to a fault in the rules: it waits until they are mended.

use rustc_hash::FxHashMap;

use super::{hooks, settings};
use crate::engine::state::{Arg, Game, Result, Role, misuse};
use crate::limits;
use crate::message::Problem;
use crate::rules::Period;
use crate::world::{DefId, Duration, Key, Millis, Timer, TimerId, Value};

pub fn find(game: &Game, owner: Key, name: &DefId) -> Option<Timer> {
    let realm = game.realm();
    let mut own = realm.index().timers_of(owner).flat_map(|id| realm.get(id));
    own.find(|timer| timer.name == *name).cloned()
}

/// The period that the rules declare for a timer, as this realm's settings have it.
fn period(game: &Game, name: &DefId) -> Option<Millis> {
    match game.rules.timers(name).filter_map(|def| def.every.as_ref()).last()? {
        Period::Fixed(length) => Some(*length),
        Period::Setting(id) => match settings::value(game, game.rules.packs.settings.get(id)?) {
            Value::Text(text) => text.parse::<Duration>().ok()?.on_the_clock(game.cycle()),
            _ => None,
        },
    }
}

/// Sets or replaces a timer. Without `after`, it is first due after its period.
pub fn set(
    game: &Game,
    owner: Key,
    name: DefId,
    after: Option<Millis>,
    payload: Option<Value>,
) -> Result<()> {
    let period = period(game, &name);
    let after = after.or(period).ok_or_else(|| {
        misuse(format!("the timer {} declares no every, so say after how long", name.bare()))
    })?;
    let most = limits::TIMERS_PER_OWNER;
    let id = match find(game, owner, &name) {
        Some(timer) => timer.id,
        None if game.realm().index().timers_of(owner).count() < most => TimerId(game.new_id()?),
        None => return Err(misuse(format!("a record has at most {most} timers"))),
    };
    let timer = Timer { payload, period, ..Timer::new(id, owner, name, game.now() + after) };
    game.realm_mut().put(timer);
    Ok(())
}

/// Runs a timer's handlers, all of them or none. One that repeats is set again first, so that a
/// handler can cancel it or set it otherwise.
pub fn ring(game: &Game, id: TimerId) -> Result<()> {
    let timer = game.fetch(id)?;
    let (start, due) =
        (game.checkpoint(), timer.period.map_or(timer.due, |period| game.now() + period));
    match timer.period {
        Some(_) => game.realm_mut().put(Timer { due, is_waiting: false, ..timer.clone() }),
        None => game.realm_mut().delete(id),
    }
    game.step().tally.timers += 1;
    if !run_handlers(game, &timer)? {
        game.roll_back(start);
        game.realm_mut().put(Timer { due, is_waiting: true, ..timer });
    }
    Ok(())
}

fn run_handlers(game: &Game, Timer { owner, name, payload, .. }: &Timer) -> Result<bool> {
    if game.rules.timers(name).next().is_none() {
        let cause = format!("the timer {name} fell due, and no rule handles it, so it waits");
        game.report(Problem::new(name.pack(), None, cause));
        return Ok(false);
    }
    let args = [(*owner).into(), Arg::Stored(payload.as_ref())];
    for def in game.rules.timers(name) {
        if game.exists(*owner) && !hooks::run_as(game, &def.run, Role::Hook, &args)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Has every timer follow its name and its period. With `retry`, those that wait fall due now.
/// Returns whether any has.
pub fn follow_rules(game: &Game, retry: bool) -> bool {
    let mut declared = FxHashMap::default();
    for def in game.rules.all_timers() {
        let now = (&def.id, period(game, &def.id));
        declared.insert(&def.id, now);
        def.aliases.iter().for_each(|alias| _ = declared.entry(alias).or_insert(now));
    }
    let now = game.now();
    let follow = |timer: &Timer| {
        let &(name, period) = declared.get(&timer.name)?;
        let is_retried = retry && timer.is_waiting;
        let due = match (timer.period, period) {
            _ if is_retried => now,
            (Some(old), Some(new)) => (timer.due + Millis(new.0 - old.0)).max(now),
            (None, Some(new)) => timer.due.clamp(now, now + new),
            (_, None) => timer.due,
        };
        let is_waiting = timer.is_waiting && !retry;
        (is_retried || period != timer.period || *name != timer.name).then(|| Timer {
            name: name.clone(),
            due,
            period,
            is_waiting,
            ..timer.clone()
        })
    };
    let mut changed = game.list(|realm| realm.all::<TimerId>().filter_map(follow).collect());
    changed.sort_by_key(|timer| timer.id);
    let is_any_due = changed.iter().any(|timer| timer.next_ring() == Some(now));
    for timer in changed {
        // Of two that have come to share a name, the sooner stays.
        match find(game, timer.owner, &timer.name).filter(|twin| twin.id != timer.id) {
            Some(twin) if twin.due <= timer.due => game.realm_mut().delete(timer.id),
            twin => {
                twin.inspect(|twin| game.realm_mut().delete(twin.id));
                game.realm_mut().put(timer);
            }
        }
    }
    is_any_due
}
