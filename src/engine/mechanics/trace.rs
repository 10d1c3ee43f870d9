//! `:trace`: which hooks ran, and what each changed.
//!
//! The changes are read from the journal whenever a hook starts or ends, so the other mechanics
//! know nothing of tracing.

use std::collections::{BTreeMap, BTreeSet};

use super::{deadlines, names};
use crate::engine::state::{EffectRef, Error, Game};
use crate::limits;
use crate::message::words;
use crate::protocol::Event;
use crate::rules::{Kind, Script};
use crate::world::{Change, Data, Key, Moment, Record};

/// What is worth telling of a record, by name.
type Facts = BTreeMap<String, String>;

#[cold]
pub fn call(game: &Game, script: &Script, effect: Option<EffectRef>) {
    changes(game);
    let on = effect.and_then(|effect| on_whom(game, effect));
    let is_root = game.step().stack.depth() == 0;
    let at = is_root.then(|| format!(" at {}", game.now() - Moment(0)));
    let [on, at] = [on, at].map(Option::unwrap_or_default);
    write_line(game, format!("{} {}{on}{at}", script.file, script.key));
}

#[cold]
pub fn skip(game: &Game, script: &Script, effect: EffectRef, why: impl FnOnce() -> String) {
    if game.step().watched.traces {
        changes(game);
        let on = on_whom(game, effect).unwrap_or_default();
        write_line(game, format!("{} {}{on} is not run: {}", script.file, script.key, why()));
    }
}

fn on_whom(game: &Game, effect: EffectRef) -> Option<String> {
    let bearer = |effect| Some(called(game, game.fetch_effect(effect).ok()?.bearer.into()));
    Some(match effect.reached {
        Some(_) => format!(" on {}, in the aura of {}", bearer(effect)?, bearer(effect.id.into())?),
        None => format!(" on {}", bearer(effect)?),
    })
}

#[cold]
pub fn finish(game: &Game, error: Option<&Error>) {
    changes(game);
    if let Some(error) = error {
        let how = if error.refusal().is_some() { "refused" } else { "failed" };
        write_line(game, format!("{how}, so all that it did is undone"));
    }
}

pub fn print(game: &Game, text: &str) {
    if game.step().watched.traces {
        changes(game);
        write_line(game, format!("print: {text}"));
    }
}

/// Tells of all that has changed since this was last called.
pub fn changes(game: &Game) {
    let is_traced = game.step().watched.traces;
    if !is_traced || game.step().outcome.events.is_trace_full() {
        return;
    }
    let savepoint = game.realm().savepoint();
    let since = std::mem::replace(&mut game.step().traced, savepoint);
    for Change { key, record: old } in game.list(|realm| realm.changed_since(since)) {
        let new = game.realm().record(key);
        if let Some(line) = difference(game, old.as_ref(), new.as_ref()) {
            write_line(game, line);
        }
    }
}

fn write_line(game: &Game, text: String) {
    let step = &mut *game.step();
    let line = "  ".repeat(step.stack.depth()) + &words::shorten(&text, limits::PROBLEM_CHARS);
    step.outcome.events.push(Event::Traced(line));
}

fn difference(game: &Game, old: Option<&Record>, new: Option<&Record>) -> Option<String> {
    let subject = subject(game, new.or(old)?)?;
    let (sign, parts): (_, Vec<String>) = match [old, new].map(|it| it.map(|it| facts(game, it))) {
        [_, None] => return Some(format!("- {subject}")),
        [None, Some(new)] => {
            ("+ ", new.iter().map(|(name, value)| format!("{name} {value}")).collect())
        }
        [Some(old), Some(new)] => {
            let names = BTreeSet::from_iter(old.keys().chain(new.keys()));
            let changed = names.into_iter().filter(|name| old.get(*name) != new.get(*name));
            let part = |name: &String| {
                let [old, new] = [&old, &new].map(|it| it.get(name).map_or("nil", |it| it));
                format!("{name} {old} → {new}")
            };
            ("", changed.map(part).collect())
        }
    };
    match (old, parts.is_empty()) {
        (Some(_), true) => None,
        (None, true) => Some(format!("{sign}{subject}")),
        (_, false) => Some(format!("{sign}{subject}: {}", parts.join(", "))),
    }
}

