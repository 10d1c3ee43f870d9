//! From durations to deadlines and back.

use crate::engine::state::{EffectRef, Game, Result, decline};
use crate::message::{Phrase, phrase, words};
use crate::rules::EffectDef;
use crate::world::{Bearer, Character, CharacterId, Deadline, Duration, Effect, EffectId, Millis};

pub fn after(
    game: &Game,
    bearer: Bearer,
    def: &EffectDef,
    duration: &Duration,
    source: Option<CharacterId>,
) -> Result<Deadline> {
    let realm = game.realm();
    let by_clock = |length| Deadline::At(realm.now() + length);
    Ok(match *duration {
        Duration::Forever => Deadline::Never,
        Duration::Clock(length) => by_clock(length),
        Duration::Ticks(ticks) => match def.every {
            Some(every) => by_clock(every.times(ticks)),
            None => Deadline::Tick(
                realm.tick_counter(bearer).unwrap_or_default().ticks + i64::from(ticks),
            ),
        },
        Duration::Rounds(rounds) => {
            let by_turns = game.policy.rounds_of(&realm, bearer, source).and_then(|encounter| {
                let turns = &encounter.turns;
                // A causer who was moved down during its turn has no second turn there.
                let is_acting = source.is_some() && turns.acting() == source;
                let own_slot = source
                    .and_then(|source| turns.slot_of(source))
                    .filter(|&slot| !is_acting || encounter.next_round_at(slot) > encounter.round);
                let slot = own_slot
                    .or(turns.cursor())
                    .or_else(|| turns.slot_of(turns.members().next()?))?;
                // Before the first turn, a whole round is still to come.
                let first = encounter.next_round_at(slot) + i64::from(turns.cursor().is_none());
                Some(Deadline::Round {
                    encounter: encounter.id,
                    slot,
                    round: first + i64::from(rounds) - 1,
                })
            });
            by_turns.unwrap_or(by_clock(Millis::ROUND.times(rounds)))
        }
        Duration::Until(edge, ref name) => match turn_owner(game, bearer, source, name)? {
            Some(character) => {
                let has_turns = realm
                    .get(character)
                    .is_some_and(|owner| owner.alive && owner.encounter.is_some());
                let otherwise = (!has_turns).then_some(realm.now() + Millis::ROUND);
                Deadline::Turn { character, edge, begun: false, otherwise }
            }
            None => by_clock(Millis::ROUND),
        },
    })
}

/// Gives an effect whose time has stood still a deadline again.
pub fn run_on(game: &Game, effect: &mut Effect, def: &EffectDef) {
    if let Deadline::Paused(left) = &effect.ends {
        // Whoever's turn it waited for may have gone meanwhile.
        let soon = Deadline::At(game.now() + Millis::ROUND);
        effect.ends = after(game, effect.bearer, def, left, effect.source).unwrap_or(soon);
    }
}

/// Whose turn `until … of NAME` means. The host writes a character as `#ID`.
fn turn_owner(
    game: &Game,
    bearer: Bearer,
    source: Option<CharacterId>,
    name: &str,
) -> Result<Option<CharacterId>> {
    let realm = game.realm();
    let target = realm.carrier(bearer).map(|character| character.id);
    let place = realm.place_of(bearer);
    let folded = words::fold(name);
    let is_meant =
        |other: &Character| Some(other.place) == place && words::fold(&other.name) == folded;
    let named = || realm.index().named(&folded).find(|&id| realm.get(id).is_some_and(is_meant));
    match name {
        "target" => Ok(target),
        "source" => Ok(source.or(target)),
        _ => match numbered(name).filter(|&id| realm.contains(id)).or_else(named) {
            Some(character) => Ok(Some(character)),
            None => {
                Err(decline(phrase!("Nobody here is called {name}.", name = words::quote(name))))
            }
        },
    }
}

pub fn remaining(game: &Game, effect: &Effect) -> Duration {
    let realm = game.realm();
    let count = |left: i64| left.clamp(0, u32::MAX.into()) as u32;
    match effect.ends {
        Deadline::Never => Duration::Forever,
        Deadline::Paused(ref left) => left.clone(),
        Deadline::At(moment) => Duration::Clock((moment - realm.now()).max(Millis(0))),
        Deadline::Tick(last) => Duration::Ticks(count(
            last - realm.tick_counter(effect.bearer).unwrap_or_default().ticks,
        )),
        Deadline::Round { encounter, slot, round } => {
            let next =
                realm.get(encounter).map_or(round, |encounter| encounter.next_round_at(slot));
            Duration::Rounds(count(round - next + 1))
        }
        Deadline::Turn { character, edge, .. } => {
            Duration::Until(edge, format!("#{}", character.0))
        }
    }
}

/// A derived effect has its cause's.
pub fn remaining_of(game: &Game, effect: EffectRef) -> Result<Duration> {
    Ok(remaining(game, &game.fetch_effect(effect.id.into())?))
}

/// A duration as players read it: to the second, and with names for ids.
pub fn describe(game: &Game, duration: &Duration) -> Phrase {
    let readable = match duration {
        Duration::Clock(length) => {
            Duration::Clock(Millis::SECOND.times(length.periods(Millis::SECOND)))
        }
        Duration::Until(edge, name) if let Some(id) = numbered(name) => {
            let owner = game.fetch(id).ok().filter(|owner| !owner.hidden);
            Duration::Until(
                *edge,
                owner.map_or(Duration::SOMEBODY.into(), |owner| owner.name.to_string()),
            )
        }
        other => other.clone(),
    };
    (&readable).into()
}

/// The `count` of these that end soonest.
pub fn soonest_to_end(game: &Game, mut effects: Vec<EffectId>, count: usize) -> Vec<EffectId> {
    if count > 0 {
        let time_left = |id| remaining(game, &game.fetch(id).ok()?).on_the_clock(game.cycle());
        effects.sort_by_cached_key(|&id| time_left(id).unwrap_or(Millis(i64::MAX)));
    }
    effects.truncate(count);
    effects
}

/// A deadline that follows a character's turn, tied instead to that character's present slot.
pub fn by_position(game: &Game, ends: &Deadline) -> Deadline {
    let Deadline::Turn { character, otherwise, .. } = *ends else { return ends.clone() };
    let realm = game.realm();
    let in_order = realm.encounter_of(Bearer::Character(character)).and_then(|encounter| {
        let slot = encounter.turns.slot_of(character)?;
        Some(Deadline::Round {
            encounter: encounter.id,
            slot,
            round: encounter.next_round_at(slot),
        })
    });
    in_order.unwrap_or(Deadline::At(otherwise.unwrap_or(realm.now() + Millis::ROUND)))
}

/// Puts an effect that counted rounds on the clock, at six seconds a round.
pub fn move_to_clock(game: &Game, id: EffectId) -> Result<()> {
    let left = remaining(game, &game.fetch(id)?).on_the_clock(game.cycle()).unwrap_or_default();
    let ends = Deadline::At(game.now() + left.max(Millis::ROUND));
    game.edit(id, |effect| effect.ends = ends)
}

fn numbered(name: &str) -> Option<CharacterId> {
    name.strip_prefix('#')?.parse().ok().map(CharacterId)
}
