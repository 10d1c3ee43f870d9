//! A copy of a part of a realm, which is small enough to take between two steps, and can be played
//! by itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::dice::Dice;
use super::*;
use crate::limits;
use crate::message::UserId;

/// No record in it names one that was left out, except in its data. It has no buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub header: Header,
    /// In the order of their keys.
    pub records: Vec<Record>,
    /// Characters.
    pub left_out: usize,
}

impl Realm {
    /// As many of some characters as fit, with all that they have and whoever they are fighting.
    fn excerpt(&self, characters: impl Iterator<Item = CharacterId>, most: usize) -> Excerpt {
        let mut keys = BTreeSet::new();
        self.gather_effects_and_timers(self.header().id.into(), &mut keys);
        for place in self.all::<PlaceId>() {
            keys.insert(place.id.into());
            self.gather_effects_and_timers(place.id.into(), &mut keys);
        }
        let mut places = FxHashSet::default();
        for character in characters.flat_map(|id| self.get(id)) {
            if keys.len() >= most {
                break;
            }
            if places.insert(character.place) {
                self.gather_items(character.place.into(), &mut keys);
            }
            let encounter = character.encounter.and_then(|id| self.get(id));
            let members = encounter.filter(|it| keys.insert(it.id.into())).map(|it| &it.turns);
            encounter.inspect(|it| self.gather_effects_and_timers(it.id.into(), &mut keys));
            for id in members.into_iter().flat_map(Turns::members).chain([character.id]) {
                self.gather_character(id, &mut keys);
            }
        }
        let records = keys.iter().flat_map(|&key| self.record(key)).map(|it| cut_loose(it, &keys));
        let taken = keys.iter().filter(|key| matches!(key, Key::Character(_))).count();
        let left_out = self.count::<CharacterId>() - taken;
        Excerpt { header: self.header().clone(), records: records.collect(), left_out }
    }

    /// A character with the first of those in its place, or without one the first of all.
    pub fn surroundings(&self, of: Option<CharacterId>) -> Excerpt {
        let Some(own) = of.and_then(|id| self.get(id)) else {
            return self.excerpt(self.all::<CharacterId>().map(|it| it.id), limits::COPIED_RECORDS);
        };
        let beside = self.index().characters_in(own.place).take(limits::COPIED_BYSTANDERS);
        self.excerpt([own.id].into_iter().chain(beside), limits::COPIED_RECORDS)
    }

    /// About `most` records, first of all the bearers of as many different things as it finds.
    pub fn sample(&self, most: usize) -> Excerpt {
        let looked_at = most * 10;
        let effects =
            self.all::<EffectId>().take(looked_at).map(|it| (&it.def, it.version, it.bearer));
        let items =
            self.all::<ItemId>().take(looked_at).map(|it| (&it.def, it.version, it.id.into()));
        let mut seen = FxHashSet::default();
        let unlike = effects.chain(items).filter(|(def, version, _)| seen.insert((*def, *version)));
        let bearers = unlike.filter_map(|(.., bearer)| self.carrier(bearer));
        self.excerpt(bearers.chain(self.all::<CharacterId>()).map(|it| it.id), most)
    }

    fn gather_character(&self, id: CharacterId, keys: &mut BTreeSet<Key>) {
        let Some(character) = self.get(id).filter(|_| keys.insert(id.into())) else { return };
        self.gather_effects_and_timers(id.into(), keys);
        self.gather_items(id.into(), keys);
        for player in character.player.into_iter().chain(character.keeper) {
            keys.insert(player.into());
            self.gather_effects_and_timers(player.into(), keys);
        }
    }

    fn gather_items(&self, holder: Key, keys: &mut BTreeSet<Key>) {
        for item in self.contents(holder) {
            keys.insert(item.into());
            self.gather_effects_and_timers(item.into(), keys);
        }
    }

    fn gather_effects_and_timers(&self, owner: Key, keys: &mut BTreeSet<Key>) {
        keys.extend(self.index().timers_of(owner).map(Key::from));
        for effect in self.index().effects_on(owner) {
            keys.insert(effect.into());
            keys.extend(self.index().timers_of(effect).map(Key::from));
        }
    }
}

/// Has a record forget those that are not among `keys`.
fn cut_loose(mut record: Record, keys: &BTreeSet<Key>) -> Record {
    let is_absent = |key: Key| !keys.contains(&key);
    match &mut record {
        Record::Player(player) => _ = player.character.take_if(|id| is_absent((*id).into())),
        Record::Place(place) => place.spread = None,
        Record::Effect(effect) => {
            effect.source.take_if(|id| is_absent((*id).into()));
            effect.edit_terms(|terms| _ = terms.parent.take_if(|id| is_absent((*id).into())));
            if effect.ends.anchor().is_some_and(is_absent) {
                effect.ends = effect.ends.moment().map_or(Deadline::Never, Deadline::At);
            }
        }
        _ => {}
    }
    record
}

fn last_id_in(value: &Value) -> i64 {
    match value {
        Value::Handle { key } => key.number(),
        Value::List(values) => values.iter().map(last_id_in).max().unwrap_or(0),
        Value::Map(data) => data.iter().map(|(_, value)| last_id_in(value)).max().unwrap_or(0),
        _ => 0,
    }
}

impl Excerpt {
    /// Its data may hold handles of what was left out, which no new record must answer to.
    pub fn last_id(&self) -> i64 {
        let highest = |record: &Record| {
            let (data, own) = match record.clone() {
                Record::Effect(Effect { fields, .. }) => (fields, None),
                Record::Item(Item { fields, data, .. }) => (data, Some(Value::Map(fields))),
                Record::Timer(timer) => (Data::EMPTY, timer.payload),
                mut other => (other.data_mut().cloned().unwrap_or_default(), None),
            };
            own.iter()
                .chain([&Value::Map(data)])
                .map(last_id_in)
                .fold(record.key().number(), i64::max)
        };
        self.records
            .iter()
            .map(highest)
            .fold(highest(&Record::Realm(self.header.clone())), i64::max)
    }

    /// Who plays a character.
    pub fn user_of(&self, id: CharacterId) -> Option<UserId> {
        self.records.iter().find_map(|record| match record {
            Record::Player(player) if player.character == Some(id) => Some(player.user.clone()),
            _ => None,
        })
    }

    /// Gives the players new ids and names: `gm` to the first GM, and to the others `p1` and so on.
    pub fn anonymised(mut self, gm: &str) -> Self {
        let (mut numbers, mut has_gm) = (1.., false);
        for record in &mut self.records {
            let Record::Player(player) = record else { continue };
            let is_first_gm = player.is_gm && !std::mem::replace(&mut has_gm, true);
            let number = (!is_first_gm).then(|| numbers.next()).flatten();
            player.user = number.map_or_else(|| gm.into(), |number| format!("p{number}").into());
            player.name = player.user.clone();
        }
        self
    }

    /// As the realm of this key, with dice of its own.
    pub fn moved_to(mut self, table: Arc<str>, seed: u64) -> Self {
        (self.header.table, self.header.dice) = (table, Dice::seeded(seed));
        self
    }

    pub fn into_realm(self) -> Realm {
        // The edition of a first start, so that no hook takes that for a restart.
        let mut realm = Realm::stored(self.header).at_edition(1);
        self.records.into_iter().for_each(|record| realm.load(record));
        realm
    }
}
