//! What keeps a bot from doing or saying too much.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits;
use crate::message::{Phrase, Problem, UserId, phrase};
use crate::protocol::{Events, Note};

/// The events that have been handled.
#[derive(Default)]
pub struct Receipts {
    known: FxHashSet<String>,
    oldest_first: VecDeque<(Instant, String)>,
}

impl Receipts {
    pub fn new<'a>(stored: impl Iterator<Item = &'a String>) -> Self {
        let mut receipts = Receipts::default();
        stored.for_each(|event| _ = receipts.is_new(event, Instant::now()));
        receipts
    }

    /// True once for each event.
    pub fn is_new(&mut self, event: &str, now: Instant) -> bool {
        let kept = Duration::from_hours(limits::RECEIPT_HOURS);
        while let Some((_, old)) =
            self.oldest_first.pop_front_if(|(handled, _)| *handled + kept < now)
        {
            self.known.remove(&old);
        }
        let is_new = self.known.insert(event.to_owned());
        self.oldest_first.extend(is_new.then(|| (now, event.to_owned())));
        is_new
    }
}

/// Keeps each user to a burst of inputs, and then one a second.
pub struct Flood {
    allowances: DefaultKeyedRateLimiter<UserId>,
    /// Those who have been told so, and when each was last refused.
    warned: FxHashMap<UserId, Instant>,
}

impl Default for Flood {
    fn default() -> Self {
        let quota = Quota::per_second(NonZeroU32::MIN).allow_burst(limits::INPUT_BURST);
        Flood { allowances: RateLimiter::keyed(quota), warned: FxHashMap::default() }
    }
}

impl Flood {
    pub fn forget_the_quiet(&self) {
        self.allowances.retain_recent();
        self.allowances.shrink_to_fit();
    }

    /// Refuses a user who sends too much, in words the first time.
    pub fn admit(&mut self, user: &UserId) -> Result<(), Option<Phrase>> {
        if self.allowances.check_key(user).is_ok() {
            return Ok(());
        }
        let rest = Duration::from_secs(limits::INPUT_BURST.get().into());
        self.warned.retain(|_, refused| refused.elapsed() < rest);
        Err(self.warned.insert(user.clone(), Instant::now()).is_none().then(|| {
            phrase!(
                "That is too much at once. Until you slow down, \
                I take one command a second and ignore the rest."
            )
        }))
    }
}

/// The problems that admins have heard of lately.
#[derive(Default)]
pub struct Alerts(FxHashMap<String, Instant>);

impl Alerts {
    const QUIET: Duration = Duration::from_mins(30);

    /// What is worth telling of some events: how stored records were changed, and one problem for
    /// each line of a script, whatever values its cause names.
    pub fn news(&mut self, events: &Events, now: Instant) -> Vec<String> {
        // After a reload, a problem that is still there is news.
        if events.has_loaded_rules() {
            self.0.clear();
        } else if !events.problems().is_empty() {
            self.0.retain(|_, heard| *heard + Self::QUIET > now);
        }
        let is_unheard = |problem: &&Problem| {
            let about = problem.excerpt.as_ref().unwrap_or(&problem.cause);
            let told = self.0.len();
            self.0.entry(format!("{}:{:?}:{about}", problem.file, problem.line)).or_insert(now);
            self.0.len() > told
        };
        let problems: Vec<String> =
            events.problems().iter().filter(is_unheard).map(Problem::to_string).collect();
        let notes = events.notes().filter(|note| {
            !problems.is_empty() || matches!(note, Note::Adjusted(_) | Note::Warning(_))
        });
        notes.map(Note::to_string).chain(problems.iter().cloned()).collect()
    }
}
