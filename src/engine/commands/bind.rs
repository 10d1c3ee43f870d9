//! From an argument's text, or a button's value, to a checked value of its type.

use super::miss::{Found, Miss, unclear};
use super::tokens::unquote;
use super::{crowds, lookup, people, pickers, reach, values};
use crate::engine::mechanics::typing;
use crate::engine::state::{Game, Result};
use crate::limits;
use crate::message::{Phrase, phrase, translatable, words};
use crate::rules::{Argument, ArgumentType, Choices, CommandDef, Kind};
use crate::world::{CharacterId, Data, Duration, ItemId, Key, Value};

pub struct Bound {
    pub value: Value,
    pub is_exact: bool,
}

/// The inner error is the user's; the outer one is a script's.
type Binding = Result<Result<Bound, Miss>>;

fn handle<Id: Into<Key>>(found: Found<Id>) -> Found<Value> {
    found.map(|(id, is_exact)| (Value::handle(id), is_exact))
}

fn exact(parsed: Result<Value, Phrase>) -> Found<Value> {
    parsed.map(|value| (value, true)).map_err(Miss::Invalid)
}

/// Checks every argument. A wrong one is reported before a missing one is asked for.
pub fn bind_all(game: &Game, command: &CommandDef, given: &Data) -> Result<Data> {
    let mut bound = Data::default();
    let (late, early): (Vec<_>, Vec<_>) =
        command.args.iter().partition(|argument| argument.held_by.is_some());
    for argument in early.into_iter().chain(late) {
        let Some(value) = given.get(&argument.name).or(argument.default.as_ref()) else {
            continue;
        };
        let holder = match argument.held_by.as_ref().and_then(|name| bound.get(name)) {
            Some(Value::Handle { key: Key::Character(holder) }) => Some(*holder),
            _ => None,
        };
        match bind(game, argument, value, holder)? {
            Ok(Bound { value, .. }) => bound.set(&argument.name, Some(value)),
            Err(miss) => return Err(pickers::reject(game, command, argument, given, miss)?),
        }
    }
    match command
        .args
        .iter()
        .find(|argument| !argument.optional && bound.get(&argument.name).is_none())
    {
        Some(missing) => Err(pickers::ask_for(game, command, missing, given)?),
        None => Ok(bound),
    }
}

/// Reads text as a script asks, and refuses the command as a wrong argument would.
pub fn read_as(game: &Game, kind: ArgumentType, text: &str) -> Result<Value> {
    let text = words::shorten(text, limits::INPUT_CHARS);
    let bound = bind_text(game, &Argument::of_type(kind), &text, None)?;
    bound.map(|bound| bound.value).map_err(|miss| unclear(miss.explain(game)))
}

/// A button's value is checked against the present state, like typed text.
fn bind(game: &Game, argument: &Argument, value: &Value, holder: Option<CharacterId>) -> Binding {
    let is_valid = match (argument.kind, value) {
        (ArgumentType::Choice, _)
            if pickers::options(game, argument, Some(value))?
                .iter()
                .any(|(_, option)| option == value) =>
        {
            true
        }
        (_, Value::Text(text)) => return bind_text(game, argument, text, holder),
        (_, Value::Number(number)) => {
            return bind_text(game, argument, &number.to_string(), holder);
        }
        (ArgumentType::Characters | ArgumentType::Bearers, Value::List(elements)) => {
            return bind_targets(game, argument, elements);
        }
        (ArgumentType::Characters | ArgumentType::Bearers, Value::Handle { .. }) => {
            return bind_targets(game, argument, std::slice::from_ref(value));
        }
        (ArgumentType::Characters | ArgumentType::Bearers, Value::Map(empty)) => {
            return bind_targets(game, argument, &[])
                .map(|none| if empty.is_empty() { none } else { Err(out_of_reach()) });
        }
        (ArgumentType::Character, Value::Handle { key: key @ Key::Character(_) }) => {
            reach::includes(game, *key)
        }
        (ArgumentType::Instance, Value::Handle { key: key @ Key::Effect(_) }) => {
            reach::includes(game, *key)
        }
        (ArgumentType::Item, Value::Handle { key: Key::Item(item) }) => {
            reach::may_handle(game, argument, *item)
        }
        (ArgumentType::Player, Value::Handle { key: Key::Player(player) }) => {
            reach::players(game).contains(player)
        }
        (ArgumentType::Person, Value::Handle { key }) => people::may_name(game, *key),
        (ArgumentType::Pairs, Value::Map(_)) | (ArgumentType::Flag, Value::Bool(_)) => true,
        _ => false,
    };
    Ok(if is_valid {
        Ok(Bound { value: value.clone(), is_exact: true })
    } else {
        Err(out_of_reach())
    })
}

