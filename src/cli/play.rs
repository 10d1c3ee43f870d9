use std::io::{IsTerminal, stdin, stdout};

use super::{Failure, say};
use crate::chat::console::{self, Console, Mode};
use crate::host::{ClockKind, Config, Options};
use crate::store::Database;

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
}

pub async fn run(args: Args, config: Config, database: Database) -> Result<(), Failure> {
    let plan = config.plan(args.world.as_deref()).map_err(|problem| problem.report())?;
    let store = super::open(&database).await?;
    let (world, options) =
        (plan.name.clone(), Options { clock: args.clock, seed: args.seed, watch: true });
    let (console, greeting) = Console::start(store, plan, options, config.admins)
        .await
        .map_err(|error| error.to_string())?;
    let mode = if args.json {
        Mode::Json
    } else if stdin().is_terminal() && stdout().is_terminal() {
        say(format!("Boonbane: world {world}, stored in {database}."));
        say(
            "/help lists the game's commands, and :help the console's. Tab completes, and Ctrl-D quits.",
        );
        let history = match database {
            Database::Sqlite(path) => Some(path.with_added_extension("history")),
            Database::Memory => None,
        };
        Mode::Interactive { history }
    } else {
        Mode::Plain
    };
    console::run(console, greeting, mode).await.map_err(|error| error.to_string())
}
