//! A pack's files in memory. Whatever they came from, they have passed the same limits.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use crate::limits;
use crate::message::words;
use crate::tools::files::{self, cannot};

/// Files by their paths, with `/` between the parts.
#[derive(Default, PartialEq)]
pub struct Contents {
    pub files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

impl Contents {
    /// Refuses a file by the size that it claims, before reading any of it.
    pub fn add(&mut self, path: &str, size: u64, content: impl Read) -> Result<(), String> {
        let name = words::quote(path);
        self.bytes = self.bytes.saturating_add(size);
        if self.bytes > limits::PACK_BYTES as u64 || self.files.len() >= limits::PACK_FILES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        content
            .take(size)
            .read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {name}: {error}"))?;
        match self.files.insert(path.to_owned(), bytes) {
            Some(_) => Err(format!("{name} is there twice")),
            None => Ok(()),
        }
    }

    /// Leaves out hidden files, such as `.git`.
    pub fn of_folder(folder: &Path) -> Result<Self, String> {
        let mut contents = Contents::default();
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !files::is_hidden(entry.file_name())) {
            let entry = entry.map_err(cannot("read", folder))?;
            let below = entry.path().strip_prefix(folder).map_err(cannot("read", folder))?;
            let parts: Option<Vec<&str>> = below.iter().map(|part| part.to_str()).collect();
            let path = parts.ok_or_else(|| format!("the name {below:?} is not UTF-8"))?.join("/");
            check_path(&path)?;
            if entry.file_type().is_file() {
                let file = File::open(entry.path()).map_err(cannot("read", entry.path()))?;
                let size = file.metadata().map_err(cannot("read", entry.path()))?.len();
                contents.add(&path, size, file)?;
            } else if !entry.file_type().is_dir() {
                return Err(not_a_file(&path, entry.path_is_symlink()));
            }
        }
        Ok(contents)
    }

    /// Steps into the one folder that holds everything, if there is no manifest beside it.
    pub fn unwrapped(mut self) -> Self {
        let top = self.files.keys().next().and_then(|path| path.split_inclusive('/').next());
        let top = top.filter(|top| top.ends_with('/')).unwrap_or_default().to_owned();
        if self.files.keys().all(|path| path.starts_with(&top)) {
            let files = self.files.into_iter();
            self.files = files.map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
        }
        self
    }
}

pub fn too_large() -> String {
    let (files, mebibytes) = (limits::PACK_FILES, limits::PACK_BYTES >> 20);
    format!("it is too large: a pack has at most {files} files and {mebibytes} MiB")
}

pub fn not_a_file(path: &str, is_link: bool) -> String {
    let what = if is_link { "a link" } else { "not an ordinary file" };
    format!("{} is {what}, and a pack holds only files and folders", words::quote(path))
}

/// Accepts only what stays below its folder on every system.
pub fn check_path(path: &str) -> Result<(), String> {
    if path.contains(words::is_unprintable) {
        return Err(format!("the path {:?} has control characters", words::shorten(path, 48)));
    }
    let name = words::quote(path);
    if path.starts_with('/') || path.split(['/', '\\']).any(|part| part == "..") {
        Err(format!("the path {name} leads out of the pack"))
    } else if path.contains(['\\', ':']) {
        Err(format!("the path {name} has a \\ or a :, and could lead out of the pack"))
    } else {
        Ok(())
    }
}
