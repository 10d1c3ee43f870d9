use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::message::{Phrase, phrase, translatable};

/// A length of game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub i64);

/// A reading of a realm's clock, in milliseconds since the realm opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Millis {
    pub const SECOND: Millis = Millis(1_000);
    pub const ROUND: Millis = Millis(6_000);
    pub const MINUTE: Millis = Millis(60_000);
    pub const HOUR: Millis = Millis(3_600_000);
    pub const DAY: Millis = Millis(86_400_000);

    pub fn times(self, factor: impl Into<i64>) -> Millis {
        Millis(self.0.saturating_mul(factor.into()))
    }

    /// How many periods it takes to cover this length.
    pub fn periods(self, period: Millis) -> i64 {
        self.0.saturating_add(period.0 - 1).div_euclid(period.0)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1_000.0
    }
}

impl Add<Millis> for Moment {
    type Output = Moment;

    fn add(self, length: Millis) -> Moment {
        Moment(self.0.saturating_add(length.0))
    }
}

impl Sub for Moment {
    type Output = Millis;

    fn sub(self, earlier: Moment) -> Millis {
        Millis(self.0.saturating_sub(earlier.0))
    }
}

impl From<Millis> for Phrase {
    fn from(Millis(mut rest): Millis) -> Phrase {
        let units = [
            (Millis::DAY, translatable!("{count}d")),
            (Millis::HOUR, translatable!("{count}h")),
            (Millis::MINUTE, translatable!("{count}m")),
            (Millis::SECOND, translatable!("{count}s")),
            (Millis(1), translatable!("{count}ms")),
        ];
        let mut parts = Vec::new();
        for (Millis(size), template) in units {
            if rest >= size {
                parts.push(phrase!(template, count = rest / size));
                rest %= size;
            }
        }
        if parts.is_empty() { phrase!("{count}s", count = 0_u32) } else { Phrase::list(parts, " ") }
    }
}

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Phrase::from(*self).fmt(f)
    }
}
