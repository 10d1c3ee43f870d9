//! Outcomes as JSON lines, and as text for a terminal.

use std::io::{self, Write};
use std::sync::Mutex;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde_json::json;

use super::users::GM;
use crate::message::{Attachment, Button, Importance, Message, Problem, Span, show_number, words};
use crate::protocol::{CharacterView, EffectView, Event, Outcome};

const DIM: Style = Style::new().dimmed();
const BUTTON: Style = AnsiColor::Cyan.on_default();
const REFUSAL: Style = AnsiColor::Yellow.on_default();
const PROBLEM: Style = AnsiColor::Red.on_default();
const NOTE: Style = AnsiColor::Green.on_default();

/// Whether an outcome has nothing to show.
pub fn is_silent(outcome: &Outcome) -> bool {
    let is_shown = |event: &Event| {
        matches!(event, Event::Message(_) | Event::Problem(_) | Event::Note(_) | Event::Traced(_))
    };
    !outcome.is_refused() && !outcome.events.iter().any(is_shown)
}

pub fn json_line(line: Option<usize>, outcome: &Outcome) -> String {
    let from_host = outcome
        .events
        .notes()
        .map(ToString::to_string)
        .map(|note| json!({"to": [GM], "text": note, "buttons": []}));
    let from_world = outcome.events.messages().map(|message| {
        let labels: Vec<String> = message.buttons.iter().map(Button::caption).collect();
        let mut shown =
            json!({"to": message.to, "text": message.text.to_string(), "buttons": labels});
        if let Some(Attachment { name, text }) = &message.attachment {
            shown["file"] = json!({"name": name, "text": text});
        }
        shown
    });
    let messages = serde_json::Value::from_iter(from_host.chain(from_world));
    let problems =
        serde_json::Value::from_iter(outcome.events.problems().iter().map(Problem::to_string));
    let character = outcome
        .character()
        .map(|view| format!(",\"character\":{},\"details\":{}", json!(view), details(view)))
        .unwrap_or_default();
    let trace = match Vec::from_iter(outcome.events.trace()).as_slice() {
        [] => String::new(),
        lines => format!(",\"trace\":{}", json!(lines)),
    };
    format!(
        "{{\"line\":{},\"ok\":{},\"messages\":{messages},\"problems\":{problems}\
        {character}{trace}}}\n",
        json!(line),
        !outcome.is_refused()
    )
}

fn details(view: &CharacterView) -> serde_json::Value {
    let effects = view.effects.iter().map(|EffectView { id, remaining, fields, timers, .. }| {
        json!({"id": id, "remaining": remaining, "fields": fields, "timers": timers})
    });
    json!({"data": view.data, "timers": view.timers, "effects": Vec::from_iter(effects)})
}

/// What `:lua` says: what it has printed, and then its values.
pub fn values(outcome: &Outcome) -> String {
    let printed = outcome.events.printed().filter_map(|line| Some(line.split_once(": ")?.1));
    let values = outcome.values().iter().map(|value| &value.text).join(", ");
    let last = if outcome.values().is_empty() { "Done." } else { &values };
    printed.chain([last]).join("\n")
}

/// Text with ANSI styles. Messages that `user` does not get say who does.
pub fn transcript(outcome: &Outcome, user: &str) -> String {
    let mut out = String::new();
    for line in outcome.events.trace() {
        out += &format!("{}\n", styled(DIM, &format!("· {line}")));
    }
    for note in outcome.events.notes().map(ToString::to_string) {
        out += &format!("{}\n", styled(NOTE, &note));
    }
    for message in outcome.events.messages() {
        if !message.to.iter().any(|to| **to == *user) {
            out += &styled(DIM, &format!("(to {}) ", message.to.join(", ")));
        }
        let base = if outcome.is_refused() && message.importance == Importance::Reply {
            REFUSAL
        } else {
            Style::new()
        };
        out.extend(
            message.text.word().spans().iter().map(|span| styled(style_of(span, base), &span.text)),
        );
        out += &format!("\n{}", buttons(message));
        out.extend(message.attachment.iter().map(|file| styled(DIM, &file.text)));
    }
    for problem in outcome.events.problems() {
        out += &format!("{}\n", styled(PROBLEM, &problem.report()));
    }
    out
}

