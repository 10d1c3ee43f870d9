//! Making, moving, equipping and spending items.

use std::sync::Arc;

use super::costs::Priced;
use super::{deletion, history, hooks, names, pools, present, ticking};
use crate::engine::state::{Arg, Error, Game, Result, Role, decline};
use crate::limits;
use crate::message::phrase;
use crate::protocol::Refusal;
use crate::rules::{Hook, ItemDef, StatDef};
use crate::world::{Bearer, CharacterId, Data, Holder, Item, ItemId, Key, TickCounter};

/// Returns the stack that the new items are in, or the last of them if they do not stack.
pub fn give(
    game: &Game,
    holder: Holder,
    def: &ItemDef,
    count: i64,
    name: Option<Arc<str>>,
    fields: Data,
) -> Result<ItemId> {
    let (records, each) = if def.stackable { (1, count) } else { (count, 1) };
    if records > 1 {
        check_room(game, holder, records as usize, 0)?;
    }
    let mut last = ItemId(0);
    history::changes_hands(game, &def.common.id, count, None, Some(holder))?;
    for _ in 0..records {
        let item = Item::new(
            ItemId(game.new_id()?),
            def.common.id.clone(),
            def.versioning.version,
            holder,
        );
        last = settle_item(
            game,
            Item { count: each, name: name.clone(), fields: fields.clone(), ..item },
        )?;
    }
    Ok(last)
}

/// Moves some of a stack or all of it, and returns the stack that it is in afterwards.
pub fn move_item(game: &Game, id: ItemId, to: Holder, count: Option<i64>) -> Result<ItemId> {
    // Taking it off runs a hook, so everything is checked after that.
    if game.read(id, |item| item.holder != to && count.is_none_or(|count| count == item.count))? {
        set_equipped(game, id, false)?;
    }
    let item = game.fetch(id)?;
    let count = count.unwrap_or(item.count);
    check_enough(game, &item, count)?;
    if item.holder == to {
        return Ok(id);
    }
    if let Holder::Item(container) = to
        && (container == id
            || game.realm().holders(container).any(|holder| holder == Holder::Item(id)))
    {
        return Err(decline(phrase!("An item cannot hold itself.")));
    }
    history::changes_hands(game, &item.def, count, Some(item.holder), Some(to))?;
    if count < item.count {
        let part = Item {
            id: ItemId(game.new_id()?),
            holder: to,
            count,
            equipped: false,
            counter: TickCounter::default(),
            ..item
        };
        let moved = settle_item(game, part)?;
        game.edit(id, |item| item.count -= count)?;
        pools::sync_all(game, moved.into())?;
        return Ok(moved);
    }
    let moved = settle_item(game, Item { holder: to, equipped: false, ..item })?;
    let carried = game.list(|realm| realm.contents(moved)).into_iter().chain([moved]);
    carried.for_each(|item| ticking::sync(game, Bearer::Item(item)));
    Ok(moved)
}

/// Stores an item with its holder, as part of a stack where one is just like it.
fn settle_item(game: &Game, item: Item) -> Result<ItemId> {
    let Some(stack) = stack_for(game, &item) else {
        let depth = |id| game.realm().holders(id).count();
        let deepest = game
            .list(|realm| realm.contents(item.id))
            .last()
            .map_or(0, |&inner| depth(inner) - depth(item.id));
        check_room(game, item.holder, 1, deepest)?;
        let id = item.id;
        game.realm_mut().put(item);
        return Ok(id);
    };
    game.edit(stack, |stack| stack.count += item.count)?;
    if game.exists(item.id) {
        game.realm_mut().delete(item.id);
    }
    Ok(stack)
}

fn stack_for(game: &Game, item: &Item) -> Option<ItemId> {
    let realm = game.realm();
    let index = realm.index();
    let is_plain = |item: &Item| {
        let has_more = index.effects_on(item.id).next().is_some()
            || index.items_of(item.id).next().is_some()
            || index.timers_of(item.id).next().is_some();
        !item.equipped && !has_more
    };
    let is_alike = |other: &&Item| {
        (&other.def, &other.name, &other.fields, &other.stats, &other.data)
            == (&item.def, &item.name, &item.fields, &item.stats, &item.data)
            && other.count + item.count <= limits::NUMBER
            && is_plain(other)
    };
    let stacks = game.rules.items.get(&item.def).is_some_and(|def| def.stackable) && is_plain(item);
    index
        .items_of(item.holder)
        .filter(|_| stacks)
        .flat_map(|id| realm.get(id))
        .find(is_alike)
        .map(|stack| stack.id)
}

