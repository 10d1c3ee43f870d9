//! HP, death and revival. What 0 HP means is for packs to say.

use super::effects::Reason;
use super::{effects, encounters, hooks, incidents, players, present, stats};
use crate::engine::state::{Arg, Game, Hit, Result, Role};
use crate::limits;
use crate::rules::{Hook, Script, ScriptValue};
use crate::world::{Bearer, CharacterId};

/// Returns the HP taken.
pub fn damage(
    game: &Game,
    id: CharacterId,
    amount: i64,
    details: Option<ScriptValue>,
) -> Result<i64> {
    let Some(hit) = offer_hit(game, id, Hook::Damage, amount, details)? else { return Ok(0) };
    let hp = game.read(id, |character| character.hp)?;
    change_hp(game, id, hp - hit.amount, Some(&hit))?;
    Ok(hit.amount)
}

/// Returns the HP given back.
pub fn heal(
    game: &Game,
    id: CharacterId,
    amount: i64,
    details: Option<ScriptValue>,
) -> Result<i64> {
    let Some(mut hit) = offer_hit(game, id, Hook::Heal, amount, details)? else { return Ok(0) };
    let hp = game.read(id, |character| character.hp)?;
    hit.amount = hit.amount.min(stats::max_hp(game, id)?.unwrap_or(limits::NUMBER) - hp).max(0);
    change_hp(game, id, hp + hit.amount, Some(&hit))?;
    Ok(hit.amount)
}

/// Shows a hit to the target's effects and then to the rules. None if nothing can land.
fn offer_hit(
    game: &Game,
    id: CharacterId,
    hook: Hook,
    amount: i64,
    details: Option<ScriptValue>,
) -> Result<Option<Hit>> {
    if amount == 0 || !game.is_alive(id) {
        return Ok(None);
    }
    let mut hit = Hit { amount, details, effect: game.step().stack.running_effect() };
    let is_watched = game.rules.effect_hooks.contains(&hook);
    for present in if is_watched { present::all(game, Bearer::Character(id))? } else { Vec::new() }
    {
        for script in present.active().into_iter().flat_map(|def| def.common.hooks.get(hook)) {
            if game.exists(present.id) && game.is_alive(id) {
                show_hit(game, script, &[Arg::Effect(present.reference()), id.into()], &mut hit)?;
            }
        }
    }
    for script in game.rules.rule_hooks(hook) {
        if game.is_alive(id) {
            show_hit(game, script, &[id.into()], &mut hit)?;
        }
    }
    Ok(game.is_alive(id).then_some(hit))
}

fn show_hit(game: &Game, script: &Script, args: &[Arg], hit: &mut Hit) -> Result<()> {
    let alter = || game.scripts.alter_hit(game, script, args, hit);
    if let Some(altered) = hooks::call(game, script, Role::Hook, args, alter)? {
        *hit = altered;
    }
    Ok(())
}

pub fn set_hp(game: &Game, id: CharacterId, hp: i64) -> Result<()> {
    change_hp(game, id, hp, None)
}

fn change_hp(game: &Game, id: CharacterId, to: i64, hit: Option<&Hit>) -> Result<()> {
    let (from, to) =
        (game.read(id, |character| character.hp)?, to.clamp(-limits::NUMBER, limits::NUMBER));
    if from == to {
        return Ok(());
    }
    game.realm_mut().edit_vitals(id, |vitals| vitals.hp = to);
    if game.step().watched.incidents {
        incidents::keep(game, id, hit.filter(|_| to < from).map(|hit| (hit, from - to)))?;
    }
    let is_digested = game.step().digest.as_ref().is_some_and(|digest| digest.character == id);
    if is_digested
        && let Some(Ok(effect)) =
            hit.and_then(|hit| hit.effect).map(|effect| game.fetch_effect(effect))
        && let Some(digest) = &mut game.step().digest
    {
        digest.hits.push((effect, to - from));
    }
    for script in game.rules.rule_hooks(Hook::HpChanged) {
        if game.is_alive(id) {
            hooks::run(game, [script], &[id.into(), Arg::HpChange { from, to, hit }])?;
        }
    }
    Ok(())
}

/// Returns false for one who is dead already: death happens once.
pub fn kill(game: &Game, id: CharacterId, details: Option<ScriptValue>) -> Result<bool> {
    if !game.is_alive(id) {
        return Ok(false);
    }
    game.edit(id, |character| character.alive = false)?;
    if game.step().watched.incidents {
        incidents::keep(game, id, None)?;
    }
    encounters::release_turn_deadlines(game, id)?;
    for present in present::stored(game, Bearer::Character(id)) {
        if !present.def.is_some_and(|def| def.outlasts_death) {
            effects::remove(game, present.id, Reason::Death)?;
        }
    }
    hooks::run(
        game,
        hooks::of_creature(game, id, Hook::Death),
        &[id.into(), Arg::Details(details.as_ref())],
    )?;
    Ok(true)
}

pub fn revive(game: &Game, id: CharacterId, hp: i64) -> Result<()> {
    if let Some(player) = game.read(id, |character| character.player)? {
        players::check_may_play(game, player, id)?;
        game.edit(player, |player| player.character = Some(id))?;
    }
    game.edit(id, |character| character.alive = true)?;
    set_hp(game, id, hp)
}
