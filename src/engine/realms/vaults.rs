//! The vaults that an engine has at hand, and what has changed in them.

use std::collections::{BTreeMap, BTreeSet};

use crate::message::UserId;
use crate::world::{Data, Value};

/// A user, one name in their vault, and what is now under it.
pub type VaultChange = (UserId, String, Option<Value>);

#[derive(Default)]
pub struct Vaults {
    held: BTreeMap<UserId, Data>,
    /// Whether a user who is not among them may have one in a database.
    is_partial: bool,
    pub(super) unsaved: Vec<VaultChange>,
}

impl Vaults {
    pub(super) fn partial() -> Self {
        Vaults { is_partial: true, ..Vaults::default() }
    }

    pub fn hold(&mut self, user: UserId, vault: Data) {
        self.held.insert(user, vault);
    }

    pub(super) fn of(&self, user: &UserId) -> Option<Data> {
        self.held.get(user).cloned().or((!self.is_partial).then_some(Data::EMPTY))
    }

    pub(super) fn replace(&mut self, user: &UserId, new: Data) {
        let old = self.held.insert(user.clone(), new.clone()).unwrap_or_default();
        let names = BTreeSet::from_iter(old.names().chain(new.names()));
        let changed = names.into_iter().filter(|name| old.get(name) != new.get(name));
        self.unsaved
            .extend(changed.map(|name| (user.clone(), name.into(), new.get(name).cloned())));
    }
}
