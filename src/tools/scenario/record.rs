//! Writes what is played as a scenario that expects what was seen.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::expectation::state_line;
use crate::chat::console::{Action, GM, Line, Witness, is_silent, split_user};
use crate::host::ClockKind;
use crate::limits;
use crate::message::words;
use crate::protocol::Outcome;
use crate::rules::WorldSpec;
use crate::tools::files::cannot;
use crate::world::{Moment, Value, WorldKind, Zone};

/// Each line is written as it is played, so the file outlasts a crash.
pub struct Recorder {
    path: PathBuf,
    /// None once it can take no more.
    file: Option<File>,
    bytes: usize,
    /// Whether time passes unasked, and so has to be written as `:wait` lines.
    has_real_time: bool,
    /// The clock that the lines so far would lead to, and the clock as last seen.
    written: Moment,
    reached: Moment,
    /// Problems that came unasked, which the next line written will meet.
    problems: Vec<String>,
    /// The last that was said since `written`, which the next `:wait` will hear.
    said: Vec<String>,
}

impl Recorder {
    pub fn create(
        path: &Path,
        spec: &WorldSpec,
        admins: &[String],
        seed: u64,
        clock: ClockKind,
    ) -> Result<Self, String> {
        let mut recorder = Recorder {
            path: path.to_owned(),
            file: Some(File::create_new(path).map_err(cannot("record to", path))?),
            bytes: 0,
            has_real_time: clock == ClockKind::Real && spec.kind == WorldKind::Shared,
            written: Moment::default(),
            reached: Moment::default(),
            problems: Vec::new(),
            said: Vec::new(),
        };
        recorder.write(headers(spec, admins, seed, clock));
        Ok(recorder)
    }

    /// For a host that did not start: a recording of nothing is not left behind.
    pub fn discard(mut self) {
        self.file = None;
        _ = std::fs::remove_file(&self.path);
    }

    fn catch_up(&mut self) {
        let said = std::mem::take(&mut self.said);
        if self.reached > self.written {
            let length = self.reached - std::mem::replace(&mut self.written, self.reached);
            self.write_step(format!(":wait {length}"), said);
        }
    }

    fn write_step(&mut self, line: String, expectations: Vec<String>) {
        let expectations: IndexSet<_> = self.problems.drain(..).chain(expectations).collect();
        let indented = expectations.into_iter().map(|expectation| format!("  {expectation}"));
        let lines = line.replace('\n', "\n| ");
        self.write(lines.lines().map(String::from).chain(indented).collect());
    }

    fn write(&mut self, lines: Vec<String>) {
        let Some(file) = &mut self.file else { return };
        let text: String =
            lines.iter().map(|line| line.replace(['\r', '\n'], " ") + "\n").collect();
        self.bytes += text.len();
        let written = if self.bytes as u64 > limits::FILE_BYTES {
            Err(format!("a scenario has at most {} KiB", limits::FILE_BYTES >> 10))
        } else {
            file.write_all(text.as_bytes()).map_err(|error| error.to_string())
        };
        if let Err(cause) = written {
            tracing::warn!("the recording in {} ends here: {cause}", self.path.display());
            self.file = None;
        }
    }
}

impl Witness for Recorder {
    fn answered(&mut self, user: &str, text: &str, outcome: &Outcome) {
        let text = split_user(text.trim_start_matches('\u{feff}').trim()).1;
        match Line::parse(&format!("{user}> {text}")).action {
            _ if text.starts_with('#') && is_silent(outcome) => self.write(vec![text.to_owned()]),
            Ok(Action::Nothing | Action::Become(_) | Action::Help | Action::Quit) => {}
            Ok(Action::Trace(_) | Action::Date(None) | Action::Studio) => {}
            Ok(Action::Reload) if outcome.is_refused() => {}
            Ok(Action::Wait(length)) if self.has_real_time => {
                self.reached = self.reached + length;
                self.unasked(outcome);
            }
            action => {
                if self.has_real_time {
                    self.reached = self.reached.max(outcome.clock);
                    self.catch_up();
                }
                let is_bare = user == GM && text.starts_with(['/', ':']);
                let line = if is_bare { text.to_owned() } else { format!("{user}> {text}") };
                let is_show = matches!(action, Ok(Action::Show(_)));
                self.write_step(line, expectations(outcome, is_show));
            }
        }
    }

