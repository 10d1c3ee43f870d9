//! A realm's records, and the one journal through which they change.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::auras::Auras;
use super::index::Index;
use super::stats::StatCache;
use super::table::Table;
use super::*;
use crate::message::words;

/// The most entries that a journal has room for before it needs them.
const JOURNAL_ROOM: usize = 1 << 15;

/// The state that shares one clock: a whole shared world, or one table.
pub struct Realm {
    header: Header,
    tables: Tables,
    index: Index,
    pub(super) auras: Auras,
    pub(super) stock: Stock,
    /// Before-images of the step in hand.
    journal: Vec<Before>,
    unsaved: FxHashSet<Key>,
    unsaved_vitals: Vec<CharacterId>,
    unsaved_history: Vec<HistoryEntry>,
    /// The last edition of the rules that it has been through. No step undoes it.
    edition: i64,
    is_edition_saved: bool,
    pub stat_cache: StatCache,
    pub undo: UndoStack,
}

/// A record as it stands, or stood; `None` where there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub key: Key,
    pub record: Option<Record>,
}

/// An entry of the journal.
#[derive(Clone)]
pub enum Before {
    Record(Box<Change>),
    Vitals(Vitals),
    /// The history had one entry fewer.
    History,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Savepoint(usize);

/// The id of a kind of record that a realm holds many of.
pub trait Stored: Copy + Eq + Into<Key> {
    type Record: Clone + Into<Record>;

    fn table(tables: &Tables) -> &Table<Self, Self::Record>;
    fn find(self, tables: &Tables) -> Option<&Self::Record>;
}

macro_rules! tables {
    ($($field:ident: $id:ident => $variant:ident($record:ident)),*) => {
        #[derive(Default)]
        pub struct Tables {
            $($field: Table<$id, $record>),*
        }

        $(
            impl Stored for $id {
                type Record = $record;

                fn table(tables: &Tables) -> &Table<$id, $record> {
                    &tables.$field
                }

                #[inline]
                fn find(self, tables: &Tables) -> Option<&$record> {
                    tables.$field.get(self)
                }
            }

            impl From<$record> for Record {
                fn from(record: $record) -> Record {
                    Record::$variant(record)
                }
            }
        )*

        impl Realm {
            /// A copy of any record.
            pub fn record(&self, key: Key) -> Option<Record> {
                match key {
                    Key::Realm(_) => Some(Record::Realm(self.header.clone())),
                    $(Key::$variant(id) => self.get(id).cloned().map(Record::$variant)),*
                }
            }

            #[inline(always)]
            pub fn contains(&self, key: impl Into<Key>) -> bool {
                match key.into() {
                    Key::Realm(id) => id == self.header.id,
                    $(Key::$variant(id) => self.tables.$field.contains(id)),*
                }
            }

            pub fn record_count(&self) -> usize {
                1 $(+ self.tables.$field.count())*
            }

            /// Every record, in a fixed order.
            pub fn records(&self) -> Vec<Record> {
                let mut records = vec![Record::Realm(self.header.clone())];
                $(records.extend(self.tables.$field.records().cloned().map(Record::$variant));)*
                records.sort_by_key(Record::key);
                records
            }

            fn store(&mut self, Change { key, record }: Change) -> Option<Record> {
                match (key, record) {
                    (_, Some(Record::Realm(header))) => {
                        Some(Record::Realm(std::mem::replace(&mut self.header, header)))
                    }
                    (Key::Realm(_), None) => None,
                    $(
                        (_, Some(Record::$variant(record))) => {
                            self.tables.$field.insert(record.id, record).map(Record::$variant)
                        }
                        (Key::$variant(id), None) => {
                            self.tables.$field.remove(id).map(Record::$variant)
                        }
                    )*
                }
            }
        }
    };
}

tables! {
    players: PlayerId => Player(Player),
    places: PlaceId => Place(Place),
    encounters: EncounterId => Encounter(Encounter),
    characters: CharacterId => Character(Character),
    items: ItemId => Item(Item),
    effects: EffectId => Effect(Effect),
    timers: TimerId => Timer(Timer),
    buttons: ButtonId => Button(StoredButton)
}

impl Realm {
    /// What a shared world's one realm has in place of a table's chat.
    pub const SHARED: &str = "";

