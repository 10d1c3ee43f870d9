//! The world, its places, and the players who are in them.

use mlua::{Lua, Table, Value as LuaValue};
use rustc_hash::FxHashSet;

use super::class::{Builder, Class};
use super::convert::{Amount, Name, Number, Options, Word};
use super::crossing::lua;
use super::stored::elements;
use super::text::MessageArgs;
use super::{bearer, definitions, item, owner, scope, text};
use crate::engine::mechanics::characters::Newcomer;
use crate::engine::mechanics::{announcements, characters, encounters, messages, names, players};
use crate::engine::state::{Announcement, Draft, Game, Result, misuse};
use crate::limits;
use crate::message::Importance;
use crate::rules::Kind;
use crate::world::{CharacterId, Data, Filter, PlaceId, Placement, PlayerId, RealmId, Value};

const FILTER_KEYS: [&str; 3] = ["played", "creature", "hidden"];
const PAGE_KEYS: [&str; 5] = ["played", "creature", "hidden", "after", "limit"];

pub fn world_class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<RealmId>::new(lua, "World");
    class.identity();
    bearer::add_members(&mut class);
    class.get("kind", |_, _| Ok("world"));
    class.get("name", |game, id| Ok(names::of_bearer(game, id.into())?.to_string()));
    class.finish()
}

pub fn place_class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<PlaceId>::new(lua, "PlaceInstance");
    owner::add_members(&mut class);
    bearer::add_members(&mut class);
    item::add_holder_members(&mut class);

    class.get("kind", |_, _| Ok("place"));
    class.get("name", |game, id| Ok(names::of_place(game, id).to_string()));
    class.get("definition", |game, id| {
        game.fetch(id)?.def.map(|def| definitions::table(game, Kind::Place, &def)).transpose()
    });
    class.query("characters", |game, id, options| page(game, id, true, options));
    class.query("dead", |game, id, options| page(game, id, false, options));
    class.query("count", |game, id, options: Option<Table>| {
        let filter = filter_from(&Options::new(options, &FILTER_KEYS)?, true)?;
        Ok(game.realm().index().presence.count(id, filter))
    });
    class.query("encounters", |game, id, ()| {
        Ok(game.list(|realm| realm.index().encounters_in(id).collect()))
    });
    class
        .query("find", |game, id, Word(name)| Ok(characters::living_called(game, &name, Some(id))));

    class.action("spawn", spawn);
    class.action("begin", |game, id, (members, options): (Table, Option<Table>)| {
        let round =
            Options::new(options, &["round"])?.get::<Number>("round")?.map_or(1, Number::floor);
        let members = elements(game, &members)
            .take(limits::ENCOUNTER_MEMBERS + 1)
            .map(|member| member_from(game, member?));
        encounters::begin(game, id, &members.collect::<Result<Vec<_>>>()?, round)
    });
    class.action("announce", announce);
    class.finish()
}

fn announce(game: &Game, place: PlaceId, message: MessageArgs) -> Result<()> {
    let mut message = text::compose(game, message)?;
    let except = message.options.get::<Table>("except")?;
    let except: FxHashSet<CharacterId> =
        except.iter().flat_map(|list| elements(game, list)).collect::<Result<_>>()?;
    let is_for_dead = message.options.flag("dead")?;
    let is_public = !message.options.flag("private")? && !is_for_dead;
    // Of a secret, each listener gets the share that is theirs.
    let is_for_crowd = is_public
        && message.content.statement.is_open()
        && !message.options.flag("gm")?
        && announcements::is_crowded(game, place);
    let filter = Filter { alive: is_for_dead.then_some(false), ..Filter::default() };
    let listeners = match is_for_crowd {
        true => Vec::new(),
        false => announcements::listeners(game, place, filter, &except),
    };
    if !game.policy.has_group_chat() {
        let to_crowd_except = is_for_crowd.then(|| Vec::from_iter(except));
        message.content.announced =
            Some(Announcement { place, is_public, is_pinned: false, to_crowd_except });
    }
    text::say(game, message, listeners, Importance::Normal)
}

