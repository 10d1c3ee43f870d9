//! Which words of a line belong to which argument.
//!
//! Names can hold spaces, digits and even keywords, so no one rule can tell.
//! Every reading gets a cost, and the cheapest wins: exact names cost nothing.
//! When all readings are wrong, the cheapest is the one whose error is
//! narrowest, which makes the best message.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::miss::{Miss, unclear};
use super::{bind, tokens};
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{phrase, words};
use crate::rules::{Argument, ArgumentType, CommandDef};
use crate::world::{Data, Value};

const INEXACT: usize = 1;
const SWALLOWED_KEYWORD: usize = 5;
const MISSING: usize = 40;
const AMBIGUOUS: usize = 41;
const NAME_LIKE_A_PAIR: usize = 50;
const WRONG: usize = 10_000;
const LEFT_OVER: usize = 15_000;
const SWALLOWED_PAIR: usize = 20_000;
/// Past this many words, a value ends only at a keyword, a pair or the end of the line.
const SHORT_VALUE_WORDS: usize = 16;

#[derive(Clone, Default)]
struct Interpretation {
    cost: usize,
    /// Arguments with their words, last first.
    spans: Vec<(usize, Range<usize>)>,
    /// The first word that belongs to nothing.
    left_over: Option<usize>,
}

struct Splitter<'a> {
    game: &'a Game,
    args: &'a [Argument],
    line: &'a str,
    words: Vec<Range<usize>>,
    readings: FxHashMap<(usize, u32), Interpretation>,
    weighed: usize,
}

/// The text of each argument that was given.
pub fn arguments(game: &Game, command: &CommandDef, line: &str) -> Result<Data> {
    let words = tokens::tokenize(line);
    let mut splitter = Splitter {
        game,
        args: &command.args,
        line,
        words,
        readings: Default::default(),
        weighed: 0,
    };
    let reading = splitter.best(0, 0)?;
    if let Some(first) = reading.left_over {
        let rest = words::quote(splitter.text(first..splitter.words.len()));
        return Err(unclear(phrase!(
            "I do not know what to do with {rest}. Use {usage}",
            rest,
            usage = command.usage()
        )));
    }
    let mut given = Data::default();
    for (argument, span) in reading.spans.into_iter().rev() {
        let name = &command.args[argument].name;
        // Pairs may be strewn over the line.
        let text = match given.get(name) {
            Some(Value::Text(earlier)) => format!("{earlier} {}", splitter.text(span)),
            _ => splitter.text(span).to_owned(),
        };
        given.set(name, Some(Value::text(text)));
    }
    Ok(given)
}

