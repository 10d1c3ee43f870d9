//! What is said to people, and reading what they type.

pub mod catalogue;
mod envelope;
mod language;
mod phrase;
mod problem;
pub mod template;
mod text;
mod translations;
mod translator;
mod wording;
pub mod words;

pub use catalogue::Role as WordRole;
pub(crate) use catalogue::translatable;
pub use envelope::{
    Attachment, Button, Crowd, Importance, Mention, Message, PlaceKey, Question, Select, UserId,
};
pub use language::{Conjunction, Language, Preference};
pub use phrase::Phrase;
pub(crate) use phrase::phrase;
pub use problem::Problem;
pub use text::{Span, Text, show_number};
pub use translations::{HOST_TEMPLATE, Translations};
pub use translator::Translator;
