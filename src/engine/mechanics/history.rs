//! Adding to the history, and reading it. A tick adds nothing: what ticks did between two entries is
//! worked out from the HP in them, so that a cycle costs no more and a crash loses none of it.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{accounts, fetching, names, present};
use crate::engine::state::{EffectRef, Ending, Game, Hit, Origin, Result};
use crate::limits;
use crate::message::{Phrase, words};
use crate::protocol::{Fetched, Wanted};
use crate::rules::{Hook, Kind, ScriptValue, Who};
use crate::world::{
    Bearer, Character, CharacterId, DefId, Effect, EffectId, HistoryEntry, HistoryFilter,
    HistorySubject, Holder, PlaceId, PlayerId,
};

/// Of a shared world's characters, those that somebody plays or keeps have a history.
#[inline(always)]
fn has_one(game: &Game, id: CharacterId) -> bool {
    let is_followed = |own: &Character| own.player.is_some() || own.keeper.is_some();
    let has_database = game.step().watched.database;
    has_database && game.read(id, is_followed).unwrap_or(false) && !game.policy.has_group_chat()
}

/// An entry that says only when it is, and whom it is about.
pub fn about(game: &Game, kind: &str, character: Option<CharacterId>) -> HistoryEntry {
    let realm = game.realm();
    let character = character.and_then(|id| realm.get(id));
    HistoryEntry {
        date: game.date(),
        kind: kind.into(),
        user: character.and_then(|own| Some(realm.get(own.player?)?.user.clone())),
        character: character.map(|own| own.id),
        name: character.map(|own| own.name.clone()),
        ..HistoryEntry::default()
    }
}

pub fn credit_player(game: &Game, entry: &mut HistoryEntry, player: PlayerId) {
    if let Ok(player) = game.fetch(player) {
        (entry.by_user, entry.by_name) = (Some(player.user), Some(player.name));
    }
}

/// A hidden character stays unnamed.
pub fn credit(game: &Game, entry: &mut HistoryEntry, other: CharacterId) {
    let other = game.read(other, |own| (!own.hidden).then_some(own.id)).ok().flatten();
    let HistoryEntry { user, name, .. } = about(game, "", other);
    (entry.by_user, entry.by_name) = (user, name);
}

/// Whether the command in hand is one for staff. At a table, a GM is a player like any other.
pub fn is_staff_command(game: &Game) -> bool {
    game.command().is_some_and(|command| match command.who {
        Who::Admin | Who::Moderator => true,
        Who::Gm => !game.policy.has_gms(),
        Who::Everyone | Who::Characters => false,
    })
}

/// An entry of no kind, with a character's HP and what is ticking on it.
pub fn as_of_now(game: &Game, id: CharacterId) -> Result<HistoryEntry> {
    let (hp, ticking) = (Some(game.read(id, |own| own.hp)?), ticking(game, id)?);
    Ok(HistoryEntry { hp_before: hp, hp, ticking, ..about(game, "", Some(id)) })
}

/// Called just before the change that it tells of.
#[cold]
fn add(
    game: &Game,
    id: CharacterId,
    kind: &str,
    by: Option<CharacterId>,
    fill: impl FnOnce(&mut HistoryEntry),
) -> Result<()> {
    let mut entry = HistoryEntry { kind: kind.into(), ..as_of_now(game, id)? };
    match by.filter(|&other| other != id) {
        Some(other) => credit(game, &mut entry, other),
        // Who it was is in the entry of the command itself, which only staff read.
        None if is_staff_command(game) => {
            entry.by_name = game.command().map(|command| format!("/{}", command.verb()).into());
        }
        None => {}
    }
    fill(&mut entry);
    game.realm_mut().add_to_history(entry);
    Ok(())
}

fn ticking(game: &Game, id: CharacterId) -> Result<Option<Phrase>> {
    let present = present::all(game, id.into())?;
    let ticks =
        present.iter().filter(|one| one.active().is_some_and(|it| it.common.hooks.has(Hook::Tick)));
    let mut names: Vec<Phrase> = Vec::new();
    for name in ticks.flat_map(|one| open_name(game, one.effect)) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    Ok((!names.is_empty()).then(|| Phrase::list(names, ", ")))
}

