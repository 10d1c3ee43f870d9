//! What stops a script that runs too long: a count of steps, and the thread's CPU time for the
//! library calls that take long in few steps.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Once};
use std::time::Duration;

use mlua::{ErrorContext, Lua, VmState};

use super::direct::{self, StepCounter};
use crate::limits;

const BEAT: Duration = Duration::from_millis(25);

/// Reading a thread's CPU time is a system call, so it is read only when this has moved.
static BEATS: AtomicU64 = AtomicU64::new(1);

fn start_watchdog() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(BEAT);
                BEATS.fetch_add(1, Relaxed);
            }
        });
    });
}

/// This thread's CPU time as of the last beat. Waiting for a core costs a script nothing.
#[inline]
fn cpu_millis() -> u64 {
    thread_local!(static LAST_READ: Cell<(u64, u64)> = const { Cell::new((0, 0)) });
    let (beat, (read_at, mut millis)) = (BEATS.load(Relaxed), LAST_READ.get());
    if beat != read_at {
        std::hint::cold_path();
        millis = cpu_time::ThreadTime::now().as_duration().as_millis() as u64;
        LAST_READ.set((beat, millis));
    }
    millis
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

/// Steps and CPU time, as a total so far or as an amount.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    steps: u64,
    millis: u64,
}

impl Spent {
    fn of_shares(shares: u64) -> Spent {
        Spent { steps: shares * limits::SCRIPT_STEPS, millis: shares * limits::SCRIPT_MS }
    }

    /// Whether what ran between this and `now` used more than half of a budget.
    pub fn used_most_until(self, now: Spent, overrun: Overrun) -> bool {
        match overrun {
            Overrun::Steps => (now.steps - self.steps) * 2 > limits::SCRIPT_STEPS,
            _ => (now.millis - self.millis) * 2 > limits::SCRIPT_MS,
        }
    }
}

/// The budget of the script that is running in one VM.
pub struct Meter {
    steps: AtomicU64,
    last_step: AtomicU64,
    last_milli: AtomicU64,
    command_last_milli: AtomicU64,
    overrun: AtomicU8,
    /// The beat at which there was still time. 0 has the next step look again.
    in_time_at: AtomicU64,
    /// As the VM has it.
    memory_limit: AtomicUsize,
}

/// What a budget had left when another was opened inside it.
pub struct Suspended {
    left: Spent,
    memory_limit: usize,
}

impl Meter {
    pub(super) fn attach(lua: &Lua) -> mlua::Result<Arc<Self>> {
        start_watchdog();
        let meter = Arc::new(Meter {
            steps: AtomicU64::new(0),
            last_step: AtomicU64::new(u64::MAX),
            last_milli: AtomicU64::new(u64::MAX),
            command_last_milli: AtomicU64::new(u64::MAX),
            overrun: AtomicU8::new(0),
            in_time_at: AtomicU64::new(0),
            memory_limit: AtomicUsize::new(0),
        });
        let interrupting = meter.clone();
        lua.set_interrupt(move |lua| match interrupting.charge(1) {
            Ok(()) => Ok(VmState::Continue),
            Err(overrun) => {
                Err(mlua::Error::external(overrun)
                    .context(interrupted_line(lua).unwrap_or_default()))
            }
        });
        direct::count_steps(lua, meter.clone());
        meter.limit_memory(lua, limits::VM_MEMORY_BYTES);
        Ok(meter)
    }

    /// Once the budget is spent this keeps failing, so `pcall` cannot swallow it.
    #[inline]
    pub fn charge(&self, steps: u64) -> Result<(), Overrun> {
        let used = self.steps.load(Relaxed) + steps;
        self.steps.store(used, Relaxed);
        if used <= self.last_step.load(Relaxed)
            && BEATS.load(Relaxed) == self.in_time_at.load(Relaxed)
        {
            return Ok(());
        }
        self.check(used)
    }

