//! Finding what a typed name refers to, among what the caller may reach.

use super::miss::{Found, Miss, single, unclear};
use super::reach;
use super::tokens::unquote;
use crate::engine::mechanics::names;
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::words::Closeness;
use crate::message::{Phrase, phrase, words};
use crate::rules::{CommandDef, Common, Kind};
use crate::world::{Bearer, Character, CharacterId, DefId, ItemId, Key, Player, PlayerId, Value};

/// Characters searched for a later word of their name, which no index finds.
const WORD_SEARCH: usize = 200;

pub fn find_character(game: &Game, typed: &str) -> Result<CharacterId, Miss> {
    match_character(game, typed).map(|(id, _)| id)
}

/// Exact beats prefix, then living beats dead, then here beats elsewhere.
pub fn match_character(game: &Game, written: &str) -> Found<CharacterId> {
    let typed = unquote(written);
    let nobody = || Miss::NoCharacter(typed.to_owned());
    if typed.len() > limits::NAME_CHARS * 8 {
        return Err(nobody());
    }
    let (reaches, here, folded) = (reach::test(game), reach::place(game), words::fold(typed));
    let realm = game.realm();
    let indexed = || realm.index().named(&folded).flat_map(|id| realm.get(id));
    let most = limits::SUGGESTION_CANDIDATES;
    let whole = indexed().take_while(|character| words::fold(&character.name) == folded);
    let mut candidates: Vec<&Character> = whole.filter(|one| reaches(one)).take(most).collect();
    let exact = candidates.len();
    if exact == 0 {
        let means_self = ["me", "self", "myself"].contains(&folded.as_str());
        if let Some(actor) = reach::actor(game).filter(|_| means_self) {
            return Ok((actor, true));
        }
        candidates.extend(indexed().filter(|one| reaches(one)).take(most));
    }
    if candidates.is_empty() {
        candidates =
            reach::characters(game, WORD_SEARCH).into_iter().flat_map(|id| realm.get(id)).collect();
        candidates
            .retain(|character| words::best_matches(typed, [(&character.name, ())]).is_some());
    }
    let rank = |character: &Character| (character.alive, Some(character.place) == here);
    let top = candidates.iter().map(|character| rank(character).0).max();
    let living_first = candidates.iter().filter(|character| Some(character.alive) == top);
    // A name may have quotes of its own.
    let spelling =
        if candidates.iter().any(|character| words::same_spelling(written, &character.name)) {
            written
        } else {
            typed
        };
    let (closeness, mut matches) =
        words::best_matches(spelling, living_first.map(|c| (&c.name, *c))).ok_or_else(nobody)?;
    let top = matches.iter().map(|character| rank(character)).max();
    matches.retain(|character| exact == 0 || Some(rank(character)) == top);
    if exact > 0 && matches.iter().all(|character| !character.alive) {
        // Of the dead who bore one name, the latest.
        matches.drain(..matches.len() - 1);
    }
    let option =
        |character: &&Character| (character_label(game, character), Value::handle(character.id));
    single(typed, (closeness, matches), option)
        .map(|(character, is_exact)| (character.id, is_exact))
}

pub fn character_label(game: &Game, character: &Character) -> Phrase {
    let name = character.name.clone();
    match Some(character.place) == reach::place(game) {
        true => name.into(),
        false => phrase!("{name} ({place})", name, place = names::of_place(game, character.place)),
    }
}

/// Reads `NAME's ITEM`, and returns the items of NAME with the words for the item.
pub fn possessive<'a>(game: &Game, typed: &'a str) -> Option<(Vec<ItemId>, &'a str)> {
    let marks = ["'s ", "’s ", "'S ", "' ", "’ "]
        .into_iter()
        .flat_map(|mark| typed.match_indices(mark).take(4));
    let mut owners = marks.filter_map(|(at, mark)| {
        Some((find_character(game, &typed[..at]).ok()?, &typed[at + mark.len()..]))
    });
    owners
        .next()
        .map(|(owner, rest)| (game.list(|realm| realm.index().items_of(owner).collect()), rest))
}

/// Stacks that differ in nothing that a name could tell apart count as one, the first of them.
pub fn match_item(game: &Game, typed: &str, items: &[ItemId], what: Phrase) -> Found<ItemId> {
    let typed = unquote(typed);
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names = Vec::<(String, ItemId)>::new();
    for item in items.iter().flat_map(|&id| game.fetch(id)) {
        if seen.insert((Key::from(item.holder), item.def.clone(), item.name.clone())) {
            let def = game.rules.common(Kind::Item, item.def.as_str());
            let spellings = def.map_or_else(|| vec![item.def.bare()], |def| spellings(def, typed));
            names.extend(
                item.name
                    .as_deref()
                    .into_iter()
                    .chain(spellings)
                    .map(|name| (name.to_owned(), item.id)),
            );
        }
    }
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let mut among: Vec<String> = items
            .iter()
            .flat_map(|&id| names::of_item(game, id))
            .map(|name| name.to_string())
            .collect();
        among.sort();
        among.dedup();
        Miss::Unknown { what, typed: typed.to_owned(), among }
    })?;
    single(typed, matches, |&id| (item_label(game, id), Value::handle(id)))
}

