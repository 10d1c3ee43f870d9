//! What a name means to the file that is calling the host.

use super::crossing::lua;
use crate::engine::state::{Game, Result, misuse};
use crate::message::words;
use crate::rules::{CommandDef, EffectDef, Kind, StatDef};
use crate::world::DefId;

pub fn calling_pack(game: &Game) -> &str {
    crate::rules::calling_pack(lua(game), &game.rules.packs).unwrap_or_else(|| running_pack(game))
}

fn running_pack(game: &Game) -> &str {
    game.step()
        .stack
        .running_pack()
        .and_then(|pack| game.rules.packs.find(pack))
        .unwrap_or_default()
}

/// A library that does not know the name got it from the running hook, whose pack is tried next.
pub fn find<'a>(game: &'a Game, kind: Kind, name: &str) -> Option<&'a DefId> {
    let names = &game.rules.names;
    names
        .find(kind, name, calling_pack(game))
        .or_else(|| names.find(kind, name, running_pack(game)))
}

pub fn resolve<'a>(game: &'a Game, kind: Kind, name: &str) -> Result<&'a DefId> {
    match find(game, kind, name) {
        Some(id) => Ok(id),
        None => Ok(game.rules.names.resolve(kind, name, calling_pack(game))?),
    }
}

pub fn effect<'a>(game: &'a Game, name: &str) -> Result<&'a EffectDef> {
    Ok(&game.rules.effects[resolve(game, Kind::Effect, name)?])
}

pub fn stat<'a>(game: &'a Game, name: &str) -> Result<&'a StatDef> {
    Ok(&game.rules.stats[resolve(game, Kind::Stat, name)?])
}

pub fn command<'a>(game: &'a Game, name: &str) -> Result<&'a CommandDef> {
    let id = resolve(game, Kind::Command, name)?;
    game.rules
        .commands
        .get(id)
        .ok_or_else(|| misuse(format!("this kind of world has no command {id}")))
}

/// A timer that the calling pack, or one that it depends on, handles.
pub fn timer(game: &Game, name: &str) -> Result<DefId> {
    let nearest_first = game.rules.packs.rings(calling_pack(game)).iter().flatten();
    let found = nearest_first.map(|pack| DefId::new(pack, name)).find_map(|id| {
        let renamed = || game.rules.all_timers().find(|def| def.aliases.contains(&id));
        game.rules.all_timers().find(|def| def.id == id).or_else(renamed)
    });
    found.map(|def| def.id.clone()).ok_or_else(|| {
        let near = words::nearest(name, game.rules.all_timers().map(|def| def.id.bare()));
        let hint = near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
        misuse(format!("no rule has {} under timers.{hint}", words::quote(name)))
    })
}
