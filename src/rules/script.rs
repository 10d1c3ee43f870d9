//! A Lua function from a pack, and how its failures are told to its author.

use std::sync::Arc;

use mlua::{Error, Function};

use super::declared::{DeclaredHit, Interest};
use super::kind::Kind;
use crate::limits;
use crate::message::Problem;
use crate::world::DefId;

#[derive(Clone, Debug)]
pub struct Script {
    pub id: ScriptId,
    pub body: Body,
    pub interest: Interest,
    /// The file that declares it, and the key that it has there.
    pub file: Arc<str>,
    pub key: String,
    /// Of its pack, in the world's list.
    pub pack_position: usize,
}

#[derive(Clone, Debug)]
pub enum Body {
    Function(Function),
    Hit(DeclaredHit),
}

/// Where a ruleset has one of its scripts.
pub struct ScriptOrigin {
    pub file: Arc<str>,
    /// None for what is typed at a console.
    pub owner: Option<(Kind, DefId)>,
    /// The keys that lead to it in that definition.
    pub path: Vec<String>,
    pub function: Option<Function>,
}

impl ScriptOrigin {
    /// The file and the line where its function is written, which may be in a library.
    pub fn start(&self) -> Option<(String, usize)> {
        let info = self.function.as_ref()?.info();
        info.short_src.zip(info.line_defined)
    }
}

/// Tells one script from the others of its ruleset. It is the same in each VM of the same sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScriptId(pub(super) usize);

/// Something of a script's, which the host only passes on to another.
#[derive(Clone)]
pub struct ScriptValue(pub mlua::Value);

impl Script {
    pub fn pack(&self) -> &str {
        super::sources::pack_of(&self.file)
    }

    /// A problem at the line where the function starts.
    pub fn problem(&self, cause: impl AsRef<str>) -> Problem {
        let line = match &self.body {
            Body::Function(function) => {
                let info = function.info();
                info.line_defined.filter(|_| info.short_src.as_deref() == Some(&*self.file))
            }
            Body::Hit(hit) => hit.line,
        };
        Problem::new(&*self.file, line, cause)
    }

    /// A problem at the line that raised `error`. If that is in another file,
    /// the cause says which of this file's functions led there.
    pub fn problem_from(&self, error: &ScriptError) -> Problem {
        let mut problem = error.problem(&self.file, self.problem("").line);
        if *problem.file != *self.file {
            problem.cause += &format!(" (from {} of {})", self.key, self.file);
        }
        problem
    }
}

/// What a script ended in, with the lines that it passed on its way out.
#[derive(Clone, Debug)]
pub struct ScriptError(pub Error);

impl ScriptError {
    /// The error that began a chain of calls between Lua and the host.
    fn root(&self) -> &Error {
        let mut error = &self.0;
        while let Error::CallbackError { cause, .. } | Error::WithContext { cause, .. } = error {
            error = cause;
        }
        error
    }

    /// The host's own error of this type, if that is how it began.
    pub fn cause<T: std::error::Error + 'static>(&self) -> Option<&T> {
        self.root().downcast_ref()
    }

    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.root(), Error::MemoryError(_))
    }

    /// At the line that raised it, or failing that at this one.
    pub fn problem(&self, file: &str, line: Option<usize>) -> Problem {
        problem_from(&self.0, file, line)
    }
}

impl std::fmt::Display for ScriptError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&describe(self.root()))
    }
}

fn problem_from(error: &Error, file: &str, line: Option<usize>) -> Problem {
    let mut traces = Vec::new();
    let mut link = error;
    while let Error::CallbackError { cause, traceback: trace }
    | Error::WithContext { cause, context: trace } = link
    {
        traces.push(trace);
        link = cause;
    }
    let whole = describe(link);
    let (message, trace) = whole.rsplit_once("stack traceback:").unwrap_or((&whole, ""));
    let message = message.trim();
    let (location, cause) = match split_location(message) {
        Some((file, line, cause)) => (Some((file, line)), cause),
        None => {
            let mut frames =
                trace.lines().chain(traces.iter().rev().flat_map(|trace| trace.lines()));
            let location = frames.find_map(split_location).map(|(file, line, _)| (file, line));
            // An error inside the capped library is its caller's.
            let unlocated = message.strip_prefix("library:").and_then(|rest| rest.split_once(": "));
            (location, unlocated.map_or(message, |(_, cause)| cause))
        }
    };
    // Luau gives a raised table or function as its address.
    let cause = match cause.split_once(": 0x") {
        Some(("table" | "function" | "userdata", _)) => "an error was raised that is not text",
        _ => cause,
    };
    let advice = match cause.contains("readonly table") {
        true => {
            ": globals, libraries and stored tables cannot be changed; assign to a field or to data"
        }
        false => "",
    };
    let (file, line) = location.map_or((file, line), |(file, line)| (file, Some(line)));
    Problem::new(file, line, crate::message::words::shorten(cause, limits::PROBLEM_CHARS) + advice)
}

fn describe(error: &Error) -> String {
    match error {
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => message.clone(),
        Error::MemoryError(_) => {
            format!("ran out of its {} MiB of memory", limits::SCRIPT_MEMORY_BYTES >> 20)
        }
        Error::BadArgument { pos, cause, .. } => format!("argument {pos}: {}", describe(cause)),
        Error::FromLuaConversionError { from, to, message } => {
            let to = to.rsplit(':').next().unwrap_or(to).to_lowercase().replace("f64", "number");
            message
                .clone()
                .filter(|_| to.is_empty())
                .unwrap_or_else(|| format!("expected a {to}, not {from}"))
        }
        other => other.to_string(),
    }
}

/// Splits `pack/folder/file.lua:12: cause`.
fn split_location(text: &str) -> Option<(&str, usize, &str)> {
    let text = text.trim_start();
    let end = text.find(".lua:")? + ".lua".len();
    let (file, rest) = (&text[..end], &text[end + 1..]);
    let (line, cause) = rest.split_once(':').unwrap_or((rest, ""));
    let is_path = file.contains('/') && !file.contains(char::is_whitespace);
    Some((file, line.parse().ok().filter(|_| is_path)?, cause.trim_start()))
}
