//! Runs the scripts of a world's packs, and reads their sheets.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLua, Table, Value};
use rustc_hash::FxHashMap;

use super::data::{Format, fingerprint};
use super::kind::Kind;
use super::made::MadeEntry;
use super::packs::Packs;
use super::sandbox::{Evaluation, Sandbox};
use super::sheet::Sheet;
use super::site::Site;
use super::sources::{Sources, pack_of};
use super::{plain, values};
use crate::limits;
use crate::message::{Problem, words};
use crate::world::DefId;

/// A definition as its file gives it.
pub struct File {
    pub kind: Kind,
    pub id: DefId,
    pub path: Arc<str>,
    pub site: Site,
    /// None if it failed. Its name still counts, so that its users are not blamed too.
    keys: Option<Keys>,
}

enum Keys {
    Table(Table),
    Made(MadeEntry),
}

/// What a ruleset remembers of a `File`, to tell what an edit has changed.
#[derive(PartialEq, Eq, Hash)]
pub struct Written {
    pub kind: Kind,
    /// For a patch, its own.
    pub id: DefId,
    pub file: Arc<str>,
    pub model: Option<String>,
    /// Tells an edited row from the others of its sheet.
    pub row: Option<i64>,
}

impl Written {
    pub(super) fn of(file: &File) -> Self {
        let row = match &file.site {
            Site::Row { row, .. } => Some(fingerprint(row.to_json())),
            _ => None,
        };
        let model = file.texts("like").pop();
        Written { kind: file.kind, id: file.id.clone(), file: file.path.clone(), model, row }
    }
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
    fn new(kind: Kind, path: &Arc<str>, name: &str, site: Site, keys: Option<Keys>) -> Self {
        File { kind, id: DefId::new(pack_of(path), name), path: path.clone(), site, keys }
    }

    pub fn table(&self) -> Option<mlua::Result<Table>> {
        Some(match self.keys.as_ref()? {
            Keys::Table(table) => Ok(table.clone()),
            Keys::Made(entry) => entry.table(),
        })
    }

    pub fn made(&self) -> Option<&MadeEntry> {
        if let Some(Keys::Made(entry)) = &self.keys { Some(entry) } else { None }
    }

    fn get<T: FromLua>(&self, key: &str) -> Option<T> {
        match self.keys.as_ref()? {
            Keys::Table(table) => table.raw_get(key).ok()?,
            Keys::Made(entry) => entry.relation(key),
        }
    }

    pub fn patch(&self) -> Option<(Patch, String)> {
        let mut patches = [Patch::Overrides, Patch::Extends].into_iter();
        patches.find_map(|patch| Some((patch, self.get(patch.key())?)))
    }

    /// Whether a key has a value other than `false`, if it has any.
    pub fn gives(&self, key: &str) -> Option<bool> {
        self.get(key)
    }

