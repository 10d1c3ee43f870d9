use mlua::{Lua, Table};

use super::class::{Builder, Class};
use super::convert::{Count, Name, Options, Word};
use super::handle::Handle;
use super::subject::Subject;
use super::{bearer, definitions, fields, owner, scope, stats};
use crate::engine::mechanics::{items, names};
use crate::engine::state::EffectRef;
use crate::rules::{ItemDef, Kind};
use crate::world::{CharacterId, Holder, Item, ItemId, Key};

pub fn class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<ItemId>::new(lua, "ItemInstance");
    owner::add_members(&mut class);
    bearer::add_members(&mut class);
    stats::add_members(&mut class);
    add_holder_members(&mut class);

    class.get("kind", |_, _| Ok("item"));
    class.get("name", |game, id| Ok(names::of_item(game, id)?.to_string()));
    class.set("name", |game, id, name: Option<Name>| {
        game.edit(id, |item| item.name = name.map(|name| name.0))
    });
    class.get("count", |game, id| game.read(id, |item| item.count));
    class.get("holder", |game, id| game.read(id, |item| item.holder));
    class.get("equipped", |game, id| game.read(id, |item| item.equipped));
    class.get("definition", |game, id| definitions::table(game, Kind::Item, &game.fetch(id)?.def));
    class.get("fields", |game, id| fields::all(game, &Handle::Record(id.into())));

    class.action("move", |game, id, (to, count): (Holder, Option<Count>)| {
        items::move_item(game, id, to, count.map(|count| count.0))
    });
    class.action("spend", |game, id, count: Option<Count>| {
        items::spend(game, id, count.map_or(1, |count| count.0))
    });
    class.action("delete", |game, id, ()| items::spend(game, id, game.fetch(id)?.count));
    class.action("equip", |game, id, ()| items::set_equipped(game, id, true));
    class.action("unequip", |game, id, ()| items::set_equipped(game, id, false));
    class.action("use", |game, id, (user, target): (CharacterId, Option<CharacterId>)| {
        items::use_item(game, id, user, target.unwrap_or(user))
    });
    class.query("cures", |game, id, effect: EffectRef| {
        let (item, effect) = (
            game.rules.items.get(&game.fetch(id)?.def),
            game.rules.effects.get(&game.fetch_effect(effect)?.def),
        );
        Ok(item.zip(effect).is_some_and(|(item, effect)| item.cures(effect)))
    });
    class.finish()
}

/// What characters, places and items have because they hold items.
pub fn add_holder_members<This: Subject + Into<Key>>(class: &mut Builder<This>) {
    class.query("items", |game, this, selector: Option<Word>| {
        let id = selector.as_ref().and_then(|word| scope::find(game, Kind::Item, &word.0));
        let is_selected = |item: &Item| {
            let has_tag = |tag: &str| {
                game.rules.items.get(&item.def).is_some_and(|def| def.common.has_tag(tag))
            };
            selector.as_ref().is_none_or(|word| Some(&item.def) == id || has_tag(&word.0))
        };
        Ok(game.list(|realm| {
            realm
                .index()
                .items_of(this)
                .filter(|&item| realm.get(item).is_some_and(is_selected))
                .collect()
        }))
    });
    class.action(
        "give",
        |game, this, (Word(id), count, options): (Word, Option<Count>, Option<Table>)| {
            let def: &ItemDef = &game.rules.items[scope::resolve(game, Kind::Item, &id)?];
            let options = Options::new(options, &["name", "fields"])?;
            let holder = Holder::live(game, &Handle::Record(this.into()))?;
            let name = options.get::<Name>("name")?.map(|name| name.0);
            items::give(
                game,
                holder,
                def,
                count.map_or(1, |count| count.0),
                name,
                options.fields(&def.common)?,
            )
        },
    );
}
