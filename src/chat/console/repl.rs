//! Joins a console to standard input and output.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::client::Console;
use super::editor::{self, Typed};
use super::line::{Action, Line, split_user};
use super::output;
use crate::host::{HostError, signals};
use crate::limits;
use crate::protocol::Outcome;

/// How long the next line of a paste may take to come.
const PASTE_PAUSE: Duration = Duration::from_millis(200);

pub enum Mode {
    Json,
    /// Text, with lines read from a pipe.
    Plain,
    Interactive {
        history: Option<PathBuf>,
    },
}

/// Sees all that is played, in order.
pub trait Witness {
    fn answered(&mut self, user: &str, line: &str, outcome: &Outcome);
    fn unasked(&mut self, outcome: &Outcome);
    /// A saved file has changed the rules.
    fn reloaded(&mut self);
}

/// Plays until the input ends or a signal comes, and then stops the host.
pub async fn run(
    mut console: Console,
    greeting: Outcome,
    mode: Mode,
    mut witness: Option<Box<dyn Witness>>,
) -> Result<(), HostError> {
    witness.iter_mut().for_each(|witness| witness.unasked(&greeting));
    let mut screen = Screen { is_json: matches!(mode, Mode::Json), is_closed: false, witness };
    if !output::is_silent(&greeting) {
        screen.show(None, &greeting, &console.users.current);
    }
    let (lines, mut typed) = mpsc::channel(1);
    let prompt = format!("{}> ", console.users.current);
    std::thread::spawn(move || {
        let failure = match mode {
            Mode::Interactive { history } => {
                editor::read_terminal(&lines, prompt, history).map_err(|error| error.to_string())
            }
            Mode::Json | Mode::Plain => {
                editor::read_pipe(&lines).map_err(|error| error.to_string())
            }
        };
        failure.inspect_err(|error| tracing::error!("cannot read input: {error}"))
    });

    let played = tokio::select! {
        played = play(&mut console, &mut screen, &mut typed) => played,
        () = signals::stop() => Ok(()),
    };
    output::print_above_prompt(None);
    if console.is_running() {
        let store = console.stop().await?;
        screen.show_unasked(&mut console);
        store.close().await?;
    }
    played
}

async fn play(
    console: &mut Console,
    screen: &mut Screen,
    typed: &mut mpsc::Receiver<Typed>,
) -> Result<(), HostError> {
    let (mut number, mut read_ahead) = (0, None);
    while !screen.is_closed {
        tokio::select! {
            output = console.next_output() => console.unasked.push(output?.outcome),
            input = async { if read_ahead.is_some() { read_ahead.take() } else { typed.recv().await } } => match input {
                None => break,
                Some(Typed::Complete(text, reply)) => _ = reply.send(console.complete(&text).await?),
                Some(Typed::Line(mut text, mut done)) => {
                    let mut joined = 0;
                    if console.users.takes_paste(&text) {
                        (joined, read_ahead) = gather(typed, &mut text, &mut done).await;
                    }
                    let outcome = console.execute(&text).await?;
                    let line = Line::parse(&text);
                    screen.show_unasked(console);
                    let user = line.user.as_ref().unwrap_or(&console.users.current);
                    if let Some(witness) = &mut screen.witness {
                        witness.answered(user, &text, &outcome);
                    }
                    screen.show(Some(number + 1), &outcome, user);
                    (0..joined).for_each(|it| screen.show(Some(number + 2 + it), &Outcome::default(), user));
                    number += 1 + joined;
                    if matches!(line.action, Ok(Action::Quit)) {
                        break;
                    }
                    done.into_iter().for_each(|it| _ = it.send(format!("{}> ", console.users.current)));
                }
            },
        }
        screen.show_unasked(console);
    }
    Ok(())
}

/// Adds the lines that come with a paste's first. Returns how many, and the one that ended it.
async fn gather(
    typed: &mut mpsc::Receiver<Typed>,
    text: &mut String,
    done: &mut Option<oneshot::Sender<String>>,
) -> (usize, Option<Typed>) {
    let mut joined = 0;
    while done.is_none() {
        let next = tokio::time::timeout(PASTE_PAUSE, typed.recv()).await.ok().flatten();
        let is_press = |line: &str| joined == 0 && line.trim().parse::<usize>().is_ok();
        let is_own =
            |line: &str| line.trim().starts_with(['/', ':', '#']) || split_user(line).0.is_some();
        match next {
            Some(Typed::Line(line, waits)) if !is_own(&line) && !is_press(&line) => {
                // Enough is kept to show that it is too long.
                if text.len() <= limits::PASTE_CHARS * 8 {
                    text.truncate(text.trim_end_matches(['\r', '\n']).len());
                    *text += &format!("\n{line}");
                }
                (joined, *done) = (joined + 1, waits);
            }
            other => return (joined, other),
        }
    }
    (joined, None)
}

struct Screen {
    is_json: bool,
    /// Whoever was reading has gone.
    is_closed: bool,
    witness: Option<Box<dyn Witness>>,
}

impl Screen {
    fn show_unasked(&mut self, console: &mut Console) {
        for outcome in
            std::mem::take(&mut console.unasked).into_iter().filter(|it| !output::is_silent(it))
        {
            if let Some(witness) = &mut self.witness {
                witness.unasked(&outcome);
                if outcome.events.has_loaded_rules() {
                    witness.reloaded();
                }
            }
            self.show(None, &outcome, &console.users.current);
        }
    }

    fn show(&mut self, line: Option<usize>, outcome: &Outcome, user: &str) {
        let written = if self.is_json {
            std::io::stdout().write_all(output::json_line(line, outcome).as_bytes())
        } else {
            let text = output::transcript(outcome, user);
            // A line's answer comes while there is no prompt.
            let unprinted =
                if line.is_some() { Some(text) } else { output::try_above_prompt(text) };
            unprinted.map_or(Ok(()), |text| anstream::stdout().write_all(text.as_bytes()))
        };
        self.is_closed |= written.is_err();
    }
}
