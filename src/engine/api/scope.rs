//! What a name means to the file that is calling the host.

use itertools::Itertools;

use super::crossing::lua;
use crate::engine::mechanics::costs::Priced;
use crate::engine::mechanics::timers;
use crate::engine::state::{Game, Result, misuse};
use crate::message::words;
use crate::rules::{CONSOLE_FILE, CommandDef, EffectDef, Kind, StatDef, TimerDef};
use crate::world::{DefId, Key};

pub fn calling_pack(game: &Game) -> &str {
    crate::rules::calling_pack(lua(game), &game.rules.packs).unwrap_or_else(|| running_pack(game))
}

fn running_pack(game: &Game) -> &str {
    game.running_file()
        .and_then(|file| game.rules.packs.find(file.split_once('/')?.0))
        .unwrap_or_default()
}

/// A library that does not know the name got it from the running hook, whose pack is tried next.
pub fn find<'a>(game: &'a Game, kind: Kind, name: &str) -> Option<&'a DefId> {
    let names = &game.rules.names;
    names
        .find(kind, name, calling_pack(game))
        .or_else(|| names.find(kind, name, running_pack(game)))
        .or_else(|| further_packs(game).find_map(|pack| names.find(kind, name, pack)))
}

/// The console sees every pack, those that load last first. A pack's script sees no further ones.
pub fn further_packs(game: &Game) -> impl Iterator<Item = &str> {
    let file = game.running_file().and_then(|file| file.split_once('/'));
    let is_console = file.is_some_and(|(_, name)| name == CONSOLE_FILE);
    game.rules.packs.in_load_order().rev().take_while(move |_| is_console)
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

/// For a button, which may have come through an event from a pack that the sender does not see.
pub fn command_anywhere<'a>(game: &'a Game, name: &str) -> Result<&'a CommandDef> {
    command(game, name).or_else(|error| {
        let all = game.rules.commands.values().filter(|it| it.verb() == name && !it.is_shadowed);
        all.exactly_one().map_err(|_| error)
    })
}

/// The command of this name, or else the item.
pub fn priced<'a>(game: &'a Game, name: &str) -> Result<Priced<'a>> {
    match find(game, Kind::Item, name).filter(|_| find(game, Kind::Command, name).is_none()) {
        Some(id) => Ok(Priced::from(&game.rules.items[id])),
        None => command(game, name).map(Priced::from),
    }
}

/// A timer of an effect's own definition. For any other owner, one that the calling pack or a
/// dependency of it declares. With `or_running`, also one that has outlived its handler.
pub fn timer(game: &Game, owner: Key, name: &str, or_running: bool) -> Result<DefId> {
    let (declared, ids, who): (Vec<&TimerDef>, Vec<DefId>, _) = match owner {
        Key::Effect(id) => {
            let def = game.read_effect(id, |own| own.def.clone())?;
            let declared = game.rules.effects.get(&def).into_iter().flat_map(|def| &def.timers);
            (declared.collect(), vec![EffectDef::timer_id(&def, name)], format!("{def} has no"))
        }
        _ => {
            let nearest_first = game.rules.packs.rings(calling_pack(game)).iter().flatten();
            let packs = nearest_first.map(String::as_str).chain(further_packs(game));
            let ids = packs.map(|pack| DefId::new(pack, name)).collect();
            (game.rules.shared_timers().collect(), ids, "no rule has".into())
        }
    };
    let found = ids.iter().find_map(|id| {
        let renamed = || declared.iter().find(|def| def.aliases.contains(id));
        declared.iter().find(|def| def.id == *id).or_else(renamed)
    });
    let running = || ids.iter().find(|id| or_running && timers::find(game, owner, id).is_some());
    found.map(|def| &def.id).or_else(running).cloned().ok_or_else(|| {
        let names = declared.iter().filter_map(|def| def.id.bare().rsplit('/').next());
        let hint = words::nearest(name, names).map(|near| format!(" Did you mean {near}?"));
        misuse(format!("{who} {} under timers.{}", words::quote(name), hint.unwrap_or_default()))
    })
}