/// None for what is only the host's own bookkeeping.
fn subject(game: &Game, record: &Record) -> Option<String> {
    Some(match record {
        Record::Realm(_) => "game".into(),
        Record::Player(player) => format!("player {}", player.name),
        Record::Place(place) => names::of_place(game, place.id).to_string(),
        Record::Encounter(_) => "encounter".into(),
        Record::Character(character) => character.name.to_string(),
        Record::Item(item) => format!("item {}", game.rules.name_of(Kind::Item, &item.def)),
        Record::Effect(effect) => {
            format!("{} on {}", names::of_effect(game, effect), called(game, effect.bearer.into()))
        }
        Record::Timer(timer) => format!("timer {} of {}", timer.name, called(game, timer.owner)),
        Record::Button(_) => return None,
    })
}

pub fn called(game: &Game, key: Key) -> String {
    let record = game.realm().record(key);
    record.and_then(|it| subject(game, &it)).unwrap_or_else(|| format!("a {}", key.noun()))
}

fn facts(game: &Game, record: &Record) -> Facts {
    let flag = |is_set: bool| is_set.then(|| "true".to_owned());
    let named = |key: Option<Key>| key.map(|key| called(game, key));
    let (own, stored): (Vec<_>, Vec<(&str, &Data)>) = match record {
        Record::Realm(it) => (vec![], vec![("data ", &it.data), ("setting ", &it.settings)]),
        Record::Player(it) => (vec![("is_gm", flag(it.is_gm))], vec![("data ", &it.data)]),
        Record::Place(it) => (vec![], vec![("data ", &it.data)]),
        Record::Encounter(it) => {
            let order: Vec<_> = it.turns.members().map(|id| called(game, id.into())).collect();
            let own = vec![
                ("round", Some(it.round.to_string())),
                ("acting", named(it.turns.acting().map(Key::from))),
                ("order", Some(format!("({})", order.join(", ")))),
            ];
            (own, vec![("data ", &it.data)])
        }
        Record::Character(it) => {
            let own = vec![
                ("name", Some(it.name.to_string())),
                ("hp", Some(it.hp.to_string())),
                ("alive", Some(it.alive.to_string())),
                ("hidden", flag(it.hidden)),
                ("place", Some(names::of_place(game, it.place).to_string())),
                ("player", named(it.player.map(Key::from))),
            ];
            (own, vec![("base ", &it.stats), ("data ", &it.data)])
        }
        Record::Item(it) => {
            let own = vec![
                ("name", it.name.as_deref().map(String::from)),
                ("count", Some(it.count.to_string())),
                ("holder", named(Some(it.holder.into()))),
                ("equipped", flag(it.equipped)),
            ];
            (own, vec![("", &it.fields), ("base ", &it.stats), ("data ", &it.data)])
        }
        Record::Effect(it) => {
            let own = vec![
                (
                    "remaining",
                    Some(deadlines::describe(game, &deadlines::remaining(game, it)).to_string()),
                ),
                ("source", named(it.source.map(Key::from))),
                ("parent", named(it.terms().parent.map(Key::from))),
                ("secret", it.terms().secret.map(|flag| flag.to_string())),
                ("paused", flag(it.is_paused())),
            ];
            (own, vec![("", &it.fields)])
        }
        Record::Timer(it) => {
            let due = it.due_date.map(|date| game.zone().show(date));
            let due = due.unwrap_or_else(|| (it.due - Moment(0)).to_string());
            (vec![("due at", Some(due)), ("paused", flag(it.paused_at.is_some()))], vec![])
        }
        Record::Button(_) => (vec![], vec![]),
    };
    let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    let stored = stored.into_iter().flat_map(|(prefix, data)| {
        data.iter().map(move |(name, value)| {
            (format!("{prefix}{name}"), serde_json::json!(value).to_string())
        })
    });
    own.chain(stored).collect()
}