fn open_name(game: &Game, effect: EffectRef) -> Result<Phrase> {
    match game.is_secret(effect) {
        true => Ok(Phrase::term(names::UNKNOWN)),
        false => game.fetch_effect(effect).map(|own| names::of_effect(game, &own)),
    }
}

/// A cause that is a player's character's name stands for that character, so that an erasure finds it.
fn cause_and_culprit(game: &Game, origin: Origin) -> (Option<Phrase>, Option<CharacterId>) {
    let Some(cause) = origin.cause.or(origin.kind) else { return (None, origin.source) };
    let (cause, realm) = (words::shorten(&cause, limits::COMPARED_CHARS), game.realm());
    let folded = words::fold(&cause);
    let alike =
        realm.index().named(&folded).take(limits::PICKER_BUTTONS).flat_map(|id| realm.get(id));
    match alike.filter(|own| own.player.is_some() && *own.name == cause).last() {
        Some(named) => (None, origin.source.or(Some(named.id))),
        None => (Some(Phrase::term(cause)), origin.source),
    }
}

#[inline]
pub fn hp_changes(game: &Game, id: CharacterId, to: i64, hit: Option<&Hit>) -> Result<()> {
    if has_one(game, id) { add_hp(game, id, to, hit) } else { Ok(()) }
}

#[cold]
fn add_hp(game: &Game, id: CharacterId, to: i64, hit: Option<&Hit>) -> Result<()> {
    let origin = game.scripts.origin(hit.and_then(|hit| hit.details.as_ref()));
    let (cause, by) = cause_and_culprit(game, origin);
    let effect = hit.and_then(|hit| open_name(game, hit.effect?).ok());
    add(game, id, "hp", by, |entry| (entry.what, entry.hp) = (effect.or(cause), Some(to)))
}

pub fn dies(game: &Game, id: CharacterId, details: Option<&ScriptValue>) -> Result<()> {
    if !has_one(game, id) {
        return Ok(());
    }
    let (cause, by) = cause_and_culprit(game, game.scripts.origin(details));
    add(game, id, HistoryEntry::DIED, by, |entry| {
        (entry.what, entry.is_listed) = (cause, entry.user.is_some())
    })
}

/// `born`, `revived`, `deleted`, or with the new name `renamed`.
pub fn happens(game: &Game, id: CharacterId, kind: &str, what: Option<Phrase>) -> Result<()> {
    if has_one(game, id) { add(game, id, kind, None, |entry| entry.what = what) } else { Ok(()) }
}

pub fn moves(game: &Game, id: CharacterId, to: PlaceId) -> Result<()> {
    match has_one(game, id) && game.is_alive(id) {
        true => happens(game, id, "moved", Some(names::of_place(game, to))),
        false => Ok(()),
    }
}

#[inline]
pub fn lands(game: &Game, effect: &Effect, is_secret: bool) -> Result<()> {
    let Some(character) = living_bearer(game, effect.bearer) else { return Ok(()) };
    add(game, character, "applied", effect.source, |entry| {
        (entry.what, entry.is_secret) = (Some(names::of_effect(game, effect)), is_secret);
    })
}

#[inline]
pub fn ends(game: &Game, id: EffectId, bearer: Bearer, ending: &Ending) -> Result<()> {
    let Some(character) = living_bearer(game, bearer) else { return Ok(()) };
    let (effect, is_secret) = (game.fetch(id)?, game.is_secret(id.into()));
    add(game, character, ending.reason.word(), ending.by, |entry| {
        (entry.what, entry.is_secret) = (Some(names::of_effect(game, &effect)), is_secret);
    })
}

fn living_bearer(game: &Game, bearer: Bearer) -> Option<CharacterId> {
    let Bearer::Character(id) = bearer else { return None };
    (has_one(game, id) && game.is_alive(id)).then_some(id)
}

