//! The later pages of a command for a crowd, which run as due work.

use super::crowds::{Rest, with_targets};
use super::{handling, running};
use crate::engine::mechanics::messages;
use crate::engine::state::{Content, Draft, Error, Game, Result, decline};
use crate::limits;
use crate::message::{Importance, Phrase, phrase};
use crate::protocol::{Reply, Sender};
use crate::world::{DefId, Key, PlayerId, Timer, Work};

/// The rest of a command, if that is the next thing due.
pub fn due(game: &Game) -> Option<Timer> {
    let (_, Work::Timer(id)) = game.realm().index().next_due()? else { return None };
    game.fetch(id).ok().filter(Timer::is_rest_of_command)
}

/// Runs the next page. If that fails it is undone, the command ends, and its caller is told.
pub fn go_on(game: &Game, timer: &Timer) -> Result<()> {
    game.realm_mut().delete(timer.id);
    game.step().outcome.result = Ok(Reply::Unfinished(timer.id));
    let (Key::Player(player), mut rest) = (timer.owner, Rest::read(timer)?) else { return Ok(()) };
    let (own, left) = (game.fetch(player)?, rest.crowd.left);
    let sender = Sender { user: own.user, name: own.name, is_admin: rest.is_admin };
    handling::set_caller(game, player, &sender, false)?;
    let start = game.checkpoint();
    match next_page(game, &mut rest) {
        Ok(()) => {
            game.step().drafts.retain(|draft| draft.importance != Importance::Reply);
            if rest.crowd.left > 0 { rest.store(game, timer.id, player) } else { Ok(()) }
        }
        Err(error) => {
            game.roll_back(start);
            tell_of_failure(game, player, &rest.command, left, error)
        }
    }
}

fn next_page(game: &Game, Rest { command, args, crowd, .. }: &mut Rest) -> Result<()> {
    let command = game.rules.commands.get(command);
    let Some((command, name)) = command.and_then(|it| Some((it, it.paged_argument()?))) else {
        return Err(decline(phrase!("The rules have changed meanwhile.")));
    };
    match crowd.take(game, limits::TARGETS_PER_PAGE) {
        targets if targets.is_empty() => Ok(()),
        targets => {
            running::run_page(game, command, &with_targets(args, name, targets), crowd, false)
        }
    }
}

fn tell_of_failure(
    game: &Game,
    player: PlayerId,
    command: &DefId,
    left: usize,
    error: Error,
) -> Result<()> {
    let is_gm = game.caller()?.is_gm;
    let reason = error.refusal().and_then(|it| it.content.statement.for_reader(is_gm)).cloned();
    let stopped = phrase!(
        "{command} has stopped there, with {left, plural, one {# target} other {# targets}} still to go. What it did for the others stands.",
        command = Phrase::verb(command.bare()),
        left
    );
    let content = Content::from(Phrase::lines(reason.into_iter().chain([stopped])));
    let importance = Importance::Reply;
    messages::send(game, Draft { to: vec![player], private: true, importance, content })?;
    if error.refusal().is_some() { Ok(()) } else { Err(error) }
}
