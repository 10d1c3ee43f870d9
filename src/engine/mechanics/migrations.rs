//! A pack's own migrations, each of which runs once in a realm.

use super::reshaping::Adjustments;
use super::{hooks, timers};
use crate::engine::state::{Arg, Game, Result, Role};
use crate::rules::{Migrated, Migration, Script};
use crate::world::{
    CharacterId, EffectId, ItemId, Key, PlaceId, PlayerId, Realm, Stored, TimerId, Value,
};

/// Stops at the first failure, which has been reported. The caller then abandons the step.
pub fn run_pending(game: &Game, adjustments: &mut Adjustments) -> Result<()> {
    for migration in game.rules.migrations() {
        if game.realm().header().migrated.get(migration.id.as_str()).is_some() {
            continue;
        }
        for (what, script) in &migration.steps {
            if !run_step(game, migration.id.pack(), *what, script)? {
                return Ok(());
            }
        }
        mark(game, migration);
        adjustments.note(format!("A world or table has run the migration {}", migration.id));
    }
    Ok(())
}

/// A new realm has nothing to migrate.
pub fn skip_all(game: &Game) {
    game.rules.migrations().into_iter().for_each(|migration| mark(game, migration));
}

fn mark(game: &Game, migration: &Migration) {
    let id = migration.id.as_str();
    game.realm_mut().edit_header(|header| header.migrated.set(id, Some(Value::Bool(true))));
}

fn run_step(game: &Game, pack: &str, what: Migrated, script: &Script) -> Result<bool> {
    fn keys<Id: Stored + Ord>(realm: &Realm) -> Vec<Key> {
        realm.ids::<Id>().into_iter().map(Id::into).collect()
    }
    let run = |args: &[Arg]| hooks::run_as(game, script, Role::Hook, args);
    let records = game.list(match what {
        Migrated::World => return run(&[]),
        Migrated::Places => keys::<PlaceId>,
        Migrated::Players => keys::<PlayerId>,
        Migrated::Characters => keys::<CharacterId>,
        Migrated::Items => keys::<ItemId>,
        Migrated::Effects => keys::<EffectId>,
        Migrated::Timers => keys::<TimerId>,
    });
    for key in records.into_iter().filter(|&key| game.exists(key)) {
        let is_done = match key {
            Key::Timer(id) => {
                let timer = game.fetch(id)?;
                let owner = match timer.owner {
                    Key::Realm(_) => Arg::Stored(None),
                    owner => owner.into(),
                };
                let name = Arg::Word(timer.name.bare().rsplit('/').next().unwrap_or_default());
                let left = Arg::Number(timers::time_left(game, &timer).seconds());
                timer.name.pack() != pack
                    || run(&[owner, name, left, Arg::Stored(timer.payload.as_ref())])?
            }
            key => run(&[key.into()])?,
        };
        if !is_done {
            return Ok(false);
        }
    }
    Ok(true)
}
