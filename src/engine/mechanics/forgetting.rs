//! What a world lets go of for good: an erased player, and the dead beyond a number.

use super::{buttons, characters, hooks};
use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::message::UserId;
use crate::rules::{Hook, Who};
use crate::world::{ButtonId, Character, CharacterId, PlayerId, Realm, Value};

/// Has every world erase a user, once the command in hand has succeeded.
pub fn ask_to_erase(game: &Game, user: UserId) -> Result<()> {
    let command = game.caller()?.command.and_then(|id| game.rules.commands.get(&id));
    let is_for_admins = command.is_some_and(|command| command.who == Who::Admin);
    if !is_for_admins || !game.step().stack.is_in_command() {
        return Err(misuse("only a command with who = \"admin\" can erase a player"));
    }
    delete_buttons_about(game, &user);
    game.step().to_erase.push(user);
    Ok(())
}

pub fn erase(game: &Game, player: PlayerId) -> Result<()> {
    let user = game.fetch(player)?.user;
    hooks::run_rules(game, Hook::Erase, &[player.into()])?;
    for character in game.list(|realm| realm.index().characters_of(player).collect()) {
        if game.exists(character) {
            characters::delete(game, character)?;
        }
    }
    for character in game.list(Realm::ids::<CharacterId>) {
        if game.read(character, |character| character.keeper == Some(player))? {
            game.edit(character, |character| character.keeper = None)?;
        }
    }
    game.realm_mut().delete_with_belongings(player);
    let own = game.list(|realm| realm.index().buttons_for(Some(player)).collect());
    own.into_iter().for_each(|button| game.realm_mut().delete(button));
    delete_buttons_about(game, &user);
    game.live().history.clear();
    game.step().drafts.retain_mut(|draft| {
        draft.to.retain(|&other| other != player);
        !draft.to.is_empty()
    });
    Ok(())
}

/// Other people's buttons may hold a user's id, or in their labels the names that have gone.
fn delete_buttons_about(game: &Game, user: &UserId) {
    let id = Value::Text(user.clone());
    for button in game.list(Realm::ids::<ButtonId>).into_iter().flat_map(|id| game.fetch(id)) {
        if !buttons::has_its_arguments(game, &button)
            || button.args.iter().any(|(_, value)| *value == id)
        {
            game.realm_mut().delete(button.id);
        }
    }
}

/// Deletes the oldest of the dead that nothing needs, a tenth of the limit at a time.
pub fn bury_the_dead(game: &Game) -> Result<()> {
    let realm = game.realm();
    let kept = limits::DEAD_CHARACTERS + realm.count::<PlayerId>();
    let Some(excess) = realm.index().dead().len().checked_sub(kept + 1) else { return Ok(()) };
    let is_needed = |character: &Character| {
        let player = character.player.and_then(|player| realm.get(player));
        character.encounter.is_some()
            || player.is_some_and(|player| player.character == Some(character.id))
            || realm.index().timers_of(character.id).next().is_some()
    };
    let dead = realm.index().dead().filter(|&id| !realm.get(id).is_some_and(is_needed));
    let buried: Vec<_> = dead.take(excess + limits::DEAD_CHARACTERS / 10).collect();
    drop(realm);
    if !buried.is_empty() {
        game.live().history.clear();
    }
    buried.into_iter().try_for_each(|id| characters::delete(game, id))
}
