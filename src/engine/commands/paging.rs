//! The later pages of a command for a crowd, which run as due work.

use super::crowds::{Rest, with_targets};
use super::{handling, running};
use crate::engine::mechanics::messages;
use crate::engine::state::{Draft, Error, Game, Result, decline};
use crate::limits;
use crate::message::{Importance, Phrase, phrase};
use crate::protocol::{Refusal, Reply, Sender};
use crate::rules::{Argument, CommandDef, Kind};
use crate::world::{Key, Timer, Work};

/// The rest of a command, if that is the next thing due.
pub fn due(game: &Game) -> Option<Timer> {
    let (_, Work::Page(id)) = game.realm().index().next_due()? else { return None };
    game.fetch(id).ok()
}

/// Runs the next page. If that fails it is undone, and the command ends. Its caller is told of
/// either end.
pub fn go_on(game: &Game, timer: &Timer) -> Result<()> {
    game.realm_mut().delete(timer.id);
    let (Key::Player(player), mut rest) = (timer.owner, Rest::read(timer)?) else { return Ok(()) };
    let (own, left) = (game.fetch(player)?, rest.crowd.left);
    let sender = Sender { user: own.user, name: own.name, is_admin: rest.is_admin };
    handling::set_caller(game, player, &sender, false)?;
    let start = game.checkpoint();
    let ran = next_page(game, &mut rest).inspect_err(|_| game.roll_back(start));
    messages::drop_replies(game);
    let is_last = ran.is_err() || rest.crowd.left == 0;
    let why = |error: &Error| error.refusal().map_or(Refusal::Fault, |refused| refused.why);
    game.step().outcome.result = ran.as_ref().map(|()| Reply::Page { is_last }).map_err(why);
    if !is_last {
        return rest.store(game, timer.id, player);
    }
    let command = Phrase::verb(rest.command.bare());
    let content = match &ran {
        Ok(()) => phrase!("{command} has reached everyone.", command),
        Err(error) => stopped(game, command, left, error)?,
    };
    let (content, importance) = (content.into(), Importance::Important);
    messages::send(game, Draft { to: vec![player], private: true, importance, content })?;
    ran.or_else(|error| if error.refusal().is_some() { Ok(()) } else { Err(error) })
}

fn next_page(game: &Game, rest: &mut Rest) -> Result<()> {
    let (command, name) = still_fitting(game, rest)
        .ok_or_else(|| decline(phrase!("The rules have changed meanwhile.")))?;
    let Rest { args, crowd, .. } = rest;
    match crowd.take(game, limits::TARGETS_PER_PAGE) {
        targets if targets.is_empty() => Ok(()),
        targets => {
            running::run_page(game, command, &with_targets(args, name, targets), crowd, false)
        }
    }
}

/// The command and its paged argument, unless a reload has left nothing to go on with.
fn still_fitting<'a>(game: &'a Game, rest: &Rest) -> Option<(&'a CommandDef, &'a str)> {
    let rules = &game.rules;
    let command = rules.commands.get(rules.names.current(Kind::Command, rest.command.as_str())?)?;
    let is_given = |argument: &Argument| {
        rest.args.get(&argument.name).is_some() || (argument.optional && argument.default.is_none())
    };
    let fits =
        command.args.iter().all(is_given) && rest.crowd.place.is_none_or(|it| game.exists(it));
    Some((command, command.paged_argument().filter(|_| fits)?))
}

fn stopped(game: &Game, command: Phrase, left: usize, error: &Error) -> Result<Phrase> {
    let is_gm = game.caller()?.is_gm;
    let reason = match error.refusal().filter(|refused| refused.why != Refusal::Fault) {
        Some(refused) => refused.content.statement.for_reader(is_gm).cloned(),
        None => Some(phrase!("A script has failed.")),
    };
    let stopped = phrase!(
        "{command} has stopped there, with {left, plural, one {# target} other {# targets}} still to go. What it did for the others stands.",
        command,
        left
    );
    Ok(Phrase::lines(reason.into_iter().chain([stopped])))
}
