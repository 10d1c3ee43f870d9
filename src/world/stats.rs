//! How contributions add up to a stat, and the cache of the results.

use rustc_hash::FxHashMap;

use super::{Bearer, DefId};
use crate::message::{Phrase, phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Multiply,
    AtLeast,
    AtMost,
}

impl Operation {
    /// In the order in which they apply.
    pub const ALL: [Operation; 4] = [Self::Add, Self::Multiply, Self::AtLeast, Self::AtMost];

    pub fn key(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Multiply => "multiply",
            Self::AtLeast => "at_least",
            Self::AtMost => "at_most",
        }
    }

    fn apply(self, total: f64, amount: f64) -> f64 {
        match self {
            Self::Add => total + amount,
            Self::Multiply => total * amount,
            Self::AtLeast => total.max(amount),
            Self::AtMost => total.min(amount),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contribution {
    pub label: Phrase,
    /// The real label, where `label` hides a secret.
    pub secret: Option<Phrase>,
    /// Whose aura it comes through.
    pub aura: Option<Phrase>,
    pub operation: Operation,
    pub amount: f64,
    pub bonus_type: Option<String>,
    /// The total so far is then rounded down to a multiple of this.
    pub round_to: Option<u32>,
    /// Why it does not count, if it does not.
    pub ignored: Option<Phrase>,
}

impl Contribution {
    pub fn new(label: Phrase, operation: Operation, amount: f64) -> Self {
        Self {
            label,
            secret: None,
            aura: None,
            operation,
            amount,
            bonus_type: None,
            round_to: None,
            ignored: None,
        }
    }

    /// Above zero for a bonus, below for a penalty.
    fn strength(&self) -> f64 {
        if self.operation == Operation::Multiply { self.amount - 1.0 } else { self.amount }
    }
}

/// Of each type that does not stack, leaves only the best bonus and the worst penalty counting.
pub fn apply_stacking(contributions: &mut [Contribution], stacks: impl Fn(&str) -> bool) {
    let mut winners = FxHashMap::<(String, &str, bool), usize>::default();
    let mut rivals = Vec::new();
    for (position, contribution) in contributions.iter().enumerate() {
        let competes = contribution.ignored.is_none()
            && matches!(contribution.operation, Operation::Add | Operation::Multiply);
        let Some(bonus_type) = contribution.bonus_type.as_ref() else { continue };
        if competes && !stacks(bonus_type) {
            let strength = contribution.strength();
            let contest = (bonus_type.clone(), contribution.operation.key(), strength < 0.0);
            let winner = winners.entry(contest.clone()).or_insert(position);
            if strength.abs() > contributions[*winner].strength().abs() {
                *winner = position;
            }
            rivals.push((position, contest));
        }
    }
    for (position, contest) in rivals {
        let winner = winners[&contest];
        if winner != position {
            let other = contributions[winner].label.clone();
            contributions[position].ignored = Some(phrase!("does not stack with {other}", other));
        }
    }
}

pub fn total(base: f64, contributions: &[Contribution]) -> f64 {
    let counted = Operation::ALL.into_iter().flat_map(|operation| {
        contributions
            .iter()
            .filter(move |part| part.operation == operation && part.ignored.is_none())
    });
    // Clamping at each step keeps long products finite.
    let most = crate::limits::NUMBER as f64;
    counted.fold(base, |total, part| {
        let total = part.operation.apply(total, part.amount).clamp(-most, most);
        part.round_to.map_or(total, |step| total - total.rem_euclid(step.into()))
    })
}

/// Stats as last computed. A bearer's are dropped when it, its effects or its
/// items change. A volatile one, which a script or an aura has had a part in,
/// lasts only until the next change to any record.
#[derive(Default)]
pub struct StatCache {
    by_bearer: FxHashMap<Bearer, Vec<Cached>>,
    revision: u64,
    /// Nothing from an earlier revision counts.
    oldest_valid: u64,
    /// One that is known to have none. A tick changes its bearer several times over.
    last_dropped: Option<Bearer>,
}

struct Cached {
    stat: DefId,
    value: f64,
    revision: u64,
    is_volatile: bool,
}

impl StatCache {
    pub fn get(&self, bearer: Bearer, stat: &DefId) -> Option<f64> {
        let cached = self.by_bearer.get(&bearer)?.iter().find(|cached| cached.stat == *stat)?;
        let oldest_valid = if cached.is_volatile { self.revision } else { self.oldest_valid };
        (cached.revision >= oldest_valid).then_some(cached.value)
    }

    pub fn insert(&mut self, bearer: Bearer, stat: &DefId, value: f64, is_volatile: bool) {
        self.last_dropped = None;
        let stats = self.by_bearer.entry(bearer).or_default();
        stats.retain(|cached| cached.stat != *stat);
        stats.push(Cached { stat: stat.clone(), value, revision: self.revision, is_volatile });
    }

    pub fn clear(&mut self) {
        self.by_bearer.clear();
    }

    pub fn outdate_volatile(&mut self) {
        self.revision += 1;
    }

    /// Unlike `clear`, it takes no time.
    pub(super) fn outdate_all(&mut self) {
        self.revision += 1;
        self.oldest_valid = self.revision;
    }

    #[inline]
    pub(super) fn note_change(&mut self, touched: impl Iterator<Item = Bearer>) {
        self.revision += 1;
        for bearer in touched {
            if !self.by_bearer.is_empty() && self.last_dropped.replace(bearer) != Some(bearer) {
                self.by_bearer.remove(&bearer);
            }
        }
    }
}
