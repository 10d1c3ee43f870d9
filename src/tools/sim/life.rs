//! What became of one character in one run.

use std::collections::BTreeMap;

use crate::protocol::CharacterView;
use crate::rules::{Kind, Ruleset};
use crate::world::{Character, DefId, Millis, Value};

/// How finely a run's HP is kept, and drawn.
pub const SAMPLES: i64 = 240;

/// A point in a run, on both of the scales that it can be drawn on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct When {
    pub millis: i64,
    /// How many console lines have begun.
    pub lines: i64,
}

/// The kinds of amount that a character has many of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ledger {
    Stats,
    Items,
    Data,
    /// The share of its life for which an effect counted.
    Uptime,
}

#[derive(Default, PartialEq)]
pub struct Life {
    /// The one that it began with.
    pub name: String,
    pub is_player: bool,
    /// Each change, oldest first. The dead have at most 0.
    pub hp: Vec<(When, i64)>,
    pub has_fallen: bool,
    /// The first, if it came back.
    pub death: Option<When>,
    pub damage: BTreeMap<String, i64>,
    /// As the run ends, by name. Those that are 0 are left out.
    pub amounts: BTreeMap<(Ledger, String), f64>,
    /// Whether it was deleted, and so ends with nothing but its uptimes.
    pub is_gone: bool,
    borne: BTreeMap<DefId, i64>,
}

impl Life {
    pub fn note(&mut self, when: When, character: &Character) {
        if self.name.is_empty() {
            self.name = character.name.to_string();
        }
        self.is_player |= character.player.is_some();
        if !character.alive {
            self.death.get_or_insert(when);
        }
        self.has_fallen |= character.hp <= 0;
        let hp = if character.alive { character.hp } else { character.hp.min(0) };
        if self.hp.last().is_none_or(|&(_, last)| last != hp) {
            self.hp.push((when, hp));
        }
    }

    pub fn bear(&mut self, effect: DefId, length: Millis) {
        if self.death.is_none() {
            *self.borne.entry(effect).or_default() += length.0;
        }
    }

    pub fn has_suffered(&self) -> bool {
        !self.damage.is_empty() || self.death.is_some() || self.has_fallen
    }

    /// `view` is None for a character that is gone.
    pub fn close(&mut self, end: When, view: Option<CharacterView>, rules: &Ruleset) {
        let born = self.hp.first().map_or(0, |(when, _)| when.millis);
        let lived = (self.death.unwrap_or(end).millis - born).max(1) as f64;
        let mut add = |ledger, name: &str, amount: f64| {
            if amount != 0.0 {
                *self.amounts.entry((ledger, name.to_owned())).or_default() += amount;
            }
        };
        for (effect, length) in std::mem::take(&mut self.borne) {
            add(Ledger::Uptime, rules.name_of(Kind::Effect, &effect), length as f64 / lived);
        }
        if let Some(CharacterView { stats, items, data, .. }) = &view {
            for (id, value) in stats {
                add(Ledger::Stats, id, value.as_f64().unwrap_or(0.0));
            }
            for (id, count) in items {
                let name = rules.common(Kind::Item, id).map_or(id, |item| &item.name);
                add(Ledger::Items, name, *count as f64);
            }
            for (id, value) in data.iter() {
                add(Ledger::Data, id, Value::as_number(value).unwrap_or(0.0));
            }
        }
        self.is_gone = view.is_none();
        self.thin(end);
    }

    /// Keeps only the last change before each sample, since a long run has very many.
    fn thin(&mut self, end: When) {
        if self.hp.len() as i64 > SAMPLES {
            let interval = (end.millis / SAMPLES).max(1);
            self.hp.reverse();
            self.hp.dedup_by_key(|(when, _)| {
                (Millis(when.millis).periods(Millis(interval)), when.lines)
            });
            self.hp.reverse();
            self.hp.shrink_to_fit();
        }
    }
}
