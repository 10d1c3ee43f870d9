//! Making, moving, equipping and spending items.

use std::sync::Arc;

use mlua::Result;

use crate::engine::Game;
use crate::engine::calls::Role;
use crate::engine::speech::refusal;
use crate::limits;
use crate::rules::{Hook, ItemDef, Kind};
use crate::world::*;

impl Game {
    /// Returns the stack that the new items are in, or the last of them if they do not stack.
    pub(in crate::engine) fn give(
        &self,
        holder: Holder,
        def: &ItemDef,
        count: i64,
        name: Option<Arc<str>>,
        fields: Data,
    ) -> Result<ItemId> {
        let (records, each) = if def.stackable { (1, count) } else { (count, 1) };
        if records > 1 {
            self.check_room(holder, records as usize, 0)?;
        }
        let mut last = ItemId(0);
        for _ in 0..records {
            last = self.settle_item(Item {
                id: ItemId(self.new_id()?),
                def: def.common.id.clone(),
                holder,
                count: each,
                equipped: false,
                name: name.clone(),
                fields: fields.clone(),
                version: def.versioning.version,
                rhythm: Rhythm::default(),
                stats: Data::default(),
                data: Data::default(),
            })?;
        }
        Ok(last)
    }

    /// Moves some of a stack or all of it, and returns the stack that it is in afterwards.
    pub(in crate::engine) fn move_item(
        &self,
        id: ItemId,
        to: Holder,
        count: Option<i64>,
    ) -> Result<ItemId> {
        // Taking it off runs a hook, so everything is checked after that.
        if self
            .read(id, |item| item.holder != to && count.is_none_or(|count| count == item.count))?
        {
            self.set_equipped(id, false)?;
        }
        let item = self.fetch(id)?;
        let count = count.unwrap_or(item.count);
        self.check_enough(&item, count)?;
        if item.holder == to {
            return Ok(id);
        }
        if let Holder::Item(container) = to
            && (container == id
                || self.realm().holders(container).any(|holder| holder == Holder::Item(id)))
        {
            return Err(refusal("An item cannot hold itself."));
        }
        if count < item.count {
            let part = Item {
                id: ItemId(self.new_id()?),
                holder: to,
                count,
                equipped: false,
                rhythm: Rhythm::default(),
                ..item
            };
            let moved = self.settle_item(part)?;
            self.edit(id, |item| item.count -= count)?;
            return Ok(moved);
        }
        let moved = self.settle_item(Item { holder: to, equipped: false, ..item })?;
        let carried = self.list(|realm| realm.contents(moved)).into_iter().chain([moved]);
        carried.for_each(|item| self.sync_rhythm(Bearer::Item(item)));
        Ok(moved)
    }

    /// Stores an item with its holder, as part of a stack where one is just like it.
    fn settle_item(&self, item: Item) -> Result<ItemId> {
        let Some(stack) = self.stack_for(&item) else {
            let depth = |id| self.realm().holders(id).count();
            let deepest = self
                .list(|realm| realm.contents(item.id))
                .last()
                .map_or(0, |&inner| depth(inner) - depth(item.id));
            self.check_room(item.holder, 1, deepest)?;
            let id = item.id;
            self.realm_mut().put(item);
            return Ok(id);
        };
        self.edit(stack, |stack| stack.count += item.count)?;
        if self.exists(item.id) {
            self.realm_mut().delete(item.id);
        }
        Ok(stack)
    }

    fn stack_for(&self, item: &Item) -> Option<ItemId> {
        let realm = self.realm();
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
        let stacks =
            self.rules.items.get(&item.def).is_some_and(|def| def.stackable) && is_plain(item);
        index
            .items_of(item.holder)
            .filter(|_| stacks)
            .flat_map(|id| realm.get(id))
            .find(is_alike)
            .map(|stack| stack.id)
    }

    fn check_room(&self, holder: Holder, records: usize, nested: usize) -> Result<()> {
        let realm = self.realm();
        if !realm.contains(holder) {
            return Err(crate::engine::game::gone(holder.into()));
        }
        if realm.index().items_of(holder).count() + records > limits::ITEMS_PER_HOLDER {
            return Err(refusal(format!(
                "There is no room: nothing holds more than {} stacks of items.",
                limits::ITEMS_PER_HOLDER
            )));
        }
        match holder {
            Holder::Item(container)
                if realm.holders(container).count() + nested >= limits::ITEM_NESTING =>
            {
                Err(refusal(format!("Items nest at most {} deep.", limits::ITEM_NESTING)))
            }
            _ => Ok(()),
        }
    }

    fn check_enough(&self, item: &Item, count: i64) -> Result<()> {
        if count > item.count {
            return Err(refusal(format!(
                "That takes {count} of {}, and there are only {}.",
                self.item_name(item.id)?,
                item.count
            )));
        }
        Ok(())
    }

    pub(in crate::engine) fn spend(&self, id: ItemId, count: i64) -> Result<()> {
        let item = self.fetch(id)?;
        self.check_enough(&item, count)?;
        if count < item.count {
            return self.edit(id, |item| item.count -= count);
        }
        self.set_equipped(id, false)?;
        if self.exists(id) {
            self.delete_with_belongings(id.into());
        }
        Ok(())
    }

    /// Equipping takes off whatever is in the same slot.
    pub(in crate::engine) fn set_equipped(&self, id: ItemId, equipped: bool) -> Result<()> {
        let item = self.fetch(id)?;
        if item.equipped == equipped {
            return Ok(());
        }
        let def = self.rules.items.get(&item.def);
        let slot = def.and_then(|def| def.slot.as_ref());
        let (Holder::Character(wearer), true) = (item.holder, slot.is_some() || !equipped) else {
            return Err(refusal(format!("{} cannot be equipped.", self.item_name(id)?)));
        };
        for (other, other_def) in self.equipment(Bearer::Character(wearer)) {
            if equipped && other_def.slot.as_ref() == slot && self.exists(other) {
                self.set_equipped(other, false)?;
            }
        }
        self.edit(id, |item| item.equipped = equipped && item.holder == Holder::Character(wearer))?;
        let hook = if equipped { Hook::Equip } else { Hook::Unequip };
        self.call_hooks(def.into_iter().flat_map(|def| def.common.hooks.get(hook)), (id, wearer))
    }

    /// Runs `on_use`. If that fails, so does the use: nothing is spent on a broken script.
    pub(in crate::engine) fn use_item(
        &self,
        id: ItemId,
        user: CharacterId,
        target: CharacterId,
    ) -> Result<()> {
        let (def, name) = (self.rules.items.get(&self.fetch(id)?.def), self.item_name(id)?);
        for script in def.into_iter().flat_map(|def| def.common.hooks.get(Hook::Use)) {
            if self.exists(id)
                && self
                    .call(script, Role::Guard, None, |hook| hook.call::<()>((id, user, target)))?
                    .is_none()
            {
                return Err(refusal(format!(
                    "{name} does not work: its script failed. Nothing was spent."
                )));
            }
        }
        Ok(())
    }

    pub(in crate::engine) fn item_name(&self, id: ItemId) -> Result<String> {
        self.read(id, |item| {
            item.name.as_deref().unwrap_or(self.rules.name_of(Kind::Item, &item.def)).to_owned()
        })
    }
}
