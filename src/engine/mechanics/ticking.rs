//! Whether a bearer ticks by the clock, and when an effect ticks that has a period of its own.

use super::hooks;
use crate::engine::state::{Arg, Game, Result, Role, misuse};
use crate::limits;
use crate::rules::EffectDef;
use crate::world::{
    Bearer, Deadline, Effect, EffectId, Millis, Moment, PlaceId, Realm, TickCounter,
};

/// Starts, stops or hastens a bearer's ticks by the clock. It never delays one.
pub fn sync(game: &Game, bearer: Bearer) {
    sync_by(game, bearer, game.now() + game.cycle());
}

/// The same, with a next tick no later than `latest`.
pub fn sync_by(game: &Game, bearer: Bearer, latest: Moment) {
    let realm = game.realm();
    let Some(counter) = realm.tick_counter(bearer) else { return };
    let mut own = realm.index().effects_on(bearer).flat_map(|id| realm.get(id));
    let by_clock = realm.encounter_of(bearer).is_none()
        && (own.any(|effect| needs_ticks(game, effect))
            || is_in_ticking_aura(game, &realm, bearer));
    let next_tick = by_clock.then(|| counter.next_tick.map_or(latest, |next| next.min(latest)));
    drop(own);
    drop(realm);
    if next_tick != counter.next_tick {
        game.realm_mut().set_tick_counter(bearer, TickCounter { next_tick, ..counter });
    }
}

pub fn needs_ticks(game: &Game, effect: &Effect) -> bool {
    matches!(effect.ends, Deadline::Tick(_))
        || game.rules.with_implied(&effect.def).any(EffectDef::ticks_with_bearer)
}

pub fn has_ticking_aura(game: &Game, realm: &Realm, place: PlaceId) -> bool {
    realm.auras_in(place).any(|(def, _)| game.rules.given_by(def).any(EffectDef::ticks_with_bearer))
}

fn is_in_ticking_aura(game: &Game, realm: &Realm, bearer: Bearer) -> bool {
    let (Bearer::Character(id), true) = (bearer, realm.has_auras()) else { return false };
    realm.get(id).is_some_and(|own| own.alive && has_ticking_aura(game, realm, own.place))
}

/// Sets an effect's next tick one period from now, as its `speed` has that at present.
pub fn schedule_own(game: &Game, id: EffectId, def: &EffectDef) -> Result<()> {
    let (Some(every), Ok(bearer)) = (def.every, game.read(id, |own| own.bearer)) else {
        return Ok(());
    };
    let mut speed = None;
    if let Some(script) = &def.speed {
        let args = [Arg::Effect(id.into()), bearer.into()];
        let ask = || match game.scripts.number(game, script, &args)? {
            Some(speed) if speed <= 0.0 => {
                Err(misuse(format!("a speed is above 0, and this is {speed}")))
            }
            speed => Ok(speed),
        };
        speed = hooks::call(game, script, Role::ReadOnly, &args, ask)?.flatten();
    }
    let longest = Millis::DAY.times(limits::LONGEST_DURATION_DAYS).0;
    let period = (every.0 as f64 / speed.unwrap_or(1.0)).round() as i64;
    let period = Millis(period.clamp(limits::SHORTEST_DURATION_MS, longest));
    let now = game.now();
    game.edit(id, |own| own.next_tick = Some(own.terms().paused_at.unwrap_or(now) + period))
}
