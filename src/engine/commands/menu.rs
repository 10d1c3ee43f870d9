//! A world's commands as a platform's menu lists them.

use crate::engine::state::Game;
use crate::message::{Phrase, phrase, translatable};
use crate::protocol::{InputKind, MenuArgument, MenuEntry};
use crate::rules::{Argument, ArgumentType, Choices, Prompt, Who};

pub fn menu(game: &Game) -> Vec<MenuEntry> {
    let listed = game.rules.commands.values();
    let listed = listed.filter(|command| !command.common.hidden && !command.is_shadowed);
    let entries = listed.map(|command| MenuEntry {
        verb: command.verb().to_owned(),
        description: Phrase::term(command.common.description.as_deref().unwrap_or_default()),
        is_for_admins: matches!(command.who, Who::Admin | Who::Moderator)
            || (command.who == Who::Gm && !game.policy.has_gms()),
        is_for_tables: game.policy.has_group_chat(),
        parent: command.subcommand_of.clone(),
        arguments: command.args.iter().filter_map(menu_argument).collect(),
    });
    entries.collect()
}

/// None for an argument that only a button can give.
fn menu_argument(argument: &Argument) -> Option<MenuArgument> {
    let is_free = matches!(argument.choices, Choices::Any);
    let (input, hint) = match argument.kind {
        ArgumentType::Instance => return None,
        ArgumentType::Integer => (InputKind::Integer, translatable!("A whole number")),
        ArgumentType::Number => (InputKind::Number, translatable!("A number")),
        ArgumentType::Dice => (InputKind::Text, translatable!("A number, or dice such as 2d6+3")),
        ArgumentType::Paste => (InputKind::Paste, ""),
        ArgumentType::Flag => (InputKind::Flag, ""),
        ArgumentType::Pairs => (InputKind::Text, translatable!("NAME=VALUE, as many as you need")),
        ArgumentType::Duration if is_free => {
            (InputKind::Text, translatable!("Such as 3 rounds, 10m or forever"))
        }
        ArgumentType::Text | ArgumentType::Name if is_free => (InputKind::Text, ""),
        ArgumentType::Characters | ArgumentType::Bearers => {
            (InputKind::Suggested, translatable!("Names with commas between them, or all"))
        }
        _ => (InputKind::Suggested, ""),
    };
    let described = match (&argument.description, &argument.prompt) {
        (Some(text), _) | (_, Some(Prompt::Fixed(text))) => Some(text),
        _ => None,
    };
    let description = match (described, hint) {
        (Some(described), _) => Phrase::term(&**described),
        (None, "") => phrase!("The {name}", name = Phrase::term(&*argument.name)),
        (None, hint) => Phrase::term(hint),
    };
    // A paste is better left out of a menu's one line, and asked for.
    let is_required = !argument.optional && input != InputKind::Paste;
    Some(MenuArgument { name: argument.name.clone(), description, input, is_required })
}
