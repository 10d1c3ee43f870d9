//! Places, and which of them each player of a shared world may look into.

use super::{ticking, timers};
use crate::engine::state::{Error, Game, Result, misuse};
use crate::message::{PlaceKey, WordRole};
use crate::protocol::{Event, PlaceEntry};
use crate::rules::Ruleset;
use crate::world::{
    Before, Change, Character, Deadline, Holder, Place, PlaceId, PlayerId, Realm, Record,
};

/// A realm has all its places before any script runs in it.
pub fn missing() -> Error {
    misuse("this place is not there yet")
}

pub fn start(game: &Game) -> Option<PlaceId> {
    game.realm().place_for(game.policy.start(&game.rules))
}

/// Moves all that one place has into another, whose own data and timers come first. No hook runs.
pub fn merge(game: &Game, from: PlaceId, into: PlaceId) -> Result<()> {
    for id in game.list(|realm| realm.index().characters_in(from).collect()) {
        game.edit(id, |character| character.place = into)?;
    }
    for id in game.list(|realm| realm.index().encounters_in(from).collect()) {
        game.edit(id, |encounter| encounter.place = into)?;
    }
    for id in game.list(|realm| realm.index().items_of(from).collect()) {
        game.edit(id, |item| item.holder = Holder::Place(into))?;
    }
    for id in game.list(|realm| realm.index().timers_of(from).collect()) {
        if timers::find(game, into.into(), &game.fetch(id)?.name).is_none() {
            game.edit(id, |timer| timer.owner = into.into())?;
        }
    }
    for id in game.list(|realm| realm.index().buttons_for(Some(from.into())).collect()) {
        game.edit(id, |button| button.place = Some(into))?;
    }
    let Place { data, counter, .. } = game.fetch(from)?;
    let ahead = game.fetch(into)?.counter.ticks - counter.ticks;
    for id in game.list(|realm| realm.index().effects_on(from).collect()) {
        game.edit(id, |effect| {
            effect.bearer = into.into();
            if let Deadline::Tick(last) = &mut effect.ends {
                *last += ahead;
            }
        })?;
    }
    ticking::sync(game, into.into());
    game.realm_mut().delete_with_belongings(from);
    game.edit(into, |place| place.data = data.overlaid(&place.data))
}

pub fn key_of(place: &Place) -> PlaceKey {
    place.def.as_ref().map(|def| def.0.clone()).unwrap_or_default()
}

/// The places that the rules define, or the one that stands in for a start.
pub fn entries(rules: &Ruleset) -> Vec<PlaceEntry> {
    let shown = |text: &str| rules.translations.usual().show(WordRole::Text, text);
    let defined = rules.places.values().map(|place| PlaceEntry {
        key: place.common.id.0.clone(),
        name: shown(&place.common.name),
        description: place.common.description.as_deref().map(shown).unwrap_or_default(),
    });
    let world = PlaceEntry { key: "".into(), name: shown("World"), description: String::new() };
    let has_start = rules.places.values().any(|place| place.start);
    (!has_start).then_some(world).into_iter().chain(defined).collect()
}

/// The last in load order wins, as for `start`.
pub fn of_the_dead(rules: &Ruleset) -> Option<PlaceKey> {
    rules.places.values().rfind(|place| place.for_dead).map(|place| place.common.id.0.clone())
}

/// Where everyone is, as if each had just moved.
pub fn whereabouts(rules: &Ruleset, realm: &Realm) -> Vec<Event> {
    realm.ids().into_iter().filter_map(|player| of_player(rules, realm, player)).collect()
}

/// Of the players whom a step may have moved, given its before-images.
pub fn moves(rules: &Ruleset, realm: &Realm, journal: &[Before]) -> Vec<Event> {
    let standing = |one: &Character| (one.player, one.place, one.alive);
    let (mut players, mut erased) = (Vec::new(), Vec::new());
    for before in journal {
        let Before::Record(change) = before else { continue };
        let Change { key, record } = &**change;
        match (record, realm.record(*key)) {
            (Some(Record::Character(old)), Some(Record::Character(new)))
                if standing(old) == standing(&new) => {}
            (Some(Record::Character(old)), _) => players.extend(old.player),
            (_, Some(Record::Player(player))) => players.push(player.id),
            (Some(Record::Player(player)), None) => {
                erased.push(Event::Moved(player.user.clone(), None))
            }
            _ => {}
        }
    }
    players.sort_unstable();
    players.dedup();
    players.into_iter().filter_map(|player| of_player(rules, realm, player)).chain(erased).collect()
}

pub fn of_player(rules: &Ruleset, realm: &Realm, id: PlayerId) -> Option<Event> {
    let player = realm.get(id)?;
    let place =
        player.character.and_then(|id| realm.get(id)).and_then(|character| match character.alive {
            true => realm.get::<PlaceId>(character.place).map(key_of),
            false => of_the_dead(rules),
        });
    Some(Event::Moved(player.user.clone(), place))
}
