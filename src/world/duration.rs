//! The one grammar of durations, for Lua, `config.toml` and chat.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Millis;
use crate::limits;
use crate::message::{Phrase, WordRole, phrase, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duration {
    Ticks(u32),
    Clock(Millis),
    Rounds(u32),
    /// Until an edge of the next turn of whoever has this name.
    Until(Edge, String),
    Forever,
}

fn examples() -> Phrase {
    phrase!("Try 3 ticks, 90s, 1h 30m, 2 rounds, until end of NAME or forever.")
}

fn keyword(word: &str) -> Phrase {
    Phrase::word_for(WordRole::Keyword, word)
}

/// Each unit as one of itself, with its spellings. A plural `s` is always allowed.
const UNITS: [(Duration, &[&str]); 8] = [
    (Duration::Ticks(1), &["tick", "turn", "cycle", "t"]),
    (Duration::Rounds(1), &["round", "rnd", "rd", "r"]),
    (Duration::Clock(Millis(1)), &["millisecond", "ms"]),
    (Duration::Clock(Millis::SECOND), &["second", "sec", "s"]),
    (Duration::Clock(Millis::MINUTE), &["minute", "min", "m"]),
    (Duration::Clock(Millis::HOUR), &["hour", "hr", "h"]),
    (Duration::Clock(Millis::DAY), &["day", "d"]),
    (Duration::Clock(Millis(7 * Millis::DAY.0)), &["week", "w"]),
];

impl Duration {
    /// Stands for a name that players may not know.
    pub const SOMEBODY: &str = "a turn";

    /// For the text of a duration, as scripts are given it.
    pub fn phrase_of(text: &str) -> Phrase {
        let spent = [Duration::Ticks(0), Duration::Rounds(0), Duration::Clock(Millis(0))];
        let read =
            text.parse().ok().or_else(|| spent.into_iter().find(|it| it.to_string() == text));
        read.as_ref().map_or_else(|| text.into(), Phrase::from)
    }

    /// Reads a duration that a sign may precede. True means that it is negative.
    pub fn parse_signed(text: &str) -> Result<(bool, Duration), Phrase> {
        match text.trim().strip_prefix(['-', '−', '–']) {
            Some(rest) => Ok((true, rest.parse()?)),
            None => Ok((false, text.trim().trim_start_matches('+').parse()?)),
        }
    }

    /// Reads a length of clock time, in which a round is six seconds.
    pub fn parse_clock(text: &str) -> Result<Millis, Phrase> {
        match text.parse()? {
            Duration::Clock(length) => Ok(length),
            Duration::Rounds(rounds) => Ok(Millis::ROUND.times(rounds)),
            _ => Err(phrase!(
                "{text} is not a length of time. Try 90s or 1h 30m.",
                text = words::quote(text)
            )),
        }
    }

    /// Whether it is so many ticks, rounds or seconds, and not an event or for ever.
    pub fn is_length(&self) -> bool {
        !matches!(self, Duration::Until(..) | Duration::Forever)
    }

    /// How long this lasts outside an encounter, where a tick takes `tick`.
    pub fn on_the_clock(&self, tick: Millis) -> Option<Millis> {
        match *self {
            Duration::Ticks(ticks) => Some(tick.times(ticks)),
            Duration::Clock(length) => Some(length),
            Duration::Rounds(rounds) => Some(Millis::ROUND.times(rounds)),
            Duration::Until(..) => Some(Millis::ROUND),
            Duration::Forever => None,
        }
    }
}

impl FromStr for Duration {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let text = words::tidy(text);
        let text = strip_word(&text, "for").unwrap_or(&text);
        let parsed = match strip_word(text, "until").or_else(|| strip_word(text, "till")) {
            Some(rest) => parse_until(rest),
            None => match text.to_lowercase().as_str() {
                "forever" | "ever" | "permanent" | "permanently" => Ok(Duration::Forever),
                lower => parse_amounts(lower),
            },
        };
        parsed.map_err(|cause| {
            phrase!("{text} is not a duration: {cause}", text = words::quote(text), cause)
        })
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(' ')?;
    first.eq_ignore_ascii_case(word).then_some(rest)
}

fn parse_until(text: &str) -> Result<Duration, Phrase> {
    let text = strip_word(text, "the").unwrap_or(text);
    let edges = [("start", Edge::Start), ("beginning", Edge::Start), ("end", Edge::End)];
    let found = edges.into_iter().find_map(|(word, edge)| {
        let name = strip_word(strip_word(text, word)?, "of")?;
        let endings = ["'s next turn", "’s next turn", "'s turn", "’s turn"];
        let bare = endings.into_iter().find_map(|ending| name.strip_suffix(ending));
        Some(Duration::Until(edge, bare.unwrap_or(name).to_owned()))
    });
    found.ok_or_else(|| phrase!("write until start of NAME, or until end of NAME."))
}

fn parse_amounts(text: &str) -> Result<Duration, Phrase> {
    let text = match strip_word(text, "a").or_else(|| strip_word(text, "an")) {
        Some(unit) => format!("1 {unit}"),
        None => text.replace(" and ", " ").replace(", ", " "),
    };
    let mut terms = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (digits, after) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
        let (unit, after) = split_while(after.trim_start(), char::is_alphabetic);
        let Ok(amount) = digits.parse::<f64>() else {
            return Err(match words::nearest(rest, ["forever"]) {
                Some(word) => phrase!("did you mean {word}?", word = keyword(word)),
                None if rest.starts_with(['-', '−']) => phrase!("it must be more than zero."),
                None => phrase!("it needs a number and a unit. {examples}", examples = examples()),
            });
        };
        terms.push((amount, parse_unit(unit)?));
        rest = after.trim_start_matches(['.', ' ']);
    }
    match terms.as_slice() {
        [] => Err(phrase!("it is empty. {examples}", examples = examples())),
        [(amount, Duration::Ticks(_))] => whole_count(*amount).map(Duration::Ticks),
        [(amount, Duration::Rounds(_))] => whole_count(*amount).map(Duration::Rounds),
        _ => clock_total(&terms),
    }
}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