    /// A realm as it was stored. Its other records follow through `load`.
    pub fn stored(header: Header) -> Self {
        let mut realm = Self {
            header: header.clone(),
            auras: Auras::default(),
            stock: Stock::default(),
            tables: Tables::default(),
            index: Index::default(),
            journal: Vec::new(),
            unsaved: FxHashSet::default(),
            unsaved_vitals: Vec::new(),
            unsaved_history: Vec::new(),
            edition: 0,
            is_edition_saved: true,
            stat_cache: StatCache::default(),
            undo: UndoStack::default(),
        };
        realm.load(Record::Realm(header));
        realm
    }

    pub fn new(header: Header, edition: i64) -> Self {
        let mut realm = Self::stored(header);
        realm.unsaved.insert(realm.header.id.into());
        realm.set_edition(edition);
        realm
    }

    /// For a record that it does not have yet.
    pub fn load(&mut self, record: Record) {
        Index::entries(Some(&record))
            .into_iter()
            .flatten()
            .for_each(|entry| self.index.insert(entry));
        self.stock.follow(None, Stock::heading(Some(&record)));
        self.store(Change { key: record.key(), record: Some(record) });
    }

    pub fn at_edition(self, edition: i64) -> Self {
        Realm { edition, ..self }
    }

    pub fn edition(&self) -> i64 {
        self.edition
    }

    pub fn set_edition(&mut self, edition: i64) {
        (self.edition, self.is_edition_saved) = (edition, false);
    }

    pub fn take_unsaved_edition(&mut self) -> Option<i64> {
        (!std::mem::replace(&mut self.is_edition_saved, true)).then_some(self.edition)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn now(&self) -> Moment {
        self.header.now
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    #[inline]
    pub fn get<Id: Stored>(&self, id: Id) -> Option<&Id::Record> {
        id.find(&self.tables)
    }

    pub fn count<Id: Stored>(&self) -> usize {
        Id::table(&self.tables).count()
    }

    /// Every record of one kind, in no particular order.
    pub fn all<Id: Stored + 'static>(&self) -> impl Iterator<Item = &Id::Record> {
        Id::table(&self.tables).records()
    }

    /// The characters whose whole name folds to this.
    pub fn namesakes<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = &'a Character> {
        let alike = self.index.named(folded).flat_map(|id| self.get(id));
        alike.take_while(move |character| words::fold(&character.name) == folded)
    }

    pub fn place_for(&self, def: Option<&DefId>) -> Option<PlaceId> {
        self.all::<PlaceId>().filter(|place| place.def.as_ref() == def).map(|place| place.id).min()
    }

    /// Every id of one kind, oldest first.
    pub fn ids<Id: Stored + Ord>(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = Id::table(&self.tables).ids().collect();
        ids.sort_unstable();
        ids
    }

    pub fn put(&mut self, record: impl Into<Record>) {
        let record = record.into();
        self.write(Change { key: record.key(), record: Some(record) });
    }

    pub fn delete(&mut self, key: impl Into<Key>) {
        self.write(Change { key: key.into(), record: None });
    }

    /// Deletes a record with its items, effects and timers, and returns the effects.
    pub fn delete_with_belongings(&mut self, key: impl Into<Key> + Copy) -> Vec<EffectId> {
        let mut effects = Vec::new();
        for owner in self.contents(key).into_iter().map(Key::from).chain([key.into()]) {
            let own: Vec<EffectId> = self.index.effects_on(owner).collect();
            for doomed in own.iter().copied().map(Key::from).chain([owner]) {
                self.delete_timers_of(doomed);
                self.delete(doomed);
            }
            effects.extend(own);
        }
        effects
    }

