//! Asking for an argument that is missing or ambiguous: with buttons, or with a question.

use indexmap::IndexSet;

use super::miss::{Choice, Miss, unclear};
use super::{lookup, reach};
use crate::engine::mechanics::{buttons, hooks, typing};
use crate::engine::state::{Arg, ButtonDraft, Content, Error, Game, Result, Role, Statement};
use crate::limits;
use crate::message::{Phrase, phrase, words};
use crate::rules::{Argument, ArgumentType, Choices, CommandDef, Hook, Prompt};
use crate::world::{CharacterId, Data, Value};

/// What an argument could be, each with its label. In a crowd, `sought` says whom not to leave out.
pub fn options(game: &Game, argument: &Argument, sought: Option<&Value>) -> Result<Vec<Choice>> {
    Ok(match (&argument.choices, argument.kind) {
        (_, ArgumentType::Dice) => Vec::new(),
        (Choices::Fixed(words), _) => {
            words.iter().map(|word| (Phrase::term(&**word), Value::text(word))).collect()
        }
        (Choices::Computed(script), _) => {
            let choices = || game.scripts.choices(game, script);
            let outer = std::mem::replace(&mut game.step().sought, sought.cloned());
            let listed = hooks::call(game, script, Role::ReadOnly, &[Arg::Context], choices);
            game.step().sought = outer;
            let is_gm = game.caller()?.is_gm;
            let visible =
                |(label, value): (Statement, _)| Some((label.for_reader(is_gm)?.clone(), value));
            listed?.into_iter().flatten().filter_map(visible).collect()
        }
        (
            _,
            ArgumentType::Character
            | ArgumentType::Characters
            | ArgumentType::Bearers
            | ArgumentType::Person,
        ) => {
            let named = sought.map(|sought| reach::named(game, sought)).unwrap_or_default();
            let characters =
                reach::characters(game, limits::SUGGESTION_CANDIDATES).into_iter().chain(named);
            let characters =
                characters.collect::<IndexSet<_>>().into_iter().flat_map(|id| game.fetch(id));
            let living = characters.filter(|character| character.alive);
            living
                .map(|character| {
                    (lookup::character_label(game, &character), Value::handle(character.id))
                })
                .collect()
        }
        (_, ArgumentType::Item) => reach::items(game, argument)
            .into_iter()
            .map(|id| (lookup::item_label(game, id), Value::handle(id)))
            .collect(),
        (_, ArgumentType::Player) => {
            let players = reach::players(game).into_iter().flat_map(|id| game.fetch(id));
            players.map(|player| (player.name.into(), Value::handle(player.id))).collect()
        }
        (_, ArgumentType::Definition(kind)) => reach::definitions(game, kind)
            .into_iter()
            .map(|def| (Phrase::term(def.label()), Value::text(def.id.as_str())))
            .collect(),
        _ => Vec::new(),
    })
}

/// The members of a group such as a party, if some rule knows the name.
pub fn group_called(game: &Game, name: &str) -> Result<Option<Vec<CharacterId>>> {
    for script in game.rules.rule_hooks(Hook::Target) {
        let args = [Arg::Context, Arg::Word(name)];
        let members = hooks::call(game, script, Role::ReadOnly, &args, || {
            game.scripts.characters(game, script, &args)
        })?;
        if let Some(mut members) = members.flatten() {
            let reaches = reach::test(game);
            members.retain(|&member| game.read(member, &reaches).unwrap_or(false));
            return Ok(Some(members));
        }
    }
    Ok(None)
}

