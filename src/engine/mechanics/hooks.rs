//! Running a pack's function: its checkpoint, its budget, and what comes of its failing.

use super::trace;
use crate::engine::state::{
    Arg, CalledFor, EffectRef, Error, Game, LiveRealm, Result, Role, SetAside,
};
use crate::message::{Phrase, phrase};
use crate::protocol::Refusal;
use crate::rules::{Amount, Hook, Overrun, Script};
use crate::world::{CharacterId, Key};

/// Runs `body`, which takes `script` and `args` through the seam. The result is `None` if a record
/// among the arguments is gone, if the script is set aside, or if it fails, in which case it is
/// undone and reported. An error means that an outer script is to blame, or that a command or a
/// guard refused.
#[inline]
pub fn call<T>(
    game: &Game,
    script: &Script,
    role: Role,
    args: &[Arg],
    body: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    let is_there = |arg: &Arg| match *arg {
        Arg::Effect(EffectRef { reached: Some(id), .. }) if !game.is_alive(id) => false,
        _ => arg.key().is_none_or(|key| game.is_readable(key)),
    };
    if !args.iter().all(is_there) {
        return Ok(None);
    }
    let has_failures = !game.live().failures.is_empty();
    if has_failures && is_set_aside(game, script, args) {
        return Ok(None);
    }
    game.rules.sandbox.meter.charge(1)?;
    let start = game.checkpoint();
    let (result, is_to_blame) = within_budget(game, script, role, args, body)?;
    match result {
        Ok(value) => {
            if has_failures {
                let subject = subject(game, args);
                game.live().failures.count_success(script, subject);
            }
            Ok(Some(value))
        }
        Err(error) => {
            game.roll_back(start);
            fail(game, script, role, args, error, is_to_blame).map(|()| None)
        }
    }
}

/// Reports a script's failure, or else passes it on.
#[cold]
fn fail(
    game: &Game,
    script: &Script,
    role: Role,
    args: &[Arg],
    error: Error,
    is_to_blame: bool,
) -> Result<()> {
    let may_refuse = matches!(role, Role::Command(_) | Role::Guard);
    if !is_to_blame || (may_refuse && error.refusal().is_some()) {
        return Err(error);
    }
    report_failure(game, script, role, args, &error);
    if error.overrun() == Some(Overrun::Command) {
        return Err(Error::refused(Refusal::Fault, too_long()));
    }
    Ok(())
}

pub fn too_long() -> Phrase {
    phrase!("That takes too long, so nothing was changed. Try less of it at once.")
}

/// Returns what the script came to, and whether a failure would be its own.
#[inline]
fn within_budget<T>(
    game: &Game,
    script: &Script,
    role: Role,
    args: &[Arg],
    body: impl FnOnce() -> Result<T>,
) -> Result<(Result<T>, bool)> {
    let (sandbox, meter) = (&game.rules.sandbox, &*game.rules.sandbox.meter);
    let effect = if let [Arg::Effect(own), ..] = args { Some(*own) } else { None };
    // What only reads runs too often to be worth a line.
    let is_traced = role != Role::ReadOnly && game.step().watched.traces;
    if is_traced {
        trace::call(game, script, effect);
    }
    let (depth, is_root) = game.step().stack.push(script, role, effect, meter)?;
    let shares = if let Role::Command(shares) = role { Some(shares) } else { None };
    let outer_budget = is_root.then(|| sandbox.open_budget(shares.unwrap_or(1)));
    let begins_command = depth == 0 && shares.is_some();
    if begins_command {
        meter.limit_command(shares);
    }

    let caller = game.stopwatch.borrow_mut().run_for(Some(script.id));
    let mut result = body();
    // Between the hooks of a cycle it runs on, which saves reading the clock.
    if depth > 0 {
        game.stopwatch.borrow_mut().run_for(caller);
    }

    let mut is_to_blame = true;
    if let Some(overrun) = meter.overrun() {
        // A `pcall` may have hidden the overrun behind a result or another error.
        let reported = result.err().filter(|error| error.overrun() == Some(overrun));
        result = Err(reported.unwrap_or(Error::Overrun(overrun)));
        is_to_blame = game.step().stack.takes_blame(overrun, depth, meter);
    }
    if is_traced {
        trace::finish(game, result.as_ref().err());
    }
    game.step().stack.unwind_to(depth);
    if begins_command {
        meter.limit_command(None);
    }
    if let Some(outer_budget) = outer_budget {
        sandbox.close_budget(outer_budget);
    }
    Ok((result, is_to_blame))
}

