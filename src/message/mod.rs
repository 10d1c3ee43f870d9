//! What is said to people, and reading what they type.

mod envelope;
mod phrase;
mod problem;
pub mod template;
mod text;
pub mod words;

pub use envelope::{Button, Importance, Mention, Message, PlaceKey, Select, UserId};
pub use phrase::Phrase;
pub(crate) use phrase::phrase;
pub use problem::Problem;
pub use text::{Span, Text, show_number};
