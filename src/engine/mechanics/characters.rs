//! Making, moving and deleting characters, and the places that they are in.

use std::sync::Arc;

use mlua::Result;

use crate::engine::Game;
use crate::engine::speech::refusal;
use crate::rules::{CreatureDef, Hook, Kind, Script};
use crate::world::*;

pub struct Newcomer<'a> {
    pub name: Arc<str>,
    pub def: Option<&'a CreatureDef>,
    pub player: Option<PlayerId>,
    pub keeper: Option<PlayerId>,
    /// None for full health.
    pub hp: Option<i64>,
    pub stats: Data,
    pub hidden: bool,
}

impl Game {
    pub(in crate::engine) fn spawn(
        &self,
        place: PlaceId,
        newcomer: Newcomer,
    ) -> Result<CharacterId> {
        let Newcomer { name, def, player, keeper, hp, stats, hidden } = newcomer;
        let id = CharacterId(self.new_id()?);
        if let Some(player) = player {
            self.check_has_no_other_living(player, id)?;
        }
        self.realm_mut().put(Character {
            id,
            name,
            def: def.map(|def| def.common.id.clone()),
            place,
            player: None,
            keeper,
            encounter: None,
            hp: 0,
            alive: true,
            hidden,
            rhythm: Rhythm::default(),
            stats,
            data: Data::default(),
        });
        self.assign(id, player)?;
        let hp = match hp {
            Some(hp) => hp,
            None => self.max_hp(id)?.unwrap_or(1),
        };
        self.edit(id, |character| character.hp = hp)?;
        for (item, count) in def.into_iter().flat_map(|def| &def.items) {
            self.give(
                Holder::Character(id),
                &self.rules.items[item],
                (*count).into(),
                None,
                Data::default(),
            )?;
        }
        for script in self.creature_hooks(id, Hook::Spawn) {
            if self.exists(id) {
                self.call_hooks([script], id)?;
            }
        }
        Ok(id)
    }

    /// A hook of the character's own definition, then the same hook of the rules.
    pub(super) fn creature_hooks(
        &self,
        id: CharacterId,
        hook: Hook,
    ) -> impl Iterator<Item = &Script> {
        let def = self
            .read(id, |character| self.rules.creatures.get(character.def.as_ref()?))
            .ok()
            .flatten();
        def.into_iter()
            .flat_map(move |def| def.common.hooks.get(hook))
            .chain(self.rules.rule_hooks(hook))
    }

    /// Gives a character to a player, whose commands then act as it, or to nobody.
    pub(in crate::engine) fn assign(
        &self,
        id: CharacterId,
        player: Option<PlayerId>,
    ) -> Result<()> {
        if let Some(player) = player {
            self.check_has_no_other_living(player, id)?;
        }
        if let Some(former) =
            self.edit(id, |character| std::mem::replace(&mut character.player, player))?
        {
            let other =
                self.realm().index().characters_of(former).last().filter(|_| self.is_table());
            self.edit(former, |former| {
                former.character = former.character.filter(|&own| own != id).or(other)
            })?;
        }
        player.map_or(Ok(()), |player| self.edit(player, |player| player.character = Some(id)))
    }

    pub(super) fn check_has_no_other_living(
        &self,
        player: PlayerId,
        id: CharacterId,
    ) -> Result<()> {
        let Player { name, character, .. } = self.fetch(player)?;
        match character.filter(|&other| !self.is_table() && other != id && self.is_alive(other)) {
            Some(other) => {
                Err(refusal(format!("{name} already plays {}.", self.fetch(other)?.name)))
            }
            None => Ok(()),
        }
    }

    /// Moving takes a character out of its encounter.
    pub(in crate::engine) fn move_character(&self, id: CharacterId, to: PlaceId) -> Result<()> {
        let from = self.read(id, |character| character.place)?;
        if from == to {
            return Ok(());
        }
        self.edit(id, |character| character.place = to)?;
        self.leave_encounter(id)?;
        let hooks_of = |place, hook| {
            let def = self
                .read(place, |place: &Place| self.rules.places.get(place.def.as_ref()?))
                .ok()
                .flatten();
            def.into_iter().flat_map(move |def| def.common.hooks.get(hook))
        };
        self.call_hooks(hooks_of(from, Hook::Leave), (from, id))?;
        if self.exists(id) {
            self.call_hooks(hooks_of(to, Hook::Enter), (to, id))?;
        }
        if self.exists(id) {
            self.call_rules(Hook::Move, (id, from, to))?;
        }
        Ok(())
    }

    pub(in crate::engine) fn delete_character(&self, id: CharacterId) -> Result<()> {
        self.leave_encounter(id)?;
        if self.exists(id) {
            self.assign(id, None)?;
            self.delete_with_belongings(id.into());
        }
        Ok(())
    }

    /// Deletes a record with its items, effects and timers. No hook runs.
    pub(in crate::engine) fn delete_with_belongings(&self, key: Key) {
        let mut realm = self.realm_mut();
        let owners: Vec<Key> =
            realm.contents(key).into_iter().map(Key::from).chain([key]).collect();
        for owner in owners {
            let effects = realm.index().effects_on(owner).map(Key::from);
            let doomed: Vec<Key> = effects
                .chain(realm.index().timers_of(owner).map(Key::from))
                .chain([owner])
                .collect();
            doomed.into_iter().for_each(|key| realm.delete(key));
        }
    }

    /// The last start that a pack defines. A table is a place without a definition.
    pub(in crate::engine) fn start_place_def(&self) -> Option<&DefId> {
        self.rules
            .places
            .values()
            .rfind(|place| place.start && !self.is_table())
            .map(|place| &place.common.id)
    }

    pub(in crate::engine) fn start_place(&self) -> Option<PlaceId> {
        self.place_for(self.start_place_def())
    }

    pub(in crate::engine) fn place_for(&self, def: Option<&DefId>) -> Option<PlaceId> {
        let realm = self.realm();
        realm
            .ids()
            .into_iter()
            .find(|&id: &PlaceId| realm.get(id).is_some_and(|place| place.def.as_ref() == def))
    }

    pub(in crate::engine) fn place_name(&self, id: PlaceId) -> String {
        match self.read(id, |place| place.def.clone()).ok().flatten() {
            Some(def) => self.rules.name_of(Kind::Place, &def).to_owned(),
            None => if self.is_table() { "Table" } else { "World" }.to_owned(),
        }
    }
}
