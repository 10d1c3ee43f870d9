//! Which words of a line belong to which argument.
//!
//! Names can hold spaces, digits and even keywords, so no one rule can tell.
//! Every reading gets a cost, and the cheapest wins: exact names cost nothing.
//! When all readings are wrong, the cheapest is the one whose error is
//! narrowest, which makes the best message.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::miss::{Miss, unclear};
use super::{bind, tokens};
use crate::engine::mechanics::typing;
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{phrase, words};
use crate::rules::{Argument, ArgumentType, CommandDef};
use crate::world::{Data, Value};

const INEXACT: usize = 1;
const SWALLOWED_KEYWORD: usize = 5;
/// Dearer than swallowing it, so that a flag does not cut into a text that has the same word.
const EARLY_FLAG: usize = 6;
const MISSING: usize = 40;
const AMBIGUOUS: usize = 41;
const NAME_LIKE_A_PAIR: usize = 50;
const WRONG: usize = 10_000;
/// An amount that runs on into other words is seldom what is wrong with a line.
const AMOUNT_OF_MANY_WORDS: usize = 100;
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
    /// For a command that takes a paste: how many words were typed before it broke the line.
    typed_words: usize,
    readings: FxHashMap<(usize, u32), Interpretation>,
    weighed: usize,
}

/// The text of each argument that was given.
pub fn arguments(game: &Game, command: &CommandDef, line: &str) -> Result<Data> {
    let words = tokens::tokenize(line);
    let first_break = line.find('\n').filter(|_| command.takes_paste()).unwrap_or(line.len());
    let typed_words = words.partition_point(|word| word.start < first_break);
    let mut splitter = Splitter {
        game,
        args: &command.args,
        line,
        words,
        typed_words,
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
    splitter.check_people(&reading)?;
    let mut given = Data::default();
    for (argument, span) in reading.spans.into_iter().rev() {
        let Argument { name, kind, .. } = &command.args[argument];
        // Pairs may be strewn over the line.
        let text = match given.get(name) {
            Some(Value::Text(earlier)) => format!("{earlier} {}", splitter.text(span)),
            _ if *kind == ArgumentType::Paste && span.start >= typed_words => {
                format!("\n{}", splitter.text(span))
            }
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

    /// The arguments that a word introduces.
    fn keywords_at(&self, at: usize) -> Vec<usize> {
        let word = self.text(at..at + 1).to_lowercase();
        let is_it =
            |keyword: &String| *keyword == word || typing::is_keyword(self.game, &word, keyword);
        self.args
            .iter()
            .positions(|argument| argument.keyword.as_ref().is_some_and(is_it))
            .collect()
    }

    fn pairs_at(&self, at: usize) -> Option<usize> {
        tokens::pair(self.text(at..at + 1))?;
        self.args.iter().position(|argument| argument.kind == ArgumentType::Pairs)
    }

    /// A duration such as `until end of Orc` needs no `for` before it.
    fn bare_duration_at(&self, at: usize) -> Option<usize> {
        let is_duration = |it: &Argument| it.kind == ArgumentType::Duration && it.keyword.is_some();
        let position = self.args.iter().position(is_duration);
        position.filter(|_| typing::opens_a_duration(self.game, self.text(at..at + 1)))
    }

    fn is_boundary(&self, at: usize) -> bool {
        at == self.words.len()
            || !self.keywords_at(at).is_empty()
            || self.pairs_at(at).or_else(|| self.bare_duration_at(at)).is_some()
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
        for argument in self.keywords_at(at).into_iter().filter(is_open) {
            if args[argument].kind == ArgumentType::Flag {
                let (cost, next) = (missing.min(EARLY_FLAG), (at + 1, done | 1 << argument));
                self.consider(cost, Some((argument, at..at + 1)), next, &mut best)?;
                continue;
            }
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
            let skipped = match &args[argument] {
                Argument { optional: true, .. } => 0,
                // Or a name with a slip in it would become the reason for banning somebody else.
                Argument { kind: ArgumentType::Person, .. } => LEFT_OVER,
                _ => MISSING,
            };
            self.consider(skipped, None, (at, done | 1 << argument), &mut best)?;
        }
        self.readings.insert((at, done), best.clone());
        Ok(best)
    }

    /// Nobody is to catch what is meant for Grim by calling themselves "Grim for 7d".
    fn check_people(&mut self, reading: &Interpretation) -> Result<()> {
        let mut done = 0;
        for &(argument, Range { start, end }) in reading.spans.iter().rev() {
            done |= 1 << argument;
            if self.args[argument].kind != ArgumentType::Person {
                continue;
            }
            for cut in start + 1..end.min(start + SHORT_VALUE_WORDS) {
                if self.weigh(argument, start..cut)? == 0 && self.best(cut, done)?.cost < MISSING {
                    return Err(unclear(phrase!(
                        "That could mean {short} or {long}. Put the name in quotes.",
                        short = words::quote(self.text(start..cut)),
                        long = words::quote(self.text(start..end))
                    )));
                }
            }
        }
        Ok(())
    }

    /// Tries each value that starts at a word, longest first.
    fn try_values(
        &mut self,
        argument: usize,
        start: usize,
        done: u32,
        best: &mut Interpretation,
    ) -> Result<()> {
        let (Argument { kind, optional, .. }, all) = (&self.args[argument], self.words.len());
        let ends = match kind {
            ArgumentType::Paste => all.max(start + 1)..=all,
            _ if *optional => start + 1..=self.typed_words,
            _ => start + 1..=all,
        };
        for end in ends.rev() {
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
        let first = self.text(span.start..span.start + 1);
        if argument.kind == ArgumentType::Person
            && span.len() > 1
            && tokens::unquote(first) != first
        {
            return Ok(LEFT_OVER);
        }
        let is_amount = matches!(
            argument.kind,
            ArgumentType::Number | ArgumentType::Integer | ArgumentType::Dice
        );
        let fit = match bind::bind_text(self.game, argument, self.text(span.clone()), None)? {
            Ok(bound) if bound.is_exact => 0,
            Ok(_) => INEXACT,
            Err(Miss::Ambiguous { .. }) => AMBIGUOUS,
            Err(Miss::Unknown { typed, among, .. }) if words::nearest(&typed, &among).is_some() => {
                WRONG + 2 * span.len() - 1
            }
            Err(_) if is_amount && span.len() > 1 => WRONG + AMOUNT_OF_MANY_WORDS,
            Err(_) => WRONG + 2 * span.len(),
        };
        if argument.kind == ArgumentType::Paste && self.is_boundary(span.start) {
            return Ok(EARLY_FLAG + 1);
        } else if !matches!(argument.kind, ArgumentType::Text | ArgumentType::Name) {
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
        let precedes_text = self.args[position + 1..].iter().any(|later| {
            is_positional(later) && matches!(later.kind, ArgumentType::Text | ArgumentType::Paste)
        });
        Ok(fit
            + swallowed.sum::<usize>()
            + if is_name && precedes_text { span.len() - 1 } else { 0 })
    }
}

pub(super) fn is_positional(argument: &Argument) -> bool {
    argument.keyword.is_none()
        && !matches!(argument.kind, ArgumentType::Pairs | ArgumentType::Instance)
}
