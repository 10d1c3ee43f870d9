//! Playing a scenario under each seed and each version, on every core.

use itertools::Itertools;
use rayon::prelude::*;

use super::experiment::Experiment;
use super::run::{self, Run};
use super::version::{Version, load};
use crate::limits;
use crate::tools::with_scripts;

/// The most runs that share a VM, which takes longer to build than most runs take to play.
const BATCH: u64 = 50;

/// Hears of each run as it begins. An error ends the experiment.
pub type Progress<'a> = &'a (dyn Fn() -> Result<(), String> + Sync);

/// Every run under one version, in the order of their seeds.
pub struct Sample {
    pub(super) version: Version,
    pub(super) runs: Vec<Run>,
}

impl Experiment<'_> {
    pub fn play(&self, versions: Vec<Version>, progress: Progress) -> Result<Vec<Sample>, String> {
        if self.runs() * versions.len() as u64 > limits::SIM_RUNS_IN_ALL {
            let most = limits::SIM_RUNS_IN_ALL;
            return Err(format!("that is more than {most} runs in all: give fewer --runs"));
        }
        let seeds = Vec::from_iter(self.seeds.clone());
        // It follows from the runs alone, so that the cores make no difference to the figures.
        let batch = self.runs().div_ceil(4).min(BATCH) as usize;
        let sample = |version: Version| {
            let batches = seeds.par_chunks(batch).map(|it| self.play_batch(&version, it, progress));
            let runs = batches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
            Ok(Sample { version, runs })
        };
        with_scripts(|| versions.into_par_iter().map(sample).collect())
    }

    /// One run as a scenario of its own, with what was said in comments.
    pub fn replay(&self, version: &Version, seed: u64) -> Result<String, String> {
        let lines =
            with_scripts(|| run::transcribe(self, version, &load(&version.sources)?, seed))?;
        let header = self.scenario.header.iter().filter(|line| !line.starts_with("seed"));
        Ok(header
            .cloned()
            .chain([format!("seed {seed}\n")])
            .chain(lines)
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Scripts that keep state in file-level locals would carry it from run to run. If the first
    /// seed plays differently once the VM has been used, each gets a fresh one.
    fn play_batch(
        &self,
        version: &Version,
        seeds: &[u64],
        progress: Progress,
    ) -> Result<Vec<Run>, String> {
        let (shared, first) = (load(&version.sources)?, seeds[0]);
        let play = |rules: &_, seed| {
            run::play(self, version, rules, seed).map_err(|it| format!("with seed {seed}: {it}"))
        };
        let runs = seeds.iter().map(|&seed| progress().map(|()| play(&shared, seed)));
        match runs.process_results(|runs| runs.collect::<Result<Vec<_>, _>>())? {
            Ok(runs) if seeds.len() == 1 || play(&shared, first).as_ref() == Ok(&runs[0]) => {
                Ok(runs)
            }
            _ => seeds.iter().map(|&seed| play(&load(&version.sources)?, seed)).collect(),
        }
    }
}