fn filter_from(options: &Options, alive: bool) -> Result<Filter> {
    Ok(Filter {
        alive: Some(alive),
        played: options.get("played")?,
        creature: options.get("creature")?,
        hidden: options.get("hidden")?,
        kept: None,
    })
}

fn page(game: &Game, id: PlaceId, alive: bool, options: Option<Table>) -> Result<Vec<CharacterId>> {
    let options = Options::new(options, &PAGE_KEYS)?;
    let filter = filter_from(&options, alive)?;
    // By its id, because a page's last character may be gone before the next is asked for.
    let after = options.get::<Number>("after")?.map(|id| CharacterId(id.floor()));
    let limit = options.get::<Amount>("limit")?.map_or(usize::MAX, |limit| limit.0 as usize);
    Ok(game.list(|realm| realm.index().presence.list(id, filter, after).take(limit).collect()))
}

/// A character, or `{ character, count }`.
fn member_from(game: &Game, member: LuaValue) -> Result<(CharacterId, Placement)> {
    let Some(table) = member.as_table() else {
        return Ok((lua(game).unpack(member)?, Placement::Last));
    };
    Ok((table.raw_get("character")?, Placement::Count(table.raw_get::<Number>("count")?.0)))
}

fn spawn(game: &Game, place: PlaceId, options: Table) -> Result<CharacterId> {
    let options = Options::new(
        Some(options),
        &["name", "creature", "player", "keeper", "hp", "stats", "hidden"],
    )?;
    let def = options
        .get::<Word>("creature")?
        .map(|id| scope::resolve(game, Kind::Creature, &id.0))
        .transpose()?;
    let def = def.map(|id| &game.rules.creatures[id]);
    let name = options
        .get::<Name>("name")?
        .map(|name| name.0)
        .or_else(|| Some(def?.common.name.as_str().into()));
    let mut stats = Data::default();
    for entry in options.get::<Table>("stats")?.iter().flat_map(Table::pairs) {
        let (Word(stat), Number(value)) = entry?;
        stats.set(scope::stat(game, &stat)?.common.id.as_str(), Some(Value::Number(value)));
    }
    let newcomer = Newcomer {
        name: name.ok_or_else(|| misuse("spawn needs a name or a creature"))?,
        def,
        player: options.get("player")?,
        keeper: options.get("keeper")?,
        hp: options.get::<Number>("hp")?.map(Number::floor),
        stats,
        hidden: options.flag("hidden")?,
    };
    characters::spawn(game, place, newcomer)
}

pub fn player_class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<PlayerId>::new(lua, "Player");
    owner::add_members(&mut class);
    class.get("user", |game, id| game.read(id, |player| player.user.to_string()));
    class.get("name", |game, id| game.read(id, |player| player.name.to_string()));
    class.get("is_gm", |game, id| Ok(players::is_gm(game, id)));
    class.set("is_gm", |game, id, is_gm: bool| {
        if !game.policy.has_gms() {
            return Err(misuse(
                "only a table has GMs: a shared world's admins are named in its config",
            ));
        }
        game.edit(id, |player| player.is_gm = is_gm)
    });
    class.get("character", |game, id| game.read(id, |player| player.character));
    class.set("character", |game, id, character: CharacterId| {
        if game.read(character, |own| own.player != Some(id))? {
            return Err(misuse("a player can only act as a character of their own"));
        }
        game.edit(id, |player| player.character = Some(character))
    });
    class.query("characters", |game, id, ()| {
        Ok(game.list(|realm| realm.index().characters_of(id).collect()))
    });
    class.action("tell", |game, id, message| {
        let message = text::compose(game, message)?;
        let (importance, content) = (message.importance(Importance::Normal)?, message.content);
        messages::send(game, Draft { to: vec![id], private: true, importance, content })
    });
    class.finish()
}
