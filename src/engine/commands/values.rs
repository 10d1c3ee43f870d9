//! The types of argument that are read without looking at the world.

use itertools::Itertools;

use super::miss::{Choice, Found, Miss, single};
use super::tokens;
use crate::engine::mechanics::typing;
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{Phrase, WordRole, phrase, words};
use crate::rules::{Argument, ArgumentType, Choices};
use crate::world::dice::{Dice, Expression};
use crate::world::{Data, Value};

pub fn number(game: &Game, argument: &Argument, text: &str) -> Result<Value, Phrase> {
    let (name, most) = (Phrase::capitals(&*argument.name), limits::NUMBER as f64);
    let (min, max) = (argument.min.unwrap_or(-most), argument.max.unwrap_or(most));
    let quoted = words::quote(text);
    // A number would be shown with two decimals at most.
    let bound = |bound: f64| {
        if (bound * 100.0).fract() == 0.0 { Phrase::from(bound) } else { bound.to_string().into() }
    };
    typing::check_separator(game, text)?;
    match typing::number(game, text) {
        None => Err(phrase!("{name} must be a number, and {quoted} is not one.", name, quoted)),
        Some(number) if argument.kind == ArgumentType::Integer && number.fract() != 0.0 => {
            Err(phrase!("{name} must be a whole number, not {quoted}.", name, quoted))
        }
        Some(number) if number < min => Err(phrase!(
            "{name} must be at least {min}, not {quoted}.",
            name,
            min = bound(min),
            quoted
        )),
        Some(number) if number > max => Err(phrase!(
            "{name} must be at most {max}, not {quoted}.",
            name,
            max = bound(max),
            quoted
        )),
        Some(number) => Ok(Value::Number(number)),
    }
}

/// A number, or else a roll with each run of the argument's own words as a label.
pub fn dice(game: &Game, argument: &Argument, text: &str) -> Result<Value, Phrase> {
    if typing::number(game, text).is_some() {
        return number(game, argument, text);
    }
    let known = if let Choices::Fixed(known) = &argument.choices { &known[..] } else { &[] };
    let known = Vec::from_iter(known.iter().map(String::as_str));
    let parts = Vec::from_iter(known.iter().flat_map(|own| own.split(' ')));
    let own_word = |word: &str| {
        let english = parts.iter().copied().find(|own| own.eq_ignore_ascii_case(word));
        let is_word = word.chars().all(|c| c.is_alphabetic() || c == '-');
        english.or_else(|| typing::meaning(game, word, &known).filter(|_| is_word))
    };
    let (english, mut is_in_label) = (typing::dice_in_english(game, text), false);
    let runs = english.split_whitespace().chunk_by(|word| {
        let is_bare = !is_in_label && own_word(word).is_some();
        is_in_label = word.rfind(['[', ']']).map_or(is_in_label, |at| word[at..].starts_with('['));
        is_bare
    });
    let mut runs = runs.into_iter().map(|(is_bare, mut run)| match is_bare {
        true => format!("[{}]", run.filter_map(own_word).join(" ").to_lowercase()),
        false => run.join(" "),
    });
    let (notation, name, quoted) =
        (runs.join(" "), Phrase::capitals(&*argument.name), words::quote(text));
    let roll: Expression = notation.parse()?;
    if roll.has_words || !roll.comment.is_empty() || !roll.variables().is_empty() {
        let cause = phrase!(
            "{name} must be a number or dice such as 2d6+3, and {quoted} is neither.",
            name,
            quoted
        );
        return Err(cause);
    }
    // Some faults, such as a die without sides, show only in a throw.
    roll.roll(&mut Dice::seeded(0), &[]).map(|_| Value::text(notation))
}

pub fn flag(game: &Game, argument: &Argument, text: &str) -> Result<Value, Phrase> {
    let is_keyword = argument
        .keyword
        .as_ref()
        .is_some_and(|own| *own == text.to_lowercase() || typing::is_keyword(game, text, own));
    // The keyword comes first, since it may be a word such as `off`.
    is_keyword.then_some(true).or_else(|| typing::boolean(game, text)).map(Value::Bool).ok_or_else(
        || phrase!("{name} must be yes or no.", name = Phrase::capitals(&*argument.name)),
    )
}

pub fn pairs(game: &Game, text: &str) -> Result<Value, Phrase> {
    let mut pairs = Data::default();
    for word in tokens::tokenize(text).into_iter().map(|span| &text[span]) {
        let (name, value) = tokens::pair(word).ok_or_else(|| {
            phrase!("{word} is not of the form NAME=VALUE.", word = words::quote(word))
        })?;
        let name = name.to_lowercase();
        if value.is_empty() {
            return Err(phrase!("{name}= needs a value after it.", name));
        }
        if pairs.get(&name).is_some() {
            return Err(phrase!("{name} is given twice.", name));
        }
        typing::check_separator(game, value)?;
        let is_roll = |it: &String| it.parse().is_ok_and(|it: Expression| it.comment.is_empty());
        let roll =
            Some(typing::dice_in_english(game, value)).filter(|it| it != value && is_roll(it));
        let text = || Value::text(roll.as_deref().unwrap_or(value));
        pairs.set(&name, Some(typing::number(game, value).map_or_else(text, Value::Number)));
    }
    Ok(Value::Map(pairs))
}

pub fn choice(game: &Game, argument: &Argument, typed: &str, options: Vec<Choice>) -> Found<Value> {
    let names = options.iter().flat_map(|option| {
        let id = if let Value::Text(id) = &option.1 { id.rsplit(':').next() } else { None };
        let label = option.0.to_string();
        let languages = game.step().languages.clone();
        let translated = languages.iter().map(|it| option.0.word_in(it).to_string());
        let keywords =
            id.into_iter().flat_map(|id| typing::translations(game, WordRole::Keyword, id));
        let names =
            [label].into_iter().chain(id.map(String::from)).chain(translated).chain(keywords);
        Vec::from_iter(names.map(|name| (name, option)))
    });
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let among = options.iter().map(|(label, _)| typing::shown(game, label)).collect();
        Miss::Unknown { what: Phrase::term(&*argument.name), typed: typed.to_owned(), among }
    })?;
    single(typed, matches, |&option| option.clone())
        .map(|(option, is_exact)| (option.1.clone(), is_exact))
}
