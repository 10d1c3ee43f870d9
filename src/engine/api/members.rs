//! Reading and assigning a handle's members and fields.

use std::sync::Arc;

use mlua::{LightUserData, Lua, Table, Value as LuaValue};

use super::class::{Class, Member};
use super::crossing::{self, change, lua, with_game};
use super::handle::Handle;
use super::stored::to_lua;
use super::{character, context, effect, encounter, fields, item, place, scope, text};
use crate::engine::state::{Error, Game, Result, misuse};
use crate::message::words;
use crate::rules::Common;
use crate::rules::direct::{self, Call, Returned};
use crate::world::{Data, Key, Value};

pub struct Classes {
    character: Class,
    item: Class,
    effect: Class,
    place: Class,
    player: Class,
    encounter: Class,
    world: Class,
    context: Class,
}

impl Classes {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Classes {
            character: character::class(lua)?,
            item: item::class(lua)?,
            effect: effect::class(lua)?,
            place: place::place_class(lua)?,
            player: place::player_class(lua)?,
            encounter: encounter::class(lua)?,
            world: place::world_class(lua)?,
            context: context::class(lua)?,
        })
    }

    pub fn all(self) -> [Class; 8] {
        let Classes { character, item, effect, place, player, encounter, world, context } = self;
        [character, item, effect, place, player, encounter, world, context]
    }

    #[inline]
    fn of(&self, handle: &Handle) -> &Class {
        match handle.key() {
            Some(Key::Character(_)) => &self.character,
            Some(Key::Item(_)) => &self.item,
            Some(Key::Effect(_)) => &self.effect,
            Some(Key::Place(_)) => &self.place,
            Some(Key::Player(_)) => &self.player,
            Some(Key::Encounter(_)) => &self.encounter,
            Some(Key::Realm(_)) => &self.world,
            _ => &self.context,
        }
    }
}

scoped_tls::scoped_thread_local!(static CLASSES: Classes);

/// Lets the scripts that `run` calls reach this game, and the members of its handles.
pub fn enter(game: &Game, run: impl FnOnce()) {
    let classes = lua(game).app_data_ref::<Arc<Classes>>().map(|classes| classes.clone());
    CLASSES
        .set(&classes.expect("rules are played only with the API"), || crossing::enter(game, run));
}

#[inline(always)]
fn with_class<T>(
    handle: Option<Handle>,
    run: impl FnOnce(&Game, &Class, Handle) -> Result<T>,
) -> mlua::Result<T> {
    with_game(|game| {
        let handle = handle.ok_or_else(|| misuse("expected a handle"))?;
        CLASSES.with(|classes| run(game, classes.of(&handle), handle))
    })
}

/// Gives every handle its members. All light userdata share one metatable.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    lua.set_app_data(Arc::new(Classes::new(lua)?));
    let on_index = direct::function(lua, move |call| {
        with_class(call.subject().and_then(Handle::from_bits), |game, class, handle| {
            match call.name() {
                Some(name) => index(game, class, &handle, name, call),
                None => Err(no_member(game, class, &handle, &call.rest::<String>()?)),
            }
        })
    })?;
    // With this, `it:method()` crosses to the host once and not twice.
    let on_call = direct::function(lua, move |call| {
        with_class(call.subject().and_then(Handle::from_bits), |game, class, handle| {
            let name = call.method().unwrap_or_default();
            match class.members.get(name) {
                Some(Member::Method(method, _)) => method(game, Some(handle), call),
                _ => Err(no_method(game, class, &handle, name)),
            }
        })
    })?;
    let on_assign =
        lua.create_function(|_, (this, name, value): (LuaValue, String, LuaValue)| {
            with_class(Handle::within(&this), |game, class, handle| {
                assign(game, class, &handle, &name, value)
            })
        })?;
    let to_string = lua.create_function(move |_, this: LuaValue| {
        with_class(Handle::within(&this), |game, _, handle| {
            Ok(match text::name_of(game, &handle) {
                Ok(name) => name.whole.to_string(),
                Err(_) => format!("a deleted {}", handle.noun()),
            })
        })
    })?;
    // Luau looks into it at each crossing, and with room to spare its keys seldom collide.
    let metatable = lua.create_table_with_capacity(0, 256)?;
    metatable.raw_set("__index", on_index)?;
    metatable.raw_set("__namecall", on_call)?;
    metatable.raw_set("__newindex", on_assign)?;
    metatable.raw_set("__tostring", to_string)?;
    metatable.raw_set("__metatable", false)?;
    metatable.set_readonly(true);
    lua.set_type_metatable::<LightUserData>(Some(metatable));
    Ok(())
}

