//! Effects that have landed: moving their ends, and ending them.

use super::{deadlines, history, hooks, pausing, ticking};
use crate::engine::state::{Arg, Ending, Game, Reason, Result, decline};
use crate::limits;
use crate::message::phrase;
use crate::rules::{EffectDef, Hook, Script};
use crate::world::{Bearer, Deadline, Duration, Effect, EffectId, Millis};

pub fn rules_about<'a>(
    game: &'a Game,
    hook: Hook,
    def: &EffectDef,
) -> impl Iterator<Item = &'a Script> {
    game.rules.rule_hooks(hook).filter(|script| script.interest.wants_effect(&def.common))
}

/// The instances on an effect's bearer that fall under one stacking policy with it.
pub fn of_same_kind(game: &Game, def: &EffectDef, effect: &Effect) -> Vec<EffectId> {
    let realm = game.realm();
    let is_twin =
        |&id: &EffectId| realm.get(id).is_some_and(|other| def.stack_together(other, effect));
    realm.index().effects_on(effect.bearer).filter(is_twin).collect()
}

/// Everything that bears an effect.
pub fn bearers(game: &Game) -> Vec<Bearer> {
    let mut bearers: Vec<_> = game.realm().all::<EffectId>().map(|effect| effect.bearer).collect();
    bearers.sort_unstable();
    bearers.dedup();
    bearers
}

/// Moves a deadline, in the unit that it already has. An effect shortened to nothing expires.
pub fn prolong(game: &Game, id: EffectId, shorten: bool, by: &Duration) -> Result<()> {
    pausing::resume(game, id)?;
    let effect = game.fetch(id)?;
    let Some(def) = game.def_of(&effect) else { return Ok(()) };
    let is_length = by.is_length();
    if shorten && (!is_length || effect.ends == Deadline::Never) {
        return Err(decline(phrase!(
            "Only an effect that has an end can be shortened, by ticks, rounds or time."
        )));
    }
    let shift = |unit: Millis, tick: Millis| {
        let amount = by.on_the_clock(tick).map_or(0, |length| length.periods(unit));
        if shorten { -amount } else { amount }
    };
    let ends = match deadlines::by_position(game, &effect.ends) {
        Deadline::Never => Deadline::Never,
        _ if !is_length => deadlines::after(game, effect.bearer, def, by, effect.source)?,
        Deadline::Tick(last) if matches!(by, Duration::Rounds(_)) => {
            Deadline::Tick(last + shift(Millis::ROUND, Millis::ROUND))
        }
        Deadline::Tick(last) => Deadline::Tick(last + shift(game.cycle(), game.cycle())),
        Deadline::Round { encounter, slot, round } => {
            Deadline::Round { encounter, slot, round: round + shift(Millis::ROUND, Millis::ROUND) }
        }
        other => {
            let longest = game.now() + Millis::DAY.times(limits::LONGEST_DURATION_DAYS);
            let moved = other.moment().unwrap_or(game.now())
                + Millis(shift(Millis(1), def.every.unwrap_or(game.cycle())));
            Deadline::At(moved.min(longest))
        }
    };
    let moved = Effect { ends, ..effect };
    let is_over = deadlines::remaining(game, &moved).on_the_clock(game.cycle()) == Some(Millis(0));
    game.realm_mut().put(moved);
    ticking::sync(game, effect.bearer);
    if is_over {
        remove(game, id, Reason::Expired)?;
    }
    Ok(())
}

/// Returns whether it was there to remove. Its children end after it.
pub fn remove<'a>(game: &Game, id: EffectId, ending: impl Into<Ending<'a>>) -> Result<bool> {
    let outer = game.step().departing.len();
    let removed = end(game, id, &ending.into()).and_then(|was_there| {
        if game.step().departing.len() > outer {
            end_children(game, vec![id])?;
        }
        Ok(was_there)
    });
    game.step().departing.truncate(outer);
    removed
}

/// Ends all that descends from effects that are gone.
pub fn end_children(game: &Game, mut parents: Vec<EffectId>) -> Result<()> {
    let outer = game.step().departing.len();
    let ended = (|| {
        while let Some(parent) = parents.pop() {
            let ending =
                Ending { effect: Some(parent), event: Some("parent"), ..Reason::Removed.into() };
            for child in game.list(|realm| realm.index().children_of(parent).collect()) {
                end(game, child, &ending)?;
                parents.push(child);
            }
        }
        Ok(())
    })();
    game.step().departing.truncate(outer);
    ended
}

/// One that has children is left among the departing, for their hooks to read.
fn end(game: &Game, id: EffectId, ending: &Ending) -> Result<bool> {
    let Ok(effect) = game.fetch(id) else { return Ok(false) };
    let (bearer, def) = (effect.bearer, game.def_of(&effect));
    history::ends(game, id, bearer, ending)?;
    game.realm_mut().delete_timers_of(id.into());
    game.realm_mut().delete(id);
    game.step().departing.push(effect);
    let told = def.map_or(Ok(()), |def| {
        let [own, other] = [Arg::Effect(id.into()), id.into()].map(|effect| {
            [effect, bearer.into(), Arg::Word(ending.reason.word()), Arg::Ending(ending)]
        });
        hooks::run(game, def.common.hooks.get(Hook::Remove), &own)
            .and_then(|()| hooks::run(game, rules_about(game, Hook::Remove, def), &other))
    });
    if game.realm().index().children_of(id).next().is_none() {
        game.step().departing.pop();
    }
    ticking::sync(game, bearer);
    told.map(|()| true)
}

/// Removes, of these effects, those whose deadline has come when their
/// turn to be looked at does.
pub fn expire(
    game: &Game,
    effects: impl IntoIterator<Item = EffectId>,
    has_come: impl Fn(&Deadline) -> bool,
) -> Result<()> {
    for id in effects {
        if game.read(id, |effect| has_come(&effect.ends)).unwrap_or(false)
            && remove(game, id, Reason::Expired)?
        {
            game.step().tally.expiries += 1;
        }
    }
    Ok(())
}
