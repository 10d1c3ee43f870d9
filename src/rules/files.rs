//! Runs the files of a world's packs.

use std::sync::Arc;

use mlua::{Table, Value};

use super::kind::Kind;
use super::packs::Packs;
use super::sandbox::Sandbox;
use super::sources::{Sources, pack_of};
use super::values;
use crate::message::{Problem, words};
use crate::world::DefId;

/// A definition's file, after it has run.
pub struct File {
    pub kind: Kind,
    pub id: DefId,
    pub path: Arc<str>,
    /// None if it failed. Its name still counts, so that its users are not blamed too.
    pub table: Option<Table>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    Overrides,
    Extends,
}

impl Patch {
    pub fn key(self) -> &'static str {
        match self {
            Patch::Overrides => "overrides",
            Patch::Extends => "extends",
        }
    }
}

impl File {
    pub fn patch(&self) -> Option<(Patch, String)> {
        let table = self.table.as_ref()?;
        let patches = [Patch::Overrides, Patch::Extends].into_iter();
        patches.filter_map(|patch| Some((patch, table.raw_get(patch.key()).ok()?))).next()
    }

    /// The texts under a key, unchecked: names are needed before anything can be read properly.
    pub fn texts(&self, key: &str) -> Vec<String> {
        match self.table.as_ref().and_then(|table| table.raw_get(key).ok()) {
            Some(Value::String(text)) => vec![text.to_string_lossy()],
            Some(Value::Table(list)) => list.sequence_values().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

/// Runs every file: packs in load order, and a pack's files by path.
pub fn evaluate(sandbox: &Sandbox, sources: &Sources, packs: &Packs) -> (Vec<File>, Vec<Problem>) {
    let (mut files, mut problems) = (Vec::<File>::new(), Vec::new());
    let mut paths_by_id = rustc_hash::FxHashMap::default();
    let paths = packs.in_load_order().flat_map(|pack| {
        sources.files.keys().filter(move |path| pack_of(path) == pack && path.ends_with(".lua"))
    });
    for path in paths {
        let folder = path.split('/').nth(1).unwrap_or_default();
        let name = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".lua");
        let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.folder() == folder) else {
            problems.extend(match folder {
                "lib" => sandbox.evaluate(path, true).err().flatten(),
                _ => misplaced(path, folder),
            });
            continue;
        };
        let id = DefId::new(pack_of(path), name);
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
            let cause = "a file's name is its id, and has only letters, digits, _ and -";
            problems.push(Problem::new(path, Some(1), cause));
        } else if let Some(twin) = paths_by_id.insert((kind, id.clone()), path) {
            problems.push(Problem::new(path, Some(1), format!("{twin} has the id {id} too")));
        } else {
            let table = sandbox.evaluate(path, false).and_then(|value| match value {
                Value::Table(table) => Ok(table),
                other => {
                    let cause =
                        format!("the file must return a table, not {}", values::describe(&other));
                    let last_line = sources.files[path].lines().count().max(1);
                    Err(Some(Problem::new(path, Some(last_line), cause)))
                }
            });
            let table = table.map_err(|problem| problems.extend(problem)).ok();
            files.push(File { kind, id, path: path.as_str().into(), table });
        }
    }
    (files, problems)
}

/// A script that would silently do nothing: at a pack's top, or in a misspelt folder.
fn misplaced(path: &str, folder: &str) -> Option<Problem> {
    let folders = || Kind::ALL.map(Kind::folder).into_iter().chain(["lib"]);
    let cause = if folder.ends_with(".lua") {
        format!("a script belongs in a folder: {}", words::alternatives(folders()))
    } else {
        let meant =
            folders().find(|known| strsim::osa_distance(known, &folder.to_lowercase()) <= 1)?;
        format!("packs have no folder {}. Did you mean {meant}?", words::quote(folder))
    };
    Some(Problem::new(path, Some(1), cause))
}
