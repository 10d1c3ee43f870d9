//! Telegram's apps send a long text as several messages, which are put together again here.

use std::collections::VecDeque;
use std::time::Duration;

use teloxide::types::{ChatId, Update, UpdateKind, UserId};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::update::{Act, Meaning};
use crate::limits;

/// An app cuts at a break, which can lie well before the limit of 4,096.
const LEAST_PART_CHARS: usize = 2_000;
const PATIENCE: Duration = Duration::from_millis(1_500);

/// One update, or several that are one text.
pub struct Whole {
    /// The first one's.
    pub receipt: String,
    pub meaning: Meaning,
    pub confirmations: Vec<oneshot::Sender<()>>,
}

/// A message as it was written, whether or not it is addressed to the bot.
pub struct Part {
    origin: (ChatId, UserId),
    text: String,
}

impl Part {
    pub fn of(update: &Update) -> Option<Part> {
        let UpdateKind::Message(message) = &update.kind else { return None };
        let origin = (message.chat.id, message.from.as_ref()?.id);
        Some(Part { origin, text: message.text()?.to_owned() })
    }

    fn may_go_on(&self) -> bool {
        self.text.chars().count() >= LEAST_PART_CHARS
    }
}

#[derive(Default)]
pub struct Joiner {
    /// Those that may go on, each with where it is from and until when it waits.
    held: Vec<(Whole, (ChatId, UserId), Instant)>,
    ready: VecDeque<Whole>,
}

impl Whole {
    fn text_mut(&mut self) -> Option<&mut String> {
        match &mut self.meaning {
            Meaning::Act { act: Act::Command { rest: text, .. } | Act::Text(text), .. } => {
                Some(text)
            }
            _ => None,
        }
    }
}

impl Joiner {
    pub fn push(&mut self, mut whole: Whole, part: Option<Part>) {
        let Some(part) = part else { return self.ready.push_back(whole) };
        if let Some(position) = self.held.iter().position(|(_, origin, _)| *origin == part.origin) {
            let (mut first, ..) = self.held.remove(position);
            match first.text_mut().filter(|_| !part.text.starts_with('/')) {
                Some(text) => {
                    *text += &format!("\n{}", part.text);
                    first.confirmations.append(&mut whole.confirmations);
                    whole = first;
                }
                None => self.ready.push_back(first),
            }
        }
        let has_room = whole.text_mut().is_some_and(|it| it.chars().count() <= limits::PASTE_CHARS);
        match has_room && part.may_go_on() {
            true => self.held.push((whole, part.origin, Instant::now() + PATIENCE)),
            false => self.ready.push_back(whole),
        }
    }

    /// Dropping the future loses nothing.
    pub async fn next(&mut self) -> Whole {
        if let Some(whole) = self.ready.pop_front() {
            return whole;
        }
        match self.held.first() {
            Some((.., until)) => tokio::time::sleep_until(*until).await,
            None => std::future::pending().await,
        }
        self.held.remove(0).0
    }
}
