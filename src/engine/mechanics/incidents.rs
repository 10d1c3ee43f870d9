//! What the simulator follows: changes of HP and deaths with their causes, and the time under
//! each effect.

use itertools::Itertools;

use super::{names, present};
use crate::engine::state::{Game, Hit, Incident, Origin, Result};
use crate::limits;
use crate::message::words;
use crate::world::{Bearer, CharacterId, Millis};

#[cold]
pub fn keep(game: &Game, id: CharacterId, harm: Option<(&Hit, i64)>) -> Result<()> {
    let damage = harm.map(|(hit, taken)| (source_of(game, hit), taken));
    let incident = Incident::Health { at: game.now(), character: game.fetch(id)?.into(), damage };
    game.live().incidents.push(incident);
    Ok(())
}

/// Just before the clock moves on.
#[cold]
pub fn keep_uptime(game: &Game, length: Millis) -> Result<()> {
    for bearer in present::bearers_of(game, |_| true) {
        let Bearer::Character(character) = bearer else { continue };
        let present = present::all(game, bearer)?;
        let counting = present.iter().flat_map(|one| one.active()).map(|def| def.common.id.clone());
        let borne =
            counting.sorted().dedup().map(|effect| Incident::Borne { character, effect, length });
        game.live().incidents.extend(borne);
    }
    Ok(())
}

/// The effect that dealt a hit, or else the hit's `kind` and `source`, or else the script.
fn source_of(game: &Game, hit: &Hit) -> String {
    if let Some(Ok(effect)) = hit.effect.map(|effect| game.fetch_effect(effect)) {
        return names::of_effect(game, &effect).to_string();
    }
    let Origin { kind, source: dealer, .. } = game.scripts.origin(hit.details.as_ref());
    let means = kind.map(|kind| words::shorten(&kind, limits::NAME_CHARS)).unwrap_or_else(|| {
        let verb = game.caller().ok().and_then(|caller| caller.command);

        match verb.filter(|_| game.step().stack.is_in_command()) {
            Some(verb) => format!("/{}", verb.bare()),
            None => game.running_file().unwrap_or_default().to_owned(),
        }
    });
    match dealer.and_then(|dealer| game.fetch(dealer).ok()) {
        Some(dealer) => format!("{means} by {}", dealer.name),
        None => means,
    }
}
