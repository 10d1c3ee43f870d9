//! Stats that are spent and come back. A pool without a base of its own is full, and has no timer.

use super::{hooks, names, stats, timers};
use crate::engine::state::{Arg, Game, Result, Role, decline, misuse};
use crate::message::{Phrase, phrase};
use crate::rules::{Hook, Occasion, StatDef};
use crate::world::{Bearer, CharacterId, ItemId, Realm, Value};

/// For any stat. None goes back to the default.
pub fn set_base(game: &Game, bearer: Bearer, stat: &StatDef, base: Option<f64>) -> Result<()> {
    let (id, base) = (stat.common.id.as_str(), base.map(Value::Number));
    match bearer {
        Bearer::Character(character) => game.edit(character, |own| own.stats.set(id, base))?,
        Bearer::Item(item) => game.edit(item, |own| own.stats.set(id, base))?,
        Bearer::Place(_) | Bearer::World(_) => {
            return Err(misuse("only characters and items have stats"));
        }
    }
    sync(game, bearer, stat)
}

/// Starts or stops the timers of all of a bearer's pools.
pub fn sync_all(game: &Game, bearer: Bearer) -> Result<()> {
    game.rules.pools().try_for_each(|(stat, _)| sync(game, bearer, stat))
}

fn sync(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<()> {
    let Some(def) = stat.pool.as_ref().and_then(|pool| pool.timer.as_ref()) else { return Ok(()) };
    let is_dead = matches!(bearer, Bearer::Character(id) if !game.is_alive(id));
    let regains = !is_dead && stats::own_base(game, bearer, stat).is_some();
    match timers::find(game, bearer.into(), &def.id) {
        None if regains => timers::set(game, bearer.into(), def.id.clone(), None, None)?,
        Some(timer) if !regains => game.realm_mut().delete(timer.id),
        _ => {}
    }
    Ok(())
}

/// Stays between empty and full, and returns the change that was made.
pub fn gain(game: &Game, bearer: Bearer, stat: &StatDef, amount: f64) -> Result<f64> {
    let (capacity, before) =
        (stats::capacity(game, bearer, stat)?, stats::base(game, bearer, stat)?);
    let after = (before + amount).min(capacity).max(0.0);
    let base = (after < capacity).then_some(after);
    if base != stats::own_base(game, bearer, stat) {
        set_base(game, bearer, stat, base)?;
    }
    Ok(after - before)
}

/// Refuses if there is too little, in the words of `on_shortage` if that has any.
pub fn pay(game: &Game, bearer: Bearer, stat: &StatDef, cost: f64) -> Result<()> {
    stats::capacity(game, bearer, stat)?;
    let left = stats::value(game, bearer, stat)?;
    if left >= cost {
        return gain(game, bearer, stat, -cost).map(drop);
    }
    for script in stat.common.hooks.get(Hook::Shortage) {
        hooks::run_as(game, script, Role::Guard, &[bearer.into(), Arg::Number(cost)])?;
    }
    let (name, pool) = (names::of_bearer(game, bearer)?, Phrase::term(&*stat.common.name));
    Err(decline(phrase!(
        "That takes {cost} {pool}, and {name} has {left}.",
        cost,
        pool,
        name,
        left
    )))
}

/// When its timer falls due.
pub fn regain(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<()> {
    let Some(pool) = &stat.pool else { return Ok(()) };
    let amount = hooks::amount(game, &pool.regain, &[bearer.into()])?;
    gain(game, bearer, stat, amount.unwrap_or(0.0))?;
    sync(game, bearer, stat)
}

/// Fills the pools that wait for an occasion: of one bearer and what it carries, or of everything.
pub fn refill(game: &Game, subject: Option<Bearer>, occasion: &Occasion) -> Result<()> {
    for (stat, _) in game.rules.pools().filter(|(_, pool)| pool.refill_on.contains(occasion)) {
        let bearers = game.list(|realm| match subject {
            Some(Bearer::Place(_) | Bearer::World(_)) => Vec::new(),
            Some(own) => realm.contents(own).into_iter().map(Bearer::from).chain([own]).collect(),
            None => with_stats(realm),
        });
        for bearer in bearers.into_iter().filter(|&it| stats::own_base(game, it, stat).is_some()) {
            set_base(game, bearer, stat, None)?;
        }
    }
    Ok(())
}

/// Every character and every item.
pub fn with_stats(realm: &Realm) -> Vec<Bearer> {
    let characters = realm.ids::<CharacterId>().into_iter().map(Bearer::from);
    characters.chain(realm.ids::<ItemId>().into_iter().map(Bearer::from)).collect()
}
