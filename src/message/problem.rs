use std::fmt;

use super::words;
use crate::limits;

/// A fault in a file, addressed to whoever wrote it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Problem {
    /// For a pack's file, its path below the scripts folder.
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
    /// The text of that line, where it is known.
    pub excerpt: Option<String>,
}

impl Problem {
    pub fn new(file: impl Into<String>, line: Option<usize>, cause: impl AsRef<str>) -> Self {
        let cause = words::shorten(cause.as_ref(), limits::PROBLEM_CHARS);
        Self { file: file.into(), line, cause, excerpt: None }
    }

    /// A problem at a byte offset of `source`.
    pub fn at_offset(file: &str, source: &str, offset: usize, cause: impl AsRef<str>) -> Self {
        let newlines = source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self::new(file, Some(newlines + 1), cause).quoting(source)
    }

    /// A TOML error, with the nearest valid key or word where one was misspelt.
    pub fn in_toml(file: &str, source: &str, error: &toml::de::Error) -> Self {
        let message = error.message().trim();
        // Serde puts the unknown word first and the expected ones after it, all in backticks.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let cause = match (message.split(' ').take(2).collect::<Vec<_>>().as_slice(), quoted.next())
        {
            (["unknown", what], Some(word)) => {
                let what = if *what == "field" { "key" } else { "value" };
                format!("unknown {what} {}.{}", words::quote(word), words::hint(word, quoted))
            }
            (["missing", "field"], Some(key)) => format!("the key {key} is missing"),
            _ => message.to_owned(),
        };
        Self::at_offset(file, source, error.span().map_or(0, |span| span.start), cause)
    }

    pub fn quoting(mut self, source: &str) -> Self {
        let line = self.line.and_then(|line| source.lines().nth(line.checked_sub(1)?));
        self.excerpt = line.map(|line| words::shorten(line.trim(), 120));
        self
    }

    /// The problem with its source line beneath, for a terminal.
    pub fn report(&self) -> String {
        match (self.line, &self.excerpt) {
            (Some(line), Some(excerpt)) => format!("{self}\n{line:>5} | {excerpt}"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}
