//! The words that give a roll's first d20 more dice, wherever they stand.

use super::syntax::*;
use crate::message::{Phrase, phrase};

/// How many dice there are then, and whether the highest counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Advantage(u32, bool);

/// Returns the text without them. Advantage and disadvantage cancel.
pub(super) fn take_from(text: &str) -> (String, Option<Advantage>) {
    let (open, marked) = text.split_at(text.find('#').unwrap_or(text.len()));
    let (mut kept, mut found) = (Vec::<&str>::new(), Vec::new());
    for piece in open.split_inclusive(char::is_whitespace) {
        let word = piece.trim().to_lowercase();
        let word = word.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(&word);
        let last = kept.last().map(|last| last.trim().to_lowercase()).unwrap_or_default();
        let is_in_label =
            kept.iter().rev().find_map(|it| it.rmatches(['[', ']']).next()) == Some("[");
        let is_other = is_in_label
            || ["no", "not", "without"].contains(&&*last)
            || last.ends_with(['+', '-', '*', '/']);
        let is_in_prose =
            last != "with" && last.chars().all(char::is_alphabetic) && !kept.is_empty();
        let meaning = match word {
            "adv" => Some(Advantage(2, true)),
            "ea" => Some(Advantage(3, true)),
            "dis" | "disadv" => Some(Advantage(2, false)),
            "advantage" | "disadvantage" if !is_in_prose => Some(Advantage(2, word == "advantage")),
            _ => None,
        };
        match meaning.filter(|_| !is_other) {
            Some(meaning) => {
                kept.pop_if(|_| last == "with");
                found.push(meaning);
            }
            None => kept.push(piece),
        }
    }
    let cancels = found.iter().any(|it| it.1 != found[0].1);
    (kept.concat() + marked, found.into_iter().max_by_key(|it| it.0).filter(|_| !cancels))
}

impl Advantage {
    pub fn give(self, node: &mut Node) -> Result<(), Phrase> {
        match node {
            Node::Chain(first, _) | Node::Labelled(first, _) => return self.give(first),
            Node::Pool(pool) => {
                if let Members::Dice { count, sides: Sides::Numbered(sides) } = &mut pool.members
                    && count.as_ref().is_none_or(|it| it.as_whole() == Some(1))
                    && sides.as_whole() == Some(20)
                {
                    let Advantage(dice, is_highest) = self;
                    let keep = if is_highest { Selector::Highest(1) } else { Selector::Lowest(1) };
                    *count = Some(Node::whole(dice));
                    pool.rules.push(Rule { action: Action::Keep, selectors: vec![keep] });
                    pool.suffix += if is_highest { "kh1" } else { "kl1" };
                    return Ok(());
                }
            }
            _ => {}
        }
        Err(phrase!("Advantage and disadvantage need a roll that begins with one plain d20."))
    }
}
