//! A temporary folder with the packs that a draft touches, as they would be once it is saved.
//! Searched before `scripts`, it lets every tool read a draft as it reads files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::draft::Draft;
use super::scripts::Scripts;
use crate::engine::LoadedRules;
use crate::message::Problem;
use crate::rules::{Sources, WorldSpec, pack_of};
use crate::tools::files::{self, cannot};
use crate::tools::scenario::Case;

pub struct Stage {
    folder: TempDir,
    scripts: Scripts,
}

impl Stage {
    pub fn of(scripts: &Scripts, draft: &Draft) -> Result<Self, String> {
        let folder = TempDir::new().map_err(|error| format!("cannot make a folder: {error}"))?;
        let stage = Stage { folder, scripts: scripts.clone() };
        stage.set(draft).map(|()| stage)
    }

    /// Replaces what it has.
    pub fn set(&self, draft: &Draft) -> Result<(), String> {
        let root = self.root();
        if root.exists() {
            std::fs::remove_dir_all(&root).map_err(cannot("empty", &root))?;
        }
        let untouched = draft.packs().into_iter().flat_map(|pack| self.scripts.walk(pack));
        for (path, file) in untouched.filter(|(path, _)| draft.paths().all(|own| own != path)) {
            files::create(&root.join(path), &std::fs::read(&file).map_err(cannot("read", &file))?)?;
        }
        let mut drafted = draft.files().filter_map(|(path, text)| Some((path, text?)));
        drafted.try_for_each(|(path, text)| files::create(&root.join(path), text.as_bytes()))
    }

    /// For files of its user's own, beside the packs.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn root(&self) -> PathBuf {
        self.folder().join("scripts")
    }

    pub fn roots(&self) -> Vec<PathBuf> {
        vec![self.root(), self.scripts.root.clone()]
    }

    pub fn has(&self, pack: &str) -> bool {
        self.root().join(pack).is_dir()
    }

    /// Runs scripts, so it belongs inside `aside`.
    pub fn load(&self, spec: &WorldSpec) -> Result<LoadedRules, Vec<Problem>> {
        LoadedRules::build(Arc::new(Sources::read(&self.roots(), spec.clone())?))
    }

    /// The scenario at this path below the scripts.
    pub fn case(&self, path: &str) -> Case {
        let root = if self.has(pack_of(path)) { self.root() } else { self.scripts.root.clone() };
        Case { path: root.join(path), name: path.into() }
    }
}
