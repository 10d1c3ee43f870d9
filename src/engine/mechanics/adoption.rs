//! Bringing a realm's records under a ruleset's ids, versions and periods. No script runs but
//! migrations, so this can be abandoned when one fails.

use std::sync::Arc;

use super::reshaping::{Adjustments, Reshaping};
use super::{deadlines, hooks, migrations, places, pools, ticking};
use crate::engine::state::{Game, Result, Role};
use crate::rules::{ArgumentType, Common, Kind, Ruleset, Versioning};
use crate::world::{
    Bearer, ButtonId, CharacterId, Data, Deadline, DefId, Effect, EffectId, Item, ItemId, Place,
    PlaceId, Realm, Stored, StoredButton, Value,
};

pub fn adopt(game: &Game, reshaping: Reshaping, adjustments: &mut Adjustments) -> Result<()> {
    game.realm_mut().stat_cache.clear();
    adopt_places(game, adjustments)?;
    if reshaping.touches_records(game) {
        adopt_records(game, adjustments)?;
    }
    migrations::run_pending(game, adjustments)
}

fn adopt_records(game: &Game, adjustments: &mut Adjustments) -> Result<()> {
    revise_all::<CharacterId>(game, |character| {
        character.def = character.def.as_ref().map(|def| renamed(game, Kind::Creature, def));
        rename_stats(game, &mut character.stats, adjustments);
        let noticed =
            character.noticed.iter().map(|(id, own)| (current(game, Kind::Stat, id), own.clone()));
        let is_watched =
            |id: &str| game.rules.watched_stats().any(|it| it.common.id.as_str() == id);
        character.noticed = noticed.filter(|(id, _)| is_watched(id)).collect();
        Ok(())
    })?;
    revise_all::<ItemId>(game, |item| adopt_item(game, item, adjustments))?;
    revise_all::<EffectId>(game, |effect| adopt_effect(game, effect, adjustments))?;
    revise_all::<ButtonId>(game, |button| {
        adopt_button(game, button);
        Ok(())
    })?;
    let places = game.list(Realm::ids).into_iter().map(Bearer::Place);
    let world = Bearer::World(game.realm().header().id);
    let bearers = game.list(pools::with_stats).into_iter().chain(places).chain([world]);
    bearers.for_each(|bearer| ticking::sync(game, bearer));
    Ok(())
}

pub fn has_orphans(rules: &Ruleset, realm: &Realm) -> bool {
    realm.all::<EffectId>().any(|effect| !rules.effects.contains_key(&effect.def))
        || realm.all::<ItemId>().any(|item| !rules.items.contains_key(&item.def))
}

/// Changes a copy of each record, and stores those that differ.
fn revise_all<Id: Stored<Record: PartialEq> + Ord>(
    game: &Game,
    mut revise: impl FnMut(&mut Id::Record) -> Result<()>,
) -> Result<()> {
    for id in game.list(Realm::ids::<Id>) {
        let mut record = game.fetch(id)?;
        revise(&mut record)?;
        if game.realm().get(id) != Some(&record) {
            game.realm_mut().put(record);
        }
    }
    Ok(())
}

fn renamed(game: &Game, kind: Kind, id: &DefId) -> DefId {
    game.rules.names.current(kind, id.as_str()).unwrap_or(id).clone()
}

fn current<'a>(game: &'a Game, kind: Kind, id: &'a str) -> &'a str {
    game.rules.names.current(kind, id).map_or(id, DefId::as_str)
}

fn rename_stats(game: &Game, stats: &mut Data, adjustments: &mut Adjustments) {
    for (old, value) in stats.clone().iter() {
        let new = current(game, Kind::Stat, old);
        if new == old {
            continue;
        }
        stats.set(old, None);
        match stats.get(new) {
            None => stats.set(new, Some(value.clone())),
            Some(kept) if kept == value => {}
            Some(_) => adjustments
                .note(format!("A base of {old} was dropped, since its bearer has one of {new}")),
        }
    }
}

pub fn adopt_places(game: &Game, adjustments: &mut Adjustments) -> Result<()> {
    for id in game.list(Realm::ids::<PlaceId>) {
        let Some(old) = game.fetch(id)?.def else { continue };
        let new = renamed(game, Kind::Place, &old);
        if new == old {
            continue;
        }
        let twin = game.realm().place_for(Some(&new));
        match twin {
            Some(twin) => {
                places::merge(game, id, twin)?;
                adjustments.note(format!("All that was in {old} is now in {new}"));
            }
            None => game.edit(id, |place| place.def = Some(new))?,
        }
    }
    let wanted =
        [game.policy.start(&game.rules)].into_iter().chain(game.rules.places.keys().map(Some));
    for def in wanted {
        if game.realm().place_for(def).is_none() {
            let place = Place::new(PlaceId(game.new_id()?), def.cloned());
            game.realm_mut().put(place);
        }
    }
    Ok(())
}

