//! Words, once a phrase has been put into them.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
}

impl std::ops::BitOr for Style {
    type Output = Style;

    fn bitor(self, other: Style) -> Style {
        let (bold, italic) = (self.bold || other.bold, self.italic || other.italic);
        Style { bold, italic, code: self.code || other.code }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

/// Styled text. Spans hold no markup, so each frontend escapes all of them alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    spans: Vec<Span>,
    bytes: usize,
}

impl Text {
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Parts of at most `units` UTF-16 units, cut at line ends where there are any. None is blank.
    pub fn split(&self, units: usize) -> Vec<Text> {
        let styled = self.spans.iter().flat_map(|span| span.text.chars().map(|c| (c, span.style)));
        let characters: Vec<(char, Style)> = styled.collect();
        let (mut parts, mut rest) = (Vec::new(), characters.as_slice());
        while !rest.is_empty() {
            let mut used = 0;
            let overflow = rest.iter().position(|(c, _)| {
                used += c.len_utf16();
                used > units
            });
            let line_end = |at: usize| rest[..=at].iter().rposition(|(c, _)| *c == '\n');
            let (end, next) = match overflow {
                Some(at) => line_end(at).map_or((at, at), |end| (end, end + 1)),
                None => (rest.len(), rest.len()),
            };
            let mut part = Text::default();
            for (c, style) in &rest[..end] {
                part.push(c.encode_utf8(&mut [0; 4]), *style);
            }
            parts.extend(rest[..end].iter().any(|(c, _)| !c.is_whitespace()).then_some(part));
            rest = &rest[next..];
        }
        parts
    }

    pub(super) fn push(&mut self, text: &str, style: Style) {
        self.bytes += text.len();
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), style }),
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// A number as people write it: whole, or with up to two decimals.
pub fn show_number(number: f64) -> String {
    let rounded = if number.fract() == 0.0 { number } else { (number * 100.0).round() / 100.0 };
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}