pub fn bind_text(
    game: &Game,
    argument: &Argument,
    text: &str,
    holder: Option<CharacterId>,
) -> Binding {
    let found = match argument.kind {
        ArgumentType::Text | ArgumentType::Paste => exact(Ok(Value::text(text))),
        ArgumentType::Name => exact(words::valid_name(unquote(text)).map(Value::text)),
        ArgumentType::Number | ArgumentType::Integer => {
            exact(values::number(game, argument, unquote(text)))
        }
        ArgumentType::Dice => exact(values::dice(game, argument, unquote(text))),
        ArgumentType::Flag => exact(values::flag(game, argument, text)),
        ArgumentType::Pairs => exact(values::pairs(game, text)),
        ArgumentType::Duration => read_duration(game, argument, unquote(text)),
        ArgumentType::Character => handle(lookup::match_character(game, text)),
        ArgumentType::Player => handle(lookup::match_player(game, text)),
        ArgumentType::Person => people::match_person(game, text),
        ArgumentType::Item => handle(read_item(game, argument, text, holder)?),
        ArgumentType::Instance => Err(out_of_reach()),
        ArgumentType::Definition(Kind::Effect) if argument.improvised => {
            lookup::match_any_effect(game, text)
        }
        ArgumentType::Definition(kind) => lookup::match_definition(game, kind, text)
            .map(|(id, is_exact)| (Value::Text(id.0), is_exact)),
        ArgumentType::Choice => {
            let options = pickers::options(game, argument, Some(&Value::text(unquote(text))))?;
            values::choice(game, argument, unquote(text), options)
        }
        ArgumentType::Characters | ArgumentType::Bearers => {
            let names =
                text.split([',', '，', '、']).map(str::trim).filter(|name| !name.is_empty());
            let names: Vec<Value> = names.map(Value::text).collect();
            if !names.is_empty() {
                return bind_targets(game, argument, &names);
            }
            Err(Miss::Invalid(phrase!("Name at least one target.")))
        }
    };
    Ok(found.map(|(value, is_exact)| Bound { value, is_exact }))
}

/// Each target counts once, in the order given.
fn bind_targets(game: &Game, argument: &Argument, elements: &[Value]) -> Binding {
    let (mut targets, mut is_exact) = (indexmap::IndexSet::<Key>::new(), true);
    for (position, element) in elements.iter().enumerate() {
        let found = match element {
            Value::Text(name) => match_targets(game, argument, name)?,
            Value::Handle { key: key @ Key::Character(_) } if reach::includes(game, *key) => {
                Ok((vec![*key], true))
            }
            Value::Handle { key: key @ Key::Item(_) }
                if argument.kind == ArgumentType::Bearers && reach::includes(game, *key) =>
            {
                Ok((vec![*key], true))
            }
            _ => Err(out_of_reach()),
        };
        match found {
            Ok((keys, exactly)) => {
                targets.extend(keys);
                is_exact &= exactly;
            }
            Err(Miss::Ambiguous { typed, mut options }) => {
                for (_, value) in &mut options {
                    let mut whole = elements.to_vec();
                    whole[position] = value.clone();
                    *value = Value::List(whole.into());
                }
                return Ok(Err(Miss::Ambiguous { typed, options }));
            }
            Err(miss) => return Ok(Err(miss)),
        }
    }
    Ok(Ok(Bound { value: Value::List(targets.into_iter().map(Value::handle).collect()), is_exact }))
}

