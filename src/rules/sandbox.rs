//! The VM that packs run in, and what a file can reach.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::budget::{Meter, Suspended, memory_for};
use super::data::fingerprint;
use super::kind::NameError;
use super::made::{Made, MadeEntry};
use super::memo::Memo;
use super::modules::{self, LIBRARIES, Loading, SCOPES};
use super::packs::Packs;
use super::script::ScriptError;
use super::sources::{Sources, pack_of};
use super::{plain, values};
use crate::limits;
use crate::message::Problem;

/// Adds the game's API to the globals of one pack.
pub type ApiGlobals = fn(&Lua, &Arc<Packs>, &str, &Table) -> mlua::Result<()>;

/// What files have made of data. Making it again would slow the reload of every other pack.
static MADE_OF_DATA: Memo<Made> = Memo::new();

/// What a file of definitions has come to.
pub(super) enum Evaluation {
    Returned(Value),
    /// Each with its id.
    Made(Vec<(Rc<str>, MadeEntry)>),
}

pub struct Sandbox {
    pub lua: Lua,
    pub meter: Arc<Meter>,
    /// The `tostring` that scripts have, which shows what a table holds.
    pub tostring: Function,
    sources: Arc<Sources>,
    packs: Arc<Packs>,
}

impl Sandbox {
    pub(super) fn new(
        sources: &Arc<Sources>,
        packs: &Arc<Packs>,
        api: ApiGlobals,
    ) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let meter = Meter::attach(&lua)?;
        let library = lua.load(include_str!("library.lua")).set_name("=library");
        let unicode = lua.create_table_from([
            ("lower", lua.create_function(|_, text: String| Ok(text.to_lowercase()))?),
            ("upper", lua.create_function(|_, text: String| Ok(text.to_uppercase()))?),
        ])?;
        let standard: Table = library.call((
            limits::LIBRARY_STRING_BYTES,
            limits::LIBRARY_PATTERN_WORK,
            limits::LIBRARY_RANGE,
            unicode,
        ))?;
        values::freeze(Value::Table(standard.clone()))?;

