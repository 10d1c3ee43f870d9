//! The text that a ruleset is built from, and finding it in the packs' folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::data::{DataFile, Format};
use super::kind::Kind;
use super::text::{self, read_text};
use crate::limits;
use crate::message::{Language, Problem, words};
use crate::world::{Data, Date, Millis, WorldKind, Zone};

/// Those of the files that a ruleset can be built from.
pub const EXTENSIONS: &[&str] = &["lua", "toml", "csv", "tsv", "json", "po"];

/// What a config says of one world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldSpec {
    pub kind: WorldKind,
    pub packs: Vec<String>,
    pub cycle: Millis,
    #[serde(default)]
    pub timezone: Zone,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// By `PACK:NAME`.
    pub settings: Data,
    #[serde(default)]
    pub community: Community,
    pub origin: Origin,
}

impl WorldSpec {
    /// Wherever in the config each is written.
    pub fn means_the_same_as(&self, other: &WorldSpec) -> bool {
        *self == WorldSpec { origin: self.origin.clone(), ..other.clone() }
    }
}

/// What a config says of all its worlds' players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Community {
    /// How to reach the owner.
    pub contact: Option<String>,
    /// The owner's own part of `/privacy`.
    pub privacy: Option<String>,
    /// How long the history is kept.
    pub history: Millis,
}

impl Community {
    pub fn oldest_history(&self, now: Date) -> Date {
        now + Millis(-self.history.0)
    }
}

impl Default for Community {
    fn default() -> Self {
        Community { contact: None, privacy: None, history: Millis::DAY.times(30) }
    }
}

/// Where a spec was written, so that a problem with it can point there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub file: String,
    /// The line of each pack's name and of each setting.
    pub lines: BTreeMap<String, usize>,
}

impl Origin {
    pub fn problem(&self, about: &str, cause: impl AsRef<str>) -> Problem {
        Problem::new(&self.file, self.lines.get(about).copied(), cause)
    }
}

/// A world's spec and the text of its packs. The database keeps the last that loaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub spec: WorldSpec,
    /// Scripts, manifests and sheets, by path below the scripts folder with `/` between the parts.
    pub files: BTreeMap<String, String>,
    /// What is in the packs' `data/` and `locale/`, by the same paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub data: BTreeMap<String, DataFile>,
}

impl Sources {
    /// Reads each pack from the first of `roots` that has it.
    pub fn read(roots: &[PathBuf], spec: WorldSpec) -> Result<Self, Vec<Problem>> {
        let (sources, problems) = Self::salvage(roots, spec);
        if problems.is_empty() { Ok(sources) } else { Err(problems) }
    }

    /// Like `read`, leaving out the packs and files that cannot be read.
    pub fn salvage(roots: &[PathBuf], mut spec: WorldSpec) -> (Self, Vec<Problem>) {
        let (wanted, mut problems) = (std::mem::take(&mut spec.packs), Vec::new());
        let mut sources = Sources { spec, files: BTreeMap::new(), data: BTreeMap::new() };
        for pack in wanted {
            match find_pack(roots, &pack) {
                Ok(folder) => {
                    problems.extend(read_pack(&folder, &pack, &mut sources));
                    sources.spec.packs.push(pack);
                }
                Err(cause) => problems.push(sources.spec.origin.problem(&pack, cause)),
            }
        }
        (sources, problems)
    }

    /// Of a script, a sheet or a file of data.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(String::as_str).or_else(|| self.data.get(path)?.text())
    }

    /// Adds the source line to a problem in one of these files.
    pub fn quote(&self, problem: Problem) -> Problem {
        match self.files.get(&problem.file) {
            Some(source) => problem.quoting(source),
            None => problem,
        }
    }
}

/// The pack that a file's path is in.
pub fn pack_of(path: &str) -> &str {
    path.split_once('/').map_or(path, |(pack, _)| pack)
}

pub fn check_name(pack: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if (1..=64).contains(&pack.len()) && pack.chars().all(allowed) {
        return Ok(());
    }
    Err(format!(
        "{} is not a pack's name, which has only letters, digits, _ and -",
        words::quote(pack)
    ))
}

