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

/// Runs for one script at a time, so a hook's time is not also its caller's.
#[derive(Default)]
pub struct Stopwatch {
    scripts: FxHashMap<ScriptId, Usage>,
    running: Option<(ScriptId, Instant)>,
}

impl Stopwatch {
    /// Returns the script that it was running for.
    pub fn run_for(&mut self, script: Option<ScriptId>) -> Option<ScriptId> {
        let before = self.running.map(|(script, _)| script);
        if before != script {
            let now = Instant::now();
            if let Some((script, since)) = self.running {
                self.scripts.entry(script).or_default().time += now - since;
            }
            self.running = script.map(|script| (script, now));
        }
        before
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
