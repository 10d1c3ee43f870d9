//! An effect on its way: who may change or stop it, and how it stacks once it lands.

use super::effects::{self, rules_about};
use super::{deadlines, history, hooks, pausing, present, ticking};
use crate::engine::state::{
    Application, Arg, Ending, Game, Reason, Result, Role, Verdict, decline,
};
use crate::limits;
use crate::message::phrase;
use crate::rules::{EffectDef, Hook, Script, Stacking};
use crate::world::{Bearer, Effect, EffectId, Value};

/// What came of applying an effect.
pub enum Applied {
    New(EffectId),
    Refreshed(EffectId),
    Extended(EffectId),
    Ignored,
    Immune,
    Dead,
    /// It is not for this kind of bearer.
    Unfit,
    /// It has ended its opposite instead of landing.
    Opposed,
    /// By a hook, which may give its reason, or because its parent has ended.
    Cancelled(Option<String>),
}

/// The rules come before the bearer's effects, so that a ward is spent only on what would land.
pub fn apply<'a>(
    game: &'a Game,
    bearer: Bearer,
    mut application: Application<'a>,
) -> Result<Applied> {
    if !application.def.fits(bearer) {
        return Ok(Applied::Unfit);
    }
    for script in game.rules.rule_hooks(Hook::BeforeApply) {
        if let Some(stopped) = show(game, script, &[], bearer, &mut application)? {
            return Ok(stopped);
        }
    }
    for (effect, script) in present::hooks_of(game, bearer, Hook::BeforeApply)? {
        let args = [Arg::Effect(effect), bearer.into()];
        if let Some(stopped) = show(game, script, &args, bearer, &mut application)? {
            return Ok(stopped);
        }
    }
    repelled(game, bearer, &application)?.map_or_else(|| land(game, bearer, &application), Ok)
}

/// Shows an application to a hook. Returns what came of it, if it goes no further.
fn show<'a>(
    game: &'a Game,
    script: &Script,
    args: &[Arg],
    bearer: Bearer,
    application: &mut Application<'a>,
) -> Result<Option<Applied>> {
    if !script.interest.wants_effect(&application.def.common) {
        return Ok(None);
    }
    if let Some(repelled) = repelled(game, bearer, application)? {
        return Ok(Some(repelled));
    }
    let verdict =
        hooks::call(game, script, Role::Hook, &[args, &[bearer.into()]].concat(), || {
            let verdict =
                game.scripts.alter_application(game, script, args, bearer, application)?;
            // Checked here, so that a bad duration is this hook's fault and not the caller's.
            if let Verdict::Proceed(altered) = &verdict {
                deadlines::after(game, bearer, altered.def, altered.duration(), altered.source)?;
            }
            Ok(verdict)
        })?;
    match verdict {
        Some(Verdict::Proceed(altered)) => *application = altered,
        Some(Verdict::Cancel(reason)) => return Ok(Some(Applied::Cancelled(reason))),
        None => {}
    }
    Ok(None)
}

fn repelled(game: &Game, bearer: Bearer, application: &Application) -> Result<Option<Applied>> {
    let is_dead = matches!(bearer, Bearer::Character(id) if !game.is_alive(id));
    if !game.exists(bearer) || (is_dead && !application.def.outlasts_death) {
        return Ok(Some(Applied::Dead));
    }
    if application.parent.is_some_and(|parent| !game.exists(parent)) {
        return Ok(Some(Applied::Cancelled(None)));
    }
    Ok(present::is_immune(game, bearer, application.def)?.then_some(Applied::Immune))
}

fn opposite(game: &Game, bearer: Bearer, def: &EffectDef) -> Option<EffectId> {
    let stored = game.rules.features.has_opposites.then(|| present::stored(game, bearer))?;
    let is_opposite = |other: &EffectDef| !std::ptr::eq(other, def) && other.is_opposite_of(def);
    stored.iter().find(|one| one.def.is_some_and(is_opposite)).map(|one| one.effect.id)
}

