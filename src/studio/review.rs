//! What a draft would do: whether it loads, what becomes of live records, and how the scenarios of
//! its packs go.

use std::sync::Arc;

use serde::Serialize;

use super::draft::Draft;
use super::scripts::Scripts;
use super::stage::Stage;
use super::tasks::{self, Reporter};
use crate::config::Config;
use crate::message::Problem;
use crate::rules::Sources;
use crate::tools::preview::Live;
use crate::tools::scenario;
use crate::world::{Excerpt, Stock};

/// A running world that has one of the draft's packs.
pub struct Affected {
    pub name: String,
    pub sources: Arc<Sources>,
    pub stock: Stock,
    pub sample: Vec<Excerpt>,
    pub realms: usize,
}

#[derive(Clone, Default, Serialize)]
pub struct Review {
    worlds: Vec<Forecast>,
    scenarios: usize,
    passed: usize,
    /// Each scenario's name and report.
    failed: Vec<(String, String)>,
}

#[derive(Clone, Default, Serialize)]
struct Forecast {
    world: String,
    problems: Vec<Problem>,
    lines: Vec<String>,
    tried: Vec<String>,
    /// Whether the migrations were tried on less than all that is in memory.
    is_sampled: bool,
}

pub fn run(
    config: &Config,
    draft: &Draft,
    worlds: Vec<Affected>,
    reporter: &Reporter<Review>,
) -> Result<(), String> {
    let (stage, mut loads) = (Stage::of(&Scripts::new(config.scripts.clone()), draft)?, true);
    for world in worlds {
        let forecast = forecast(&stage, world)?;
        loads &= forecast.problems.is_empty();
        reporter.tell(|review| review.worlds.push(forecast))?;
    }
    let packs = draft.packs().into_iter().filter(|_| loads);
    let files = packs.flat_map(|pack| scenario::find(&stage.root().join(pack)));
    let names = files
        .filter_map(|it| Some(it.strip_prefix(stage.root()).ok()?.to_str()?.replace('\\', "/")));
    let names = Vec::from_iter(names);
    reporter.tell(|review| review.scenarios = names.len())?;
    for name in names {
        let played = tasks::block_on(stage.case(&name).run_once(config))?;
        reporter.tell(|review| match played {
            Ok(()) => review.passed += 1,
            Err(report) => {
                review.failed.push((name, anstream::adapter::strip_str(&report).to_string()))
            }
        })?;
    }
    Ok(())
}

fn forecast(stage: &Stage, world: Affected) -> Result<Forecast, String> {
    let Affected { name: world, sources, stock, sample, realms } = world;
    let rules = match stage.load(&sources.spec) {
        Ok(rules) => rules,
        Err(problems) => return Ok(Forecast { world, problems, ..Forecast::default() }),
    };
    let is_sampled = sample.len() < realms || sample.iter().any(|copy| copy.left_out > 0);
    let preview = Live::sampled(sample, stock, sources).preview(rules)?;
    Ok(Forecast {
        world,
        problems: preview.problems,
        lines: preview.lines,
        tried: preview.tried,
        is_sampled,
    })
}
