//! Counting what is derived, for a designer who previews an edit.

use std::collections::BTreeMap;

use super::{names, present};
use crate::engine::state::{Game, Result};
use crate::rules::EffectDef;
use crate::world::DefId;

/// How many have an effect in each way that no row shows.
pub type Census = BTreeMap<(DefId, String), i64>;

pub fn take(game: &Game, census: &mut Census) -> Result<()> {
    let features = &game.rules.features;
    if features.auras.is_empty() && !features.has_suppression {
        return Ok(());
    }
    for bearer in present::bearers_of(game, |_: &EffectDef| true) {
        for one in present::all(game, bearer)? {
            let Some(def) = one.def else { continue };
            let aura = one.effect.reached.and_then(|_| game.effect_def(one.effect.id.into()));
            let aura = aura.map(|cause| format!("through the aura of {}", cause.common.name));
            let suppression = one.suppressor.map(|suppressor| {
                format!("not counted: {}", names::of_suppression(game, def, suppressor, false))
            });
            for way in aura.into_iter().chain(suppression) {
                *census.entry((def.common.id.clone(), way)).or_default() += 1;
            }
        }
    }
    Ok(())
}
