//! Threads that read lines: from a terminal with editing, or from a pipe.

use std::io::{BufRead, Read};
use std::path::PathBuf;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, ExternalPrinter};
use tokio::sync::{mpsc, oneshot};

use super::output::print_above_prompt;
use crate::limits;

const HISTORY_LINES: usize = 1_000;

pub enum Typed {
    /// If its reader waits, the reply is the next prompt. Dropping that ends the input.
    Line(String, Option<oneshot::Sender<String>>),
    Complete(String, oneshot::Sender<Vec<String>>),
}

/// A paste can hold several lines, of which only the last is waited for.
fn hand_over(lines: &mpsc::Sender<Typed>, text: &str) -> Option<String> {
    let (done, prompt) = oneshot::channel();
    let text = text.replace("\r\n", "\n");
    let mut pasted = text.split(['\n', '\r']);
    let last = pasted.next_back()?;
    pasted.try_for_each(|line| lines.blocking_send(Typed::Line(line.into(), None)).ok())?;
    lines.blocking_send(Typed::Line(last.into(), Some(done))).ok()?;
    prompt.blocking_recv().ok()
}

pub fn read_pipe(lines: &mpsc::Sender<Typed>) -> std::io::Result<()> {
    // Enough to show that a line is too long, without holding all of it.
    let longest = (limits::PASTE_CHARS as u64 + 100) * 4;
    let mut input = std::io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(longest).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.len() as u64 == longest && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        if lines.blocking_send(Typed::Line(String::from_utf8_lossy(&line).into(), None)).is_err() {
            return Ok(());
        }
    }
}

pub fn read_terminal(
    lines: &mpsc::Sender<Typed>,
    mut prompt: String,
    history: Option<PathBuf>,
) -> rustyline::Result<()> {
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .max_history_size(HISTORY_LINES)?;
    let mut editor = Editor::<Completion, DefaultHistory>::with_config(config.build())?;
    editor.set_helper(Some(Completion(lines.clone())));
    if let Ok(mut printer) = editor.create_external_printer() {
        print_above_prompt(Some(Box::new(move |text| _ = printer.print(text))));
    }
    // History is a convenience: play goes on without it.
    history.iter().for_each(|path| _ = editor.load_history(path));
    let result = loop {
        let line = match editor.readline(&prompt) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break Ok(()),
            Err(error) => break Err(error),
        };
        history.iter().for_each(|path| _ = editor.append_history(path));
        match hand_over(lines, &line) {
            Some(next) => prompt = next,
            None => break Ok(()),
        }
    };
    print_above_prompt(None);
    result
}

struct Completion(mpsc::Sender<Typed>);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (reply, completions) = oneshot::channel();
        let typed = &line[..cursor];
        let asked = self.0.blocking_send(Typed::Complete(typed.to_owned(), reply)).ok();
        let whole_lines = asked.and_then(|()| completions.blocking_recv().ok()).unwrap_or_default();
        // The list shows only the words that are being completed.
        let mut word_starts = typed.rmatch_indices(' ').map(|(at, _)| at + 1);
        let start = word_starts
            .find(|&at| whole_lines.iter().all(|line| line.starts_with(&typed[..at])))
            .unwrap_or(0);
        let pairs = whole_lines.iter().map(|line| Pair {
            display: line[start..].to_owned(),
            replacement: line[start..].to_owned(),
        });
        Ok((start, pairs.collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