fn check_room(game: &Game, holder: Holder, records: usize, nested: usize) -> Result<()> {
    let realm = game.realm();
    if !realm.contains(holder) {
        return Err(Error::Gone(holder.into()));
    }
    if realm.index().items_of(holder).count() + records > limits::ITEMS_PER_HOLDER {
        return Err(decline(phrase!(
            "There is no room: nothing holds more than {most} stacks of items.",
            most = limits::ITEMS_PER_HOLDER
        )));
    }
    match holder {
        Holder::Item(container)
            if realm.holders(container).count() + nested >= limits::ITEM_NESTING =>
        {
            Err(decline(phrase!("Items nest at most {most} deep.", most = limits::ITEM_NESTING)))
        }
        _ => Ok(()),
    }
}

fn check_enough(game: &Game, item: &Item, count: i64) -> Result<()> {
    if count > item.count {
        return Err(decline(phrase!(
            "That takes {count} of {item}, and there are only {left}.",
            count,
            item = names::of_item(game, item.id)?,
            left = item.count
        )));
    }
    Ok(())
}

pub fn spend(game: &Game, id: ItemId, count: i64) -> Result<()> {
    let item = game.fetch(id)?;
    check_enough(game, &item, count)?;
    history::changes_hands(game, &item.def, count, Some(item.holder), None)?;
    if count < item.count {
        return game.edit(id, |item| item.count -= count);
    }
    set_equipped(game, id, false)?;
    deletion::before_deleting(game, id.into())?;
    if game.exists(id) {
        deletion::delete(game, id.into())?;
    }
    Ok(())
}

/// Equipping takes off whatever is in the same slot.
pub fn set_equipped(game: &Game, id: ItemId, equipped: bool) -> Result<()> {
    let item = game.fetch(id)?;
    if item.equipped == equipped {
        return Ok(());
    }
    let def = game.rules.items.get(&item.def);
    let slot = def.and_then(|def| def.slot.as_ref());
    let (Holder::Character(wearer), true) = (item.holder, slot.is_some() || !equipped) else {
        return Err(decline(phrase!(
            "{item} cannot be equipped.",
            item = names::of_item(game, id)?
        )));
    };
    for (other, other_def) in present::equipment(game, Bearer::Character(wearer)) {
        if equipped && other_def.slot.as_ref() == slot && game.exists(other) {
            set_equipped(game, other, false)?;
        }
    }
    game.edit(id, |item| item.equipped = equipped && item.holder == Holder::Character(wearer))?;
    let hook = if equipped { Hook::Equip } else { Hook::Unequip };
    hooks::run(
        game,
        def.into_iter().flat_map(|def| def.common.hooks.get(hook)),
        &[id.into(), wearer.into()],
    )
}

/// Pays for a use, and runs `on_use`. If that fails, so does the use.
pub fn use_item(game: &Game, id: ItemId, user: CharacterId, target: CharacterId) -> Result<()> {
    let (def, name) = (game.rules.items.get(&game.fetch(id)?.def), names::of_item(game, id)?);
    let records = [Key::from(id), user.into(), target.into()];
    if let Some(def) = def {
        let has_own = |pool: &StatDef| def.stats.get(pool.common.id.as_str()).is_some();
        let payer = |pool: &StatDef| if has_own(pool) { id.into() } else { user.into() };
        Priced::from(def).pay(game, user, payer, &records.map(Arg::Record))?;
    }
    for script in def.into_iter().flat_map(|def| def.common.hooks.get(Hook::Use)) {
        let are_there = records.iter().all(|&key| game.exists(key));
        if are_there && !hooks::run_as(game, script, Role::Guard, &records.map(Arg::Record))? {
            let text = phrase!("{name} does not work: its script failed. Nothing was spent.", name);
            return Err(Error::refused(Refusal::Fault, text));
        }
    }
    Ok(())
}
