//! What is to be said, before it is put into words: a template with typed values.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::catalogue::Role;
use super::language::Conjunction;
use super::template::{Piece, all_pieces};
use super::text::Text;
use super::translator::Translator;
use super::wording;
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
pub(super) enum Node {
    /// A name, or what somebody typed. It is never read as markup.
    Plain(Arc<str>),
    Number(f64),
    Flag(bool),
    /// Words that a pack wrote and that have no values, such as a definition's name.
    Term {
        term: Arc<str>,
        #[serde(default, skip_serializing_if = "Role::is_text")]
        role: Role,
    },
    /// A term in capitals, as an argument's name is shown.
    Capitals {
        capitals: Arc<str>,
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
    /// `a, b and c`.
    Series {
        all_of: Arc<[Phrase]>,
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

pub(super) fn value_of<'a>(values: &'a [(Box<str>, Phrase)], name: &str) -> Option<&'a Phrase> {
    values.binary_search_by_key(&name, |(own, _)| own).ok().map(|at| &values[at].1)
}

impl From<Node> for Phrase {
    fn from(node: Node) -> Phrase {
        let listed = |items: &[Phrase], gap: usize| {
            let size = Size::around(items.iter().map(|item| item.size));
            Size { bytes: size.bytes + gap * items.len().saturating_sub(1), ..size }
        };
        let size = match &node {
            Node::Plain(text)
            | Node::Term { term: text, .. }
            | Node::Capitals { capitals: text } => Size::of_text(text.len()),
            Node::Number(number) => Size::of_text(number.abs().log10() as usize + 1),
            Node::Flag(_) => Size::of_text(2),
            Node::Worded(text) => Size { parts: text.spans().len(), ..Size::of_text(text.bytes()) },
            Node::List { items, separator } => listed(items, separator.len()),
            Node::Alternatives { one_of: items } | Node::Series { all_of: items } => {
                listed(items, 2)
            }
            Node::Template { template, values } => {
                // Inside a plural, each `#` is its value again.
                let mut widest = Size::default();
                Size::around(all_pieces(template).map(|piece| match piece {
                    Piece::Literal(text) if widest.parts > 0 => {
                        let counts = text.matches('#').count();
                        let (bytes, parts) = (widest.bytes * counts, widest.parts * counts);
                        Size { bytes: text.len() + bytes, parts: 1 + parts, depth: 0 }
                    }
                    Piece::Literal(text) => Size::of_text(text.len()),
                    Piece::Placeholder { name, written, choice } => {
                        let size = value_of(values, name)
                            .map_or(Size::of_text(written.len()), |value| value.size);
                        if choice.is_some() {
                            widest.bytes = widest.bytes.max(size.bytes);
                            widest.parts = widest.parts.max(size.parts);
                        }
                        size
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
        Phrase::word_for(Role::Text, term)
    }

    /// A term, or a word that players type.
    pub fn word_for(role: Role, term: impl Into<Arc<str>>) -> Phrase {
        Node::Term { term: term.into(), role }.into()
    }

    pub fn capitals(term: impl Into<Arc<str>>) -> Phrase {
        Node::Capitals { capitals: term.into() }.into()
    }

    /// A command with its slash.
    pub fn verb(verb: &str) -> Phrase {
        Phrase::list(["/".into(), Phrase::word_for(Role::Verb, verb)], "")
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

    pub fn series(items: impl IntoIterator<Item = Phrase>, conjunction: Conjunction) -> Phrase {
        let items = items.into_iter().collect();
        match conjunction {
            Conjunction::And => Node::Series { all_of: items }.into(),
            Conjunction::Or => Node::Alternatives { one_of: items }.into(),
        }
    }

    /// `a, b or c`, cut short when there are many.
    pub fn alternatives(choices: impl IntoIterator<Item = Phrase>) -> Phrase {
        const SHOWN: usize = 12;
        let mut choices = choices.into_iter();
        let shown: Vec<Phrase> = choices.by_ref().take(SHOWN).collect();
        let others = choices.next().map(|_| phrase!("others"));
        Phrase::series(shown.into_iter().chain(others), Conjunction::Or)
    }

    pub(super) fn node(&self) -> &Node {
        &self.node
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

    /// In the words that it was written in.
    pub fn word(&self) -> Text {
        self.word_in(Translator::source())
    }

    pub fn word_in(&self, translator: &Translator) -> Text {
        wording::word(self, translator)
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
            Node::Plain(words) | Node::Term { term: words, .. } => f.write_str(words),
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
