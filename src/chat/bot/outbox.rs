//! What waits to be sent, and when it may go. It belongs to no platform, and
//! is told the time, so it never waits itself.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};

use super::letter::{Letter, Urgency};
use super::queue::Queue;
use crate::limits;
use crate::message::Text;

/// For the calls to a platform that do not go through the outbox.
pub const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(Duration::from_secs(30))
    .without_max_times();
const LETTER_RETRIES: ExponentialBuilder =
    RETRIES.with_min_delay(Duration::from_secs(1)).with_max_delay(Duration::from_mins(1));

/// At most this many sends in any stretch of this length.
pub type Rate = (usize, Duration);

/// The times of recent sends.
#[derive(Default)]
pub struct Pace(VecDeque<Instant>);

impl Pace {
    pub fn ready_at(&self, rates: &[Rate]) -> Option<Instant> {
        rates
            .iter()
            .filter_map(|&(count, stretch)| Some(*self.0.iter().nth_back(count - 1)? + stretch))
            .max()
    }

    fn still_counts(&self, rates: &[Rate], now: Instant) -> bool {
        self.0.back().is_some_and(|&last| rates.iter().any(|&(_, stretch)| last + stretch > now))
    }

    pub fn note(&mut self, now: Instant, rates: &[Rate]) {
        self.0.push_back(now);
        if rates.iter().all(|&(count, _)| count < self.0.len()) {
            self.0.pop_front();
        }
    }
}

#[derive(Default)]
struct Recipient {
    queue: Queue,
    standing: Standing,
    pauses: Option<ExponentialBackoff>,
}

/// Which line a chat stands in, and where.
#[derive(Clone, Copy, Default, PartialEq)]
enum Standing {
    /// One letter at a time keeps them in order.
    #[default]
    Sending,
    Ready(Urgency, Turn),
    Resting(Instant, Turn),
}

/// Of chats that are otherwise equal, the one that has stood in line longest goes first.
type Turn = u64;

