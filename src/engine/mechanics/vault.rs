//! What a user keeps for all the tables of a world. It is in no realm, so nothing undoes it.

use super::accounts;
use crate::engine::state::{Game, Result, decline, misuse};
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::protocol::Wanted;
use crate::rules::CommandDef;
use crate::world::{Data, Value};

/// Stops a request before any script has run, if the host has yet to fetch the vault.
pub fn require(game: &Game, command: &CommandDef) -> Result<()> {
    if command.vault && game.step().vault.is_empty() {
        let (user, step) = (accounts::caller(game)?, &mut *game.step());
        let Some(held) = step.held_vault.clone() else {
            step.wanted = Some(Wanted::Vault(user));
            return Err(decline(Phrase::default()));
        };
        step.vault.push(held);
    }
    Ok(())
}

pub fn read(game: &Game) -> Result<Data> {
    let vault = game.step().vault.last().cloned();
    vault.ok_or_else(|| misuse("only a command with vault = true can use the vault"))
}

pub fn write(game: &Game, name: &str, value: Option<Value>) -> Result<()> {
    let (mut vault, most) = (read(game)?, limits::VAULT_BYTES);
    if !game.policy.has_group_chat() {
        return Err(decline(phrase!("This world has no tables to keep anything for.")));
    }
    let is_growing = value.is_some();
    vault.set(name, value);
    if is_growing && vault.weight() > most {
        let most = most >> 10;
        return Err(decline(phrase!(
            "You can keep at most {most} KiB. Delete something first.",
            most
        )));
    }
    game.step().vault.push(vault);
    Ok(())
}
