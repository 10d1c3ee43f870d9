//! What records are called. A definition's name is a term of its pack, and any other is plain.

use crate::engine::state::{EffectRef, Game, Result};
use crate::message::{Phrase, phrase, translatable};
use crate::rules::{EffectDef, Kind};
use crate::world::{Bearer, Character, Effect, ItemId, PlaceId};

/// What players are shown in place of a secret effect's name.
pub const UNKNOWN: &str = translatable!("Something unknown");

pub fn of_effect(game: &Game, effect: &Effect) -> Phrase {
    let defined = || Phrase::term(game.rules.name_of(Kind::Effect, &effect.def));
    effect.own_name().map_or_else(defined, Phrase::plain)
}

pub fn of_item(game: &Game, id: ItemId) -> Result<Phrase> {
    game.read(id, |item| {
        let defined = || Phrase::term(game.rules.name_of(Kind::Item, &item.def));
        item.name.clone().map_or_else(defined, Phrase::plain)
    })
}

pub fn of_place(game: &Game, id: PlaceId) -> Phrase {
    match game.read(id, |place| place.def.clone()).ok().flatten() {
        Some(def) => Phrase::term(game.rules.name_of(Kind::Place, &def)),
        None => game.policy.default_place_name(),
    }
}

/// A creature's is a term for as long as it has its definition's, with or without a number.
pub fn of_character(game: &Game, character: &Character) -> Phrase {
    let defined = character.def.as_ref().map(|def| game.rules.name_of(Kind::Creature, def));
    let added = defined.and_then(|defined| character.name.strip_prefix(defined));
    match added.is_some_and(|added| added.trim_start().bytes().all(|byte| byte.is_ascii_digit())) {
        true => Phrase::term(character.name.clone()),
        false => character.name.clone().into(),
    }
}

pub fn of_bearer(game: &Game, bearer: Bearer) -> Result<Phrase> {
    match bearer {
        Bearer::Character(id) => game.read(id, |own| of_character(game, own)),
        Bearer::Item(id) => of_item(game, id),
        Bearer::Place(id) => Ok(of_place(game, id)),
        Bearer::World(_) => Ok(Phrase::term("the world")),
    }
}

/// Why an effect does nothing.
pub fn of_suppression(game: &Game, def: &EffectDef, by: EffectRef, keeps_secrets: bool) -> Phrase {
    let is_paused = game.effect_def(by).is_some_and(|suppressor| suppressor.stops_time_of(def));
    let known = game.fetch_effect(by).ok().filter(|_| !keeps_secrets || !game.is_secret(by));
    let name = known.map_or_else(|| phrase!("something unknown"), |own| of_effect(game, &own));
    if is_paused {
        phrase!("paused by {name}", name)
    } else {
        phrase!("suppressed by {name}", name)
    }
}
