//! What a change to one record means for others: ticks under an aura, paused time, effects that
//! are tied to somebody, and `on_change`.
//!
//! The changes are read from the journal, so no mechanic has to know what depends on it.

use std::collections::{BTreeMap, BTreeSet};

use super::spreading::{self, Urgency};
use super::{hooks, pausing, stats, ticking, ties};
use crate::engine::state::{Arg, Game, Result};
use crate::limits;
use crate::message::Problem;
use crate::rules::Hook;
use crate::world::{Bearer, Before, CharacterId, Effect, Key, PlaceId, Realm, Record, Value};

/// Follows up all that has changed since this was last called.
#[inline]
pub fn follow(game: &Game) -> Result<()> {
    if game.rules.features.has_consequences() { follow_journal(game) } else { Ok(()) }
}

fn follow_journal(game: &Game) -> Result<()> {
    for _ in 0..limits::CONSEQUENCE_ROUNDS {
        let since = std::mem::replace(&mut game.step().followed, game.realm().savepoint());
        if game.realm().journal_since(since).is_empty() {
            return Ok(());
        }
        let mut touched = Touched::default();
        let realm = game.realm();
        realm.journal_since(since).iter().for_each(|before| touched.note(game, &realm, before));
        drop(realm);
        touched.visit(game)?;
    }
    game.step().followed = game.realm().savepoint();
    let cause = "effects or stats keep changing each other, so the host has stopped following them";
    game.report(Problem::new("scripts", None, cause));
    Ok(())
}

/// Brings one page of a crowd in line with its place's auras.
pub fn spread(game: &Game, place: PlaceId) -> Result<()> {
    let (page, first_tick) = spreading::next_page(game, place)?;
    page.into_iter().try_for_each(|id| {
        ticking::sync_by(game, id.into(), first_tick);
        update(game, id.into(), false)
    })
}

/// Brings one bearer, and what it carries, in line with the effects that count for it.
pub fn update(game: &Game, bearer: Bearer, has_moved: bool) -> Result<()> {
    let features = &game.rules.features;
    if !features.auras.is_empty() {
        ticking::sync(game, bearer);
    }
    if features.has_pauses || features.has_ties {
        for carried in game.list(|realm| realm.with_carried(bearer)) {
            pausing::sync(game, carried)?;
            if features.has_ties {
                ties::check_borne(game, carried)?;
            }
        }
    }
    let Bearer::Character(id) = bearer else { return Ok(()) };
    if features.has_ties {
        ties::check_caused(game, id, has_moved)?;
    }
    notice_stats(game, id)
}

/// The first value that a character is seen with is no change.
fn notice_stats(game: &Game, id: CharacterId) -> Result<()> {
    for stat in game.rules.watched_stats().take_while(|_| game.is_alive(id)) {
        let (name, to) = (stat.common.id.as_str(), stats::value(game, id.into(), stat)?);
        let from = game.read(id, |own| own.noticed.get(name).and_then(Value::as_number))?;
        if from != Some(to) {
            game.edit(id, |own| own.noticed.set(name, Some(Value::Number(to))))?;
        }
        if let Some(from) = from.filter(|&from| from != to) {
            let args = [id.into(), Arg::StatChange { from, to }];
            hooks::run(game, stat.common.hooks.get(Hook::Change), &args)?;
        }
    }
    Ok(())
}

/// What some changes may bear on.
#[derive(Default)]
struct Touched {
    /// Each with whether it has changed places.
    bearers: BTreeMap<Bearer, bool>,
    /// Where they are, and were.
    scopes: BTreeSet<Key>,
    /// The most that any aura calls for which has come, gone or been suppressed.
    urgency: Urgency,
}

impl Touched {
    fn note(&mut self, game: &Game, realm: &Realm, before: &Before) {
        let change = match before {
            Before::Record(change) => change,
            Before::Vitals(old) if game.rules.features.has_dependents => {
                self.bearers.entry(old.id.into()).or_default();
                return;
            }
            Before::Vitals(_) | Before::History => return,
        };
        let old: Option<&Record> = change.record.as_ref();
        match change.key {
            Key::Character(id) => {
                let was =
                    if let Some(Record::Character(old)) = old { Some(old.place) } else { None };
                let has_moved = was != realm.get(id).map(|own| own.place);
                self.add(realm, id.into(), has_moved);
                if has_moved {
                    self.scopes.extend(was.map(Key::from));
                    self.add_auras_on(game, realm, id.into());
                }
            }
            Key::Item(id) => {
                let was = if let Some(Record::Item(old)) = old { Some(old.holder) } else { None };
                let is = realm.get(id).map(|own| own.holder);
                let bearers = was.into_iter().chain(is).map(Bearer::from).chain([id.into()]);
                bearers.for_each(|bearer| self.add(realm, bearer, false));
                if was != is {
                    self.add_auras_on(game, realm, id.into());
                }
            }
            Key::Effect(id) => {
                let old = if let Some(Record::Effect(old)) = old { Some(old) } else { None };
                old.into_iter()
                    .chain(realm.get(id))
                    .for_each(|it| self.add_effect(game, realm, it));
            }
            _ => {}
        }
    }

    fn add(&mut self, realm: &Realm, bearer: Bearer, has_moved: bool) {
        *self.bearers.entry(bearer).or_default() |= has_moved;
        self.bearers.entry(realm.carrier(bearer).map_or(bearer, |own| own.id.into())).or_default();
        self.scopes.extend(realm.scope_of(bearer));
    }

    fn add_effect(&mut self, game: &Game, realm: &Realm, effect: &Effect) {
        self.add(realm, effect.bearer, false);
        self.urgency = self.urgency.max(Urgency::of(&game.rules, &effect.def));
        if game.rules.influence(&effect.def).is_some_and(|own| !own.silencers.is_empty()) {
            self.add_auras_on(game, realm, effect.bearer);
        }
    }

    fn add_auras_on(&mut self, game: &Game, realm: &Realm, bearer: Bearer) {
        let carried = realm.with_carried(bearer).into_iter();
        for effect in
            carried.flat_map(|it| realm.index().effects_on(it)).flat_map(|id| realm.get(id))
        {
            self.urgency = self.urgency.max(Urgency::of(&game.rules, &effect.def));
        }
    }

    fn visit(mut self, game: &Game) -> Result<()> {
        for scope in self.scopes.into_iter().filter(|_| self.urgency > Urgency::None) {
            let places = if let Key::Place(id) = scope { vec![id] } else { game.list(Realm::ids) };
            for place in places {
                let present = spreading::begin(game, place, self.urgency)?;
                present.into_iter().for_each(|id| _ = self.bearers.entry(id.into()).or_default());
            }
        }
        self.bearers.into_iter().try_for_each(|(bearer, has_moved)| update(game, bearer, has_moved))
    }
}
