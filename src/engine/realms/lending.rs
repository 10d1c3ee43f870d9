//! Tables entering and leaving memory, and going to another thread for a step.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::stepping::Engine;
use super::vaults::Vaults;
use crate::engine::api::LoadedRules;
use crate::engine::state::LiveRealm;
use crate::world::Realm;

impl Engine {
    pub fn rules(&self) -> &LoadedRules {
        &self.rules
    }

    pub fn holds(&self, table: &str) -> bool {
        self.realms.contains_key(table)
    }

    /// Takes in a table as it is stored. It catches up at its next step.
    pub fn admit(&mut self, realm: Realm) {
        self.realms.insert(realm.header().table.clone(), LiveRealm::new(realm));
    }

    /// Lets go of a table whose changes have been taken.
    pub fn release(&mut self, table: &str) {
        self.realms.remove(table);
    }

    /// An engine with that one table, which this one lacks until `take_back`. `rules` are a VM of
    /// the present sources that nothing else is using.
    pub fn lend(&mut self, table: &str, rules: LoadedRules) -> Engine {
        Engine {
            rules,
            lineage: self.lineage.clone(),
            is_lineage_saved: true,
            realms: self.realms.remove_entry(table).into_iter().collect(),
            unsaved: BTreeSet::new(),
            counters: self.counters.shared(),
            stopwatch: Default::default(),
            profile: Default::default(),
            late_adjustments: Default::default(),
            vaults: Vaults::partial(),
            fetched: Vec::new(),
            accounts: self.accounts.clone(),
            unsaved_accounts: Vec::new(),
            ..*self
        }
    }

    /// Returns the VM, unless a reload has outdated it.
    pub fn take_back(&mut self, lent: Engine) -> Option<LoadedRules> {
        self.realms.extend(lent.realms);
        self.unsaved.extend(lent.unsaved);
        self.vaults.unsaved.extend(lent.vaults.unsaved);
        self.unsaved_accounts.extend(lent.unsaved_accounts);
        self.late_adjustments.absorb(lent.late_adjustments);
        let is_current = Arc::ptr_eq(&lent.rules.ruleset().sources, self.sources());
        // The step may have replaced its VM, and then nothing should keep the old one.
        is_current.then(|| {
            self.stopwatch.absorb(&lent.stopwatch);
            self.rules = lent.rules.clone();
            lent.rules
        })
    }
}
