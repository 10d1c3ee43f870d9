//! `game.history` and `game.record`.

use mlua::{Table, Value as LuaValue};

use super::class::Functions;
use super::convert::{Count, Number, Options, Word};
use super::crossing::{charge, lua};
use super::handle::Handle;
use super::text;
use crate::engine::mechanics::history;
use crate::engine::state::{Game, Result, Statement, misuse};
use crate::limits;
use crate::message::{Phrase, words};
use crate::world::{CharacterId, HistoryEntry, HistoryFilter, HistorySubject, Key};

pub fn add_functions(api: &mut Functions) -> mlua::Result<()> {
    api.query("history", read)?;
    api.action("record", record)
}

fn read(game: &Game, filter: Table) -> Result<(Vec<Table>, Option<i64>)> {
    let options = Options::new(Some(filter), &["user", "character", "kind", "before", "limit"])?;
    let character: Option<CharacterId> = options.get("character")?;
    let about = match (options.get("kind")?, options.get("user")?) {
        (None, None) if character.is_some() => {
            HistorySubject::Lives(history::about(game, "", character).user, character)
        }
        (None, Some(Word(user))) if character.is_none() => {
            HistorySubject::Lives(Some(user.into()), None)
        }
        (Some(Word(kind)), None) if character.is_none() => HistorySubject::Kind(kind.into()),
        _ => return Err(misuse("give exactly one of user, character and kind")),
    };
    let limit = options.get("limit")?.map_or(usize::MAX, |Count(count)| count as usize);
    let before = options.get("before")?.map(Number::floor);
    let filter = HistoryFilter { about, before, limit: limit.min(limits::HISTORY_PAGE) };
    let (entries, next) = history::read(game, filter)?;
    Ok((entries.into_iter().map(|entry| entry_table(game, entry)).collect::<Result<_>>()?, next))
}

fn entry_table(game: &Game, entry: HistoryEntry) -> Result<Table> {
    charge(game, limits::STEPS_PER_CHANGE)?;
    let table = lua(game).create_table_from([("kind", &*entry.kind)])?;
    table.raw_set("date", game.zone().local(entry.date).strftime("%Y-%m-%d").to_string())?;
    table.raw_set("time", game.zone().local(entry.date).strftime("%H:%M").to_string())?;
    table.raw_set("id", Some(entry.id).filter(|&id| id > 0))?;
    table.raw_set("user", entry.user.as_deref())?;
    table.raw_set("name", entry.name.as_deref())?;
    table.raw_set("by", entry.by().map(Statement::from))?;
    table.raw_set("what", entry.what.map(Statement::from))?;
    table.raw_set("words", entry.words.map(Statement::from))?;
    table.raw_set("count", entry.count)?;
    table.raw_set("hp", entry.hp)?;
    table.raw_set("change", entry.hp.zip(entry.hp_before).map(|(hp, before)| hp - before))?;
    table.raw_set("secret", entry.is_secret)?;
    Ok(table)
}

fn record(game: &Game, (Word(kind), details): (Word, Table)) -> Result<()> {
    charge(game, limits::STEPS_PER_MESSAGE)?;
    let options = Options::new(Some(details), &["character", "by", "what", "words", "secret"])?;
    let what = options.get::<LuaValue>("what")?.map(|it| text::label(game, &it)).transpose()?;
    let said = options.get::<LuaValue>("words")?.map(|it| text::single(game, &it)).transpose()?;
    let has_secrets = what.iter().chain(&said).any(|text| !text.is_open());
    let whole = |text: Option<Statement>| -> Option<Phrase> { text.map(|text| text.whole) };
    let mut entry = HistoryEntry {
        is_secret: options.flag("secret")? || has_secrets,
        what: whole(what),
        words: whole(said),
        ..history::about(
            game,
            &words::shorten(&kind, limits::COMPARED_CHARS),
            options.get("character")?,
        )
    };
    match options.get::<LuaValue>("by")?.map(|by| Handle::within(&by).and_then(|it| it.key())) {
        Some(Some(Key::Character(id))) => history::credit(game, &mut entry, id),
        Some(Some(Key::Player(id))) => history::credit_player(game, &mut entry, id),
        Some(_) => return Err(misuse("by must be a character or a player")),
        None => {}
    }
    history::list(game, entry);
    Ok(())
}
