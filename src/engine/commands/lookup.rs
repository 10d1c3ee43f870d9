//! Finding what a typed name refers to, among what the caller may reach.

use std::borrow::Cow;
use std::iter::repeat;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::miss::{Found, Miss, single};
use super::reach;
use super::tokens::unquote;
use crate::engine::mechanics::{names, typing};
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::words::Closeness;
use crate::message::{Phrase, WordRole, phrase, translatable, words};
use crate::rules::{Common, Kind};
use crate::world::{Bearer, Character, CharacterId, DefId, ItemId, Key, Player, PlayerId, Value};

/// Characters searched for a later word of their name, which no index finds.
const WORD_SEARCH: usize = 200;

pub fn find_character(game: &Game, typed: &str) -> Result<CharacterId, Miss> {
    match_character(game, typed).map(|(id, _)| id)
}

/// By its name, or by what a creature is called in the caller's language.
pub fn match_character(game: &Game, written: &str) -> Found<CharacterId> {
    let found = match_name(game, written);
    if matches!(found, Ok((_, true))) || game.step().languages.is_empty() {
        return found;
    }
    let (name, number) = words::split_number(unquote(written));
    let translated = game.rules.all(Kind::Creature).flat_map(|def| {
        typing::translations(game, WordRole::Text, &def.name).into_iter().zip(repeat(&def.name))
    });
    let (closeness, meant) =
        words::best_matches(name, translated).unwrap_or((Closeness::Word, Vec::new()));
    let is_whole = closeness <= Closeness::Folded;
    let mut creatures = meant.into_iter().take(limits::PICKER_BUTTONS).map(|english| {
        let found = match_name(game, &format!("{english}{number}"));
        found.map(|(id, is_exact)| (id, is_exact && is_whole))
    });
    match creatures.find(|creature| !matches!(creature, Err(Miss::NoCharacter(_)))) {
        Some(creature) if is_whole || found.is_err() => creature,
        _ => found,
    }
}

/// Exact beats prefix, then living beats dead, then here beats elsewhere.
fn match_name(game: &Game, written: &str) -> Found<CharacterId> {
    let typed = unquote(written);
    let nobody = || Miss::NoCharacter(typed.to_owned());
    if typed.len() > limits::NAME_CHARS * 8 {
        return Err(nobody());
    }
    let (reaches, here, folded) = (reach::test(game), reach::place(game), words::fold(typed));
    let realm = game.realm();
    let most = limits::SUGGESTION_CANDIDATES;
    let whole = realm.namesakes(&folded);
    let mut candidates: Vec<&Character> = whole.filter(|one| reaches(one)).take(most).collect();
    let exact = candidates.len();
    if exact == 0 {
        let means_self =
            typing::meaning(game, typed, &[translatable!(Keyword "me"), "self", "myself"])
                .is_some();
        if let Some(actor) = reach::actor(game).filter(|_| means_self) {
            return Ok((actor, true));
        }
        let begun = realm.index().named(&folded).flat_map(|id| realm.get(id));
        candidates.extend(begun.filter(|one| reaches(one)).take(most));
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
    let name = names::of_character(game, character);
    match Some(character.place) == reach::place(game) {
        true => name,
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
    let mut seen = FxHashSet::default();
    let mut names = Vec::<(String, ItemId)>::new();
    for item in items.iter().flat_map(|&id| game.fetch(id)) {
        if seen.insert((Key::from(item.holder), item.def.clone(), item.name.clone())) {
            let def = game.rules.common(Kind::Item, item.def.as_str());
            let spellings = def.map_or_else(
                || vec![item.def.bare().into()],
                |def| spellings(game, Kind::Item, def, typed),
            );
            let own = item.name.as_deref().map(Cow::from);
            names.extend(own.into_iter().chain(spellings).map(|name| (name.into_owned(), item.id)));
        }
    }
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let mut among: Vec<String> = items
            .iter()
            .flat_map(|&id| names::of_item(game, id))
            .map(|name| typing::shown(game, &name))
            .collect();
        among.sort();
        among.dedup();
        // A button gives an id, which nobody should have to read.
        let mut defs = game.rules.items.values().map(|def| &def.common);
        let def = defs.find(|def| [def.id.as_str(), def.id.bare()].contains(&typed));
        let typed = def
            .filter(|_| typed.contains([':', '_']))
            .map_or(typed.to_owned(), |def| typing::reader(game).show(WordRole::Text, &def.name));
        Miss::Unknown { what, typed, among }
    })?;
    single(typed, matches, |&id| (item_label(game, id), Value::handle(id)))
}

pub fn item_label(game: &Game, id: ItemId) -> Phrase {
    let name = names::of_item(game, id).unwrap_or_default();
    let actor = reach::actor(game);
    match game.realm().carrier(Bearer::Item(id)).filter(|carrier| Some(carrier.id) != actor) {
        Some(carrier) => {
            phrase!("{owner}'s {name}", owner = names::of_character(game, carrier), name)
        }
        None => name,
    }
}

