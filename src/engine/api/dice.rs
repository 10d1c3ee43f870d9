//! Rolls and random numbers, all from the realm's own dice.

use mlua::{Table, Value as LuaValue};

use super::convert::{Number, Options, Word};
use super::crossing::{charge, lua};
use super::scope;
use super::stored::elements;
use crate::engine::commands::bind;
use crate::engine::mechanics::{stats, typing};
use crate::engine::state::{Game, Result, decline, misuse};
use crate::rules::{ArgumentType, Kind, StatDef};
use crate::world::dice::{Dice, Expression};
use crate::world::{Bearer, Value};

fn with_dice<T>(game: &Game, draw: impl FnOnce(&mut Dice) -> T) -> T {
    game.realm_mut().edit_header(|header| draw(&mut header.dice))
}

pub fn roll(game: &Game, (Word(notation), options): (Word, Option<Table>)) -> Result<(i64, Table)> {
    let roller = Options::new(options, &["stats"])?.get::<Bearer>("stats")?;
    let expression: Expression =
        typing::dice_in_english(game, &notation).parse().map_err(decline)?;
    let mut variables = Vec::new();
    for (name, bearer) in expression.variables().into_iter().flat_map(|name| Some((name, roller?)))
    {
        variables.push((name, stats::value(game, bearer, stat_called(game, name)?)?));
    }
    let mut dice = game.realm().header().dice.clone();
    let rolled = expression.roll(&mut dice, &variables).map_err(decline)?;
    with_dice(game, |own| *own = dice);
    let details = lua(game)
        .create_table_from([("shown", rolled.shown), ("comment", expression.comment.clone())])?;
    details.raw_set("faces", rolled.faces)?;
    let terms = lua(game).create_table()?;
    for term in rolled.terms {
        let entry = lua(game).create_table_from([("total", term.total)])?;
        entry.raw_set("label", term.label)?;
        entry.raw_set("has_dice", term.has_dice)?;
        terms.raw_push(entry)?;
    }
    details.raw_set("terms", terms)?;
    details.raw_set("used_stats", !variables.is_empty())?;
    Ok((rolled.total, details))
}

/// As the script would write it, or else as a player would.
fn stat_called<'a>(game: &'a Game, name: &str) -> Result<&'a StatDef> {
    if scope::find(game, Kind::Stat, name).is_none()
        && let Value::Text(id) = bind::read_as(game, ArgumentType::Definition(Kind::Stat), name)?
    {
        return scope::stat(game, &id);
    }
    scope::stat(game, name)
}

pub fn random(game: &Game, bounds: (Option<Number>, Option<Number>)) -> Result<f64> {
    let (low, high) = match bounds {
        (Some(low), Some(high)) => (low.floor(), high.floor()),
        (Some(high), None) => (1, high.floor()),
        _ => return Ok(with_dice(game, Dice::fraction)),
    };
    if low > high {
        return Err(misuse(format!("there is no whole number from {low} to {high}")));
    }
    Ok((low + with_dice(game, |dice| dice.below(high.abs_diff(low) + 1)) as i64) as f64)
}

pub fn chance(game: &Game, Number(odds): Number) -> Result<bool> {
    Ok(with_dice(game, Dice::fraction) < odds)
}

pub fn pick(game: &Game, mut list: Table) -> Result<LuaValue> {
    if list.metatable().is_some() {
        charge(game, list.raw_len() as u64)?;
        list = lua(game)
            .create_sequence_from(elements(game, &list).collect::<Result<Vec<LuaValue>>>()?)?;
    }
    Ok(list.raw_get(with_dice(game, |dice| dice.below(list.raw_len() as u64)) + 1)?)
}
