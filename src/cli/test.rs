use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use anstyle::AnsiColor;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;

use super::{Failure, say};
use crate::host::Config;
use crate::message::words;
use crate::tools::scenario;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders to search. By default, every pack
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub async fn run(Args { mut paths }: Args, config: Config) -> Result<(), Failure> {
    if paths.is_empty() {
        paths.push(config.scripts.clone());
    }
    let mut waiting = VecDeque::new();
    for path in &paths {
        match scenario::find(path) {
            found if found.is_empty() => {
                return Err(format!("there is no .scenario file at {}", path.display()));
            }
            found => waiting.extend(found),
        }
    }

    let (config, cores) =
        (Arc::new(config), std::thread::available_parallelism().map_or(1, usize::from));
    let (total, mut failed, mut running) = (waiting.len(), 0, VecDeque::new());
    loop {
        while running.len() < cores
            && let Some(path) = waiting.pop_front()
        {
            let (config, file, runtime) = (config.clone(), path.clone(), Handle::current());
            running.push_back((
                path,
                spawn_blocking(move || runtime.block_on(scenario::run(&file, &config))),
            ));
        }
        let Some((path, task)) = running.pop_front() else { break };
        let (green, red) = (AnsiColor::Green.on_default(), AnsiColor::Red.on_default());
        match task.await.unwrap_or_else(|error| Err(error.to_string())) {
            Ok(()) => say(format!("{green}ok{green:#}   {}", path.display())),
            Err(report) => {
                failed += 1;
                say(format!("{red}FAIL{red:#} {}\n{report}\n", path.display()));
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
