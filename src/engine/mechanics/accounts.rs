//! Who may change what of an account. A change takes effect once its command has succeeded.

use std::sync::Arc;

use super::fetching;
use crate::engine::state::{Game, Result, decline, misuse};
use crate::limits;
use crate::message::{Phrase, UserId, phrase};
use crate::protocol::{Fetched, Wanted};
use crate::rules::Community;
use crate::world::{Account, Amendment, Date, Millis, PlayerId, Sanction};

pub fn caller(game: &Game) -> Result<UserId> {
    game.read(game.caller()?.player, |player| player.user.clone())
}

/// Whom an address is in this realm.
pub fn user_here(game: &Game, address: &UserId) -> UserId {
    if game.policy.has_group_chat() { address.clone() } else { game.accounts().owner(address) }
}

pub fn player_of(game: &Game, address: &UserId) -> Option<PlayerId> {
    let user = user_here(game, address);
    game.realm().index().player(&user)
}

/// A sanction that is on the caller. None holds an admin.
pub fn on_caller(game: &Game, pick: fn(&Account) -> Option<&Sanction>) -> Option<Sanction> {
    let user = caller(game).ok().filter(|_| game.caller().is_ok_and(|own| !own.is_admin))?;
    game.accounts().find(&user, |account| pick(account).cloned())?
}

/// Rounded up to whole minutes.
pub fn time_left(sanction: &Sanction, now: Date) -> Option<Millis> {
    sanction.ends.map(|ends| Millis::MINUTE.times((ends - now).periods(Millis::MINUTE)))
}

/// What somebody is told who runs into a ban, or else a mute.
pub fn explain(sanction: &Sanction, is_ban: bool, now: Date, community: &Community) -> Phrase {
    let verdict = match (is_ban, time_left(sanction, now)) {
        (true, Some(time)) => phrase!("You are banned for another {time}.", time),
        (true, None) => phrase!("You are banned."),
        (false, Some(time)) => phrase!("You are muted for another {time}.", time),
        (false, None) => phrase!("You are muted."),
    };
    let reason = sanction.reason.as_deref().map(|reason| phrase!("Reason: {reason}", reason));
    let contact = community.contact.as_deref().map(|to| phrase!("To appeal: {to}", to));
    Phrase::lines([verdict].into_iter().chain(reason).chain(contact))
}

pub(super) fn amend(game: &Game, user: UserId, amendment: Amendment) -> Result<()> {
    if !game.step().stack.is_in_command() {
        return Err(misuse("only a command can change an account"));
    }
    game.step().amendments.push((user, amendment));
    Ok(())
}

/// Bans, mutes, or lifts either.
pub fn sanction(game: &Game, user: UserId, amendment: Amendment) -> Result<()> {
    let (caller, accounts) = (game.caller()?, game.accounts());
    let is_imposed = matches!(amendment, Amendment::Ban(Some(_)) | Amendment::Mute(Some(_)));
    if !caller.is_moderator {
        Err(misuse("only a moderator's command can ban or mute"))
    } else if is_imposed && accounts.is_admin(&user) {
        Err(decline(phrase!("An admin cannot be banned or muted.")))
    } else if !caller.is_admin && accounts.of(&user).is_moderator {
        Err(decline(phrase!("Only an admin can do that to a moderator.")))
    } else {
        amend(game, user, amendment)
    }
}

pub fn appoint(game: &Game, user: UserId, is_moderator: bool) -> Result<()> {
    if !game.caller()?.is_admin {
        return Err(misuse("only an admin's command can name a moderator"));
    }
    amend(game, user, Amendment::Moderator(is_moderator))
}

pub fn silence(game: &Game, is_silent: bool) -> Result<()> {
    amend(game, caller(game)?, Amendment::Silent(is_silent))
}

pub fn ignore(game: &Game, other: UserId, is_ignored: bool) -> Result<()> {
    let (user, most) = (caller(game)?, limits::IGNORED_USERS);
    if is_ignored && game.accounts().of(&user).ignores.len() >= most {
        return Err(decline(phrase!("You can ignore at most {most} players.", most)));
    }
    amend(game, user, Amendment::Ignore(other, is_ignored))
}

/// Nobody leaves a sanction behind by pairing, or shares one out.
fn check_may_pair(account: &Account) -> Result<()> {
    if account.pairing.is_some() {
        Err(decline(phrase!("An account can be linked to only one other.")))
    } else if account.ban.is_some() || account.mute.is_some() {
        Err(decline(phrase!("An account that is banned or muted cannot be linked.")))
    } else {
        Ok(())
    }
}

pub fn offer_to_pair(game: &Game) -> Result<String> {
    let (user, accounts) = (caller(game)?, game.accounts());
    check_may_pair(&accounts.of(&user)).map(|()| accounts.new_code(&user, game.date()))
}

/// Makes the caller the guest of whoever was given the code, and returns that user.
pub fn pair(game: &Game, code: &str) -> Result<UserId> {
    let (guest, accounts) = (caller(game)?, game.accounts());
    let owner = accounts.owner_of_code(code, game.date());
    let owner = owner.ok_or_else(|| decline(phrase!("That code is wrong, used or too old.")))?;
    if owner == guest {
        return Err(decline(phrase!("Send that code from your other account.")));
    } else if accounts.of(&guest).is_moderator {
        let text = phrase!("You would lose your role. Make the code here, and send it from there.");
        return Err(decline(text));
    }
    [&owner, &guest].into_iter().try_for_each(|user| check_may_pair(&accounts.of(user)))?;
    amend(game, owner.clone(), Amendment::Pair(guest)).map(|()| owner)
}

pub fn unpair(game: &Game) -> Result<()> {
    amend(game, caller(game)?, Amendment::Unpair)
}

/// All that is stored about the caller, as JSON.
pub fn copy(game: &Game) -> Result<Arc<str>> {
    let wanted = Wanted::Copy(game.accounts().addresses(&caller(game)?));
    let pick = |it: &Fetched| if let Fetched::Copy(copy) = it { Some(copy.clone()) } else { None };
    Ok(fetching::get(game, wanted, pick)?.unwrap_or_else(|| "{}".into()))
}
