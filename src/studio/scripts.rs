//! The files in `scripts`, which are all that the studio can read or write.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::limits;
use crate::message::words;
use crate::rules::{self, EXTENSIONS};
use crate::tools::files::{self, cannot};

#[derive(Clone)]
pub struct Scripts {
    pub root: PathBuf,
}

/// Whether a path is one that a pack's file could have, whatever is on disk.
pub fn check_path(path: &str) -> Result<(), String> {
    let parts = Vec::from_iter(path.split('/'));
    let is_plain = |part: &&str| {
        let is_odd = |c| matches!(c, '\\' | ':') || words::is_unprintable(c);
        !part.is_empty() && !part.starts_with('.') && !part.contains(is_odd) && part.len() < 256
    };
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    if !(2..=limits::FOLDER_DEPTH + 1).contains(&parts.len()) || !parts.iter().all(is_plain) {
        Err(format!(
            "{} is not a path inside a pack, such as PACK/effects/NAME.lua.",
            words::quote(path)
        ))
    } else if !EXTENSIONS.contains(&&*extension) && extension != "scenario" {
        Err(format!("A file must end in {} or scenario.", EXTENSIONS.join(", ")))
    } else {
        Ok(())
    }
}

impl Scripts {
    pub fn new(root: PathBuf) -> Self {
        Scripts { root }
    }

    /// Links are followed only as far as they stay inside.
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        check_path(path)?;
        let (whole, root) = (self.root.join(path), self.root.canonicalize());
        let root = root.map_err(cannot("read", &self.root))?;
        let nearest = whole.ancestors().find(|it| files::is_taken(it)).map(Path::canonicalize);
        match nearest {
            Some(Ok(real)) if real.starts_with(&root) => Ok(whole),
            _ => Err(format!("{path} is a link that leads out of the scripts folder.")),
        }
    }

    /// None if there is no such file.
    pub fn read(&self, path: &str) -> Result<Option<String>, String> {
        let file = self.locate(path)?;
        let text = file.exists().then(|| rules::read_data(&file, path));
        text.transpose().map_err(|problem| problem.to_string())
    }

    /// None deletes it.
    pub fn write(&self, path: &str, text: Option<&str>) -> Result<(), String> {
        let file = self.locate(path)?;
        match (text, file.exists()) {
            (Some(text), true) => files::rewrite(&file, text),
            (Some(text), false) => files::create(&file, text.as_bytes()),
            (None, true) => std::fs::remove_file(&file).map_err(cannot("delete", &file)),
            (None, false) => Ok(()),
        }
    }

    /// Every visible file of a pack, in order, with its path below the root.
    pub fn walk(&self, pack: &str) -> impl Iterator<Item = (String, PathBuf)> {
        let walk =
            WalkDir::new(self.root.join(pack)).follow_links(true).max_depth(limits::FOLDER_DEPTH);
        let visible = walk
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|it| !files::is_hidden(it.file_name()));
        let found = visible.flatten().take(limits::PACK_FILES + limits::PACK_FOLDERS);
        found.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
            let parts = entry.path().strip_prefix(&self.root).ok()?.iter().map(|it| it.to_str());
            Some((parts.collect::<Option<Vec<_>>>()?.join("/"), entry.into_path()))
        })
    }

    /// Those that can be edited.
    pub fn list(&self, pack: &str) -> impl Iterator<Item = String> {
        self.walk(pack).map(|(path, _)| path).filter(|path| check_path(path).is_ok())
    }
}
