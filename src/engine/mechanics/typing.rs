//! Reading what the caller has typed in a language of their own. English is always tried first.

use itertools::Itertools;

use crate::engine::state::Game;
use crate::message::{Phrase, Translator, WordRole, phrase, translatable, words};

const FOREVER: &str = translatable!(Keyword "forever");
const UNTIL: [&str; 2] =
    [translatable!(Keyword "until start of"), translatable!(Keyword "until end of")];
const IN_DURATIONS: [&str; 12] = [
    translatable!(Keyword "ticks"),
    translatable!(Keyword "rounds"),
    translatable!(Keyword "milliseconds"),
    translatable!(Keyword "seconds"),
    translatable!(Keyword "minutes"),
    translatable!(Keyword "hours"),
    translatable!(Keyword "days"),
    translatable!(Keyword "weeks"),
    translatable!(Keyword "for"),
    translatable!(Keyword "a"),
    translatable!(Keyword "and"),
    FOREVER,
];

/// What a word of the rules is in the caller's languages.
pub fn translations(game: &Game, role: WordRole, word: &str) -> Vec<String> {
    let languages = &game.step().languages;
    match role {
        WordRole::Text => languages.iter().filter_map(|it| it.term(word)).collect(),
        _ => languages.iter().flat_map(|it| it.spellings(role, word)).map(String::from).collect(),
    }
}

pub fn is_translation(game: &Game, typed: &str, role: WordRole, word: &str) -> bool {
    translations(game, role, word).iter().any(|own| words::fold(own) == words::fold(typed))
}

pub fn is_keyword(game: &Game, typed: &str, keyword: &str) -> bool {
    is_translation(game, typed, WordRole::Keyword, keyword)
}

/// Which of some keywords or terms the caller has typed.
pub fn meaning<'a>(game: &Game, typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let (folded, known) = (words::fold(typed), known.iter().copied());
    let translated = |role| known.clone().find(|word| is_translation(game, typed, role, word));
    let english = known.clone().find(|word| words::fold(word) == folded);
    english.or_else(|| translated(WordRole::Keyword)).or_else(|| translated(WordRole::Text))
}

pub fn reader(game: &Game) -> Translator {
    game.step().languages.first().cloned().unwrap_or_default()
}

/// For a suggestion, which must be something that the caller can type.
pub fn shown(game: &Game, phrase: &Phrase) -> String {
    phrase.word_in(&reader(game)).to_string()
}

pub fn number(game: &Game, text: &str) -> Option<f64> {
    words::number(text).or_else(|| words::number(&with_decimal_points(game, text)))
}

/// `1.000` and `1,000` are each one in some of the caller's languages, and a thousand in others.
pub fn check_separator(game: &Game, text: &str) -> Result<(), Phrase> {
    let has_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let parts = text.trim().trim_start_matches(['+', '-']).split_once(['.', ',']);
    let could_be_thousands = parts.is_some_and(|(high, low)| {
        (1..=3).contains(&high.len())
            && !high.starts_with('0')
            && low.len() == 3
            && has_digits(high)
            && has_digits(low)
    });
    match could_be_thousands && reads_decimal_commas(game) {
        true => Err(phrase!(
            "{text} can be read in two ways. Write thousands without a mark, as in 1000.",
            text = words::quote(text)
        )),
        false => Ok(()),
    }
}

pub fn boolean(game: &Game, text: &str) -> Option<bool> {
    let yes = [translatable!(Keyword "yes"), translatable!(Keyword "on")];
    let no = [translatable!(Keyword "no"), translatable!(Keyword "off")];
    words::boolean(text).or_else(|| words::boolean(meaning(game, text, &[yes, no].concat())?))
}

fn reads_decimal_commas(game: &Game) -> bool {
    game.step().languages.iter().any(Translator::has_decimal_comma)
}

fn with_decimal_points(game: &Game, text: &str) -> String {
    if !text.contains(',') || !reads_decimal_commas(game) {
        return text.to_owned();
    }
    let padded = format!(" {text} ");
    let letters = padded.chars().tuple_windows().map(|(before, own, after)| {
        if own == ',' && before.is_ascii_digit() && after.is_ascii_digit() { '.' } else { own }
    });
    letters.collect()
}

/// `2w6` as `2d6`.
pub fn dice_in_english(game: &Game, text: &str) -> String {
    let letters = translations(game, WordRole::Keyword, translatable!(Keyword "d"));
    with_words_replaced(text, |word, after| {
        let is_at_sides = after.starts_with(|c: char| c.is_ascii_digit() || c == '%');
        let is_letter = |letter: &String| letter.to_lowercase() == word.to_lowercase();
        (is_at_sides && letters.iter().any(is_letter)).then_some("d")
    })
}

pub fn duration_in_english(game: &Game, text: &str) -> String {
    let typed = Vec::from_iter(text.split_whitespace());
    let until = UNTIL.into_iter().find_map(|english| {
        let mut lengths = (1..typed.len().min(8)).rev();
        let length =
            lengths.find(|&length| is_keyword(game, &typed[..length].concat(), english))?;
        Some(format!("{english} {}", typed[length..].join(" ")))
    });
    until.or_else(|| is_keyword(game, text, FOREVER).then(|| FOREVER.into())).unwrap_or_else(|| {
        with_words_replaced(&with_decimal_points(game, text), |word, _| {
            IN_DURATIONS.into_iter().find(|english| is_keyword(game, word, english))
        })
    })
}

/// Whether a word begins a duration that needs no keyword before it.
pub fn opens_a_duration(game: &Game, word: &str) -> bool {
    let openings = UNTIL.into_iter().chain([FOREVER]);
    let mut openings = openings.flat_map(|english| translations(game, WordRole::Keyword, english));
    ["until", FOREVER].iter().any(|english| word.eq_ignore_ascii_case(english))
        || openings.any(|own| own.split(' ').next().map(words::fold) == Some(words::fold(word)))
}

/// `replace` gets each run of letters, and what follows it.
fn with_words_replaced(text: &str, replace: impl Fn(&str, &str) -> Option<&'static str>) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(char::is_alphabetic) {
        let (before, from) = rest.split_at(start);
        let (word, after) =
            from.split_at(from.find(|c: char| !c.is_alphabetic()).unwrap_or(from.len()));
        result.extend([before, replace(word, after).unwrap_or(word)]);
        rest = after;
    }
    result + rest
}
