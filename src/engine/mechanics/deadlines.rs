//! From durations to deadlines and back.

use mlua::Result;

use super::Reason;
use crate::engine::Game;
use crate::engine::speech::refusal;
use crate::limits;
use crate::message::words;
use crate::rules::EffectDef;
use crate::world::*;

impl Game {
    pub(in crate::engine) fn deadline(
        &self,
        bearer: Bearer,
        def: &EffectDef,
        duration: &Duration,
        source: Option<CharacterId>,
    ) -> Result<Deadline> {
        let realm = self.realm();
        let by_clock = |length| Deadline::At(realm.now() + length);
        Ok(match *duration {
            Duration::Forever => Deadline::Never,
            Duration::Clock(length) => by_clock(length),
            Duration::Ticks(ticks) => match def.every {
                Some(every) => by_clock(every.times(ticks)),
                None => Deadline::Tick(
                    realm.rhythm(bearer).unwrap_or_default().ticks + i64::from(ticks),
                ),
            },
            Duration::Rounds(rounds) => {
                let of_source =
                    || realm.encounter_of(Bearer::Character(source?)).filter(|_| self.is_table());
                let by_turns =
                    realm.encounter_of(bearer).or_else(of_source).and_then(|encounter| {
                        let turns = &encounter.turns;
                        // A causer who was moved down during its turn has no second turn there.
                        let is_acting = source.is_some() && turns.acting() == source;
                        let own_slot =
                            source.and_then(|source| turns.slot_of(source)).filter(|&slot| {
                                !is_acting || encounter.next_round_at(slot) > encounter.round
                            });
                        let slot = own_slot
                            .or(turns.cursor())
                            .or_else(|| turns.slot_of(turns.members().next()?))?;
                        // Before the first turn, a whole round is still to come.
                        let first =
                            encounter.next_round_at(slot) + i64::from(turns.cursor().is_none());
                        Some(Deadline::Round {
                            encounter: encounter.id,
                            slot,
                            round: first + i64::from(rounds) - 1,
                        })
                    });
                by_turns.unwrap_or(by_clock(Millis::ROUND.times(rounds)))
            }
            Duration::Until(edge, ref name) => match self.turn_owner(bearer, source, name)? {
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

    /// Whose turn `until … of NAME` means. The host writes a character as `#ID`.
    fn turn_owner(
        &self,
        bearer: Bearer,
        source: Option<CharacterId>,
        name: &str,
    ) -> Result<Option<CharacterId>> {
        let realm = self.realm();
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
                None => Err(refusal(format!("Nobody here is called {}.", words::quote(name)))),
            },
        }
    }

    pub(in crate::engine) fn remaining(&self, effect: &Effect) -> Duration {
        let realm = self.realm();
        let count = |left: i64| left.clamp(0, u32::MAX.into()) as u32;
        match effect.ends {
            Deadline::Never => Duration::Forever,
            Deadline::Paused(ref left) => left.clone(),
            Deadline::At(moment) => Duration::Clock((moment - realm.now()).max(Millis(0))),
            Deadline::Tick(last) => {
                Duration::Ticks(count(last - realm.rhythm(effect.bearer).unwrap_or_default().ticks))
            }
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

    /// A duration as players read it: to the second, and with names for ids.
    pub(in crate::engine) fn describe(&self, duration: &Duration) -> String {
        let readable = match duration {
            Duration::Clock(length) => {
                Duration::Clock(Millis::SECOND.times(length.periods(Millis::SECOND)))
            }
            Duration::Until(edge, name) if let Some(id) = numbered(name) => {
                let owner = self.fetch(id).ok().filter(|owner| !owner.hidden);
                Duration::Until(
                    *edge,
                    owner.map_or("a turn".into(), |owner| owner.name.to_string()),
                )
            }
            other => other.clone(),
        };
        readable.to_string()
    }

    /// The `count` of these that end soonest.
    pub(in crate::engine) fn soonest_to_end(
        &self,
        mut effects: Vec<EffectId>,
        count: usize,
    ) -> Vec<EffectId> {
        if count > 0 {
            let time_left = |id| self.remaining(&self.fetch(id).ok()?).on_the_clock(self.cycle());
            effects.sort_by_cached_key(|&id| time_left(id).unwrap_or(Millis(i64::MAX)));
        }
        effects.truncate(count);
        effects
    }

    /// Moves a deadline, in the unit that it already has. An effect shortened to nothing expires.
    pub(in crate::engine) fn prolong(
        &self,
        id: EffectId,
        shorten: bool,
        by: &Duration,
    ) -> Result<()> {
        let effect = self.fetch(id)?;
        let Some(def) = self.rules.effects.get(&effect.def) else { return Ok(()) };
        let is_length = !matches!(by, Duration::Until(..) | Duration::Forever);
        if shorten && (!is_length || effect.ends == Deadline::Never) {
            return Err(refusal(
                "Only an effect that has an end can be shortened, by ticks, rounds or time.",
            ));
        }
        let shift = |unit: Millis, tick: Millis| {
            let amount = by.on_the_clock(tick).map_or(0, |length| length.periods(unit));
            if shorten { -amount } else { amount }
        };
        let ends = match self.by_position(&effect.ends) {
            Deadline::Never => Deadline::Never,
            _ if !is_length => self.deadline(effect.bearer, def, by, effect.source)?,
            Deadline::Tick(last) if matches!(by, Duration::Rounds(_)) => {
                Deadline::Tick(last + shift(Millis::ROUND, Millis::ROUND))
            }
            Deadline::Tick(last) => Deadline::Tick(last + shift(self.cycle(), self.cycle())),
            Deadline::Round { encounter, slot, round } => Deadline::Round {
                encounter,
                slot,
                round: round + shift(Millis::ROUND, Millis::ROUND),
            },
            other => {
                let longest = self.now() + Millis::DAY.times(limits::LONGEST_DURATION_DAYS);
                let moved = other.moment().unwrap_or(self.now())
                    + Millis(shift(Millis(1), def.every.unwrap_or(self.cycle())));
                Deadline::At(moved.min(longest))
            }
        };
        let moved = Effect { ends, ..effect };
        let is_over = self.remaining(&moved).on_the_clock(self.cycle()) == Some(Millis(0));
        self.realm_mut().put(moved);
        self.sync_rhythm(effect.bearer);
        if is_over {
            self.remove_effect(id, Reason::Expired)?;
        }
        Ok(())
    }

    /// A deadline that follows a character's turn, tied instead to that character's present slot.
    pub(in crate::engine) fn by_position(&self, ends: &Deadline) -> Deadline {
        let Deadline::Turn { character, otherwise, .. } = *ends else { return ends.clone() };
        let realm = self.realm();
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
    pub(in crate::engine) fn move_to_clock(&self, id: EffectId) -> Result<()> {
        let left = self.remaining(&self.fetch(id)?).on_the_clock(self.cycle()).unwrap_or_default();
        let ends = Deadline::At(self.now() + left.max(Millis::ROUND));
        self.edit(id, |effect| effect.ends = ends)
    }
}

fn numbered(name: &str) -> Option<CharacterId> {
    name.strip_prefix('#')?.parse().ok().map(CharacterId)
}
