//! Maps real time to a shared world's time, and knows the date.

use std::time::Duration;

use tokio::time::Instant;

use crate::world::{Date, Millis, Moment};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ClockKind {
    /// Time passes by itself
    Real,
    /// Only :wait moves time
    Virtual,
}

impl ClockKind {
    /// The date, before anybody has moved it.
    pub fn date(self) -> Date {
        match self {
            ClockKind::Real => Date(jiff::Timestamp::now().as_millisecond()),
            ClockKind::Virtual => Date::default(),
        }
    }
}

pub struct Clock {
    kind: ClockKind,
    /// The world's time at `since`.
    base: Moment,
    since: Instant,
    /// How far the date has been moved.
    shift: Millis,
}

impl Clock {
    /// Without a date, it has that of its kind.
    pub fn new(kind: ClockKind, now: Moment, date: Option<Date>) -> Self {
        let shift = date.map_or(Millis(0), |date| date - kind.date());
        Clock { kind, base: now, since: Instant::now(), shift }
    }

    pub fn now(&self) -> Moment {
        match self.kind {
            ClockKind::Real => self.base + Millis(self.since.elapsed().as_millis() as i64),
            ClockKind::Virtual => self.base,
        }
    }

    pub fn date(&self) -> Date {
        self.kind.date() + self.shift
    }

    /// The date goes on as it was.
    pub fn set(&mut self, now: Moment) {
        (self.base, self.since) = (now, Instant::now());
    }

    pub fn set_date(&mut self, date: Date) {
        self.shift = date - self.kind.date();
    }

    /// When a moment comes, if it comes by itself.
    pub fn instant_of(&self, moment: Moment) -> Option<Instant> {
        let ahead = Duration::from_millis((moment - self.base).0.max(0).unsigned_abs());
        (self.kind == ClockKind::Real).then(|| self.since + ahead)
    }
}