/// Each member that is no method, and can be read.
pub fn properties(game: &Game, handle: &Handle) -> Result<Table> {
    let (lua, properties) = (lua(game), lua(game).create_table()?);
    let classes = lua.app_data_ref::<Arc<Classes>>().map(|classes| classes.clone());
    for (name, member) in classes.iter().flat_map(|classes| &classes.of(handle).members) {
        let Member::Property(get) = member else { continue };
        let value = match get(game, handle).unwrap_or_default() {
            LuaValue::Table(def) if ["definition", "command"].contains(name) => {
                def.raw_get("id")?
            }
            LuaValue::Table(span) if *name == "remaining" => span.raw_get("text")?,
            _ if *name == "exists" => continue,
            value => value,
        };
        properties.raw_set(*name, value)?;
    }
    Ok(properties)
}

/// A field shadows a member for the packs that can know of the field. Others, such as `core`,
/// still get the member.
#[inline(always)]
fn field<T>(
    game: &Game,
    class: &Class,
    handle: &Handle,
    name: &str,
    read: impl FnOnce(&Value) -> T,
) -> Option<T> {
    let (def, own) = fields::of(game, handle)?;
    let default = def.fields.get(name)?;
    let is_meant = !class.members.contains_key(name) || is_known_to_caller(game, def);
    is_meant.then(|| read(own.get(name).unwrap_or(default)))
}

#[cold]
fn is_known_to_caller(game: &Game, def: &Common) -> bool {
    game.rules.packs.sees(scope::calling_pack(game), def.id.pack())
}

#[inline]
fn index(game: &Game, class: &Class, handle: &Handle, name: &str, call: &Call) -> Result<Returned> {
    let give = |value: &Value| match *value {
        Value::Number(number) => Ok(call.give(number)?),
        _ => Ok(call.give(to_lua(game, Some(value))?)?),
    };
    if let Some(given) = field(game, class, handle, name, give) {
        return given;
    }
    Ok(match class.members.get(name) {
        Some(Member::Property(get)) => call.give(get(game, handle)?)?,
        Some(Member::Method(_, function)) => call.give(function)?,
        None => return Err(no_member(game, class, handle, name)),
    })
}

fn assign(game: &Game, class: &Class, handle: &Handle, name: &str, value: LuaValue) -> Result<()> {
    if field(game, class, handle, name, |_| ()).is_some() {
        return change(game, || fields::assign(game, handle, name, &value));
    }
    match class.setters.get(name) {
        Some(set) => set(game, handle, value),
        None if class.members.contains_key(name) => {
            Err(misuse(format!("{name} cannot be assigned")))
        }
        None => Err(no_member(game, class, handle, name)),
    }
}

#[cold]
fn no_method(game: &Game, class: &Class, handle: &Handle, name: &str) -> Error {
    if class.members.contains_key(name) || field(game, class, handle, name, |_| ()).is_some() {
        return misuse(format!("{name} is no method: read it with a dot, as in it.{name}"));
    }
    no_member(game, class, handle, name)
}

#[cold]
fn no_member(game: &Game, class: &Class, handle: &Handle, name: &str) -> Error {
    let fields = fields::of(game, handle).map(|(def, _)| &def.fields);
    if let Some(key) = handle.key().filter(|&key| fields.is_none() && !game.exists(key)) {
        return Error::Gone(key);
    }
    let mut members: Vec<&str> = class.members.keys().copied().collect();
    members.sort_unstable();
    let advice = match words::nearest(name, fields.into_iter().flat_map(Data::names).chain(members))
    {
        Some(near) => format!("Did you mean {near}?"),
        None if fields.is_some() => "Declare it in fields.".into(),
        None => "Keep your own values in data.".into(),
    };
    misuse(format!("this {} has no {}. {advice}", handle.noun(), words::quote(name)))
}