    #[cold]
    fn check(&self, used: u64) -> Result<(), Overrun> {
        self.in_time_at.store(BEATS.load(Relaxed), Relaxed);
        let millis = cpu_millis();
        let overrun = match self.overrun() {
            Some(overrun) => overrun,
            None if used > self.last_step.load(Relaxed) => Overrun::Steps,
            None if millis > self.last_milli.load(Relaxed) => Overrun::Time,
            None if millis > self.command_last_milli.load(Relaxed) => Overrun::Command,
            None => return Ok(()),
        };
        Err(self.trip(overrun))
    }

    pub fn trip(&self, overrun: Overrun) -> Overrun {
        self.overrun.store(overrun as u8, Relaxed);
        self.in_time_at.store(0, Relaxed);
        overrun
    }

    #[inline]
    pub fn overrun(&self) -> Option<Overrun> {
        let code = usize::from(self.overrun.load(Relaxed)).checked_sub(1)?;
        [Overrun::Steps, Overrun::Time, Overrun::Depth, Overrun::Command].get(code).copied()
    }

    #[inline]
    pub fn spent(&self) -> Spent {
        Spent { steps: self.steps.load(Relaxed), millis: cpu_millis() }
    }

    #[inline]
    pub(super) fn open(&self, lua: &Lua, shares: u64) -> Suspended {
        let now = self.spent();
        let steps = self.last_step.load(Relaxed).saturating_sub(now.steps);
        let millis = self.last_milli.load(Relaxed).saturating_sub(now.millis);
        self.set_left(now, Spent::of_shares(shares));
        let memory_limit = self.limit_memory(lua, memory_for(lua.used_memory(), shares));
        Suspended { left: Spent { steps, millis }, memory_limit }
    }

    #[inline]
    pub(super) fn close(&self, lua: &Lua, Suspended { left, memory_limit }: Suspended) {
        self.set_left(self.spent(), left);
        self.limit_memory(lua, memory_limit);
    }

    /// Returns the limit as it was.
    #[inline]
    pub(super) fn limit_memory(&self, lua: &Lua, limit: usize) -> usize {
        let before = self.memory_limit.load(Relaxed);
        if limit != before {
            self.memory_limit.store(limit, Relaxed);
            // This fails only for a VM that mlua did not make.
            _ = lua.set_memory_limit(limit);
        }
        before
    }

    /// Lets scripts run again after an overrun, with a full budget.
    pub fn refill(&self) {
        self.overrun.store(0, Relaxed);
        self.set_left(self.spent(), Spent::of_shares(1));
    }

    /// Bounds a command together with its hooks, or with `None` lifts that bound.
    pub fn limit_command(&self, shares: Option<u64>) {
        let millis = shares.map(|shares| limits::COMMAND_MS + (shares - 1) * limits::SCRIPT_MS);
        self.command_last_milli
            .store(millis.map_or(u64::MAX, |millis| self.spent().millis + millis), Relaxed);
    }

    /// Whether the command in hand would be far over its time after doing all since `began` so many
    /// times more. Too short a sample says nothing.
    pub fn would_overrun(&self, began: Spent, times: f64) -> bool {
        let now = cpu_millis();
        let (took, left) =
            (now - began.millis, self.command_last_milli.load(Relaxed).saturating_sub(now));
        took >= limits::SCRIPT_MS && took as f64 * times > 1.25 * left as f64
    }

    #[inline]
    fn set_left(&self, now: Spent, left: Spent) {
        self.last_step.store(now.steps.saturating_add(left.steps), Relaxed);
        self.last_milli.store(now.millis.saturating_add(left.millis), Relaxed);
    }
}

/// Memory is granted on top of what is in use, so one script's hoard starves no other.
pub(super) fn memory_for(used: usize, shares: u64) -> usize {
    let granted = limits::SCRIPT_MEMORY_BYTES + (shares as usize - 1) * limits::FILE_BYTES as usize;
    (used + granted).min(limits::VM_MEMORY_BYTES)
}

impl StepCounter for Meter {
    #[inline]
    fn allows_step(&self) -> bool {
        self.charge(1).is_ok()
    }
}

/// An interrupt has no frame of its own, so its traceback leaves out the line that it stopped.
fn interrupted_line(lua: &Lua) -> Option<String> {
    lua.inspect_stack(0, |frame| {
        Some(format!("{}:{}\n", frame.source().short_src?, frame.current_line()?))
    })?
}
