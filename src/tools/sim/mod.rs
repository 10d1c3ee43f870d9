//! Plays one scenario under many seeds, and sums up what became of its characters.

mod charts;
mod figures;
mod page;
mod report;
mod run;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use page::page;
use rayon::prelude::*;
pub use report::Report;
use run::Run;

use super::scenario::Scenario;
use super::{reports, with_scripts};
use crate::engine::LoadedRules;
use crate::rules::{Sources, dependencies_of};

/// One version of the rules.
pub struct Version {
    label: String,
    sources: Arc<Sources>,
}

/// Every run under one version, in the order of their seeds.
pub struct Sample {
    label: String,
    runs: Vec<Run>,
}

impl Version {
    pub fn current(scenario: &Scenario) -> Result<Self, String> {
        let sources = Sources::read(&scenario.roots, scenario.spec.clone()).map_err(reports)?;
        Self::checked("current".into(), sources)
    }

    /// Takes the packs that `folder` has from there, and the rest from where they are.
    pub fn in_folder(folder: &Path, scenario: &Scenario) -> Result<Self, String> {
        let has_a_pack =
            |root: &PathBuf| scenario.spec.packs.iter().any(|pack| root.join(pack).is_dir());
        let root = [folder.to_owned(), folder.join("scripts")].into_iter().find(has_a_pack);
        let root = root.ok_or_else(|| {
            let (folder, packs) = (folder.display(), scenario.spec.packs.join(", "));
            format!("{folder} has no folder for any of the scenario's packs: {packs}")
        })?;
        let roots = [&[root][..], &scenario.roots].concat();
        let mut spec = scenario.spec.clone();
        for needed in scenario.spec.packs.iter().flat_map(|pack| dependencies_of(&roots, pack)) {
            if !spec.packs.contains(&needed) {
                spec.packs.push(needed);
            }
        }
        let label = folder.display().to_string();
        let version = Sources::read(&roots, spec).map_err(reports);
        version
            .and_then(|sources| Self::checked(label.clone(), sources))
            .map_err(|problems| format!("in {label}: {problems}"))
    }

    fn checked(label: String, sources: Sources) -> Result<Self, String> {
        let sources = Arc::new(sources);
        with_scripts(|| LoadedRules::build(sources.clone()).map(drop).map_err(reports))?;
        Ok(Version { label, sources })
    }

    /// Plays each seed on a fresh VM, so that a run is the same whatever ran before it.
    pub fn play(
        self,
        scenario: &Scenario,
        seeds: Range<u64>,
        after_each: impl Fn() + Sync,
    ) -> Result<Sample, String> {
        let play = |seed| {
            let run = run::play(scenario, &self.sources, seed);
            after_each();
            run.map_err(|cause| format!("with seed {seed}: {cause}"))
        };
        let runs = with_scripts(|| seeds.into_par_iter().map(play).collect())?;
        Ok(Sample { label: self.label, runs })
    }
}
