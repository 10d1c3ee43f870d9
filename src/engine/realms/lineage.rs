//! Which rules a world has had. A table that is not in memory misses reloads, and catches up
//! from this.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::engine::api::LoadedRules;
use crate::limits;
use crate::rules::Sources;

/// It is stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lineage {
    /// Counts starts and reloads. Each realm stores the last that it has been through.
    pub(super) edition: i64,
    /// The last edition that stored records had to follow. A table from before it lags.
    pub(super) reshaped: i64,
    pub(super) has_laggards: bool,
    /// Oldest first. Later rules may have dropped an alias or a `migrate` that a laggard needs.
    earlier: Vec<Earlier>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Earlier {
    reshaped: i64,
    sources: Arc<Sources>,
    #[serde(skip)]
    built: Arc<OnceLock<Option<LoadedRules>>>,
}

impl Lineage {
    /// The edition before which a table lags, unless none is known to.
    pub fn laggards_before(&self) -> Option<i64> {
        self.has_laggards.then_some(self.reshaped)
    }

    pub(super) fn next(&self) -> Lineage {
        Lineage { edition: self.edition + 1, ..self.clone() }
    }

    /// Marks this edition as one that records must follow, in place of the `old` rules.
    pub(super) fn reshape(&mut self, old: Option<Arc<Sources>>, may_leave_laggards: bool) {
        if let Some(sources) = old.filter(|_| self.has_laggards) {
            self.earlier.push(Earlier { reshaped: self.reshaped, sources, built: Arc::default() });
            self.earlier.drain(..self.earlier.len().saturating_sub(limits::EARLIER_RULESETS));
        }
        (self.reshaped, self.has_laggards) = (self.edition, may_leave_laggards);
    }

    pub(super) fn without_laggards(&self) -> Lineage {
        Lineage { has_laggards: false, earlier: Vec::new(), ..*self }
    }

    /// The rules that have come and gone since an edition, oldest first.
    pub(super) fn missed_since(&self, edition: i64) -> impl Iterator<Item = &LoadedRules> {
        let missed = self.earlier.iter().filter(move |earlier| earlier.reshaped > edition);
        missed.filter_map(|Earlier { sources, built, .. }| {
            built.get_or_init(|| LoadedRules::build(sources.clone()).ok()).as_ref()
        })
    }
}
