//! What a world lets go of for good: an erased player, and the dead beyond a number.

use itertools::Itertools;

use super::{accounts, buttons, characters, hooks};
use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::message::UserId;
use crate::rules::{Hook, Who};
use crate::world::{
    Amendment, ButtonId, Character, CharacterId, Filter, PlaceId, PlayerId, Realm, StoredButton,
    Value,
};

/// Has every world erase a user, once the command in hand has succeeded.
pub fn ask_to_erase(game: &Game, user: UserId) -> Result<()> {
    let addresses = game.accounts().addresses(&user);
    let is_for_admins = game.command().is_some_and(|command| command.who == Who::Admin);
    let is_own = addresses.contains(&accounts::caller(game)?);
    if !(is_for_admins || is_own) || !game.step().stack.is_in_command() {
        return Err(misuse(
            "only a command with who = \"admin\" can erase a player other than its sender",
        ));
    }
    // Where the user has a player, erasing that one does the same.
    for address in addresses.iter().filter(|it| game.realm().index().player(it).is_none()) {
        delete_buttons_about(game, address);
    }
    let step = &mut *game.step();
    step.amendments.push((user, Amendment::Erase));
    step.to_erase.extend(addresses);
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
    for character in game.list(kept_characters) {
        if game.read(character, |character| character.keeper == Some(player))? {
            game.edit(character, |character| character.keeper = None)?;
        }
    }
    game.realm_mut().delete_with_belongings(player);
    let own = game.list(|realm| realm.index().buttons_for(Some(player.into())).collect());
    own.into_iter().for_each(|button| game.realm_mut().delete(button));
    delete_buttons_about(game, &user);
    game.realm_mut().undo.clear();
    game.live().digests.take_all(player);
    game.step().drafts.retain_mut(|draft| {
        draft.to.retain(|&other| other != player);
        !draft.to.is_empty() || draft.content.announced.is_some()
    });
    Ok(())
}

/// Other people's buttons may hold a user's id, or in their labels the names that have gone.
fn delete_buttons_about(game: &Game, user: &UserId) {
    let id = Value::Text(user.clone());
    let is_about = |button: &&StoredButton| {
        !buttons::has_its_arguments(game, button) || button.args.iter().any(|(_, it)| *it == id)
    };
    let about = |realm: &Realm| realm.all::<ButtonId>().filter(is_about).map(|it| it.id).collect();
    game.list(about).into_iter().sorted().for_each(|button| game.realm_mut().delete(button));
}

fn kept_characters(realm: &Realm) -> Vec<CharacterId> {
    let kept = Filter { kept: Some(true), ..Filter::default() };
    let kept_in = |place| realm.index().presence.list(place, kept, None);
    realm.ids::<PlaceId>().into_iter().flat_map(kept_in).collect()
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
        game.realm_mut().undo.clear();
    }
    buried.into_iter().try_for_each(|id| characters::delete(game, id))
}
