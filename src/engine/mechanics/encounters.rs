//! Who is in an encounter, and what joining and leaving do to their effects.

use mlua::Result;

use crate::engine::Game;
use crate::engine::speech::refusal;
use crate::limits;
use crate::rules::Hook;
use crate::world::*;

impl Game {
    /// Nobody has the turn until the first `next_turn`.
    pub(in crate::engine) fn begin_encounter(
        &self,
        place: PlaceId,
        members: &[(CharacterId, Placement)],
        round: i64,
    ) -> Result<EncounterId> {
        let id = EncounterId(self.new_id()?);
        self.realm_mut().put(Encounter {
            id,
            place,
            round,
            turns: Turns::default(),
            data: Data::default(),
        });
        for &(member, placement) in members {
            self.seat_member(id, member, placement, None)?;
        }
        for script in self.rules.rule_hooks(Hook::EncounterStart) {
            if self.exists(id) {
                self.call_hooks([script], id)?;
            }
        }
        Ok(id)
    }

    /// Adds a member, or moves one. Whose turn it is does not change.
    pub(in crate::engine) fn seat_member(
        &self,
        id: EncounterId,
        member: CharacterId,
        placement: Placement,
        count: Option<f64>,
    ) -> Result<()> {
        let Character { encounter, name, .. } = self.fetch(member)?;
        let is_new = encounter != Some(id);
        if is_new && encounter.is_some() {
            return Err(refusal(format!("{name} is in another encounter.")));
        }
        if is_new
            && self.read(id, |encounter| encounter.turns.members().count())?
                >= limits::ENCOUNTER_MEMBERS
        {
            return Err(refusal(format!(
                "An encounter has at most {} members.",
                limits::ENCOUNTER_MEMBERS
            )));
        }
        if self.step().finishing.contains(&id) {
            return Err(mlua::Error::runtime("this encounter has ended"));
        }
        self.rearrange(id, |turns| turns.place(member, placement, count))?;
        if is_new {
            self.set_encounter(member, Some(id))?;
        }
        Ok(())
    }

    fn rearrange(&self, id: EncounterId, change: impl FnOnce(&mut Turns)) -> Result<()> {
        let slot_of = |effect: &Effect| {
            if let Deadline::Round { slot, .. } = effect.ends { Some(slot) } else { None }
        };
        let anchors = self.list(|realm| {
            realm.index().anchored_to(id).filter_map(|effect| slot_of(realm.get(effect)?)).collect()
        });
        self.edit(id, |encounter| {
            change(&mut encounter.turns);
            encounter.turns.prune(|slot| anchors.contains(&slot));
        })
    }

    /// Switches a character, with what it carries, between turns and the clock.
    fn set_encounter(&self, member: CharacterId, encounter: Option<EncounterId>) -> Result<()> {
        self.edit(member, |character| character.encounter = encounter)?;
        let fallback =
            (encounter.is_none() || !self.is_alive(member)).then(|| self.now() + Millis::ROUND);
        for effect in self.list(|realm| realm.index().anchored_to(member).collect()) {
            self.edit(effect, |effect| {
                if let Deadline::Turn { otherwise, .. } = &mut effect.ends {
                    *otherwise = fallback;
                }
            })?;
        }
        self.with_carried(member).into_iter().for_each(|bearer| self.sync_rhythm(bearer));
        Ok(())
    }

    /// A character, and those of the items that it carries that bear effects.
    pub(super) fn with_carried(&self, character: CharacterId) -> Vec<Bearer> {
        let realm = self.realm();
        let items = realm
            .contents(character)
            .into_iter()
            .filter(|&item| realm.index().effects_on(item).next().is_some());
        [Bearer::Character(character)].into_iter().chain(items.map(Bearer::Item)).collect()
    }

    /// For one who will have no next turn: what waited for it waits for its position instead.
    pub(super) fn release_turn_deadlines(&self, member: CharacterId) -> Result<()> {
        for id in self.list(|realm| realm.index().anchored_to(member).collect()) {
            let ends = self.fetch(id)?.ends;
            // The turn under way still gets its end.
            if !matches!(ends, Deadline::Turn { begun: true, .. })
                || !self.realm().is_acting(member)
            {
                let ends = self.by_position(&ends);
                self.edit(id, |effect| effect.ends = ends)?;
            }
        }
        Ok(())
    }

    pub(in crate::engine) fn leave_encounter(&self, member: CharacterId) -> Result<()> {
        let Some(id) = self.read(member, |character| character.encounter)? else { return Ok(()) };
        self.release_turn_deadlines(member)?;
        for effect in self.list(|realm| realm.index().anchored_to(id).collect()) {
            let bearer = self.fetch(effect)?.bearer;
            if self.realm().carrier(bearer).is_some_and(|carrier| carrier.id == member) {
                self.move_to_clock(effect)?;
            }
        }
        self.rearrange(id, |turns| turns.remove(member))?;
        self.set_encounter(member, None)?;
        self.expire_at_turn_end(member)
    }

    /// While `on_encounter_end` runs, the members are free and the order can still be read.
    pub(in crate::engine) fn finish_encounter(&self, id: EncounterId) -> Result<()> {
        if self.step().finishing.contains(&id) {
            return Ok(());
        }
        for effect in self.list(|realm| realm.index().anchored_to(id).collect()) {
            self.move_to_clock(effect)?;
        }
        let acting = self.read(id, |encounter| encounter.turns.acting())?;
        self.edit(id, |encounter| encounter.turns.set_acting(None))?;
        for member in self.read(id, |encounter| encounter.turns.members().collect::<Vec<_>>())? {
            self.set_encounter(member, None)?;
        }
        self.step().finishing.push(id);
        let ended = acting.map_or(Ok(()), |member| self.expire_at_turn_end(member));
        let told = ended.and_then(|()| self.call_rules(Hook::EncounterEnd, id));
        self.step().finishing.pop();
        self.delete_with_belongings(id.into());
        told
    }
}
