//! Running a command's scripts: for its sender, for another command, or for a table's board.

use super::crowds::{self, Crowd, Rest};
use super::{auditing, bind, gate, interception, split};
use crate::engine::mechanics::{consequences, hooks, messages, undo, vault};
use crate::engine::state::{Arg, Draft, Error, Game, Result, Role, decline, misuse};
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::protocol::{Refusal, Reply};
use crate::rules::{CommandDef, Hook, ScriptValue};
use crate::world::{Data, DefId, TimerId, Value};

/// A command's arguments: as they were typed, or as a button holds them.
pub enum Supplied<'a> {
    Typed(&'a str),
    Stored(Data),
}

pub fn run(game: &Game, command: &CommandDef, supplied: Supplied) -> Result<()> {
    let typed = game.step().typed_length;
    check_length(typed, command.takes_paste())?;
    set_command(game, Some(command.common.id.clone()));
    if let Some(objection) = gate::check(game, command)? {
        return gate::object(game, objection);
    }
    vault::require(game, command)?;
    run_guards(game, Hook::BeforeCommand)?;
    let supplied = match supplied {
        Supplied::Typed(text) => split::arguments(game, command, text)?,
        Supplied::Stored(args) => args,
    };
    let bound = bind::bind_all(game, command, &supplied)?;
    auditing::around(game, command, &bound, || start(game, command, &bound))?;
    run_guards(game, Hook::AfterCommand)?;
    // Nothing may be made final that is about to be tried again.
    if game.step().wanted.is_some() { Ok(()) } else { conclude(game, command.verb()) }
}

/// Runs all of a command, or for a crowd its first page.
fn start(game: &Game, command: &CommandDef, bound: &Data) -> Result<()> {
    let Some((page, crowd)) = crowds::first_page(game, command, bound, limits::TARGETS_PER_PAGE)
    else {
        return run_scripts(game, command, bound, true).map(drop);
    };
    if interception::sees_arguments(game, command)? {
        let whole = crowds::with_everyone(game, command, bound.clone());
        return run_scripts(game, command, &whole, true).map(drop);
    }
    let (caller, id) = (game.caller()?, TimerId(game.new_id()?));
    run_page(game, command, &page, &crowd, true)?;
    game.step().outcome.result = Ok(Reply::Page { is_last: false });
    let more = phrase!("That is a crowd, so it takes a while. You will be told when it is done.");
    messages::reply_privately(game, more.into())?;
    let (command, args) = (command.common.id.clone(), bound.clone());
    Rest { command, is_admin: caller.is_admin, args, crowd }.store(game, id, caller.player)
}

/// Only the first page `is_asked` for, and so has the price.
pub fn run_page(
    game: &Game,
    command: &CommandDef,
    args: &Data,
    rest: &Crowd,
    is_asked: bool,
) -> Result<()> {
    set_command(game, Some(command.common.id.clone()));
    set_targets_left(game, Some(rest.left));
    let amended = game.step().amendments.len();
    run_scripts(game, command, args, is_asked)?;
    let step = &mut *game.step();
    // A page that runs as due work could do neither.
    match step.wanted.take().is_some() || step.amendments.len() > amended {
        true => Err(misuse(format!(
            "{} is paged, so it can neither read the history nor change an account",
            command.common.id
        ))),
        false => Ok(()),
    }
}

pub fn check_length(typed: usize, may_be_paste: bool) -> Result<()> {
    let (most, paste) = (limits::INPUT_CHARS, limits::PASTE_CHARS);
    match typed > if may_be_paste { paste } else { most } {
        true => Err(decline(phrase!(
            "That is too long: a line has at most {most} characters. A paste may have {paste}.",
            most,
            paste
        ))),
        false => Ok(()),
    }
}

/// At a table, makes all that has been done one thing to undo.
pub fn conclude(game: &Game, verb: &str) -> Result<()> {
    consequences::follow(game)?;
    if game.policy.controls_time() {
        game.step().has_changed_table = undo::remember(game, verb)?;
    }
    Ok(())
}

/// Runs a command inside another, and returns its result. It passes the gate as if it were typed.
pub fn call(game: &Game, command: &CommandDef, supplied: &Data) -> Result<Option<ScriptValue>> {
    let (start, outer) = (game.checkpoint(), set_command(game, Some(command.common.id.clone())));
    let targets_left = set_targets_left(game, None);
    let result = gate::check(game, command).and_then(|objection| match objection {
        Some(objection) => Err(objection.refusal(game)),
        None => vault::require(game, command).and_then(|()| {
            run_guards(game, Hook::BeforeCommand)?;
            let bound = bind_unasked(game, command, supplied)?;
            run_scripts(game, command, &crowds::with_everyone(game, command, bound), true)
        }),
    });
    set_command(game, outer);
    set_targets_left(game, targets_left);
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
        .and_then(|bound| run_scripts(game, command, &bound, false))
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

fn set_targets_left(game: &Game, left: Option<usize>) -> Option<usize> {
    std::mem::replace(&mut game.step().caller.as_mut()?.targets_left, left)
}

fn run_guards(game: &Game, hook: Hook) -> Result<()> {
    let mut scripts = game.rules.rule_hooks(hook);
    scripts
        .try_for_each(|script| hooks::run_as(game, script, Role::Guard, &[Arg::Context]).map(drop))
}

/// Only what somebody has asked for can be intercepted, or has a price.
fn run_scripts(
    game: &Game,
    command: &CommandDef,
    bound: &Data,
    is_asked: bool,
) -> Result<Option<ScriptValue>> {
    let length = |value: &Value| if let Value::List(list) = value { list.len() } else { 0 };
    let targets: usize = bound.iter().map(|(_, value)| length(value)).sum();
    let role = Role::Command(1 + (targets / limits::TARGETS_PER_BUDGET) as u64);
    let mut arguments = game.scripts.arguments(game, command, bound)?;
    if is_asked {
        arguments = interception::admit(game, command, arguments)?;
    }
    let (start, mut result) = (game.checkpoint(), None);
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
        "{command} failed because of a fault in its script. Nothing was changed.",
        command = Phrase::verb(command.verb())
    );
    Error::refused(Refusal::Fault, text)
}
