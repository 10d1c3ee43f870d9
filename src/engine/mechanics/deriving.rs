//! From stored effects to those that they bring along: by implication, and through auras.

use itertools::Itertools;

use super::hooks;
use crate::engine::state::{Arg, EffectRef, Game, Result, Role};
use crate::limits;
use crate::rules::{EffectDef, Implication, ItemDef, Selector, Stacking};
use crate::world::{Bearer, CharacterId, Effect, EffectId, ItemId, Realm};

#[derive(Clone, Copy)]
pub struct PresentEffect<'a> {
    pub effect: EffectRef,
    /// None while the definition is gone.
    pub def: Option<&'a EffectDef>,
    pub is_dormant: bool,
    /// What suppresses or pauses it, which also makes it dormant.
    pub suppressor: Option<EffectRef>,
}

impl<'a> PresentEffect<'a> {
    /// Its definition, if it is doing anything.
    pub fn active(&self) -> Option<&'a EffectDef> {
        self.def.filter(|_| !self.is_dormant)
    }

    pub fn is_stored(&self) -> bool {
        self.effect.implied.is_none()
    }

    pub fn is_of(&self, def: &EffectDef) -> bool {
        self.def.is_some_and(|own| std::ptr::eq(own, def))
    }
}

/// Says what suppresses an effect on a bearer, given the instance that it stems from.
pub type Silence<'s> = &'s mut dyn FnMut(Bearer, &EffectDef, EffectId) -> Result<Option<EffectRef>>;

/// Stored effects, oldest first, without regard to suppression.
pub fn stored(game: &Game, bearer: Bearer) -> Vec<PresentEffect<'_>> {
    let realm = game.realm();
    let ids = realm.index().effects_on(bearer);
    let (mut stored, mut is_contested) = (Vec::with_capacity(ids.size_hint().0), false);
    for id in ids {
        let Some(effect) = realm.get(id) else { continue };
        let def = game.def_of(effect);
        is_contested |= def.is_some_and(|def| def.stacking == Stacking::Strongest);
        let is_dormant = def.is_none();
        stored.push(PresentEffect { effect: id.into(), def, is_dormant, suppressor: None });
    }
    if is_contested {
        leave_the_strongest(&realm, &mut stored);
    }
    stored
}

/// Of those that stack by strength, all but the strongest of each stack become dormant.
fn leave_the_strongest(realm: &Realm, stored: &mut [PresentEffect]) {
    let mut strongest = Vec::<(&Effect, f64)>::new();
    for one in &mut *stored {
        let def = one.def.filter(|def| def.stacking == Stacking::Strongest);
        let Some((def, effect)) = def.zip(realm.get(one.effect.id)) else { continue };
        let strength = def.strongest_by.as_deref().and_then(|it| def.number(effect, it));
        let strength = strength.unwrap_or(0.0);
        match strongest.iter_mut().find(|(other, _)| def.stack_together(other, effect)) {
            Some(best) if strength > best.1 => *best = (effect, strength),
            Some(_) => {}
            None => strongest.push((effect, strength)),
        }
        one.is_dormant = true;
    }
    for one in stored {
        one.is_dormant &= !strongest.iter().any(|(best, _)| best.id == one.effect.id);
    }
}

/// The instances whose auras may reach a character, oldest first.
pub fn auras_around(game: &Game, id: CharacterId) -> Vec<EffectId> {
    let realm = game.realm();
    let Some(character) = realm.get(id).filter(|own| own.alive && realm.has_auras()) else {
        return Vec::new();
    };
    let around = realm.auras_in(character.place).flat_map(|(_, instances)| {
        let own = realm.index().effects_on(id).filter(|own| instances.contains(own));
        instances.iter().copied().take(limits::AURAS_TRIED).chain(own)
    });
    around.sorted().dedup().collect()
}

/// The effects of one bearer, as far as they have been worked out.
pub struct Derivation<'a> {
    game: &'a Game,
    bearer: Bearer,
    pub present: Vec<PresentEffect<'a>>,
}

impl<'a> Derivation<'a> {
    pub fn of(game: &'a Game, bearer: Bearer, stored: Vec<PresentEffect<'a>>) -> Self {
        Derivation { game, bearer, present: stored }
    }

