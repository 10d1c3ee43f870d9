//! Reading what follows dice or a set, such as `kh3`, `ro<3` and `>=8`.

use super::cursor::Cursor;
use super::syntax::*;
use crate::message::{Phrase, phrase};

/// The longer spelling of two comes first.
const MARKS: [(&str, Action); 15] = [
    ("k", Action::Keep),
    ("p", Action::Drop),
    ("d", Action::Drop),
    ("!!", Action::Compound),
    ("!", Action::Explode),
    ("e", Action::Explode),
    ("ra", Action::AddOne),
    ("ro", Action::RerollOnce),
    ("rr", Action::Reroll),
    ("min", Action::Minimum(0)),
    ("max", Action::Maximum(0)),
    ("mi", Action::Minimum(0)),
    ("ma", Action::Maximum(0)),
    ("cs", Action::Succeed),
    ("f", Action::Fail),
];

/// Adds to the pool's rules. With `may_count`, a comparison can be a count of successes.
pub(super) fn read(rest: &mut Cursor, pool: &mut Pool, may_count: bool) -> Result<(), Phrase> {
    let (start, known) = (*rest, pool.rules.len());
    while let Some(rule) = next_rule(rest, pool, may_count)? {
        let (is_dice, own) = (pool.is_dice(), &mut pool.rules[known..]);
        if !is_dice
            && !matches!(rule.action, Action::Keep | Action::Drop | Action::Succeed | Action::Fail)
        {
            return Err(phrase!(
                "Only dice can be rolled again or bounded, and not a set or a sum."
            ));
        }
        match own.last_mut().filter(|last| last.joins(&rule, is_dice)) {
            Some(last) => last.selectors.extend(rule.selectors),
            None => pool.rules.push(rule),
        }
    }
    let is_dice = pool.is_dice();
    for rule in pool.rules[known..].iter_mut().filter(|rule| is_dice && rule.action == Action::Keep)
    {
        if let [only @ Selector::Bare(_)] = &mut rule.selectors[..]
            && let Selector::Bare(count) = *only
        {
            *only = Selector::Highest(count);
        }
    }
    pool.suffix.extend(start.up_to(*rest).to_lowercase().split_whitespace());
    Ok(())
}

fn next_rule(rest: &mut Cursor, pool: &Pool, may_count: bool) -> Result<Option<Rule>, Phrase> {
    if may_count && let Some(rule) = success_count(rest, pool)? {
        return Ok(Some(rule));
    }
    refuse_other_dialects(*rest, pool)?;
    let mut ahead = rest.past_space();
    if rest.is_at(char::is_whitespace) && !is_word_of_rules(ahead, pool) {
        return Ok(None);
    }
    let found = marked_rule(&mut ahead, pool)?;
    if found.is_some() {
        *rest = ahead;
    }
    Ok(found)
}

/// These mean one thing to one bot, and another to the next.
fn refuse_other_dialects(mut at: Cursor, pool: &Pool) -> Result<(), Phrase> {
    let Members::Dice { sides: Sides::Numbered(sides), .. } = &pool.members else { return Ok(()) };
    let mark = at.take_while(char::is_alphabetic).to_lowercase();
    Err(match (mark.as_str(), selector(&mut at)) {
        ("r", Some(_)) => {
            phrase!("Write ro to reroll once, or rr to reroll until it is another face.")
        }
        ("x", Some(Selector::Bare(face))) if sides.as_whole() == Some(face.into()) => {
            phrase!("That x could be read in two ways. Write * to multiply, or ! to explode.")
        }
        ("cs", Some(_)) if pool.is_one_die() => {
            phrase!("cs counts successes among several dice. A critical range needs no notation.")
        }
        _ => return Ok(()),
    })
}

/// After a space, `kh3` is a rule, and `keep`, `e` and `d6` are not.
fn is_word_of_rules(mut at: Cursor, pool: &Pool) -> bool {
    let start = at;
    if at.is_at_sides() || at.0.starts_with("!=") {
        return false;
    }
    while matches!(marked_rule(&mut at, pool), Ok(Some(_))) {}
    let word = start.up_to(at).to_lowercase();
    let is_plain =
        word.contains(|c: char| c.is_ascii_digit()) || ["kh", "kl", "dh", "dl"].contains(&&*word);
    !at.is_at(char::is_alphabetic) && (is_plain || word.starts_with('!'))
}

