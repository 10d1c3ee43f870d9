use std::collections::BTreeSet;

use super::{Failure, say};
use crate::host::Config;
use crate::message::words;

pub async fn run(config: &Config) -> Result<(), Failure> {
    // Worlds share packs, and so share their problems.
    let mut problems = BTreeSet::from_iter(config.world(None).err());
    for world in config.worlds.keys() {
        let plan = config.plan(Some(world)).map_err(|problem| problem.report())?;
        match plan.check().await {
            Ok(()) => say(format!("{world}: the rules load")),
            Err(found) => problems.extend(found),
        }
    }
    problems.iter().for_each(|problem| say(problem.report()));
    if problems.is_empty() { Ok(()) } else { Err(words::count(problems.len() as i64, "problem")) }
}
