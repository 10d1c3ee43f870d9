//! `boonbane serve` as a child process, and what its stand-in platforms have in common.

use std::io::{Read, Write};
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::Project;

/// Turns a hang into a failure. Nothing is measured against it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Asks until there is an answer. An error says what there is instead.
#[track_caller]
pub fn eventually<T>(what: &str, mut found: impl FnMut(bool) -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        let is_last_try = start.elapsed() > PATIENCE;
        match found(is_last_try) {
            Ok(found) => return found,
            Err(instead) => assert!(!is_last_try, "waited in vain for {what}: {instead}"),
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Asks the listener that a host's log names, and returns the whole answer.
pub fn http_get(log: &str, path: &str) -> String {
    let address = log.split_once("listening on http://").unwrap().1.lines().next().unwrap();
    let (mut stream, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

/// Killed when dropped. Its log, at the most talkative level, must hold no secret and no panic.
pub struct Serve {
    child: Child,
    log: std::path::PathBuf,
    secrets: Vec<String>,
}

impl Serve {
    /// `secrets` are the environment's variables.
    pub fn start(project: &Project, log: &str, secrets: &[(&str, &str)]) -> Self {
        Self::start_with(project, log, secrets, &[])
    }

    pub fn start_with(
        project: &Project,
        log: &str,
        secrets: &[(&str, &str)],
        args: &[&str],
    ) -> Self {
        let log = project.path(log);
        let file = std::fs::File::options().create(true).append(true).open(&log).unwrap();
        let mut command = project.command();
        command.arg("serve").args(args).envs(secrets.iter().copied()).env("RUST_LOG", "debug");
        let child = command.stdin(Stdio::null()).stderr(file).spawn().unwrap();
        Serve { child, log, secrets: secrets.iter().map(|(_, value)| value.to_string()).collect() }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for_log(&self, part: &str) {
        eventually(part, |_| {
            Some(self.log()).filter(|log| log.contains(part)).ok_or_else(|| self.log())
        });
    }

    #[track_caller]
    pub fn wait_for_health(&self, part: &str) {
        self.wait_for_log("listening on");
        eventually(part, |_| {
            let answer = http_get(&self.log(), "/healthz");
            answer.find(part).ok_or(answer)
        });
    }

    pub fn signal(&self, signal: &str) {
        super::send_signal(signal, self.child.id());
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        eventually("the host to exit", |_| self.child.try_wait().unwrap().ok_or_else(|| self.log()))
    }
}

impl Drop for Serve {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        let log = self.log();
        let is_bad =
            log.contains("panicked") || self.secrets.iter().any(|secret| log.contains(secret));
        assert!(std::thread::panicking() || !is_bad, "{log}");
    }
}
