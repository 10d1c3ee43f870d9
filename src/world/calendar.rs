//! The real date, and a world's time zone. Nothing here reads a clock.

use std::ops::{Add, Sub};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{DateTime, Time};
use jiff::tz::{self, TimeZone};
use serde::{Deserialize, Serialize};

use super::time::Millis;
use crate::message::words;

/// An instant of real time, in milliseconds since 1970 in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i64);

impl Default for Date {
    /// Where a clock that is not the real one starts: noon in UTC on 1 January 2001, a Monday.
    fn default() -> Self {
        Date(978_350_400_000)
    }
}

impl Add<Millis> for Date {
    type Output = Date;

    fn add(self, length: Millis) -> Date {
        Date(self.0.saturating_add(length.0))
    }
}

impl Sub for Date {
    type Output = Millis;

    fn sub(self, earlier: Date) -> Millis {
        Millis(self.0.saturating_sub(earlier.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeOfDay(Time);

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = Time::strptime("%H:%M", text.trim());
        time.map(TimeOfDay).map_err(|_| {
            format!("{} is not a time of day. Try 04:00 or 18:30.", words::quote(text))
        })
    }
}

/// It is stored by its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone(TimeZone);

impl Default for Zone {
    fn default() -> Self {
        Zone(TimeZone::UTC)
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        TimeZone::get(name.trim()).map(Zone).map_err(|_| {
            let known: Vec<String> = tz::db().available().map(|own| own.to_string()).collect();
            let advice = match words::nearest(&name, &known) {
                Some(near) => format!("Did you mean {near}?"),
                None => "Try UTC or Europe/Berlin.".into(),
            };
            format!("there is no time zone {}. {advice}", words::quote(&name))
        })
    }
}

impl From<Zone> for String {
    fn from(zone: Zone) -> String {
        zone.0.iana_name().unwrap_or("UTC").to_owned()
    }
}

impl Zone {
    pub fn local(&self, date: Date) -> DateTime {
        self.0.to_datetime(Timestamp::from_millisecond(date.0).unwrap_or(Timestamp::MAX))
    }

    /// In the form that `read` takes.
    pub fn show(&self, date: Date) -> String {
        self.local(date).strftime("%Y-%m-%d %H:%M:%S").to_string()
    }

    /// A day, with or without a time.
    pub fn read(&self, text: &str) -> Result<Date, String> {
        words::tidy(text).parse().ok().and_then(|local| self.instant(local)).ok_or_else(|| {
            format!("{} is not a date. Try 2030-12-24 or 2030-12-24 18:30.", words::quote(text))
        })
    }

    /// The first such time after a date. Each day has exactly one.
    pub fn next(&self, TimeOfDay(time): TimeOfDay, after: Date) -> Date {
        let today = self.local(after).date();
        let first = today.yesterday().unwrap_or(today);
        let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
        let mut times = days.filter_map(|day| self.instant(day.to_datetime(time)));
        times.find(|&date| date > after).unwrap_or(Date(i64::MAX))
    }

    /// A time that the clocks skip is as much later, and one that they repeat is the first.
    fn instant(&self, local: DateTime) -> Option<Date> {
        Some(Date(self.0.to_timestamp(local).ok()?.as_millisecond()))
    }
}
