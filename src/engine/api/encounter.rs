use mlua::{Lua, Table};

use super::class::{Builder, Class};
use super::convert::{Number, Options};
use super::owner;
use crate::engine::mechanics::turns::Passing;
use crate::engine::mechanics::{encounters, turns};
use crate::engine::state::{Game, Result, misuse};
use crate::world::{Character, CharacterId, EncounterId, Placement};

pub fn class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<EncounterId>::new(lua, "Encounter");
    owner::add_members(&mut class);
    class.get("place", |game, id| game.read(id, |encounter| encounter.place));
    class.get("round", |game, id| game.read(id, |encounter| encounter.round));
    class.get("acting", |game, id| game.read(id, |encounter| encounter.turns.acting()));
    class.query("order", |game, id, ()| {
        game.read(id, |encounter| {
            encounter.turns.members().filter(|&member| game.exists(member)).collect::<Vec<_>>()
        })
    });
    class.query("count", |game, id, member: CharacterId| {
        game.read(id, |encounter| encounter.turns.count_of(member))
    });
    class.query("has_acted", |game, id, member: CharacterId| {
        game.read(id, |encounter| encounter.turns.has_acted(member))
    });

    class.action("add", |game, id, (member, options)| add(game, id, member, options));
    class.action("remove", |game, id, member: CharacterId| {
        encounters::leave(game, check_member(game, id, member)?)
    });
    class.action("next", |game, id, options: Option<Table>| {
        let options = Options::new(options, &["pause", "to"])?;
        let to = options.get("to")?.map(|member| check_member(game, id, member)).transpose()?;
        turns::next(game, id, Passing { pause: options.flag("pause")?, to })
    });
    class.action("finish", |game, id, ()| encounters::finish(game, id));
    class.finish()
}

fn add(game: &Game, id: EncounterId, member: CharacterId, options: Option<Table>) -> Result<()> {
    let options = Options::new(options, &["count", "before", "after", "acted"])?;
    let count = options.get::<Number>("count")?.map(|count| count.0);
    let placement = match (options.get("before")?, options.get("after")?) {
        (Some(other), _) => Placement::Before(check_member(game, id, other)?),
        (_, Some(other)) => Placement::After(check_member(game, id, other)?),
        _ => count.map_or(Placement::Last, Placement::Count),
    };
    encounters::place_member(game, id, member, placement, count)?;
    match options.get("acted")? {
        Some(acted) => game.edit(id, |encounter| encounter.turns.set_acted(member, acted)),
        None => Ok(()),
    }
}

fn check_member(game: &Game, id: EncounterId, member: CharacterId) -> Result<CharacterId> {
    let Character { encounter, name, .. } = game.fetch(member)?;
    if encounter == Some(id) {
        Ok(member)
    } else {
        Err(misuse(format!("{name} is not in this encounter")))
    }
}
