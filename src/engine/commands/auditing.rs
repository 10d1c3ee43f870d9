//! Puts what staff do into the history.

use super::people;
use crate::engine::mechanics::{accounts, history, names};
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{Phrase, WordRole, phrase};
use crate::rules::{Argument, ArgumentType, CommandDef};
use crate::world::{Data, DefId, Duration, HistoryEntry, Key, Value};

/// Runs a command. If it is for staff and does more than answer them, each player that it names
/// gets an entry, in which no other is named, so that each can be erased alone.
pub fn around(
    game: &Game,
    command: &CommandDef,
    bound: &Data,
    run: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if !history::is_staff_command(game) {
        return run();
    }
    // What it names may be gone afterwards.
    let (mut entries, start) = (entries(game, command, bound), game.checkpoint());
    run()?;
    let caller = game.caller()?.player;
    let has_changed = game.realm().savepoint() != start.records;
    let (has_acted, erases) = {
        let step = game.step();
        let tells = step.drafts[start.drafts..].iter().any(|draft| draft.to != [caller]);
        (has_changed || !step.amendments.is_empty() || tells, !step.to_erase.is_empty())
    };
    if erases {
        entries = vec![history::about(game, HistoryEntry::STAFF, None)];
    }
    for mut entry in entries.into_iter().filter(|_| has_acted) {
        history::credit_player(game, &mut entry, caller);
        let what = Some(Phrase::verb(command.verb()));
        history::list(game, HistoryEntry { what, is_secret: true, ..entry });
    }
    Ok(())
}

fn entries(game: &Game, command: &CommandDef, bound: &Data) -> Vec<HistoryEntry> {
    let (mut entries, mut words) = (Vec::new(), Vec::new());
    for argument in &command.args {
        let values = match bound.get(&argument.name) {
            Some(Value::List(values)) if values.len() > limits::HISTORY_SUBJECTS => {
                words.push(phrase!("{count} targets", count = values.len()));
                continue;
            }
            Some(Value::List(values)) => values.to_vec(),
            other => Vec::from_iter(other.cloned()),
        };
        for value in &values {
            match subject(game, argument, value) {
                Some(entry) => entries.push(entry),
                None => words.extend(worded(game, argument, value)),
            }
        }
    }
    if entries.is_empty() {
        entries.push(history::about(game, HistoryEntry::STAFF, None));
    }
    let words = (!words.is_empty()).then(|| Phrase::list(words, " "));
    entries.into_iter().map(|entry| HistoryEntry { words: words.clone(), ..entry }).collect()
}

/// An entry about whoever a value stands for, if that is a character or a user.
fn subject(game: &Game, argument: &Argument, value: &Value) -> Option<HistoryEntry> {
    let user = match value {
        Value::Handle { key: Key::Character(id) } => {
            return Some(history::about(game, HistoryEntry::STAFF, Some(*id)));
        }
        Value::Text(_) if argument.kind != ArgumentType::Person => return None,
        other => accounts::user_here(game, &people::user_of(game, other)?),
    };
    let player = accounts::player_of(game, &user).and_then(|id| game.fetch(id).ok());
    let entry =
        history::about(game, HistoryEntry::STAFF, player.as_ref().and_then(|own| own.character));
    let name = entry.name.clone().or(player.map(|own| own.name)).unwrap_or_else(|| user.clone());
    Some(HistoryEntry { user: Some(user), name: Some(name), ..entry })
}

fn worded(game: &Game, argument: &Argument, value: &Value) -> Option<Phrase> {
    let keyword = |word: &str| Phrase::word_for(WordRole::Keyword, word);
    let own = match (argument.kind, value) {
        (ArgumentType::Duration, Value::Text(text)) => Duration::phrase_of(text),
        (ArgumentType::Flag, given) => {
            return argument
                .keyword
                .as_deref()
                .filter(|_| *given == Value::Bool(true))
                .map(keyword);
        }
        (ArgumentType::Definition(kind), Value::Text(id)) => {
            Phrase::term(game.rules.name_of(kind, &DefId(id.clone())))
        }
        (_, Value::Handle { key: Key::Realm(_) }) => keyword("all"),
        (_, Value::Handle { key: Key::Item(id) }) => names::of_item(game, *id).ok()?,
        (_, Value::Map(pairs)) => {
            let pair = |(name, value)| Some(phrase!("{name}={value}", name, value = plain(value)?));
            Phrase::list(pairs.iter().filter_map(pair), " ")
        }
        (_, other) => plain(other)?,
    };
    let keyword = argument.keyword.as_deref().map(keyword);
    Some(Phrase::list(keyword.into_iter().chain([own]), " "))
}

fn plain(value: &Value) -> Option<Phrase> {
    match value {
        Value::Text(text) => Some(text.clone().into()),
        Value::Number(number) => Some((*number).into()),
        _ => None,
    }
}
