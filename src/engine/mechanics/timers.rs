//! Setting durable timers, and having them follow the rules and the calendar.

use rustc_hash::FxHashMap;

use super::settings;
use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::rules::Period;
use crate::world::{Date, DefId, Duration, Key, Millis, Moment, TimeOfDay, Timer, TimerId, Value};

pub fn find(game: &Game, owner: Key, name: &DefId) -> Option<Timer> {
    let realm = game.realm();
    let mut own = realm.index().timers_of(owner).flat_map(|id| realm.get(id));
    own.find(|timer| timer.name == *name).cloned()
}

/// Returns whether there was one.
pub fn cancel(game: &Game, owner: Key, name: &DefId) -> bool {
    find(game, owner, name).map(|timer| game.realm_mut().delete(timer.id)).is_some()
}

pub fn time_left(game: &Game, timer: &Timer) -> Millis {
    let by_clock = || timer.due - timer.paused_at.unwrap_or(game.now());
    timer.due_date.map_or_else(by_clock, |date| date - game.date()).max(Millis(0))
}

/// As this realm's settings have it.
pub fn length_of(game: &Game, period: &Period) -> Option<Millis> {
    match period {
        Period::Fixed(length) => Some(*length),
        Period::Setting(id) => match settings::value(game, game.rules.packs.settings.get(id)?) {
            Value::Text(text) => text.parse::<Duration>().ok()?.on_the_clock(game.cycle()),
            _ => None,
        },
    }
}

/// How the rules say that a timer repeats: at a time of day, or else with a period.
fn repetition(game: &Game, name: &DefId) -> (Option<TimeOfDay>, Option<Millis>) {
    let last = game.rules.timers(name).filter(|def| def.every.is_some() || def.at.is_some()).last();
    last.map_or((None, None), |def| (def.at, def.every.as_ref().and_then(|it| length_of(game, it))))
}

/// When a date comes on the realm's clock. On a table's, it does not until it has passed.
fn moment_of(game: &Game, date: Date) -> Moment {
    match date - game.date() {
        left if left <= Millis(0) => game.now(),
        _ if game.policy.controls_time() => Moment(i64::MAX),
        left => game.now() + left,
    }
}

/// The next date of a timer at a time of day. One that has passed stays until the timer has run.
fn date_for(game: &Game, time: TimeOfDay, known: Option<Date>) -> Date {
    let today = game.date();
    known.filter(|&date| date <= today).unwrap_or_else(|| game.zone().next(time, today))
}

/// Sets or replaces a timer. Without `after`, it is first due when it would repeat.
pub fn set(
    game: &Game,
    owner: Key,
    name: DefId,
    after: Option<Millis>,
    payload: Option<Value>,
) -> Result<()> {
    let ((time, period), earlier) = (repetition(game, &name), find(game, owner, &name));
    let due_date =
        time.map(|time| date_for(game, time, earlier.as_ref().and_then(|it| it.due_date)));
    let due = match (due_date, after.or(period)) {
        (Some(date), None) => moment_of(game, date),
        (None, Some(after)) => game.now() + after,
        (Some(_), Some(_)) => {
            return Err(misuse(format!(
                "the timer {} has a time of day, so give it no length",
                name.bare()
            )));
        }
        (None, None) => {
            return Err(misuse(format!(
                "the timer {} declares no every, so say after how long",
                name.bare()
            )));
        }
    };
    let most = limits::TIMERS_PER_OWNER;
    let id = match earlier {
        Some(timer) => timer.id,
        None if game.realm().index().timers_of(owner).count() < most => TimerId(game.new_id()?),
        None => return Err(misuse(format!("a record has at most {most} timers"))),
    };
    let is_paused = matches!(owner, Key::Effect(effect) if game.fetch(effect)?.is_paused());
    let paused_at = is_paused.then(|| game.now());
    game.realm_mut().put(Timer {
        payload,
        period,
        due_date,
        paused_at,
        ..Timer::new(id, owner, name, due)
    });
    Ok(())
}

/// A timer that has fallen due, as it is afterwards.
pub fn next_time(game: &Game, timer: Timer) -> Timer {
    if timer.due_date.is_none() {
        return Timer {
            due: timer.period.map_or(timer.due, |period| game.now() + period),
            ..timer
        };
    }
    let due_date = repetition(game, &timer.name).0.map(|time| date_for(game, time, None));
    Timer { due: due_date.map_or(timer.due, |date| moment_of(game, date)), due_date, ..timer }
}

/// Has every timer follow its name, its period and the date. With `retry`, those that wait fall
/// due now. Returns whether any has.
pub fn follow_rules(game: &Game, retry: bool) -> bool {
    let mut declared = FxHashMap::default();
    for def in game.rules.all_timers() {
        let now = (&def.id, repetition(game, &def.id));
        declared.insert(&def.id, now);
        def.aliases.iter().for_each(|alias| _ = declared.entry(alias).or_insert(now));
    }
    let follow = |timer: &Timer| {
        let &(name, repetition) = declared.get(&timer.name)?;
        let is_retried = retry && timer.is_waiting;
        let (due, due_date) = when_due(game, timer, repetition);
        let (due, period) = (if is_retried { game.now() } else { due }, repetition.1);
        let is_same =
            (name, due, due_date, period) == (&timer.name, timer.due, timer.due_date, timer.period);
        let is_waiting = timer.is_waiting && !retry;
        (is_retried || !is_same).then(|| Timer {
            name: name.clone(),
            due,
            due_date,
            period,
            is_waiting,
            ..timer.clone()
        })
    };
    let mut changed = game.list(|realm| realm.all::<TimerId>().filter_map(follow).collect());
    changed.sort_by_key(|timer| timer.id);
    let is_any_due = changed.iter().any(|timer| timer.next_ring() == Some(game.now()));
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

/// A running timer keeps the time that it has already run.
fn when_due(
    game: &Game,
    timer: &Timer,
    (time, period): (Option<TimeOfDay>, Option<Millis>),
) -> (Moment, Option<Date>) {
    if let Some(time) = time {
        let date = date_for(game, time, timer.due_date);
        return (moment_of(game, date), Some(date));
    }
    let now = timer.paused_at.unwrap_or(game.now());
    let due = timer.due_date.map_or(timer.due, |_| now + time_left(game, timer));
    let due = match (timer.period, period) {
        (Some(old), Some(new)) if old != new => (due + Millis(new.0 - old.0)).max(now),
        (None, Some(new)) => due.clamp(now, now + new),
        _ => due,
    };
    (due, None)
}
