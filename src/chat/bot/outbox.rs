//! What waits to be sent, and when it may go. It belongs to no platform, and
//! is told the time, so it never waits itself.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};

use super::letter::{Form, Letter};
use crate::limits;
use crate::message::Text;

/// For the calls to a platform that do not go through the outbox.
pub const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(Duration::from_secs(30))
    .without_max_times();
const LETTER_RETRIES: ExponentialBuilder =
    RETRIES.with_min_delay(Duration::from_secs(1)).with_max_delay(Duration::from_mins(1));
/// A digest that grows past this starts another, and only the newest few are kept.
const DIGEST_BYTES: usize = 1_800;
const ROUTINE_LETTERS: usize = 4;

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

    pub fn note(&mut self, now: Instant, rates: &[Rate]) {
        self.0.push_back(now);
        if rates.iter().all(|&(count, _)| count < self.0.len()) {
            self.0.pop_front();
        }
    }
}

/// A chat's letters in the order in which they go: routine ones last.
#[derive(Default)]
struct Queue {
    letters: VecDeque<Letter>,
    /// One letter at a time keeps them in order.
    is_sending: bool,
    paused_until: Option<Instant>,
    pauses: Option<ExponentialBackoff>,
    /// The letter that may have arrived after all, and so must go again just as it was.
    retried: Option<u64>,
    last_sent: Option<Instant>,
}

/// Where a queue's routine letters start.
fn first_routine(letters: &VecDeque<Letter>) -> usize {
    letters.iter().take_while(|waiting| !waiting.is_routine).count()
}

pub struct Outbox {
    queues: BTreeMap<String, Queue>,
    /// By what the platform counts sends against, such as a group with all its topics.
    paces: BTreeMap<String, Pace>,
    overall: Pace,
    overall_rate: Rate,
    /// For a chat: what it is counted against, and the rates there.
    rates_of: fn(&str) -> (&str, &'static [Rate]),
    waiting: usize,
    pushed: u64,
}

impl Outbox {
    pub fn new(overall_rate: Rate, rates_of: fn(&str) -> (&str, &'static [Rate])) -> Self {
        Outbox {
            queues: BTreeMap::new(),
            paces: BTreeMap::new(),
            overall: Pace::default(),
            overall_rate,
            rates_of,
            waiting: 0,
            pushed: 0,
        }
    }

    pub fn push(&mut self, mut letter: Letter) {
        self.pushed += 1;
        letter.serial = self.pushed;
        let Queue { letters, retried, .. } = self.queues.entry(letter.chat.clone()).or_default();
        let before = letters.len();
        if letter.form.is_board() {
            letters.retain(|waiting| waiting.form != Form::Board);
        }
        let urgent = first_routine(letters);
        match letters.back_mut() {
            _ if !letter.is_routine => letters.insert(urgent, letter),
            Some(last)
                if last.is_routine
                    && *retried != Some(last.serial)
                    && last.can_take(&letter)
                    && last.bytes() + letter.bytes() < DIGEST_BYTES =>
            {
                last.take(letter)
            }
            _ => letters.push_back(letter),
        }
        let is_full = letters.len() > limits::LETTERS_PER_CHAT
            || (self.waiting >= limits::LETTERS_WAITING && letters.len() > before);
        if is_full || letters.iter().filter(|waiting| waiting.is_routine).count() > ROUTINE_LETTERS
        {
            // The oldest of the least important goes. A stored notice comes back at the next start.
            let rank = |letter: &Letter| {
                (!letter.is_routine, !letter.notices.is_empty(), letter.form == Form::Board)
            };
            let least = (0..letters.len()).min_by_key(|&at| rank(&letters[at]));
            least.and_then(|at| letters.remove(at));
        }
        self.waiting = self.waiting + letters.len() - before;
    }

    /// A letter that may go now, worded and cut to the first of its `parts`. Its chat sends no other
    /// until `sent` or `retry`.
    pub fn pop(
        &mut self,
        now: Instant,
        parts: impl FnOnce(&Letter) -> Vec<Text>,
    ) -> Option<Letter> {
        if self.overall.ready_at(&[self.overall_rate]).is_some_and(|ready| ready > now) {
            return None;
        }
        let ready =
            self.ready_times().filter(|(_, _, ready)| ready.is_none_or(|ready| ready <= now));
        let chat = ready
            .min_by_key(|(_, queue, _)| (queue.letters[0].is_routine, queue.last_sent))?
            .0
            .clone();
        let (counted, rates) = (self.rates_of)(&chat);
        self.paces.entry(counted.to_owned()).or_default().note(now, rates);
        self.overall.note(now, &[self.overall_rate]);
        let queue = self.queues.get_mut(&chat)?;
        (queue.is_sending, queue.last_sent) = (true, Some(now));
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

    /// When `pop` will next have a letter, if nothing else happens.
    pub fn next_ready(&self, now: Instant) -> Option<Instant> {
        let soonest = self.ready_times().map(|(_, _, ready)| ready.unwrap_or(now)).min()?;
        Some(soonest.max(self.overall.ready_at(&[self.overall_rate]).unwrap_or(now)))
    }

    fn ready_times(&self) -> impl Iterator<Item = (&String, &Queue, Option<Instant>)> {
        let waiting =
            self.queues.iter().filter(|(_, queue)| !queue.is_sending && !queue.letters.is_empty());
        waiting.map(|(chat, queue)| {
            let (counted, rates) = (self.rates_of)(chat);
            (
                chat,
                queue,
                self.paces
                    .get(counted)
                    .and_then(|pace| pace.ready_at(rates))
                    .max(queue.paused_until),
            )
        })
    }

    /// The chat's letter needs no more tries.
    pub fn sent(&mut self, chat: &str, now: Instant) {
        match self.queues.get_mut(chat) {
            Some(queue) if !queue.letters.is_empty() => {
                (queue.is_sending, queue.pauses) = (false, None)
            }
            _ => _ = self.queues.remove(chat),
        }
        let rates_of = self.rates_of;
        let still_counts = |chat: &str, last: Instant| {
            rates_of(chat).1.iter().any(|&(_, stretch)| last + stretch > now)
        };
        self.paces.retain(|chat, pace| pace.0.back().is_some_and(|&last| still_counts(chat, last)));
    }

    /// Puts a letter back, to go `after` a wait that the platform named, or
    /// else after a longer one each time.
    pub fn retry(&mut self, letter: Letter, after: Option<Duration>, now: Instant) {
        let queue = self.queues.entry(letter.chat.clone()).or_default();
        let backoff = queue.pauses.get_or_insert_with(|| LETTER_RETRIES.build()).next();
        queue.paused_until = Some(now + after.or(backoff).unwrap_or_default());
        queue.is_sending = false;
        queue.retried = Some(letter.serial);
        let urgent = first_routine(&queue.letters);
        queue.letters.insert(if letter.is_routine { urgent } else { 0 }, letter);
        self.waiting += 1;
    }

    /// Takes out all that waits for a chat.
    pub fn drain(&mut self, chat: &str) -> Vec<Letter> {
        let letters: Vec<Letter> =
            self.queues.remove(chat).map(|queue| queue.letters.into()).unwrap_or_default();
        self.waiting -= letters.len();
        letters
    }

    pub fn depth(&self) -> usize {
        self.waiting
    }

    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }
}
