//! The scripts that are running, and which of them is to blame when a budget runs out.

use super::seam::EffectRef;
use crate::limits;
use crate::rules::{Meter, Overrun, Script, ScriptId, Spent};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// With this many shares of budget. Each hook that it triggers is a root, with a budget of
    /// its own.
    Command(u64),
    Hook,
    /// A hook that may refuse the command that triggered it.
    Guard,
    /// A function that may read the world but not change it.
    ReadOnly,
}

struct Frame {
    script: ScriptId,
    role: Role,
    is_root: bool,
    began: Spent,
    effect: Option<EffectRef>,
}

#[derive(Default)]
pub struct Stack {
    /// Outermost first.
    frames: Vec<Frame>,
    /// The frame that an overrun is unwinding to.
    blamed: Option<usize>,
    refills: u32,
    /// How many scripts this step has started.
    pub started: u64,
}

impl Stack {
    /// Returns the frame's depth, and whether it is a root.
    #[inline]
    pub fn push(
        &mut self,
        script: &Script,
        role: Role,
        effect: Option<EffectRef>,
        meter: &Meter,
    ) -> Result<(usize, bool), Overrun> {
        let depth = self.frames.len();
        // The limit is on hooks, and the command that began them is none.
        let is_command = |frame: &Frame| matches!(frame.role, Role::Command(_));
        if depth >= limits::HOOK_DEPTH + usize::from(self.frames.first().is_some_and(is_command)) {
            return Err(meter.trip(Overrun::Depth));
        }
        let is_root = self.frames.last().is_none_or(is_command);
        if is_root {
            self.refills = 0;
        }
        self.started += 1;
        let began = meter.spent();
        self.frames.push(Frame { script: script.id, role, is_root, began, effect });
        Ok((depth, is_root))
    }

    pub fn unwind_to(&mut self, depth: usize) {
        self.frames.truncate(depth);
    }

    pub fn running_script(&self) -> Option<ScriptId> {
        Some(self.frames.last()?.script)
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The effect whose hook is running.
    pub fn running_effect(&self) -> Option<EffectRef> {
        self.frames.last()?.effect
    }

    pub fn is_read_only(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.role == Role::ReadOnly)
    }

    pub fn is_in_command(&self) -> bool {
        self.frames.last().is_some_and(|frame| matches!(frame.role, Role::Command(_)))
    }

    /// Whether the script that is running is a command, or a guard of one such as `on_use`.
    pub fn acts_for_caller(&self) -> bool {
        self.frames.last().is_some_and(|frame| matches!(frame.role, Role::Command(_) | Role::Guard))
    }

    /// Whether the overrun ends at this depth. If so, scripts can run again.
    pub fn takes_blame(&mut self, overrun: Overrun, depth: usize, meter: &Meter) -> bool {
        let blamed = self.blamed.unwrap_or_else(|| self.culprit(overrun, meter.spent()));
        self.blamed = (blamed < depth).then_some(blamed);
        if self.blamed.is_none() {
            self.refills += 1;
            meter.refill();
        }
        self.blamed.is_none()
    }

    /// The innermost script that used most of the budget, or the first that triggered itself.
    /// Blaming the root for those would let one faulty hook stop every sound one that triggers it.
    fn culprit(&self, overrun: Overrun, now: Spent) -> usize {
        let root = self.frames.iter().rposition(|frame| frame.is_root).unwrap_or(0);
        let nested = &self.frames[root..];
        let found = match overrun {
            Overrun::Command => return 0,
            _ if self.refills >= limits::BUDGET_REFILLS => None,
            Overrun::Depth => (0..nested.len())
                .find(|&at| nested[at + 1..].iter().any(|later| later.script == nested[at].script)),
            Overrun::Steps | Overrun::Time => {
                nested.iter().rposition(|frame| frame.began.used_most_until(now, overrun))
            }
        };
        root + found.unwrap_or(0)
    }
}
