//! What records are called. A definition's name is a term of its pack, and any other is plain.

use crate::engine::state::{Game, Result};
use crate::message::Phrase;
use crate::rules::Kind;
use crate::world::{Effect, ItemId, PlaceId};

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
