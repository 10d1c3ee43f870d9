//! Exact arithmetic that keeps track of which label each part of a total belongs to.

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed, Zero};

use super::syntax::{Number, Operator};
use crate::limits;
use crate::message::{Phrase, phrase};

/// A total, as its parts from the left.
#[derive(Clone, Default)]
pub(super) struct Shares<'a> {
    pub total: Number,
    parts: Vec<Part<'a>>,
}

#[derive(Clone, Copy)]
struct Part<'a> {
    amount: Number,
    label: Option<&'a str>,
    has_dice: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub total: i64,
    pub label: Option<String>,
    pub has_dice: bool,
}

fn checked(number: Option<Number>) -> Result<Number, Phrase> {
    let most = limits::NUMBER;
    match number.filter(|number| *number.denom() <= i128::from(most).pow(2)) {
        Some(number) if number.abs() <= i128::from(most).into() => Ok(number),
        Some(_) => Err(phrase!("The roll comes to more than {most}.", most)),
        None => Err(phrase!("The roll has fractions too fine to work out.")),
    }
}

fn work_out(left: Number, operator: Operator, right: Number) -> Result<Number, Phrase> {
    let quotient = || left.checked_div(&right);
    checked(match operator {
        Operator::Add => left.checked_add(&right),
        Operator::Subtract => left.checked_sub(&right),
        Operator::Multiply => left.checked_mul(&right),
        Operator::Compare(how) => Some(i128::from(how.holds(left, right)).into()),
        _ if right.is_zero() => return Err(phrase!("The roll divides by zero.")),
        Operator::Divide => quotient(),
        Operator::DivideDown => quotient().map(floor),
        Operator::Remainder => {
            quotient().and_then(|it| left.checked_sub(&floor(it).checked_mul(&right)?))
        }
    })
}

pub(super) fn floor(number: Number) -> Number {
    number.numer().div_euclid(*number.denom()).into()
}

impl<'a> Shares<'a> {
    pub fn plain(total: Number) -> Self {
        Shares { total, parts: vec![Part { amount: total, label: None, has_dice: false }] }
    }

    pub fn of_dice(total: Number) -> Self {
        Shares { total, parts: vec![Part { amount: total, label: None, has_dice: true }] }
    }

    pub fn labelled(mut self, label: &'a str) -> Self {
        self.parts.iter_mut().for_each(|part| part.label = part.label.or(Some(label)));
        self
    }

    /// In brackets, a label covers the bare terms before it, as in `(1d8 + 3 [fire]) * 2`. Those
    /// after the last one join that.
    pub fn with_labels_spread(mut self) -> Self {
        let mut next = self.parts.iter().rev().find_map(|part| part.label);
        for part in self.parts.iter_mut().rev() {
            next = part.label.or(next);
            part.label = next;
        }
        self
    }

    fn label(&self) -> Option<&'a str> {
        self.parts.iter().find_map(|part| part.label)
    }

    fn has_dice(&self) -> bool {
        self.parts.iter().any(|part| part.has_dice)
    }

    fn scaled(&self, operator: Operator, by: &Self) -> Result<Vec<Part<'a>>, Phrase> {
        let (label, has_dice) = (by.label(), by.has_dice());
        let scale = |part: &Part<'a>| {
            let amount = work_out(part.amount, operator, by.total)?;
            Ok(Part { amount, label: part.label.or(label), has_dice: part.has_dice || has_dice })
        };
        self.parts.iter().map(scale).collect()
    }

    pub fn joined(mut self, operator: Operator, other: Self) -> Result<Self, Phrase> {
        let total = work_out(self.total, operator, other.total)?;
        match operator {
            Operator::Add => self.parts.extend(other.parts),
            Operator::Subtract => {
                self.parts.extend(other.parts.iter().map(|it| Part { amount: -it.amount, ..*it }))
            }
            Operator::Multiply if self.parts.len() < other.parts.len() => {
                self.parts = other.scaled(operator, &self)?
            }
            Operator::Multiply | Operator::Divide => self.parts = self.scaled(operator, &other)?,
            _ => {
                let (label, has_dice) =
                    (self.label().or(other.label()), self.has_dice() || other.has_dice());
                self.parts = vec![Part { amount: total, label, has_dice }];
            }
        }
        Ok(Shares { total, parts: self.parts })
    }

    /// Each is rounded down, and the first takes what that leaves of the total.
    pub fn terms(self) -> Vec<Term> {
        let whole = |number| floor(number).to_integer() as i64;
        let terms = self.parts.iter().map(|&Part { amount, label, has_dice }| Term {
            total: whole(amount),
            label: label.map(String::from),
            has_dice,
        });
        let mut terms = Vec::from_iter(terms);
        let left = whole(self.total) - terms.iter().map(|term| term.total).sum::<i64>();
        terms.iter_mut().take(1).for_each(|first| first.total += left);
        terms
    }
}
