//! Whom a change of auras must visit, and when. An aura that only modifies stats visits nobody,
//! and a crowd is visited as due work, a page at a time.

use super::ticking;
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::rules::{EffectDef, Ruleset};
use crate::world::{CharacterId, DefId, Filter, Moment, PlaceId, Spread};

/// What the coming or going of an aura means for the records of those in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    #[default]
    None,
    /// They must have begun to tick one cycle later.
    ByNextTick,
    /// It may pause or end their effects, or change a stat that has `on_change`.
    AtOnce,
}

impl Urgency {
    pub fn of(rules: &Ruleset, effect: &DefId) -> Urgency {
        let features = &rules.features;
        let moves_watched = |def: &EffectDef| {
            let mut watched = rules.watched_stats();
            !def.modifiers.is_empty()
                && watched.any(|stat| {
                    !stat.formulas.is_empty()
                        || stat.size().is_some()
                        || def.modifiers.iter().any(|own| stat.takes(&own.stat))
                })
        };
        let of_given = |def: &EffectDef| {
            if !def.pauses.is_empty()
                || (features.has_dependents && !def.suppresses.is_empty())
                || (def.prevents_acting() && features.heeds_blocks())
                || moves_watched(def)
            {
                Urgency::AtOnce
            } else if def.ticks_with_bearer() {
                Urgency::ByNextTick
            } else {
                Urgency::None
            }
        };
        rules.given_by(effect).map(of_given).max().unwrap_or_default()
    }
}

/// Returns those to visit now, which in a crowd is nobody.
pub fn begin(game: &Game, id: PlaceId, urgency: Urgency) -> Result<Vec<CharacterId>> {
    let (Ok(earlier), now) = (game.read(id, |place| place.spread), game.now()) else {
        return Ok(Vec::new());
    };
    if game.realm().index().presence.count(id, Filter::LIVING) <= limits::AURA_PAGE {
        return Ok(
            game.list(|realm| realm.index().presence.list(id, Filter::LIVING, None).collect())
        );
    }
    let began = earlier.map_or(now, |earlier| earlier.began);
    let spread = match urgency {
        Urgency::AtOnce => Some(Spread { began, due: now, after: None }),
        // Those who tick for an aura that has gone stop by themselves.
        _ if !ticking::has_ticking_aura(game, &game.realm(), id) => {
            earlier.filter(|it| it.due <= now)
        }
        _ => match earlier {
            Some(earlier) => Some(Spread { after: None, ..earlier }),
            None => Some(Spread { began, due: now + game.cycle(), after: None }),
        },
    };
    if spread != earlier {
        game.edit(id, |place| place.spread = spread)?;
    }
    Ok(Vec::new())
}

/// The next of a crowd to visit, and by when they must tick.
pub fn next_page(game: &Game, id: PlaceId) -> Result<(Vec<CharacterId>, Moment)> {
    let Some(spread) = game.fetch(id)?.spread else { return Ok(Default::default()) };
    let page = game.list(|realm| {
        realm
            .index()
            .presence
            .list(id, Filter::LIVING, spread.after)
            .take(limits::AURA_PAGE)
            .collect()
    });
    let rest = page.last().map(|&last| Spread { after: Some(last), ..spread });
    game.edit(id, |place| place.spread = rest)?;
    Ok((page, game.now().max(spread.began + game.cycle())))
}
