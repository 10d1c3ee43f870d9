//! Passing the turn.

use super::{clock, consequences, effects, encounters, hooks, occasions, present, ticks};
use crate::engine::state::{Game, Result};
use crate::rules::{Hook, Occasion};
use crate::world::{CharacterId, Deadline, Edge, Encounter, EncounterId, Placement, Stop};

#[derive(Clone, Copy, Default)]
pub struct Passing {
    /// Leaves the present turn unfinished, to be taken up again with `to`.
    pub pause: bool,
    /// Gives the turn to this member, who moves to the present position.
    pub to: Option<CharacterId>,
}

/// A call from one of the turn's own hooks takes effect once they have all run.
pub fn next(game: &Game, id: EncounterId, mut passing: Passing) -> Result<()> {
    if game.step().finishing.contains(&id) {
        return Ok(());
    }
    let is_nested = game.edit(id, |encounter| {
        let flag = &mut encounter.turns.passing_again;
        flag.replace(flag.is_some()).is_some()
    })?;
    if is_nested {
        return Ok(());
    }
    // If every member's hooks pass the turn on, it stops after once round.
    let members = game.read(id, |encounter| encounter.turns.members().count())?;
    let passed = (|| {
        for _ in 0..=members {
            change_turn(game, id, std::mem::take(&mut passing))?;
            if game.edit(id, |encounter| encounter.turns.passing_again.replace(false)).ok()
                != Some(Some(true))
            {
                break;
            }
        }
        Ok(())
    })();
    game.realm_mut().edit(id, |encounter| encounter.turns.passing_again = None);
    passed
}

fn change_turn(game: &Game, id: EncounterId, passing: Passing) -> Result<()> {
    if let Some(member) =
        game.read(id, |encounter| encounter.turns.acting())?.filter(|_| !passing.pause)
    {
        end_turn(game, id, member)?;
    }
    // The turn is passing already, whatever the hooks of its end asked for.
    game.realm_mut().edit(id, |encounter| {
        encounter.turns.set_acting(None);
        encounter.turns.passing_again = Some(false);
    });
    if let Some(member) = passing.to.filter(|&member| can_act_in(game, id, member)) {
        encounters::place_member(game, id, member, Placement::Next, None)?;
        let resumes = game.edit(id, |Encounter { turns, .. }| {
            turns.jump_to(member);
            turns.set_acting(Some(member));
            let resumes = turns.has_acted(member);
            turns.set_acted(member, true);
            resumes
        })?;
        if resumes || start_turn(game, id, member)? {
            return Ok(());
        }
    }
    find_next_turn(game, id)
}

fn find_next_turn(game: &Game, id: EncounterId) -> Result<()> {
    let mut rounds_begun = 0;
    while rounds_begun < 2 && consequences::follow(game).map(|()| has_living_member(game, id))? {
        match game.edit(id, |encounter| encounter.turns.advance())? {
            Stop::Slot(reached) => {
                let now = game.read(id, |encounter| encounter.round)?;
                let anchored = game.list(|realm| realm.index().anchored_to(id).collect());
                effects::expire(game, anchored, |ends| match *ends {
                    Deadline::Round { slot, round, .. } => slot == reached && round <= now,
                    _ => false,
                })?;
            }
            Stop::Turn(member) => {
                if can_act_in(game, id, member) && start_turn(game, id, member)? {
                    break;
                }
            }
            Stop::NewRound => {
                rounds_begun += 1;
                game.edit(id, |encounter| encounter.round += 1)?;
                if let Some(length) = game.policy.round_length() {
                    clock::pass_time(game, length)?;
                }
                hooks::run_rules(game, Hook::Round, &[id.into()])?;
            }
        }
    }
    Ok(())
}

fn has_living_member(game: &Game, id: EncounterId) -> bool {
    game.read(id, |encounter| encounter.turns.members().any(|member| game.is_alive(member)))
        .unwrap_or(false)
}

fn can_act_in(game: &Game, id: EncounterId, member: CharacterId) -> bool {
    game.read(member, |character| character.alive && character.encounter == Some(id))
        .unwrap_or(false)
}

/// Returns whether the member came through the start of its turn able to take it.
fn start_turn(game: &Game, id: EncounterId, member: CharacterId) -> Result<bool> {
    game.edit(id, |encounter| encounter.turns.set_acting(Some(member)))?;
    let waiting = game.list(|realm| realm.index().anchored_to(member).collect());
    for &effect in &waiting {
        game.edit(effect, |effect| {
            if let Deadline::Turn { begun, .. } = &mut effect.ends {
                *begun = true;
            }
        })?;
    }
    let mark = occasions::mark(game);
    // Ticks come before expiries here too.
    for bearer in game.list(|realm| realm.with_carried(member.into())) {
        if can_act_in(game, id, member) {
            ticks::of_bearer(game, bearer, true)?;
        }
    }
    effects::expire(game, waiting, |ends| {
        matches!(ends, Deadline::Turn { edge: Edge::Start, begun: true, .. })
    })?;
    occasions::happen(game, member.into(), &Occasion::TurnStart, mark)?;
    for script in game.rules.rule_hooks(Hook::TurnStart) {
        if can_act_in(game, id, member) {
            hooks::run(game, [script], &[id.into(), member.into()])?;
        }
    }
    if can_act_in(game, id, member) {
        return Ok(true);
    }
    game.realm_mut().edit(id, |encounter| encounter.turns.set_acting(None));
    encounters::expire_at_turn_end(game, member).map(|()| false)
}

fn end_turn(game: &Game, id: EncounterId, member: CharacterId) -> Result<()> {
    for bearer in game.list(|realm| realm.with_carried(member.into())) {
        present::run_hooks(game, bearer, Hook::TurnEnd)?;
    }
    for script in game.rules.rule_hooks(Hook::TurnEnd) {
        if can_act_in(game, id, member) {
            hooks::run(game, [script], &[id.into(), member.into()])?;
        }
    }
    encounters::expire_at_turn_end(game, member)
}
