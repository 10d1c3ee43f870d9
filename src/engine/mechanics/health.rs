//! HP, death and revival. What 0 HP means is for packs to say.

use super::{
    effects, encounters, history, hooks, incidents, occasions, players, pools, present, stats,
};
use crate::engine::state::{Arg, DigestLine, EffectRef, Game, Hit, Reason, Result, Role};
use crate::limits;
use crate::rules::{Hook, Occasion, Script, ScriptValue};
use crate::world::{Bearer, CharacterId, EffectId};

/// Returns the HP taken.
pub fn damage(
    game: &Game,
    id: CharacterId,
    amount: i64,
    details: Option<ScriptValue>,
) -> Result<i64> {
    let mark = game.rules.features.has_reactions.then(|| occasions::mark(game));
    let mut hit = new_hit(game, amount, details);
    let Some(from) = offer_hit(game, id, Hook::Damage, &mut hit)? else { return Ok(0) };
    let mut to = move_hp(game, id, from, from - hit.amount, Some(&hit))?;
    if let Some(mark) = mark {
        react(game, id, &hit, mark)?;
        // The rules must not kill somebody whom an effect has just saved.
        to = to.max(game.read(id, |character| character.hp).unwrap_or(to)).min(from);
    }
    tell_rules(game, id, from, to, Some(&hit))?;
    Ok(hit.amount)
}

/// The living `source` of a hit.
fn dealer_of(game: &Game, hit: &Hit) -> Option<CharacterId> {
    game.scripts.origin(hit.details.as_ref()).source.filter(|&dealer| game.is_alive(dealer))
}

/// Damage has landed: the target's effects hear of it, and then the dealer's.
#[inline(never)]
fn react(game: &Game, id: CharacterId, hit: &Hit, mark: EffectId) -> Result<()> {
    let tell = |bearer: CharacterId, hook, more: &[Arg]| {
        for (effect, script) in present::hooks_of(game, bearer.into(), hook)? {
            if is_wanted(game, script, Some(hit)) {
                hooks::run(
                    game,
                    [script],
                    &[&[Arg::Effect(effect), bearer.into()], more].concat(),
                )?;
            }
        }
        Result::<()>::Ok(())
    };
    tell(id, Hook::AfterDamage, &[Arg::Hit(hit)])?;
    if hit.amount > 0 {
        occasions::happen(game, id.into(), &Occasion::Damage, mark)?;
    }
    let Some(dealer) = dealer_of(game, hit) else { return Ok(()) };
    tell(dealer, Hook::AfterDeal, &[id.into(), Arg::Hit(hit)])?;
    occasions::happen(game, dealer.into(), &Occasion::Deal, mark)
}

/// Returns the HP given back.
pub fn heal(
    game: &Game,
    id: CharacterId,
    amount: i64,
    details: Option<ScriptValue>,
) -> Result<i64> {
    let mut hit = new_hit(game, amount, details);
    let Some(hp) = offer_hit(game, id, Hook::Heal, &mut hit)? else { return Ok(0) };
    hit.amount = hit.amount.min(stats::max_hp(game, id)?.unwrap_or(limits::NUMBER) - hp).max(0);
    change_hp(game, id, hp + hit.amount, Some(&hit))?;
    Ok(hit.amount)
}

#[inline]
fn new_hit(game: &Game, amount: i64, details: Option<ScriptValue>) -> Hit {
    Hit { amount, details, effect: game.step().stack.running_effect() }
}

/// Returns the HP that the hit then lands on. None if nothing can land.
#[inline(always)]
fn offer_hit(game: &Game, id: CharacterId, hook: Hook, hit: &mut Hit) -> Result<Option<i64>> {
    if hit.amount == 0 {
        return Ok(None);
    }
    if (game.rules.has_hook(hook) || game.rules.has_hook(Hook::Deal)) && game.is_alive(id) {
        show_around(game, id, hook, hit)?;
    }
    Ok(game.realm().get(id).filter(|own| own.alive).map(|own| own.hp))
}

