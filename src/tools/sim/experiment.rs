//! What is to be played, and what is to be followed in it.

use std::ops::Range;

use super::measure::Measure;
use super::player::Casting;
use crate::tools::scenario::Scenario;
use crate::world::Millis;

/// All that is the same in every run.
pub struct Experiment<'a> {
    pub scenario: &'a Scenario,
    pub seeds: Range<u64>,
    pub measures: &'a [Measure],
    pub players: &'a [Casting],
    /// The time between a player's turns.
    pub pace: Millis,
    /// How often the measures are read during the scenario's waits.
    pub readings: i64,
}

impl Experiment<'_> {
    /// The readings for a table, and for a plot.
    pub const QUARTERS: i64 = 4;
    pub const PLOTTED: i64 = 12 * Self::QUARTERS;

    pub fn runs(&self) -> u64 {
        self.seeds.end - self.seeds.start
    }
}