fn marked_rule(rest: &mut Cursor, pool: &Pool) -> Result<Option<Rule>, Phrase> {
    let (start, mut ahead) = (*rest, *rest);
    let is_other = rest.0.starts_with("!=") && !pool.is_dice();
    let Some(action) = ahead.eat_one_of(&MARKS).filter(|_| !is_other) else { return Ok(None) };
    let mark = start.up_to(ahead).to_lowercase();
    let (action, selector) = match (action, selector(&mut ahead)) {
        // `4d6d1` drops the lowest die wherever it is known.
        (Action::Drop, Some(Selector::Bare(count))) if mark == "d" => {
            (action, Selector::Lowest(count))
        }
        (Action::Minimum(_), Some(bound @ Selector::Bare(face))) => (Action::Minimum(face), bound),
        (Action::Maximum(_), Some(bound @ Selector::Bare(face))) => (Action::Maximum(face), bound),
        (Action::Fail, _) if !pool.counts_successes() => return Ok(None),
        (Action::Keep, None) => (action, Selector::Highest(1)),
        (Action::Explode | Action::Compound, None) => (action, Selector::TopFace),
        (Action::Drop, None) => return Ok(None),
        (Action::Minimum(_) | Action::Maximum(_), _) | (_, None) => {
            return Err(phrase!(
                "In a roll, {mark} needs a number after it, as in 2d6{mark}2.",
                mark
            ));
        }
        (_, Some(selector)) => (action, selector),
    };
    *rest = ahead;
    Ok(Some(Rule { action, selectors: vec![selector] }))
}

fn selector(rest: &mut Cursor) -> Option<Selector> {
    if rest.eat("h") {
        return Some(Selector::Highest(rest.whole().unwrap_or(1)));
    } else if rest.eat("l") {
        return Some(Selector::Lowest(rest.whole().unwrap_or(1)));
    }
    let mut ahead = *rest;
    let (comparison, number) = (ahead.eat_one_of(&COMPARISONS), ahead.whole()?);
    *rest = ahead;
    Some(comparison.map_or(Selector::Bare(number), |it| Selector::Compared(it, number)))
}

/// `6d10>=8` counts dice, while `3d6<=10` compares their sum, since no die shows 10.
fn success_count(rest: &mut Cursor, pool: &Pool) -> Result<Option<Rule>, Phrase> {
    let Members::Dice { sides: Sides::Numbered(sides), .. } = &pool.members else {
        return Ok(None);
    };
    let keeps_one = |rule: &Rule| {
        rule.action == Action::Keep
            && matches!(
                rule.selectors[..],
                [Selector::Highest(1) | Selector::Lowest(1) | Selector::Bare(1)]
            )
    };
    let mut ahead = rest.past_space();
    let comparison = ahead.eat_one_of(&COMPARISONS).filter(|it| *it != Comparison::Unequal);
    ahead = ahead.past_space();
    let face = ahead.whole().filter(|&it| sides.as_whole().is_none_or(|top| i128::from(it) <= top));
    let is_count =
        !pool.is_one_die() && !pool.rules.iter().any(keeps_one) && !pool.counts_successes();
    let Some((comparison, face)) =
        comparison.zip(face).filter(|_| is_count && !ahead.is_at_sides())
    else {
        return Ok(None);
    };
    if rest.up_to(ahead).contains(char::is_whitespace) {
        return Err(phrase!(
            "That could be read in two ways. 6d10>=8, with no spaces, counts the dice that show 8 or \
            more. (6d10) >= 8 compares their sum."
        ));
    }
    *rest = ahead;
    Ok(Some(Rule {
        action: Action::Succeed,
        selectors: vec![Selector::Compared(comparison, face)],
    }))
}

impl Pool {
    fn is_dice(&self) -> bool {
        matches!(self.members, Members::Dice { .. })
    }

    fn is_one_die(&self) -> bool {
        let is_one = |count: &Node| count.as_whole() == Some(1);
        matches!(&self.members, Members::Dice { count, .. } if count.as_ref().is_none_or(is_one))
    }

    pub fn counts_successes(&self) -> bool {
        self.rules.iter().any(|rule| rule.action == Action::Succeed)
    }
}

impl Rule {
    /// `rr1rr2` is one rule for both faces. But `3d20kh2kl1` narrows down to the middle die.
    fn joins(&self, next: &Rule, is_dice: bool) -> bool {
        let rank = |rule: &Rule| match rule.selectors[..] {
            [Selector::Highest(count) | Selector::Lowest(count)] => Some(count),
            _ => None,
        };
        let narrows = rank(self).zip(rank(next)).is_some_and(|(first, second)| match self.action {
            Action::Keep => second < first,
            _ => true,
        });
        self.action == next.action && !(is_dice && narrows)
    }
}
