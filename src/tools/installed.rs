//! The packs in a scripts folder, and which worlds and packs use them.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{self, cannot};
use crate::config::Config;
use crate::rules::Manifest;

/// Where replaced and removed packs go, below the scripts folder. Nothing loads from there.
const OLD: &str = ".old";

/// The names of the folders that are packs, or that have scripts and so are meant to be.
pub fn folders_in(scripts: &Path) -> Vec<String> {
    let is_pack = |folder: &Path| {
        let mut kinds = crate::rules::Kind::ALL.into_iter();
        folder.join("pack.toml").exists() || kinds.any(|kind| folder.join(kind.folder()).is_dir())
    };
    let entries = fs::read_dir(scripts).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| !files::is_hidden(&entry.file_name()) && is_pack(&entry.path()))
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort();
    names
}

pub fn worlds_with<'a>(config: &'a Config, pack: &str) -> Vec<&'a str> {
    let worlds = config.worlds.iter().filter(|(_, spec)| spec.packs.iter().any(|own| own == pack));
    worlds.map(|(name, _)| name.as_str()).collect()
}

/// The installed packs that name `pack` as a dependency.
pub fn dependents(scripts: &Path, pack: &str) -> Vec<String> {
    let mut names = folders_in(scripts);
    names.retain(|name| {
        name != pack
            && Manifest::of_folder(&scripts.join(name), name).is_ok_and(|it| it.depends_on(pack))
    });
    names
}

/// Moves a pack out of the way instead of deleting it, since it may hold somebody's edits.
pub fn retire(scripts: &Path, pack: &str) -> Result<PathBuf, String> {
    let (folder, old) = (scripts.join(pack), scripts.join(OLD));
    let name = Manifest::of_folder(&folder, pack)
        .map_or_else(|_| pack.to_owned(), |manifest| format!("{pack}-{}", manifest.version));
    let (mut kept, mut copy) = (old.join(&name), 1);
    while files::is_taken(&kept) {
        copy += 1;
        kept = old.join(format!("{name}-{copy}"));
    }
    fs::create_dir_all(&old).map_err(cannot("write", &old))?;
    fs::rename(&folder, &kept).map_err(cannot("move", &folder))?;
    Ok(kept)
}
