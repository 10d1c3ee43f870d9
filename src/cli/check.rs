use std::path::PathBuf;

use super::{Failure, say, say_plain};
use crate::config::Config;
use crate::engine::LoadedRules;
use crate::message::{Problem, words};
use crate::store::Database;
use crate::tools::preview::Live;
use crate::tools::survey::{Examined, Subject, Survey};
use crate::tools::with_scripts;

#[derive(clap::Args)]
pub struct Args {
    /// Also show what these rules would change in each stored world. The database is only read
    #[arg(long)]
    live: bool,
    /// Fail for a warning about a pack too
    #[arg(long)]
    strict: bool,
    /// Check this folder instead of the config's scripts, such as a copy that no host is watching
    #[arg(long, value_name = "DIR")]
    scripts: Option<PathBuf>,
}

pub async fn run(
    args: Args,
    config: &Config,
    database: Result<Database, Failure>,
) -> Result<(), Failure> {
    let scripts = args.scripts.unwrap_or_else(|| config.scripts.clone());
    if !scripts.is_dir() {
        return Err(format!("there is no folder {}", scripts.display()));
    }
    let database = args.live.then_some(database).transpose()?;
    let survey = with_scripts(|| Ok(Survey::of_everything(vec![scripts], config)))?;
    let mut problems = survey.problems();
    problems.extend(config.world(None).err());

    for same in survey.examined.chunk_by(|a, b| a.subject == b.subject) {
        let Examined { subject, game, .. } = &same[0];
        if same.iter().all(|examined| examined.problems.is_empty()) {
            say_plain(match subject {
                Subject::World(world) => format!("{world}: the rules load"),
                Subject::Pack(pack) => format!("pack {pack}, which no world has: the rules load"),
            });
        }
        if let (Subject::World(world), Some(game), Some(database)) = (subject, game, &database) {
            problems.extend(preview(world, game.clone(), database).await?);
        }
    }
    #[cfg(feature = "discord")]
    warn_of_platforms(config, &survey);
    let warnings = survey.warnings()?;
    warnings.iter().for_each(|warning| say_plain(format!("warning: {}", warning.report())));
    problems.iter().for_each(|problem| say_plain(problem.report()));
    if args.strict && problems.is_empty() && !warnings.is_empty() {
        return Err(words::count(warnings.len() as i64, "warning"));
    }
    if problems.is_empty() { Ok(()) } else { Err(words::count(problems.len() as i64, "problem")) }
}

/// The bots work around these, so they are no failure. Discord's limits include Telegram's.
#[cfg(feature = "discord")]
fn warn_of_platforms(config: &Config, survey: &Survey) {
    let Ok(platform) = config.platform(crate::chat::DISCORD) else { return };
    let (mut served, mut apart) = (Vec::new(), Vec::new());
    for Examined { subject, game, .. } in &survey.examined {
        let is_served =
            matches!(subject, Subject::World(name) if platform.worlds().any(|own| own == name));
        if is_served { &mut served } else { &mut apart }
            .extend(game.as_ref().map(|game| game.menu()));
    }
    let sets = [served.as_slice()].into_iter().chain(apart.chunks(1));
    let warnings = sets.flat_map(|menus| {
        crate::chat::discord::warnings(
            &platform,
            &menus.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        )
    });
    for warning in warnings.collect::<indexmap::IndexSet<_>>() {
        say_plain(format!("warning: {warning}"));
    }
}

/// Returns the problems that the world's migrations would have.
async fn preview(
    world: &str,
    game: LoadedRules,
    database: &Database,
) -> Result<Vec<Problem>, Failure> {
    let Some(live) = Live::read(database, world).await? else {
        say(format!("  {world} has not been played, so nothing is live"));
        return Ok(Vec::new());
    };
    let preview = with_scripts(|| live.preview(game))?;
    if preview.lines.is_empty() && preview.tried.is_empty() {
        say(format!("  no change from the rules that {world} last ran"));
    }
    for (heading, lines) in [
        (&*format!("against the rules that {world} last ran"), preview.lines),
        ("tried on a copy", preview.tried),
        ("auras and suppression under these rules", preview.derived),
    ] {
        if !lines.is_empty() {
            say(format!("  {heading}:"));
        }
        lines.iter().for_each(|line| say_plain(format!("    {line}")));
    }
    if !preview.problems.is_empty() {
        say(format!("  a migration fails, so {world} would keep its old rules"));
    }
    Ok(preview.problems)
}
