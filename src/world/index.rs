//! Lookups derived from a realm's records, the timer queue among them.
//!
//! They change only when a record is swapped, so a rollback restores them too.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::links::{Links, Parent};
use super::presence::{Presence, Traits};
use super::queue::Queue;
use super::*;
use crate::message::{UserId, words};

/// Something that falls due. At equal times the variants run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The next page of a command, which is finished before anything else is begun.
    Page(TimerId),
    Spread(PlaceId),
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
    Sourced,
    Child,
    Encounter,
    Timer,
    Button,
}

/// Stands for the whole table as the owner of a button.
const ANYONE: i64 = 0;

#[derive(PartialEq)]
pub(super) enum Entry {
    Link(Parent, i64),
    Present((PlaceId, Traits), CharacterId),
    Due(Moment, Work),
    Name(Arc<str>, CharacterId),
    /// Of the living characters that players have.
    Look(Arc<str>, CharacterId),
    User(UserId, PlayerId),
    PlayerName(Arc<str>, PlayerId),
    Dead(CharacterId),
}

/// A kind and an id in one number, which compares faster and takes half the room.
type Tagged = i64;

const ID_BITS: u32 = 56;

fn tagged(kind: u8, id: i64) -> Tagged {
    i64::from(kind) << ID_BITS | id
}

impl Relation {
    fn of(self, parent: i64) -> Parent {
        Parent(tagged(self as u8, parent))
    }
}

impl Work {
    fn tagged(self) -> Tagged {
        match self {
            Work::Page(id) => tagged(0, id.0),
            Work::Spread(id) => tagged(1, id.0),
            Work::Tick(Bearer::Character(id)) => tagged(2, id.0),
            Work::Tick(Bearer::Item(id)) => tagged(3, id.0),
            Work::Tick(Bearer::Place(id)) => tagged(4, id.0),
            Work::Tick(Bearer::World(id)) => tagged(5, id.0),
            Work::OwnTick(id) => tagged(6, id.0),
            Work::Expiry(id) => tagged(7, id.0),
            Work::Timer(id) => tagged(8, id.0),
        }
    }

    fn untagged(work: Tagged) -> Work {
        let id = work % (1 << ID_BITS);
        match work >> ID_BITS {
            0 => Work::Page(TimerId(id)),
            1 => Work::Spread(PlaceId(id)),
            2 => Work::Tick(CharacterId(id).into()),
            3 => Work::Tick(ItemId(id).into()),
            4 => Work::Tick(PlaceId(id).into()),
            5 => Work::Tick(RealmId(id).into()),
            6 => Work::OwnTick(EffectId(id)),
            7 => Work::Expiry(EffectId(id)),
            _ => Work::Timer(TimerId(id)),
        }
    }
}

pub(super) type Entries = [Option<Entry>; 6];

#[derive(Default)]
pub struct Index {
    pub presence: Presence,
    links: Links,
    queue: Queue,
    names: BTreeSet<(Box<str>, CharacterId)>,
    /// By the hash of each skeleton of the name.
    looks: BTreeSet<(u64, CharacterId)>,
    users: FxHashMap<UserId, PlayerId>,
    player_names: BTreeSet<(Box<str>, PlayerId)>,
    dead: BTreeSet<CharacterId>,
}

