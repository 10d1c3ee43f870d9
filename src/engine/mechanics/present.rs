//! The effects that a bearer has: those stored, and those that they imply.

use super::hooks;
use crate::engine::state::{Arg, EffectRef, Game, Result, Role};
use crate::rules::{EffectDef, Hook, ItemDef, Selector, Stacking};
use crate::world::{Bearer, Effect, EffectId, ItemId};

#[derive(Clone, Copy)]
pub struct PresentEffect<'a> {
    /// For an implied effect, its cause.
    pub id: EffectId,
    /// None while the definition is gone.
    pub def: Option<&'a EffectDef>,
    pub implied: Option<u16>,
    pub is_dormant: bool,
}

impl<'a> PresentEffect<'a> {
    /// Its definition, if it is doing anything.
    pub fn active(&self) -> Option<&'a EffectDef> {
        self.def.filter(|_| !self.is_dormant)
    }

    pub fn reference(&self) -> EffectRef {
        EffectRef { id: self.id, implied: self.implied }
    }
}

/// Stored effects, oldest first.
pub fn stored(game: &Game, bearer: Bearer) -> Vec<PresentEffect<'_>> {
    let realm = game.realm();
    let effects = || realm.index().effects_on(bearer).flat_map(|id| realm.get(id));
    let mut strongest = Vec::<(&Effect, f64)>::new();
    let mut stored: Vec<PresentEffect> = effects()
        .map(|effect| {
            let def = game.rules.effects.get(&effect.def);
            let competes = def.filter(|def| def.stacking == Stacking::Strongest);
            if let Some(def) = competes {
                let field =
                    |name| effect.fields.get(name).or(def.common.fields.get(name))?.as_number();
                let strength = def.strongest_by.as_deref().and_then(field).unwrap_or(0.0);
                match strongest.iter_mut().find(|(other, _)| other.is_same_kind(effect)) {
                    Some(best) if strength > best.1 => *best = (effect, strength),
                    Some(_) => {}
                    None => strongest.push((effect, strength)),
                }
            }
            PresentEffect {
                id: effect.id,
                def,
                implied: None,
                is_dormant: def.is_none() || competes.is_some(),
            }
        })
        .collect();
    for present in
        stored.iter_mut().filter(|present| strongest.iter().any(|(best, _)| best.id == present.id))
    {
        present.is_dormant = false;
    }
    stored
}

/// Stored effects, then each implied one once. A `when` function sees only the stored.
pub fn all(game: &Game, bearer: Bearer) -> Result<Vec<PresentEffect<'_>>> {
    let mut present = stored(game, bearer);
    let implies =
        |present: &PresentEffect| present.active().is_some_and(|def| !def.implies.is_empty());
    if !present.iter().any(implies) || game.step().deriving.contains(&bearer) {
        return Ok(present);
    }
    game.step().deriving.push(bearer);
    let derived = add_implied(game, bearer, &mut present);
    game.step().deriving.pop();
    derived.map(|()| present)
}

fn add_implied<'a>(
    game: &'a Game,
    bearer: Bearer,
    present: &mut Vec<PresentEffect<'a>>,
) -> Result<()> {
    let mut next = 0;
    while let Some(&cause) = present.get(next) {
        next += 1;
        for implication in cause.active().into_iter().flat_map(|def| &def.implies) {
            let position = game.rules.effects.get_index_of(&implication.effect);
            let Some(Ok(position)) = position.map(u16::try_from) else { continue };
            let def = game.implied_def(position);
            let is_there = present
                .iter()
                .flat_map(PresentEffect::active)
                .any(|other| std::ptr::eq(other, def));
            if is_there || is_immune_given(game, bearer, present, def) {
                continue;
            }
            let holds = match &implication.when {
                Some(when) => {
                    let args = [Arg::Effect(cause.reference()), bearer.into()];
                    hooks::call(game, when, Role::ReadOnly, &args, || {
                        game.scripts.condition(game, when, &args)
                    })?
                }
                None => Some(true),
            };
            if holds == Some(true) {
                present.push(PresentEffect {
                    id: cause.id,
                    def: Some(def),
                    implied: Some(position),
                    is_dormant: false,
                });
            }
        }
    }
    Ok(())
}

pub fn is_immune(game: &Game, bearer: Bearer, def: &EffectDef) -> Result<bool> {
    Ok(is_immune_given(game, bearer, &all(game, bearer)?, def))
}

fn is_immune_given(
    game: &Game,
    bearer: Bearer,
    present: &[PresentEffect],
    def: &EffectDef,
) -> bool {
    let covers = |immune: &[Selector]| immune.iter().any(|selector| selector.matches(&def.common));
    let creature = match bearer {
        Bearer::Character(id) => game
            .read(id, |character| game.rules.creatures.get(character.def.as_ref()?))
            .ok()
            .flatten(),
        Bearer::Item(_) => None,
    };
    present.iter().flat_map(PresentEffect::active).any(|other| covers(&other.immune))
        || creature.is_some_and(|creature| covers(&creature.immune))
        || equipment(game, bearer).iter().any(|(_, item)| covers(&item.immune))
}

pub fn equipment(game: &Game, bearer: Bearer) -> Vec<(ItemId, &ItemDef)> {
    let realm = game.realm();
    let equipped =
        realm.index().items_of(bearer).flat_map(|id| realm.get(id)).filter(|item| item.equipped);
    equipped.filter_map(|item| Some((item.id, game.rules.items.get(&item.def)?))).collect()
}

/// Calls one effect's scripts for a hook, for as long as the effect lasts.
pub fn run_hook(
    game: &Game,
    def: &EffectDef,
    effect: EffectRef,
    hook: Hook,
    bearer: Bearer,
) -> Result<()> {
    hooks::run(game, def.common.hooks.get(hook), &[Arg::Effect(effect), bearer.into()])
}

/// Calls a hook of every active effect of a bearer.
pub fn run_hooks(game: &Game, bearer: Bearer, hook: Hook) -> Result<()> {
    run_hooks_of(game, bearer, &all(game, bearer)?, hook)
}

pub fn run_hooks_of(
    game: &Game,
    bearer: Bearer,
    present: &[PresentEffect],
    hook: Hook,
) -> Result<()> {
    for one in present {
        // An effect with a period of its own does not also tick with its bearer.
        if let Some(def) = one.active().filter(|def| hook != Hook::Tick || def.every.is_none()) {
            run_hook(game, def, one.reference(), hook, bearer)?;
        }
    }
    Ok(())
}