pub fn find_pack(roots: &[PathBuf], pack: &str) -> Result<PathBuf, String> {
    check_name(pack)?;
    roots.iter().map(|root| root.join(pack)).find(|folder| folder.is_dir()).ok_or_else(|| {
        let entries = roots.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let folders = entries.filter(|entry| entry.path().is_dir());
        let mut names: Vec<_> =
            folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        let root = roots.last().map(|root| root.display().to_string()).unwrap_or_default();
        format!("there is no pack {pack} in {root}.{}", words::hint(pack, names))
    })
}

/// What a pack's file is to the host.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Script,
    Sheet,
    Data,
}

impl Role {
    /// A spreadsheet keeps a lock file beside the one that is open.
    fn of(path: &str) -> Option<Role> {
        let (below, name) = (path.split_once('/')?.1, path.rsplit('/').next()?);
        let (folder, format) = (below.split('/').next()?, Format::of(name));
        match format.filter(|_| !name.starts_with("~$")) {
            _ if folder == "tests" => None,
            _ if name.ends_with(".lua") || below == "pack.toml" => Some(Role::Script),
            _ if folder == "locale" && name.ends_with(".po") => Some(Role::Data),
            Some(_) if folder == "data" => Some(Role::Data),
            Some(Format::Sheet) => Kind::of_folder(folder).map(|_| Role::Sheet),
            _ => None,
        }
    }
}

/// One pack's files on their way into the sources.
struct Intake<'a> {
    sources: &'a mut Sources,
    script_bytes: usize,
    data_bytes: usize,
}

impl Intake<'_> {
    fn add(&mut self, role: Role, path: &Path, name: &str) -> Result<(), Problem> {
        let problem = |cause| Problem::new(name, None, cause);
        let full =
            || problem(format!("is beyond the pack's {} MiB of data", limits::PACK_BYTES >> 20));
        let is_full = self.data_bytes > limits::PACK_BYTES;
        match role {
            Role::Script => {
                let text = read_text(path, name)?;
                self.script_bytes += text.len();
                self.sources.files.insert(name.to_owned(), text);
            }
            Role::Sheet if is_full => return Err(full()),
            Role::Sheet => {
                let bytes = text::read_bytes(path, limits::DATA_FILE_BYTES).map_err(problem)?;
                self.data_bytes += bytes.len();
                // Damage is reported by its cell, and not at all if the sheet defines nothing.
                self.sources.files.insert(name.to_owned(), text::decode(&bytes).0.into_owned());
            }
            Role::Data => {
                let file =
                    if is_full { DataFile::new(Err(full())) } else { DataFile::read(path, name) };
                // One that turns out to be no text has been read all the same.
                let bytes = path.metadata().map_or(0, |own| own.len());
                self.data_bytes +=
                    if bytes <= limits::DATA_FILE_BYTES { bytes as usize } else { 0 };
                self.sources.data.insert(name.to_owned(), file);
            }
        }
        Ok(())
    }
}

fn read_pack(folder: &Path, pack: &str, sources: &mut Sources) -> Vec<Problem> {
    let name_of = |path: &Path| {
        let below = path.strip_prefix(folder).unwrap_or(path);
        below
            .iter()
            .fold(pack.to_owned(), |name, part| format!("{name}/{}", part.to_string_lossy()))
    };
    // Editors and operating systems leave hidden files beside the real ones.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(limits::FOLDER_DEPTH);
    let entries =
        walk.sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry.path()));

    let mut intake = Intake { sources, script_bytes: 0, data_bytes: 0 };
    let (mut problems, mut count, mut folders) = (Vec::new(), 0, 0);
    for entry in entries {
        let path = match &entry {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(folder),
        };
        let (name, is_folder) = (name_of(path), path.is_dir());
        match (&entry, Role::of(&name)) {
            (Err(error), role) if !is_hidden(path) && (role == Some(Role::Script) || is_folder) => {
                problems.push(Problem::new(name, None, format!("cannot be read: {error}")));
            }
            (_, Some(role)) if !is_folder && !is_hidden(path) => {
                problems.extend(intake.add(role, path, &name).err())
            }
            _ => {}
        }
        *if is_folder { &mut folders } else { &mut count } += 1;
        if count > limits::PACK_FILES
            || folders > limits::PACK_FOLDERS
            || intake.script_bytes > limits::PACK_BYTES
        {
            let cause = format!(
                "a pack has at most {} files, {} folders and {} MiB of scripts",
                limits::PACK_FILES,
                limits::PACK_FOLDERS,
                limits::PACK_BYTES >> 20
            );
            return vec![Problem::new(pack, None, cause)];
        }
    }
    problems
}