impl Index {
    pub(super) fn entries(record: Option<&Record>) -> Entries {
        let Some(record) = record else { return Entries::default() };
        let child = record.key().number();
        let link = |relation: Relation, parent| Some(Entry::Link(relation.of(parent), child));
        let under = |relation, parent: Key| link(relation, parent.number());
        let due = |moment: Option<Moment>, work| Some(Entry::Due(moment?, work));
        let two = |first, second| [first, second, None, None, None, None];
        let one = |entry| two(entry, None);
        match record {
            Record::Realm(realm) => one(due(realm.counter.next_tick, Work::Tick(realm.id.into()))),
            Record::Place(place) => two(
                due(place.counter.next_tick, Work::Tick(place.id.into())),
                due(place.spread.map(|spread| spread.due), Work::Spread(place.id)),
            ),
            Record::Player(player) => two(
                Some(Entry::User(player.user.clone(), player.id)),
                Some(Entry::PlayerName(player.name.clone(), player.id)),
            ),
            Record::Encounter(encounter) => one(under(Relation::Encounter, encounter.place.into())),
            Record::Button(button) => {
                let owner = button.player.map(|player| player.0).or(button.place.map(|it| it.0));
                one(link(Relation::Button, owner.unwrap_or(ANYONE)))
            }
            Record::Character(character) => [
                Some(Entry::Present((character.place, Traits::of(character)), character.id)),
                character.player.and_then(|player| under(Relation::Played, player.into())),
                due(character.counter.next_tick, Work::Tick(Bearer::Character(character.id))),
                Some(Entry::Name(character.name.clone(), character.id)),
                (!character.alive).then_some(Entry::Dead(character.id)),
                (character.alive && character.player.is_some())
                    .then(|| Entry::Look(character.name.clone(), character.id)),
            ],
            Record::Item(item) => two(
                under(Relation::Item, item.holder.into()),
                due(item.counter.next_tick, Work::Tick(Bearer::Item(item.id))),
            ),
            Record::Effect(effect) => [
                under(Relation::Effect, effect.bearer.into()),
                effect.ends.anchor().and_then(|anchor| under(Relation::Anchored, anchor)),
                due(effect.next_tick.filter(|_| !effect.is_paused()), Work::OwnTick(effect.id)),
                due(effect.ends.moment(), Work::Expiry(effect.id)),
                effect.source.and_then(|source| under(Relation::Sourced, source.into())),
                effect.terms().parent.and_then(|parent| under(Relation::Child, parent.into())),
            ],
            Record::Timer(timer) => {
                let work = if timer.is_rest_of_command() { Work::Page } else { Work::Timer };
                two(under(Relation::Timer, timer.owner), due(timer.next_ring(), work(timer.id)))
            }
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

    #[inline]
    pub(super) fn reschedule(&mut self, work: Work, from: Option<Moment>, to: Option<Moment>) {
        if from != to {
            from.inspect(|&moment| self.queue.remove(moment, work.tagged()));
            to.inspect(|&moment| self.queue.insert(moment, work.tagged()));
        }
    }

    pub(super) fn insert(&mut self, entry: Entry) {
        match entry {
            Entry::Link(parent, child) => self.links.insert(parent, child),
            Entry::Present(group, id) => self.presence.insert(group, id),
            Entry::Due(moment, work) => self.queue.insert(moment, work.tagged()),
            Entry::Name(name, id) => _ = self.names.insert((words::fold(&name).into(), id)),
            Entry::Look(name, id) => self.looks.extend(looks_of(&name).map(|look| (look, id))),
            Entry::User(user, id) => _ = self.users.insert(user, id),
            Entry::PlayerName(name, id) => {
                self.player_names.insert((words::fold(&name).into(), id));
            }
            Entry::Dead(id) => _ = self.dead.insert(id),
        }
    }

    fn remove(&mut self, entry: Entry) {
        match entry {
            Entry::Link(parent, child) => self.links.remove(parent, child),
            Entry::Present(group, id) => self.presence.remove(group, id),
            Entry::Due(moment, work) => self.queue.remove(moment, work.tagged()),
            Entry::Name(name, id) => _ = self.names.remove(&(words::fold(&name).into(), id)),
            Entry::Look(name, id) => {
                looks_of(&name).for_each(|look| _ = self.looks.remove(&(look, id)));
            }
            Entry::User(user, _) => _ = self.users.remove(&user),
            Entry::PlayerName(name, id) => {
                self.player_names.remove(&(words::fold(&name).into(), id));
            }
            Entry::Dead(id) => _ = self.dead.remove(&id),
        }
    }

    /// Oldest first, like every list below.
    #[inline]
    fn children(&self, relation: Relation, parent: i64) -> impl DoubleEndedIterator<Item = i64> {
        self.links.children(relation.of(parent))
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

    pub fn effects_from(&self, source: CharacterId) -> impl Iterator<Item = EffectId> {
        self.children(Relation::Sourced, source.0).map(EffectId)
    }

    pub fn children_of(&self, parent: EffectId) -> impl Iterator<Item = EffectId> {
        self.children(Relation::Child, parent.0).map(EffectId)
    }

    pub fn encounters_in(&self, place: PlaceId) -> impl Iterator<Item = EncounterId> {
        self.children(Relation::Encounter, place.0).map(EncounterId)
    }

    pub fn timers_of(&self, owner: impl Into<Key>) -> impl Iterator<Item = TimerId> {
        self.children(Relation::Timer, owner.into().number()).map(TimerId)
    }

    /// Of a player or a place, or with None of the whole table.
    pub fn buttons_for(&self, owner: Option<Key>) -> impl DoubleEndedIterator<Item = ButtonId> {
        self.children(Relation::Button, owner.map_or(ANYONE, Key::number)).map(ButtonId)
    }

    pub fn dead(&self) -> impl ExactSizeIterator<Item = CharacterId> {
        self.dead.iter().copied()
    }

    pub fn player(&self, user: &str) -> Option<PlayerId> {
        self.users.get(user).copied()
    }

    /// The characters whose folded name starts with `prefix`, whole matches first.
    pub fn named<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = CharacterId> + 'a {
        starting_with(&self.names, prefix, CharacterId(0))
    }

    /// The same, from after the one of this folded name and id.
    pub fn named_after<'a>(
        &'a self,
        prefix: &'a str,
        (name, CharacterId(id)): (&str, CharacterId),
    ) -> impl Iterator<Item = CharacterId> + use<'a> {
        let from = self.names.range((name.max(prefix).into(), CharacterId(id.saturating_add(1)))..);
        from.take_while(move |(name, _)| name.starts_with(prefix)).map(|(_, id)| *id)
    }

    /// Like `named`, for players.
    pub fn players_named<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = PlayerId> + 'a {
        starting_with(&self.player_names, prefix, PlayerId(0))
    }

    /// The living characters of players whose names may look like this one.
    pub fn looking_like(&self, name: &str) -> impl Iterator<Item = CharacterId> {
        let alike = |look| self.looks.range((look, CharacterId(0))..=(look, CharacterId(i64::MAX)));
        looks_of(name).flat_map(alike).map(|(_, id)| *id)
    }

    /// Soonest first.
    pub fn due(&self) -> impl Iterator<Item = (Moment, Work)> {
        self.queue.iter().map(|(moment, work)| (moment, Work::untagged(work)))
    }

    pub fn next_due(&self) -> Option<(Moment, Work)> {
        self.queue.first().map(|(moment, work)| (moment, Work::untagged(work)))
    }
}

fn looks_of(name: &str) -> impl Iterator<Item = u64> + use<> {
    words::skeletons(name).map(|skeleton| FxBuildHasher.hash_one(skeleton)).into_iter()
}

fn starting_with<'a, Id: Copy + Ord>(
    names: &'a BTreeSet<(Box<str>, Id)>,
    prefix: &'a str,
    lowest: Id,
) -> impl Iterator<Item = Id> + 'a {
    let from = names.range((prefix.into(), lowest)..);
    from.take_while(move |(name, _)| name.starts_with(prefix)).map(|(_, id)| *id)
}