        let scopes = lua.create_table()?;
        for pack in packs.in_load_order() {
            let globals = values::shallow_copy(&lua, &standard)?;
            let shared = (sources.clone(), packs.clone(), meter.clone());
            globals.set("require", modules::require_for(&lua, shared, pack.to_owned())?)?;
            api(&lua, packs, pack, &globals)?;
            let scope = lua.create_table_from([("__index", globals)])?;
            values::freeze(Value::Table(scope.clone()))?;
            scopes.set(pack, scope)?;
        }
        lua.set_named_registry_value(SCOPES, scopes)?;
        lua.set_named_registry_value(LIBRARIES, lua.create_table()?)?;
        lua.set_app_data(Loading::default());
        let tostring = standard.get("tostring")?;
        Ok(Self { lua, meter, tostring, sources: sources.clone(), packs: packs.clone() })
    }

    pub(super) fn library(&self, path: &str) -> Result<Value, Option<Problem>> {
        self.evaluate(path, || modules::load_library(&self.lua, &self.sources, path))
    }

    pub(super) fn definitions(&self, path: &str) -> Result<Evaluation, Option<Problem>> {
        self.evaluate(path, || self.run_definitions(path))
    }

    /// Runs a file under a budget of its own. A failure that a missing dependency explains is no
    /// problem of its own.
    fn evaluate<T>(
        &self,
        path: &str,
        run: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, Option<Problem>> {
        let suspended = self.open_budget(1);
        let result = run();
        self.take_asked();
        self.meter.refill();
        self.close_budget(suspended);
        result.map_err(ScriptError).map_err(|error| {
            let problem = error.problem(path, Some(1));
            let is_absence = error.cause().is_some_and(NameError::is_absence);
            (!is_absence || self.packs.is_complete(pack_of(&problem.file))).then_some(problem)
        })
    }

    fn run_definitions(&self, path: &str) -> mlua::Result<Evaluation> {
        let inputs = LazyCell::new(|| self.inputs_of(path));
        let made = match MADE_OF_DATA.recall(path, || *inputs) {
            Some(made) => made,
            None => {
                let result = modules::run_file(&self.lua, &self.sources, path)?;
                match self.take_asked().then(|| plain::from_lua(&result)).flatten() {
                    Some(made) => MADE_OF_DATA.keep(path, *inputs, Made::new(made)),
                    None => return Ok(Evaluation::Returned(result)),
                }
            }
        };
        if let Some(entries) = MadeEntry::all_of(&self.lua, &made, *inputs) {
            return Ok(Evaluation::Made(entries));
        }
        self.meter.limit_memory(&self.lua, limits::VM_MEMORY_BYTES);
        plain::to_lua(&self.lua, &made.value).map(Evaluation::Returned)
    }

    /// Whether any data has been asked for since this was last called.
    fn take_asked(&self) -> bool {
        let loading = self.lua.app_data_mut::<Loading>();
        loading.is_some_and(|mut loading| !std::mem::take(&mut loading.asked).is_empty())
    }

    /// A fingerprint of all that a file can read as it loads.
    fn inputs_of(&self, path: &str) -> i64 {
        let is_seen = |other: &str| self.packs.sees(pack_of(path), pack_of(other));
        let scripts = self.sources.files.iter().filter(|(other, _)| {
            *other == path || (is_seen(other) && other.split('/').nth(1) == Some("lib"))
        });
        let data = self
            .sources
            .data
            .iter()
            .filter(|(other, _)| is_seen(other) && other.split('/').nth(1) == Some("data"));
        let settings = self.packs.settings.values().map(|it| format!("{}{:?}", it.id, it.value));
        fingerprint((
            self.packs.rings(pack_of(path)),
            Vec::from_iter(scripts),
            Vec::from_iter(data.map(|(path, file)| (path, file.fingerprint))),
            Vec::from_iter(settings),
        ))
    }

    /// Lets go of the data that no file has kept.
    pub(super) fn finish_loading(&self) {
        self.lua.remove_app_data::<Loading>();
    }

    /// The globals of a pack's files.
    pub fn globals_of(&self, pack: &str) -> mlua::Result<Table> {
        self.lua.named_registry_value::<Table>(SCOPES)?.get::<Table>(pack)?.get("__index")
    }

    /// Those of a pack's globals, or of the members of one.
    pub fn names_in(&self, pack: &str, global: Option<&str>) -> Vec<String> {
        let table =
            self.globals_of(pack).and_then(|all| global.map_or(Ok(all.clone()), |it| all.get(it)));
        let names =
            |table: Table| table.pairs::<String, Value>().flatten().map(|it| it.0).collect();
        table.map(names).unwrap_or_default()
    }

    /// Starts a fresh budget of so many shares, setting aside the one in use.
    #[inline]
    pub fn open_budget(&self, shares: u64) -> Suspended {
        self.meter.open(&self.lua, shares)
    }

    #[inline]
    pub fn close_budget(&self, suspended: Suspended) {
        self.meter.close(&self.lua, suspended);
    }

    /// Has `next` run a few scripts, again and again until it returns false or they have used up
    /// half of the VM's memory. Between them the limit stays at what each is granted, so most need
    /// not move it.
    #[inline]
    pub fn repeat<E>(&self, mut next: impl FnMut() -> Result<bool, E>) -> Result<(), E> {
        let grant = |used| self.meter.limit_memory(&self.lua, memory_for(used, 1));
        let before = grant(self.used_memory());
        let result = loop {
            let (result, used) = (next(), self.used_memory());
            if !matches!(result, Ok(true)) || used > limits::VM_MEMORY_BYTES / 2 {
                break result.map(drop);
            }
            grant(used);
        };
        self.meter.limit_memory(&self.lua, before);
        result
    }

    fn used_memory(&self) -> usize {
        self.lua.used_memory()
    }

    pub fn collect_garbage(&self) {
        // Failing to collect only leaves the garbage for the next cycle.
        _ = self.lua.gc_collect();
    }

    /// Whether scripts keep more memory between steps than they may.
    pub fn is_hoarding(&self) -> bool {
        let is_over = || self.used_memory() > limits::RETAINED_MEMORY_BYTES;
        is_over() && {
            self.collect_garbage();
            is_over()
        }
    }
}

/// The pack of the file that is calling into the host.
pub fn calling_pack<'a>(lua: &Lua, packs: &'a Packs) -> Option<&'a str> {
    // The caller may sit behind `pcall` or a library function.
    (1..8).find_map(|level| {
        lua.inspect_stack(level, |frame| packs.find(frame.source().short_src?.split_once('/')?.0))?
    })
}
