//! Stats and pools, which characters and items both have.

use mlua::Table;

use super::class::Builder;
use super::convert::{Number, Word};
use super::crossing::lua;
use super::subject::Subject;
use super::{parts, scope};
use crate::engine::mechanics::{pools, stats};
use crate::engine::state::{Game, Result, misuse};
use crate::world::Bearer;

pub fn add_members<This: Subject + Into<Bearer>>(class: &mut Builder<This>) {
    class.query("stat", |game, this, Word(name)| {
        stats::value(game, this.into(), scope::stat(game, &name)?)
    });
    class.query("base", |game, this, Word(name)| {
        stats::base(game, this.into(), scope::stat(game, &name)?)
    });
    class.action("set_base", |game, this, (Word(name), base): (Word, Option<Number>)| {
        pools::set_base(game, this.into(), scope::stat(game, &name)?, base.map(|base| base.0))
    });
    class.query("explain", |game, this, Word(name)| explain(game, this.into(), &name));

    class.query("capacity", |game, this, Word(name)| {
        stats::capacity(game, this.into(), scope::stat(game, &name)?)
    });
    class.action("gain", |game, this, (Word(name), Number(amount))| {
        pools::gain(game, this.into(), scope::stat(game, &name)?, amount)
    });
    class.action("pay", |game, this, (Word(name), Number(cost))| {
        if cost < 0.0 {
            return Err(misuse(format!("a cost cannot be negative, and this is {cost}")));
        }
        pools::pay(game, this.into(), scope::stat(game, &name)?, cost)
    });
}

fn explain(game: &Game, bearer: Bearer, name: &str) -> Result<Table> {
    let why = stats::explain(game, bearer, scope::stat(game, name)?)?;
    let table = lua(game).create_table_from([("base", why.base), ("total", why.total)])?;
    let parts = why.parts.iter().map(|part| parts::table_with_texts(game, part));
    table.raw_set("parts", parts.collect::<Result<Vec<_>>>()?)?;
    Ok(table)
}
