//! The command line, with one file for each subcommand.

mod check;
mod completions;
mod db;
mod doctor;
mod init;
mod locale;
mod new;
mod pack;
mod play;
#[cfg(any(feature = "discord", feature = "telegram"))]
mod serve;
mod sim;
mod test;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use futures_util::future::OptionFuture;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::prelude::*;

use crate::chat::console::{LogWriter, Users};
use crate::chat::studio::{Medium, StudioDoor};
use crate::config::Config;
use crate::host::{http, signals};
use crate::message::words;
use crate::store::{Database, Store, StoreError};
use crate::studio;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    /// The config file
    #[arg(long, global = true, value_name = "FILE", default_value = "config.toml")]
    config: PathBuf,
    /// The database, instead of DATABASE_URL or the config's: sqlite://FILE, postgres://… or memory
    #[arg(long, global = true, value_name = "URL")]
    db: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a world with a console
    Play(play::Args),
    /// Run the worlds with the bots
    #[cfg(any(feature = "discord", feature = "telegram"))]
    Serve(serve::Args),
    /// Write a config, the shipped packs and editor support into a folder
    Init(init::Args),
    /// Start something from a template
    #[command(subcommand)]
    New(new::Command),
    /// Load every world and pack, and report all problems
    Check(check::Args),
    /// Check the config, the packs, the database and the bots, and say how to mend them
    Doctor,
    /// Run .scenario files
    Test(test::Args),
    /// Play a scenario under many seeds, and measure what comes of it
    Sim(sim::Args),
    /// Extract a pack's text into catalogues, and say what is not translated
    Locale(locale::Args),
    /// Build, add, list and remove packs
    #[command(subcommand)]
    Pack(pack::Command),
    /// Back the database up, or move a game to another
    #[command(subcommand)]
    Db(db::Command),
    /// Print a script that completes boonbane's arguments in a shell
    Completions(completions::Args),
}

/// It logs a URL's unknown parameters, passwords among them.
const INDISCREET: &str = "sqlx_postgres::options";

/// What to tell the user before exiting with status 1.
type Failure = String;

/// Runs the `boonbane` program with the arguments of the process.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let level = match cli.command {
        Command::Check(_) | Command::Doctor | Command::Test(_) | Command::Pack(_) => "error",
        _ => "warn,boonbane=info",
    };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(level));
    let is_discreet = |metadata: &tracing::Metadata| {
        let (target, is_detail) = (metadata.target(), *metadata.level() > tracing::Level::WARN);
        let is_serenity_s_detail = is_detail && target.starts_with("serenity");
        !is_serenity_s_detail && !target.starts_with(INDISCREET)
    };
    let logger =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_ansi(false);
    // A program that embeds this one may have a logger already.
    _ = logger.with_writer(|| LogWriter).finish().with(filter_fn(is_discreet)).try_init();

    let runtime = tokio::runtime::Runtime::new().map_err(|error| format!("cannot start: {error}"));
    match runtime.and_then(|runtime| runtime.block_on(dispatch(cli))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            _ = writeln!(anstream::stderr(), "error: {}", words::printable(&failure));
            ExitCode::FAILURE
        }
    }
}

async fn dispatch(cli: Cli) -> Result<(), Failure> {
    signals::survive_file_size_limit();
    // clap's own error would repeat the URL, and its password.
    let wrong_call =
        |cause| Cli::command().error(ErrorKind::InvalidValue, format!("--db: {cause}")).exit();
    let given = cli.db.map(|url| Database::parse(&url, Path::new("")).unwrap_or_else(wrong_call));
    let config = || Config::read(&cli.config).map_err(|problem| problem.report());
    let with_database = || {
        let config = config()?;
        let database = given.clone().map_or_else(|| config.database.clone(), Ok);
        database.iter().filter_map(Database::warning).for_each(|it| tracing::warn!("{it}"));
        Ok::<_, Failure>((config, database.map_err(|problem| problem.report())))
    };
    match cli.command {
        Command::Play(args) => {
            let (config, database) = with_database()?;
            listen(&config).await?;
            play::run(args, config, database?).await
        }
        #[cfg(any(feature = "discord", feature = "telegram"))]
        Command::Serve(args) => {
            let (config, database) = with_database()?;
            listen(&config).await?;
            serve::run(args, config, database?).await
        }
        Command::Init(args) => init::run(&args),
        Command::New(command) => new::run(&command, &cli.config),
        Command::Check(args) => {
            let (config, database) = with_database()?;
            check::run(args, &config, database).await
        }
        Command::Doctor => doctor::run(with_database()).await,
        Command::Test(args) => test::run(args, config()?, &cli.config).await,
        Command::Sim(args) => sim::run(&args, &config()?),
        Command::Locale(args) => locale::run(&args, &config()?),
        Command::Pack(command) => {
            let (config, database) = with_database()?;
            pack::run(command, config, &cli.config, database).await
        }
        // Moving a database needs no config.
        Command::Db(command) => {
            db::run(command, given.clone().map_or_else(|| with_database()?.1, Ok)?).await
        }
        Command::Completions(args) => completions::run(&args),
    }
}

async fn listen(config: &Config) -> Result<(), Failure> {
    let Some(address) = config.http else { return Ok(()) };
    http::listen(address)
        .await
        .map_err(|error| format!("[http]: cannot listen on {address}: {error}"))
}

async fn start_studio(is_wanted: bool, config: &Config) -> Result<Option<StudioDoor>, Failure> {
    let started = OptionFuture::from(is_wanted.then(|| studio::listen(config))).await.transpose();
    started.map_err(|error| format!("[studio]: cannot listen on {}: {error}", config.studio.listen))
}

/// It is a secret, so it stays out of the log.
fn print_link(studio: &StudioDoor) {
    let link = (studio.invite)(&Users::gm(), Medium::Terminal);
    _ = writeln!(std::io::stderr(), "Sign in to the studio: {link}");
}

async fn open(database: &Database) -> Result<Store, Failure> {
    Store::open(database).await.map_err(|error| cannot_open(database, &error))
}

fn cannot_open(database: &Database, error: &StoreError) -> Failure {
    format!("cannot open the database {database}: {error}")
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(length: u64, units: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {units}, {{eta}} left"));
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}

/// Prints a line of a report. A reader that has gone away, such as `head`, is no error.
fn say(line: impl std::fmt::Display) {
    _ = writeln!(anstream::stdout(), "{line}");
}

/// Like `say`, for text that a pack wrote, which must not steer the terminal.
fn say_plain(line: impl AsRef<str>) {
    say(words::printable(line.as_ref()));
}
