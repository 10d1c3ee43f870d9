//! A world's commands as a platform's menu lists them.

use crate::engine::state::Game;
use crate::protocol::{InputKind, MenuArgument, MenuEntry};
use crate::rules::{Argument, ArgumentType, Choices, Who};

pub fn menu(game: &Game) -> Vec<MenuEntry> {
    let listed = game.rules.commands.values();
    let listed = listed.filter(|command| !command.hidden && !command.is_shadowed);
    let entries = listed.map(|command| MenuEntry {
        verb: command.verb().to_owned(),
        description: command.common.description.clone().unwrap_or_default(),
        is_for_admins: command.who == Who::Admin
            || (command.who == Who::Gm && !game.policy.has_gms()),
        arguments: command.args.iter().filter_map(menu_argument).collect(),
    });
    entries.collect()
}

/// None for an argument that only a button can give.
fn menu_argument(argument: &Argument) -> Option<MenuArgument> {
    let is_free = matches!(argument.choices, Choices::Any);
    let (input, hint) = match argument.kind {
        ArgumentType::Instance => return None,
        ArgumentType::Integer => (InputKind::Integer, "A whole number"),
        ArgumentType::Number => (InputKind::Number, "A number"),
        ArgumentType::Pairs => (InputKind::Text, "NAME=VALUE, as many as you need"),
        ArgumentType::Duration if is_free => (InputKind::Text, "Such as 3 rounds, 10m or forever"),
        ArgumentType::Text | ArgumentType::Name if is_free => (InputKind::Text, ""),
        ArgumentType::Characters | ArgumentType::Bearers => {
            (InputKind::Suggested, "Names with commas between them, or all")
        }
        _ => (InputKind::Suggested, ""),
    };
    let described = argument.description.as_ref().or(argument.prompt.as_ref());
    let description = match (described, hint) {
        (Some(described), _) => described.clone(),
        (None, "") => format!("The {}", argument.name),
        (None, hint) => hint.to_owned(),
    };
    let is_required = !argument.optional;
    Some(MenuArgument { name: argument.name.clone(), description, input, is_required })
}
