//! The VM that packs run in: what a file can reach, `require`, and freezing.

use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::budget::{Meter, Suspended};
use super::kind::NameError;
use super::packs::Packs;
use super::script::ScriptError;
use super::sources::{Sources, pack_of};
use crate::limits;
use crate::message::{Problem, words};

/// Adds the game's API to the globals of one pack.
pub type ApiGlobals = fn(&Lua, &Arc<Packs>, &str, &Table) -> mlua::Result<()>;

/// Registry tables: the metatable of each pack's files, and each library by path.
const SCOPES: &str = "scopes";
const LIBRARIES: &str = "libraries";

pub struct Sandbox {
    pub lua: Lua,
    pub meter: Arc<Meter>,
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
        let standard: Table = library.call((
            limits::LIBRARY_STRING_BYTES,
            limits::LIBRARY_PATTERN_WORK,
            limits::LIBRARY_RANGE,
        ))?;
        freeze(Value::Table(standard.clone()))?;

        let scopes = lua.create_table()?;
        for pack in packs.in_load_order() {
            let globals = super::values::shallow_copy(&lua, &standard)?;
            globals.set("require", require_for(&lua, sources, packs, pack)?)?;
            api(&lua, packs, pack, &globals)?;
            let scope = lua.create_table_from([("__index", globals)])?;
            freeze(Value::Table(scope.clone()))?;
            scopes.set(pack, scope)?;
        }
        lua.set_named_registry_value(SCOPES, scopes)?;
        lua.set_named_registry_value(LIBRARIES, lua.create_table()?)?;
        Ok(Self { lua, meter, sources: sources.clone(), packs: packs.clone() })
    }

    /// Runs a file under a budget of its own, and returns its result frozen. A failure that a
    /// missing dependency explains is no problem of its own.
    pub(super) fn evaluate(&self, path: &str, is_library: bool) -> Result<Value, Option<Problem>> {
        let suspended = self.open_budget(1);
        let run = if is_library { load_library } else { run_file };
        let result = run(&self.lua, &self.sources, path);
        self.meter.refill();
        self.close_budget(suspended);
        result.map_err(ScriptError).map_err(|error| {
            let problem = error.problem(path, Some(1));
            let is_absence = error.cause().is_some_and(NameError::is_absence);
            (!is_absence || self.packs.is_complete(pack_of(&problem.file))).then_some(problem)
        })
    }

    /// Starts a fresh budget of so many shares, setting aside the one in use.
    pub fn open_budget(&self, shares: u64) -> Suspended {
        self.meter.open(&self.lua, shares)
    }

    pub fn close_budget(&self, suspended: Suspended) {
        self.meter.close(&self.lua, suspended);
    }

    pub fn used_memory(&self) -> usize {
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

fn run_file(lua: &Lua, sources: &Sources, path: &str) -> mlua::Result<Value> {
    let globals = lua.create_table()?;
    let scopes: Table = lua.named_registry_value(SCOPES)?;
    globals.set_metatable(scopes.get(pack_of(path))?)?;
    // Text only: bytecode could break out of the VM.
    let chunk =
        lua.load(&sources.files[path]).set_mode(ChunkMode::Text).set_name(format!("={path}"));
    let result: Value = chunk.set_environment(globals.clone()).call(())?;
    globals.set_readonly(true);
    freeze(result.clone())?;
    Ok(result)
}

fn load_library(lua: &Lua, sources: &Sources, path: &str) -> mlua::Result<Value> {
    // Each entry is a list of one, so that a library may return nil. An empty one is still loading.
    let libraries: Table = lua.named_registry_value(LIBRARIES)?;
    if let Some(entry) = libraries.get::<Option<Table>>(path)? {
        let cycle = || {
            mlua::Error::runtime(format!("libraries require each other in a cycle, through {path}"))
        };
        return entry.get::<Option<Table>>(1)?.ok_or_else(cycle)?.get(1);
    }
    let entry = lua.create_table()?;
    libraries.set(path, &entry)?;
    let result = run_file(lua, sources, path);
    match &result {
        Ok(library) => entry.push([library])?,
        Err(_) => libraries.set(path, Value::Nil)?,
    }
    result
}

fn require_for(
    lua: &Lua,
    sources: &Arc<Sources>,
    packs: &Arc<Packs>,
    pack: &str,
) -> mlua::Result<Function> {
    let (sources, packs, pack) = (sources.clone(), packs.clone(), pack.to_owned());
    lua.create_function(move |lua, name: String| {
        let path = find_library(&sources, &packs, &pack, &name).map_err(mlua::Error::external)?;
        load_library(lua, &sources, &path)
    })
}

/// `PACK.lib.NAME` or `PACK:NAME`; a bare name means the file's own pack, then its dependencies.
pub(super) fn find_library(
    sources: &Sources,
    packs: &Packs,
    pack: &str,
    name: &str,
) -> Result<String, NameError> {
    let wanted = name.replace('.', "/").replacen(':', "/lib/", 1) + ".lua";
    let visible = packs.rings(pack).iter().flatten();
    let nearby =
        visible.flat_map(|seen| [format!("{seen}/lib/{wanted}"), format!("{seen}/{wanted}")]);
    let is_reachable =
        |path: &str| path.split('/').nth(1) == Some("lib") && packs.sees(pack, pack_of(path));
    let mut candidates = nearby.chain([wanted.clone()]);
    candidates.find(|path| is_reachable(path) && sources.files.contains_key(path)).ok_or_else(
        || {
            let reachable = sources.files.keys().filter(|path| is_reachable(path));
            let hint = words::hint(
                name,
                reachable.map(|path| path.trim_end_matches(".lua").replace('/', ".")),
            );
            NameError::Unknown(format!(
                "there is no library {} in lib/ of {pack} or its dependencies.{hint}",
                words::quote(name)
            ))
        },
    )
}

/// Makes a table read-only, with every table that it leads to.
fn freeze(root: Value) -> mlua::Result<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut pending = vec![root];
    while let Some(value) = pending.pop() {
        let Value::Table(table) = value else { continue };
        if seen.insert(table.to_pointer()) {
            table.set_readonly(true);
            pending.extend(table.metatable().map(Value::Table));
            table.for_each(|key: Value, value: Value| {
                pending.extend([key, value].into_iter().filter(Value::is_table));
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// The pack of the file that is calling into the host.
pub fn calling_pack<'a>(lua: &Lua, packs: &'a Packs) -> Option<&'a str> {
    // The caller may sit behind `pcall` or a library function.
    (1..8).find_map(|level| {
        lua.inspect_stack(level, |frame| packs.find(frame.source().short_src?.split_once('/')?.0))?
    })
}