    fn unasked(&mut self, outcome: &Outcome) {
        if outcome.is_refused() {
            // A save that does not load changes nothing.
            return;
        }
        if self.has_real_time {
            self.reached = self.reached.max(outcome.clock);
            // A replay does not load rules in the middle of a wait.
            if !outcome.events.has_loaded_rules() {
                self.said.extend(said(outcome));
                self.said.drain(..self.said.len().saturating_sub(limits::RECORDED_EXPECTATIONS));
            }
        }
        self.problems.extend(problems(outcome));
    }

    fn reloaded(&mut self) {
        self.catch_up();
        self.write(vec![
            "# The rules were edited here. A replay has one version throughout.".into(),
        ]);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.catch_up();
    }
}

fn headers(spec: &WorldSpec, admins: &[String], seed: u64, clock: ClockKind) -> Vec<String> {
    let mut lines = vec![
        "# Recorded in play. Each expectation is what happened: edit those that are wrong."
            .to_owned(),
        format!("packs {}", spec.packs.join(" ")),
        format!("kind {}", spec.kind.name()),
    ];
    lines.extend((spec.kind == WorldKind::Shared).then(|| format!("cycle {}", spec.cycle)));
    let zone = &spec.timezone;
    lines.extend(
        (*zone != Zone::default()).then(|| format!("timezone {}", String::from(zone.clone()))),
    );
    lines.extend((clock == ClockKind::Real).then(|| format!("date {}", zone.show(clock.date()))));
    for (id, value) in spec.settings.iter() {
        let value = match value {
            Value::Text(text) => format!("\"{text}\""),
            other => serde_json::json!(other).to_string(),
        };
        lines.push(format!("setting {} = {value}", id.replacen(':', ".", 1)));
    }
    let admins: Vec<_> = admins.iter().filter_map(|admin| admin.strip_prefix("console:")).collect();
    lines.extend((!admins.is_empty()).then(|| format!("admins {}", admins.join(" "))));
    lines.extend([format!("seed {seed}"), String::new()]);
    lines
}

fn problems(outcome: &Outcome) -> impl Iterator<Item = String> {
    let causes =
        outcome.events.problems().iter().filter_map(|problem| problem.cause.lines().next());
    causes.map(|cause| format!("problem {cause}"))
}

fn expectations(outcome: &Outcome, is_show: bool) -> Vec<String> {
    let keys = ["hp", "alive", "effects", "items"];
    let view = outcome.character().filter(|view| is_show && !view.name.contains(": "));
    let mut lines: Vec<String> = problems(outcome).collect();
    if let Some(state) = view.and_then(|view| state_line(&view.name, view, keys)) {
        lines.push(state);
        return lines;
    }
    lines.extend(outcome.is_refused().then(|| "refused".to_owned()));
    lines.extend(said(outcome).into_iter().take(limits::RECORDED_EXPECTATIONS));
    lines
}

fn said(outcome: &Outcome) -> IndexSet<String> {
    let said = outcome.events.messages().flat_map(|message| {
        let text = message.text.to_string();
        let parts = text.split(words::is_unprintable).map(str::trim).filter(|it| !it.is_empty());
        // Text that starts like an address needs a real one before it.
        let address = |part: &str| match message.to.first() {
            Some(user) if part.starts_with("to ") => format!("to {user}: "),
            _ => String::new(),
        };
        parts.map(|part| format!("says {}{part}", address(part))).collect::<Vec<_>>()
    });
    said.collect()
}
