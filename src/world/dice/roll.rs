//! Throwing an expression's dice, and working it out.

use itertools::Itertools;

use super::Dice;
use super::picking::{Member, Supply};
use super::shares::{Shares, Term, floor};
use super::syntax::*;
use crate::limits;
use crate::message::{Phrase, phrase, show_number, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    /// Rounded down.
    pub total: i64,
    /// The expression with each die shown: `4d6kh3 (5, 3, 1✗, 6) + 2`.
    pub shown: String,
    /// The dice that count.
    pub faces: Vec<i64>,
    /// What adds up to the total, from the left.
    pub terms: Vec<Term>,
}

impl Expression {
    pub fn roll(&self, dice: &mut Dice, variables: &[(&str, f64)]) -> Result<Roll, Phrase> {
        let mut roller = Roller { dice, variables, thrown: 0, faces: Vec::new() };
        let (shares, shown) = roller.node(&self.root)?;
        let total = floor(shares.total).to_integer() as i64;
        Ok(Roll { total, shown, faces: roller.faces, terms: shares.terms() })
    }
}

struct Roller<'a> {
    dice: &'a mut Dice,
    variables: &'a [(&'a str, f64)],
    thrown: usize,
    faces: Vec<i64>,
}

type Rolled<'e> = Result<(Shares<'e>, String), Phrase>;

impl Roller<'_> {
    fn node<'e>(&mut self, node: &'e Node) -> Rolled<'e> {
        Ok(match node {
            Node::Number(number, written) => (Shares::plain(*number), written.clone()),
            Node::Variable(name) => self.variable(name)?,
            Node::Pool(pool) => match &pool.members {
                Members::Dice { count, sides } => self.dice(pool, count.as_ref(), sides)?,
                Members::Set(entries) => self.set(pool, entries)?,
            },
            Node::Chain(first, rest) => {
                let (mut total, mut shown) = self.node(first)?;
                for (operator, node) in rest {
                    let (operand, part) = self.node(node)?;
                    total = total.joined(*operator, operand)?;
                    shown += &format!(" {} {part}", operator.symbol());
                }
                (total, shown)
            }
            Node::Negated(inner) => {
                let (shares, shown) = self.node(inner)?;
                (
                    shares.joined(Operator::Multiply, Shares::plain((-1).into()))?,
                    format!("-{shown}"),
                )
            }
            Node::Bracketed(inner) => self
                .node(inner)
                .map(|(it, shown)| (it.with_labels_spread(), format!("({shown})")))?,
            Node::Labelled(inner, label) => self
                .node(inner)
                .map(|(it, shown)| (it.labelled(label), format!("{shown} [{label}]")))?,
        })
    }

    fn variable<'e>(&self, name: &str) -> Rolled<'e> {
        let known = self.variables.iter().find(|(known, _)| *known == name);
        let value = known.and_then(|(_, value)| Some((decimal(&format!("{value:.9}"))?, value)));
        let (number, value) = value.ok_or_else(|| {
            phrase!(
                "{name} is not dice, and the roll is not for a character who could have it as a stat.",
                name = words::quote(name)
            )
        })?;
        Ok((Shares::plain(number), format!("{name} ({})", show_number(*value))))
    }

    /// A count or a number of sides, rounded down. The dice that decide it are not the roll's own.
    fn amount(&mut self, node: &Node) -> Result<(i128, String), Phrase> {
        let known = self.faces.len();
        let (shares, shown) = self.node(node)?;
        self.faces.truncate(known);
        Ok((floor(shares.total).to_integer(), shown))
    }

    fn dice<'e>(&mut self, pool: &Pool, count: Option<&Node>, sides: &Sides) -> Rolled<'e> {
        let (count, notation) = count.map_or(Ok((1, String::new())), |it| self.amount(it))?;
        let (lowest, (sides, written)) = match sides {
            Sides::Numbered(node) => (1, self.amount(node)?),
            Sides::Percent => (1, (100, "%".into())),
            Sides::Fate => (-1, (3, "F".into())),
        };
        let most = limits::DIE_SIDES;
        let sides = u32::try_from(sides).ok().filter(|sides| (1..=most).contains(sides));
        let sides = sides.ok_or_else(|| phrase!("A die has from 1 to {most} sides.", most))?;
        if count < 0 {
            return Err(phrase!("The number of dice must not be below 0."));
        }
        let mut throw = || Ok(i128::from(i64::from(self.throw(sides)?) - 1 + lowest).into());
        let mut members = (0..count).map(|_| throw().map(Member::new)).try_collect()?;
        let supply =
            &mut Supply { faces: lowest..=i64::from(sides) - 1 + lowest, throw: &mut throw };
        pool.rules.iter().try_for_each(|rule| rule.apply(&mut members, supply))?;
        let counted = members.iter().filter(|die| die.counts);
        self.faces.extend(counted.clone().map(|die| die.value.to_integer() as i64));
        let total =
            counted.map(|die| if pool.counts_successes() { die.score.into() } else { die.value });
        let shown = members.iter().map(|die| format!("{}{}", die.value, mark(die))).join(", ");
        Ok((Shares::of_dice(total.sum()), format!("{notation}d{written}{} ({shown})", pool.suffix)))
    }

    fn set<'e>(&mut self, pool: &Pool, entries: &'e [Node]) -> Rolled<'e> {
        let mut rolled = Vec::new();
        for entry in entries {
            let known = self.faces.len();
            rolled.push((self.node(entry)?, self.faces.split_off(known)));
        }
        let mut members = rolled.iter().map(|((shares, _), _)| Member::new(shares.total)).collect();
        // No rule that a set may have asks for a die.
        let supply = &mut Supply { faces: 0..=0, throw: &mut || Ok(0.into()) };
        pool.rules.iter().try_for_each(|rule| rule.apply(&mut members, supply))?;
        let (mut total, mut parts) = (Shares::default(), Vec::new());
        for (member, ((shares, shown), faces)) in members.iter().zip(rolled) {
            parts.push(shown + mark(member));
            if member.counts {
                let score = pool.counts_successes().then(|| Shares::plain(member.score.into()));
                total = total.joined(Operator::Add, score.unwrap_or(shares))?;
                self.faces.extend(faces);
            }
        }
        Ok((total, format!("({}){}", parts.join(", "), pool.suffix)))
    }

    fn throw(&mut self, sides: u32) -> Result<u32, Phrase> {
        self.thrown += 1;
        let most = limits::DICE;
        if self.thrown > most {
            return Err(phrase!(
                "That is too many dice: a roll has at most {most}, rerolls included.",
                most
            ));
        }
        Ok(self.dice.face(sides))
    }
}

fn mark(member: &Member) -> &'static str {
    match member.score {
        _ if !member.counts => "✗",
        1.. => "✓",
        0 => "",
        _ => "↓",
    }
}
