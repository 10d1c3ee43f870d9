//! Events, and the host's own occasions: who hears of them, what they end and what they refill.

use super::{effects, hooks, pools, present};
use crate::engine::state::{Arg, Ending, Game, Reason, Result};
use crate::rules::{EffectDef, Occasion};
use crate::world::{Bearer, EffectId, Key};

/// The id that the next effect would have. Those from it on are too new for an occasion to end.
pub fn mark(game: &Game) -> EffectId {
    EffectId(game.step().counters.last_id() + 1)
}

/// An event is about its first value if that is a bearer, and otherwise about everything.
pub fn emit(game: &Game, event: &str, subject: Option<Key>, values: &[Arg]) -> Result<()> {
    let (occasion, mark) = (Occasion::Event(event.to_owned()), mark(game));
    let handlers = game.rules.rules.values().flat_map(|rule| &rule.events);
    let scripts = handlers.filter(|(name, _)| name == event).map(|(_, script)| script);
    hooks::run(game, scripts, values)?;
    if !game.rules.features.heeds(&occasion) {
        return Ok(());
    }
    let bearers = match subject.and_then(Key::bearer) {
        Some(subject) => game.realm().with_carried(subject),
        None => {
            let heeds = |def: &EffectDef| {
                def.handlers_of(event).next().is_some() || def.ends_on.contains(&occasion)
            };
            present::bearers_of(game, heeds)
        }
    };
    for bearer in bearers {
        for one in present::by_priority(game, bearer)? {
            let scripts = present::unless_dormant(game, &one, |def| def.handlers_of(event));
            hooks::run(
                game,
                scripts,
                &[&[Arg::Effect(one.effect), bearer.into()], values].concat(),
            )?;
        }
        end_effects(game, bearer, &occasion, mark)?;
    }
    pools::refill(game, subject.and_then(Key::bearer), &occasion)
}

/// Something has just happened to a bearer, and so to all that it carries.
pub fn happen(game: &Game, bearer: Bearer, occasion: &Occasion, mark: EffectId) -> Result<()> {
    if !game.rules.features.heeds(occasion) {
        return Ok(());
    }
    for bearer in game.list(|realm| realm.with_carried(bearer)) {
        end_effects(game, bearer, occasion, mark)?;
    }
    pools::refill(game, Some(bearer), occasion)
}

fn end_effects(game: &Game, bearer: Bearer, occasion: &Occasion, mark: EffectId) -> Result<()> {
    for one in present::sorted(game, present::stored(game, bearer)) {
        let id = one.effect.id;
        if id < mark
            && one.def.is_some_and(|def| def.ends_on.contains(occasion))
            && game.read(id, |own| !own.is_paused()).unwrap_or(false)
        {
            effects::remove(
                game,
                id,
                Ending { event: Some(occasion.word()), ..Reason::Expired.into() },
            )?;
        }
    }
    Ok(())
}
