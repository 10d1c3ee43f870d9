use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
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
    pub fn plain(text: impl Into<String>) -> Self {
        let mut plain = Self::default();
        plain.push(&text.into(), Style::default());
        plain
    }

    /// Fills in a template: `{name}` is a value, and `**`, `__` and backticks
    /// enclose bold, italic and code. Values are never read as markup. A
    /// placeholder for which `value` gives `None` stays as it is written.
    pub fn fill<E>(
        template: &str,
        mut value: impl FnMut(&str) -> Result<Option<Text>, E>,
    ) -> Result<Self, E> {
        let mut text = Self::default();
        let mut style = Style::default();
        let mut rest = template;
        while let Some(start) = rest.find(['{', '*', '_', '`']) {
            text.push(&rest[..start], style);
            rest = &rest[start..];
            if let Some(after) = toggle_style(rest, &mut style) {
                rest = after;
            } else if let Some((name, after)) = placeholder(rest)
                && let Some(filling) = value(name)?
            {
                text.append_styled(&filling, style);
                rest = after;
            } else {
                text.push(&rest[..1], style);
                rest = &rest[1..];
            }
        }
        text.push(rest, style);
        Ok(text)
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn append(&mut self, other: &Text) {
        self.append_styled(other, Style::default());
    }

    /// Adds more text after an empty line.
    pub fn add_paragraph(&mut self, more: &Text) {
        self.push("\n\n", Style::default());
        self.append(more);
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

    fn append_styled(&mut self, other: &Text, outer: Style) {
        for Span { text, style } in &other.spans {
            let bold = style.bold || outer.bold;
            let italic = style.italic || outer.italic;
            self.push(text, Style { bold, italic, code: style.code || outer.code });
        }
    }

    fn push(&mut self, text: &str, style: Style) {
        self.bytes += text.len();
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style => last.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), style }),
        }
    }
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

fn placeholder(rest: &str) -> Option<(&str, &str)> {
    let inner = rest.strip_prefix('{')?;
    let end = inner.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?;
    let after = inner[end..].strip_prefix('}')?;
    (end > 0).then_some((&inner[..end], after))
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(template: &str, name: &str) -> Text {
        Text::fill(template, |key| Ok::<_, ()>((key == "name").then(|| Text::plain(name)))).unwrap()
    }

    #[test]
    fn values_take_the_style_around_them_and_add_none() {
        let text = fill("**{name}** falls", "__{name}__");
        let spans: Vec<_> = text.spans().iter().map(|s| (s.text.as_str(), s.style.bold)).collect();
        assert_eq!(spans, [("__{name}__", true), (" falls", false)]);
    }

    #[test]
    fn marks_that_close_nothing_stay() {
        let template = "max_hp ** 2 {other} { ` {";
        assert_eq!(fill(template, "").to_string(), template);
    }
}
