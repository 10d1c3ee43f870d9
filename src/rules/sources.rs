//! The text that a ruleset is built from. This is the only part of `rules` that reads files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::limits;
use crate::message::{Problem, words};
use crate::world::{Data, Millis, WorldKind};

/// What a config says of one world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldSpec {
    pub kind: WorldKind,
    pub packs: Vec<String>,
    pub cycle: Millis,
    /// By `PACK:NAME`.
    pub settings: Data,
    pub origin: Origin,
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
    /// By path below the scripts folder, with `/` between the parts.
    pub files: BTreeMap<String, String>,
}

impl Sources {
    /// Reads each pack from the first of `roots` that has it.
    pub fn read(roots: &[PathBuf], spec: WorldSpec) -> Result<Self, Vec<Problem>> {
        let (sources, problems) = Self::salvage(roots, spec);
        if problems.is_empty() { Ok(sources) } else { Err(problems) }
    }

    /// Like `read`, leaving out the packs and files that cannot be read.
    pub fn salvage(roots: &[PathBuf], mut spec: WorldSpec) -> (Self, Vec<Problem>) {
        let (mut files, mut problems) = (BTreeMap::new(), Vec::new());
        spec.packs.retain(|pack| {
            let found = find_pack(roots, pack);
            match &found {
                Ok(folder) => problems.extend(read_pack(folder, pack, &mut files)),
                Err(cause) => problems.push(spec.origin.problem(pack, cause)),
            }
            found.is_ok()
        });
        (Sources { spec, files }, problems)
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

fn read_pack(folder: &Path, pack: &str, files: &mut BTreeMap<String, String>) -> Vec<Problem> {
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

    let (mut problems, mut count, mut folders, mut bytes) = (Vec::new(), 0, 0, 0);
    for entry in entries {
        let path = match &entry {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(folder),
        };
        let name = name_of(path);
        let is_source = name.ends_with(".lua") || name == format!("{pack}/pack.toml");
        match &entry {
            Err(error) if !is_hidden(path) && (is_source || path.is_dir()) => {
                problems.push(Problem::new(name, None, format!("cannot be read: {error}")));
            }
            Ok(entry) if is_source && !entry.file_type().is_dir() => match read_text(path, &name) {
                Ok(text) => {
                    bytes += text.len();
                    files.insert(name, text);
                }
                Err(problem) => problems.push(problem),
            },
            _ => {}
        }
        *if path.is_dir() { &mut folders } else { &mut count } += 1;
        if count > limits::PACK_FILES
            || folders > limits::PACK_FOLDERS
            || bytes > limits::PACK_BYTES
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

/// Reads a text file the same whatever its byte order mark and line ends.
/// A problem calls the file `name`.
pub fn read_text(path: &Path, name: &str) -> Result<String, Problem> {
    let problem = |cause: String| Problem::new(name, None, cause);
    let unreadable = |error: std::io::Error| problem(format!("cannot be read: {error}"));
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(problem("is not an ordinary file".into()));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(problem(format!(
            "is larger than the limit of {} KiB",
            limits::FILE_BYTES >> 10
        )));
    }
    decode_text(&std::fs::read(path).map_err(unreadable)?, name)
}

/// Like `read_text`, for a file that is in memory.
pub fn decode_text(bytes: &[u8], name: &str) -> Result<String, Problem> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) {
        Some(offset) => {
            let cause = format!("this line is not {}: save the file as UTF-8", encoding.name());
            Err(Problem::at_offset(name, &text, offset, cause))
        }
        None => Ok(text),
    }
}
