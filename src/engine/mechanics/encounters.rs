//! Who is in an encounter, and what joining and leaving do to their effects.

use super::{deadlines, effects, hooks, occasions, ticking};
use crate::engine::state::{Game, Result, decline, misuse};
use crate::limits;
use crate::message::phrase;
use crate::rules::{Hook, Occasion};
use crate::world::{
    Character, CharacterId, Deadline, Effect, Encounter, EncounterId, Millis, PlaceId, Placement,
    Turns,
};

/// Nobody has the turn until the first `next_turn`.
pub fn begin(
    game: &Game,
    place: PlaceId,
    members: &[(CharacterId, Placement)],
    round: i64,
) -> Result<EncounterId> {
    let id = EncounterId(game.new_id()?);
    game.realm_mut().put(Encounter::new(id, place, round));
    for &(member, placement) in members {
        place_member(game, id, member, placement, None)?;
    }
    hooks::run_rules(game, Hook::EncounterStart, &[id.into()])?;
    Ok(id)
}

/// Adds a member, or moves one. Whose turn it is does not change.
pub fn place_member(
    game: &Game,
    id: EncounterId,
    member: CharacterId,
    placement: Placement,
    count: Option<f64>,
) -> Result<()> {
    let Character { encounter, name, .. } = game.fetch(member)?;
    let is_new = encounter != Some(id);
    if is_new && encounter.is_some() {
        return Err(decline(phrase!("{name} is in another encounter.", name)));
    }
    if is_new
        && game.read(id, |encounter| encounter.turns.members().count())?
            >= limits::ENCOUNTER_MEMBERS
    {
        return Err(decline(phrase!(
            "An encounter has at most {most} members.",
            most = limits::ENCOUNTER_MEMBERS
        )));
    }
    if game.step().finishing.contains(&id) {
        return Err(misuse("this encounter has ended"));
    }
    rearrange(game, id, |turns| turns.place(member, placement, count))?;
    if is_new {
        set_encounter(game, member, Some(id))?;
    }
    Ok(())
}

fn rearrange(game: &Game, id: EncounterId, change: impl FnOnce(&mut Turns)) -> Result<()> {
    let slot_of = |effect: &Effect| {
        if let Deadline::Round { slot, .. } = effect.ends { Some(slot) } else { None }
    };
    let anchors = game.list(|realm| {
        realm.index().anchored_to(id).filter_map(|effect| slot_of(realm.get(effect)?)).collect()
    });
    game.edit(id, |encounter| {
        change(&mut encounter.turns);
        encounter.turns.prune(|slot| anchors.contains(&slot));
    })
}

/// Switches a character, with what it carries, between turns and the clock.
fn set_encounter(game: &Game, member: CharacterId, encounter: Option<EncounterId>) -> Result<()> {
    game.edit(member, |character| character.encounter = encounter)?;
    let fallback =
        (encounter.is_none() || !game.is_alive(member)).then(|| game.now() + Millis::ROUND);
    for effect in game.list(|realm| realm.index().anchored_to(member).collect()) {
        game.edit(effect, |effect| {
            if let Deadline::Turn { otherwise, .. } = &mut effect.ends {
                *otherwise = fallback;
            }
        })?;
    }
    game.list(|realm| realm.with_carried(member.into()))
        .into_iter()
        .for_each(|bearer| ticking::sync(game, bearer));
    Ok(())
}

/// For one who will have no next turn: what waited for it waits for its position instead.
pub fn release_turn_deadlines(game: &Game, member: CharacterId) -> Result<()> {
    for id in game.list(|realm| realm.index().anchored_to(member).collect()) {
        let ends = game.fetch(id)?.ends;
        // The turn under way still gets its end.
        if !matches!(ends, Deadline::Turn { begun: true, .. }) || !game.realm().is_acting(member) {
            let ends = deadlines::by_position(game, &ends);
            game.edit(id, |effect| effect.ends = ends)?;
        }
    }
    Ok(())
}

pub fn leave(game: &Game, member: CharacterId) -> Result<()> {
    let Some(id) = game.read(member, |character| character.encounter)? else { return Ok(()) };
    release_turn_deadlines(game, member)?;
    for effect in game.list(|realm| realm.index().anchored_to(id).collect()) {
        let bearer = game.fetch(effect)?.bearer;
        if game.realm().carrier(bearer).is_some_and(|carrier| carrier.id == member) {
            deadlines::move_to_clock(game, effect)?;
        }
    }
    rearrange(game, id, |turns| turns.remove(member))?;
    set_encounter(game, member, None)?;
    occasions::happen(game, member.into(), &Occasion::EncounterEnd, occasions::mark(game))?;
    expire_at_turn_end(game, member)
}

/// While `on_encounter_end` runs, the members are free and the order can still be read.
pub fn finish(game: &Game, id: EncounterId) -> Result<()> {
    if game.step().finishing.contains(&id) {
        return Ok(());
    }
    for effect in game.list(|realm| realm.index().anchored_to(id).collect()) {
        deadlines::move_to_clock(game, effect)?;
    }
    let acting = game.read(id, |encounter| encounter.turns.acting())?;
    game.edit(id, |encounter| encounter.turns.set_acting(None))?;
    let members: Vec<_> = game.read(id, |encounter| encounter.turns.members().collect())?;
    for &member in &members {
        set_encounter(game, member, None)?;
    }
    game.step().finishing.push(id);
    let mark = occasions::mark(game);
    let leave =
        |member: CharacterId| occasions::happen(game, member.into(), &Occasion::EncounterEnd, mark);
    let ended = acting
        .map_or(Ok(()), |member| expire_at_turn_end(game, member))
        .and_then(|()| members.into_iter().try_for_each(leave));
    let told = ended.and_then(|()| hooks::run_rules(game, Hook::EncounterEnd, &[id.into()]));
    game.step().finishing.pop();
    game.realm_mut().delete_with_belongings(id);
    told
}

pub fn expire_at_turn_end(game: &Game, member: CharacterId) -> Result<()> {
    let waiting = game.list(|realm| realm.index().anchored_to(member).collect());
    effects::expire(game, waiting, |ends| matches!(ends, Deadline::Turn { begun: true, .. }))
}
