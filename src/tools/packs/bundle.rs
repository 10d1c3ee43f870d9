//! A whole pack in memory, with a manifest that reads.

use std::fs::File;
use std::path::Path;

use super::contents::Contents;
use super::{archive, git};
use crate::limits;
use crate::message::words;
use crate::rules::{Manifest, decode_text};
use crate::tools::files::{self, cannot};
use crate::tools::reports;

const MANIFEST: &str = "pack.toml";

pub struct Bundle {
    pub manifest: Manifest,
    pub(super) contents: Contents,
}

impl Bundle {
    /// Reads an archive, a folder or a git URL. `git_ref` is a branch or a tag.
    pub fn fetch(source: &str, git_ref: Option<&str>) -> Result<Self, String> {
        match git_ref.is_some() || git::is_repository(source) {
            true => Self::new(git::fetch(source, git_ref)?),
            false if Path::new(source).exists() => Self::at(Path::new(source)),
            false => Err(format!("{source} is no archive, folder or git URL")),
        }
    }

    /// Reads an archive or a folder.
    pub fn at(path: &Path) -> Result<Self, String> {
        let source = path.display();
        if path.is_dir() {
            Self::of_folder(path)
        } else if path.is_file() {
            let file = File::open(path).map_err(cannot("read", path))?;
            Self::new(archive::read(file).map_err(|cause| format!("{source} is refused: {cause}"))?)
        } else {
            Err(format!("{source} is no archive or folder"))
        }
    }

    pub fn of_folder(folder: &Path) -> Result<Self, String> {
        if !folder.join(MANIFEST).exists() {
            return Err(format!("{} has no {MANIFEST}, so it is not a pack", folder.display()));
        }
        let refusal = |cause| format!("{} is refused: {cause}", folder.display());
        Self::new(Contents::of_folder(folder).map_err(refusal)?)
    }

    fn new(contents: Contents) -> Result<Self, String> {
        let mut paths = contents.files.keys();
        if let Some(deep) = paths.find(|path| path.split('/').count() > limits::FOLDER_DEPTH) {
            let (name, most) = (words::quote(deep), limits::FOLDER_DEPTH);
            return Err(format!("{name} lies more than {most} deep in the pack"));
        }
        let bytes = contents.files.get(MANIFEST).ok_or("there is no pack.toml at its top")?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(format!("{MANIFEST} is larger than {} KiB", limits::FILE_BYTES >> 10));
        }
        let source = decode_text(bytes, MANIFEST).map_err(|problem| problem.report())?;
        let name = Manifest::name_in(&source).map_err(|problem| problem.report())?;
        Ok(Bundle { manifest: Manifest::parse(&name, &source).map_err(reports)?, contents })
    }

    /// Writes the pack into a new folder of its name.
    pub fn unpack_in(&self, root: &Path) -> Result<(), String> {
        let folder = root.join(&self.manifest.name);
        let mut files = self.contents.files.iter();
        files.try_for_each(|(path, content)| files::create(&folder.join(path), content))
    }

    pub fn write_archive(&self, path: &Path) -> Result<(), String> {
        archive::write(&self.manifest.name, &self.contents)
            .and_then(|bytes| std::fs::write(path, bytes))
            .map_err(cannot("write", path))
    }

    pub fn file_count(&self) -> usize {
        self.contents.files.len()
    }
}