impl Splitter<'_> {
    fn text(&self, span: Range<usize>) -> &str {
        &self.line[self.words[span.start].start..self.words[span.end - 1].end]
    }

    fn keyword_at(&self, at: usize) -> Option<usize> {
        let word = self.text(at..at + 1).to_lowercase();
        self.args.iter().position(|argument| argument.keyword.as_ref() == Some(&word))
    }

    fn pairs_at(&self, at: usize) -> Option<usize> {
        tokens::pair(self.text(at..at + 1))?;
        self.args.iter().position(|argument| argument.kind == ArgumentType::Pairs)
    }

    /// A duration such as `until end of Orc` needs no `for` before it.
    fn bare_duration_at(&self, at: usize) -> Option<usize> {
        let opens = ["until", "forever"]
            .iter()
            .any(|word| self.text(at..at + 1).eq_ignore_ascii_case(word));
        self.args.iter().position(|argument| {
            opens && argument.kind == ArgumentType::Duration && argument.keyword.is_some()
        })
    }

    fn is_boundary(&self, at: usize) -> bool {
        at == self.words.len()
            || self
                .keyword_at(at)
                .or_else(|| self.pairs_at(at))
                .or_else(|| self.bare_duration_at(at))
                .is_some()
    }

    /// The cheapest reading of the words from `at` on, when the arguments in
    /// the bit set `done` have theirs.
    fn best(&mut self, at: usize, done: u32) -> Result<Interpretation> {
        if let Some(known) = self.readings.get(&(at, done)) {
            return Ok(known.clone());
        }
        let args = self.args;
        let is_open = |argument: &usize| done & (1 << argument) == 0;
        let missing =
            (0..args.len()).filter(is_open).filter(|&argument| !args[argument].optional).count()
                * MISSING;
        if at == self.words.len() {
            return Ok(Interpretation { cost: missing, ..Interpretation::default() });
        }
        let mut best = Interpretation {
            cost: LEFT_OVER + missing + self.words.len() - at,
            spans: Vec::new(),
            left_over: Some(at),
        };
        if let Some(argument) = self.keyword_at(at).filter(is_open) {
            self.try_values(argument, at + 1, done, &mut best)?;
            if at + 1 == self.words.len() && args[argument].optional {
                best.cost = best.cost.min(WRONG);
            } else if at + 1 == self.words.len() {
                best = Interpretation { cost: missing, ..Interpretation::default() };
            }
        }
        if let Some(argument) = self.bare_duration_at(at).filter(is_open) {
            self.try_values(argument, at, done, &mut best)?;
        }
        if let Some(argument) = self.pairs_at(at) {
            let cost = self.weigh(argument, at..at + 1)?;
            self.consider(
                cost,
                Some((argument, at..at + 1)),
                (at + 1, done | 1 << argument),
                &mut best,
            )?;
        }
        if let Some(argument) =
            (0..args.len()).filter(is_open).find(|&argument| is_positional(&args[argument]))
        {
            self.try_values(argument, at, done, &mut best)?;
            let skipped = if args[argument].optional { 0 } else { MISSING };
            self.consider(skipped, None, (at, done | 1 << argument), &mut best)?;
        }
        self.readings.insert((at, done), best.clone());
        Ok(best)
    }

    /// Tries each value that starts at a word, longest first.
    fn try_values(
        &mut self,
        argument: usize,
        start: usize,
        done: u32,
        best: &mut Interpretation,
    ) -> Result<()> {
        for end in (start + 1..=self.words.len()).rev() {
            if best.cost > 0 && (end - start <= SHORT_VALUE_WORDS || self.is_boundary(end)) {
                let cost = self.weigh(argument, start..end)?;
                self.consider(
                    cost,
                    Some((argument, start..end)),
                    (end, done | 1 << argument),
                    best,
                )?;
            }
        }
        Ok(())
    }

    fn consider(
        &mut self,
        cost: usize,
        span: Option<(usize, Range<usize>)>,
        next: (usize, u32),
        best: &mut Interpretation,
    ) -> Result<()> {
        if cost < best.cost {
            let mut rest = self.best(next.0, next.1)?;
            rest.cost += cost;
            rest.spans.extend(span);
            if rest.cost < best.cost {
                *best = rest;
            }
        }
        Ok(())
    }

    fn weigh(&mut self, position: usize, span: Range<usize>) -> Result<usize> {
        self.weighed += 1;
        if self.weighed > limits::ARGUMENT_READINGS {
            return Err(unclear(phrase!(
                "That line can be read in too many ways. Shorten it, or put names in quotes."
            )));
        }
        let argument = &self.args[position];
        let fit = match bind::bind_text(self.game, argument, self.text(span.clone()), None)? {
            Ok(bound) if bound.is_exact => 0,
            Ok(_) => INEXACT,
            Err(Miss::Ambiguous { .. }) => AMBIGUOUS,
            Err(_) => WRONG + span.len(),
        };
        if !matches!(argument.kind, ArgumentType::Text | ArgumentType::Name) {
            return Ok(fit);
        }
        // Anything is a valid text or name, so these take no more than they must.
        let is_name = argument.kind == ArgumentType::Name;
        let swallowed = span.clone().map(|at| match self.pairs_at(at) {
            Some(_) if is_name && at == span.start => NAME_LIKE_A_PAIR,
            Some(_) if is_name => SWALLOWED_PAIR,
            _ if self.is_boundary(at) => SWALLOWED_KEYWORD,
            _ => 0,
        });
        let precedes_text = self.args[position + 1..]
            .iter()
            .any(|later| is_positional(later) && later.kind == ArgumentType::Text);
        Ok(fit
            + swallowed.sum::<usize>()
            + if is_name && precedes_text { span.len() - 1 } else { 0 })
    }
}

pub(super) fn is_positional(argument: &Argument) -> bool {
    argument.keyword.is_none()
        && !matches!(argument.kind, ArgumentType::Pairs | ArgumentType::Instance)
}
