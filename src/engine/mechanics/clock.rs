//! Time passing: ticks, expiries and timers.

use super::{effects, hooks, present, timers};
use crate::engine::state::{Arg, Digest, DigestLine, Game, Result, decline};
use crate::limits;
use crate::message::phrase;
use crate::rules::Hook;
use crate::world::{Bearer, Deadline, Effect, EffectId, Millis, Moment, TickCounter, Work};

/// Moves the clock to `until`, unless `keep_going` stops it at some earlier work.
pub fn run_due(game: &Game, until: Moment, mut keep_going: impl FnMut() -> bool) -> Result<()> {
    loop {
        let next = game.realm().index().next_due().filter(|&(due, _)| due <= until);
        let moment = next.map_or(until, |(due, _)| due);
        if moment > game.now() {
            game.realm_mut().edit_header(|header| header.now = moment);
        }
        let Some((_, work)) = next else { break };
        match work {
            Work::Tick(bearer) => tick(game, bearer, false)?,
            Work::OwnTick(effect) => tick_alone(game, effect)?,
            Work::Expiry(effect) => effects::expire(game, [effect], |_| true)?,
            Work::Timer(timer) => timers::ring(game, timer)?,
        }
        if !keep_going() || game.rules.sandbox.used_memory() > limits::VM_MEMORY_BYTES / 2 {
            break;
        }
    }
    let step = &mut *game.step();
    step.tally.scripts = step.stack.started;
    Ok(())
}

/// Moves a table's clock on.
pub fn pass_time(game: &Game, length: Millis) -> Result<()> {
    let (until, mut work) = (game.now() + length, 0);
    run_due(game, until, || {
        work += 1;
        work < limits::WORK_PER_PASS
    })?;
    if game.realm().index().next_due().is_some_and(|(due, _)| due <= until) {
        let most = limits::WORK_PER_PASS;
        return Err(decline(phrase!(
            "More than {most} ticks would fall due. End what is ticking, or pass less time.",
            most
        )));
    }
    Ok(())
}

/// Runs what a change of the rules has made due at a table, whose clock may stand still for days.
pub fn run_overdue(game: &Game) -> Result<()> {
    if game.policy.controls_time() { pass_time(game, Millis(0)) } else { Ok(()) }
}

pub fn tick(game: &Game, bearer: Bearer, starts_turn: bool) -> Result<()> {
    let Some(TickCounter { ticks, .. }) = game.realm().tick_counter(bearer) else { return Ok(()) };
    let next_tick = (!starts_turn).then(|| game.now() + game.cycle());
    game.realm_mut().set_tick_counter(bearer, TickCounter { ticks: ticks + 1, next_tick });
    game.step().tally.ticks += 1;
    let present = present::all(game, bearer)?;
    digesting(game, bearer, || present::run_hooks_of(game, bearer, &present, Hook::Tick))?;
    if starts_turn {
        present::run_hooks(game, bearer, Hook::TurnStart)?;
    }
    // An effect that this tick has added lasts at least until the next.
    let stored =
        present.iter().filter(|present| present.implied.is_none()).map(|present| present.id);
    effects::expire(game, stored, |ends| matches!(*ends, Deadline::Tick(last) if last <= ticks + 1))
}

fn tick_alone(game: &Game, id: EffectId) -> Result<()> {
    let Effect { bearer, def, .. } = game.fetch(id)?;
    let next_tick =
        game.rules.effects.get(&def).and_then(|def| def.every).map(|every| game.now() + every);
    game.edit(id, |effect| effect.next_tick = next_tick)?;
    game.step().tally.ticks += 1;
    let Some(def) = present::stored(game, bearer)
        .iter()
        .find(|present| present.id == id)
        .and_then(|present| present.active())
    else {
        return Ok(());
    };
    digesting(game, bearer, || present::run_hook(game, def, id.into(), Hook::Tick, bearer))
}

/// Runs a tick, then has the rules sum it up for whoever is listening.
fn digesting(game: &Game, bearer: Bearer, tick: impl FnOnce() -> Result<()>) -> Result<()> {
    let Bearer::Character(character) = bearer else { return tick() };
    let listener = game.read(character, |own| game.policy.listener(&game.realm(), own))?;
    if listener.is_none() && !game.policy.has_group_chat() {
        return tick();
    }
    let start = game.checkpoint().drafts;
    let outer = game.step().digest.replace(Digest { character, hits: Vec::new() });
    let ticked = tick();
    let hits = std::mem::replace(&mut game.step().digest, outer)
        .map(|digest| digest.hits)
        .unwrap_or_default();
    if ticked.is_err() || hits.is_empty() {
        return ticked;
    }
    let end = game.checkpoint().drafts;
    hooks::run_rules(game, Hook::Digest, &[character.into(), Arg::Digest(&digest_lines(&hits))])?;
    // The damage is told before the death that it caused.
    game.step().drafts[start..].rotate_left(end - start);
    Ok(())
}

/// One line for each kind of effect: its HP, and the stacks that had a part in it.
fn digest_lines(hits: &[(Effect, i64)]) -> Vec<DigestLine<'_>> {
    let mut lines = Vec::<DigestLine>::new();
    for (effect, hp) in hits {
        match lines.iter_mut().find(|line| line.effect.is_same_kind(effect)) {
            Some(line) => {
                line.hp = line.hp.saturating_add(*hp);
                line.stacks.extend((line.stacks.last() != Some(&effect.id)).then_some(effect.id));
            }
            None => lines.push(DigestLine { effect, hp: *hp, stacks: vec![effect.id] }),
        }
    }
    lines
}
