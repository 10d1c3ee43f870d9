//! Finding somebody who may be anywhere, or have no character.

use super::miss::{Choice, Found, Miss};
use super::tokens::unquote;
use super::{lookup, reach};
use crate::engine::state::Game;
use crate::limits;
use crate::message::{UserId, phrase, words};
use crate::world::{Character, CharacterId, Key, Player, PlayerId, Value};

/// A whole name reaches a character anywhere, and a part of one only within the usual reach. Staff
/// can name players and ids too. A name that fits both a character and another player is asked about.
pub fn match_person(game: &Game, written: &str) -> Found<Value> {
    let typed = unquote(written);
    let is_staff = game.caller().is_ok_and(|caller| caller.is_moderator);
    let character = whole_character(game, typed);
    let mut options = Vec::from_iter(character.and_then(|id| character_option(game, id)));
    if is_staff {
        let own = character.and_then(|id| game.read(id, |own| own.player).ok()?);
        let players = whole_players(game, typed).into_iter().filter(|&id| Some(id) != own);
        options.extend(players.flat_map(|id| game.read(id, player_option)));
    }
    match options.len() {
        1 => return Ok((options.remove(0).1, true)),
        2.. => return Err(Miss::Ambiguous { typed: typed.to_owned(), options }),
        0 if is_staff && is_user_id(game, typed) => return Ok((Value::text(typed), true)),
        0 => {}
    }
    let found = lookup::match_character(game, written);
    let found = found.map(|(id, is_exact)| (Value::handle(id), is_exact));
    found.or_else(|miss| match lookup::match_player(game, written) {
        Ok((player, _)) if is_staff && matches!(miss, Miss::NoCharacter(_)) => {
            Ok((Value::handle(player), false))
        }
        _ => Err(miss),
    })
}

/// Whether a button may hold this for a person.
pub fn may_name(game: &Game, key: Key) -> bool {
    match key {
        Key::Character(id) => game.read(id, reach::sight(game)).unwrap_or(false),
        Key::Player(id) => game.exists(id),
        _ => false,
    }
}

/// The user behind a character, a player or an id.
pub fn user_of(game: &Game, value: &Value) -> Option<UserId> {
    let player = match *value {
        Value::Text(ref id) => return Some(id.clone()),
        Value::Handle { key: Key::Character(id) } => game.read(id, |own| own.player).ok()??,
        Value::Handle { key: Key::Player(id) } => id,
        _ => return None,
    };
    game.read(player, |own| own.user.clone()).ok()
}

/// Of those who bear the name: the living, then one who spells it so, then the latest.
fn whole_character(game: &Game, typed: &str) -> Option<CharacterId> {
    let (realm, folded, sees) = (game.realm(), words::fold(typed), reach::sight(game));
    let rank = |own: &&Character| (own.alive, words::same_spelling(typed, &own.name), own.id);
    realm
        .namesakes(&folded)
        .take(limits::SUGGESTION_CANDIDATES)
        .filter(|own| sees(own))
        .max_by_key(rank)
        .map(|it| it.id)
}

fn whole_players(game: &Game, typed: &str) -> Vec<PlayerId> {
    let (realm, folded) = (game.realm(), words::fold(typed));
    let is_whole =
        |id: &PlayerId| realm.get(*id).is_some_and(|own| words::fold(&own.name) == folded);
    let named = realm.index().players_named(&folded).take_while(is_whole);
    let by_id = realm.index().player(typed);
    let named = named.filter(|&id| Some(id) != by_id).take(limits::PICKER_BUTTONS);
    by_id.into_iter().chain(named).collect()
}

/// An id reaches somebody who has played only in other worlds, or has been erased.
fn is_user_id(game: &Game, typed: &str) -> bool {
    let is_well_formed = typed.split_once(':').is_some_and(|(platform, number)| {
        platform.bytes().all(|byte| byte.is_ascii_lowercase()) && number.parse::<u64>().is_ok()
    });
    is_well_formed || game.accounts().find(typed, |_| ()).is_some()
}

fn character_option(game: &Game, id: CharacterId) -> Option<Choice> {
    let name = game.read(id, |own| own.name.clone()).ok()?;
    Some((phrase!("the character {name}", name), Value::handle(id)))
}

fn player_option(Player { id, name, user, .. }: &Player) -> Choice {
    let (name, user) = (name.clone(), user.clone());
    (phrase!("the player {name} ({user})", name, user), Value::handle(*id))
}
