use mlua::{Lua, Table, Value as LuaValue};

use super::class::{Builder, Class};
use super::convert::{Amount, DurationText, Name, Number, Word};
use super::{bearer, definitions, item, owner, scope, stats, text};
use crate::engine::mechanics::{characters, health, players};
use crate::message::Importance;
use crate::rules::{Kind, ScriptValue};
use crate::world::{CharacterId, Millis, PlaceId};

pub fn class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<CharacterId>::new(lua, "Character");
    owner::add_members(&mut class);
    bearer::add_members(&mut class);
    stats::add_members(&mut class);
    item::add_holder_members(&mut class);

    class.get("kind", |_, _| Ok("character"));
    class.get("name", |game, id| game.read(id, |character| character.name.to_string()));
    class.set("name", |game, id, Name(name)| characters::rename(game, id, name));
    class.get("hp", |game, id| game.read(id, |character| character.hp));
    class.set("hp", |game, id, hp: Number| health::set_hp(game, id, hp.floor()));
    class.get("hidden", |game, id| game.read(id, |character| character.hidden));
    class.set("hidden", |game, id, hidden: bool| {
        game.edit(id, |character| character.hidden = hidden)
    });
    class.get("player", |game, id| game.read(id, |character| character.player));
    class.set("player", players::assign);
    class.get("keeper", |game, id| game.read(id, |character| character.keeper));
    class.set("keeper", |game, id, keeper| game.edit(id, |character| character.keeper = keeper));
    class.get("alive", |game, id| Ok(game.is_alive(id)));
    class.get("place", |game, id| game.read(id, |character| character.place));
    class.get("encounter", |game, id| game.read(id, |character| character.encounter));
    class.get("acting", |game, id| Ok(game.realm().is_acting(id)));
    class.get("definition", |game, id| {
        game.fetch(id)?.def.map(|def| definitions::table(game, Kind::Creature, &def)).transpose()
    });

    class.action("damage", |game, id, (Amount(amount), hit): (Amount, Option<Table>)| {
        health::damage(game, id, amount, details(hit))
    });
    class.action("heal", |game, id, (Amount(amount), hit): (Amount, Option<Table>)| {
        health::heal(game, id, amount, details(hit))
    });
    class.action("kill", |game, id, death: Option<Table>| health::kill(game, id, details(death)));
    class.action("revive", |game, id, hp: Number| health::revive(game, id, hp.floor()));
    class.action("move", |game, id, to: PlaceId| characters::move_to(game, id, to));
    class.action("delete", |game, id, ()| characters::delete(game, id));
    class.query("cooldown", |game, id, Word(name)| {
        Ok(scope::priced(game, &name)?.cooldown(game, id).map(Millis::seconds))
    });
    class.action("set_cooldown", |game, id, (Word(name), left): (Word, Option<DurationText>)| {
        let left = left.map(|left| left.on_the_clock(game)).transpose()?;
        scope::priced(game, &name)?.set_cooldown(game, id, left)
    });
    class.action("tell", |game, id, message| {
        let (mut message, character) = (text::compose(game, message)?, game.fetch(id)?);
        if character.hidden && game.policy.has_group_chat() {
            message.content.statement.keep_for_gms();
        }
        let listener = game.policy.listener(&game.realm(), &character);
        text::say(game, message, listener.into_iter().collect(), Importance::Normal)
    });
    class.finish()
}

fn details(table: Option<Table>) -> Option<ScriptValue> {
    table.map(|table| ScriptValue(LuaValue::Table(table)))
}