/// No call's cost grows with the number of chats that wait, but for its logarithm.
pub struct Outbox {
    recipients: HashMap<String, Recipient>,
    ready: BTreeMap<(Urgency, Turn), String>,
    /// The chats that a rate or a failure holds back, by when that ends.
    resting: BTreeMap<(Instant, Turn), String>,
    /// By what the platform counts sends against, such as a group with all its topics.
    paces: HashMap<String, Pace>,
    overall: Pace,
    overall_rate: Rate,
    /// For a chat: what it is counted against, and the rates there.
    rates_of: fn(&str) -> (&str, &'static [Rate]),
    waiting: usize,
    pushed: u64,
    turns: Turn,
}

impl Outbox {
    pub fn new(overall_rate: Rate, rates_of: fn(&str) -> (&str, &'static [Rate])) -> Self {
        Outbox {
            recipients: HashMap::new(),
            ready: BTreeMap::new(),
            resting: BTreeMap::new(),
            paces: HashMap::new(),
            overall: Pace::default(),
            overall_rate,
            rates_of,
            waiting: 0,
            pushed: 0,
            turns: 0,
        }
    }

    pub fn push(&mut self, letter: Letter) {
        self.pushed += 1;
        let (chat, is_new) = (letter.chat.clone(), !self.recipients.contains_key(&letter.chat));
        let Recipient { queue, standing, .. } = self.recipients.entry(chat.clone()).or_default();
        let before = queue.letters.len();
        // A full outbox is no reason to leave a player without an answer.
        let may_grow = self.waiting < limits::LETTERS_WAITING || letter.urgency == Urgency::Reply;
        queue.add(Letter { serial: self.pushed, ..letter }, may_grow);
        self.waiting = self.waiting + queue.letters.len() - before;
        let first = queue.letters.front().map(|letter| letter.urgency);
        if is_new || matches!(*standing, Standing::Ready(urgency, _) if Some(urgency) != first) {
            self.line_up(chat, None);
        }
    }

    /// A letter that may go now, worded and cut to the first of its `parts`. Its chat sends no other
    /// until `sent` or `retry`.
    pub fn pop(
        &mut self,
        now: Instant,
        parts: impl FnOnce(&Letter) -> Vec<Text>,
    ) -> Option<Letter> {
        let chat = self.next_chat(now)?;
        self.count_send(&chat, now);
        let Recipient { queue, standing, .. } = self.recipients.get_mut(&chat)?;
        *standing = Standing::Sending;
        let whole = queue.letters.pop_front()?;
        let (serial, parts) = (whole.serial, parts(&whole));
        let mut parts = whole.in_parts(parts).into_iter();
        let first = Letter { serial, ..parts.next()? };
        self.waiting = self.waiting + parts.len() - 1;
        for part in parts.rev() {
            self.pushed += 1;
            queue.letters.push_front(Letter { serial: self.pushed, ..part });
        }
        Some(first)
    }

    /// When it is next worth calling `pop`, if nothing else happens.
    pub fn next_ready(&self, now: Instant) -> Option<Instant> {
        let rested = self.resting.keys().next().map(|&(until, _)| until);
        let in_line = self.ready.keys().next().map(|&(urgency, _)| self.open_at(urgency, now));
        in_line.into_iter().chain(rested).min()
    }

    /// The chat's letter needs no more tries.
    pub fn sent(&mut self, chat: &str) {
        if let Some(recipient) = self.recipients.get_mut(chat) {
            recipient.pauses = None;
            self.line_up(chat.to_owned(), None);
        }
    }

    /// Puts a letter back, to go `after` a wait that the platform named, or
    /// else after a longer one each time.
    pub fn retry(&mut self, letter: Letter, after: Option<Duration>, now: Instant) {
        let chat = letter.chat.clone();
        let Recipient { queue, pauses, .. } = self.recipients.entry(chat.clone()).or_default();
        let backoff = pauses.get_or_insert_with(|| LETTER_RETRIES.build()).next();
        queue.put_back(letter);
        self.waiting += 1;
        self.line_up(chat, Some(now + after.or(backoff).unwrap_or_default()));
    }

    /// Takes out all that waits for a chat.
    pub fn drain(&mut self, chat: &str) -> Vec<Letter> {
        self.leave_line(chat);
        let letters = self.recipients.remove(chat).unwrap_or_default().queue.letters;
        self.waiting -= letters.len();
        letters.into()
    }

    pub fn depth(&self) -> usize {
        self.waiting
    }

    /// How many more chats could be sent a letter within one stretch of the overall rate.
    pub fn room(&self) -> usize {
        self.overall_rate.0.saturating_sub(self.ready.len())
    }

    pub fn chats(&self) -> impl Iterator<Item = &str> {
        self.recipients.keys().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.recipients.is_empty()
    }

    /// When the overall rate lets a letter go. What is unasked is spread evenly, because a burst of
    /// it would leave a reply waiting for a whole stretch.
    fn open_at(&self, urgency: Urgency, now: Instant) -> Instant {
        let (count, stretch) = self.overall_rate;
        let rates = [self.overall_rate, (1, stretch / count as u32)];
        let rates = if urgency == Urgency::Reply { &rates[..1] } else { &rates };
        self.overall.ready_at(rates).map_or(now, |ready| ready.max(now))
    }

    /// Takes the first chat that its own rates let send out of the line.
    fn next_chat(&mut self, now: Instant) -> Option<String> {
        while let Some(rested) = self.resting.first_entry().filter(|first| first.key().0 <= now) {
            let chat = rested.remove();
            self.line_up(chat, None);
        }
        loop {
            self.ready.keys().next().filter(|&&(urgency, _)| self.open_at(urgency, now) <= now)?;
            let (_, chat) = self.ready.pop_first()?;
            let (counted, rates) = (self.rates_of)(&chat);
            match self.paces.get(counted).and_then(|pace| pace.ready_at(rates)) {
                Some(until) if until > now => self.line_up(chat, Some(until)),
                _ => return Some(chat),
            }
        }
    }

    /// Sends a chat to the back of its line, or forgets it if nothing waits for it.
    fn line_up(&mut self, chat: String, rests_until: Option<Instant>) {
        self.leave_line(&chat);
        let Some(Recipient { queue, standing, .. }) = self.recipients.get_mut(&chat) else {
            return;
        };
        let Some(first) = queue.letters.front() else {
            self.recipients.remove(&chat);
            return;
        };
        self.turns += 1;
        if let Some(until) = rests_until {
            *standing = Standing::Resting(until, self.turns);
            self.resting.insert((until, self.turns), chat);
        } else {
            *standing = Standing::Ready(first.urgency, self.turns);
            self.ready.insert((first.urgency, self.turns), chat);
        }
    }

    fn leave_line(&mut self, chat: &str) {
        match self.recipients.get(chat).map(|recipient| recipient.standing) {
            Some(Standing::Ready(urgency, turn)) => _ = self.ready.remove(&(urgency, turn)),
            Some(Standing::Resting(until, turn)) => _ = self.resting.remove(&(until, turn)),
            Some(Standing::Sending) | None => {}
        }
    }

    fn count_send(&mut self, chat: &str, now: Instant) {
        let rates_of = self.rates_of;
        if self.paces.len() == self.paces.capacity() {
            self.paces.retain(|chat, pace| pace.still_counts(rates_of(chat).1, now));
            self.paces.reserve(self.paces.len());
        }
        let (counted, rates) = rates_of(chat);
        self.paces.entry(counted.to_owned()).or_default().note(now, rates);
        self.overall.note(now, &[self.overall_rate]);
    }
}
