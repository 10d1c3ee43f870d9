//! The one check that every command passes, whether typed or pressed.

use super::reach;
use crate::engine::mechanics::{accounts, hooks, messages, names, present};
use crate::engine::state::{Arg, Caller, EffectRef, Error, Game, Result};
use crate::message::{Importance, Phrase, phrase};
use crate::protocol::Refusal;
use crate::rules::{CommandDef, Hindrance, Hook, Who};
use crate::world::{Bearer, Sanction};

pub enum Objection {
    Banned(Sanction),
    Muted(Sanction),
    NotAllowed(Who),
    NoCharacter,
    Dead,
    Blocked(EffectRef),
    Fighting,
    Stale,
}

pub fn ban(game: &Game) -> Option<Objection> {
    accounts::on_caller(game, |account| account.ban.as_ref()).map(Objection::Banned)
}

pub fn check(game: &Game, command: &CommandDef) -> Result<Option<Objection>> {
    if let Some(ban) = ban(game).filter(|_| command.is_hindered_by(Hindrance::Banned)) {
        return Ok(Some(ban));
    }
    if command.is_speech()
        && let Some(mute) = accounts::on_caller(game, |account| account.mute.as_ref())
    {
        return Ok(Some(Objection::Muted(mute)));
    }
    if !reach::has_role_for(game, command) {
        return Ok(Some(Objection::NotAllowed(command.who)));
    }
    let Some(actor) = reach::actor(game) else {
        return Ok((command.who == Who::Characters).then_some(Objection::NoCharacter));
    };

    if command.is_hindered_by(Hindrance::Dead) && !game.is_alive(actor) {
        return Ok(Some(Objection::Dead));
    }
    if command.is_hindered_by(Hindrance::Blocked) {
        let present = present::all(game, Bearer::Character(actor))?;
        if let Some(blocker) = present
            .iter()
            .find(|present| present.active().is_some_and(|def| def.blocks_command(command)))
        {
            return Ok(Some(Objection::Blocked(blocker.effect)));
        }
    }
    let is_fighting = game.read(actor, |actor| actor.encounter.is_some())?;
    Ok((is_fighting && command.is_hindered_by(Hindrance::Fighting)).then_some(Objection::Fighting))
}

impl Objection {
    /// The word that `on_refuse` gets, unless that hook is not asked.
    fn reason(&self) -> Option<&'static str> {
        Some(match self {
            Objection::Banned(_) | Objection::Muted(_) | Objection::NotAllowed(_) => return None,
            Objection::NoCharacter => "no_character",
            Objection::Dead => "dead",
            Objection::Blocked(_) => "blocked",
            Objection::Fighting => "fighting",
            Objection::Stale => "stale",
        })
    }

    pub fn phrase(&self, game: &Game) -> Result<Phrase> {
        let actor = reach::actor(game).and_then(|actor| game.fetch(actor).ok());
        let name = actor.map(|actor| names::of_character(game, &actor)).unwrap_or_default();
        Ok(match *self {
            Objection::Banned(ref sanction) | Objection::Muted(ref sanction) => {
                let is_ban = matches!(self, Objection::Banned(_));
                accounts::explain(sanction, is_ban, game.date(), &game.rules.sources.spec.community)
            }
            Objection::NotAllowed(Who::Moderator) => phrase!("Only a moderator can do that."),
            Objection::NotAllowed(Who::Gm) if game.policy.has_gms() => {
                phrase!("Only the GM can do that.")
            }
            Objection::NotAllowed(_) => phrase!("Only an admin can do that."),
            Objection::NoCharacter => phrase!("You have no character."),
            Objection::Dead => phrase!("{name} is dead and cannot do that.", name),
            Objection::Blocked(effect) if game.is_secret(effect) => {
                phrase!("Something keeps {name} from doing that.", name)
            }
            Objection::Blocked(effect) => {
                let is_derived = effect.implied.is_some();
                let cause = names::of_effect(game, &game.fetch_effect(effect.id.into())?);
                let effect = names::of_effect(game, &game.fetch_effect(effect)?);
                match is_derived {
                    true => phrase!(
                        "{name} is {effect} and cannot do that. It comes from {cause}.",
                        name,
                        effect,
                        cause
                    ),
                    false => phrase!("{name} is {effect} and cannot do that.", name, effect),
                }
            }
            Objection::Fighting => phrase!("You cannot do that during a fight."),
            Objection::Stale => phrase!("That button is out of date."),
        })
    }

    /// In the host's own words.
    pub fn refusal(&self, game: &Game) -> Error {
        let is_ban = matches!(self, Objection::Banned(_));
        let why = if is_ban { Refusal::Banned } else { Refusal::Forbidden };
        self.phrase(game).map_or_else(|error| error, |text| Error::refused(why, text))
    }
}

/// Refuses. The first rule whose `on_refuse` replies words it, and what such hooks change is undone.
pub fn object(game: &Game, objection: Objection) -> Result<()> {
    // A rule that knows nothing of secrets would name the effect.
    let is_secret = matches!(objection, Objection::Blocked(effect) if game.is_secret(effect));
    let Some(reason) = objection.reason().filter(|_| !is_secret) else {
        return Err(objection.refusal(game));
    };
    let mut usual = Some(objection.phrase(game)?);
    game.step().outcome.result = Err(Refusal::Forbidden);
    // A rule can only add to this one, for instance the screen as it is now.
    if let Some(text) = usual.take_if(|_| matches!(objection, Objection::Stale)) {
        messages::reply_privately(game, text.into())?;
    }
    let effect = if let Objection::Blocked(effect) = objection { Some(effect) } else { None };
    let (start, Caller { player, is_gm, .. }) = (game.checkpoint(), game.caller()?);
    for script in game.rules.rule_hooks(Hook::Refuse) {
        hooks::run(game, [script], &[Arg::Context, Arg::Objection { reason, effect }])?;
        let mut said = game.step().drafts.split_off(start.drafts);
        game.roll_back(start);
        said.retain(|draft| {
            draft.importance == Importance::Reply
                && draft.content.statement.for_reader(is_gm).is_some()
        });
        if !said.is_empty() {
            said.iter_mut().for_each(|draft| (draft.to, draft.private) = (vec![player], true));
            game.step().drafts.extend(said);
            return Ok(());
        }
    }
    usual.map_or(Ok(()), |text| messages::reply_privately(game, text.into()))
}