    /// The texts under a key, unchecked: names are needed before anything can be read properly.
    pub fn texts(&self, key: &str) -> Vec<String> {
        match self.get(key) {
            Some(Value::String(text)) => match self.site.cell(&[key.to_owned()]) {
                Some(cell) => cell.entries().map(String::from).collect(),
                None => vec![text.to_string_lossy()],
            },
            Some(Value::Table(list)) => list.sequence_values().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

/// What has come of a world's files.
#[derive(Default)]
pub struct Evaluated {
    pub files: Vec<File>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The position of each definition among `files`.
    positions: FxHashMap<(Kind, DefId), usize>,
}

/// Runs every file: packs in load order, and a pack's files by path.
pub fn evaluate(sandbox: &Sandbox, sources: &Sources, packs: &Packs) -> Evaluated {
    let mut all = Evaluated::default();
    let files = packs
        .in_load_order()
        .flat_map(|pack| sources.files.iter().filter(move |(path, _)| pack_of(path) == pack));
    for (path, source) in files.filter(|(path, _)| !path.ends_with(".toml")) {
        let (folder, path) = (path.split('/').nth(1).unwrap_or_default(), Arc::from(&**path));
        match Kind::of_folder(folder) {
            Some(kind) if Format::of(&path).is_some() => all.sheet(sandbox, kind, &path, source),
            Some(kind) => all.script(sandbox, kind, &path, source),
            None if folder == "lib" => all.problems.extend(sandbox.library(&path).err().flatten()),
            None => all.problems.extend(misplaced(&path, folder)),
        }
    }
    sandbox.finish_loading();
    all
}

impl Evaluated {
    fn script(&mut self, sandbox: &Sandbox, kind: Kind, path: &Arc<str>, source: &str) {
        let at_end =
            |cause: String| Problem::new(&**path, Some(source.lines().count().max(1)), cause);
        let result = match sandbox.definitions(path) {
            Ok(Evaluation::Made(entries)) => {
                self.files.reserve(entries.len());
                self.positions.reserve(entries.len());
                for (id, entry) in entries {
                    let site = Site::Entry(id.clone());
                    self.add(File::new(kind, path, &id, site, Some(Keys::Made(entry))), source);
                }
                return;
            }
            Ok(Evaluation::Returned(Value::Boolean(false))) => return,
            Ok(Evaluation::Returned(value)) => Ok(value),
            Err(problem) => Err(problem),
        };
        let table = result.and_then(|value| match value {
            Value::Table(table) => Ok(table),
            other => Err(Some(at_end(format!(
                "the file must return a table, not {}",
                values::describe(&other)
            )))),
        });
        let table = table.map_err(|problem| self.problems.extend(problem)).ok();
        let is_list = |table: &&Table| table.raw_get::<Value>(1).is_ok_and(|it| it.is_table());
        let Some(list) = table.as_ref().filter(is_list) else {
            let name = path.rsplit('/').next().unwrap_or_default().trim_end_matches(".lua");
            return self
                .add(File::new(kind, path, name, Site::File, table.map(Keys::Table)), source);
        };
        let most = limits::DEFINITIONS_PER_FILE;
        let entries = list.pairs::<Value, Value>().flatten().take(most + 1).zip(1..);
        for ((key, entry), position) in entries {
            let id = entry.as_table().and_then(|entry| entry.raw_get::<String>("id").ok());
            let cause = match id {
                _ if position > most => format!("a file has at most {most} definitions"),
                _ if !key.is_integer() => "a list of definitions has no named keys".into(),
                None => format!("entry {position} of the list must be a table with an id"),
                Some(id) => {
                    let keys = entry.as_table().cloned().map(Keys::Table);
                    let site = Site::Entry(id.as_str().into());
                    self.add(File::new(kind, path, &id, site, keys), source);
                    continue;
                }
            };
            return self.problems.push(at_end(cause));
        }
    }

    fn sheet(&mut self, sandbox: &Sandbox, kind: Kind, path: &Arc<str>, source: &str) {
        let (Sheet { header, rows }, faults) = Sheet::read(source);
        let at = |offset, cause: String| Problem::at_offset(path, source, offset, cause);
        if header.cell(&["id"]).is_none() {
            let cause = "this sheet has no column id, so it defines nothing".into();
            return self.warnings.push(at(header.offset, cause));
        }
        self.problems.extend(faults.into_iter().map(|fault| at(fault.offset, fault.cause)));
        let (header, most) = (Rc::new(header), limits::DEFINITIONS_PER_FILE);
        if let Some(row) = rows.get(most) {
            return self.problems.push(at(row.offset, format!("a sheet has at most {most} rows")));
        }
        for row in rows.into_iter().filter(|row| !row.cells.is_empty()) {
            let name = row.cell(&["id"]).map(|cell| cell.text.clone()).unwrap_or_default();
            let table = plain::to_lua(&sandbox.lua, &row.to_json());
            let table =
                table.map_err(|error| self.problems.push(at(row.offset, error.to_string())));
            let table = table.ok().and_then(|table| table.as_table().cloned());
            let site = Site::Row { row: Rc::new(row), header: header.clone() };
            self.add(File::new(kind, path, &name, site, table.map(Keys::Table)), source);
        }
    }

    fn add(&mut self, file: File, source: &str) {
        let (name, key) = (file.id.bare(), (file.kind, file.id.clone()));
        let is_sound = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        let cause = match (self.positions.get(&key).map(|&at| &self.files[at]), &file.site) {
            (None, _) if is_sound && !name.is_empty() => {
                self.positions.insert(key, self.files.len());
                return self.files.push(file);
            }
            (Some(File { path, site: Site::Row { row, .. }, .. }), _) => {
                format!("row {} of {path} has the id {} too", row.number, file.id)
            }
            (Some(twin), _) => format!("{} has the id {} too", twin.path, file.id),
            (_, Site::File) => {
                "a file's name is its id, and has only letters, digits, _ and -".into()
            }
            _ if name.is_empty() => "the column id is empty".into(),
            _ => {
                format!("{} is no id, which has only letters, digits, _ and -", words::quote(name))
            }
        };
        if self.problems.len() < limits::PROBLEMS_PER_LOAD {
            let (offset, place) = match file.site {
                Site::File => Default::default(),
                site => site.locate(source, &["id".into()], None),
            };
            self.problems.push(Problem::at_offset(&file.path, source, offset, place + &cause));
        }
    }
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
