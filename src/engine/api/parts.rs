//! The parts of a stat, on their way to Lua and back.

use mlua::{Table, Value as LuaValue};

use super::crossing::lua;
use crate::engine::state::{Game, Result, Statement};
use crate::message::Phrase;
use crate::rules::values::finite;
use crate::world::stats::{Contribution, Operation};

fn texts_of(part: &Contribution) -> impl Iterator<Item = (&'static str, &Phrase)> {
    let Contribution { label, secret, aura, ignored, .. } = part;
    let others = [("secret", secret), ("aura", aura), ("ignored", ignored)];
    [("label", label)]
        .into_iter()
        .chain(others.into_iter().filter_map(|(key, it)| Some((key, it.as_ref()?))))
}

pub fn table(game: &Game, part: &Contribution) -> Result<Table> {
    let table =
        lua(game).create_table_from(texts_of(part).map(|(key, it)| (key, it.to_string())))?;
    table.raw_set(part.operation.key(), part.amount)?;
    table.raw_set("type", part.bonus_type.as_deref())?;
    Ok(table)
}

/// For a part that may be shown to players.
pub fn table_with_texts(game: &Game, part: &Contribution) -> Result<Table> {
    let texts = texts_of(part).map(|(key, text)| (key, Statement::from(text.clone())));
    let table = table(game, part)?;
    table.raw_set("texts", lua(game).create_table_from(texts)?)?;
    Ok(table)
}

/// A string is a term. None for what is not text.
pub fn phrase_from(value: &LuaValue) -> Option<Phrase> {
    match value {
        LuaValue::String(text) => Some(Phrase::term(text.to_string_lossy())),
        LuaValue::UserData(text) => text.borrow_scoped(|it: &Statement| it.whole.clone()).ok(),
        _ => None,
    }
}

pub fn from_table(part: &Table) -> Result<Contribution> {
    let is_given = |operation: &Operation| part.contains_key(operation.key()).unwrap_or(false);
    let operation = Operation::ALL.into_iter().find(is_given).unwrap_or(Operation::Add);
    let amount = finite(&part.get(operation.key())?)?;
    let texts = part.get::<Option<Table>>("texts").ok().flatten();
    let text = |key: &str| {
        let own = phrase_from(&part.get(key).ok()?)?;
        // A formula may pass on a part of another stat, changed or not.
        let whole = texts.as_ref().and_then(|texts| phrase_from(&texts.raw_get(key).ok()?));
        whole.filter(|whole| whole.to_string() == own.to_string()).or(Some(own))
    };
    let label = text("label").map_or_else(|| part.get::<String>("label").map(Phrase::from), Ok)?;
    let [secret, aura, ignored] = ["secret", "aura", "ignored"].map(text);
    let named = Contribution::new(label, operation, amount);
    Ok(Contribution { bonus_type: part.get("type")?, ignored, secret, aura, ..named })
}
