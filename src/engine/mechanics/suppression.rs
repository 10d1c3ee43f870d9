//! Which effects suppress or pause which.
//!
//! One that is suppressed itself suppresses nothing, so each answer rests on others. That ends,
//! because among instances that could suppress each other in a circle only the higher ranked does.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::deriving::{self, Derivation, PresentEffect};
use crate::engine::state::{EffectRef, Game, Result};
use crate::rules::{EffectDef, Influence};
use crate::world::{Bearer, EffectId};

/// A stored instance, with all that stems from it.
#[derive(Clone, Copy)]
struct Root<'a> {
    id: EffectId,
    priority: f64,
    influence: &'a Influence,
}

impl<'a> Root<'a> {
    fn of(game: &'a Game, id: EffectId) -> Option<Self> {
        let def = game.effect_def(id.into())?;
        Some(Root { id, priority: def.priority, influence: game.rules.influence(&def.common.id)? })
    }

    fn can_suppress(&self, other: &Root) -> bool {
        let outranks = (self.priority, other.id) > (other.priority, self.id);
        self.influence.circle != other.influence.circle || outranks
    }
}

/// It remembers its answers, so it must not outlast a change.
pub struct Suppression<'a> {
    game: &'a Game,
    /// The roots that may suppress something on a bearer, each with whom it would do that through.
    threats: FxHashMap<Bearer, Rc<[(Root<'a>, Bearer)]>>,
    /// What counts on a bearer, of all that stems from a root.
    counting: FxHashMap<(Bearer, EffectId), Rc<[PresentEffect<'a>]>>,
}

impl<'a> Suppression<'a> {
    pub fn new(game: &'a Game) -> Self {
        Suppression { game, threats: FxHashMap::default(), counting: FxHashMap::default() }
    }

    /// What suppresses an effect that stems from `root`. One that pauses it comes first.
    pub fn suppressor(
        &mut self,
        bearer: Bearer,
        def: &EffectDef,
        root: EffectId,
    ) -> Result<Option<EffectRef>> {
        let (game, threats) = (self.game, self.threats_to(bearer));
        let Some(own) = threats.first().and_then(|_| Root::of(game, root)) else { return Ok(None) };
        for does in [EffectDef::stops_time_of, EffectDef::silences] {
            for (threat, through) in threats.iter().filter(|(threat, _)| threat.can_suppress(&own))
            {
                let mut silencers = threat.influence.silencers.iter();
                if silencers.any(|&at| does(&game.rules.effects[at], def)) {
                    let counting = self.counting(*through, threat.id)?;
                    let mut doing =
                        counting.iter().filter(|one| one.def.is_some_and(|it| does(it, def)));
                    if let Some(found) = doing.next() {
                        return Ok(Some(found.effect));
                    }
                }
            }
        }
        Ok(None)
    }

    /// What suppresses a character's effects also suppresses those of all that it carries.
    fn threats_to(&mut self, bearer: Bearer) -> Rc<[(Root<'a>, Bearer)]> {
        let game = self.game;
        let find = || {
            let carrier = game.realm().carrier(bearer).map(|own| Bearer::from(own.id));
            let through = [bearer].into_iter().chain(carrier.filter(|&carrier| carrier != bearer));
            let roots = through.flat_map(|through| {
                let mut roots = game.list(|realm| realm.index().effects_on(through).collect());
                if let Bearer::Character(id) = through {
                    roots.extend(deriving::auras_around(game, id));
                }
                roots.into_iter().filter_map(move |id| Some((Root::of(game, id)?, through)))
            });
            roots.filter(|(root, _)| !root.influence.silencers.is_empty()).collect()
        };
        self.threats.entry(bearer).or_insert_with(find).clone()
    }

    fn counting(&mut self, bearer: Bearer, root: EffectId) -> Result<Rc<[PresentEffect<'a>]>> {
        if let Some(known) = self.counting.get(&(bearer, root)) {
            return Ok(known.clone());
        }
        let mut derivation = Derivation::of(self.game, bearer, deriving::stored(self.game, bearer));
        let mut silence = |bearer, def: &EffectDef, root| self.suppressor(bearer, def, root);
        derivation.add_own(Some(root), &mut silence)?;
        derivation.add_auras_of(root, &mut silence)?;
        let own = derivation.present.into_iter().filter(|one| one.effect.id == root);
        let counting: Rc<[_]> = own.filter(|one| !one.is_dormant).collect();
        self.counting.insert((bearer, root), counting.clone());
        Ok(counting)
    }
}
