//! Between a command's arguments being read and its scripts: `on_command`, and its price.

use super::reach;
use crate::engine::mechanics::costs::Priced;
use crate::engine::mechanics::{consequences, hooks, present};
use crate::engine::state::{Arg, Game, Result, Role};
use crate::rules::{Amount, CommandDef, Hindrance, Hook, Script, ScriptValue};
use crate::world::CharacterId;

/// Returns the arguments as the hooks have left them, or refuses.
pub fn admit(game: &Game, command: &CommandDef, mut arguments: ScriptValue) -> Result<ScriptValue> {
    let actor = actor_of(game, command, &arguments)?;
    if let Some(actor) = actor {
        for (effect, script) in present::hooks_of(game, actor.into(), Hook::Command)? {
            // Unless it names a command, an effect has no more say in it than through `blocks`.
            if wants(script, command, command.is_hindered_by(Hindrance::Blocked)) {
                show(game, script, &[Arg::Effect(effect), actor.into()], &mut arguments)?;
            }
        }
    }
    for script in game.rules.rule_hooks(Hook::Command).filter(|it| wants(it, command, true)) {
        show(game, script, &[], &mut arguments)?;
    }
    if let Some(actor) = actor.filter(|&actor| game.exists(actor)) {
        let args = [Arg::Context, Arg::Given(Some(&arguments))];
        Priced::from(command).pay(game, actor, |_| actor.into(), &args)?;
        consequences::follow(game)?;
    }
    Ok(arguments)
}

/// Whether `admit` would show the arguments to any script, which then has to see all the targets.
pub fn sees_arguments(game: &Game, command: &CommandDef) -> Result<bool> {
    let of_actor = |actor: CharacterId| present::hooks_of(game, actor.into(), Hook::Command);
    let of_effects = reach::actor(game).map(of_actor).transpose()?.unwrap_or_default();
    let is_blockable = command.is_hindered_by(Hindrance::Blocked);
    Ok(command.actor.is_some()
        || command.price.cost.iter().any(|(_, cost)| matches!(cost, Amount::Computed(_)))
        || of_effects.iter().any(|(_, script)| wants(script, command, is_blockable))
        || game.rules.rule_hooks(Hook::Command).any(|script| wants(script, command, true)))
}

fn actor_of(
    game: &Game,
    command: &CommandDef,
    arguments: &ScriptValue,
) -> Result<Option<CharacterId>> {
    let Some(script) = &command.actor else { return Ok(reach::actor(game)) };
    let args = [Arg::Context, Arg::Given(Some(arguments))];
    let ask = || game.scripts.character(game, script, &args);
    Ok(hooks::call(game, script, Role::ReadOnly, &args, ask)?
        .flatten()
        .or_else(|| reach::actor(game)))
}

fn wants(script: &Script, command: &CommandDef, by_default: bool) -> bool {
    if script.interest.commands.is_empty() {
        by_default
    } else {
        script.interest.names_command(command)
    }
}

/// The hook gets a copy, so that its changes are undone with it if it fails.
fn show(game: &Game, script: &Script, first: &[Arg], arguments: &mut ScriptValue) -> Result<()> {
    let copy = game.scripts.copy(game, arguments)?;
    let args = [first, &[Arg::Context, Arg::Given(Some(&copy))]].concat();
    if hooks::run_as(game, script, Role::Guard, &args)? {
        *arguments = copy;
    }
    Ok(())
}