    /// Adds what the stored effects imply: all of them, or `only` one.
    pub fn add_own(&mut self, only: Option<EffectId>, silence: Silence) -> Result<()> {
        for one in self.present.iter_mut().filter(|one| only.is_none_or(|id| id == one.effect.id)) {
            if let Some(def) = one.def {
                one.suppressor = silence(self.bearer, def, one.effect.id)?;
                one.is_dormant |= one.suppressor.is_some();
            }
        }
        self.add_implied(0, only, silence)
    }

    /// Adds what the auras of an instance give. What they give has no aura of its own.
    pub fn add_auras_of(&mut self, id: EffectId, silence: Silence) -> Result<()> {
        let (game, Bearer::Character(reached)) = (self.game, self.bearer) else { return Ok(()) };
        let (holder, def) = game.read(id, |own| (own.bearer, own.def.clone()))?;
        let mut auras = game.rules.with_implied(&def).filter_map(|def| def.aura.as_ref());
        if auras.all(|aura| game.rules.effects.get(&aura.effect).is_none_or(|def| self.has(def))) {
            return Ok(());
        }
        let mut source = Derivation::of(game, holder, stored(game, holder));
        source.add_own(Some(id), silence)?;
        let first = self.present.len();
        for cause in source.present.iter().filter(|cause| cause.effect.id == id) {
            if let Some(aura) = cause.active().and_then(|def| def.aura.as_ref()) {
                self.add(cause.effect, aura, Some(reached), silence)?;
            }
        }
        self.add_implied(first, None, silence)
    }

    fn add_implied(
        &mut self,
        mut next: usize,
        only: Option<EffectId>,
        silence: Silence,
    ) -> Result<()> {
        while let Some(&cause) = self.present.get(next) {
            next += 1;
            let def = cause.active().filter(|_| only.is_none_or(|id| id == cause.effect.id));
            for implication in def.into_iter().flat_map(|def| &def.implies) {
                self.add(cause.effect, implication, None, silence)?;
            }
        }
        Ok(())
    }

    fn has(&self, def: &EffectDef) -> bool {
        self.present
            .iter()
            .any(|one| one.is_of(def) && (!one.is_dormant || one.suppressor.is_some()))
    }

    /// `reached` says that it comes through an aura.
    fn add(
        &mut self,
        cause: EffectRef,
        implication: &Implication,
        reached: Option<CharacterId>,
        silence: Silence,
    ) -> Result<()> {
        let position = self.game.rules.effects.get_index_of(&implication.effect);
        let Some(Ok(position)) = position.map(u16::try_from) else { return Ok(()) };
        let def = self.game.implied_def(position);
        if self.has(def)
            || !def.fits(self.bearer)
            || is_immune_given(self.game, self.bearer, &self.present, def)
            || !self.holds(cause, implication, reached.is_some())?
        {
            return Ok(());
        }
        let suppressor = silence(self.bearer, def, cause.id)?;
        self.present.push(PresentEffect {
            effect: EffectRef {
                id: cause.id,
                implied: Some(position),
                reached: reached.or(cause.reached),
            },
            def: Some(def),
            is_dormant: suppressor.is_some(),
            suppressor,
        });
        Ok(())
    }

    /// A condition sees only stored effects, so it may read the very stat that is being worked out.
    fn holds(&self, cause: EffectRef, implication: &Implication, is_aura: bool) -> Result<bool> {
        let (game, Some(condition)) = (self.game, &implication.when) else { return Ok(true) };
        let computing = {
            let step = &mut *game.step();
            step.deriving.push(self.bearer);
            step.is_reaching = is_aura;
            std::mem::take(&mut step.computing)
        };
        let args = [Arg::Effect(cause), self.bearer.into()];
        let ask = || game.scripts.condition(game, condition, &args);
        let holds = hooks::call(game, condition, Role::ReadOnly, &args, ask);
        let step = &mut *game.step();
        step.deriving.pop();
        (step.is_reaching, step.computing) = (false, computing);
        Ok(holds? == Some(true))
    }
}

pub fn is_immune_given(
    game: &Game,
    bearer: Bearer,
    present: &[PresentEffect],
    def: &EffectDef,
) -> bool {
    let covers = |immune: &[Selector]| Selector::any_matches(immune, &def.common);
    let creature = match bearer {
        Bearer::Character(id) => game
            .read(id, |character| game.rules.creatures.get(character.def.as_ref()?))
            .ok()
            .flatten(),
        _ => None,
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
