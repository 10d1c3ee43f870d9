//! Players, and the characters that they act as.

use crate::engine::state::{Game, Result, decline};
use crate::message::phrase;
use crate::protocol::Sender;
use crate::world::{CharacterId, Player, PlayerId};

/// The sender's player, who is made with the id that `new_id` gives if there is none.
pub fn enrol(game: &Game, sender: &Sender, new_id: impl FnOnce() -> PlayerId) -> Result<PlayerId> {
    let Sender { user, name, .. } = sender;
    let known = game.realm().index().player(user);
    let Some(id) = known else {
        let id = new_id();
        game.realm_mut().put(Player::new(id, user.clone(), name.clone()));
        return Ok(id);
    };
    if game.read(id, |player| player.name != *name)? {
        game.edit(id, |player| player.name = name.clone())?;
    }
    Ok(id)
}

pub fn appoint_first_gm(game: &Game, player: PlayerId) -> Result<()> {
    let has_gm = game.realm().all::<PlayerId>().any(|other| other.is_gm);
    if has_gm { Ok(()) } else { game.edit(player, |player| player.is_gm = true) }
}

/// An admin counts as a GM during their own request.
pub fn is_gm(game: &Game, player: PlayerId) -> bool {
    game.caller().is_ok_and(|caller| caller.player == player && caller.is_gm)
        || game.read(player, |player| player.is_gm).unwrap_or(false)
}

pub fn everyone(game: &Game) -> Vec<PlayerId> {
    game.realm().ids()
}

/// Gives a character to a player, whose commands then act as it, or to nobody.
pub fn assign(game: &Game, id: CharacterId, player: Option<PlayerId>) -> Result<()> {
    if let Some(player) = player {
        check_may_play(game, player, id)?;
    }
    if let Some(former) =
        game.edit(id, |character| std::mem::replace(&mut character.player, player))?
    {
        let successor = game.policy.successor(&game.realm(), former);
        game.edit(former, |former| {
            former.character = former.character.filter(|&own| own != id).or(successor)
        })?;
    }
    player.map_or(Ok(()), |player| game.edit(player, |player| player.character = Some(id)))
}

pub fn check_may_play(game: &Game, player: PlayerId, id: CharacterId) -> Result<()> {
    let name = game.fetch(player)?.name;
    match game.policy.rival(&game.realm(), player, id) {
        Some(other) => {
            Err(decline(phrase!("{name} already plays {other}.", name, other = other.name.clone())))
        }
        None => Ok(()),
    }
}
