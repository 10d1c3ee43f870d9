//! Lookups derived from a realm's records, the timer queue among them.
//!
//! They change only when a record is swapped, so a rollback restores them too.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::presence::{Presence, Traits};
use super::*;
use crate::message::{UserId, words};

/// Something that falls due. At equal times the variants run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Tick(Bearer),
    OwnTick(EffectId),
    Expiry(EffectId),
    Timer(TimerId),
}

#[derive(Clone, Copy)]
enum Relation {
    Played,
    Item,
    Effect,
    Anchored,
    Encounter,
    Timer,
    Button,
}

/// Stands for the whole table as the owner of a button.
const ANYONE: i64 = 0;

#[derive(PartialEq)]
pub(super) enum Entry {
    Link(Link),
    Present((PlaceId, Traits), CharacterId),
    Due(Moment, Work),
    Name(Arc<str>, CharacterId),
    User(UserId, PlayerId),
    Dead(CharacterId),
}

/// A kind and an id in one number, which compares faster and takes half the room.
type Tagged = i64;

const ID_BITS: u32 = 56;

fn tagged(kind: u8, id: i64) -> Tagged {
    i64::from(kind) << ID_BITS | id
}

/// A relation with its parent, and the child.
type Link = (Tagged, i64);

impl Work {
    fn tagged(self) -> Tagged {
        match self {
            Work::Tick(Bearer::Character(id)) => tagged(0, id.0),
            Work::Tick(Bearer::Item(id)) => tagged(1, id.0),
            Work::OwnTick(id) => tagged(2, id.0),
            Work::Expiry(id) => tagged(3, id.0),
            Work::Timer(id) => tagged(4, id.0),
        }
    }

    fn untagged(work: Tagged) -> Work {
        let id = work % (1 << ID_BITS);
        match work >> ID_BITS {
            0 => Work::Tick(Bearer::Character(CharacterId(id))),
            1 => Work::Tick(Bearer::Item(ItemId(id))),
            2 => Work::OwnTick(EffectId(id)),
            3 => Work::Expiry(EffectId(id)),
            _ => Work::Timer(TimerId(id)),
        }
    }
}

pub(super) type Entries = [Option<Entry>; 5];

#[derive(Default)]
pub struct Index {
    pub presence: Presence,
    links: BTreeSet<Link>,
    queue: BTreeSet<(Moment, Tagged)>,
    names: BTreeSet<(Box<str>, CharacterId)>,
    users: FxHashMap<UserId, PlayerId>,
    dead: BTreeSet<CharacterId>,
}

impl Index {
    pub(super) fn entries(record: Option<&Record>) -> Entries {
        let Some(record) = record else { return Entries::default() };
        let child = record.key().number();
        let link =
            |relation: Relation, parent| Some(Entry::Link((tagged(relation as u8, parent), child)));
        let under = |relation, parent: Key| link(relation, parent.number());
        let due = |moment: Option<Moment>, work| Some(Entry::Due(moment?, work));
        let one = |entry| [entry, None, None, None, None];
        match record {
            Record::Realm(_) | Record::Place(_) => Entries::default(),
            Record::Player(player) => one(Some(Entry::User(player.user.clone(), player.id))),
            Record::Encounter(encounter) => one(under(Relation::Encounter, encounter.place.into())),
            Record::Button(button) => {
                one(link(Relation::Button, button.player.map_or(ANYONE, |player| player.0)))
            }
            Record::Character(character) => [
                Some(Entry::Present((character.place, Traits::of(character)), character.id)),
                character.player.and_then(|player| under(Relation::Played, player.into())),
                due(character.counter.next_tick, Work::Tick(Bearer::Character(character.id))),
                Some(Entry::Name(character.name.clone(), character.id)),
                (!character.alive).then_some(Entry::Dead(character.id)),
            ],
            Record::Item(item) => [
                under(Relation::Item, item.holder.into()),
                due(item.counter.next_tick, Work::Tick(Bearer::Item(item.id))),
                None,
                None,
                None,
            ],
            Record::Effect(effect) => [
                under(Relation::Effect, effect.bearer.into()),
                effect.ends.anchor().and_then(|anchor| under(Relation::Anchored, anchor)),
                due(effect.next_tick, Work::OwnTick(effect.id)),
                due(effect.ends.moment(), Work::Expiry(effect.id)),
                None,
            ],
            Record::Timer(timer) => [
                under(Relation::Timer, timer.owner),
                due(timer.next_ring(), Work::Timer(timer.id)),
                None,
                None,
                None,
            ],
        }
    }

