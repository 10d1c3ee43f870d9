//! Making, moving and deleting characters.

use std::sync::Arc;

use super::{deletion, encounters, history, hooks, items, occasions, players, pools, stats};
use crate::engine::state::{Game, Result};
use crate::message::words;
use crate::rules::{CreatureDef, Hook, Occasion};
use crate::world::{Character, CharacterId, Data, Holder, Place, PlaceId, PlayerId};

pub struct Newcomer<'a> {
    pub name: Arc<str>,
    pub def: Option<&'a CreatureDef>,
    pub player: Option<PlayerId>,
    pub keeper: Option<PlayerId>,
    /// None for full health.
    pub hp: Option<i64>,
    pub stats: Data,
    pub hidden: bool,
}

pub fn spawn(game: &Game, place: PlaceId, newcomer: Newcomer) -> Result<CharacterId> {
    let Newcomer { name, def, player, keeper, hp, stats, hidden } = newcomer;
    let id = CharacterId(game.new_id()?);
    if let Some(player) = player {
        players::check_may_play(game, player, id)?;
    }
    let creature = def.map(|def| def.common.id.clone());
    game.realm_mut().put(Character {
        def: creature,
        keeper,
        hidden,
        stats,
        ..Character::new(id, name, place)
    });
    players::assign(game, id, player)?;
    let hp = match hp {
        Some(hp) => hp,
        None => stats::max_hp(game, id)?.unwrap_or(1),
    };
    game.edit(id, |character| character.hp = hp)?;
    history::happens(game, id, "born", None)?;
    pools::sync_all(game, id.into())?;
    for (item, count) in def.into_iter().flat_map(|def| &def.items) {
        items::give(
            game,
            Holder::Character(id),
            &game.rules.items[item],
            (*count).into(),
            None,
            Data::default(),
        )?;
    }
    hooks::run(game, hooks::of_creature(game, id, Hook::Spawn), &[id.into()])?;
    Ok(id)
}

pub fn rename(game: &Game, id: CharacterId, name: Arc<str>) -> Result<()> {
    history::happens(game, id, "renamed", Some(name.clone().into()))?;
    game.edit(id, |character| character.name = name)
}

/// Moving takes a character out of its encounter.
pub fn move_to(game: &Game, id: CharacterId, to: PlaceId) -> Result<()> {
    let from = game.read(id, |character| character.place)?;
    if from == to {
        return Ok(());
    }
    history::moves(game, id, to)?;
    game.edit(id, |character| character.place = to)?;
    let mark = occasions::mark(game);
    encounters::leave(game, id)?;
    occasions::happen(game, id.into(), &Occasion::Move, mark)?;
    let hooks_of = |place, hook| {
        let def = game
            .read(place, |place: &Place| game.rules.places.get(place.def.as_ref()?))
            .ok()
            .flatten();
        def.into_iter().flat_map(move |def| def.common.hooks.get(hook))
    };
    hooks::run(game, hooks_of(from, Hook::Leave), &[from.into(), id.into()])?;
    hooks::run(game, hooks_of(to, Hook::Enter), &[to.into(), id.into()])?;
    hooks::run_rules(game, Hook::Move, &[id.into(), from.into(), to.into()])
}

pub fn delete(game: &Game, id: CharacterId) -> Result<()> {
    deletion::before_deleting(game, id.into())?;
    if game.exists(id) {
        encounters::leave(game, id)?;
    }
    if game.exists(id) {
        if game.is_alive(id) {
            history::happens(game, id, "deleted", None)?;
        }
        players::assign(game, id, None)?;
        deletion::delete(game, id.into())?;
    }
    Ok(())
}

/// A living character of exactly this name, in one place or in any.
pub fn living_called(game: &Game, name: &str, place: Option<PlaceId>) -> Option<CharacterId> {
    let (realm, folded) = (game.realm(), words::fold(name));
    let alike = realm.namesakes(&folded);
    let mut living =
        alike.filter(|other| other.alive && place.is_none_or(|place| other.place == place));
    living.find(|other| words::same_spelling(name, &other.name)).map(|other| other.id)
}
