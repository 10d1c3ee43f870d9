//! Effects that end once their source is dead or away, or once somebody cannot act.

use super::{effects, present};
use crate::engine::state::{Ending, Game, Reason, Result};
use crate::rules::State;
use crate::world::{Bearer, CharacterId, Effect, EffectId};

pub fn check_borne(game: &Game, bearer: Bearer) -> Result<()> {
    let borne = game.list(|realm| realm.index().effects_on(bearer).collect());
    borne.into_iter().try_for_each(|id| check(game, id))
}

/// A source may have very many, so they are looked at only when one could have to end.
pub fn check_caused(game: &Game, source: CharacterId, has_moved: bool) -> Result<()> {
    let is_hindered = || match game.rules.features.heeds_blocks() {
        true => present::can_act(game, source).map(|can_act| !can_act),
        false => Ok(!game.is_alive(source)),
    };
    let has_any = game.realm().index().effects_from(source).next().is_some();
    if !has_any || !(has_moved || is_hindered()?) {
        return Ok(());
    }
    let caused = game.list(|realm| realm.index().effects_from(source).collect());
    caused.into_iter().try_for_each(|id| check(game, id))
}

fn check(game: &Game, id: EffectId) -> Result<()> {
    let Ok(effect) = game.fetch(id) else { return Ok(()) };
    for occasion in game.def_of(&effect).into_iter().flat_map(|def| &def.ends_on) {
        if let Some(state) = occasion.state()
            && holds(game, &effect, state)?
        {
            let ending = Ending { event: Some(occasion.word()), ..Reason::Expired.into() };
            return effects::remove(game, id, ending).map(drop);
        }
    }
    Ok(())
}

/// A source that has been deleted is dead, away and unable to act.
fn holds(game: &Game, effect: &Effect, state: State) -> Result<bool> {
    let carrier = || game.realm().carrier(effect.bearer).map(|carrier| carrier.id);
    let Some(who) = (if state == State::CannotAct { carrier() } else { effect.source }) else {
        return Ok(false);
    };
    Ok(match state {
        State::CannotAct | State::SourceCannotAct => !present::can_act(game, who)?,
        State::SourceDead => !game.is_alive(who),
        State::SourceAway => {
            let realm = game.realm();
            let is_elsewhere =
                |there| realm.place_of(effect.bearer).is_some_and(|here| here != there);
            realm.place_of(who.into()).is_none_or(is_elsewhere)
        }
    })
}
