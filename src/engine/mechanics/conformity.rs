//! Ending what new rules would not have allowed. Hooks run, as for any other ending.

use super::reshaping::{Adjustments, Reshaping};
use super::{consequences, deadlines, effects, items, pausing, pools, present};
use crate::engine::state::{Game, Reason, Result};
use crate::rules::ItemDef;
use crate::world::{Bearer, Holder, ItemId, Key, Realm};

pub fn enforce(game: &Game, reshaping: Reshaping, adjustments: &mut Adjustments) -> Result<()> {
    check_settings(game, adjustments);
    if !reshaping.touches_records(game) {
        return Ok(());
    }
    for bearer in effects::bearers(game) {
        end_excess_effects(game, bearer, adjustments)?;
        pausing::sync(game, bearer)?;
    }
    for id in game.list(Realm::ids::<ItemId>) {
        check_item(game, id, adjustments)?;
    }
    let features = &game.rules.features;
    if features.has_dependents || !features.pools.is_empty() {
        for bearer in game.list(pools::with_stats) {
            pools::sync_all(game, bearer)?;
            consequences::update(game, bearer, true)?;
        }
    }
    Ok(())
}

fn check_settings(game: &Game, adjustments: &mut Adjustments) {
    for (id, own) in game.realm().header().settings.iter() {
        if let Some(Err(cause)) =
            game.rules.packs.settings.get(id).map(|setting| setting.accept(own))
        {
            adjustments
                .note(format!("A value of {id} that was set in play no longer counts: {cause}"));
        }
    }
}

fn end_excess_effects(game: &Game, bearer: Bearer, adjustments: &mut Adjustments) -> Result<()> {
    for id in game.list(|realm| realm.index().effects_on(bearer).collect()) {
        let Ok(effect) = game.fetch(id) else { continue };
        let Some(def) = game.def_of(&effect) else { continue };
        let is_dead = matches!(bearer, Bearer::Character(id) if !game.is_alive(id));
        if is_dead && !def.outlasts_death {
            effects::remove(game, id, Reason::Death)?;
            adjustments
                .note(format!("{} does not outlast death, and has ended on the dead", effect.def));
        } else if !def.fits(bearer) {
            effects::remove(game, id, Reason::Removed)?;
            let (effect, kind) = (&effect.def, Key::from(bearer).noun());
            adjustments
                .note(format!("{effect} has no {kind} among its bearers, and has ended there"));
        } else if let Some(most) = def.most_instances() {
            let twins = effects::of_same_kind(game, def, &effect);
            let excess = twins.len().saturating_sub(most);
            for twin in deadlines::soonest_to_end(game, twins, excess) {
                effects::remove(game, twin, Reason::Replaced)?;
                adjustments.note(format!(
                    "A bearer has at most {most} of {}, so those with the least time left have ended",
                    effect.def
                ));
            }
        }
    }
    Ok(())
}

fn check_item(game: &Game, id: ItemId, adjustments: &mut Adjustments) -> Result<()> {
    let Ok(item) = game.fetch(id) else { return Ok(()) };
    let Some(def) = game.rules.items.get(&item.def) else { return Ok(()) };
    if item.count > 1 && !def.stackable {
        adjustments.note(format!(
            "{} does not stack, but a stack of it stays until it is used up",
            item.def
        ));
    }
    let (Holder::Character(wearer), true) = (item.holder, item.equipped) else { return Ok(()) };
    let is_earlier_rival = |(other, own): &(ItemId, &ItemDef)| *other < id && own.slot == def.slot;
    if def.slot.is_none() || present::equipment(game, wearer.into()).iter().any(is_earlier_rival) {
        items::set_equipped(game, id, false)?;
        adjustments.note(format!("{} has no free slot, and was taken off", item.def));
    }
    Ok(())
}
