//! Edits that have not been saved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::scripts::Scripts;
use crate::limits;
use crate::rules::{fingerprint, pack_of};

/// A file's text, or None where there is no file.
pub type Text = Option<Arc<str>>;

#[derive(Clone, Hash, PartialEq)]
struct Edited {
    /// The fingerprint of what the edit began from.
    base: i64,
    text: Text,
}

#[derive(Clone, Default, Hash, PartialEq)]
pub struct Draft(BTreeMap<String, Edited>);

/// One file of a draft, beside what is on disk now.
pub struct Change {
    pub path: String,
    pub on_disk: Text,
    pub text: Text,
    /// Whether it has changed on disk since the edit began.
    pub is_in_conflict: bool,
}

pub fn base_of(text: Option<&str>) -> i64 {
    fingerprint(text)
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn packs(&self) -> BTreeSet<&str> {
        self.paths().map(pack_of).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.0.iter().map(|(path, edited)| (path.as_str(), edited.text.as_deref()))
    }

    /// A file as the draft has it or else as the disk does, with the base for an edit of it.
    pub fn open(&self, scripts: &Scripts, path: &str) -> Result<(Text, i64), String> {
        if let Some(Edited { base, text }) = self.0.get(path) {
            return Ok((text.clone(), *base));
        }
        let text = scripts.read(path)?;
        Ok((text.as_deref().map(Arc::from), base_of(text.as_deref())))
    }

    /// A file that ends up as it began, or as the disk has it, is no longer a part of the draft.
    pub fn put(
        &mut self,
        scripts: &Scripts,
        path: &str,
        base: i64,
        text: Option<&str>,
    ) -> Result<(), String> {
        if scripts.read(path)?.as_deref() == text || base_of(text) == base {
            self.discard(path);
        } else if self.0.len() >= limits::DRAFT_FILES && !self.0.contains_key(path) {
            return Err(format!(
                "A draft has at most {} files. Save it first.",
                limits::DRAFT_FILES
            ));
        } else {
            self.0.insert(path.into(), Edited { base, text: text.map(Arc::from) });
        }
        Ok(())
    }

    /// For somebody who has seen what is on disk now, and wants their own all the same.
    pub fn rebase(&mut self, path: &str, seen: i64) {
        self.0.get_mut(path).into_iter().for_each(|edited| edited.base = seen);
    }

    pub fn discard(&mut self, path: &str) {
        self.0.remove(path);
    }

    /// What was typed during the save stays, as an edit of what was saved.
    pub fn forget(&mut self, saved: &Draft) {
        for (path, edited) in &saved.0 {
            self.rebase(path, base_of(edited.text.as_deref()));
        }
        self.0.retain(|_, own| own.base != base_of(own.text.as_deref()));
    }

    pub fn changes(&self, scripts: &Scripts) -> Result<Vec<Change>, String> {
        let changes = self.0.iter().map(|(path, Edited { base, text })| {
            let on_disk: Text = scripts.read(path)?.map(Arc::from);
            let is_in_conflict = base_of(on_disk.as_deref()) != *base && on_disk != *text;
            Ok(Change { path: path.clone(), on_disk, text: text.clone(), is_in_conflict })
        });
        changes.collect()
    }
}
