use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::Value;

use super::{PATIENCE, Project};

/// `boonbane play --json`. Dropping it kills the process.
pub struct Play {
    child: Child,
    output: Receiver<String>,
    unasked: VecDeque<Answer>,
    lines_sent: u64,
    log: PathBuf,
}

#[derive(Debug)]
pub struct Answer(pub Value);

impl Answer {
    pub fn is_ok(&self) -> bool {
        self.0["ok"] == true
    }

    pub fn text(&self) -> String {
        self.0["messages"]
            .as_array()
            .unwrap()
            .iter()
            .map(|message| format!("{}\n", message["text"].as_str().unwrap()))
            .collect()
    }

    pub fn problems(&self) -> String {
        self.0["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| format!("{}\n", problem.as_str().unwrap()))
            .collect()
    }
}

impl Play {
    pub fn start(project: &Project, args: &[&str]) -> Self {
        Self::start_as(project.command(), project, args)
    }

    pub fn start_as(mut command: Command, project: &Project, args: &[&str]) -> Self {
        let log = project.path("log.txt");
        command.args(["play", "--json"]).args(args).stderr(std::fs::File::create(&log).unwrap());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (lines, output) = channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
        });
        Play { child, output, unasked: VecDeque::new(), lines_sent: 0, log }
    }

    #[track_caller]
    pub fn send(&mut self, line: impl AsRef<[u8]>) -> Answer {
        self.child.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        self.lines_sent += 1;
        loop {
            let reply = self.read();
            if !reply.0["line"].is_null() {
                assert_eq!(reply.0["line"], self.lines_sent);
                return reply;
            }
            self.unasked.push_back(reply);
        }
    }

    /// Sends lines that must each succeed with no problem, and returns the last reply.
    #[track_caller]
    pub fn ok(&mut self, lines: &str) -> Answer {
        let mut last = None;
        for line in lines.lines() {
            let reply = self.send(line);
            assert!(reply.is_ok() && reply.problems().is_empty(), "{line}: {reply:?}");
            last = Some(reply);
        }
        last.unwrap()
    }

    #[track_caller]
    pub fn show(&mut self, name: &str) -> Value {
        self.ok(&format!(":show {name}")).0["character"].take()
    }

    #[track_caller]
    pub fn hp(&mut self, name: &str) -> i64 {
        self.show(name)["hp"].as_i64().unwrap()
    }

    #[track_caller]
    pub fn effects(&mut self, name: &str) -> Vec<String> {
        self.show(name)["effects"]
            .as_array()
            .unwrap()
            .iter()
            .map(|effect| effect["id"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Waits for the next thing that happens unasked.
    pub fn next_unasked(&mut self) -> Answer {
        self.unasked.pop_front().unwrap_or_else(|| self.read())
    }

    pub fn unasked_so_far(&mut self) -> usize {
        self.send("");
        std::mem::take(&mut self.unasked).len()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Ends the input, and expects a clean exit.
    pub fn quit(mut self) {
        drop(self.child.stdin.take());
        self.expect_clean_exit();
    }

    pub fn expect_clean_exit(mut self) {
        // `wait` would close the input, which is another way to end.
        let _input = self.child.stdin.take();
        assert!(self.child.wait().unwrap().success(), "{}", self.log());
    }

    #[track_caller]
    fn read(&self) -> Answer {
        match self.output.recv_timeout(PATIENCE) {
            Ok(line) => Answer(serde_json::from_str(&line).unwrap()),
            Err(error) => panic!("no output ({error}):\n{}", self.log()),
        }
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