/// A character's exact name, `all`, a group that a rule knows, an item, and last a prefix.
fn match_targets(game: &Game, argument: &Argument, name: &str) -> Result<Found<Vec<Key>>> {
    let character =
        lookup::match_character(game, name).map(|(id, is_exact)| (vec![id.into()], is_exact));
    if matches!(character, Ok((_, true))) {
        return Ok(character);
    }
    let is_all = typing::meaning(game, name, &[translatable!(Keyword "all"), "everyone"]).is_some();
    let everyone = || match argument.paged.then(|| crowds::stand_in(game)).flatten() {
        Some(crowd) => vec![crowd],
        None => {
            let all = reach::characters(game, usize::MAX).into_iter();
            all.filter(|&id| game.is_alive(id)).map(Key::from).collect()
        }
    };
    let group = pickers::group_called(game, if is_all { "all" } else { unquote(name) })?;
    let group = group.map(|members| Vec::from_iter(members.into_iter().map(Key::from)));
    let group = group.or_else(|| is_all.then(everyone));
    let owned =
        lookup::possessive(game, unquote(name)).filter(|_| argument.kind == ArgumentType::Bearers);
    Ok(match (group, owned) {
        (Some(members), _) if members.is_empty() => {
            Err(Miss::Invalid(phrase!("There is nobody here.")))
        }
        (Some(members), _) => Ok((members, true)),
        (None, Some((items, rest))) if character.is_err() => {
            lookup::match_item(game, rest, &items, phrase!("item of theirs"))
                .map(|(id, is_exact)| (vec![id.into()], is_exact))
        }
        _ => character,
    })
}

fn read_item(
    game: &Game,
    argument: &Argument,
    text: &str,
    holder: Option<CharacterId>,
) -> Result<Found<ItemId>> {
    // Of stacks with one name, those that the command offers come first.
    let offered = if matches!(argument.choices, Choices::Any) {
        Vec::new()
    } else {
        pickers::options(game, argument, None)?
    };
    let among = |mut items: Vec<ItemId>, text| {
        items.retain(|&item| reach::may_handle(game, argument, item));
        items.sort_by_key(|&item| !offered.iter().any(|(_, value)| *value == Value::handle(item)));
        let what = if argument.in_place { phrase!("item here") } else { phrase!("item at hand") };
        lookup::match_item(game, text, &items, what)
    };
    let acting = || reach::acting(game).filter(|_| argument.held_by.is_some());
    let nearest = [holder.or_else(acting), reach::actor(game)].into_iter().flatten();
    for owner in nearest.filter(|_| !argument.in_place) {
        let own = among(game.list(|realm| realm.index().items_of(owner).collect()), text);
        if let Ok((_, true)) = own {
            return Ok(own);
        }
    }

    Ok(match (among(reach::items(game, argument), text), lookup::possessive(game, unquote(text))) {
        (Err(Miss::Unknown { .. }), Some((items, rest))) => among(items, rest),
        (found, _) => found,
    })
}

/// The duration in the form that the Lua API takes.
fn read_duration(game: &Game, argument: &Argument, text: &str) -> Found<Value> {
    let parse = |text: &str| match argument.signed {
        true => Duration::parse_signed(text),
        false => text.parse().map(|duration| (false, duration)),
    };
    let parsed = parse(text).or_else(|_| parse(&typing::duration_in_english(game, text)));
    let (duration, is_exact) = match parsed.map_err(Miss::Invalid)? {
        (true, duration) => (format!("-{duration}"), true),
        (false, Duration::Until(edge, name)) => {
            let until = |id: i64| Duration::Until(edge, format!("#{id}")).to_string();
            let is_numbered =
                name.starts_with('#') && game.caller().is_ok_and(|caller| caller.pressed);
            match lookup::match_character(game, &name) {
                _ if is_numbered || name == "source" || name == "target" => {
                    (Duration::Until(edge, name).to_string(), true)
                }
                Ok((id, is_exact)) => (until(id.0), is_exact),
                Err(Miss::Ambiguous { typed, mut options }) => {
                    for (_, value) in &mut options {
                        if let Value::Handle { key } = value {
                            *value = Value::text(until(key.number()));
                        }
                    }
                    return Err(Miss::Ambiguous { typed, options });
                }
                Err(miss) => match typing::meaning(game, &name, &["source", "target"]) {
                    Some(role) => (Duration::Until(edge, role.into()).to_string(), true),
                    None => return Err(miss),
                },
            }
        }
        (false, duration) => (duration.to_string(), true),
    };
    Ok((Value::text(duration), is_exact))
}

fn out_of_reach() -> Miss {
    Miss::Invalid(phrase!("That choice is no longer open to you."))
}