/// None stands for nowhere. An item goes by its definition, since its own name may be a player's.
pub fn changes_hands(
    game: &Game,
    item: &DefId,
    count: i64,
    from: Option<Holder>,
    to: Option<Holder>,
) -> Result<()> {
    let character = |holder| if let Some(Holder::Character(id)) = holder { Some(id) } else { None };
    let loss = if to.is_some() { "lost" } else { "spent" };
    for (kind, own, other) in [(loss, from, to), ("gained", to, from)] {
        let Some(id) = character(own).and_then(|id| living_bearer(game, id.into())) else {
            continue;
        };
        let named = |def: &DefId| Phrase::term(game.rules.name_of(Kind::Item, def));
        let container = match other {
            Some(Holder::Item(id)) => game.read(id, |own| named(&own.def)).ok(),
            Some(Holder::Place(id)) => Some(names::of_place(game, id)),
            _ => None,
        };
        add(game, id, kind, character(other), |entry| {
            (entry.what, entry.count, entry.words) = (Some(named(item)), Some(count), container);
        })?;
    }
    Ok(())
}

/// Adds an entry that can be looked up by its kind.
pub fn list(game: &Game, mut entry: HistoryEntry) {
    let (most, is_long) = (limits::HISTORY_CHARS, |it: &Phrase| it.bytes() > limits::HISTORY_CHARS);
    for text in [&mut entry.what, &mut entry.words].into_iter().flatten().filter(|it| is_long(it)) {
        *text = words::shorten(&text.to_string(), most).into();
    }
    if game.step().watched.database {
        game.realm_mut().add_to_history(HistoryEntry { is_listed: true, ..entry });
    }
}

/// Newest first, with an entry `ticks` wherever those have changed the HP of a life. Also the `before` of the
/// next page, if there is one.
pub fn read(game: &Game, mut filter: HistoryFilter) -> Result<(Vec<HistoryEntry>, Option<i64>)> {
    if let HistorySubject::Lives(Some(user), _) = &mut filter.about {
        *user = accounts::user_here(game, user);
    }
    // One more tells whether the list goes on, and with what HP.
    let (limit, filter) = (filter.limit, HistoryFilter { limit: filter.limit + 1, ..filter });
    let pick = |fetched: &Fetched| match fetched {
        Fetched::History(own, entries) if *own == filter => Some(entries.clone()),
        _ => None,
    };
    let stored: Arc<[_]> =
        fetching::get(game, Wanted::History(filter.clone()), pick)?.unwrap_or_default();
    let oldest = game.rules.sources.spec.community.oldest_history(game.date());
    let stored = &stored[..stored.partition_point(|entry| entry.date >= oldest)];
    let (page, earlier) = stored.split_at(limit.min(stored.len()));
    let mut entries = match filter.about {
        HistorySubject::Lives(..) => {
            with_ticks(game, page, earlier.first(), filter.before.is_none())?
        }
        HistorySubject::Kind(_) => page.iter().rev().cloned().collect(),
    };
    let is_staff = game.caller()?.is_moderator;
    entries.retain(|entry| is_staff || !entry.is_secret);
    entries.reverse();
    Ok((entries, page.last().filter(|_| !earlier.is_empty()).map(|last| last.id)))
}

/// Oldest first.
fn with_ticks(
    game: &Game,
    page: &[HistoryEntry],
    earlier: Option<&HistoryEntry>,
    reaches_now: bool,
) -> Result<Vec<HistoryEntry>> {
    let hp_of = |entry: &HistoryEntry| entry.character.zip(entry.hp);
    let mut known: FxHashMap<CharacterId, i64> = earlier.and_then(hp_of).into_iter().collect();
    let mut entries = Vec::new();
    for entry in page.iter().rev() {
        let last = hp_of(entry).and_then(|(id, hp)| known.insert(id, hp));
        entries.extend(last.and_then(|hp| entry.ticks_since(hp)));
        entries.push(entry.clone());
    }
    for (id, last) in known.into_iter().filter(|_| reaches_now).sorted() {
        entries.extend(as_of_now(game, id).ok().and_then(|now| now.ticks_since(last)));
    }
    Ok(entries)
}
