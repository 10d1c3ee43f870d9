//! Passing the turn.

use mlua::Result;

use crate::engine::Game;
use crate::rules::Hook;
use crate::world::*;

#[derive(Clone, Copy, Default)]
pub struct Passing {
    /// Leaves the present turn unfinished, to be taken up again with `to`.
    pub pause: bool,
    /// Gives the turn to this member, who moves to the present position.
    pub to: Option<CharacterId>,
}

impl Game {
    /// A call from one of the turn's own hooks takes effect once they have all run.
    pub(in crate::engine) fn next_turn(&self, id: EncounterId, mut passing: Passing) -> Result<()> {
        if self.step().finishing.contains(&id) {
            return Ok(());
        }
        let is_nested = self.edit(id, |encounter| {
            let flag = &mut encounter.turns.passing_again;
            flag.replace(flag.is_some()).is_some()
        })?;
        if is_nested {
            return Ok(());
        }
        // If every member's hooks pass the turn on, it stops after once round.
        let members = self.read(id, |encounter| encounter.turns.members().count())?;
        let passed = (|| {
            for _ in 0..=members {
                self.change_turn(id, std::mem::take(&mut passing))?;
                if self.edit(id, |encounter| encounter.turns.passing_again.replace(false)).ok()
                    != Some(Some(true))
                {
                    break;
                }
            }
            Ok(())
        })();
        self.realm_mut().edit(id, |encounter| encounter.turns.passing_again = None);
        passed
    }

    fn change_turn(&self, id: EncounterId, passing: Passing) -> Result<()> {
        if let Some(member) =
            self.read(id, |encounter| encounter.turns.acting())?.filter(|_| !passing.pause)
        {
            self.end_turn(id, member)?;
        }
        // The turn is passing already, whatever the hooks of its end asked for.
        self.realm_mut().edit(id, |encounter| {
            encounter.turns.set_acting(None);
            encounter.turns.passing_again = Some(false);
        });
        if let Some(member) = passing.to.filter(|&member| self.can_act_in(id, member)) {
            self.seat_member(id, member, Placement::Next, None)?;
            let resumes = self.edit(id, |Encounter { turns, .. }| {
                turns.jump_to(member);
                turns.set_acting(Some(member));
                let resumes = turns.has_acted(member);
                turns.set_acted(member, true);
                resumes
            })?;
            if resumes || self.start_turn(id, member)? {
                return Ok(());
            }
        }
        self.find_next_turn(id)
    }

    fn find_next_turn(&self, id: EncounterId) -> Result<()> {
        let mut rounds_begun = 0;
        while rounds_begun < 2 && self.has_living_member(id) {
            match self.edit(id, Encounter::advance)? {
                Stop::Slot(reached) => {
                    let now = self.read(id, |encounter| encounter.round)?;
                    let anchored = self.list(|realm| realm.index().anchored_to(id).collect());
                    self.expire(anchored, |ends| match *ends {
                        Deadline::Round { slot, round, .. } => slot == reached && round <= now,
                        _ => false,
                    })?;
                }
                Stop::Turn(member) => {
                    if self.can_act_in(id, member) && self.start_turn(id, member)? {
                        break;
                    }
                }
                Stop::NewRound => {
                    rounds_begun += 1;
                    if self.is_table() {
                        self.pass_time(Millis::ROUND)?;
                    }
                    if self.exists(id) {
                        self.call_rules(Hook::Round, id)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn has_living_member(&self, id: EncounterId) -> bool {
        self.read(id, |encounter| encounter.turns.members().any(|member| self.is_alive(member)))
            .unwrap_or(false)
    }

    fn can_act_in(&self, id: EncounterId, member: CharacterId) -> bool {
        self.read(member, |character| character.alive && character.encounter == Some(id))
            .unwrap_or(false)
    }

    /// Returns whether the member came through the start of its turn able to take it.
    fn start_turn(&self, id: EncounterId, member: CharacterId) -> Result<bool> {
        self.edit(id, |encounter| encounter.turns.set_acting(Some(member)))?;
        let waiting = self.list(|realm| realm.index().anchored_to(member).collect());
        for &effect in &waiting {
            self.edit(effect, |effect| {
                if let Deadline::Turn { begun, .. } = &mut effect.ends {
                    *begun = true;
                }
            })?;
        }
        // Ticks come before expiries here too.
        for bearer in self.with_carried(member) {
            if self.can_act_in(id, member) {
                self.tick(bearer, true)?;
            }
        }
        self.expire(waiting, |ends| {
            matches!(ends, Deadline::Turn { edge: Edge::Start, begun: true, .. })
        })?;
        for script in self.rules.rule_hooks(Hook::TurnStart) {
            if self.can_act_in(id, member) {
                self.call_hooks([script], (id, member))?;
            }
        }
        if self.can_act_in(id, member) {
            return Ok(true);
        }
        self.realm_mut().edit(id, |encounter| encounter.turns.set_acting(None));
        self.expire_at_turn_end(member).map(|()| false)
    }

    fn end_turn(&self, id: EncounterId, member: CharacterId) -> Result<()> {
        for bearer in self.with_carried(member) {
            self.call_effects_of(bearer, Hook::TurnEnd)?;
        }
        for script in self.rules.rule_hooks(Hook::TurnEnd) {
            if self.can_act_in(id, member) {
                self.call_hooks([script], (id, member))?;
            }
        }
        self.expire_at_turn_end(member)
    }

    pub(super) fn expire_at_turn_end(&self, member: CharacterId) -> Result<()> {
        let waiting = self.list(|realm| realm.index().anchored_to(member).collect());
        self.expire(waiting, |ends| matches!(ends, Deadline::Turn { begun: true, .. }))
    }
}
