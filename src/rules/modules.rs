//! Running a pack's files, and `require`.

use std::sync::Arc;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, IntoLuaMulti, Lua, Table, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Meter;
use super::data::{Format, fingerprint};
use super::kind::NameError;
use super::memo::Memo;
use super::packs::Packs;
use super::plain;
use super::sources::{Sources, pack_of};
use super::values::freeze;
use crate::limits;
use crate::message::words;

/// Registry tables: the metatable of each pack's files, and each library by path.
pub const SCOPES: &str = "scopes";
pub const LIBRARIES: &str = "libraries";

static BYTECODE: Memo<Vec<u8>> = Memo::new();

/// What a VM has only while its files load.
#[derive(Default)]
pub struct Loading {
    data: FxHashMap<String, (Value, Value)>,
    /// The data that the file in hand has asked for.
    pub asked: FxHashSet<String>,
}

pub fn run_file(lua: &Lua, sources: &Sources, path: &str) -> mlua::Result<Value> {
    let globals = lua.create_table()?;
    let scopes: Table = lua.named_registry_value(SCOPES)?;
    globals.set_metatable(scopes.get(pack_of(path))?)?;
    // A file is only ever taken as text: bytecode of its own could break out of the VM.
    let source = &sources.files[path];
    let bytecode = BYTECODE.recall(path, || fingerprint(source)).or_else(|| {
        Some(BYTECODE.keep(path, fingerprint(source), Compiler::new().compile(source).ok()?))
    });
    let chunk = match &bytecode {
        Some(bytecode) => lua.load(bytecode.as_slice()).set_mode(ChunkMode::Binary),
        None => lua.load(source).set_mode(ChunkMode::Text),
    };
    let result: Value =
        chunk.set_name(format!("={path}")).set_environment(globals.clone()).call(())?;
    globals.set_readonly(true);
    freeze(result.clone())?;
    Ok(result)
}

pub fn load_library(lua: &Lua, sources: &Sources, path: &str) -> mlua::Result<Value> {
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

pub fn require_for(
    lua: &Lua,
    (sources, packs, meter): (Arc<Sources>, Arc<Packs>, Arc<Meter>),
    pack: String,
) -> mlua::Result<Function> {
    lua.create_function(move |lua, name: String| {
        if name.starts_with("data/") && name.ends_with('/') {
            let own =
                sources.data.keys().filter_map(|it| it.strip_prefix(&pack)?.strip_prefix('/'));
            return Vec::from_iter(own.filter(|path| path.starts_with(&name))).into_lua_multi(lua);
        }
        let path = find(&sources, &packs, &pack, &name).map_err(mlua::Error::external)?;
        match sources.data.contains_key(&path) {
            true => load_data(lua, &sources, &meter, &path)?.into_lua_multi(lua),
            false => load_library(lua, &sources, &path)?.into_lua_multi(lua),
        }
    })
}

fn load_data(
    lua: &Lua,
    sources: &Sources,
    meter: &Meter,
    path: &str,
) -> mlua::Result<(Value, Value)> {
    let too_late =
        || mlua::Error::runtime("data is read while files load: require it outside the hook");
    let (known, is_new, bytes) = {
        let mut loading = lua.app_data_mut::<Loading>().ok_or_else(too_late)?;
        let is_new = loading.asked.insert(path.to_owned());
        let bytes: usize = loading.asked.iter().map(|path| sources.data[path].size()).sum();
        (loading.data.get(path).cloned(), is_new, bytes)
    };
    let loaded = known.map_or_else(
        || {
            let (value, rows) = sources.data[path].parse(path).map_err(mlua::Error::runtime)?;
            let limit = meter.limit_memory(lua, limits::VM_MEMORY_BYTES);
            let loaded = (plain::to_lua(lua, &value), plain::to_lua(lua, &rows));
            meter.limit_memory(lua, limit);
            Ok::<_, mlua::Error>((loaded.0?, loaded.1?))
        },
        Ok,
    );
    if is_new {
        // The file's own budget is closed in its place.
        meter.open(lua, 1 + (bytes / limits::DATA_BYTES_PER_BUDGET) as u64);
    }
    if let (Ok(loaded), Some(mut loading)) = (&loaded, lua.app_data_mut::<Loading>()) {
        loading.data.insert(path.to_owned(), loaded.clone());
    }
    loaded
}

/// The path of a library, or of a file in the pack's own `data/`.
pub(super) fn find(
    sources: &Sources,
    packs: &Packs,
    pack: &str,
    name: &str,
) -> Result<String, NameError> {
    let (library, path) = (find_library(sources, packs, pack, name), format!("{pack}/{name}"));
    if library.is_ok() || (!name.starts_with("data/") && Format::of(name).is_none()) {
        return library;
    }
    (name.starts_with("data/") && sources.data.contains_key(&path)).then_some(path).ok_or_else(
        || {
            let own =
                sources.data.keys().filter_map(|path| path.strip_prefix(pack)?.strip_prefix('/'));
            let (quoted, hint) = (
                words::quote(name),
                words::hint(name, own.filter(|path| path.starts_with("data/"))),
            );
            NameError::Unknown(format!(
                "{pack} has no CSV, JSON or TOML file {quoted} in data/.{hint}"
            ))
        },
    )
}

/// `PACK.lib.NAME` or `PACK:NAME`; a bare name means the file's own pack, then its dependencies.
fn find_library(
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
