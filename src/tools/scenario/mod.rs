//! `.scenario` files: console lines, with what each is expected to do.

mod expectation;
mod parse;

use std::path::{Path, PathBuf};

use anstyle::AnsiColor;

use crate::chat::console::{Console, transcript};
use crate::host::{ClockKind, Config, HostError, Options, Plan, Spec};
use crate::message::{Outcome, Problem};
use crate::rules::read_text;
use crate::store::{Database, Store};
use expectation::{Expectation, Mismatch};
use parse::{Scenario, Step};

/// The scenarios at or below a path, in a fixed order.
pub fn find(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let paths = visible.flatten().map(walkdir::DirEntry::into_path);
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "scenario")).collect()
}

/// Runs a scenario twice: as written, and with a reload before each line. The
/// error is a report for a terminal.
pub async fn run(path: &Path, config: &Config) -> Result<(), String> {
    let file = path.display().to_string();
    let source = read_text(path, &file).map_err(|problem| problem.report())?;
    let scenario = Scenario::parse(path, &source, config)
        .map_err(|problem| problem.quoting(&source).report())?;
    for with_reloads in [false, true] {
        match play(&scenario, with_reloads).await {
            Ok(None) => {}
            Ok(Some(failure)) => return Err(failure.report(&file, with_reloads)),
            Err(error) => {
                return Err(
                    Problem::new(file, None, "cannot run").to_string() + &format!(": {error}")
                );
            }
        }
    }
    Ok(())
}

struct Failure<'a> {
    step: &'a Step,
    line: usize,
    mismatch: Mismatch,
}

async fn play(scenario: &Scenario, with_reloads: bool) -> Result<Option<Failure<'_>>, HostError> {
    let plan = Plan {
        name: "scenario".into(),
        roots: scenario.roots.clone(),
        spec: Spec::Fixed(scenario.spec.clone()),
    };
    let options = Options { clock: ClockKind::Virtual, seed: Some(scenario.seed), watch: false };
    let (mut console, greeting) =
        Console::start(Store::open(&Database::Memory).await?, plan, options, Vec::new()).await?;
    let mut problems = greeting.problems;
    let mut failure = None;
    for step in &scenario.steps {
        if with_reloads {
            problems.extend(console.execute(":reload").await?.problems);
        }
        let mut outcome = console.execute(&step.text).await?;
        outcome.problems.append(&mut problems);
        failure = check(step, &outcome, &mut console).await?;
        if failure.is_some() {
            break;
        }
    }
    console.stop().await?.close().await?;
    Ok(failure)
}

async fn check<'a>(
    step: &'a Step,
    outcome: &Outcome,
    console: &mut Console,
) -> Result<Option<Failure<'a>>, HostError> {
    let mut expectations = step.expectations.iter().map(|(_, expectation)| expectation);
    let may_fail =
        expectations.clone().any(|expectation| matches!(expectation, Expectation::Refused(_)));
    let may_have_problems =
        expectations.any(|expectation| matches!(expectation, Expectation::Problem(_)));
    if (outcome.failed && !may_fail) || (!outcome.problems.is_empty() && !may_have_problems) {
        let actual = anstream::adapter::strip_str(&transcript(outcome, "gm")).to_string();
        let mismatch = Mismatch { expected: "(no refusal and no problem)".into(), actual };
        return Ok(Some(Failure { step, line: step.line, mismatch }));
    }
    for (line, expectation) in &step.expectations {
        let mismatch = match expectation {
            Expectation::State { name, .. } => {
                expectation.check(&console.execute(&format!(":show {name}")).await?)
            }
            _ => expectation.check(outcome),
        };
        if let Some(mismatch) = mismatch {
            return Ok(Some(Failure { step, line: *line, mismatch }));
        }
    }
    Ok(None)
}

impl Failure<'_> {
    fn report(&self, file: &str, with_reloads: bool) -> String {
        let Failure { step, line, mismatch } = self;
        let mut report = format!(
            "{file}:{line}: not as expected (- expected, + actual)\n{:>5} | {}\n",
            step.line, step.text
        );
        for (sign, colour, text) in
            [('-', AnsiColor::Red, &mismatch.expected), ('+', AnsiColor::Green, &mismatch.actual)]
        {
            let style = colour.on_default();
            let text = if text.is_empty() { "(nothing)" } else { text };
            let safe =
                text.replace(|c| c != '\n' && crate::message::words::is_unprintable(c), "\u{fffd}");
            report
                .extend(safe.lines().map(|line| format!("      {style}{sign} {line}{style:#}\n")));
        }
        if with_reloads {
            report += "It fails only when the rules reload between lines. \
                A reload resets file-level locals: keep state in fields or data.\n";
        }
        report.trim_end().to_owned()
    }
}