/// What a failure is counted against: the first record among the arguments, or the caller.
fn subject(game: &Game, args: &[Arg]) -> CalledFor {
    let record = args.iter().find_map(|arg| match arg {
        Arg::Effect(EffectRef { reached: Some(id), .. }) => Some((*id).into()),
        Arg::Context => game.caller().ok().map(|caller| caller.player.into()),
        other => other.key(),
    });
    let owner = match record {
        Some(Key::Effect(id)) => game.read_effect(id, |effect| effect.bearer.into()).ok(),
        _ => None,
    };
    CalledFor { record, owner: owner.or(record) }
}

fn is_set_aside(game: &Game, script: &Script, args: &[Arg]) -> bool {
    let subject = subject(game, args);
    game.live().failures.set_aside(script, subject).is_some()
}

fn report_failure(game: &Game, script: &Script, role: Role, args: &[Arg], error: &Error) {
    let (mut problem, is_out_of_memory) = match error {
        Error::Script(error) => (script.problem_from(error), error.is_out_of_memory()),
        other => (script.problem(other.to_string()), false),
    };
    if error.refusal().is_some() {
        problem.cause += " (Only a command can be refused, so this hook was undone instead.)";
    }
    game.report(problem);
    game.stopwatch.borrow_mut().count_error(script.id);
    if is_out_of_memory {
        game.rules.sandbox.collect_garbage();
    }
    // Setting a command aside would let one odd input take it from its player.
    if matches!(role, Role::Command(_)) {
        return;
    }
    let (subject, is_overrun) =
        (subject(game, args), is_out_of_memory || error.overrun().is_some());
    let set_aside = {
        let LiveRealm { failures, realm, .. } = &mut *game.live();
        failures.count_failure(script, subject, is_overrun, |key| realm.contains(key))
    };
    let scope = match set_aside {
        Some(SetAside::ForRecord(key)) => format!(", for {} alone", trace::called(game, key)),
        Some(SetAside::InRealm) => String::new(),
        None => return,
    };
    let key = &script.key;
    game.report(
        script
            .problem(format!("{key} keeps failing, and is set aside until the next reload{scope}")),
    );
}

/// Calls one script for what it does. Returns whether it ran to its end.
pub fn run_as(game: &Game, script: &Script, role: Role, args: &[Arg]) -> Result<bool> {
    call(game, script, role, args, || game.scripts.run(game, script, args)).map(|ran| ran.is_some())
}

pub fn run<'a>(
    game: &Game,
    scripts: impl IntoIterator<Item = &'a Script>,
    args: &[Arg],
) -> Result<()> {
    scripts.into_iter().try_for_each(|script| run_as(game, script, Role::Hook, args).map(drop))
}

/// What a read-only function gives, unless it fails or gives nil.
pub fn number(game: &Game, script: &Script, args: &[Arg]) -> Result<Option<f64>> {
    call(game, script, Role::ReadOnly, args, || game.scripts.number(game, script, args))
        .map(Option::flatten)
}

pub fn amount(game: &Game, amount: &Amount, args: &[Arg]) -> Result<Option<f64>> {
    match amount {
        Amount::Fixed(amount) => Ok(Some(*amount)),
        Amount::Computed(script) => number(game, script, args),
    }
}

pub fn run_rules(game: &Game, hook: Hook, args: &[Arg]) -> Result<()> {
    run(game, game.rules.rule_hooks(hook), args)
}

/// A hook of the character's own definition, then the same hook of the rules.
pub fn of_creature(game: &Game, id: CharacterId, hook: Hook) -> impl Iterator<Item = &Script> {
    let def = game.read(id, |character| game.rules.creatures.get(character.def.as_ref()?));
    let own = def.ok().flatten().into_iter().flat_map(move |def| def.common.hooks.get(hook));
    own.chain(game.rules.rule_hooks(hook))
}
