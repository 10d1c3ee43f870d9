//! The entries of a gettext catalogue, and whether each can be used.

use std::collections::BTreeSet;

use ferrocat_po::{PoFile, PoItem};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::template::{has_broken_choice, placeholders};
use super::words;
use crate::limits;

/// Marks text of the host's for its catalogue, where no `phrase!` does.
macro_rules! translatable {
    ($($role:ident)? $text:literal) => {
        $text
    };
}
pub(crate) use translatable;

/// What a catalogue's entry is for. Any but text is typed, and may have several spellings with
/// commas between them, of which the first is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Text,
    Verb,
    Keyword,
    /// What the catalogue's own language is called.
    Language,
}

impl Role {
    pub const ALL: [Role; 4] = [Role::Text, Role::Verb, Role::Keyword, Role::Language];

    /// Its `msgctxt`.
    pub fn context(self) -> Option<&'static str> {
        match self {
            Role::Text => None,
            Role::Verb => Some("verb"),
            Role::Keyword => Some("keyword"),
            Role::Language => Some("language"),
        }
    }

    pub fn of(entry: &PoItem) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.context() == entry.msgctxt.as_deref())
    }

    pub(super) fn is_text(&self) -> bool {
        *self == Role::Text
    }
}

pub fn parse(file: &str, source: &str) -> Result<PoFile, Problem> {
    if let Some(at) = source.lines().position(|line| !is_well_formed(line)) {
        let cause = "this is neither a comment, nor a keyword such as msgstr with text in quotes";
        return Err(Problem::new(file, Some(at + 1), cause).quoting(source));
    }
    ferrocat_po::parse_po(source).map_err(|error| {
        let line = error.position().map(|position| position.line());
        Problem::new(file, line, error.message()).quoting(source)
    })
}

/// The parser would drop text that lacks a quote, and make room for any number of plural forms.
fn is_well_formed(line: &str) -> bool {
    let line = line.trim().trim_start_matches("#~").trim_start();
    let Some((keyword, text)) = line.split_once('"').filter(|_| !line.starts_with(['#', '|']))
    else {
        return line.is_empty() || line.starts_with(['#', '|']);
    };
    let is_keyword = match keyword.trim_end().as_bytes() {
        b"" | b"msgctxt" | b"msgid" | b"msgid_plural" | b"msgstr" => true,
        [start @ .., b'0'..=b'9', b']'] => start == b"msgstr[",
        _ => false,
    };
    is_keyword && text.replace("\\\\", "").replace("\\\"", "").ends_with('"')
}

/// Reads entry by entry, so that a slip in one costs no other. Each comes with its line.
pub fn salvage(file: &str, source: &str) -> (Vec<(usize, PoItem)>, Vec<Problem>) {
    let (mut entries, mut problems) = (Vec::new(), Vec::new());
    let numbered = Vec::from_iter(source.lines().map(str::trim).zip(1..));
    for block in numbered.split(|(line, _)| line.is_empty()).filter(|block| !block.is_empty()) {
        let starts =
            block.iter().filter(|(line, _)| line.trim_start_matches("#~ ").starts_with("msgid "));
        let starts = starts.map(|(_, number)| *number).rev().chain(std::iter::repeat(block[0].1));
        match parse(file, &block.iter().map(|(line, _)| line).join("\n")) {
            // The header is no entry, so they are matched with their lines from the end.
            Ok(read) => entries
                .extend(Vec::from_iter(starts.zip(read.items.into_iter().rev())).into_iter().rev()),
            Err(problem) => {
                let line = Some(block[0].1 + problem.line.unwrap_or(1) - 1);
                problems.push(Problem { line, ..problem });
            }
        }
    }
    (entries, problems)
}

/// None for an entry that is empty, obsolete, or marked as needing work. An error says why a
/// translation cannot be used.
pub fn translation(entry: &PoItem) -> Option<Result<(Role, &str), String>> {
    let text = entry.msgstr.first().filter(|text| !text.trim().is_empty())?;
    let is_finished = !entry.obsolete && entry.flags.iter().all(|flag| flag != "fuzzy");
    is_finished.then(|| check(entry, text).map(|role| (role, text)))
}

fn check(entry: &PoItem, text: &str) -> Result<Role, String> {
    let Some(role) = Role::of(entry) else {
        let contexts = words::alternatives(Role::ALL.into_iter().filter_map(Role::context));
        return Err(format!("has a msgctxt that is not {contexts}"));
    };
    let [wanted, given] = [&*entry.msgid, text].map(|it| BTreeSet::from_iter(placeholders(it)));
    let braced = |names: BTreeSet<&str>| names.iter().map(|it| format!("{{{it}}}")).join(", ");
    let (lost, unknown) = (braced(&wanted - &given), braced(&given - &wanted));
    if entry.msgid_plural.is_some() {
        Err("has msgid_plural. Write {count, plural, one {…} other {…}} in one msgstr".into())
    } else if text.len() > limits::MESSAGE_BYTES {
        Err(format!("is longer than {} KiB", limits::MESSAGE_BYTES >> 10))
    } else if has_broken_choice(text) {
        Err("has a choice that is not like {count, plural, one {…} other {…}}".into())
    } else if !unknown.is_empty() && !lost.is_empty() {
        Err(format!("has {unknown} where its template has {lost}"))
    } else if !unknown.is_empty() {
        Err(format!("has {unknown}, which its template lacks"))
    } else if !lost.is_empty() {
        Err(format!("lacks {lost}, which its template has"))
    } else if role == Role::Verb && spellings(text).any(|verb| verb.contains([' ', '/'])) {
        Err("must be one word without a slash, or several with commas between them".into())
    } else {
        Ok(role)
    }
}

pub(super) fn spellings(translation: &str) -> impl Iterator<Item = &str> {
    translation.split(',').map(str::trim).filter(|spelling| !spelling.is_empty())
}
