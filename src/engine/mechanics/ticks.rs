//! One tick of a bearer, or of an effect that has a period of its own.

use super::present::PresentEffect;
use super::{digests, effects, health, hooks, present, ticking};
use crate::engine::state::{Arg, EffectRef, Game, Result, Role, misuse};
use crate::limits;
use crate::rules::{Body, DeclaredHit, EffectDef, HitAmount, Hook};
use crate::world::{Bearer, Deadline, Effect, EffectId, Key, TickCounter, Value};

pub fn of_bearer(game: &Game, bearer: Bearer, starts_turn: bool) -> Result<()> {
    let Some(TickCounter { ticks, .. }) = game.realm().tick_counter(bearer) else { return Ok(()) };
    let next_tick = (!starts_turn).then(|| game.now() + game.cycle());
    game.realm_mut().set_tick_counter(bearer, TickCounter { ticks: ticks + 1, next_tick });
    game.step().tally.ticks += 1;
    let present = present::by_priority(game, bearer)?;
    // An effect that this tick adds is not among these, and so lasts at least until the next.
    let stored = || present.iter().filter(|one| one.is_stored()).map(|one| one.effect.id);
    let has_come = |ends: &Deadline| matches!(*ends, Deadline::Tick(last) if last <= ticks + 1);
    let is_eventful = digests::around(game, bearer, || {
        for one in present.iter().filter(|one| one.def.is_some_and(|def| def.every.is_none())) {
            run_hooks(game, one, bearer)?;
        }
        let realm = game.realm();
        let is_over = |id| realm.get(id).is_some_and(|own: &Effect| has_come(&own.ends));
        Ok(starts_turn || stored().any(is_over))
    })?;
    if starts_turn {
        present::run_hooks(game, bearer, Hook::TurnStart)?;
    } else if !game.rules.features.auras.is_empty() {
        // The aura that it ticked for may have gone without visiting it.
        ticking::sync(game, bearer);
    }
    if is_eventful { effects::expire(game, stored(), has_come) } else { Ok(()) }
}

pub fn of_effect(game: &Game, id: EffectId) -> Result<()> {
    let Effect { bearer, ends, .. } = game.fetch(id)?;
    game.edit(id, |effect| effect.next_tick = None)?;
    game.step().tally.ticks += 1;
    let Some(one @ PresentEffect { def: Some(def), .. }) = present::find(game, id.into())? else {
        return Ok(());
    };
    let is_last = ends.moment() == Some(game.now());
    let ticked = digests::around(game, bearer, || run_hooks(game, &one, bearer).map(|()| is_last));
    ticking::schedule_own(game, id, def).and(ticked).map(drop)
}

#[inline]
fn run_hooks(game: &Game, one: &PresentEffect, bearer: Bearer) -> Result<()> {
    let (Some(def), args) = (one.def, [Arg::Effect(one.effect), bearer.into()]) else {
        return Ok(());
    };
    for script in present::unless_dormant(game, one, |def| def.common.hooks.get(Hook::Tick)) {
        hooks::call(game, script, Role::Hook, &args, || match &script.body {
            Body::Function(_) => game.scripts.run(game, script, &args),
            Body::Hit(hit) => deal(game, hit, def, one.effect, bearer),
        })?;
    }
    Ok(())
}

fn deal(
    game: &Game,
    hit: &DeclaredHit,
    def: &EffectDef,
    effect: EffectRef,
    bearer: Bearer,
) -> Result<()> {
    let Bearer::Character(target) = bearer else {
        return Err(misuse(format!("this {} has no HP", Key::from(bearer).noun())));
    };
    let amount = match &hit.amount {
        HitAmount::Fixed(amount) => *amount,
        HitAmount::Field(name) => {
            let amount = game.read_effect(effect.id, |record| {
                let own = record.fields.get(name).filter(|_| effect.implied.is_none());
                own.or_else(|| def.common.fields.get(name)).and_then(Value::as_number)
            })?;
            amount.filter(|amount| (0.0..=limits::NUMBER as f64).contains(amount)).ok_or_else(
                || {
                    misuse(format!(
                        "the field {name} must be a number from 0 to {}",
                        limits::NUMBER
                    ))
                },
            )?
        }
    };
    let change = if hit.heals { health::heal } else { health::damage };
    change(game, target, amount as i64, None).map(drop)
}