fn adopt_item(game: &Game, item: &mut Item, adjustments: &mut Adjustments) -> Result<()> {
    let old = item.def.clone();
    item.def = renamed(game, Kind::Item, &old);
    rename_stats(game, &mut item.stats, adjustments);
    let Some(def) = game.rules.items.get(&item.def) else {
        game.live().has_orphans = true;
        return Ok(());
    };
    migrate(game, &def.common, &def.versioning, &mut item.fields, &mut item.version)?;
    check_fields(&def.common, &def.versioning, &old, &item.fields, item.version, adjustments);
    Ok(())
}

fn adopt_effect(game: &Game, effect: &mut Effect, adjustments: &mut Adjustments) -> Result<()> {
    let old = effect.def.clone();
    effect.def = renamed(game, Kind::Effect, &old);
    for modifier in effect.improvised.iter_mut().flat_map(|own| &mut Arc::make_mut(own).modifiers) {
        modifier.stat = current(game, Kind::Stat, &modifier.stat).to_owned();
    }
    let Some(def) = game.def_of(effect) else {
        game.live().has_orphans = true;
        effect.ends = Deadline::Paused(deadlines::remaining(game, effect));
        effect.next_tick = None;
        return Ok(());
    };
    if !effect.is_paused() {
        deadlines::run_on(game, effect, def);
    }
    let latest = def.every.map(|every| effect.terms().paused_at.unwrap_or(game.now()) + every);
    effect.next_tick = latest.map(|latest| match effect.next_tick {
        Some(next) if def.speed.is_some() => next,
        next => next.map_or(latest, |next| next.min(latest)),
    });
    migrate(game, &def.common, &def.versioning, &mut effect.fields, &mut effect.version)?;
    check_fields(&def.common, &def.versioning, &old, &effect.fields, effect.version, adjustments);
    Ok(())
}

/// A button holds its command, and each definition among its arguments, as an id.
fn adopt_button(game: &Game, button: &mut StoredButton) {
    button.command = renamed(game, Kind::Command, &button.command);
    for argument in game.rules.commands.get(&button.command).into_iter().flat_map(|def| &def.args) {
        let Some(Value::Text(old)) = button.args.get(&argument.name) else { continue };
        let new = match argument.kind {
            ArgumentType::Definition(kind) => game.rules.names.current(kind, old),
            ArgumentType::Choice => {
                let meanings =
                    Kind::ALL.into_iter().filter_map(|kind| game.rules.names.current(kind, old));
                meanings.min_by_key(|id| id.0 != *old)
            }
            _ => None,
        };
        if let Some(new) = new.filter(|new| new.0 != *old) {
            button.args.set(&argument.name, Some(Value::Text(new.0.clone())));
        }
    }
}

fn migrate(
    game: &Game,
    def: &Common,
    versioning: &Versioning,
    fields: &mut Data,
    version: &mut u32,
) -> Result<()> {
    if *version < versioning.version
        && let Some(script) = &versioning.migrate
    {
        let run = || game.scripts.migrate(game, script, fields, *version);
        if let Some(migrated) = hooks::call(game, script, Role::ReadOnly, &[], run)? {
            // Fields that the definition has dropped have had their chance.
            let kept = migrated.iter().filter(|(name, _)| def.fields.get(name).is_some());
            *fields = kept.map(|(name, value)| (name, value.clone())).collect();
        }
    }
    // Newer fields keep their version, so that going forward again does not migrate them twice.
    if *version < versioning.version || fields.is_empty() {
        *version = versioning.version;
    }
    Ok(())
}

/// Tells of stored fields that a merge, or a return to an older version, has left behind.
fn check_fields(
    def: &Common,
    versioning: &Versioning,
    old: &DefId,
    fields: &Data,
    version: u32,
    adjustments: &mut Adjustments,
) {
    let (id, now) = (&def.id, versioning.version);
    for name in fields.names() {
        let is_declared = def.fields.get(name).is_some();
        if version > now {
            let fate = if is_declared { "is read as it is" } else { "is kept but not read" };
            let field = format!("the field {name}, stored by version {version}");
            adjustments.warn(id, format!("{id} is at version {now}, so {field}, {fate}"));
        } else if old != id && !is_declared {
            let fate = format!("the value that {old} stored is kept but not read");
            adjustments.warn(id, format!("{id} has no field {name}, so {fate}"));
        } else if versioning.migrate.is_some() && !is_declared {
            // It may have been set during a return to an older version.
            adjustments
                .note(format!("{id} has no field {name}, so its value is kept but not read"));
        }
    }
}
