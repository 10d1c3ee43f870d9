//! The syntax of a template: `{name}` is a value, `{name, plural, …}` and `{name, select, …}` choose
//! by one, and `**`, `__` and backticks enclose bold, italic and code.

use unicode_normalization::char::is_combining_mark;

use super::text::Style;
use super::words;
use crate::limits;

const PLURALS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

pub enum Piece<'a> {
    Literal(&'a str),
    Placeholder {
        name: &'a str,
        /// With its braces, as it is shown when it has no value.
        written: &'a str,
        choice: Option<Choice<'a>>,
    },
}

/// As in ICU's message format.
pub struct Choice<'a> {
    pub is_plural: bool,
    /// Each key with its template. One is `other`.
    pub branches: Vec<(&'a str, &'a str)>,
}

impl<'a> Choice<'a> {
    /// That of the first key which it has.
    pub fn branch(&self, keys: &[&str]) -> &'a str {
        let fits = |own: &str, key| own == key || (!self.is_plural && words::fold(own) == key);
        let with = |&key| self.branches.iter().find(|(own, _)| fits(own, key));
        keys.iter().chain(&["other"]).find_map(with).map_or("", |(_, branch)| branch)
    }
}

/// Each piece of a template, with the style that it has.
pub fn pieces(template: &str) -> impl Iterator<Item = (Piece<'_>, Style)> {
    let (mut rest, mut style) = (template, Style::default());
    std::iter::from_fn(move || {
        while let Some(after) = toggle_style(rest, &mut style) {
            rest = after;
        }
        let (piece, length) = match placeholder_at(rest) {
            Some((name, choice, length)) => {
                (Piece::Placeholder { name, written: &rest[..length], choice }, length)
            }
            None => {
                let first = rest.chars().next()?.len_utf8();
                let mark = rest[first..].find(['{', '*', '_', '`']);
                let length = mark.map_or(rest.len(), |at| first + at);
                (Piece::Literal(&rest[..length]), length)
            }
        };
        rest = &rest[length..];
        Some((piece, style))
    })
}

/// The pieces of a template, each followed by those of its branches.
pub fn all_pieces(template: &str) -> impl Iterator<Item = Piece<'_>> {
    let (mut current, mut waiting) = (pieces(template), Vec::new());
    std::iter::from_fn(move || {
        loop {
            let Some((piece, _)) = current.next() else {
                current = pieces(waiting.pop()?);
                continue;
            };
            if let Piece::Placeholder { choice: Some(choice), .. } = &piece {
                waiting.extend(choice.branches.iter().map(|(_, branch)| *branch));
            }
            return Some(piece);
        }
    })
}

/// The names that a template has values for, as often as it has them.
pub fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    all_pieces(template).filter_map(|piece| match piece {
        Piece::Placeholder { name, .. } => Some(name),
        Piece::Literal(_) => None,
    })
}

/// Whether something in it begins like a choice, and would be shown as it is written.
pub fn has_broken_choice(template: &str) -> bool {
    all_pieces(template).any(|piece| match piece {
        Piece::Literal(text) => name_at(text).is_some_and(|(_, rest)| kind_at(rest).is_some()),
        Piece::Placeholder { .. } => false,
    })
}

/// Consumes a style mark, unless it would open a style that never closes.
fn toggle_style<'a>(rest: &'a str, style: &mut Style) -> Option<&'a str> {
    let marks = [("**", &mut style.bold), ("__", &mut style.italic), ("`", &mut style.code)];
    marks.into_iter().find_map(|(mark, open)| {
        let after = rest.strip_prefix(mark).filter(|after| *open || after.contains(mark))?;
        *open = !*open;
        Some(after)
    })
}

/// With its length.
fn placeholder_at(text: &str) -> Option<(&str, Option<Choice<'_>>, usize)> {
    let (name, rest) = name_at(text)?;
    if rest.starts_with('}') {
        return Some((name, None, name.len() + 2));
    }
    let (is_plural, rest) = kind_at(rest)?;
    let near = &rest[..rest.floor_char_boundary(limits::CHOICE_BYTES)];
    let (mut branches, mut left) = (Vec::new(), near.trim_start().strip_prefix(',')?.trim_start());
    while !left.starts_with('}') {
        let (key, after) = left.split_once('{')?;
        let (key, end) = (key.trim_end(), closing_brace(after)?);
        let is_count = || key.strip_prefix('=').is_some_and(|it| it.parse::<f64>().is_ok());
        let is_word = !key.is_empty() && !key.contains([' ', '}']);
        (is_word && (!is_plural || PLURALS.contains(&key) || is_count())).then_some(())?;
        branches.push((key, &after[..end]));
        left = after[end + 1..].trim_start();
    }
    let length = text.len() - rest.len() + near.len() - left.len() + 1;
    let has_other = branches.iter().any(|(key, _)| *key == "other");
    has_other.then_some((name, Some(Choice { is_plural, branches }), length))
}

/// With what follows it.
fn name_at(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('{')?;
    let end = inner.find(|c: char| !c.is_alphanumeric() && !is_combining_mark(c) && c != '_')?;
    (end > 0).then(|| inner.split_at(end))
}

/// Whether it is a plural or else a select, with what follows.
fn kind_at(text: &str) -> Option<(bool, &str)> {
    let text = text.strip_prefix(',')?.trim_start();
    let plural = text.strip_prefix("plural").map(|rest| (true, rest));
    plural.or_else(|| Some((false, text.strip_prefix("select")?)))
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}
