//! The syntax of a template: `{name}` is a value, and `**`, `__` and backticks enclose bold,
//! italic and code.

use unicode_normalization::char::is_combining_mark;

use super::text::Style;

pub enum Piece<'a> {
    Literal(&'a str),
    /// With its braces, as it is shown when it has no value.
    Placeholder {
        name: &'a str,
        written: &'a str,
    },
}

/// Each piece of a template, with the style that it has.
pub fn pieces(template: &str) -> impl Iterator<Item = (Piece<'_>, Style)> {
    let (mut rest, mut style) = (template, Style::default());
    std::iter::from_fn(move || {
        while let Some(after) = toggle_style(rest, &mut style) {
            rest = after;
        }
        let (piece, length) = match name_at(rest) {
            Some(name) => {
                let written = &rest[..name.len() + 2];
                (Piece::Placeholder { name, written }, written.len())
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

/// The names that a template has values for, as often as it has them.
pub fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|(piece, _)| match piece {
        Piece::Placeholder { name, .. } => Some(name),
        Piece::Literal(_) => None,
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

fn name_at(rest: &str) -> Option<&str> {
    let inner = rest.strip_prefix('{')?;
    let end = inner.find(|c: char| !c.is_alphanumeric() && !is_combining_mark(c) && c != '_')?;
    (end > 0 && inner[end..].starts_with('}')).then_some(&inner[..end])
}
