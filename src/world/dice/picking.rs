//! Keeping, dropping, rerolling and counting the members of a pool.

use itertools::Itertools;

use super::syntax::{Action, Number, Rule, Selector};
use crate::message::{Phrase, phrase};

/// A die, or an entry of a set.
pub(super) struct Member {
    pub value: Number,
    pub counts: bool,
    /// In a count of successes: 1, 0 or -1.
    pub score: i128,
}

impl Member {
    pub fn new(value: Number) -> Self {
        Member { value, counts: true, score: 0 }
    }
}

/// Where more dice come from.
pub(super) struct Supply<'a> {
    pub faces: std::ops::RangeInclusive<i64>,
    pub throw: &'a mut dyn FnMut() -> Result<Number, Phrase>,
}

impl Rule {
    pub(super) fn apply(
        &self,
        members: &mut Vec<Member>,
        supply: &mut Supply,
    ) -> Result<(), Phrase> {
        let top = Number::from(i128::from(*supply.faces.end()));
        let picked = self.picked(members, top);
        let is_met = |value| self.selectors.iter().any(|it| it.meets(value, top));
        let repeats = matches!(self.action, Action::Explode | Action::Compound | Action::Reroll);
        if repeats && supply.faces.clone().all(|face| is_met(i128::from(face).into())) {
            return Err(phrase!("That roll would never end: every face is rolled again."));
        }
        let known = members.len();
        for (position, is_picked) in picked.into_iter().enumerate() {
            let has_added = members.len() > known;
            let member = &mut members[position];
            match (self.action, is_picked) {
                (Action::Minimum(least), _) => {
                    member.value = member.value.max(i128::from(least).into())
                }
                (Action::Maximum(most), _) => {
                    member.value = member.value.min(i128::from(most).into())
                }
                (Action::Keep, false) | (Action::Drop, true) => member.counts = false,
                (Action::Keep, true) | (_, false) => {}
                (Action::Succeed, _) => member.score += 1,
                (Action::Fail, _) => member.score -= 1,
                (Action::AddOne, _) if has_added => {}
                (Action::Compound, _) => loop {
                    let more = (supply.throw)()?;
                    member.value += more;
                    if !is_met(more) {
                        break;
                    }
                },
                (action, _) => {
                    member.counts = matches!(action, Action::Explode | Action::AddOne);
                    members.push(Member::new((supply.throw)()?));
                }
            }
        }
        let mut next = known;
        while let Some(member) = members.get_mut(next).filter(|_| repeats) {
            if is_met(member.value) {
                member.counts = self.action == Action::Explode;
                members.push(Member::new((supply.throw)()?));
            }
            next += 1;
        }
        Ok(())
    }

    /// For each member, whether it counts and a selector picks it.
    fn picked(&self, members: &[Member], top: Number) -> Vec<bool> {
        let counted = members.iter().positions(|member| member.counts);
        let rising = Vec::from_iter(counted.sorted_by_key(|&position| members[position].value));
        let mut picked = vec![false; members.len()];
        for (rank, &position) in rising.iter().enumerate() {
            picked[position] = self.selectors.iter().any(|selector| match *selector {
                Selector::Lowest(count) => rank < count as usize,
                Selector::Highest(count) => rising.len() - rank <= count as usize,
                other => other.meets(members[position].value, top),
            });
        }
        picked
    }
}

impl Selector {
    /// False for those that go by rank.
    fn meets(self, value: Number, top: Number) -> bool {
        match self {
            Selector::Compared(comparison, number) => {
                comparison.holds(value, i128::from(number).into())
            }
            Selector::Bare(number) => value == i128::from(number).into(),
            Selector::TopFace => value == top,
            Selector::Highest(_) | Selector::Lowest(_) => false,
        }
    }
}
