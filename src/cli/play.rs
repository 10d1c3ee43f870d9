use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use super::{Failure, say};
use crate::chat::console::{self, Console, Mode, Witness};
use crate::config::Config;
use crate::host::{ClockKind, Options};
use crate::store::{Database, Store};
use crate::tools::scenario::Recorder;

#[derive(clap::Args)]
pub struct Args {
    /// The world to open, instead of the config's first
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// Answer each line of input with one line of JSON
    #[arg(long)]
    json: bool,
    /// Seed the dice of a new world
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// What moves time
    #[arg(long, value_enum, default_value = "real")]
    clock: ClockKind,
    /// Save what is played as a new scenario, with its seed. The world must be new too
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also start the studio, and print a link to it
    #[arg(long)]
    studio: bool,
}

pub async fn run(args: Args, config: Config, database: Database) -> Result<(), Failure> {
    let plan = config.plan(args.world.as_deref()).map_err(|problem| problem.report())?;
    let studio = super::start_studio(args.studio, &config).await?;
    let store = super::open(&database).await?;
    let (world, mut seed, mut recorder) = (plan.name.clone(), args.seed, None);
    if let Some(file) = &args.record {
        check_is_new(&store, &world).await?;
        let drawn = getrandom::u32().map_err(|error| format!("cannot choose a seed: {error}"))?;
        let (seed, spec) = (*seed.get_or_insert(drawn.into()), &config.worlds[&world]);
        recorder = Some(Recorder::create(file, spec, &config.admins, seed, args.clock)?);
    }
    let options = Options::live(args.clock, seed);
    let started = Console::start(store, plan, options, config.admins, studio.clone()).await;
    let (console, greeting) = match started {
        Ok(started) => started,
        Err(error) => {
            recorder.into_iter().for_each(Recorder::discard);
            return Err(error.to_string());
        }
    };
    studio.iter().for_each(super::print_link);
    let mode = if args.json {
        Mode::Json
    } else if stdin().is_terminal() && stdout().is_terminal() {
        say(format!("Boonbane: world {world}, stored in {database}."));
        say("/help lists the game's commands, and :help the console's. \
            Tab completes, and Ctrl-D quits.");
        let history = match database {
            Database::Sqlite(path) => Some(path.with_added_extension("history")),
            Database::Memory | Database::Postgres(_) => None,
        };
        Mode::Interactive { history }
    } else {
        Mode::Plain
    };
    let witness = recorder.map(|recorder| Box::new(recorder) as Box<dyn Witness>);
    console::run(console, greeting, mode, witness).await.map_err(|error| error.to_string())
}

/// A scenario starts from nothing, so play that goes on from a stored world could not be replayed.
async fn check_is_new(store: &Store, world: &str) -> Result<(), Failure> {
    let stored = async {
        let Some(id) = store.find_world(world).await? else { return Ok(None) };
        store.ruleset(id).await
    };
    match stored.await.map_err(|error| format!("cannot read the database: {error}"))? {
        None => Ok(()),
        Some(_) => Err(format!(
            "a recording starts from a new world, and {world} has been played. Add --db memory"
        )),
    }
}
