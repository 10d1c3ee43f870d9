//! Lua that is typed into a live world: what its globals are, and how its values are shown.

use mlua::chunk::ChunkMode;
use mlua::{IntoLua, LuaString, Table, Value as LuaValue};

use super::convert::Word;
use super::crossing::{lua, with_game};
use super::handle::Handle;
use super::{members, stored};
use crate::engine::mechanics::characters;
use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::message::words;
use crate::protocol::Evaluated;
use crate::rules::{CONSOLE_FILE, Script};
use crate::world::CharacterId;

pub fn compile(game: &Game, pack_position: usize, source: &str) -> Result<Script> {
    let (lua, pack) = (lua(game), &game.rules.sources.spec.packs[pack_position]);
    let globals = game.rules.sandbox.globals_of(pack)?;
    let lookup = lua.create_function(move |_, (_, Word(name)): (LuaValue, Word)| {
        with_game(|game| global(game, &globals, &name))
    })?;
    let own = lua.create_table()?;
    own.set_metatable(Some(lua.create_table_from([("__index", lookup)])?))?;
    let load = |source: String| {
        let chunk = lua.load(source).set_mode(ChunkMode::Text).set_environment(own.clone());
        chunk.set_name(format!("={pack}/{CONSOLE_FILE}")).into_function()
    };
    // Text that is no statement was more likely meant as an expression, and so gets that error.
    let function = load(format!("return {source}")).or_else(|as_expression| {
        load(source.into()).map_err(|as_statement| {
            let is_statement = !as_statement.to_string().contains("Incomplete statement");
            if is_statement { as_statement } else { as_expression }
        })
    })?;
    Ok(game.rules.console_script(pack_position, function))
}

/// Besides a pack's own, there are `ctx` and each character by its name.
fn global(game: &Game, globals: &Table, name: &str) -> Result<LuaValue> {
    match globals.raw_get(name)? {
        LuaValue::Nil if name == "ctx" => Ok(Handle::Context.into_lua(lua(game))?),
        LuaValue::Nil => Ok(character(game, globals, name)?.into_lua(lua(game))?),
        known => Ok(known),
    }
}

fn character(game: &Game, globals: &Table, name: &str) -> Result<CharacterId> {
    let (folded, realm) = (words::fold(name), game.realm());
    let namesakes = realm.namesakes(&folded).take(limits::SUGGESTION_CANDIDATES);
    let latest = || namesakes.map(|own| own.id).max();
    characters::living_called(game, name, None).or_else(latest).ok_or_else(|| {
        let everyone = realm.all::<CharacterId>().map(|own| own.name.replace(' ', "_"));
        let known = globals.pairs::<String, LuaValue>().flatten().map(|(name, _)| name);
        let near = words::nearest(name, known.chain(everyone));
        let hint = near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
        misuse(format!("{} is no global and no character.{hint}", words::quote(name)))
    })
}

/// A handle is shown with its members, which a table that holds it leaves out.
pub fn show(game: &Game, value: &LuaValue) -> Result<Evaluated> {
    let text_of = |value: &LuaValue| -> Result<String> {
        Ok(game.rules.sandbox.tostring.call::<LuaString>(value)?.to_string_lossy())
    };
    let mut text = text_of(value)?;
    if let Some(handle) = Handle::within(value).filter(|_| !stored::is_gone(game, value)) {
        text =
            format!("{text} {}", text_of(&LuaValue::Table(members::properties(game, &handle)?))?);
    }
    Ok(Evaluated {
        text: words::shorten(&text, limits::INPUT_CHARS),
        value: stored::to_stored(value).ok().flatten(),
        is_truthy: !value.is_nil() && value.as_boolean() != Some(false),
    })
}
