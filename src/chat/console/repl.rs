//! Joins a console to standard input and output.

use std::io::Write;
use std::path::PathBuf;

use tokio::sync::mpsc;

use super::client::Console;
use super::editor::{self, Typed};
use super::line::{Action, Line};
use super::output;
use crate::host::{HostError, stop_signal};
use crate::protocol::Outcome;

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
        () = stop_signal() => Ok(()),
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
    let mut number = 0;
    while !screen.is_closed {
        tokio::select! {
            output = console.next_output() => console.unasked.push(output?.outcome),
            input = typed.recv() => match input {
                None => break,
                Some(Typed::Complete(text, reply)) => _ = reply.send(console.complete(&text).await?),
                Some(Typed::Line(text, done)) => {
                    number += 1;
                    let outcome = console.execute(&text).await?;
                    let line = Line::parse(&text);
                    screen.show_unasked(console);
                    let user = line.user.as_ref().unwrap_or(&console.users.current);
                    if let Some(witness) = &mut screen.witness {
                        witness.answered(user, &text, &outcome);
                    }
                    screen.show(Some(number), &outcome, user);
                    if matches!(line.action, Ok(Action::Quit)) {
                        break;
                    }
                    _ = done.send(format!("{}> ", console.users.current));
                }
            },
        }
        screen.show_unasked(console);
    }
    Ok(())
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