fn parse_unit(word: &str) -> Result<Duration, Phrase> {
    if word.is_empty() {
        return Err(phrase!("the number needs a unit. {examples}", examples = examples()));
    }
    let spelled = |word: &str| UNITS.into_iter().find(|(_, spellings)| spellings.contains(&word));
    match spelled(word).or_else(|| spelled(word.strip_suffix('s')?)) {
        Some((unit, _)) => Ok(unit),
        None => {
            let units = UNITS.map(|(_, spellings)| format!("{}s", spellings[0]));
            let hint = words::hint_as(word, units, keyword);
            Err(phrase!("{word} is not a unit.{hint}", word = words::quote(word), hint))
        }
    }
}

fn whole_count(amount: f64) -> Result<u32, Phrase> {
    let most = limits::TICKS_OR_ROUNDS;
    if amount.fract() == 0.0 && (1.0..=f64::from(most)).contains(&amount) {
        Ok(amount as u32)
    } else {
        Err(phrase!("ticks and rounds are whole numbers from 1 to {most}.", most))
    }
}

fn clock_total(terms: &[(f64, Duration)]) -> Result<Duration, Phrase> {
    let mut total = 0.0;
    for (amount, unit) in terms {
        let Duration::Clock(Millis(size)) = unit else {
            return Err(phrase!("ticks and rounds cannot be mixed with other units."));
        };
        total += amount * *size as f64;
    }
    let total = Millis(total.round() as i64);
    let shortest = Millis(limits::SHORTEST_DURATION_MS);
    let longest = Millis::DAY.times(limits::LONGEST_DURATION_DAYS);
    if !(shortest..=longest).contains(&total) {
        return Err(phrase!("it must be from {shortest} to {longest}.", shortest, longest));
    }
    Ok(Duration::Clock(total))
}

impl From<&Duration> for Phrase {
    fn from(duration: &Duration) -> Phrase {
        match *duration {
            Duration::Ticks(count) => {
                phrase!("{count, plural, one {# tick} other {# ticks}}", count)
            }
            Duration::Clock(length) => length.into(),
            Duration::Rounds(count) => {
                phrase!("{count, plural, one {# round} other {# rounds}}", count)
            }
            Duration::Until(Edge::Start, ref name) if name == Duration::SOMEBODY => {
                phrase!("until start of a turn")
            }
            Duration::Until(Edge::End, ref name) if name == Duration::SOMEBODY => {
                phrase!("until end of a turn")
            }
            Duration::Until(Edge::Start, ref name) => {
                phrase!("until start of {name}", name = whose(name))
            }
            Duration::Until(Edge::End, ref name) => {
                phrase!("until end of {name}", name = whose(name))
            }
            Duration::Forever => phrase!("forever"),
        }
    }
}

fn whose(name: &str) -> Phrase {
    match name {
        "source" => phrase!("source"),
        "target" => phrase!("target"),
        name => name.into(),
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Phrase::from(self).fmt(f)
    }
}
