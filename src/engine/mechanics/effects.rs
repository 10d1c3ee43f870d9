//! Applying and removing effects.

use super::{deadlines, hooks, present, ticking};
use crate::engine::state::{Application, Arg, Game, Result, Role, Verdict, decline};
use crate::limits;
use crate::message::phrase;
use crate::rules::{EffectDef, Hook, Stacking};
use crate::world::{Bearer, Deadline, Duration, Effect, EffectId, Millis};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Expired,
    Cured,
    Removed,
    Replaced,
    Death,
}

impl Reason {
    pub const ALL: [Reason; 5] =
        [Self::Expired, Self::Cured, Self::Removed, Self::Replaced, Self::Death];

    pub fn word(self) -> &'static str {
        match self {
            Self::Expired => "expired",
            Self::Cured => "cured",
            Self::Removed => "removed",
            Self::Replaced => "replaced",
            Self::Death => "death",
        }
    }
}

/// What came of applying an effect.
pub enum Applied {
    New(EffectId),
    Refreshed(EffectId),
    Extended(EffectId),
    Ignored,
    Immune,
    Dead,
    /// By a rule, which may give its reason.
    Cancelled(Option<String>),
}

pub fn apply<'a>(
    game: &'a Game,
    bearer: Bearer,
    mut application: Application<'a>,
) -> Result<Applied> {
    for script in game.rules.rule_hooks(Hook::BeforeApply) {
        if repelled(game, bearer, application.def)?.is_some() {
            break;
        }
        let verdict = hooks::call(game, script, Role::Hook, &[bearer.into()], || {
            let verdict = game.scripts.alter_application(game, script, bearer, &application)?;
            // Checked here, so that a bad duration is this rule's fault and not the caller's.
            if let Verdict::Proceed(altered) = &verdict {
                deadlines::after(game, bearer, altered.def, altered.duration(), altered.source)?;
            }
            Ok(verdict)
        })?;
        match verdict {
            Some(Verdict::Proceed(altered)) => application = altered,
            Some(Verdict::Cancel(reason)) => return Ok(Applied::Cancelled(reason)),
            None => {}
        }
    }
    repelled(game, bearer, application.def)?.map_or_else(|| land(game, bearer, &application), Ok)
}

fn repelled(game: &Game, bearer: Bearer, def: &EffectDef) -> Result<Option<Applied>> {
    let is_dead = matches!(bearer, Bearer::Character(id) if !game.is_alive(id));
    if !game.exists(bearer) || (is_dead && !def.outlasts_death) {
        return Ok(Some(Applied::Dead));
    }
    Ok(present::is_immune(game, bearer, def)?.then_some(Applied::Immune))
}

/// The instances on an effect's bearer that fall under one stacking policy with it.
pub fn of_same_kind(game: &Game, effect: &Effect) -> Vec<EffectId> {
    let realm = game.realm();
    let is_twin = |&id: &EffectId| realm.get(id).is_some_and(|other| other.is_same_kind(effect));
    realm.index().effects_on(effect.bearer).filter(is_twin).collect()
}

/// Everything that bears an effect.
pub fn bearers(game: &Game) -> Vec<Bearer> {
    let mut bearers: Vec<_> = game.realm().all::<EffectId>().map(|effect| effect.bearer).collect();
    bearers.sort_unstable();
    bearers.dedup();
    bearers
}

fn land(game: &Game, bearer: Bearer, application: &Application) -> Result<Applied> {
    let Application { def, source, .. } = *application;
    let id = EffectId(game.new_id()?);
    let effect = Effect {
        source,
        fields: application.fields.clone(),
        ends: deadlines::after(game, bearer, def, application.duration(), source)?,
        next_tick: def.every.map(|every| game.now() + every),
        improvised: application.improvised.clone(),
        ..Effect::new(id, def.common.id.clone(), def.versioning.version, bearer, game.now())
    };
    let twins = of_same_kind(game, &effect);
    match (def.stacking, twins.first()) {
        (Stacking::Ignore, Some(_)) => return Ok(Applied::Ignored),
        (Stacking::Refresh | Stacking::Extend, Some(&twin)) => {
            return renew(game, twin, effect, application);
        }
        _ => {}
    }

    let excess = def.most_instances().map_or(0, |most| (twins.len() + 1).saturating_sub(most));
    let most = limits::EFFECTS_PER_BEARER;
    if excess == 0 && game.realm().index().effects_on(bearer).count() >= most {
        return Err(decline(phrase!("Nothing can bear more than {most} effects.", most)));
    }
    // The new one lands first, so that the bearer's ticks go on unbroken.
    game.realm_mut().put(effect);
    ticking::sync(game, bearer);
    for twin in deadlines::soonest_to_end(game, twins, excess) {
        remove(game, twin, Reason::Replaced)?;
    }
    present::run_hook(game, def, id.into(), Hook::Apply, bearer)?;
    hooks::run_rules(game, Hook::Apply, &[id.into(), bearer.into()])?;
    Ok(Applied::New(id))
}

fn renew(game: &Game, id: EffectId, newer: Effect, application: &Application) -> Result<Applied> {
    let is_refresh = application.def.stacking == Stacking::Refresh;
    game.edit(id, |effect| {
        effect.fields = effect.fields.overlaid(&newer.fields);
        effect.source = newer.source.or(effect.source);
        effect.improvised = newer.improvised;
        if is_refresh {
            effect.ends = newer.ends;
        }
    })?;
    game.live().failures.forgive(id.into());
    if !is_refresh {
        prolong(game, id, false, application.duration())?;
    }
    ticking::sync(game, newer.bearer);
    present::run_hook(game, application.def, id.into(), Hook::Reapply, newer.bearer)?;
    Ok(if is_refresh { Applied::Refreshed(id) } else { Applied::Extended(id) })
}

/// Moves a deadline, in the unit that it already has. An effect shortened to nothing expires.
pub fn prolong(game: &Game, id: EffectId, shorten: bool, by: &Duration) -> Result<()> {
    let effect = game.fetch(id)?;
    let Some(def) = game.rules.effects.get(&effect.def) else { return Ok(()) };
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

/// Returns whether it was there to remove.
pub fn remove(game: &Game, id: EffectId, reason: Reason) -> Result<bool> {
    let Ok(effect) = game.fetch(id) else { return Ok(false) };
    let (bearer, def) = (effect.bearer, game.rules.effects.get(&effect.def));
    game.realm_mut().delete(id);
    let mut told = Ok(());
    if let Some(def) = def {
        game.step().departing.push(effect);
        let [own, other] = [Arg::Effect(id.into()), id.into()]
            .map(|effect| [effect, bearer.into(), Arg::Word(reason.word())]);
        told = hooks::run(game, def.common.hooks.get(Hook::Remove), &own)
            .and_then(|()| hooks::run_rules(game, Hook::Remove, &other));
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