pub fn match_definition<'a>(game: &'a Game, kind: Kind, typed: &str) -> Found<DefId> {
    let (typed, offered) = (unquote(typed), reach::definitions(game, kind));
    let best_among = |defs: &[&'a Common]| {
        let names = defs
            .iter()
            .flat_map(|&def| spellings(game, kind, def, typed).into_iter().zip(repeat(&def.id)));
        words::best_matches(typed, names)
    };
    // A button gives a whole id, which may be of a hidden one.
    if let Some(def) = game.rules.common(kind, typed).filter(|_| kind != Kind::Command) {
        return Ok((def.id.clone(), true));
    }
    let matches = best_among(&offered).map(|all| match all.0 <= Closeness::Folded {
        true => all,
        false => {
            best_among(&offered[..offered.partition_point(|def| !def.gives_way)]).unwrap_or(all)
        }
    });
    let mut matches = matches.ok_or_else(|| {
        let among = suggestions(game, kind, &offered);
        Miss::Unknown { what: Phrase::term(kind.noun()), typed: typed.to_owned(), among }
    })?;
    if matches.0 <= Closeness::Folded {
        let packs = Vec::from_iter(matches.1.iter().map(|id| id.pack()).dedup());
        let gives_way = |id: &DefId, other| game.rules.packs.gives_way_to(id.pack(), other);
        matches.1.retain(|id| !packs.iter().any(|other| gives_way(id, *other)));
    }
    let option = |id: &&DefId| {
        let name = Phrase::term(game.rules.name_of(kind, id));
        let is_shared = game.rules.names.is_shared(kind, id);
        let label = if is_shared { phrase!("{name} ({id})", name, id = id.as_str()) } else { name };
        (label, Value::text(id.as_str()))
    };
    single(typed, matches, option).map(|(id, is_exact)| (id.clone(), is_exact))
}

/// What to type for each: its name, unless that would mean another too. An id that is just the
/// name in small letters reads as well, and is what scenarios have always been told.
pub fn suggestions(game: &Game, kind: Kind, offered: &[&Common]) -> Vec<String> {
    let offered = &offered[..offered.len().min(limits::DEFINITIONS_PER_FILE)];
    let mut meanings = FxHashMap::<String, usize>::default();
    for def in offered {
        let spellings = spellings(game, kind, def, "").into_iter().map(|it| words::fold(&it));
        FxHashSet::from_iter(spellings)
            .into_iter()
            .for_each(|it| *meanings.entry(it).or_default() += 1);
    }
    let reader = typing::reader(game);
    let suggestion = |def: &&Common| {
        let translated = match kind {
            Kind::Command => {
                reader.spellings(WordRole::Verb, def.id.bare()).next().map(String::from)
            }
            _ => reader.term(&def.name).filter(|it| meanings.get(&words::fold(it)) == Some(&1)),
        };
        let is_plain = kind == Kind::Command || def.name.to_lowercase() == def.id.bare();
        let is_unique = meanings.get(&words::fold(&def.name)) == Some(&1);
        let english =
            if is_unique && !is_plain { &def.name } else { game.rules.short_id(kind, &def.id) };
        translated.unwrap_or_else(|| english.to_owned())
    };
    offered.iter().map(suggestion).collect()
}

/// A definition's id, or the `id` and `name` of an effect that was
/// improvised on somebody within reach.
pub fn match_any_effect(game: &Game, typed: &str) -> Found<Value> {
    let defined = match_definition(game, Kind::Effect, typed)
        .map(|(id, is_exact)| (Value::Text(id.0), is_exact));
    let bearers = reach::characters(game, limits::ENCOUNTER_MEMBERS);
    let is_gm = game.caller().is_ok_and(|caller| caller.is_gm);
    let realm = game.realm();
    let effects = bearers
        .into_iter()
        .flat_map(|id| realm.index().effects_on(id))
        .filter(|&id| is_gm || !game.is_secret(id.into()))
        .flat_map(|id| realm.get(id));
    let effects = Vec::from_iter(effects.take(limits::SUGGESTION_CANDIDATES));
    if let Ok((Value::Text(id), true)) = &defined
        && effects.iter().any(|effect| effect.def.0 == *id)
    {
        return defined;
    }
    let named = effects.iter().filter_map(|it| Some((it.own_name()?, (it.own_name()?, &it.def))));
    match words::best_matches(unquote(typed), named) {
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

pub fn match_player(game: &Game, typed: &str) -> Found<PlayerId> {
    let typed = unquote(typed).trim_start_matches('@');
    let (realm, folded, most) = (game.realm(), words::fold(typed), limits::SUGGESTION_CANDIDATES);
    let mut ids = reach::players(game);
    if ids.len() > most && reach::reaches_everywhere(game) {
        ids.truncate(most);
        ids.extend(realm.index().players_named(&folded).take(most));
        ids.extend(realm.index().player(typed));
    }
    let players: Vec<&Player> = ids.into_iter().flat_map(|id| realm.get(id)).collect();
    let names = players.iter().flat_map(|&player| [(&player.name, player), (&player.user, player)]);
    let matches = words::best_matches(typed, names);
    if matches.as_ref().is_none_or(|(closeness, _)| *closeness > Closeness::Folded)
        && let Ok((character, true)) = match_character(game, typed)
        && let Some(player) = realm.get(character).and_then(|own| own.player)
    {
        return Ok((player, true));
    }
    let matches = matches.ok_or_else(|| {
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
pub(super) fn english_spellings<'a>(def: &'a Common, typed: &str) -> Vec<&'a str> {
    match typed.contains(':') {
        true => vec![def.id.as_str(), &def.name],
        false => [def.id.bare(), &def.name]
            .into_iter()
            .chain(def.aliases.iter().map(String::as_str))
            .collect(),
    }
}

fn spellings<'a>(game: &Game, kind: Kind, def: &'a Common, typed: &str) -> Vec<Cow<'a, str>> {
    let translated = match kind {
        Kind::Command => typing::translations(game, WordRole::Verb, def.id.bare()),
        _ => typing::translations(game, WordRole::Text, &def.name),
    };
    english_spellings(def, typed)
        .into_iter()
        .map(Cow::from)
        .chain(translated.into_iter().map(Cow::from))
        .collect()
}
