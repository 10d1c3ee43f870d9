use std::path::PathBuf;

use super::{Failure, progress_bar, say, say_plain};
use crate::config::Config;
use crate::limits;
use crate::tools::scenario::Case;
use crate::tools::sim::{self, Casting, Experiment, Goal, Knob, Measure, Report, Version};
use crate::world::{Duration, Millis};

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
    /// Follow a Lua expression, such as 'NAME.hp' for a character. May be repeated
    #[arg(long, value_name = "LUA", allow_hyphen_values = true)]
    measure: Vec<Measure>,
    /// Play each value of a field or a setting: EFFECT.FIELD=2,7 or =2..10. May be repeated
    #[arg(long, value_name = "THING.KEY=VALUES")]
    vary: Vec<Knob>,
    /// Search what varies for where the first measure, or else the death rate, comes to this
    #[arg(long, value_name = "FIGURE", allow_hyphen_values = true)]
    #[arg(requires = "vary", conflicts_with = "against")]
    solve: Option<Goal>,
    /// Have a Lua function play as a user during each :wait. May be repeated
    #[arg(long, value_name = "USER=LIBRARY")]
    player: Vec<Casting>,
    /// The time between a player's turns
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_pace)]
    pace: Millis,
    /// Print the run of this seed as a scenario, with what was said, instead of any figures
    #[arg(long, value_name = "SEED", conflicts_with_all = ["against", "vary", "html", "measure"])]
    replay: Option<u64>,
}

fn parse_pace(text: &str) -> Result<Millis, String> {
    Duration::parse_clock(text).map_err(|cause| cause.to_string())
}

pub fn run(args: &Args, config: &Config) -> Result<(), Failure> {
    let case = Case::new(args.scenario.clone());
    let scenario = case.read(config)?;
    if scenario.older.is_some() {
        return Err("sim plays no upgrade. To compare with an older version, give --against".into());
    }
    let first = args.seed.unwrap_or(scenario.seed);
    let experiment = Experiment {
        scenario: &scenario,
        seeds: first..first.checked_add(args.runs).ok_or("the seeds run out: start lower")?,
        measures: &args.measure,
        players: &args.player,
        pace: args.pace,
        readings: if args.html.is_some() { Experiment::PLOTTED } else { Experiment::QUARTERS },
    };
    let current = Version::current(&scenario)?;
    if let Some(seed) = args.replay {
        say_plain(experiment.replay(&current, seed)?);
        return Ok(());
    }

    let bar = progress_bar(args.runs, "runs");
    let progress = || {
        // A search does not know how many values it will try.
        if bar.length() == Some(bar.position()) {
            bar.inc_length(args.runs);
        }
        bar.inc(1);
        Ok(())
    };
    let (samples, answer) = match (args.solve, &args.vary[..]) {
        (Some(goal), [knob]) => {
            let question = (&current, knob.clone(), goal);
            let solution = sim::solve(&experiment, question, &args.character, &progress)?;
            (solution.samples, Some(solution.answer))
        }
        (Some(_), _) => return Err("--solve searches one --vary, and no more".into()),
        (None, knobs) => {
            let mut versions = current.sweep(knobs)?;
            if let Some(folder) = &args.against {
                versions.extend(Version::in_folder(folder, &scenario)?.sweep(knobs)?);
            }
            bar.set_length(args.runs * versions.len() as u64);
            (experiment.play(versions, &progress)?, None)
        }
    };
    drop(bar);

    let mut report = Report::new(&case.name, &experiment, &samples, &args.character)?;
    report.notes.extend(answer.clone().and_then(Result::ok));
    say_plain(report.to_string());
    if let Some(file) = &args.html {
        std::fs::write(file, sim::page(&report)?)
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        say(format!("\nwrote {}", file.display()));
    }
    if !report.problems.is_empty() {
        let problems = report.problems.join("\n");
        return Err(format!("scripts failed, so these figures may mislead:\n{problems}"));
    }
    answer.transpose().map(drop)
}
