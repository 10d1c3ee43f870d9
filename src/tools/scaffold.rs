//! The files that a new game and a new pack start with. A release build carries them. A debug
//! build reads them from its checkout, so that editing a pack or the config builds nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rust_embed::Embed;

use super::files::{self, cannot};
use crate::rules::check_name;

#[derive(Embed)]
#[folder = "scripts"]
struct ShippedPacks;

#[derive(Embed)]
#[folder = "src/tools/templates/pack"]
struct NewPack;

#[cfg(debug_assertions)]
fn shipped_config() -> Result<String, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("config.toml");
    fs::read_to_string(&path).map_err(cannot("read", &path))
}

#[cfg(not(debug_assertions))]
fn shipped_config() -> Result<String, String> {
    Ok(include_str!("../../config.toml").into())
}

/// Files and packs, by their paths below the game's folder.
#[derive(Default)]
pub struct Written {
    pub made: Vec<String>,
    pub kept: Vec<String>,
}

impl Written {
    /// Notes what becomes of `name`, and returns its path if that is free.
    fn claim(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let free = Some(folder.join(name)).filter(|path| !files::is_taken(path));
        if free.is_some() { &mut self.made } else { &mut self.kept }.push(name.to_owned());
        free
    }
}

/// A pack that is there is kept whole: adding files to it could mix two versions.
pub fn game(folder: &Path) -> Result<Written, String> {
    let mut written = Written::default();
    for (name, content) in [
        ("config.toml", shipped_config()?.as_str()),
        (".luarc.json", include_str!("templates/luarc.json")),
        ("types/boonbane.lua", include_str!("../../types/boonbane.lua")),
    ] {
        if let Some(path) = written.claim(folder, name) {
            files::create(&path, content.as_bytes())?;
        }
    }
    let shipped = files_of::<ShippedPacks>();
    let packs = shipped.iter().filter_map(|(path, _)| Some(path.split_once('/')?.0));
    for pack in BTreeSet::from_iter(packs) {
        if let Some(path) = written.claim(folder, &format!("scripts/{pack}")) {
            let contents = shipped.iter().filter_map(|(name, content)| {
                Some((Path::new(name).strip_prefix(pack).ok()?.into(), content.clone()))
            });
            create_folder(&path, contents)?;
        }
    }
    Ok(written)
}

/// Returns the files that it made.
pub fn pack(scripts: &Path, name: &str) -> Result<Vec<PathBuf>, String> {
    check_name(name)?;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err("a new pack's name starts with a letter".into());
    }
    let folder = scripts.join(name);
    if files::is_taken(&folder) {
        return Err(format!("{} exists already: choose another name", folder.display()));
    }
    let title = name[..1].to_uppercase() + name[1..].replace(['_', '-'], " ").trim_end();
    let fill = |text: &str| text.replace("@TITLE@", &title).replace("@PACK@", name);
    let contents: Vec<_> = files_of::<NewPack>()
        .into_iter()
        .map(|(path, content)| {
            let content = fill(&String::from_utf8_lossy(&content));
            (PathBuf::from(path.replace("PACK", name)), content.into_bytes())
        })
        .collect();
    let made = contents.iter().map(|(path, _)| folder.join(path)).collect();
    create_folder(&folder, contents)?;
    Ok(made)
}

/// The folder appears whole or not at all.
fn create_folder(
    folder: &Path,
    contents: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
) -> Result<(), String> {
    let staging = files::staging_in(folder.parent().unwrap_or(folder))?;
    let staged = staging.path().join("pack");
    for (name, content) in contents {
        files::create(&staged.join(name), &content)?;
    }
    fs::rename(staged, folder).map_err(cannot("write", folder))
}

/// Each file by its path, those nearest the top first, and without an editor's hidden litter.
fn files_of<Folder: Embed>() -> Vec<(String, Vec<u8>)> {
    let visible = Folder::iter().filter(|path| !Path::new(&**path).iter().any(files::is_hidden));
    let mut found: Vec<(String, _)> = visible
        .filter_map(|path| Some((path.to_string(), Folder::get(&path)?.data.into())))
        .collect();
    found.sort_by_key(|(path, _)| (path.contains('/'), path.clone()));
    found
}
