//! Everything that a realm stores. Each record is one row, and each field one of its columns.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::calendar::Date;
use super::data::{Data, Value};
use super::deadline::Deadline;
use super::dice::Dice;
use super::ids::*;
use super::row::{Cells, Field, as_json, rows};
use super::time::{Millis, Moment};
use super::turns::Turns;
use crate::message::{Phrase, UserId};

rows! {
    /// A realm's own state.
    pub struct Header {
        pub id: RealmId,
        /// The chat of a table; empty for a shared world.
        pub table: Arc<str> as "chat",
        pub now: Moment as "clock",
        pub dice: Dice,
        pub counter: TickCounter,
        /// Settings changed for this realm alone, by `PACK:NAME`. The host's own have no pack.
        pub settings: Data,
        /// The packs' migrations that it has been through, or was opened after.
        pub migrated: Data,
        pub data: Data,
    }

    pub struct Player {
        pub id: PlayerId,
        pub user: UserId as "user_id",
        pub name: Arc<str>,
        pub is_gm: bool,
        /// The character that the player's commands act as.
        pub character: Option<CharacterId> as "character_id",
        pub data: Data,
    }

    pub struct Place {
        pub id: PlaceId,
        /// None for a table, or for the one place of a world whose packs define no start.
        pub def: Option<DefId> as "definition",
        pub counter: TickCounter,
        pub spread: Option<Spread>,
        pub data: Data,
    }

    pub struct Encounter {
        pub id: EncounterId,
        pub place: PlaceId as "place_id",
        pub round: i64,
        pub turns: Turns,
        pub data: Data,
    }

    /// How often a bearer has ticked, and when it next ticks by the clock.
    #[derive(Copy, Default)]
    pub struct TickCounter {
        pub ticks: i64,
        pub next_tick: Option<Moment>,
    }

    pub struct Character {
        pub id: CharacterId,
        pub name: Arc<str>,
        pub def: Option<DefId> as "definition",
        pub place: PlaceId as "place_id",
        pub player: Option<PlayerId> as "player_id",
        /// Who hears the notices of a character that has no player.
        pub keeper: Option<PlayerId> as "keeper_id",
        pub encounter: Option<EncounterId> as "encounter_id",
        pub hp: i64,
        pub alive: bool,
        pub hidden: bool,
        pub counter: TickCounter,
        pub stats: Data,
        /// Each stat that has `on_change`, as that hook last knew it.
        pub noticed: Data,
        pub data: Data,
    }

    pub struct Item {
        pub id: ItemId,
        pub def: DefId as "definition",
        pub holder: Holder,
        pub count: i64,
        pub equipped: bool,
        pub name: Option<Arc<str>>,
        /// Only the fields that were set on this item.
        pub fields: Data,
        pub version: u32,
        pub counter: TickCounter,
        pub stats: Data,
        pub data: Data,
    }

    pub struct Effect {
        pub id: EffectId,
        pub def: DefId as "definition",
        pub bearer: Bearer,
        pub source: Option<CharacterId> as "source_id",
        /// Only the fields that were set on this instance.
        pub fields: Data,
        pub version: u32,
        pub began: Moment,
        pub ends: Deadline,
        /// For an effect that ticks on a period of its own.
        pub next_tick: Option<Moment>,
        pub improvised: Option<Arc<Improvised>>,
        pub terms: Option<Arc<Terms>>,
    }

    pub struct Timer {
        pub id: TimerId,
        pub owner: Key,
        pub name: DefId,
        pub due: Moment,
        pub payload: Option<Value>,
        /// For one that repeats: the period that `due` was reckoned with.
        pub period: Option<Millis>,
        /// Whether its handler failed or was absent when it last fell due.
        pub is_waiting: bool,
        /// For one at a time of day: the date that `due` was reckoned from.
        pub due_date: Option<Date>,
        /// Since when the effect that owns it is paused.
        pub paused_at: Option<Moment>,
    }

    /// A command waiting for a press, or for the answer to a question.
    pub struct StoredButton {
        pub id: ButtonId,
        /// The random part of the token.
        pub code: i64 as "secret",
        pub label: Phrase,
        pub command: DefId,
        pub args: Data,
        /// For a question: the argument that the player's next line of text fills.
        pub asks: Option<Arc<str>>,
        /// None lets anyone press it who has been shown it.
        pub player: Option<PlayerId> as "player_id",
        /// Where it was announced.
        pub place: Option<PlaceId> as "place_id",
        /// Who heard that, unless they were a crowd.
        pub heard_by: Option<Arc<[PlayerId]>>,
        pub character: Option<CharacterId> as "character_id",
        pub encounter: Option<EncounterId> as "encounter_id",
    }
}

