//! The members of one kind of handle, and the functions of a global table.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::Arc;

use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::crossing::{change, lua, with_game};
use super::handle::Handle;
use super::subject::Subject;
use crate::engine::state::{Game, Result, misuse};
use crate::rules::direct::{self, Call, Returned};
use crate::world::Key;

type Getter = Box<dyn Fn(&Game, &Handle) -> Result<LuaValue> + Send + Sync>;
type Setter = Box<dyn Fn(&Game, &Handle, LuaValue) -> Result<()> + Send + Sync>;
type Method = Arc<dyn Fn(&Game, Option<Handle>, &mut Call) -> Result<Returned> + Send + Sync>;

pub enum Member {
    Property(Getter),
    /// With the function that a script gets by reading it.
    Method(Method, Function),
}

pub struct Class {
    pub name: &'static str,
    pub members: FxHashMap<&'static str, Member>,
    pub setters: FxHashMap<&'static str, Setter>,
    pub signatures: Vec<Signature>,
}

/// A member with the Rust types that it takes and gives, for holding the stubs to them.
#[derive(Clone, Debug)]
pub struct Signature {
    pub name: &'static str,
    /// None for a property.
    pub takes: Option<&'static str>,
    pub gives: &'static str,
    pub is_assignable: bool,
}

impl Signature {
    fn of_property<Out>(name: &'static str) -> Self {
        Signature { name, takes: None, gives: type_name::<Out>(), is_assignable: false }
    }

    fn of_function<In, Out>(name: &'static str) -> Self {
        Signature { takes: Some(type_name::<In>()), ..Self::of_property::<Out>(name) }
    }
}

pub struct Builder<'a, This> {
    lua: &'a Lua,
    class: Class,
    failure: Option<mlua::Error>,
    subject: PhantomData<This>,
}

impl<'a, This: Subject> Builder<'a, This> {
    pub fn new(lua: &'a Lua, name: &'static str) -> Self {
        let (members, setters, signatures) = Default::default();
        let class = Class { name, members, setters, signatures };
        Builder { lua, class, failure: None, subject: PhantomData }
    }

    pub fn finish(self) -> mlua::Result<Class> {
        self.failure.map_or(Ok(self.class), Err)
    }

    pub fn get<Out: IntoLua + 'static>(
        &mut self,
        name: &'static str,
        get: fn(&Game, This) -> Result<Out>,
    ) {
        let getter = move |game: &Game, handle: &Handle| {
            Ok(get(game, This::live(game, handle)?)?.into_lua(lua(game))?)
        };
        self.property::<Out>(name, Box::new(getter));
    }

    fn property<Out>(&mut self, name: &'static str, getter: Getter) {
        self.class.members.insert(name, Member::Property(getter));
        self.class.signatures.push(Signature::of_property::<Out>(name));
    }

    pub fn set<In: FromLua + 'static>(
        &mut self,
        name: &'static str,
        set: fn(&Game, This, In) -> Result<()>,
    ) {
        let setter = move |game: &Game, handle: &Handle, value| {
            change(game, || set(game, This::live(game, handle)?, In::from_lua(value, lua(game))?))
        };
        self.class.setters.insert(name, Box::new(setter));
        self.class.signatures.iter_mut().for_each(|own| own.is_assignable |= own.name == name);
    }

    /// `id` and `exists`, which can be read after the record is gone.
    pub fn identity(&mut self) {
        let id = |game: &Game, handle: &Handle| {
            Ok(match *handle {
                Handle::Derived(effect) if let Some(def) = game.effect_def(effect) => {
                    let on = effect.reached.map(|id| format!(":{}", id.0)).unwrap_or_default();
                    format!("{}:{}{on}", effect.id.0, def.common.id).into_lua(lua(game))?
                }
                other => other.key().map(Key::number).into_lua(lua(game))?,
            })
        };
        let exists = |game: &Game, handle: &Handle| {
            Ok(LuaValue::Boolean(handle.key().is_some_and(|key| game.exists(key))))
        };
        self.property::<LuaValue>("id", Box::new(id));
        self.property::<bool>("exists", Box::new(exists));
    }

    /// A method that only reads.
    pub fn query<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&Game, This, In) -> Result<Out>,
    ) {
        self.method::<false, _, _>(name, run);
    }

    /// A method that changes the world or speaks.
    pub fn action<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&Game, This, In) -> Result<Out>,
    ) {
        self.method::<true, _, _>(name, run);
    }

    fn method<const CHANGES: bool, In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&Game, This, In) -> Result<Out>,
    ) {
        let method: Method = Arc::new(move |game, handle, call| {
            let handle = handle
                .filter(|handle| This::of(handle).is_some())
                .ok_or_else(|| misuse(format!("call this with a colon, as in it:{name}(…)")))?;
            let mut run = || run(game, This::live(game, &handle)?, call.rest()?);
            let results = if CHANGES { change(game, run) } else { run() };
            Ok(call.give(results?)?)
        });
        self.class.signatures.push(Signature::of_function::<In, Out>(name));
        match as_function(self.lua, method.clone()) {
            Ok(function) => _ = self.class.members.insert(name, Member::Method(method, function)),
            Err(error) => self.failure = Some(error),
        }
    }
}

fn as_function(lua: &Lua, method: Method) -> mlua::Result<Function> {
    direct::function(lua, move |call| {
        with_game(|game| method(game, call.subject().and_then(Handle::from_bits), call))
    })
}

pub struct Functions<'a> {
    lua: &'a Lua,
    pub table: Table,
    pub signatures: Vec<Signature>,
}

impl<'a> Functions<'a> {
    pub fn new(lua: &'a Lua) -> mlua::Result<Self> {
        Ok(Functions { lua, table: lua.create_table()?, signatures: Vec::new() })
    }

    pub fn value<Out: IntoLua>(&mut self, name: &'static str, value: Out) -> mlua::Result<()> {
        self.signatures.push(Signature::of_property::<Out>(name));
        self.table.set(name, value)
    }

    pub fn query<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&Game, In) -> Result<Out>,
    ) -> mlua::Result<()> {
        self.function(name, false, run)
    }

    pub fn action<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&Game, In) -> Result<Out>,
    ) -> mlua::Result<()> {
        self.function(name, true, run)
    }

    /// One that needs no world, and so can be called while files load.
    pub fn pure<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        run: fn(In) -> Result<Out>,
    ) -> mlua::Result<()> {
        self.signatures.push(Signature::of_function::<In, Out>(name));
        self.table.set(name, self.lua.create_function(move |_, args| Ok(run(args)?))?)
    }

    fn function<In: FromLuaMulti + 'static, Out: IntoLuaMulti + 'static>(
        &mut self,
        name: &'static str,
        changes: bool,
        run: fn(&Game, In) -> Result<Out>,
    ) -> mlua::Result<()> {
        self.signatures.push(Signature::of_function::<In, Out>(name));
        let function = self.lua.create_function(move |_, args| {
            with_game(
                |game| if changes { change(game, || run(game, args)) } else { run(game, args) },
            )
        });
        self.table.set(name, function?)
    }
}
