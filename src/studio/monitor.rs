//! What a world has been doing lately, gathered from its events.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::chat::PLATFORMS;
use crate::host::metrics::METRICS;
use crate::limits;
use crate::message::{Problem, UserId};
use crate::protocol::{Activity, Event, Note, Outcome};
use crate::world::{CharacterId, Date, HistoryEntry};

pub const SAMPLE_EVERY: Duration = Duration::from_secs(2);
/// Half an hour's.
const SAMPLES: usize = 900;
/// How long after a command its sender counts as playing.
pub const PLAYING_FOR: Duration = Duration::from_mins(15);

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub playing: usize,
    /// The longest that has ended since the reading before.
    pub batch: Duration,
    /// Of all bots, or None without any.
    pub outbox: Option<i64>,
}

/// The problems of one line.
pub struct Group {
    pub latest: Problem,
    pub is_warning: bool,
    pub count: usize,
    pub at: Instant,
}

#[derive(Default)]
pub struct Monitor {
    /// With their names and their last commands.
    pub playing: FxHashMap<UserId, (Arc<str>, Instant)>,
    /// Oldest first.
    pub readings: VecDeque<Reading>,
    longest_batch: Duration,
    /// The ticks and the time of the last batch that had any.
    pub cycle: Option<(u64, Duration)>,
    /// The cause of each.
    pub deaths: BTreeMap<(Date, Option<CharacterId>), String>,
    /// Since the rules last loaded, the latest last.
    pub problems: Vec<Group>,
    /// Whether the files on disk do not load, so that older rules are running.
    pub is_behind: bool,
}

impl Monitor {
    pub fn follow(&mut self, outcome: &Outcome) {
        if outcome.events.has_loaded_rules() {
            (self.problems, self.is_behind) = (Vec::new(), false);
        }
        for event in outcome.events.iter() {
            match event {
                Event::Activity(Activity::Played(user, name)) => {
                    self.playing.insert(user.clone(), (name.clone(), Instant::now()));
                }
                Event::Activity(Activity::Died(entry)) => self.note_death(entry),
                Event::Activity(Activity::Batch { ticks, time }) => {
                    self.longest_batch = self.longest_batch.max(*time);
                    self.cycle = (*ticks > 0).then_some((*ticks, *time)).or(self.cycle);
                }
                Event::Erased(user) => _ = self.playing.remove(user),
                Event::Problem(problem) => self.note_problem(problem, false),
                Event::Note(Note::Warning(problem)) => self.note_problem(problem, true),
                Event::Note(Note::ReloadFailed | Note::RunningLastRules) => self.is_behind = true,
                _ => {}
            }
        }
    }

    pub fn sample(&mut self) {
        let now = Instant::now();
        self.playing.retain(|_, (_, last)| now - *last < PLAYING_FOR);
        let waiting = PLATFORMS.into_iter().filter_map(|name| METRICS.letters_waiting(name));
        let (batch, outbox) =
            (std::mem::take(&mut self.longest_batch), waiting.reduce(|a, b| a + b));
        self.readings.push_back(Reading { playing: self.playing.len(), batch, outbox });
        self.readings.drain(..self.readings.len().saturating_sub(SAMPLES));
    }

    /// Names of players' characters are no causes: they would be many, and must be erasable.
    pub fn note_death(&mut self, death: &HistoryEntry) {
        let cause = match (&death.what, &death.by_name) {
            (Some(what), _) => what.to_string(),
            (None, Some(name)) if death.by_user.is_none() => name.to_string(),
            (None, Some(_)) => "another player".into(),
            (None, None) => "no cause given".into(),
        };
        self.deaths.insert((death.date, death.character), cause);
        if self.deaths.len() > limits::DEATHS_PLOTTED {
            self.deaths.pop_first();
        }
    }

    fn note_problem(&mut self, problem: &Problem, is_warning: bool) {
        let is_alike = |Group { latest, .. }: &mut Group| {
            (&latest.file, latest.line) == (&problem.file, problem.line)
                && (problem.line.is_some() || latest.cause == problem.cause)
        };
        let earlier = self.problems.extract_if(.., is_alike).next().map_or(0, |group| group.count);
        let (latest, at) = (problem.clone(), Instant::now());
        self.problems.push(Group { latest, is_warning, count: earlier + 1, at });
        self.problems.drain(..self.problems.len().saturating_sub(limits::PROBLEMS_GROUPED));
    }
}