pub fn item_label(game: &Game, id: ItemId) -> Phrase {
    let name = names::of_item(game, id).unwrap_or_default();
    let actor = reach::actor(game);
    match game.realm().carrier(Bearer::Item(id)).filter(|carrier| Some(carrier.id) != actor) {
        Some(carrier) => phrase!("{owner}'s {name}", owner = carrier.name.clone(), name),
        None => name,
    }
}

pub fn match_definition(game: &Game, kind: Kind, typed: &str) -> Found<DefId> {
    let (typed, offered) = (unquote(typed), reach::definitions(game, kind));
    let names = offered
        .iter()
        .flat_map(|def| spellings(def, typed).into_iter().map(|name| (name, &def.id)));
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let among =
            offered.iter().map(|def| game.rules.short_id(kind, &def.id).to_owned()).collect();
        Miss::Unknown { what: Phrase::term(kind.noun()), typed: typed.to_owned(), among }
    })?;
    let option = |id: &&DefId| {
        let name = Phrase::term(game.rules.name_of(kind, id));
        let is_shared = game.rules.names.is_shared(kind, id);
        let label = if is_shared { phrase!("{name} ({id})", name, id = id.as_str()) } else { name };
        (label, Value::text(id.as_str()))
    };
    single(typed, matches, option).map(|(id, is_exact)| (id.clone(), is_exact))
}

/// A definition's id, or the `id` and `name` of an effect that was
/// improvised on somebody within reach.
pub fn match_any_effect(game: &Game, typed: &str) -> Found<Value> {
    let defined = match_definition(game, Kind::Effect, typed)
        .map(|(id, is_exact)| (Value::Text(id.0), is_exact));
    if matches!(defined, Ok((_, true))) {
        return defined;
    }
    let bearers = reach::characters(game, limits::ENCOUNTER_MEMBERS);
    let realm = game.realm();
    let effects = bearers
        .into_iter()
        .flat_map(|id| realm.index().effects_on(id))
        .flat_map(|id| realm.get(id));
    let named =
        effects.filter_map(|effect| Some((effect.own_name()?, (effect.own_name()?, &effect.def))));
    match words::best_matches(unquote(typed), named.take(limits::SUGGESTION_CANDIDATES)) {
        Some(matches)
            if matches.0 <= Closeness::Folded || matches!(defined, Err(Miss::Unknown { .. })) =>
        {
            let ((name, def), is_exact) =
                single(typed, matches, |(name, _)| ((*name).into(), Value::text(name)))?;
            let own = [("id", Value::text(def.as_str())), ("name", Value::text(name))];
            Ok((Value::Map(own.into_iter().collect()), is_exact))
        }
        _ => defined,
    }
}

/// A whole verb reaches any command, and a part of one only those that help lists.
pub fn find_command<'a>(game: &'a Game, verb: &str) -> Result<&'a CommandDef> {
    let matches = |commands: Vec<&CommandDef>| {
        let names = commands.iter().flat_map(|command| {
            spellings(&command.common, verb)
                .into_iter()
                .map(|name| (name, command.common.id.clone()))
        });
        words::best_matches(verb, names)
    };
    let all =
        game.rules.commands.values().filter(|command| verb.contains(':') || !command.is_shadowed);
    let whole = matches(all.collect()).filter(|(closeness, _)| *closeness <= Closeness::Folded);
    let slashed = |id: &DefId| format!("/{}", game.rules.short_id(Kind::Command, id));
    match whole.or_else(|| matches(reach::commands(game).collect())).map(|(_, ids)| ids).as_deref()
    {
        Some([id]) => Ok(&game.rules.commands[id]),
        Some(ids) => Err(unclear(phrase!(
            "Which do you mean: {verbs}?",
            verbs = words::alternatives(ids.iter().map(slashed))
        ))),
        None => {
            let near = words::nearest(verb, reach::commands(game).map(CommandDef::verb));
            let verb = words::shorten(verb, 48);
            Err(unclear(match near {
                Some(near) => {
                    phrase!("There is no command /{verb}. Did you mean /{near}?", verb, near)
                }
                None => phrase!("There is no command /{verb}. /help lists them.", verb),
            }))
        }
    }
}

pub fn match_player(game: &Game, typed: &str) -> Found<PlayerId> {
    let typed = unquote(typed).trim_start_matches('@');
    let players: Vec<Player> =
        reach::players(game).into_iter().flat_map(|id| game.fetch(id)).collect();
    let names = players.iter().flat_map(|player| [(&player.name, player), (&player.user, player)]);
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let among = players.iter().map(|player| player.name.to_string()).collect();
        Miss::Unknown {
            what: phrase!("player who has used a command here"),
            typed: typed.to_owned(),
            among,
        }
    })?;
    let option = |player: &&Player| (player.name.clone().into(), Value::handle(player.id));
    single(typed, matches, option).map(|(player, is_exact)| (player.id, is_exact))
}

/// What a definition can be called in chat. Its whole id counts only against text with a colon.
fn spellings<'a>(def: &'a Common, typed: &str) -> Vec<&'a str> {
    if typed.contains(':') {
        return vec![def.id.as_str(), &def.name];
    }
    [def.id.bare(), &def.name].into_iter().chain(def.aliases.iter().map(String::as_str)).collect()
}
