//! Running a command's scripts: for its sender, for another command, or for a table's board.

use super::{bind, gate, split};
use crate::engine::mechanics::{history, hooks};
use crate::engine::state::{Arg, Draft, Error, Game, Result, Role, misuse};
use crate::limits;
use crate::message::phrase;
use crate::protocol::Refusal;
use crate::rules::{CommandDef, Hook, ScriptValue};
use crate::world::{Data, DefId, Value};

/// A command's arguments: as they were typed, or as a button holds them.
pub enum Supplied<'a> {
    Typed(&'a str),
    Stored(Data),
}

pub fn run(game: &Game, command: &CommandDef, supplied: Supplied) -> Result<()> {
    set_command(game, Some(command.common.id.clone()));
    if let Some(objection) = gate::check(game, command)? {
        return gate::object(game, objection);
    }
    run_guards(game, Hook::BeforeCommand)?;
    let supplied = match supplied {
        Supplied::Typed(text) => split::arguments(game, command, text)?,
        Supplied::Stored(args) => args,
    };
    run_scripts(game, command, bind::bind_all(game, command, &supplied)?)?;
    run_guards(game, Hook::AfterCommand)?;
    if game.policy.controls_time() {
        game.step().has_changed_table = history::remember(game, command);
    }
    Ok(())
}

/// Runs a command inside another, and returns its result. It passes the gate as if it were typed.
pub fn call(game: &Game, command: &CommandDef, supplied: &Data) -> Result<Option<ScriptValue>> {
    let (start, outer) = (game.checkpoint(), set_command(game, Some(command.common.id.clone())));
    let result = gate::check(game, command).and_then(|objection| match objection {
        Some(objection) => Err(objection.refusal(game)),
        None => run_guards(game, Hook::BeforeCommand)
            .and_then(|()| run_scripts(game, command, bind_unasked(game, command, supplied)?)),
    });
    set_command(game, outer);
    result.inspect_err(|_| game.roll_back(start))
}

/// A picker's button would run the called command without its caller, so none is offered.
fn bind_unasked(game: &Game, command: &CommandDef, supplied: &Data) -> Result<Data> {
    let mut required = command.args.iter().filter(|own| !own.optional && own.default.is_none());
    if let Some(missing) = required.find(|own| supplied.get(&own.name).is_none()) {
        return Err(misuse(format!("{} needs the argument {}", command.verb(), missing.name)));
    }
    bind::bind_all(game, command, supplied).map_err(|mut error| {
        if let Error::Refused(refused) = &mut error {
            refused.content.buttons.clear();
        }
        error
    })
}

/// The table's board as it stands. Nobody asked for it, so it changes nothing and says nothing else.
pub fn board(game: &Game) -> Option<Draft> {
    let command = game.rules.commands.values().rfind(|command| command.board)?;
    let (start, outer) = (game.checkpoint(), set_command(game, Some(command.common.id.clone())));
    let is_shown = bind::bind_all(game, command, &Data::EMPTY)
        .and_then(|bound| run_scripts(game, command, bound))
        .is_ok();
    let said = game.step().drafts.split_off(start.drafts);
    game.roll_back(start);
    set_command(game, outer);
    said.into_iter().find(|draft| is_shown && draft.content.is_board)
}

/// Sets `ctx.command`, and returns what it was.
fn set_command(game: &Game, command: Option<DefId>) -> Option<DefId> {
    std::mem::replace(&mut game.step().caller.as_mut()?.command, command)
}

fn run_guards(game: &Game, hook: Hook) -> Result<()> {
    let mut scripts = game.rules.rule_hooks(hook);
    scripts
        .try_for_each(|script| hooks::run_as(game, script, Role::Guard, &[Arg::Context]).map(drop))
}

fn run_scripts(game: &Game, command: &CommandDef, bound: Data) -> Result<Option<ScriptValue>> {
    let length = |value: &Value| if let Value::List(list) = value { list.len() } else { 0 };
    let targets: usize = bound.iter().map(|(_, value)| length(value)).sum();
    let role = Role::Command(1 + (targets / limits::TARGETS_PER_BUDGET) as u64);
    let (arguments, start) = (game.scripts.arguments(game, command, &bound)?, game.checkpoint());
    let mut result = None;
    for hook in [Hook::Before, Hook::Run, Hook::After] {
        for script in command.common.hooks.get(hook) {
            let args = [Arg::Context, Arg::Given(Some(&arguments)), Arg::Given(result.as_ref())];
            let args = &args[..if hook == Hook::After { 3 } else { 2 }];
            let returned =
                hooks::call(game, script, role, args, || game.scripts.result(game, script, args))?;
            let returned = returned.ok_or_else(|| fault(command))?;
            if hook == Hook::Run {
                result = returned.or(result);
            }
        }
    }
    if command.board
        && let Some(public) =
            game.step().drafts[start.drafts..].iter_mut().find(|draft| !draft.private)
    {
        public.content.is_board = true;
    }
    Ok(result)
}

fn fault(command: &CommandDef) -> Error {
    let text = phrase!(
        "/{verb} failed because of a fault in its script. Nothing was changed.",
        verb = command.verb()
    );
    Error::refused(Refusal::Fault, text)
}