    pub fn delete_timers_of(&mut self, owner: Key) {
        let timers: Vec<TimerId> = self.index.timers_of(owner).collect();
        timers.into_iter().for_each(|timer| self.delete(timer));
    }

    /// Changes a record, if it exists.
    pub fn edit<Id: Stored, T>(
        &mut self,
        id: Id,
        edit: impl FnOnce(&mut Id::Record) -> T,
    ) -> Option<T> {
        let mut record = self.get(id)?.clone();
        let result = edit(&mut record);
        self.put(record);
        Some(result)
    }

    pub fn edit_header<T>(&mut self, edit: impl FnOnce(&mut Header) -> T) -> T {
        let mut header = self.header.clone();
        let result = edit(&mut header);
        self.put(Record::Realm(header));
        result
    }

    /// Changes a character's HP or tick counter, if it exists.
    #[inline]
    pub fn edit_vitals(&mut self, id: CharacterId, edit: impl FnOnce(&mut Vitals)) {
        if let Some(before) = self.swap_vitals(id, edit) {
            self.journal.push(Before::Vitals(before));
        }
    }

    pub fn write(&mut self, change: Change) {
        let key = change.key;
        let record = self.swap(change);
        self.journal.push(Before::Record(Change { key, record }.into()));
    }

    pub fn add_to_history(&mut self, entry: HistoryEntry) {
        self.unsaved_history.push(entry);
        self.journal.push(Before::History);
    }

    pub fn take_unsaved_history(&mut self) -> Vec<HistoryEntry> {
        std::mem::take(&mut self.unsaved_history)
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint(self.journal.len())
    }

    /// Oldest first.
    pub fn journal_since(&self, Savepoint(length): Savepoint) -> &[Before] {
        self.journal.get(length..).unwrap_or_default()
    }

    /// Each record that has changed since a savepoint, as it stood then, in the order of their
    /// first changes.
    pub fn changed_since(&self, Savepoint(length): Savepoint) -> Vec<Change> {
        let mut then = IndexMap::<Key, (usize, Option<Record>)>::new();
        for (position, before) in self.journal.iter().enumerate().skip(length).rev() {
            match before {
                Before::Record(change) => {
                    _ = then.insert(change.key, (position, change.record.clone()))
                }
                Before::Vitals(old) => {
                    let key = old.id.into();
                    let (first, record) = then.entry(key).or_insert_with(|| (0, self.record(key)));
                    *first = position;
                    if let Some(Record::Character(character)) = record {
                        (character.hp, character.counter) = (old.hp, old.counter);
                    }
                }
                Before::History => {}
            }
        }
        then.sort_by_key(|_, (first, _)| *first);
        then.into_iter().map(|(key, (_, record))| Change { key, record }).collect()
    }

    pub fn roll_back(&mut self, Savepoint(length): Savepoint) {
        for before in self.journal.split_off(length).into_iter().rev() {
            match before {
                Before::Record(change) => _ = self.swap(*change),
                Before::Vitals(old) => _ = self.swap_vitals(old.id, |vitals| *vitals = old),
                Before::History => _ = self.unsaved_history.pop(),
            }
        }
    }

    /// Takes back every change that has not been settled.
    pub fn abandon_step(&mut self) {
        self.roll_back(Savepoint(0));
        self.stat_cache.clear();
    }

    /// Makes the journalled changes final, and returns their before-images, oldest first.
    pub fn settle(&mut self) -> Vec<Before> {
        // What has come and gone within the step never had a row.
        let mut fleeting = FxHashSet::default();
        for before in &self.journal {
            match before {
                Before::Record(change) if change.record.is_none() && !self.contains(change.key) => {
                    fleeting.insert(change.key);
                }
                Before::Record(change) if fleeting.contains(&change.key) => {}
                Before::Record(change) => _ = self.unsaved.insert(change.key),
                Before::Vitals(Vitals { id, .. }) if self.unsaved_vitals.last() == Some(id) => {}
                Before::Vitals(Vitals { id, .. }) => self.unsaved_vitals.push(*id),
                Before::History => {}
            }
        }
        // The next slice of a cycle will need about as much, and growing copies it.
        let next = Vec::with_capacity((2 * self.journal.len()).min(JOURNAL_ROOM));
        std::mem::replace(&mut self.journal, next)
    }