    pub(super) fn update(&mut self, old: Entries, new: Entries) {
        for (old, new) in old.into_iter().zip(new).filter(|(old, new)| old != new) {
            if let Some(entry) = old {
                self.remove(entry);
            }
            if let Some(entry) = new {
                self.insert(entry);
            }
        }
    }

    pub(super) fn reschedule(&mut self, work: Work, from: Option<Moment>, to: Option<Moment>) {
        if from != to {
            from.inspect(|&moment| _ = self.queue.remove(&(moment, work.tagged())));
            to.inspect(|&moment| _ = self.queue.insert((moment, work.tagged())));
        }
    }

    fn insert(&mut self, entry: Entry) {
        match entry {
            Entry::Link(link) => _ = self.links.insert(link),
            Entry::Present(group, id) => self.presence.insert(group, id),
            Entry::Due(moment, work) => _ = self.queue.insert((moment, work.tagged())),
            Entry::Name(name, id) => _ = self.names.insert((words::fold(&name).into(), id)),
            Entry::User(user, id) => _ = self.users.insert(user, id),
            Entry::Dead(id) => _ = self.dead.insert(id),
        }
    }

    fn remove(&mut self, entry: Entry) {
        match entry {
            Entry::Link(link) => _ = self.links.remove(&link),
            Entry::Present(group, id) => self.presence.remove(group, id),
            Entry::Due(moment, work) => _ = self.queue.remove(&(moment, work.tagged())),
            Entry::Name(name, id) => _ = self.names.remove(&(words::fold(&name).into(), id)),
            Entry::User(user, _) => _ = self.users.remove(&user),
            Entry::Dead(id) => _ = self.dead.remove(&id),
        }
    }

    /// Oldest first, like every list below.
    fn children(&self, relation: Relation, parent: i64) -> impl DoubleEndedIterator<Item = i64> {
        let parent = tagged(relation as u8, parent);
        self.links.range((parent, 0)..=(parent, i64::MAX)).map(|&(_, child)| child)
    }

    pub fn characters_in(&self, place: PlaceId) -> impl Iterator<Item = CharacterId> {
        self.presence.list(place, Filter::default(), None)
    }

    pub fn characters_of(&self, player: PlayerId) -> impl Iterator<Item = CharacterId> {
        self.children(Relation::Played, player.0).map(CharacterId)
    }

    pub fn items_of(&self, holder: impl Into<Key>) -> impl Iterator<Item = ItemId> {
        self.children(Relation::Item, holder.into().number()).map(ItemId)
    }

    pub fn effects_on(&self, bearer: impl Into<Key>) -> impl Iterator<Item = EffectId> {
        self.children(Relation::Effect, bearer.into().number()).map(EffectId)
    }

    /// The effects whose deadline follows this character's or this encounter's turns.
    pub fn anchored_to(&self, anchor: impl Into<Key>) -> impl Iterator<Item = EffectId> {
        self.children(Relation::Anchored, anchor.into().number()).map(EffectId)
    }

    pub fn encounters_in(&self, place: PlaceId) -> impl Iterator<Item = EncounterId> {
        self.children(Relation::Encounter, place.0).map(EncounterId)
    }

    pub fn timers_of(&self, owner: impl Into<Key>) -> impl Iterator<Item = TimerId> {
        self.children(Relation::Timer, owner.into().number()).map(TimerId)
    }

    pub fn buttons_for(
        &self,
        player: Option<PlayerId>,
    ) -> impl DoubleEndedIterator<Item = ButtonId> {
        self.children(Relation::Button, player.map_or(ANYONE, |player| player.0)).map(ButtonId)
    }

    pub fn dead(&self) -> impl ExactSizeIterator<Item = CharacterId> {
        self.dead.iter().copied()
    }

    pub fn player(&self, user: &str) -> Option<PlayerId> {
        self.users.get(user).copied()
    }

    /// The characters whose folded name starts with `prefix`, whole matches first.
    pub fn named<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = CharacterId> + 'a {
        let from = self.names.range((prefix.into(), CharacterId(0))..);
        from.take_while(move |(name, _)| name.starts_with(prefix)).map(|(_, id)| *id)
    }

    pub fn next_due(&self) -> Option<(Moment, Work)> {
        self.queue.first().map(|&(moment, work)| (moment, Work::untagged(work)))
    }
}
