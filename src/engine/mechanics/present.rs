//! The effects that a bearer has, stored or derived, and running their hooks.

use super::deriving::{self, Derivation};
pub use super::deriving::{PresentEffect, equipment, stored};
use super::suppression::Suppression;
use super::{hooks, names, trace};
use crate::engine::state::{Arg, EffectRef, Game, Result};
use crate::rules::{EffectDef, Hook, Script};
use crate::world::{Bearer, CharacterId, EffectId, Filter, PlaceId};

/// Stored effects, then each derived one once. A condition of a derived one sees only the stored.
pub fn all(game: &Game, bearer: Bearer) -> Result<Vec<PresentEffect<'_>>> {
    let (stored, features) = (stored(game, bearer), &game.rules.features);
    let implies = |one: &PresentEffect| one.active().is_some_and(|def| !def.implies.is_empty());
    let is_plain =
        !features.has_suppression && features.auras.is_empty() && !stored.iter().any(implies);
    if is_plain || game.step().is_reaching || game.step().deriving.contains(&bearer) {
        return Ok(stored);
    }
    game.step().deriving.push(bearer);
    let derived = derive(game, bearer, stored);
    game.step().deriving.pop();
    derived
}

fn derive<'a>(
    game: &'a Game,
    bearer: Bearer,
    stored: Vec<PresentEffect<'a>>,
) -> Result<Vec<PresentEffect<'a>>> {
    let mut suppression = game.rules.features.has_suppression.then(|| Suppression::new(game));
    let mut silence = |bearer, def: &EffectDef, root| match &mut suppression {
        Some(suppression) => suppression.suppressor(bearer, def, root),
        None => Ok(None),
    };
    let mut derivation = Derivation::of(game, bearer, stored);
    derivation.add_own(None, &mut silence)?;
    if let Bearer::Character(id) = bearer {
        for aura in deriving::auras_around(game, id) {
            derivation.add_auras_of(aura, &mut silence)?;
        }
    }
    Ok(derivation.present)
}

/// Like `all`, in the order in which their hooks run.
pub fn by_priority(game: &Game, bearer: Bearer) -> Result<Vec<PresentEffect<'_>>> {
    all(game, bearer).map(|present| sorted(game, present))
}

pub fn sorted<'a>(game: &Game, mut present: Vec<PresentEffect<'a>>) -> Vec<PresentEffect<'a>> {
    if game.rules.features.has_priorities {
        let priority = |one: &PresentEffect| one.def.map_or(0.0, |def| def.priority);
        present.sort_by(|a, b| priority(b).total_cmp(&priority(a)));
    }
    present
}

/// None for one that its bearer no longer has.
pub fn find(game: &Game, effect: EffectRef) -> Result<Option<PresentEffect<'_>>> {
    let present = all(game, game.fetch_effect(effect)?.bearer)?;
    Ok(present.into_iter().find(|one| one.effect == effect))
}

pub fn is_immune(game: &Game, bearer: Bearer, def: &EffectDef) -> Result<bool> {
    Ok(deriving::is_immune_given(game, bearer, &all(game, bearer)?, def))
}

pub fn can_act(game: &Game, id: CharacterId) -> Result<bool> {
    let blocks = |one: &PresentEffect| one.active().is_some_and(EffectDef::prevents_acting);
    Ok(game.is_alive(id) && !all(game, id.into())?.iter().any(blocks))
}

/// All who may have such an effect, in a fixed order. It walks the realm's effects.
pub fn bearers_of(game: &Game, is_wanted: impl Fn(&EffectDef) -> bool) -> Vec<Bearer> {
    let (realm, rules) = (game.realm(), &game.rules);
    let own = realm.all::<EffectId>().filter(|own| rules.with_implied(&own.def).any(&is_wanted));
    let filled = realm.all::<PlaceId>().filter(|place| {
        realm.auras_in(place.id).any(|(def, _)| rules.given_by(def).any(&is_wanted))
    });
    let reached =
        filled.flat_map(|place| realm.index().presence.list(place.id, Filter::LIVING, None));
    let mut bearers: Vec<_> = own.map(|own| own.bearer).chain(reached.map(Bearer::from)).collect();
    bearers.sort_unstable();
    bearers.dedup();
    bearers
}

/// Those of an effect's scripts that are to run, which is none while it is dormant.
#[inline]
pub fn unless_dormant<'a, Scripts: IntoIterator<Item = &'a Script>>(
    game: &Game,
    one: &PresentEffect<'a>,
    scripts: impl Fn(&'a EffectDef) -> Scripts,
) -> impl Iterator<Item = &'a Script> {
    if let (Some(def), Some(suppressor)) = (one.def, one.suppressor) {
        let why = || names::of_suppression(game, def, suppressor, false).to_string();
        scripts(def).into_iter().for_each(|script| trace::skip(game, script, one.effect, why));
    }
    one.active().map(scripts).into_iter().flatten()
}

/// The scripts that a bearer's effects have for a hook, in order, each with its effect.
#[inline]
pub fn hooks_of(game: &Game, bearer: Bearer, hook: Hook) -> Result<Vec<(EffectRef, &Script)>> {
    let mut found = Vec::new();
    if game.rules.features.has_effect_hook(hook) && game.exists(bearer) {
        for one in by_priority(game, bearer)? {
            let scripts = unless_dormant(game, &one, |def| def.common.hooks.get(hook));
            found.extend(scripts.map(|script| (one.effect, script)));
        }
    }
    Ok(found)
}

/// Calls a hook of every active effect of a bearer.
pub fn run_hooks(game: &Game, bearer: Bearer, hook: Hook) -> Result<()> {
    let run = |(effect, script)| hooks::run(game, [script], &[Arg::Effect(effect), bearer.into()]);
    hooks_of(game, bearer, hook)?.into_iter().try_for_each(run)
}
