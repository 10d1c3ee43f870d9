//! Who the caller is in the game, and what they may name.

use itertools::Itertools;

use crate::engine::mechanics::{announcements, places, players};
use crate::engine::state::{Caller, Game};
use crate::limits;
use crate::message::words;
use crate::rules::{Argument, CommandDef, Common, Kind, Who};
use crate::world::{
    Bearer, Character, CharacterId, EncounterId, ItemId, Key, PlaceId, PlayerId, Value,
};

/// The character that the caller acts as.
pub fn actor(game: &Game) -> Option<CharacterId> {
    game.policy.actor(&game.realm(), game.caller().ok()?.player)
}

pub fn place(game: &Game) -> Option<PlaceId> {
    let own =
        game.caller().ok().and_then(|caller| game.policy.place_of(&game.realm(), caller.player));
    own.or_else(|| places::start(game))
}

/// For a GM, whoever has the turn where they are.
pub fn acting(game: &Game) -> Option<CharacterId> {
    let place = place(game).filter(|_| game.caller().is_ok_and(|caller| caller.is_gm))?;
    let realm = game.realm();
    let encounters = realm.all::<EncounterId>().filter(|encounter| encounter.place == place);
    encounters.min_by_key(|encounter| encounter.id)?.turns.acting()
}

pub fn reaches_everywhere(game: &Game) -> bool {
    game.caller().is_ok_and(|caller| game.policy.reaches_everywhere(&caller))
}

/// A test for whether the caller may name a character.
pub fn test(game: &Game) -> impl Fn(&Character) -> bool + use<> {
    let (sees, place, everywhere) = (sight(game), place(game), reaches_everywhere(game));
    move |character| (everywhere || Some(character.place) == place) && sees(character)
}

/// A test for whether a character is no secret from the caller.
pub fn sight(game: &Game) -> impl Fn(&Character) -> bool + use<> {
    let caller = game.caller().ok();
    move |character| {
        let may_see = |caller: &Caller| caller.is_gm || character.player == Some(caller.player);
        !character.hidden || caller.as_ref().is_some_and(may_see)
    }
}

/// Up to `most` characters within reach, those in the caller's place first.
pub fn characters(game: &Game, most: usize) -> Vec<CharacterId> {
    let (reaches, here) = (test(game), place(game));
    let realm = game.realm();
    let elsewhere =
        realm.ids().into_iter().filter(|&place| reaches_everywhere(game) && Some(place) != here);
    let characters =
        here.into_iter().chain(elsewhere).flat_map(|place| realm.index().characters_in(place));
    characters.filter(|&id| realm.get(id).is_some_and(&reaches)).take(most).collect()
}

/// The characters within reach that a handle, or the start of a name, may mean. Whole names come
/// first.
pub fn named(game: &Game, sought: &Value) -> Vec<CharacterId> {
    let (reaches, realm) = (test(game), game.realm());
    let is_reached = |id: &CharacterId| realm.get(*id).is_some_and(&reaches);
    match sought {
        Value::Handle { key: Key::Character(id) } => Vec::from_iter(Some(*id).filter(is_reached)),
        Value::Text(typed) => {
            let folded = words::fold(typed);
            let alike = realm.index().named(&folded).take(limits::SUGGESTION_CANDIDATES);
            alike.filter(is_reached).take(limits::PICKER_BUTTONS).collect()
        }
        _ => Vec::new(),
    }
}

pub fn includes(game: &Game, key: Key) -> bool {
    let bearer = match key {
        Key::Character(id) => Some(Bearer::Character(id)),
        Key::Item(id) => Some(Bearer::Item(id)),
        Key::Effect(id) => game.read(id, |effect| effect.bearer).ok(),
        _ => None,
    };
    let reaches = test(game);
    bearer.is_some_and(|bearer| game.realm().carrier(bearer).is_some_and(reaches))
}

/// The items that an argument may name: the caller's own, or for a GM who
/// has none to act as, anyone's.
pub fn items(game: &Game, argument: &Argument) -> Vec<ItemId> {
    let is_gm = game.caller().is_ok_and(|caller| caller.is_gm);
    let holders: Vec<Key> = match actor(game) {
        _ if argument.in_place => {
            return game
                .list(|realm| place(game).map(|place| realm.contents(place)).unwrap_or_default());
        }
        Some(actor) if !(is_gm && game.policy.has_gms()) => vec![actor.into()],
        _ if is_gm => {
            characters(game, limits::SUGGESTION_CANDIDATES).into_iter().map(Key::from).collect()
        }
        _ => Vec::new(),
    };
    game.list(|realm| {
        holders
            .iter()
            .flat_map(|&holder| realm.index().items_of(holder))
            .take(limits::SUGGESTION_CANDIDATES)
            .collect()
    })
}

pub fn may_handle(game: &Game, argument: &Argument, item: ItemId) -> bool {
    let (bearer, is_gm) = (Bearer::Item(item), game.caller().is_ok_and(|caller| caller.is_gm));
    let (reaches, actor, realm) = (test(game), actor(game), game.realm());
    match realm.carrier(bearer) {
        Some(carrier) => {
            !argument.in_place && (Some(carrier.id) == actor || (is_gm && reaches(carrier)))
        }
        None => argument.in_place && realm.place_of(bearer) == place(game),
    }
}

pub fn players(game: &Game) -> Vec<PlayerId> {
    match place(game).filter(|_| !reaches_everywhere(game)) {
        Some(place) => {
            announcements::listeners(game, place, Default::default(), &Default::default())
        }
        None => players::everyone(game),
    }
}

pub fn has_role_for(game: &Game, command: &CommandDef) -> bool {
    game.caller().is_ok_and(|caller| match command.who {
        Who::Everyone | Who::Characters => true,
        Who::Gm => caller.is_gm,
        Who::Moderator => caller.is_moderator,
        Who::Admin => caller.is_admin,
    })
}

pub fn commands(game: &Game) -> impl Iterator<Item = &CommandDef> {
    game.rules.commands.values().filter(|command| {
        !command.common.hidden && has_role_for(game, command) && !command.is_shadowed
    })
}

pub fn definitions(game: &Game, kind: Kind) -> Vec<&Common> {
    match kind {
        Kind::Command => commands(game).map(|command| &command.common).collect(),
        _ => game
            .rules
            .all(kind)
            .filter(|def| !def.hidden)
            .sorted_by_key(|def| def.gives_way)
            .collect(),
    }
}
