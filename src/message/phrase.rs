//! What is to be said, before it is put into words: a template with typed values.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::template::{Piece, pieces};
use super::text::{Style, Text, show_number};
use crate::limits;

/// A whole template with its values, as in `phrase!("{name} has {count}.", name, count = 2)`.
macro_rules! phrase {
    ($template:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::message::Phrase::template($template, vec![
            $((stringify!($name).into(), $crate::message::phrase!(@value $name $($value)?))),*
        ])
    };
    (@value $name:ident) => { $crate::message::Phrase::from($name) };
    (@value $name:ident $value:expr) => { $crate::message::Phrase::from($value) };
}
pub(crate) use phrase;

/// Copies share their parts. It is stored in buttons and notices, as the JSON of its `Node`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Node")]
pub struct Phrase {
    node: Node,
    size: Size,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Node {
    /// A name, or what somebody typed. It is never read as markup.
    Plain(Arc<str>),
    Number(f64),
    Flag(bool),
    /// Words that a pack wrote and that have no values, such as a definition's name.
    Term {
        term: Arc<str>,
    },
    /// The values are in the order of their names.
    Template {
        template: Arc<str>,
        values: Arc<[(Box<str>, Phrase)]>,
    },
    List {
        items: Arc<[Phrase]>,
        separator: Arc<str>,
    },
    /// `a, b or c`.
    Alternatives {
        one_of: Arc<[Phrase]>,
    },
    /// What the first format stored, and what has been split to fit a platform.
    Worded(Arc<Text>),
}

/// Known without wording anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Size {
    bytes: usize,
    parts: usize,
    depth: usize,
}

impl Size {
    fn of_text(bytes: usize) -> Size {
        Size { bytes, parts: 1, depth: 0 }
    }

    fn around(inner: impl Iterator<Item = Size>) -> Size {
        inner.fold(Size::of_text(0), |total, inner| Size {
            bytes: total.bytes + inner.bytes,
            parts: total.parts + inner.parts,
            depth: total.depth.max(inner.depth + 1),
        })
    }
}

fn value_of<'a>(values: &'a [(Box<str>, Phrase)], name: &str) -> Option<&'a Phrase> {
    values.binary_search_by_key(&name, |(own, _)| own).ok().map(|at| &values[at].1)
}

impl From<Node> for Phrase {
    fn from(node: Node) -> Phrase {
        let listed = |items: &[Phrase], gap: usize| {
            let size = Size::around(items.iter().map(|item| item.size));
            Size { bytes: size.bytes + gap * items.len().saturating_sub(1), ..size }
        };
        let size = match &node {
            Node::Plain(text) | Node::Term { term: text } => Size::of_text(text.len()),
            Node::Number(number) => Size::of_text(number.abs().log10() as usize + 1),
            Node::Flag(_) => Size::of_text(2),
            Node::Worded(text) => Size { parts: text.spans().len(), ..Size::of_text(text.bytes()) },
            Node::List { items, separator } => listed(items, separator.len()),
            Node::Alternatives { one_of } => listed(one_of, 2),
            Node::Template { template, values } => {
                Size::around(pieces(template).map(|(piece, _)| {
                    match piece {
                        Piece::Literal(text) => Size::of_text(text.len()),
                        Piece::Placeholder { name, written } => value_of(values, name)
                            .map_or(Size::of_text(written.len()), |value| value.size),
                    }
                }))
            }
        };
        Phrase { node, size }
    }
}

impl Phrase {
    pub fn plain(text: impl Into<Arc<str>>) -> Phrase {
        Node::Plain(text.into()).into()
    }

    pub fn term(term: impl Into<Arc<str>>) -> Phrase {
        Node::Term { term: term.into() }.into()
    }

    /// A placeholder that has no value stays as it is written.
    pub fn template(template: impl Into<Arc<str>>, mut values: Vec<(Box<str>, Phrase)>) -> Phrase {
        values.sort_by(|a, b| a.0.cmp(&b.0));
        Node::Template { template: template.into(), values: values.into() }.into()
    }

    pub fn list(items: impl IntoIterator<Item = Phrase>, separator: &str) -> Phrase {
        Node::List { items: items.into_iter().collect(), separator: separator.into() }.into()
    }

    pub fn lines(lines: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::list(lines, "\n")
    }

    pub fn alternatives(choices: impl IntoIterator<Item = Phrase>) -> Phrase {
        Node::Alternatives { one_of: choices.into_iter().collect() }.into()
    }

