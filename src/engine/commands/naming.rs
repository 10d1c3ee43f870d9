//! The names that a player may not give their character, because they would mislead.

use super::{pickers, reach};
use crate::engine::mechanics::accounts;
use crate::engine::state::{Game, Result, decline};
use crate::limits;
use crate::message::{Phrase, phrase, words};
use crate::world::{Character, Filter, PlaceId};

/// What arguments read as something other than a name.
const RESERVED: [&str; 7] = ["all", "everyone", "me", "myself", "self", "source", "target"];

pub fn check(game: &Game, name: &str) -> Result<()> {
    let own = words::skeletons(name);
    let is_like = |other: &str| words::skeletons(other).iter().any(|it| own.contains(it));
    let creatures = || game.rules.creatures.values().take(limits::SUGGESTION_CANDIDATES);
    let cause = if RESERVED.into_iter().any(is_like) || pickers::group_called(game, name)?.is_some()
    {
        phrase!("Commands use the word {name}, so it cannot be a name. Choose another.", name)
    } else if let Some(cause) = namesake(game, name, is_like) {
        cause
    } else if creatures().any(|creature| is_like(&creature.common.name)) {
        phrase!("The game has a {name} of its own. Choose another name.", name)
    } else if staff_names(game)?.iter().any(|staff| is_like(staff)) {
        phrase!("{name} looks like the name of somebody on the staff. Choose another.", name)
    } else {
        return Ok(());
    };
    Err(decline(cause))
}

/// Players' characters have an index. Of the others, each place's first are compared.
fn namesake(game: &Game, name: &str, is_like: impl Fn(&str) -> bool) -> Option<Phrase> {
    let (realm, folded, own) = (game.realm(), words::fold(name), reach::actor(game));
    let (alive, played, creature) = (Some(true), Some(false), Some(false));
    let made = Filter { alive, played, creature, ..Filter::default() };
    let places = realm.all::<PlaceId>().map(|place| place.id);
    let made = places
        .flat_map(|id| realm.index().presence.list(id, made, None).take(limits::NAMES_COMPARED));
    let others = realm.index().looking_like(name).chain(made).flat_map(|id| realm.get(id));
    let is_rival =
        |other: &&Character| other.alive && Some(other.id) != own && is_like(&other.name);
    let rival = realm.namesakes(&folded).chain(others).find(is_rival)?;
    Some(match rival.hidden || words::same_spelling(name, &rival.name) {
        true => phrase!("The name {name} is taken. Choose another.", name),
        false => phrase!(
            "{name} looks too much like {other}. Choose another name.",
            name,
            other = rival.name.clone()
        ),
    })
}

/// But for the caller's own.
fn staff_names(game: &Game) -> Result<Vec<std::sync::Arc<str>>> {
    let caller = game.caller()?.player;
    let staff = game.accounts().staff();
    let players = staff.iter().filter_map(|user| accounts::player_of(game, user));
    players.filter(|&id| id != caller).map(|id| game.read(id, |own| own.name.clone())).collect()
}