as_json!(Turns, Spread, Arc<Improvised>, Arc<Terms>, Arc<[PlayerId]>);

// Records are made only through these, so that a new field gets its first value here.

impl Header {
    pub fn new(id: RealmId, table: Arc<str>, dice: Dice) -> Self {
        let (now, counter, settings, migrated, data) = Default::default();
        Header { id, table, now, dice, counter, settings, migrated, data }
    }
}

impl Player {
    pub fn new(id: PlayerId, user: UserId, name: Arc<str>) -> Self {
        Player { id, user, name, is_gm: false, character: None, data: Data::EMPTY }
    }
}

impl Place {
    pub fn new(id: PlaceId, def: Option<DefId>) -> Self {
        Place { id, def, counter: TickCounter::default(), spread: None, data: Data::EMPTY }
    }
}

impl Encounter {
    pub fn new(id: EncounterId, place: PlaceId, round: i64) -> Self {
        Encounter { id, place, round, turns: Turns::default(), data: Data::EMPTY }
    }

    /// The round in which the turn next reaches a slot.
    pub fn next_round_at(&self, slot: u32) -> i64 {
        self.round + i64::from(self.turns.has_passed(slot))
    }
}

impl Character {
    pub fn new(id: CharacterId, name: Arc<str>, place: PlaceId) -> Self {
        Character {
            id,
            name,
            def: None,
            place,
            player: None,
            keeper: None,
            encounter: None,
            hp: 0,
            alive: true,
            hidden: false,
            noticed: Data::EMPTY,
            counter: TickCounter::default(),
            stats: Data::EMPTY,
            data: Data::EMPTY,
        }
    }

    pub fn vitals(&self) -> Vitals {
        Vitals { id: self.id, hp: self.hp, counter: self.counter }
    }
}

impl Item {
    pub fn new(id: ItemId, def: DefId, version: u32, holder: Holder) -> Self {
        Item {
            id,
            def,
            holder,
            count: 1,
            equipped: false,
            name: None,
            fields: Data::EMPTY,
            version,
            counter: TickCounter::default(),
            stats: Data::EMPTY,
            data: Data::EMPTY,
        }
    }
}

impl Effect {
    pub fn new(id: EffectId, def: DefId, version: u32, bearer: Bearer, began: Moment) -> Self {
        Effect {
            id,
            def,
            bearer,
            source: None,
            fields: Data::EMPTY,
            version,
            began,
            ends: Deadline::Never,
            next_tick: None,
            improvised: None,
            terms: None,
        }
    }

    pub fn terms(&self) -> Terms {
        self.terms.as_deref().copied().unwrap_or_default()
    }

    pub fn edit_terms(&mut self, edit: impl FnOnce(&mut Terms)) {
        let mut terms = self.terms();
        edit(&mut terms);
        self.terms = (terms != Terms::default()).then(|| terms.into());
    }

    pub fn is_paused(&self) -> bool {
        self.terms().paused_at.is_some()
    }

    pub fn own_name(&self) -> Option<&str> {
        self.improvised.as_ref()?.name.as_deref()
    }

    /// Whether the two fall under one stacking policy.
    pub fn is_same_kind(&self, other: &Effect) -> bool {
        self.def == other.def && self.own_name() == other.own_name()
    }
}

