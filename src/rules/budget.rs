//! What stops a script that runs too long: a count of steps, and a watchdog
//! for the library calls that take long in few steps.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::Duration;

use mlua::{ErrorContext, Lua, VmState};

use crate::limits;

const BEAT_MS: u64 = 25;

/// Counting beats rather than reading a clock is cheap, and does not blame a
/// script for time in which the whole process stood still.
static BEATS: AtomicU64 = AtomicU64::new(0);

fn start_watchdog() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(Duration::from_millis(BEAT_MS));
                BEATS.fetch_add(1, Relaxed);
            }
        });
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Overrun {
    #[error("ran out of its budget of steps: is there an endless loop?")]
    Steps = 1,
    #[error("ran out of its budget of time")]
    Time,
    #[error("hooks trigger each other more than {} deep", limits::HOOK_DEPTH)]
    Depth,
    #[error("the command and its hooks together ran out of time")]
    Command,
}

/// Steps and beats, as a total so far or as an amount.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    steps: u64,
    beats: u64,
}

impl Reading {
    /// Whether what ran between this reading and `now` used more than half of a budget.
    pub fn used_most_until(self, now: Reading, overrun: Overrun) -> bool {
        match overrun {
            Overrun::Steps => (now.steps - self.steps) * 2 > limits::SCRIPT_STEPS,
            _ => (now.beats - self.beats) * BEAT_MS * 2 > limits::SCRIPT_MS,
        }
    }
}

/// The budget of the script that is running in one VM.
pub struct Meter {
    steps: AtomicU64,
    last_step: AtomicU64,
    last_beat: AtomicU64,
    command_last_beat: AtomicU64,
    overrun: AtomicU8,
}

/// What a budget had left when another was opened inside it.
pub struct Suspended {
    left: Reading,
    memory_limit: usize,
}

impl Meter {
    pub(super) fn attach(lua: &Lua) -> mlua::Result<Arc<Self>> {
        start_watchdog();
        let meter = Arc::new(Meter {
            steps: AtomicU64::new(0),
            last_step: AtomicU64::new(u64::MAX),
            last_beat: AtomicU64::new(u64::MAX),
            command_last_beat: AtomicU64::new(u64::MAX),
            overrun: AtomicU8::new(0),
        });
        let interrupting = meter.clone();
        lua.set_interrupt(move |lua| match interrupting.charge(1) {
            Ok(()) => Ok(VmState::Continue),
            Err(overrun) => Err(overrun.context(interrupted_line(lua).unwrap_or_default())),
        });
        lua.set_memory_limit(limits::VM_MEMORY_BYTES)?;
        Ok(meter)
    }

    /// Once the budget is spent this keeps failing, so `pcall` cannot swallow it.
    pub fn charge(&self, steps: u64) -> mlua::Result<()> {
        let used = self.steps.load(Relaxed) + steps;
        self.steps.store(used, Relaxed);
        let beats = BEATS.load(Relaxed);
        let overrun = match self.overrun() {
            Some(overrun) => overrun,
            None if used > self.last_step.load(Relaxed) => Overrun::Steps,
            None if beats > self.last_beat.load(Relaxed) => Overrun::Time,
            None if beats > self.command_last_beat.load(Relaxed) => Overrun::Command,
            None => return Ok(()),
        };
        Err(self.trip(overrun))
    }

    pub fn trip(&self, overrun: Overrun) -> mlua::Error {
        self.overrun.store(overrun as u8, Relaxed);
        mlua::Error::external(overrun)
    }

    pub fn overrun(&self) -> Option<Overrun> {
        let code = self.overrun.load(Relaxed);
        [Overrun::Steps, Overrun::Time, Overrun::Depth, Overrun::Command]
            .into_iter()
            .find(|&o| o as u8 == code)
    }

    pub fn reading(&self) -> Reading {
        Reading { steps: self.steps.load(Relaxed), beats: BEATS.load(Relaxed) }
    }

    /// Starts a fresh budget of so many shares, setting aside the one in use.
    pub fn open(&self, lua: &Lua, shares: u64) -> Suspended {
        let now = self.reading();
        let steps = self.last_step.load(Relaxed).saturating_sub(now.steps);
        let beats = self.last_beat.load(Relaxed).saturating_sub(now.beats);
        self.allow(shares);
        // Memory is granted on top of what is in use, so one script's hoard starves no other.
        let granted =
            limits::SCRIPT_MEMORY_BYTES + (shares as usize - 1) * limits::FILE_BYTES as usize;
        let limit = (lua.used_memory() + granted).min(limits::VM_MEMORY_BYTES);
        let memory_limit = lua.set_memory_limit(limit).unwrap_or(limits::VM_MEMORY_BYTES);
        Suspended { left: Reading { steps, beats }, memory_limit }
    }

    pub fn close(&self, lua: &Lua, Suspended { left, memory_limit }: Suspended) {
        self.set_left(left);
        // This fails only for a VM that mlua did not make.
        _ = lua.set_memory_limit(memory_limit);
    }

    /// Lets scripts run again after an overrun, with a full budget.
    pub fn refill(&self) {
        self.overrun.store(0, Relaxed);
        self.allow(1);
    }

    /// Bounds a command together with its hooks, or with `None` lifts that bound.
    pub fn limit_command(&self, shares: Option<u64>) {
        let beats =
            shares.map(|shares| (limits::COMMAND_MS + (shares - 1) * limits::SCRIPT_MS) / BEAT_MS);
        self.command_last_beat
            .store(beats.map_or(u64::MAX, |beats| self.reading().beats + beats), Relaxed);
    }

    fn allow(&self, shares: u64) {
        self.set_left(Reading {
            steps: shares * limits::SCRIPT_STEPS,
            beats: shares * limits::SCRIPT_MS / BEAT_MS,
        });
    }

    fn set_left(&self, left: Reading) {
        let now = self.reading();
        self.last_step.store(now.steps.saturating_add(left.steps), Relaxed);
        self.last_beat.store(now.beats.saturating_add(left.beats), Relaxed);
    }
}

/// An interrupt has no frame of its own, so its traceback leaves out the line that it stopped.
fn interrupted_line(lua: &Lua) -> Option<String> {
    lua.inspect_stack(0, |frame| {
        Some(format!("{}:{}\n", frame.source().short_src?, frame.current_line()?))
    })?
}
