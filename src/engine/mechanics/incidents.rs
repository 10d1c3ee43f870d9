//! Changes of HP and deaths, with their times and causes, for the simulator.

use super::names;
use crate::engine::state::{Game, Hit, Incident, Result};
use crate::limits;
use crate::message::words;
use crate::world::CharacterId;

#[cold]
pub fn keep(game: &Game, id: CharacterId, harm: Option<(&Hit, i64)>) -> Result<()> {
    let damage = harm.map(|(hit, taken)| (source_of(game, hit), taken));
    let incident = Incident { at: game.now(), character: game.fetch(id)?, damage };
    game.live().incidents.push(incident);
    Ok(())
}

/// The effect that dealt a hit, or else the hit's `kind` and `source`, or else the script.
fn source_of(game: &Game, hit: &Hit) -> String {
    if let Some(Ok(effect)) = hit.effect.map(|effect| game.fetch_effect(effect)) {
        return names::of_effect(game, &effect).to_string();
    }
    let (kind, dealer) = game.scripts.origin(hit);
    let means = kind.map(|kind| words::shorten(&kind, limits::NAME_CHARS)).unwrap_or_else(|| {
        let verb = game.caller().ok().and_then(|caller| caller.command);
        let stack = &game.step().stack;
        match verb.filter(|_| stack.is_in_command()) {
            Some(verb) => format!("/{}", verb.bare()),
            None => stack.running_file().unwrap_or_default().to_owned(),
        }
    });
    match dealer.and_then(|dealer| game.fetch(dealer).ok()) {
        Some(dealer) => format!("{means} by {}", dealer.name),
        None => means,
    }
}
