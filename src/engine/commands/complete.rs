//! What could come next in a command that is being typed.

use super::split::is_positional;
use super::{lookup, pickers, reach, split, tokens, verbs};
use crate::engine::mechanics::{names, typing, vault};
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{WordRole, words};
use crate::rules::{Argument, ArgumentType, Choices, CommandDef};
use crate::world::{Key, Value};

/// How many words of a name may already be there.
const NAME_WORDS: usize = 4;

/// Whole lines, each of which starts like `partial`.
pub fn lines(game: &Game, partial: &str) -> Result<Vec<String>> {
    let starts = |name: &str, typed: &str| words::fold(name).starts_with(&words::fold(typed));
    let Some((verb, rest)) = partial.trim_start_matches('/').split_once(' ') else {
        let (reader, typed) = (typing::reader(game), partial.trim_start_matches('/'));
        let verbs = reach::commands(game).map(CommandDef::verb).filter_map(|verb| {
            [reader.show(WordRole::Verb, verb), verb.into()]
                .into_iter()
                .find(|it| starts(it, typed))
        });
        return Ok(verbs.map(|verb| format!("/{verb} ")).collect());
    };
    let Some(command) =
        verbs::find(game, verb).ok().filter(|command| reach::has_role_for(game, command))
    else {
        return Ok(Vec::new());
    };
    vault::require(game, command)?;
    let mut cuts: Vec<usize> = tokens::tokenize(rest).into_iter().map(|word| word.start).collect();
    cuts.extend((rest.is_empty() || rest.ends_with(' ')).then_some(rest.len()));
    // The earliest cut that still matches keeps a name with spaces together.
    for &cut in &cuts[cuts.len().saturating_sub(NAME_WORDS)..] {
        let (head, typed) = rest.split_at(cut);
        let is_finished = |name: &str| {
            typed.ends_with(' ') && !name.to_lowercase().starts_with(&typed.to_lowercase())
        };
        let names = next_words(game, command, head, typed)?
            .into_iter()
            .filter(|name| starts(name, typed) && !is_finished(name));
        let lines: Vec<String> = names
            .take(limits::BUTTONS_PER_MESSAGE)
            .map(|name| format!("/{verb} {head}{name}"))
            .collect();
        if !lines.is_empty() {
            return Ok(lines);
        }
    }
    Ok(Vec::new())
}

/// Whole values for one argument. Those that start with what was typed come first.
pub fn values(game: &Game, verb: &str, name: &str, typed: &str) -> Result<Vec<String>> {
    let command = verbs::find(game, verb).ok().filter(|command| reach::has_role_for(game, command));
    command.map(|command| vault::require(game, command)).transpose()?;
    let argument = command.and_then(|command| command.args.iter().find(|own| own.name == name));
    let Some(argument) = argument else { return Ok(Vec::new()) };
    let (head, last) = match typed.rsplit_once(',').filter(|_| is_list(&argument)) {
        Some((head, last)) => (format!("{head}, "), last),
        None => (String::new(), typed),
    };
    let last = words::fold(last.trim());
    let mut names = typeable_options(game, argument, &last)?;
    names.retain(|name| {
        words::fold(name).contains(&last) && !head.split(',').any(|had| had.trim() == name)
    });
    names.sort_by_cached_key(|name| !words::fold(name).starts_with(&last));
    names.truncate(limits::BUTTONS_PER_MESSAGE);
    Ok(names.into_iter().map(|name| format!("{head}{name}")).collect())
}

fn next_words(game: &Game, command: &CommandDef, head: &str, typed: &str) -> Result<Vec<String>> {
    let last = head.split_whitespace().next_back().unwrap_or_default().to_lowercase();

    let mut valued = command.args.iter().filter(|argument| argument.kind != ArgumentType::Flag);
    let introduced = valued.find(|argument| {
        argument
            .keyword
            .as_ref()
            .is_some_and(|own| *own == last || typing::is_keyword(game, &last, own))
    });
    if let Some(argument) =
        introduced.or_else(|| command.args.iter().find(is_list).filter(|_| last.ends_with(',')))
    {
        return typeable_options(game, argument, typed);
    }
    let Ok(given) = split::arguments(game, command, head) else { return Ok(Vec::new()) };
    let open = || command.args.iter().filter(|argument| given.get(&argument.name).is_none());
    match open().find(|argument| is_positional(argument)) {
        Some(argument) => typeable_options(game, argument, typed),
        None => Ok(open()
            .filter_map(|argument| argument.keyword.as_deref())
            .map(|keyword| typing::reader(game).show(WordRole::Keyword, keyword) + " ")
            .collect()),
    }
}

fn typeable_options(game: &Game, argument: &Argument, typed: &str) -> Result<Vec<String>> {
    if let (Choices::Any, ArgumentType::Definition(kind)) = (&argument.choices, argument.kind) {
        return Ok(lookup::suggestions(game, kind, &reach::definitions(game, kind)));
    }
    let options = pickers::options(game, argument, Some(&Value::text(typed)))?;
    let typeable = options.into_iter().map(|(label, value)| {
        let label = typing::shown(game, &label);
        match (argument.kind, value) {
            (ArgumentType::Definition(kind), Value::Text(id)) => {
                let def = game.rules.common(kind, &id);
                lookup::suggestions(game, kind, def.as_slice()).pop().unwrap_or(label)
            }
            (_, Value::Handle { key: Key::Character(id) }) => {
                names::of_bearer(game, id.into()).map_or(label, |name| typing::shown(game, &name))
            }
            (_, Value::Handle { key: Key::Item(id) }) => match lookup::item_label(game, id) {
                name if names::of_item(game, id).is_ok_and(|own| own == name) => {
                    typing::shown(game, &name)
                }
                // Only the English way of naming its owner can be typed.
                owned => owned.to_string(),
            },
            _ => label.trim_start_matches(|c: char| !c.is_alphanumeric()).to_owned(),
        }
    });
    Ok(typeable.collect())
}

fn is_list(argument: &&Argument) -> bool {
    matches!(argument.kind, ArgumentType::Characters | ArgumentType::Bearers)
}
