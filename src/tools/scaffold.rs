//! The files that a new game and a new pack start with. A release build carries them. A debug
//! build reads them from its checkout, so that editing a pack or the config builds nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rust_embed::Embed;

use super::files::{self, cannot};
use crate::rules::{Manifest, check_name};

#[derive(Embed)]
#[folder = "scripts"]
struct ShippedPacks;

#[derive(Embed)]
#[folder = "src/tools/templates/pack"]
struct NewPack;

#[derive(Embed)]
#[folder = "src/tools/templates/game"]
struct NewGame;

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

#[derive(Clone, Copy)]
pub enum Template {
    Pack,
    Game,
}

/// The shipped config, the shipped packs and editor support.
pub fn everything(folder: &Path) -> Result<Written, String> {
    let mut written = Written::default();
    written.config_and_editor_support(folder, "config.toml", &shipped_config()?)?;
    written.shipped_packs(folder, "scripts/", |_| true)?;
    Ok(written)
}

/// What a game of one's own needs beside its pack, where there is no config yet.
pub fn bare_config(config: &Path) -> Result<Written, String> {
    let (mut written, name) = (Written::default(), config.file_name().unwrap_or_default());
    let (folder, content) = (config.with_file_name(""), include_str!("templates/config.toml"));
    written.config_and_editor_support(&folder, &name.to_string_lossy(), content)?;
    Ok(written)
}

/// The shipped packs that a new game depends on.
pub fn foundations(scripts: &Path) -> Result<Written, String> {
    const PACKS: [&str; 2] = ["core", "travel"];
    for (pack, file) in
        PACKS.iter().flat_map(|it| Some((it, ShippedPacks::get(&format!("{it}/pack.toml"))?)))
    {
        let shipped = Manifest::parse(pack, &String::from_utf8_lossy(&file.data));
        let folder = scripts.join(pack);
        if let (Ok(own), Ok(shipped)) = (Manifest::of_folder(&folder, pack), shipped)
            && own.version < shipped.version
        {
            return Err(format!(
                "{} is version {}, and a new game needs {}. Move it out of {} and run this again, \
                which writes the newer one",
                folder.display(),
                own.version,
                shipped.version,
                scripts.display()
            ));
        }
    }
    let mut written = Written::default();
    written.shipped_packs(scripts, "", |pack| PACKS.contains(&pack))?;
    Ok(written)
}

impl Written {
    fn config_and_editor_support(
        &mut self,
        folder: &Path,
        name: &str,
        config: &str,
    ) -> Result<(), String> {
        let luarc = include_str!("templates/luarc.json");
        for (name, content) in
            [(name, config), (".luarc.json", luarc), ("types/boonbane.lua", super::STUBS)]
        {
            if let Some(path) = self.claim(folder, name) {
                files::create(&path, content.as_bytes())?;
            }
        }
        Ok(())
    }

    /// A pack that is there is kept whole: adding files to it could mix two versions.
    fn shipped_packs(
        &mut self,
        folder: &Path,
        below: &str,
        is_wanted: fn(&str) -> bool,
    ) -> Result<(), String> {
        let shipped = files_of::<ShippedPacks>();
        let packs = shipped.iter().filter_map(|(path, _)| Some(path.split_once('/')?.0));
        for pack in BTreeSet::from_iter(packs.filter(|pack| is_wanted(pack))) {
            if let Some(path) = self.claim(folder, &format!("{below}{pack}")) {
                let contents = shipped.iter().filter_map(|(name, content)| {
                    Some((Path::new(name).strip_prefix(pack).ok()?.into(), content.clone()))
                });
                create_folder(&path, contents)?;
            }
        }
        Ok(())
    }
}

pub fn check_new_name(name: &str) -> Result<(), String> {
    check_name(name)?;
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err("a new pack's name starts with a letter".into());
    }
    Ok(())
}

/// Returns the files that it made.
pub fn pack(scripts: &Path, name: &str, template: Template) -> Result<Vec<PathBuf>, String> {
    check_new_name(name)?;
    let folder = scripts.join(name);
    if files::is_taken(&folder) {
        return Err(format!("{} exists already: choose another name", folder.display()));
    }
    let title = name[..1].to_uppercase() + name[1..].replace(['_', '-'], " ").trim_end();
    let fill = |text: &str| text.replace("@TITLE@", &title).replace("@PACK@", name);
    let files = match template {
        Template::Pack => files_of::<NewPack>(),
        Template::Game => files_of::<NewGame>(),
    };
    let contents: Vec<_> = files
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