fn land(game: &Game, bearer: Bearer, application: &Application) -> Result<Applied> {
    let Application { def, source, parent, secret, .. } = *application;
    if let Some(opposite) = opposite(game, bearer, def) {
        let by = source.filter(|_| !secret.unwrap_or(def.secret));
        let ending = Ending { by, event: Some("opposite"), ..Reason::Removed.into() };
        return effects::remove(game, opposite, ending).map(|_| Applied::Opposed);
    }
    let id = EffectId(game.new_id()?);
    let mut effect = Effect {
        source,
        fields: application.fields.clone(),
        ends: deadlines::after(game, bearer, def, application.duration(), source)?,
        improvised: application.improvised.clone(),
        ..Effect::new(id, def.common.id.clone(), def.versioning.version, bearer, game.now())
    };
    effect.edit_terms(|terms| (terms.parent, terms.secret) = (parent, secret));
    let twins = effects::of_same_kind(game, def, &effect);
    match (def.stacking, twins.first()) {
        (Stacking::Ignore, Some(_)) => return Ok(Applied::Ignored),
        (Stacking::Refresh | Stacking::Extend | Stacking::Add, Some(&twin)) => {
            return renew(game, twin, effect, application);
        }
        _ => {}
    }

    let excess = def.most_instances().map_or(0, |most| (twins.len() + 1).saturating_sub(most));
    let most = limits::EFFECTS_PER_BEARER;
    if excess == 0 && game.realm().index().effects_on(bearer).count() >= most {
        return Err(decline(phrase!("Nothing can bear more than {most} effects.", most)));
    }
    history::lands(game, &effect, secret.unwrap_or(def.secret))?;
    // The new one lands first, so that the bearer's ticks go on unbroken.
    game.realm_mut().put(effect);
    ticking::sync(game, bearer);
    ticking::schedule_own(game, id, def)?;
    for twin in deadlines::soonest_to_end(game, twins, excess) {
        effects::remove(
            game,
            twin,
            Ending { by: source, effect: Some(id), ..Reason::Replaced.into() },
        )?;
    }
    hooks::run(game, def.common.hooks.get(Hook::Apply), &[Arg::Effect(id.into()), bearer.into()])?;
    hooks::run(game, rules_about(game, Hook::Apply, def), &[id.into(), bearer.into()])?;
    Ok(Applied::New(id))
}

fn renew(game: &Game, id: EffectId, newer: Effect, application: &Application) -> Result<Applied> {
    let (def, bearer) = (application.def, newer.bearer);
    pausing::resume(game, id)?;
    let earlier = game.fetch(id)?;
    let left = deadlines::remaining(game, &earlier);
    let mut fields = earlier.fields.overlaid(&newer.fields);
    if let Some(field) = def.add_by.as_deref().filter(|_| def.stacking == Stacking::Add) {
        let most = limits::NUMBER as f64;
        let sum: f64 =
            [&earlier, &newer].into_iter().filter_map(|own| def.number(own, field)).sum();
        fields.set(field, Some(Value::Number(sum.clamp(-most, most))));
    }
    let is_extended = def.stacking == Stacking::Extend;
    game.edit(id, |effect| {
        effect.edit_terms(|terms| {
            terms.parent = application.parent.or(terms.parent);
            terms.secret = application.secret.or(terms.secret);
        });
        effect.fields = fields;
        effect.source = newer.source.or(effect.source);
        effect.improvised = newer.improvised;
        if !is_extended {
            effect.ends = newer.ends;
        }
    })?;
    game.live().failures.forgive(id.into());
    if is_extended {
        effects::prolong(game, id, false, application.duration())?;
    }
    ticking::sync(game, bearer);
    let args = [Arg::Effect(id.into()), bearer.into(), Arg::Earlier(&earlier, &left)];
    hooks::run(game, def.common.hooks.get(Hook::Reapply), &args)?;
    Ok(if is_extended { Applied::Extended(id) } else { Applied::Refreshed(id) })
}
