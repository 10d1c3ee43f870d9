//! Plays a scenario on the real host, and compares.

use std::sync::Arc;

use tempfile::TempDir;

use super::expectation::{Expectation, Mismatch};
use super::parse::{Scenario, Step};
use crate::chat::console::{Action, Console, GM, Line, transcript};
use crate::host::{ClockKind, HostError, Options, Plan};
use crate::message::words;
use crate::protocol::{Command, Event, Outcome, Query, Reply, Snippet};
use crate::store::{Database, Store};
use crate::tools::locale::Leaks;
use crate::tools::packs::Bundle;

#[derive(Clone, Copy)]
pub enum Manner<'a> {
    AsWritten,
    WithReloads,
    /// Goes on past each failure, and says what would have held.
    Mending,
    /// In the pseudo-language. It looks for text that has escaped, and at no expectation of words.
    Translated(&'a Leaks),
}

pub struct Failure {
    pub line: usize,
    /// The expectation as it would have held.
    pub mended: Option<String>,
    mismatch: Mismatch,
    /// The console line, with its number.
    step: String,
    /// What scripts printed during that line, or its trace.
    printed: Vec<String>,
}

/// An older version of a pack, in a folder that is searched before the others while it is there.
pub struct Older {
    root: TempDir,
    pack: String,
}

impl Older {
    pub fn unpack(bundle: &Bundle) -> Result<Self, String> {
        let root = TempDir::new().map_err(|error| format!("cannot make a folder: {error}"))?;
        bundle.unpack_in(root.path())?;
        Ok(Older { root, pack: bundle.manifest.name.clone() })
    }

    /// After an upgrade that is refused, later reloads find the older version again.
    async fn upgrade(&self, console: &mut Console) -> Result<Outcome, HostError> {
        let [there, away] = [&*self.pack, ".upgraded"].map(|name| self.root.path().join(name));
        let has_moved = std::fs::rename(&there, &away).is_ok();
        let outcome = console.execute(":reload").await?;
        if has_moved && outcome.is_refused() {
            _ = std::fs::rename(away, there);
        }
        Ok(outcome)
    }
}

pub async fn play(
    scenario: &Scenario,
    older: Option<Older>,
    manner: Manner<'_>,
) -> Result<Vec<Failure>, HostError> {
    let (spec, first_root) = (scenario.spec.clone(), older.iter().map(|it| it.root.path().into()));
    let plan = Plan {
        name: "scenario".into(),
        roots: first_root.chain(scenario.roots.clone()).collect(),
        spec: Arc::new(move || Ok(spec.clone())),
        spec_file: None,
    };
    let options =
        Options { date: scenario.date, ..Options::new(ClockKind::Virtual, Some(scenario.seed)) };
    let mut store = Store::open(&Database::Memory).await?;
    if let Some(start) = scenario.start(scenario.seed) {
        store.begin_with(&plan.name, start).await?;
    }
    let (mut console, greeting) =
        Console::start(store, plan, options, scenario.admins.clone(), None).await?;
    let (mut problems, mut failures) = (greeting.events.problems().to_vec(), Vec::new());
    let mut is_vm_used = true;
    for step in &scenario.steps {
        if matches!(manner, Manner::WithReloads) && is_vm_used {
            problems.extend(console.execute(":reload").await?.events.problems().to_vec());
        }
        // Reloads take most of a test's time, and after these lines one would reset nothing.
        is_vm_used = !matches!(
            Line::parse(&step.text).action,
            Ok(Action::Command(Command::ForceRolls(_)) | Action::Become(_))
        );
        let mut outcome = match older.as_ref().filter(|_| step.is_upgrade()) {
            Some(older) => older.upgrade(&mut console).await?,
            None => console.execute(&step.text).await?,
        };
        outcome.events.extend(problems.drain(..).map(Event::Problem));
        failures.extend(check(step, &outcome, &mut console, manner).await?);
        if !failures.is_empty() && matches!(manner, Manner::AsWritten | Manner::WithReloads) {
            break;
        }
    }
    console.stop().await?.close().await?;
    Ok(failures)
}

async fn check(
    step: &Step,
    outcome: &Outcome,
    console: &mut Console,
    manner: Manner<'_>,
) -> Result<Vec<Failure>, HostError> {
    let failure = |line, mismatch, mended| Failure {
        line,
        mended,
        mismatch,
        step: format!("{:>5} | {}", step.line, step.text),
        printed: match outcome.events.trace().next() {
            Some(_) => outcome.events.trace().cloned().collect(),
            None => outcome.events.printed().cloned().collect(),
        },
    };
    let mut failures = Vec::new();
    if (outcome.is_refused() && !step.may_be_refused())
        || (!outcome.events.problems().is_empty() && !step.may_have_problems())
    {
        let untraced = outcome
            .events
            .iter()
            .filter(|event| !matches!(event, Event::Traced(_)))
            .cloned()
            .collect();
        let actual = anstream::adapter::strip_str(&transcript(&untraced, "gm")).to_string();
        let mismatch = Mismatch { expected: "(no refusal and no problem)".into(), actual };
        failures.push(failure(step.line, mismatch, None));
    }
    if let Manner::Translated(leaks) = manner {
        let is_play = matches!(
            Line::parse(&step.text).action,
            Ok(Action::Command(Command::Line(_) | Command::PressLabel(_)) | Action::Wait(_))
        );
        let messages = outcome.events.messages().filter(|_| is_play);
        let actual = Vec::from_iter(messages.flat_map(|message| leaks.of(message))).join("\n");
        let mismatch = Mismatch { expected: "(no words that a catalogue lacks)".into(), actual };
        failures.extend((!mismatch.actual.is_empty()).then(|| failure(step.line, mismatch, None)));
        return Ok(failures);
    }
    for (line, expectation) in &step.expectations {
        let outcome = match expectation {
            Expectation::State { name, .. } => &console.execute(&format!(":show {name}")).await?,
            Expectation::Holds(source) => &evaluate(source, console).await?,
            _ => outcome,
        };
        if let Some(mismatch) = expectation.check(outcome) {
            failures.push(failure(*line, mismatch, expectation.mended(outcome)));
        }
    }
    Ok(failures)
}

/// Beside the truth of `a == b` comes the value of `a`, which is what a failure should show.
async fn evaluate(source: &str, console: &mut Console) -> Result<Outcome, HostError> {
    let mut ask = async |source| console.query(GM.into(), Query::Lua(Snippet::typed(source))).await;
    let mut outcome = ask(source).await?;
    let left = [" == ", " ~= ", " <", " >"].iter().find_map(|sign| source.split_once(sign));
    if let (Ok(Reply::Values(values)), Some((left, _))) = (&mut outcome.result, left) {
        values.truncate(1);
        values.extend(ask(left).await?.values().first().cloned());
    }
    Ok(outcome)
}

impl Failure {
    pub fn report(&self, file: &str) -> String {
        let Failure { line, step, mismatch, printed, .. } = self;
        let heading = format!("{file}:{line}: not as expected (- expected, + actual)\n{step}\n");
        let printed: String = printed.iter().map(|line| format!("      · {line}\n")).collect();
        words::printable(&heading)
            + &super::diff(&mismatch.expected, &mismatch.actual)
            + &words::printable(&printed)
    }
}