    /// What has changed since this was last called, as it stands now: whole records, and the
    /// vitals of other characters.
    pub fn take_unsaved(&mut self) -> (Vec<Change>, Vec<Vitals>) {
        let (keys, mut ids) =
            (std::mem::take(&mut self.unsaved), std::mem::take(&mut self.unsaved_vitals));
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| !keys.contains(&id.into()));
        let vitals = ids.into_iter().filter_map(|id| self.get(id)).map(Character::vitals).collect();
        (keys.into_iter().map(|key| Change { key, record: self.record(key) }).collect(), vitals)
    }

    #[inline]
    fn swap_vitals(&mut self, id: CharacterId, edit: impl FnOnce(&mut Vitals)) -> Option<Vitals> {
        let character = self.tables.characters.get_mut(id)?;
        let (old, mut new) = (character.vitals(), character.vitals());
        edit(&mut new);
        (character.hp, character.counter) = (new.hp, new.counter);
        let bearer = Bearer::Character(id);
        self.index.reschedule(Work::Tick(bearer), old.counter.next_tick, new.counter.next_tick);
        self.stat_cache.note_change([bearer].into_iter());
        Some(old)
    }

    fn swap(&mut self, change: Change) -> Option<Record> {
        let (key, entries) = (change.key, Index::entries(change.record.as_ref()));
        self.forget_stats(change.record.as_ref());
        let heading = Stock::heading(change.record.as_ref());
        let old = self.store(change);
        self.stock.follow(old.as_ref(), heading);
        self.forget_stats(old.as_ref());
        self.index.update(Index::entries(old.as_ref()), entries);
        if !self.auras.kinds.is_empty() {
            self.follow_auras(key, old.as_ref());
        }
        old
    }

    /// An item and its effects bear on the stats of whoever carries it.
    fn forget_stats(&mut self, changed: Option<&Record>) {
        let (bearer, holder) = match changed {
            Some(Record::Character(character)) => (Some(Bearer::Character(character.id)), None),
            Some(Record::Item(item)) => (Some(Bearer::Item(item.id)), Some(item.holder)),
            Some(Record::Effect(Effect { bearer: Bearer::Item(item), .. })) => {
                (Some(Bearer::Item(*item)), self.get(*item).map(|item| item.holder))
            }
            Some(Record::Effect(effect)) => (Some(effect.bearer), None),
            _ => (None, None),
        };
        let carrier = if let Some(Holder::Character(id)) = holder {
            Some(Bearer::Character(id))
        } else {
            None
        };
        self.stat_cache.note_change(bearer.into_iter().chain(carrier));
    }

    pub fn tick_counter(&self, bearer: Bearer) -> Option<TickCounter> {
        match bearer {
            Bearer::Character(id) => self.get(id).map(|character| character.counter),
            Bearer::Item(id) => self.get(id).map(|item| item.counter),
            Bearer::Place(id) => self.get(id).map(|place| place.counter),
            Bearer::World(_) => Some(self.header.counter),
        }
    }

    pub fn set_tick_counter(&mut self, bearer: Bearer, counter: TickCounter) {
        match bearer {
            Bearer::Character(id) => self.edit_vitals(id, |vitals| vitals.counter = counter),
            Bearer::Item(id) => _ = self.edit(id, |item| item.counter = counter),
            Bearer::Place(id) => _ = self.edit(id, |place| place.counter = counter),
            Bearer::World(_) => self.edit_header(|header| header.counter = counter),
        }
    }
}
