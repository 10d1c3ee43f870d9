//! Which of a realm's scripts keep failing, and on which records.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::{ERRORS_IN_A_ROW_BEFORE_SET_ASIDE, OVERRUNS_BEFORE_SET_ASIDE};
use crate::rules::{Script, ScriptId};
use crate::world::Key;

/// The record that a script was called for, if any.
type Subject = Option<Key>;

#[derive(Default)]
pub struct Failures(FxHashMap<ScriptId, OfScript>);

#[derive(Default)]
struct OfScript {
    counts: FxHashMap<Subject, Count>,
    /// Since it last worked for anything.
    erred_on: FxHashSet<Subject>,
    overran_on: FxHashSet<Subject>,
}

#[derive(Default)]
struct Count {
    errors_in_a_row: usize,
    overruns: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SetAside {
    ForRecord(Key),
    InRealm,
}

fn is_too_often(errors_in_a_row: usize, overruns: usize) -> bool {
    errors_in_a_row >= ERRORS_IN_A_ROW_BEFORE_SET_ASIDE || overruns >= OVERRUNS_BEFORE_SET_ASIDE
}

impl OfScript {
    fn set_aside(&self, subject: Subject) -> Option<SetAside> {
        if is_too_often(self.erred_on.len(), self.overran_on.len()) {
            return Some(SetAside::InRealm);
        }
        let Count { errors_in_a_row, overruns } = *self.counts.get(&subject)?;
        is_too_often(errors_in_a_row, overruns)
            .then(|| subject.map_or(SetAside::InRealm, SetAside::ForRecord))
    }
}

impl Failures {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_set_aside_any(&self) -> bool {
        self.0.values().any(|own| own.counts.keys().any(|&on| own.set_aside(on).is_some()))
    }

    pub fn set_aside(&self, script: &Script, subject: Subject) -> Option<SetAside> {
        self.0.get(&script.id())?.set_aside(subject)
    }

    pub fn count_success(&mut self, script: &Script, subject: Subject) {
        let Some(own) = self.0.get_mut(&script.id()) else { return };
        own.erred_on.clear();
        if let Some(count) = own.counts.get_mut(&subject) {
            count.errors_in_a_row = 0;
        }
    }

    pub fn count_failure(
        &mut self,
        script: &Script,
        subject: Subject,
        is_overrun: bool,
        exists: impl Fn(Key) -> bool,
    ) -> Option<SetAside> {
        let own = self.0.entry(script.id()).or_default();
        if own.counts.len() == own.counts.capacity() {
            own.counts.retain(|subject, _| subject.is_none_or(&exists));
            own.counts.reserve(own.counts.len());
        }
        let count = own.counts.entry(subject).or_default();
        let (times, records) = match is_overrun {
            true => (&mut count.overruns, &mut own.overran_on),
            false => (&mut count.errors_in_a_row, &mut own.erred_on),
        };
        *times += 1;
        records.insert(subject);
        own.set_aside(subject)
    }

    /// Gives a record a fresh start, because what it failed on may have changed.
    pub fn forgive(&mut self, record: Key) {
        self.0.values_mut().for_each(|own| _ = own.counts.remove(&Some(record)));
    }
}