pub fn reject(
    game: &Game,
    command: &CommandDef,
    argument: &Argument,
    given: &Data,
    mut miss: Miss,
) -> Result<Error> {
    if let (Miss::Unknown { among, .. }, Choices::Computed(_), ArgumentType::Definition(_)) =
        (&mut miss, &argument.choices, argument.kind)
    {
        *among = options(game, argument, None)?
            .into_iter()
            .map(|(label, _)| typing::shown(game, &label))
            .collect();
    }
    let usage = command.usage();
    let is_option = |word: &str| word.starts_with(['-', '+']) || word.contains('=');
    let mut content = Content::from(match &miss {
        Miss::NoCharacter(typed) | Miss::Unknown { typed, .. }
            if let Some(word) = typed.split(' ').find(|it| is_option(it)) =>
        {
            phrase!(
                "I do not know what to do with {rest}. Use {usage}",
                rest = words::quote(word),
                usage
            )
        }
        Miss::NoCharacter(_) if command.args.iter().any(|own| own.keyword.is_some()) => {
            phrase!("{cause}\nUse {usage}", cause = miss.explain(game), usage)
        }
        _ => miss.explain(game),
    });
    if let Miss::Ambiguous { options, .. } = miss {
        content.buttons = choice_buttons(command, argument, given, options);
    }
    Ok(unclear(content))
}

pub fn ask_for(
    game: &Game,
    command: &CommandDef,
    argument: &Argument,
    given: &Data,
) -> Result<Error> {
    let options = options(game, argument, None)?;
    let (name, usage) = (argument.name.as_str(), command.usage());
    let is_typed = matches!(
        argument.kind,
        ArgumentType::Text
            | ArgumentType::Paste
            | ArgumentType::Name
            | ArgumentType::Number
            | ArgumentType::Integer
            | ArgumentType::Dice
            | ArgumentType::Duration
            | ArgumentType::Pairs
    );
    let prompt = match own_prompt(game, argument)? {
        _ if options.is_empty() && !is_typed => {
            let (name, command) = (Phrase::term(argument.singular()), Phrase::verb(command.verb()));
            phrase!("There is no {name} to choose for {command}.", name, command)
        }
        Some(prompt) => prompt,
        None if is_typed => phrase!(
            "Type the {name}, or the whole of {usage}",
            name = Phrase::term(name),
            usage = usage.clone()
        ),
        None => phrase!("Choose the {name}:", name = Phrase::term(name)),
    };
    let mut content = Content::from(match options.len().saturating_sub(limits::PICKER_BUTTONS) {
        0 => prompt,
        more => phrase!("{prompt}\nFor {more} more, type {usage}", prompt, more, usage),
    });
    content.buttons = choice_buttons(command, argument, given, options);
    if is_typed {
        let (command, args) = (command.common.id.clone(), given.clone());
        content.buttons.push(ButtonDraft {
            label: Phrase::default(),
            command,
            args,
            asks: Some(name.into()),
            select: None,
        });
    } else {
        content.buttons.extend(buttons::back(game));
    }
    Ok(unclear(content))
}

fn own_prompt(game: &Game, argument: &Argument) -> Result<Option<Phrase>> {
    Ok(match &argument.prompt {
        Some(Prompt::Computed(script)) => {
            let (args, is_gm) = ([Arg::Context], game.caller()?.is_gm);
            let word = || game.scripts.text(game, script, &args);
            let worded = hooks::call(game, script, Role::ReadOnly, &args, word)?;
            worded.and_then(|statement| statement.for_reader(is_gm).cloned())
        }
        Some(Prompt::Fixed(prompt)) => Some(Phrase::term(&**prompt)),
        None => None,
    })
}

fn choice_buttons(
    command: &CommandDef,
    argument: &Argument,
    given: &Data,
    options: Vec<Choice>,
) -> Vec<ButtonDraft> {
    let mut seen = rustc_hash::FxHashMap::<String, usize>::default();
    let drafts = options.into_iter().take(limits::PICKER_BUTTONS).map(|(label, value)| {
        let mut args = given.clone();
        args.set(&argument.name, Some(value));
        let repeats = seen.entry(label.to_string()).and_modify(|count| *count += 1).or_insert(1);
        let label = if *repeats > 1 {
            phrase!("{label} ({repeats})", label, repeats = *repeats)
        } else {
            label
        };
        ButtonDraft { label, command: command.common.id.clone(), args, asks: None, select: None }
    });
    drafts.collect()
}
