//! Plays a scenario on the real host, and compares.

use std::sync::Arc;

use super::expectation::{Expectation, Mismatch};
use super::parse::{Scenario, Step};
use crate::chat::console::{Console, transcript};
use crate::host::{ClockKind, HostError, Options, Plan};
use crate::message::words;
use crate::protocol::{Event, Outcome};
use crate::store::{Database, Store};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    AsWritten,
    WithReloads,
    /// Goes on past each failure, and says what would have held.
    Mending,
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

pub async fn play(scenario: &Scenario, manner: Manner) -> Result<Vec<Failure>, HostError> {
    let spec = scenario.spec.clone();
    let plan = Plan {
        name: "scenario".into(),
        roots: scenario.roots.clone(),
        spec: Arc::new(move || Ok(spec.clone())),
        spec_file: None,
    };
    let options = Options { clock: ClockKind::Virtual, seed: Some(scenario.seed), watch: false };
    let store = Store::open(&Database::Memory).await?;
    let (mut console, greeting) =
        Console::start(store, plan, options, scenario.admins.clone()).await?;
    let (mut problems, mut failures) = (greeting.events.problems().to_vec(), Vec::new());
    for step in &scenario.steps {
        if manner == Manner::WithReloads {
            problems.extend(console.execute(":reload").await?.events.problems().to_vec());
        }
        let mut outcome = console.execute(&step.text).await?;
        outcome.events.extend(problems.drain(..).map(Event::Problem));
        failures.extend(check(step, &outcome, &mut console).await?);
        if !failures.is_empty() && manner != Manner::Mending {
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
    for (line, expectation) in &step.expectations {
        let outcome = match expectation {
            Expectation::State { name, .. } => &console.execute(&format!(":show {name}")).await?,
            _ => outcome,
        };
        if let Some(mismatch) = expectation.check(outcome) {
            failures.push(failure(*line, mismatch, expectation.mended(outcome)));
        }
    }
    Ok(failures)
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