/// Shows a hit to the dealer's effects, the target's and the rules.
#[inline(never)]
fn show_around(game: &Game, id: CharacterId, hook: Hook, hit: &mut Hit) -> Result<()> {
    if hook == Hook::Damage
        && game.rules.features.has_effect_hook(Hook::Deal)
        && let Some(dealer) = dealer_of(game, hit)
    {
        for (effect, script) in present::hooks_of(game, dealer.into(), Hook::Deal)? {
            show_hit(game, script, &[Arg::Effect(effect), dealer.into(), id.into()], hit)?;
        }
    }
    for (effect, script) in present::hooks_of(game, id.into(), hook)? {
        if game.exists(effect.id) && game.is_alive(id) {
            show_hit(game, script, &[Arg::Effect(effect), id.into()], hit)?;
        }
    }
    for script in game.rules.rule_hooks(hook) {
        if game.is_alive(id) {
            show_hit(game, script, &[id.into()], hit)?;
        }
    }
    Ok(())
}

fn is_wanted(game: &Game, script: &Script, hit: Option<&Hit>) -> bool {
    let dealer = hit.and_then(|hit| hit.effect);
    script.interest.wants_hit(dealer.is_some(), || Some(&game.effect_def(dealer?)?.common))
}

fn show_hit(game: &Game, script: &Script, args: &[Arg], hit: &mut Hit) -> Result<()> {
    if !is_wanted(game, script, Some(hit)) {
        return Ok(());
    }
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
    let from = game.read(id, |character| character.hp)?;
    tell_rules(game, id, from, move_hp(game, id, from, to, hit)?, hit)
}

/// Returns the HP that it has come to.
#[inline(always)]
fn move_hp(game: &Game, id: CharacterId, from: i64, to: i64, hit: Option<&Hit>) -> Result<i64> {
    let to = to.clamp(-limits::NUMBER, limits::NUMBER);
    if from == to {
        return Ok(to);
    }
    let is_digested = game.step().digest.as_ref().is_some_and(|digest| digest.character == id);
    if !is_digested || hit.is_none_or(|hit| hit.effect.is_none()) {
        history::hp_changes(game, id, to, hit)?;
    }
    game.realm_mut().edit_vitals(id, |vitals| vitals.hp = to);
    if game.step().watched.incidents {
        incidents::keep(game, id, hit.filter(|_| to < from).map(|hit| (hit, from - to)))?;
    }
    if is_digested
        && let Some(Ok(line)) =
            hit.and_then(|hit| hit.effect).map(|effect| digest_line(game, effect, to - from))
        && let Some(digest) = &mut game.step().digest
    {
        digest.hits.push(line);
    }
    Ok(to)
}

#[inline(always)]
fn tell_rules(game: &Game, id: CharacterId, from: i64, to: i64, hit: Option<&Hit>) -> Result<()> {
    if from == to || !game.rules.has_hook(Hook::HpChanged) {
        return Ok(());
    }
    for script in game.rules.rule_hooks(Hook::HpChanged) {
        if script.interest.wants_change(from, to)
            && is_wanted(game, script, hit)
            && game.is_alive(id)
        {
            hooks::run(game, [script], &[id.into(), Arg::HpChange { from, to, hit }])?;
        }
    }
    Ok(())
}

fn digest_line(game: &Game, effect: EffectRef, hp: i64) -> Result<DigestLine> {
    let (def, improvised, has_terms) = match effect.implied {
        Some(position) => (game.implied_def(position).common.id.clone(), None, true),
        None => game.read_effect(effect.id, |own| {
            (own.def.clone(), own.improvised.clone(), own.terms.is_some())
        })?,
    };
    let is_secret = (has_terms || game.rules.features.has_secrets) && game.is_secret(effect);
    Ok(DigestLine { def, improvised, is_secret, hp, stacks: 1, last: effect.id })
}

/// Returns false for one who is dead already: death happens once.
pub fn kill(game: &Game, id: CharacterId, details: Option<ScriptValue>) -> Result<bool> {
    if !game.is_alive(id) {
        return Ok(false);
    }
    history::dies(game, id, details.as_ref())?;
    game.edit(id, |character| character.alive = false)?;
    hooks::run_rules(game, Hook::Dying, &[id.into(), Arg::Details(details.as_ref())])?;
    if !game.exists(id) {
        return Ok(true);
    }
    if game.step().watched.incidents {
        incidents::keep(game, id, None)?;
    }
    pools::sync_all(game, id.into())?;
    encounters::release_turn_deadlines(game, id)?;
    for present in present::sorted(game, present::stored(game, Bearer::Character(id))) {
        if !present.def.is_some_and(|def| def.outlasts_death) {
            effects::remove(game, present.effect.id, Reason::Death)?;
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
    if !game.is_alive(id) {
        history::happens(game, id, "revived", None)?;
    }
    game.edit(id, |character| character.alive = true)?;
    pools::sync_all(game, id.into())?;
    set_hp(game, id, hp)
}
