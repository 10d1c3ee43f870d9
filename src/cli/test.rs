use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstyle::AnsiColor;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use super::{Failure, say, say_plain};
use crate::config::Config;
use crate::host::signals;
use crate::host::watcher::Saves;
use crate::message::words;
use crate::tools::locale::Pseudo;
use crate::tools::scenario::{self, Case};

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders to search. By default, every pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the scenarios whose path contains this, in any case
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// Run again whenever a script, a scenario or the config is saved
    #[arg(long, short)]
    watch: bool,
    /// Rewrite failing expectations to what really happens
    #[arg(long, short, conflicts_with = "watch")]
    update: bool,
    /// Play them in a pseudo-language instead, and fail on text that no catalogue would have
    #[arg(long, conflicts_with = "update")]
    pseudo: bool,
}

#[derive(Clone)]
pub enum Mode {
    Check,
    Update,
    Pseudo(Arc<Pseudo>),
}

pub async fn run(args: Args, config: Config, config_file: &Path) -> Result<(), Failure> {
    if !args.watch {
        return run_all(args.cases(&config)?, Arc::new(config), args.mode()).await;
    }
    tokio::select! {
        failure = watch(&args, config.scripts, config_file) => Err(failure),
        () = signals::stop() => Ok(()),
    }
}

async fn watch(args: &Args, mut scripts: PathBuf, config_file: &Path) -> Failure {
    loop {
        let config = Config::read(config_file).map_err(|problem| problem.report());
        config.iter().for_each(|config| scripts.clone_from(&config.scripts));
        let mut roots: Vec<PathBuf> =
            args.paths.iter().map(|path| scenario::root_of(path)).collect();
        roots.push(scripts.clone());
        // Watching starts first, so that a save during the run is not missed.
        let saves = Saves::start(
            &roots,
            Some(config_file),
            [crate::rules::EXTENSIONS, &["scenario"]].concat(),
        );
        let ran = async {
            let config = config?;
            run_all(args.cases(&config)?, Arc::new(config), args.mode()).await
        };
        if let Err(failure) = ran.await {
            say_plain(format!("error: {failure}"));
        }
        match &saves {
            Ok(saves) => {
                say("Watching for changes. Ctrl-C stops.\n");
                saves.next().await;
            }
            Err(error) => return format!("cannot watch the files: {error}"),
        }
    }
}

impl Args {
    fn mode(&self) -> Mode {
        match (self.update, self.pseudo) {
            (true, _) => Mode::Update,
            (_, true) => Mode::Pseudo(Arc::default()),
            _ => Mode::Check,
        }
    }

    fn cases(&self, config: &Config) -> Result<Vec<Case>, Failure> {
        let everything = std::slice::from_ref(&config.scripts);
        let mut cases = Vec::new();
        for path in if self.paths.is_empty() { everything } else { &self.paths } {
            let found = scenario::find(path);
            if found.is_empty() {
                return Err(format!("there is no .scenario file at {}", path.display()));
            }
            cases.extend(found.into_iter().map(Case::new));
        }
        let Some(filter) = &self.filter else { return Ok(cases) };
        cases.retain(|case| case.name.to_lowercase().contains(&filter.to_lowercase()));
        if cases.is_empty() {
            return Err(format!("no scenario's path contains {}", words::quote(filter)));
        }
        Ok(cases)
    }
}

/// Runs scenarios on every core, and reports them in order.
pub async fn run_all(cases: Vec<Case>, config: Arc<Config>, mode: Mode) -> Result<(), Failure> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (total, mut failed, mut last_cause) = (cases.len(), 0, None);
    let (mut waiting, mut running) = (cases.into_iter(), VecDeque::new());
    loop {
        while running.len() < cores
            && let Some(case) = waiting.next()
        {
            let (name, config, runtime) = (case.name.clone(), config.clone(), Handle::current());
            let mode = mode.clone();
            let task = spawn_blocking(move || match mode {
                Mode::Pseudo(pseudo) => {
                    runtime.block_on(case.run_translated(&config, &pseudo)).map(|()| None)
                }
                _ => runtime.block_on(case.run(&config, matches!(mode, Mode::Update))),
            });
            running.push_back((name, task));
        }
        let Some((name, task)) = running.pop_front() else { break };
        let (green, red) = (AnsiColor::Green.on_default(), AnsiColor::Red.on_default());
        match task.await.unwrap_or_else(|error| Err(error.to_string())) {
            Ok(None) => say(format!("{green}ok{green:#}   {name}")),
            Ok(Some(rewrites)) => say(format!("{green}updated{green:#} {name}\n{rewrites}")),
            Err(report) => {
                failed += 1;
                // Rules that do not load fail every scenario of their pack in the same words.
                let cause = report.split_once(": cannot run: ").map(|(_, cause)| cause.to_owned());
                match cause.is_some() && cause == last_cause {
                    true => say(format!("{red}FAIL{red:#} {name}, for the same reason")),
                    false => say(format!("{red}FAIL{red:#} {name}\n{report}\n")),
                }
                last_cause = cause;
            }
        }
    }
    say(format!("{} passed, {failed} failed", total - failed));
    if failed == 0 {
        Ok(())
    } else {
        Err(format!("{} failed", words::count(failed as i64, "scenario")))
    }
}
