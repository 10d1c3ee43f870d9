use std::path::PathBuf;

use super::{Failure, progress_bar, say, say_plain};
use crate::config::Config;
use crate::limits;
use crate::tools::scenario::Case;
use crate::tools::sim::{self, Report, Version};

#[derive(clap::Args)]
pub struct Args {
    /// The scenario to play. Its expectations are ignored
    scenario: PathBuf,
    /// How many seeds to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=limits::SIM_RUNS))]
    runs: u64,
    /// The first seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also play the same seeds with the packs in this folder, and show both
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// Report on this character. May be repeated. By default, players and whoever comes to harm
    #[arg(long, value_name = "NAME")]
    character: Vec<String>,
}

pub fn run(args: &Args, config: &Config) -> Result<(), Failure> {
    let case = Case::new(args.scenario.clone());
    let scenario = case.read(config)?;
    let first = args.seed.unwrap_or(scenario.seed);
    let seeds = first..first.checked_add(args.runs).ok_or("the seeds run out: start lower")?;
    let mut versions = vec![Version::current(&scenario)?];
    if let Some(folder) = &args.against {
        versions.push(Version::in_folder(folder, &scenario)?);
    }

    let bar = progress_bar(args.runs * versions.len() as u64, "runs");
    let play = |version: Version| version.play(&scenario, seeds.clone(), || bar.inc(1));
    let samples = versions.into_iter().map(play).collect::<Result<Vec<_>, _>>()?;
    drop(bar);

    let report = Report::new((&case.name, &scenario), &samples, &args.character)?;
    say_plain(report.to_string());
    if let Some(file) = &args.html {
        std::fs::write(file, sim::page(&report)?)
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        say(format!("\nwrote {}", file.display()));
    }
    if report.problems.is_empty() {
        return Ok(());
    }
    Err(format!("scripts failed, so these figures may mislead:\n{}", report.problems.join("\n")))
}
