//! `.scenario` files: console lines, with what each is expected to do.

mod expectation;
mod facts;
mod parse;
mod record;
mod runner;

use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
pub use parse::Scenario;
pub use record::Recorder;
use runner::{Failure, Manner, Older};

use super::files;
use super::locale::{Leaks, Pseudo};
use crate::chat::console::GM;
use crate::config::Config;
use crate::message::words;
use crate::rules::read_text;

/// The scenarios at or below a path, in a fixed order.
pub fn find(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    // An older version that a pack keeps for its tests has no tests of its own to run.
    let is_kept_version = |path: &Path| {
        path.parent().is_some_and(|it| it.ends_with("tests") && pack_around(it).is_some())
            && path.join("pack.toml").is_file()
    };
    let visible = entries.filter_entry(|entry| {
        entry.depth() == 0
            || !(files::is_hidden(entry.file_name()) || is_kept_version(entry.path()))
    });
    let paths = visible.flatten().map(walkdir::DirEntry::into_path);
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "scenario")).collect()
}

/// The pack that a path lies in, if any.
fn pack_around(path: &Path) -> Option<PathBuf> {
    let whole = std::path::absolute(path).ok()?;
    whole.ancestors().find(|folder| folder.join("pack.toml").is_file()).map(Path::to_owned)
}

/// What to watch for the scenarios at a path: their pack, or else the path itself.
pub fn root_of(path: &Path) -> PathBuf {
    pack_around(path).unwrap_or_else(|| path.to_owned())
}

/// A scenario's file.
pub struct Case {
    pub path: PathBuf,
    /// What reports call it.
    pub name: String,
}

impl Case {
    pub fn new(path: PathBuf) -> Self {
        Case { name: path.display().to_string(), path }
    }

    pub fn read(&self, config: &Config) -> Result<Scenario, String> {
        self.parse(&self.source()?, config)
    }

    /// Runs it twice: as written, and with a reload before each line. With `update`, it first
    /// mends what it can, and returns those changes. Both texts are for a terminal.
    pub async fn run(&self, config: &Config, update: bool) -> Result<Option<String>, String> {
        let source = self.source()?;
        let mut lines: Vec<String> = source.split('\n').map(String::from).collect();
        let mut changes = Vec::new();
        if update {
            let failures = self.play(&self.parse(&source, config)?, Manner::Mending).await?;
            changes = mend(&mut lines, failures);
        }
        let source = lines.join("\n");
        let scenario = self.parse(&source, config)?;
        for manner in [Manner::AsWritten, Manner::WithReloads] {
            if let Some(failure) = self.play(&scenario, manner).await?.first() {
                let advice = match manner {
                    Manner::WithReloads => {
                        "It fails only when the rules reload between lines. \
                        A reload resets file-level locals: keep state in fields or data."
                    }
                    _ if update => "--update cannot mend this, so the file is left as it was.",
                    _ => "",
                };
                return Err((failure.report(&self.name) + advice).trim_end().to_owned());
            }
        }
        if changes.is_empty() {
            return Ok(None);
        }
        files::rewrite(&self.path, &source)?;
        Ok(Some(changes.concat().trim_end().to_owned()))
    }

    /// Runs it only as written, which takes a fraction of the time.
    pub async fn run_once(&self, config: &Config) -> Result<(), String> {
        let failures = self.play(&self.read(config)?, Manner::AsWritten).await?;
        failures.first().map_or(Ok(()), |failure| Err(failure.report(&self.name)))
    }

    /// Runs it once, in the pseudo-language. One that is about languages, or about an older version
    /// of a pack, has other text than that which is extracted, and so is passed over.
    pub async fn run_translated(&self, config: &Config, pseudo: &Pseudo) -> Result<(), String> {
        let mut scenario = self.read(config)?;
        let lines = scenario.header.iter().chain(scenario.steps.iter().map(|step| &step.text));
        let is_about_languages =
            |line: &String| line.starts_with("language ") || line.contains("/language");
        if scenario.older.is_some() || lines.clone().any(is_about_languages) {
            return Ok(());
        }
        let typed = lines.map(String::as_str).chain([GM]);
        let leaks = Leaks::new(typed, &scenario.roots, &scenario.spec);
        let root = pseudo.translate(&scenario.roots, &mut scenario.spec)?;
        scenario.roots.insert(0, root.path().into());
        let failures = self.play(&scenario, Manner::Translated(&leaks)).await?;
        match failures.is_empty() {
            true => Ok(()),
            false => Err(failures.iter().map(|failure| failure.report(&self.name)).collect()),
        }
    }

    fn source(&self) -> Result<String, String> {
        read_text(&self.path, &self.name).map_err(|problem| problem.report())
    }

    fn parse(&self, source: &str, config: &Config) -> Result<Scenario, String> {
        Scenario::parse(self, source, config).map_err(|problem| problem.quoting(source).report())
    }

    async fn play(&self, scenario: &Scenario, manner: Manner<'_>) -> Result<Vec<Failure>, String> {
        let older = scenario.older.as_ref().map(Older::unpack).transpose()?;
        let played = runner::play(scenario, older, manner).await;
        played.map_err(|error| words::printable(&format!("{}: cannot run: {error}", self.name)))
    }
}

/// Puts each mended expectation in its line's place, and returns a diff for each.
fn mend(lines: &mut [String], failures: Vec<Failure>) -> Vec<String> {
    let diffs = failures.into_iter().filter_map(|failure| {
        let (mended, line) = (failure.mended?, lines.get_mut(failure.line - 1)?);
        let changes = diff(line.trim(), &mended);
        line.replace_range(line.len() - line.trim_start().len().., &mended);
        Some(changes)
    });
    diffs.collect()
}

fn diff(old: &str, new: &str) -> String {
    let mut diff = String::new();
    for (sign, colour, text) in [('-', AnsiColor::Red, old), ('+', AnsiColor::Green, new)] {
        let style = colour.on_default();
        let text = words::printable(if text.is_empty() { "(nothing)" } else { text });
        diff.extend(text.lines().map(|line| format!("      {style}{sign} {line}{style:#}\n")));
    }
    diff
}