impl Timer {
    /// The name of one that holds what a command has yet to do for a crowd.
    pub const REST_OF_COMMAND: &str = ":rest of a command";

    /// Otherwise it is the host's own: a cooldown, or the rest of a command.
    pub fn is_of_a_pack(&self) -> bool {
        !self.name.pack().is_empty()
    }

    pub fn is_rest_of_command(&self) -> bool {
        self.name.as_str() == Timer::REST_OF_COMMAND
    }

    pub fn new(id: TimerId, owner: Key, name: DefId, due: Moment) -> Self {
        let (payload, period, is_waiting, due_date, paused_at) = Default::default();
        Timer { id, owner, name, due, payload, period, is_waiting, due_date, paused_at }
    }

    pub fn repeats(&self) -> bool {
        self.period.is_some() || self.due_date.is_some()
    }

    /// One that waits is tried again only if it repeats.
    pub fn next_ring(&self) -> Option<Moment> {
        ((!self.is_waiting || self.repeats()) && self.paused_at.is_none()).then_some(self.due)
    }
}

impl StoredButton {
    pub fn new(id: ButtonId, code: i64, label: Phrase, command: DefId, args: Data) -> Self {
        let (asks, player, place, heard_by, character, encounter) = Default::default();
        StoredButton {
            id,
            code,
            label,
            command,
            args,
            asks,
            player,
            place,
            heard_by,
            character,
            encounter,
        }
    }
}

/// What a tick changes of a character. It is journalled and written apart from the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    pub id: CharacterId,
    pub hp: i64,
    pub counter: TickCounter,
}

/// What holds for few instances, and so takes no room in the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub parent: Option<EffectId>,
    /// None leaves that to the definition.
    pub secret: Option<bool>,
    pub paused_at: Option<Moment>,
}

/// A change of auras on its way through a crowd.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub began: Moment,
    pub due: Moment,
    /// The last character that it has come to.
    pub after: Option<CharacterId>,
}

/// What an instance has beyond its definition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Improvised {
    pub name: Option<String>,
    pub modifiers: Vec<ImprovisedModifier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImprovisedModifier {
    /// A stat's id or a group.
    pub stat: String,
    pub add: f64,
    #[serde(rename = "type")]
    pub bonus_type: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Realm(Header),
    Player(Player),
    Place(Place),
    Encounter(Encounter),
    Character(Character),
    Item(Item),
    Effect(Effect),
    Timer(Timer),
    Button(StoredButton),
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Record::Realm(record) => record.id.into(),
            Record::Player(record) => record.id.into(),
            Record::Place(record) => record.id.into(),
            Record::Encounter(record) => record.id.into(),
            Record::Character(record) => record.id.into(),
            Record::Item(record) => record.id.into(),
            Record::Effect(record) => record.id.into(),
            Record::Timer(record) => record.id.into(),
            Record::Button(record) => record.id.into(),
        }
    }

    pub fn write(&self, row: &mut Cells) {
        match self {
            Record::Realm(record) => record.write("", row),
            Record::Player(record) => record.write("", row),
            Record::Place(record) => record.write("", row),
            Record::Encounter(record) => record.write("", row),
            Record::Character(record) => record.write("", row),
            Record::Item(record) => record.write("", row),
            Record::Effect(record) => record.write("", row),
            Record::Timer(record) => record.write("", row),
            Record::Button(record) => record.write("", row),
        }
    }

    pub fn data_mut(&mut self) -> Option<&mut Data> {
        match self {
            Record::Realm(Header { data, .. })
            | Record::Player(Player { data, .. })
            | Record::Place(Place { data, .. })
            | Record::Encounter(Encounter { data, .. })
            | Record::Character(Character { data, .. })
            | Record::Item(Item { data, .. }) => Some(data),
            Record::Effect(_) | Record::Timer(_) | Record::Button(_) => None,
        }
    }
}
