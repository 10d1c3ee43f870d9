//! Telling whoever listens what a tick has done. A bot sends a few messages a second, so there
//! most digests merge while they wait, and no script runs for one until its turn comes.

use super::{hooks, messages};
use crate::engine::state::{Arg, Digest, DigestLine, Draft, Game, Result, merge_lines};
use crate::limits;
use crate::message::{Importance, phrase};
use crate::rules::Hook;
use crate::world::{Bearer, CharacterId, PlayerId};

/// When the hooks with `when_sent` run.
enum Timing {
    Now,
    WhenAsked(PlayerId),
    /// There are more at once than anybody is shown.
    Never,
}

/// Runs a tick, and has the rules sum it up. `tick` returns whether more is about to be said of
/// the bearer, which must not overtake the digest.
pub fn around(game: &Game, bearer: Bearer, tick: impl FnOnce() -> Result<bool>) -> Result<bool> {
    let Bearer::Character(character) = bearer else { return tick() };
    let (listener, is_kept) = game
        .read(character, |own| (game.policy.listener(&game.realm(), own), own.player.is_none()))?;
    if listener.is_none() && !game.policy.has_group_chat() {
        return tick();
    }
    let start = game.step().drafts.len();
    let outer = game.step().digest.replace(Digest { character, hits: Vec::new() });
    let ticked = tick();
    let digest = std::mem::replace(&mut game.step().digest, outer);
    let (is_eventful, lines) = (ticked?, digest.map(Digest::into_lines).unwrap_or_default());
    if lines.is_empty() {
        return Ok(is_eventful);
    }
    let end = game.step().drafts.len();
    let timing = match listener {
        _ if is_eventful || end > start => Timing::Now,
        _ if game.step().is_flooded => Timing::Never,
        Some(listener) => timing_for(game, listener, is_kept),
        _ => Timing::Now,
    };
    sum_up(game, character, listener, lines, timing)?;
    let drafts = &mut game.step().drafts;
    if let Some(keeper) = listener.filter(|_| is_kept && drafts.len() > end) {
        let now = game.now();
        *game.live().digests.told_at(now, keeper) += 1;
    }
    // The damage is told before the death that it caused.
    drafts[start..].rotate_left(end - start);
    Ok(is_eventful)
}

fn timing_for(game: &Game, listener: PlayerId, is_kept: bool) -> Timing {
    let (step, now) = (game.step(), game.now());
    if step.stack.depth() > 0 || game.policy.has_group_chat() {
        Timing::Now
    } else if step.watched.news {
        Timing::WhenAsked(listener)
    } else if is_kept && *game.live().digests.told_at(now, listener) >= limits::NOTICES_PER_AUDIENCE
    {
        Timing::Never
    } else {
        Timing::Now
    }
}

fn sum_up(
    game: &Game,
    character: CharacterId,
    listener: Option<PlayerId>,
    lines: Vec<DigestLine>,
    timing: Timing,
) -> Result<()> {
    let unread = listener.filter(|_| matches!(timing, Timing::Now)).map(|listener| {
        let mut unread = game.live().digests.take(listener, character);
        merge_lines(&mut unread, lines.clone());
        unread
    });
    let mut is_put_off = false;
    for script in game.rules.rule_hooks(Hook::Digest) {
        let lines = match (script.interest.when_sent, &timing) {
            (false, _) => &lines,
            (true, Timing::Now) => unread.as_ref().unwrap_or(&lines),
            (true, _) => {
                is_put_off = true;
                continue;
            }
        };
        hooks::run(game, [script], &[character.into(), Arg::Digest(lines)])?;
    }
    match timing {
        Timing::WhenAsked(listener) if is_put_off => {
            game.live().digests.keep(listener, character, lines);
            let readers = &mut game.step().readers;
            readers.extend((readers.last() != Some(&listener)).then_some(listener));
        }
        Timing::Never if is_put_off => game.step().omitted += 1,
        _ => {}
    }
    Ok(())
}

/// Has the rules word all that waits for a listener.
pub fn tell(game: &Game, listener: PlayerId) -> Result<()> {
    let unread = game.live().digests.take_all(listener);
    for (character, lines) in &unread.characters {
        let is_heard = |own: &_| game.policy.listener(&game.realm(), own) == Some(listener);
        if game.read(*character, |own| own.alive && is_heard(own)).unwrap_or(false) {
            let scripts = game.rules.rule_hooks(Hook::Digest).filter(|own| own.interest.when_sent);
            hooks::run(game, scripts, &[(*character).into(), Arg::Digest(lines)])?;
        }
    }
    if unread.omitted == 0 || game.step().drafts.is_empty() {
        return Ok(());
    }
    let content = phrase!("…and {more} more", more = unread.omitted).into();
    let importance = Importance::Routine;
    messages::send(game, Draft { to: vec![listener], private: true, importance, content })
}
