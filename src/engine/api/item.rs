use mlua::{Lua, Result, Table};

use super::class::{Builder, Class};
use super::convert::{Count, Name, Options, Word};
use super::handle::{Handle, Subject};
use super::{bearer, owner};
use crate::engine::Game;
use crate::engine::mechanics::EffectRef;
use crate::rules::{ItemDef, Kind};
use crate::world::*;

pub fn class(lua: &Lua) -> Result<Class> {
    let mut class = Builder::<ItemId>::new(lua, "ItemInstance");
    owner::add_members(&mut class);
    bearer::add_members(&mut class);
    add_holder_members(&mut class);

    class.get("kind", |_, _| Ok("item"));
    class.get("name", |game, id| game.item_name(id));
    class.set("name", |game, id, name: Option<Name>| {
        game.edit(id, |item| item.name = name.map(|name| name.0))
    });
    class.get("count", |game, id| game.read(id, |item| item.count));
    class.get("holder", |game, id| game.read(id, |item| item.holder));
    class.get("equipped", |game, id| game.read(id, |item| item.equipped));
    class.get("definition", |game, id| game.definition(Kind::Item, &game.fetch(id)?.def));
    class.get("fields", |game, id| all_fields(game, &Handle::Record(id.into())));

    class.action("move", |game, id, (to, count): (Holder, Option<Count>)| {
        game.move_item(id, to, count.map(|count| count.0))
    });
    class.action("spend", |game, id, count: Option<Count>| {
        game.spend(id, count.map_or(1, |count| count.0))
    });
    class.action("delete", |game, id, ()| game.spend(id, game.fetch(id)?.count));
    class.action("equip", |game, id, ()| game.set_equipped(id, true));
    class.action("unequip", |game, id, ()| game.set_equipped(id, false));
    class.action("use", |game, id, (user, target): (CharacterId, Option<CharacterId>)| {
        game.use_item(id, user, target.unwrap_or(user))
    });
    class.query("cures", |game, id, effect: EffectRef| {
        let (item, effect) = (
            game.rules.items.get(&game.fetch(id)?.def),
            game.rules.effects.get(&game.effect_record(&effect)?.def),
        );
        Ok(item.zip(effect).is_some_and(|(item, effect)| item.cures(effect)))
    });
    class.finish()
}

/// Every field's present value, whatever its name.
pub fn all_fields(game: &Game, handle: &Handle) -> Result<mlua::Value> {
    let fields = handle.fields(game).map(|(def, own)| def.fields.overlaid(&own));
    game.to_lua(Some(&Value::Map(fields.unwrap_or_default())))
}

/// What characters, places and items have because they hold items.
pub fn add_holder_members<This: Subject + Into<Key>>(class: &mut Builder<This>) {
    class.query("items", |game, this, selector: Option<Word>| {
        let id = selector.as_ref().and_then(|word| game.find(Kind::Item, &word.0));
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
            let def: &ItemDef = &game.rules.items[game.resolve(Kind::Item, &id)?];
            let options = Options::new(options, &["name", "fields"])?;
            let holder = Holder::live(game, &Handle::Record(this.into()))?;
            let name = options.get::<Name>("name")?.map(|name| name.0);
            game.give(
                holder,
                def,
                count.map_or(1, |count| count.0),
                name,
                options.fields(&def.common)?,
            )
        },
    );
}