    /// Roughly its length once it is worded.
    pub fn bytes(&self) -> usize {
        self.size.bytes
    }

    /// How many pieces there are to word.
    pub fn parts(&self) -> usize {
        self.size.parts
    }

    /// A script can feed a phrase into the next without end. Past the limits it is worded at
    /// once, so that none is too deep to store or too dear to word.
    pub fn bounded(self) -> Phrase {
        if self.size.depth > limits::PHRASE_DEPTH || self.size.parts > limits::PHRASE_PARTS {
            return self.word().into();
        }
        self
    }

    /// Values take the style around them, and are never read as markup.
    pub fn word(&self) -> Text {
        let mut text = Text::default();
        self.write(&mut text, Style::default());
        text
    }

    fn write(&self, text: &mut Text, style: Style) {
        match &self.node {
            Node::Plain(words) | Node::Term { term: words } => text.push(words, style),
            Node::Number(number) => text.push(&show_number(*number), style),
            Node::Flag(flag) => text.push(if *flag { "yes" } else { "no" }, style),
            Node::Worded(worded) => {
                worded.spans().iter().for_each(|span| text.push(&span.text, span.style | style));
            }
            Node::List { items, separator } => write_list(items, [separator; 2], text, style),
            Node::Alternatives { one_of } => write_list(one_of, [", ", " or "], text, style),
            Node::Template { template, values } => {
                for (piece, own) in pieces(template) {
                    match piece {
                        Piece::Literal(words) => text.push(words, own | style),
                        Piece::Placeholder { name, written } => match value_of(values, name) {
                            Some(value) => value.write(text, own | style),
                            None => text.push(written, own | style),
                        },
                    }
                }
            }
        }
    }
}

fn write_list(items: &[Phrase], [between, last]: [&str; 2], text: &mut Text, style: Style) {
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            text.push(if position + 1 == items.len() { last } else { between }, style);
        }
        item.write(text, style);
    }
}

impl Default for Phrase {
    fn default() -> Phrase {
        Phrase::plain("")
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.node.serialize(to)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.node {
            Node::Plain(words) | Node::Term { term: words } => f.write_str(words),
            _ => self.word().fmt(f),
        }
    }
}

impl From<Text> for Phrase {
    fn from(text: Text) -> Phrase {
        Node::Worded(text.into()).into()
    }
}

impl From<bool> for Phrase {
    fn from(flag: bool) -> Phrase {
        Node::Flag(flag).into()
    }
}

impl From<f64> for Phrase {
    fn from(number: f64) -> Phrase {
        // JSON has no other numbers.
        if number.is_finite() { Node::Number(number).into() } else { number.to_string().into() }
    }
}

macro_rules! from_whole_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Phrase {
            fn from(number: $number) -> Phrase {
                Node::Number(number as f64).into()
            }
        }
    )*};
}
from_whole_numbers!(i64, u32, usize);

macro_rules! from_texts {
    ($($text:ty),*) => {$(
        impl From<$text> for Phrase {
            fn from(text: $text) -> Phrase {
                Phrase::plain(text)
            }
        }
    )*};
}
from_texts!(&str, String, Arc<str>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_take_the_style_around_them_and_add_none() {
        let text = phrase!("**{name}** falls", name = "__{name}__").word();
        let spans: Vec<_> = text.spans().iter().map(|s| (s.text.as_str(), s.style.bold)).collect();
        assert_eq!(spans, [("__{name}__", true), (" falls", false)]);
    }

    #[test]
    fn marks_that_close_nothing_stay() {
        let template = "max_hp ** 2 {other} { ` {";
        assert_eq!(phrase!(template).to_string(), template);
    }

    #[test]
    fn it_is_stored_as_its_template_and_values_however_deep_it_was_nested() {
        let fall = phrase!("{name} takes {hp}.", name = "Zoë", hp = 2.5);
        let json = r#"{"template":"{name} takes {hp}.","values":[["hp",2.5],["name","Zoë"]]}"#;
        assert_eq!(serde_json::to_string(&fall).unwrap(), json);
        let deep = (0..500).fold(fall, |inner, _| phrase!("({inner})", inner).bounded());
        let stored = serde_json::to_string(&deep).unwrap();
        assert_eq!(serde_json::from_str::<Phrase>(&stored).unwrap(), deep);
        assert_eq!(deep.to_string().trim_matches(['(', ')']), "Zoë takes 2.5.");
    }
}
