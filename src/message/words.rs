//! Reading words as people type them, and suggesting what they may have meant.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::phrase::{Phrase, phrase};
use crate::limits;

/// A word without its case, accents, spaces and punctuation: `Half-Orc` is `halforc`. A mark stays
/// where it makes another letter, as in `й` or `が`.
pub fn fold(text: &str) -> String {
    if text.is_ascii() && text.bytes().any(|byte| byte.is_ascii_alphanumeric()) {
        let mut folded = text.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_alphanumeric());
        return folded;
    }
    let mut base = ' ';
    let letters = text.nfkd().filter(|&c| {
        base = if is_combining_mark(c) { base } else { c };
        base.is_alphanumeric() && (c == base || !is_accent(c, base))
    });
    // Going through upper case makes `ß` and `ss`, or `ς` and `σ`, the same.
    let folded: String =
        letters.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect();
    if folded.is_empty() {
        // A name may be all emoji or punctuation.
        return text.chars().filter(|&c| !c.is_whitespace() && c != '\u{fe0f}').collect();
    }
    folded
}

/// Whether people often leave this mark off this letter.
fn is_accent(mark: char, letter: char) -> bool {
    match letter {
        // Cyrillic has marks of stress, and Russian is mostly written without the dots of `ё`.
        '\u{400}'..='\u{52f}' => mark == '\u{301}' || (mark == '\u{308}' && "еЕ".contains(letter)),
        // Latin, Greek, Hebrew and Arabic.
        '\0'..='\u{6ff}' | '\u{1e00}'..='\u{1fff}' => true,
        _ => matches!(mark, '\u{fe00}'..='\u{fe0f}'),
    }
}

/// What is left of a text when each letter stands for all that Unicode says are taken for it: as it
/// is written, and in small letters.
pub fn skeletons(text: &str) -> [String; 2] {
    let skeleton = |text: &str| unicode_security::skeleton(text).collect::<String>();
    // Folding makes small letters, which have look-alikes of their own.
    [skeleton(text), skeleton(&fold(text))].map(|first| fold(&skeleton(&fold(&first))))
}

/// Whether two names differ only in case, spacing or the shape of their quotes.
pub fn same_spelling(a: &str, b: &str) -> bool {
    let spelling = |text: &str| tidy(text).to_lowercase().replace(['‘', '’'], "'");
    spelling(a) == spelling(b)
}

/// Composed characters, with single spaces between words.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// A name for a character or an item, tidied, or why it cannot be one.
pub fn valid_name(text: &str) -> Result<String, Phrase> {
    let name = tidy(text);
    let (length, most) = (name.chars().count(), limits::NAME_CHARS);
    if name.chars().all(|c| matches!(c, ' ' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')) {
        Err(phrase!("A name cannot be empty."))
    } else if length > most {
        Err(phrase!("A name has at most {most} characters, and that has {length}.", most, length))
    } else if name.contains(',') {
        Err(phrase!("A name cannot contain a comma, because commas separate targets."))
    } else if name.chars().any(is_unprintable) {
        Err(phrase!("A name must be printable text, without control characters."))
    } else {
        Ok(name)
    }
}

/// Characters that steer a terminal or reorder the text around them.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Lines that are safe to print.
pub fn printable(text: &str) -> String {
    text.replace(|c| c != '\n' && is_unprintable(c), "\u{fffd}")
}

/// A finite number, with the minus signs and dashes that phones and books use.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.trim().nfkc().collect::<String>().replace(['−', '–', '—'], "-");
    let is_decimal = plain.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c));
    plain.parse().ok().filter(|number: &f64| is_decimal && number.is_finite())
}

pub fn boolean(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub fn shorten(text: &str, chars: usize) -> String {
    if text.chars().nth(chars).is_none() {
        return text.to_owned();
    }
    text.chars().take(chars - 1).chain(['…']).collect()
}

/// What somebody typed, fit to be repeated in a message.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text, 48))
}

/// `1 tick`, `2 ticks`.
pub fn count(amount: impl Into<i64>, noun: &str) -> String {
    let amount = amount.into();
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// `a, b or c`, cut short when there are many.
pub fn alternatives<S: AsRef<str>>(choices: impl IntoIterator<Item = S>) -> Phrase {
    Phrase::alternatives(choices.into_iter().map(|choice| Phrase::plain(choice.as_ref())))
}

/// As much of a name as is compared, since comparing costs the product of two lengths.
fn compared(name: &str) -> &str {
    name.char_indices().nth(limits::COMPARED_CHARS).map_or(name, |(end, _)| &name[..end])
}

/// The choice that `typed` is most likely a slip for.
pub fn nearest<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(&shorten(typed, 64));
    let scored = choices.into_iter().take(limits::SUGGESTION_CANDIDATES).filter_map(|choice| {
        let folded = fold(compared(choice.as_ref()));
        let distance = strsim::osa_distance(&typed, &folded);
        let longer = typed.chars().count().max(folded.chars().count());
        let overlaps = typed.len().min(folded.len()) >= 3
            && (folded.contains(&typed) || typed.contains(&folded));
        (distance * 2 <= longer || overlaps).then_some((distance, choice))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, choice)| choice)
}

/// A sentence, with a space before it, that points to the nearest choice or lists them.
pub fn hint<S: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = S>) -> Phrase {
    hint_as(typed, choices, |choice| choice.into())
}

/// Like `hint`, with each choice as `show` makes it.
pub fn hint_as<S: AsRef<str>>(
    typed: &str,
    choices: impl IntoIterator<Item = S>,
    show: impl Fn(&str) -> Phrase,
) -> Phrase {
    let choices: Vec<S> = choices.into_iter().take(limits::SUGGESTION_CANDIDATES).collect();
    let shown = choices.iter().map(|choice| show(choice.as_ref()));
    match nearest(typed, &choices) {
        Some(choice) => phrase!(" Did you mean {choice}?", choice = show(choice.as_ref())),
        None if choices.is_empty() => Phrase::default(),
        None => phrase!(" Choose from {choices}.", choices = Phrase::alternatives(shown)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Spelled,
    Folded,
    Prefix,
    /// The start of a later word, as `pills` for `Rad Pills`.
    Word,
}

/// The candidates that `typed` names most closely. Each comes with one of its
/// names, and may come again with another.
pub fn best_matches<T: PartialEq, S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = (S, T)>,
) -> Option<(Closeness, Vec<T>)> {
    let folded = fold(typed);
    let mut best: Option<(Closeness, Vec<T>)> = None;
    for (name, candidate) in candidates {
        let Some(closeness) = closeness(typed, &folded, name.as_ref()) else { continue };
        match &mut best {
            Some((known, _)) if *known < closeness => {}
            Some((known, found)) if *known == closeness => {
                if !found.contains(&candidate) {
                    found.push(candidate);
                }
            }
            _ => best = Some((closeness, vec![candidate])),
        }
    }
    best
}

fn closeness(typed: &str, folded: &str, name: &str) -> Option<Closeness> {
    let folded_name = fold(name);
    if folded.is_empty() {
        None
    } else if folded_name == folded {
        Some(if same_spelling(typed, name) { Closeness::Spelled } else { Closeness::Folded })
    } else if folded_name.starts_with(folded) {
        Some(Closeness::Prefix)
    } else {
        let name = compared(name);
        let mut later_words = name.match_indices(' ').map(|(at, _)| fold(&name[at..]));
        later_words.any(|tail| tail.starts_with(folded)).then_some(Closeness::Word)
    }
}

/// A name such as `Rat 2` as its stem, and its number with the space before that.
pub fn split_number(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').len())
}
