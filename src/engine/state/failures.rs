//! Which of a realm's scripts keep failing, and on which records.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::{ERRORS_IN_A_ROW_BEFORE_SET_ASIDE, OVERRUNS_BEFORE_SET_ASIDE};
use crate::rules::{Script, ScriptId};
use crate::world::Key;

/// The record that a script was called for, if any.
#[derive(Clone, Copy)]
pub struct CalledFor {
    pub record: Option<Key>,
    /// An effect's bearer, so that its many stacks count as one. Otherwise the record again.
    pub owner: Option<Key>,
}

/// The records that a script has failed on, by their owner.
type Spread = FxHashMap<Option<Key>, FxHashSet<Option<Key>>>;

#[derive(Default)]
pub struct Failures(FxHashMap<ScriptId, OfScript>);

#[derive(Default)]
struct OfScript {
    counts: FxHashMap<Option<Key>, Count>,
    /// Since it last worked for anything.
    erred_on: Spread,
    overran_on: Spread,
    was_set_aside: bool,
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
    fn set_aside(&self, CalledFor { record, owner }: CalledFor) -> Option<SetAside> {
        let scope = |key: Option<Key>| key.map_or(SetAside::InRealm, SetAside::ForRecord);
        let of_owner = |spread: &Spread| spread.get(&owner).map_or(0, FxHashSet::len);
        if is_too_often(self.erred_on.len(), self.overran_on.len()) {
            return Some(SetAside::InRealm);
        }
        if is_too_often(of_owner(&self.erred_on), of_owner(&self.overran_on)) {
            return Some(scope(owner));
        }
        let Count { errors_in_a_row, overruns } = *self.counts.get(&record)?;
        is_too_often(errors_in_a_row, overruns).then(|| scope(record))
    }
}

impl Failures {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_set_aside_any(&self) -> bool {
        self.0.values().any(|own| own.was_set_aside)
    }

    pub fn set_aside(&self, script: &Script, subject: CalledFor) -> Option<SetAside> {
        self.0.get(&script.id)?.set_aside(subject)
    }

    pub fn count_success(&mut self, script: &Script, subject: CalledFor) {
        let Some(own) = self.0.get_mut(&script.id) else { return };
        own.erred_on.clear();
        if let Some(count) = own.counts.get_mut(&subject.record) {
            count.errors_in_a_row = 0;
        }
    }

    pub fn count_failure(
        &mut self,
        script: &Script,
        subject: CalledFor,
        is_overrun: bool,
        exists: impl Fn(Key) -> bool,
    ) -> Option<SetAside> {
        let own = self.0.entry(script.id).or_default();
        if own.counts.len() == own.counts.capacity() {
            own.counts.retain(|subject, _| subject.is_none_or(&exists));
            own.counts.reserve(own.counts.len());
        }
        let count = own.counts.entry(subject.record).or_default();
        let (times, records) = match is_overrun {
            true => (&mut count.overruns, &mut own.overran_on),
            false => (&mut count.errors_in_a_row, &mut own.erred_on),
        };
        *times += 1;
        records.entry(subject.owner).or_default().insert(subject.record);
        own.set_aside(subject).inspect(|_| own.was_set_aside = true)
    }

    /// Gives a record a fresh start, because what it failed on may have changed.
    pub fn forgive(&mut self, record: Key) {
        self.0.values_mut().for_each(|own| _ = own.counts.remove(&Some(record)));
    }
}
