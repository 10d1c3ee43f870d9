//! The types of argument that are read without looking at the world.

use super::miss::{Choice, Found, Miss, single};
use super::tokens;
use crate::engine::state::Result;
use crate::limits;
use crate::message::{Phrase, phrase, words};
use crate::rules::{Argument, ArgumentType};
use crate::world::{Data, Value};

pub fn number(argument: &Argument, text: &str) -> Result<Value, Phrase> {
    let (name, most) = (argument.name.to_uppercase(), limits::NUMBER as f64);
    let (min, max) = (argument.min.unwrap_or(-most), argument.max.unwrap_or(most));
    let quoted = words::quote(text);
    match words::number(text) {
        None => Err(phrase!("{name} must be a number, and {quoted} is not one.", name, quoted)),
        Some(number) if argument.kind == ArgumentType::Integer && number.fract() != 0.0 => {
            Err(phrase!("{name} must be a whole number, not {quoted}.", name, quoted))
        }
        Some(number) if number < min => Err(phrase!(
            "{name} must be at least {min}, not {quoted}.",
            name,
            min = min.to_string(),
            quoted
        )),
        Some(number) if number > max => Err(phrase!(
            "{name} must be at most {max}, not {quoted}.",
            name,
            max = max.to_string(),
            quoted
        )),
        Some(number) => Ok(Value::Number(number)),
    }
}

pub fn pairs(text: &str) -> Result<Value, Phrase> {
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
        pairs.set(
            &name,
            Some(words::number(value).map_or_else(|| Value::text(value), Value::Number)),
        );
    }
    Ok(Value::Map(pairs))
}

pub fn choice(argument: &Argument, typed: &str, options: Vec<Choice>) -> Found<Value> {
    let names = options.iter().flat_map(|option| {
        let id = if let Value::Text(id) = &option.1 { id.rsplit(':').next() } else { None };
        [option.0.to_string()]
            .into_iter()
            .chain(id.map(String::from))
            .map(move |name| (name, option))
    });
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let among = options.iter().map(|(label, _)| label.to_string()).collect();
        Miss::Unknown { what: Phrase::term(&*argument.name), typed: typed.to_owned(), among }
    })?;
    single(typed, matches, |&option| option.clone())
        .map(|(option, is_exact)| (option.1.clone(), is_exact))
}