/// What `:show` says.
pub fn character(view: &CharacterView) -> String {
    let state = match (view.alive, view.acting) {
        (false, _) => "dead",
        (true, true) => "acting",
        (true, false) => "alive",
    };
    let listed = |entries: Vec<String>| {
        if entries.is_empty() { "none".to_owned() } else { entries.join(", ") }
    };
    let stats = view
        .stats
        .iter()
        .map(|(name, value)| format!("{name} {}", show_number(value.as_f64().unwrap_or_default())));
    let items = view.items.iter().map(|(id, count)| format!("{id} ×{count}"));
    let mut lines = vec![
        format!("{}: {} HP, {state}, place {}", view.name, view.hp, view.place),
        format!("Stats: {}", listed(stats.collect())),
        format!("Items: {}", listed(items.collect())),
        format!("Effects:{}", if view.effects.is_empty() { " none" } else { "" }),
    ];
    lines.extend(view.effects.iter().map(effect));
    let data = view.data.iter().map(|(name, value)| format!("{name}={}", json!(value)));
    lines.extend((!view.data.is_empty()).then(|| format!("Data: {}", listed(data.collect()))));
    let timers = view.timers.iter().map(|(name, left)| format!("{name} in {left}"));
    lines
        .extend((!view.timers.is_empty()).then(|| format!("Timers: {}", listed(timers.collect()))));
    lines.join("\n")
}

fn effect(view: &EffectView) -> String {
    let EffectView { id, name, fields, .. } = view;
    let mut details = vec![match &view.aura_of {
        Some(holder) => format!("in the aura of {holder}"),
        None if view.implied => "implied".into(),
        None => view.remaining.clone(),
    }];
    let not_counted = view.not_counted.as_ref().map(|why| format!("not counted: {why}"));
    details.extend(not_counted.or_else(|| view.dormant.then(|| "dormant".to_owned())));
    details.extend(view.secret.then(|| "secret".to_owned()));
    details.extend(fields.iter().map(|(name, value)| format!("{name}={}", json!(value))));
    details.extend(view.source.iter().map(|name| format!("from {name}")));
    let timers = view.timers.iter().map(|(id, left)| (id.rsplit('/').next().unwrap_or(id), left));
    details.extend(timers.map(|(name, left)| format!("timer {name} in {left}")));
    format!("  {name} ({id}): {}", details.join(", "))
}

fn style_of(span: &Span, base: Style) -> Style {
    let style = if span.style.code { BUTTON } else { base };
    let style = if span.style.bold { style.bold() } else { style };
    if span.style.italic { style.italic() } else { style }
}

/// What users type stays text: it cannot steer the terminal.
fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", words::printable(text))
}

fn buttons(message: &Message) -> String {
    const PER_ROW: usize = 4;
    let numbered = message
        .buttons
        .iter()
        .zip(1..)
        .map(|(button, number)| styled(BUTTON, &format!("[{number}] {}", button.caption())));
    numbered
        .collect::<Vec<_>>()
        .chunks(PER_ROW)
        .map(|row| format!("  {}\n", row.join("  ")))
        .collect()
}

type Printer = Box<dyn FnMut(String) + Send>;

/// Set while a line editor owns the terminal. It prints above the prompt.
static ABOVE_PROMPT: Mutex<Option<Printer>> = Mutex::new(None);

pub fn print_above_prompt(printer: Option<Printer>) {
    if let Ok(mut slot) = ABOVE_PROMPT.lock() {
        *slot = printer;
    }
}

/// Returns the text if there is no prompt to print above.
pub fn try_above_prompt(text: String) -> Option<String> {
    let mut slot = ABOVE_PROMPT.lock().ok();
    match slot.as_mut().and_then(|slot| slot.as_mut()) {
        Some(print) => {
            let is_plain =
                anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
            print(if is_plain { anstream::adapter::strip_str(&text).to_string() } else { text });
            None
        }
        None => Some(text),
    }
}

/// Standard error, without trampling on the line that is being typed.
pub struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        // A library that logs its requests would give a bot's token away.
        let mut text = String::from_utf8_lossy(line);
        for token in crate::chat::platforms::tokens() {
            text = text.replace(token, "<token>").into();
        }
        let dimmed = || format!("{DIM}{}{DIM:#}\n", text.trim_end());
        if !io::IsTerminal::is_terminal(&io::stderr()) || try_above_prompt(dimmed()).is_some() {
            io::stderr().write_all(text.as_bytes())?;
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}
