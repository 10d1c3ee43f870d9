//! From an argument's text, or a button's value, to a checked value of its type.

use mlua::{Result, Table, Value as LuaValue};

use super::lookup::{Found, Miss, single};
use super::tokens::{self, unquote};
use crate::engine::Game;
use crate::engine::speech::refusal;
use crate::limits;
use crate::message::words;
use crate::rules::{Argument, ArgumentType, Choices, CommandDef, Kind};
use crate::world::*;

pub struct Bound {
    pub value: Value,
    pub is_exact: bool,
}

/// The inner error is the user's; the outer one is a script's.
type Binding = Result<std::result::Result<Bound, Miss>>;

fn handle<Id: Into<Key>>(found: Found<Id>) -> Found<Value> {
    found.map(|(id, is_exact)| (Value::handle(id), is_exact))
}

fn exact(parsed: std::result::Result<Value, String>) -> Found<Value> {
    parsed.map(|value| (value, true)).map_err(Miss::Invalid)
}

impl Game {
    /// Checks every argument. A wrong one is reported before a missing one is asked for.
    pub(super) fn bind_all(&self, command: &CommandDef, given: &Data) -> Result<Data> {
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
            match self.bind(argument, value, holder)? {
                Ok(Bound { value, .. }) => bound.set(&argument.name, Some(value)),
                Err(miss) => return Err(self.reject(command, argument, given, miss)?),
            }
        }
        match command
            .args
            .iter()
            .find(|argument| !argument.optional && bound.get(&argument.name).is_none())
        {
            Some(missing) => Err(self.ask_for(command, missing, given)?),
            None => Ok(bound),
        }
    }

    /// Reads text as a script asks, and refuses the command as a wrong argument would.
    pub(in crate::engine) fn read_as(&self, kind: ArgumentType, text: &str) -> Result<LuaValue> {
        let bound = self.bind_text(
            &Argument::of_type(kind),
            &words::shorten(text, limits::INPUT_CHARS),
            None,
        )?;
        self.argument_to_lua(kind, &bound.map_err(|miss| refusal(self.explain_miss(miss)))?.value)
    }

    /// A button's value is checked against the present state, like typed text.
    fn bind(&self, argument: &Argument, value: &Value, holder: Option<CharacterId>) -> Binding {
        let is_valid = match (argument.kind, value) {
            (ArgumentType::Choice, _)
                if self.options(argument)?.iter().any(|(_, option)| option == value) =>
            {
                true
            }
            (_, Value::Text(text)) => return self.bind_text(argument, text, holder),
            (_, Value::Number(number)) => {
                return self.bind_text(argument, &number.to_string(), holder);
            }
            (ArgumentType::Characters | ArgumentType::Bearers, Value::List(elements)) => {
                return self.bind_targets(argument, elements);
            }
            (ArgumentType::Characters | ArgumentType::Bearers, Value::Handle { .. }) => {
                return self.bind_targets(argument, std::slice::from_ref(value));
            }
            (ArgumentType::Characters | ArgumentType::Bearers, Value::Map(empty)) => {
                return self
                    .bind_targets(argument, &[])
                    .map(|none| if empty.is_empty() { none } else { Err(out_of_reach()) });
            }
            (ArgumentType::Character, Value::Handle { key: key @ Key::Character(_) }) => {
                self.reaches(*key)
            }
            (ArgumentType::Instance, Value::Handle { key: key @ Key::Effect(_) }) => {
                self.reaches(*key)
            }
            (ArgumentType::Item, Value::Handle { key: Key::Item(item) }) => {
                self.may_handle(argument, *item)
            }
            (ArgumentType::Player, Value::Handle { key: Key::Player(player) }) => {
                self.players_within_reach().contains(player)
            }
            (ArgumentType::Pairs, Value::Map(_)) => true,
            _ => false,
        };
        Ok(if is_valid {
            Ok(Bound { value: value.clone(), is_exact: true })
        } else {
            Err(out_of_reach())
        })
    }

    fn reaches(&self, key: Key) -> bool {
        let bearer = match key {
            Key::Character(id) => Some(Bearer::Character(id)),
            Key::Item(id) => Some(Bearer::Item(id)),
            Key::Effect(id) => self.read(id, |effect| effect.bearer).ok(),
            _ => None,
        };
        let reaches = self.reach();
        bearer.is_some_and(|bearer| self.realm().carrier(bearer).is_some_and(reaches))
    }

    pub(super) fn bind_text(
        &self,
        argument: &Argument,
        text: &str,
        holder: Option<CharacterId>,
    ) -> Binding {
        let found = match argument.kind {
            ArgumentType::Text => exact(Ok(Value::text(text))),
            ArgumentType::Name => exact(words::valid_name(unquote(text)).map(Value::text)),
            ArgumentType::Number | ArgumentType::Integer => {
                exact(read_number(argument, unquote(text)))
            }
            ArgumentType::Pairs => exact(read_pairs(text)),
            ArgumentType::Duration => self.read_duration(argument, unquote(text)),
            ArgumentType::Character => handle(self.match_character(text)),
            ArgumentType::Player => handle(self.match_player(text)),
            ArgumentType::Item => handle(self.read_item(argument, text, holder)?),
            ArgumentType::Instance => Err(out_of_reach()),
            ArgumentType::Definition(Kind::Effect) if argument.improvised => {
                self.match_any_effect(text)
            }
            ArgumentType::Definition(kind) => self
                .match_definition(kind, text)
                .map(|(id, is_exact)| (Value::Text(id.0), is_exact)),
            ArgumentType::Choice => read_choice(argument, unquote(text), self.options(argument)?),
            ArgumentType::Characters | ArgumentType::Bearers => {
                let names =
                    text.split([',', '，', '、']).map(str::trim).filter(|name| !name.is_empty());
                let names: Vec<Value> = names.map(Value::text).collect();
                if !names.is_empty() {
                    return self.bind_targets(argument, &names);
                }
                Err(Miss::Invalid("Name at least one target.".into()))
            }
        };
        Ok(found.map(|(value, is_exact)| Bound { value, is_exact }))
    }

    /// Each target counts once, in the order given.
    fn bind_targets(&self, argument: &Argument, elements: &[Value]) -> Binding {
        let (mut targets, mut is_exact) = (indexmap::IndexSet::<Key>::new(), true);
        for (position, element) in elements.iter().enumerate() {
            let found = match element {
                Value::Text(name) => self.match_targets(argument, name)?,
                Value::Handle { key: key @ Key::Character(_) } if self.reaches(*key) => {
                    Ok((vec![*key], true))
                }
                Value::Handle { key: key @ Key::Item(_) }
                    if argument.kind == ArgumentType::Bearers && self.reaches(*key) =>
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
        Ok(Ok(Bound {
            value: Value::List(targets.into_iter().map(Value::handle).collect()),
            is_exact,
        }))
    }

    /// A character's exact name, `all`, a group that a rule knows, an item, and last a prefix.
    fn match_targets(&self, argument: &Argument, name: &str) -> Result<Found<Vec<Key>>> {
        let character =
            self.match_character(name).map(|(id, is_exact)| (vec![id.into()], is_exact));
        if matches!(character, Ok((_, true))) {
            return Ok(character);
        }
        let group = match words::fold(name).as_str() {
            "all" | "everyone" => Some(
                self.reachable(usize::MAX).into_iter().filter(|&id| self.is_alive(id)).collect(),
            ),
            _ => self.group_called(unquote(name))?,
        };
        let owned =
            self.possessive(unquote(name)).filter(|_| argument.kind == ArgumentType::Bearers);
        Ok(match (group, owned) {
            (Some(members), _) if members.is_empty() => {
                Err(Miss::Invalid("There is nobody here.".into()))
            }
            (Some(members), _) => Ok((members.into_iter().map(Key::from).collect(), true)),
            (None, Some((items, rest))) if character.is_err() => self
                .match_item(rest, &items, "of theirs")
                .map(|(id, is_exact)| (vec![id.into()], is_exact)),
            _ => character,
        })
    }

    fn read_item(
        &self,
        argument: &Argument,
        text: &str,
        holder: Option<CharacterId>,
    ) -> Result<Found<ItemId>> {
        // Of stacks with one name, those that the command offers come first.
        let offered = if matches!(argument.choices, Choices::Any) {
            Vec::new()
        } else {
            self.options(argument)?
        };
        let among = |mut items: Vec<ItemId>, text, place| {
            items.retain(|&item| self.may_handle(argument, item));
            items.sort_by_key(|&item| {
                !offered.iter().any(|(_, value)| *value == Value::handle(item))
            });
            self.match_item(text, &items, place)
        };
        let nearest = self.actor().or(holder).filter(|_| !argument.in_place);
        let own = nearest.map(|owner| {
            among(self.list(|realm| realm.index().items_of(owner).collect()), text, "")
        });
        if let Some(found @ Ok((_, true))) = own {
            return Ok(found);
        }
        let place = if argument.in_place { "here" } else { "at hand" };
        Ok(
            match (
                among(self.items_within_reach(argument), text, place),
                self.possessive(unquote(text)),
            ) {
                (Err(Miss::Unknown { .. }), Some((items, rest))) => among(items, rest, place),
                (found, _) => found,
            },
        )
    }

    /// The duration in the form that the Lua API takes.
    fn read_duration(&self, argument: &Argument, text: &str) -> Found<Value> {
        let parsed = if argument.signed {
            Duration::parse_signed(text)
        } else {
            text.parse().map(|duration| (false, duration))
        };
        let (duration, is_exact) = match parsed.map_err(Miss::Invalid)? {
            (true, duration) => (format!("-{duration}"), true),
            (false, Duration::Until(edge, name)) => {
                let until = |id: i64| Duration::Until(edge, format!("#{id}")).to_string();
                let is_numbered =
                    name.starts_with('#') && self.caller().is_ok_and(|caller| caller.pressed);
                match self.match_character(&name) {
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
                    Err(miss) => return Err(miss),
                }
            }
            (false, duration) => (duration.to_string(), true),
        };
        Ok((Value::text(duration), is_exact))
    }

    pub(super) fn arguments_table(&self, command: &CommandDef, bound: &Data) -> Result<Table> {
        let table = self.lua().create_table()?;
        let no_pairs = Value::Map(Data::default());
        for argument in &command.args {
            if let Some(value) = bound
                .get(&argument.name)
                .or((argument.kind == ArgumentType::Pairs).then_some(&no_pairs))
            {
                table
                    .raw_set(argument.name.as_str(), self.argument_to_lua(argument.kind, value)?)?;
            }
        }
        Ok(table)
    }

    fn argument_to_lua(&self, kind: ArgumentType, value: &Value) -> Result<LuaValue> {
        let converted = match (kind, value) {
            (ArgumentType::Definition(kind), Value::Text(id)) => {
                return self.definition(kind, &DefId(id.clone())).map(LuaValue::Table);
            }
            (ArgumentType::Definition(_), Value::Map(own)) => {
                return self.improvised_definition(own).map(LuaValue::Table);
            }
            _ => self.to_lua(Some(value))?,
        };
        // These are the command's own, for its `before` hooks to change.
        converted.as_table().inspect(|table| table.set_readonly(false));
        Ok(converted)
    }
}

fn out_of_reach() -> Miss {
    Miss::Invalid("That choice is no longer open to you.".into())
}

fn read_number(argument: &Argument, text: &str) -> std::result::Result<Value, String> {
    let (name, most) = (argument.name.to_uppercase(), limits::NUMBER as f64);
    let (min, max) = (argument.min.unwrap_or(-most), argument.max.unwrap_or(most));
    let quoted = words::quote(text);
    match words::number(text) {
        None => Err(format!("{name} must be a number, and {quoted} is not one.")),
        Some(number) if argument.kind == ArgumentType::Integer && number.fract() != 0.0 => {
            Err(format!("{name} must be a whole number, not {quoted}."))
        }
        Some(number) if number < min => {
            Err(format!("{name} must be at least {min}, not {quoted}."))
        }
        Some(number) if number > max => Err(format!("{name} must be at most {max}, not {quoted}.")),
        Some(number) => Ok(Value::Number(number)),
    }
}

fn read_pairs(text: &str) -> std::result::Result<Value, String> {
    let mut pairs = Data::default();
    for word in tokens::tokenize(text).into_iter().map(|span| &text[span]) {
        let (name, value) = tokens::pair(word)
            .ok_or_else(|| format!("{} is not of the form NAME=VALUE.", words::quote(word)))?;
        let name = name.to_lowercase();
        if value.is_empty() {
            return Err(format!("{name}= needs a value after it."));
        }
        if pairs.get(&name).is_some() {
            return Err(format!("{name} is given twice."));
        }
        pairs.set(
            &name,
            Some(words::number(value).map_or_else(|| Value::text(value), Value::Number)),
        );
    }
    Ok(Value::Map(pairs))
}

fn read_choice(argument: &Argument, typed: &str, options: Vec<(String, Value)>) -> Found<Value> {
    let names = options.iter().flat_map(|option| {
        let id = if let Value::Text(id) = &option.1 { id.rsplit(':').next() } else { None };
        [option.0.as_str()].into_iter().chain(id).map(move |name| (name, option))
    });
    let matches = words::best_matches(typed, names).ok_or_else(|| {
        let among = options.iter().map(|(label, _)| label.clone()).collect();
        Miss::Unknown { what: argument.name.clone(), typed: typed.to_owned(), among }
    })?;
    single(typed, matches, |&option| option.clone())
        .map(|(option, is_exact)| (option.1.clone(), is_exact))
}
