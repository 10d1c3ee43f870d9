//! Whether a bearer ticks by the clock.

use crate::engine::state::Game;
use crate::rules::EffectDef;
use crate::world::{Bearer, Deadline, DefId, Effect, TickCounter};

/// Starts, stops or hastens a bearer's ticks by the clock. It never delays one.
pub fn sync(game: &Game, bearer: Bearer) {
    let realm = game.realm();
    let Some(counter) = realm.tick_counter(bearer) else { return };
    let needs_ticks = |effect: &Effect| {
        matches!(effect.ends, Deadline::Tick(_))
            || game
                .rules
                .effects
                .get(&effect.def)
                .is_some_and(|def| may_tick(game, def, &mut Vec::new()))
    };
    let by_clock = realm.encounter_of(bearer).is_none()
        && realm.index().effects_on(bearer).flat_map(|id| realm.get(id)).any(needs_ticks);
    let latest = realm.now() + game.cycle();
    let next_tick = by_clock.then(|| counter.next_tick.map_or(latest, |next| next.min(latest)));
    drop(realm);
    if next_tick != counter.next_tick {
        game.realm_mut().set_tick_counter(bearer, TickCounter { next_tick, ..counter });
    }
}

fn may_tick<'a>(game: &'a Game, def: &'a EffectDef, seen: &mut Vec<&'a DefId>) -> bool {
    def.ticks_with_bearer()
        || def.implies.iter().any(|implied| {
            let is_new = !seen.contains(&&implied.effect);
            seen.push(&implied.effect);
            is_new
                && game
                    .rules
                    .effects
                    .get(&implied.effect)
                    .is_some_and(|def| may_tick(game, def, seen))
        })
}
