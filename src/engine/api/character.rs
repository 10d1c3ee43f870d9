use mlua::{Lua, Result, Table};

use super::class::{Builder, Class};
use super::convert::{Amount, Name, Number};
use super::{bearer, item, owner};
use crate::message::Importance;
use crate::rules::Kind;
use crate::world::*;

pub fn class(lua: &Lua) -> Result<Class> {
    let mut class = Builder::<CharacterId>::new(lua, "Character");
    owner::add_members(&mut class);
    bearer::add_members(&mut class);
    item::add_holder_members(&mut class);

    class.get("kind", |_, _| Ok("character"));
    class.get("name", |game, id| game.read(id, |character| character.name.to_string()));
    class.set("name", |game, id, Name(name)| game.edit(id, |character| character.name = name));
    class.get("hp", |game, id| game.read(id, |character| character.hp));
    class.set("hp", |game, id, hp: Number| game.set_hp(id, hp.floor()));
    class.get("hidden", |game, id| game.read(id, |character| character.hidden));
    class.set("hidden", |game, id, hidden: bool| {
        game.edit(id, |character| character.hidden = hidden)
    });
    class.get("player", |game, id| game.read(id, |character| character.player));
    class.set("player", |game, id, player| game.assign(id, player));
    class.get("keeper", |game, id| game.read(id, |character| character.keeper));
    class.set("keeper", |game, id, keeper| game.edit(id, |character| character.keeper = keeper));
    class.get("alive", |game, id| Ok(game.is_alive(id)));
    class.get("place", |game, id| game.read(id, |character| character.place));
    class.get("encounter", |game, id| game.read(id, |character| character.encounter));
    class.get("acting", |game, id| Ok(game.realm().is_acting(id)));
    class.get("definition", |game, id| {
        game.fetch(id)?.def.map(|def| game.definition(Kind::Creature, &def)).transpose()
    });

    class.action("damage", |game, id, (Amount(amount), hit): (Amount, Option<Table>)| {
        game.damage(id, amount, hit)
    });
    class.action("heal", |game, id, (Amount(amount), hit): (Amount, Option<Table>)| {
        game.heal(id, amount, hit)
    });
    class.action("kill", |game, id, death: Option<Table>| game.kill(id, death));
    class.action("revive", |game, id, hp: Number| game.revive(id, hp.floor()));
    class.action("move", |game, id, to: PlaceId| game.move_character(id, to));
    class.action("delete", |game, id, ()| game.delete_character(id));
    class.action("tell", |game, id, message| {
        let (mut message, character) = (game.compose(message)?, game.fetch(id)?);
        message.content.styled.secret |= character.hidden && game.is_table();
        game.say(message, game.listener(&character).into_iter().collect(), Importance::Normal)
    });
    class.finish()
}
