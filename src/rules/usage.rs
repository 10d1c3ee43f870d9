//! How much time scripts take, and how often they fail. Only metrics and the studio read this, so
//! the clock here decides nothing in a game.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::script::ScriptId;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Usage {
    pub time: Duration,
    pub errors: u64,
}

/// Reading the clock costs a tenth of a small hook. So of the stretches in which a script runs, a
/// step times so many, and then only one in so many, which stands for the others.
const ALL_TIMED: u32 = 256;
const ONE_TIMED_IN: u32 = 32;

/// Runs for one script at a time, so a hook's time is not also its caller's.
#[derive(Default)]
pub struct Stopwatch {
    scripts: FxHashMap<ScriptId, Usage>,
    running: Option<ScriptId>,
    stretches: u32,
    /// If the present one is timed: its start, and how many it stands for.
    timing: Option<(Instant, u32)>,
}

impl Stopwatch {
    /// Returns the script that it was running for.
    #[inline]
    pub fn run_for(&mut self, script: Option<ScriptId>) -> Option<ScriptId> {
        let before = std::mem::replace(&mut self.running, script);
        if before != script {
            self.stretches = self.stretches.saturating_add(1);
            // Multiples of the golden ratio fall into step with no order of scripts.
            let is_drawn = self.stretches.wrapping_mul(0x9e37_79b9) <= u32::MAX / ONE_TIMED_IN;
            let weight = match self.stretches <= ALL_TIMED {
                true => Some(1),
                false => is_drawn.then_some(ONE_TIMED_IN),
            };
            if weight.is_some() || self.timing.is_some() {
                self.read_clock(before, weight);
            }
        }
        before
    }

    #[cold]
    fn read_clock(&mut self, ended: Option<ScriptId>, next_weight: Option<u32>) {
        let now = Instant::now();
        if let Some((script, (since, weight))) = ended.zip(self.timing) {
            self.scripts.entry(script).or_default().time += (now - since) * weight;
        }
        self.timing = next_weight.map(|weight| (now, weight));
    }

    pub fn count_error(&mut self, script: ScriptId) {
        self.scripts.entry(script).or_default().errors += 1;
    }

    pub fn absorb(&mut self, other: &Stopwatch) {
        for (script, Usage { time, errors }) in other.readings() {
            let own = self.scripts.entry(script).or_default();
            *own = Usage { time: own.time + time, errors: own.errors + errors };
        }
    }

    pub fn readings(&self) -> impl Iterator<Item = (ScriptId, Usage)> {
        self.scripts.iter().map(|(script, usage)| (*script, *usage))
    }
}
