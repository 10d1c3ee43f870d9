//! The simulator, for the draft beside the live rules.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::scripts::Scripts;
use super::stage::Stage;
use super::tasks::Reporter;
use crate::config::Config;
use crate::limits;
use crate::tools::sim::{self, Casting, Experiment, Knob, Measure, Report, Version};
use crate::world::Millis;

const PACE: Millis = Millis(20 * Millis::SECOND.0);

/// The options of `boonbane sim`, with a line for each time that one is given.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub scenario: String,
    runs: String,
    measures: String,
    vary: String,
    players: String,
}

#[derive(Clone, Default, Serialize)]
pub struct Simulation {
    pub order: Order,
    runs: u64,
    played: u64,
    has_draft: bool,
    summary: String,
    /// HTML, in which the simulator has escaped all text.
    report: String,
}

impl Simulation {
    pub fn of(order: Order) -> Self {
        Simulation { order, ..Simulation::default() }
    }
}

fn each_line<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<Vec<T>, String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .map(|line| line.parse().map_err(|cause: T::Err| format!("{line}: {}", cause.to_string())))
        .collect()
}

pub fn run(
    config: &Config,
    draft: &Draft,
    order: &Order,
    reporter: &Reporter<Simulation>,
) -> Result<(), String> {
    let runs = order.runs.trim().parse().ok().filter(|runs| (1..=limits::SIM_RUNS).contains(runs));
    let runs: u64 =
        runs.ok_or(format!("Runs are a whole number from 1 to {}.", limits::SIM_RUNS))?;
    let measures: Vec<Measure> = each_line(&order.measures)?;
    let (knobs, players): (Vec<Knob>, Vec<Casting>) =
        (each_line(&order.vary)?, each_line(&order.players)?);
    let stage = Stage::of(&Scripts::new(config.scripts.clone()), draft)?;
    let mut scenario = stage.case(&order.scenario).read(config)?;
    if scenario.older.is_some() {
        return Err(
            "The simulator plays no upgrade. Choose a scenario without the header from.".into()
        );
    }
    scenario.roots = vec![config.scripts.clone()];
    let mut versions = Version::current(&scenario)?.called("live").sweep(&knobs)?;
    let has_draft = scenario.spec.packs.iter().any(|pack| stage.has(pack));
    if has_draft {
        let drafted = Version::in_folder(&stage.root(), &scenario);
        let drafted = drafted
            .map_err(|cause| cause.replacen(&*stage.root().to_string_lossy(), "the draft", 1));
        versions.extend(drafted?.called("draft").sweep(&knobs)?);
    }
    reporter
        .tell(|found| (found.runs, found.has_draft) = (runs * versions.len() as u64, has_draft))?;
    let experiment = Experiment {
        scenario: &scenario,
        seeds: scenario.seed
            ..scenario.seed.checked_add(runs).ok_or("The seeds run out: start lower.")?,
        measures: &measures,
        players: &players,
        pace: PACE,
        readings: Experiment::PLOTTED,
    };
    let samples = experiment.play(versions, &|| reporter.tell(|found| found.played += 1))?;
    let report = Report::new(&order.scenario, &experiment, &samples, &[])?;
    let html = sim::body(&report)?;
    reporter.tell(|found| (found.summary, found.report) = (report.summary, html))
}
