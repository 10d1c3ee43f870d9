//! The program itself, for what only a process of its own can show.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

pub fn boonbane(folder: &Path, url: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boonbane"));
    command.current_dir(folder).args(["--db", url]).stderr(Stdio::null());
    command.env_remove("DISCORD_BOT_TOKEN").env_remove("TELEGRAM_BOT_TOKEN");
    command
}

/// `boonbane play --json`, on a virtual clock.
pub struct Playing {
    host: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Playing {
    pub fn start(folder: &Path, url: &str, options: &[&str]) -> Self {
        let mut command = boonbane(folder, url);
        command.args(["play", "--json", "--clock", "virtual"]).args(options);
        let mut host = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Playing { output: BufReader::new(host.stdout.take().unwrap()).lines(), host }
    }

    pub fn send(&mut self, line: &str) -> String {
        writeln!(self.host.stdin.as_ref().unwrap(), "{line}").unwrap();
        let is_answer = |line: &String| !line.starts_with("{\"line\":null");
        let answer = self.output.by_ref().map(Result::unwrap).find(is_answer).unwrap();
        assert!(answer.contains("\"ok\":true"));
        answer
    }

    pub fn stop(mut self) {
        self.host.wait().unwrap();
    }
}

/// The time until the first line is answered, and the peak memory in GB after the second.
pub fn start_and_peak(folder: &Path, url: &str, lines: [&str; 2]) -> (Duration, f64) {
    let (start, mut playing) = (Instant::now(), Playing::start(folder, url, &[]));
    let [started, _] = lines.map(|text| {
        playing.send(text);
        start.elapsed()
    });
    let peak = peak_memory(playing.host.id());
    playing.stop();
    (started, peak)
}

/// In GB, on Linux.
pub fn peak_memory(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e9
}
