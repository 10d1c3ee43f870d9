//! All that differs between a shared world and a table.

use super::step::Caller;
use crate::message::{Phrase, phrase};
use crate::rules::Ruleset;
use crate::world::{
    Bearer, Character, CharacterId, DefId, Encounter, EncounterId, Millis, PlaceId, PlayerId,
    Realm, WorldKind,
};

pub trait Policy: Sync {
    /// The key of the realm that a request from this chat is for.
    fn realm_for<'a>(&self, chat: &'a str) -> &'a str;

    /// Whether the players share one chat, which hears all that is not private and can have a
    /// board.
    fn has_group_chat(&self) -> bool;

    /// Whether players can be GMs. Elsewhere only admins count as such.
    fn has_gms(&self) -> bool;

    /// Whether commands move the clock and can be undone. Elsewhere real time runs on.
    fn controls_time(&self) -> bool;

    /// How far a new round moves the clock.
    fn round_length(&self) -> Option<Millis>;

    /// The definition of the place where characters begin.
    fn start<'a>(&self, rules: &'a Ruleset) -> Option<&'a DefId>;

    /// What the place without a definition is called.
    fn default_place_name(&self) -> Phrase;

    /// The character that a player's commands act as.
    fn actor(&self, realm: &Realm, player: PlayerId) -> Option<CharacterId>;

    /// Where a player is, if that is not simply the start.
    fn place_of(&self, realm: &Realm, player: PlayerId) -> Option<PlaceId>;

    /// Whether a caller may name characters and players in any place.
    fn reaches_everywhere(&self, caller: &Caller) -> bool;

    /// The character that keeps a player from taking on this one.
    fn rival<'a>(
        &self,
        realm: &'a Realm,
        player: PlayerId,
        id: CharacterId,
    ) -> Option<&'a Character>;

    /// Whom a player acts as after losing a character.
    fn successor(&self, realm: &Realm, player: PlayerId) -> Option<CharacterId>;

    /// Who is told what happens to a character.
    fn listener(&self, realm: &Realm, character: &Character) -> Option<PlayerId>;

    /// The character and the encounter that a button is made for, or pressed in.
    fn circumstances(&self, realm: &Realm, player: Option<PlayerId>) -> Circumstances;

    /// The encounter whose rounds an effect's duration counts.
    fn rounds_of<'a>(
        &self,
        realm: &'a Realm,
        bearer: Bearer,
        source: Option<CharacterId>,
    ) -> Option<&'a Encounter>;
}

type Circumstances = (Option<CharacterId>, Option<EncounterId>);

pub fn of(kind: WorldKind) -> &'static dyn Policy {
    match kind {
        WorldKind::Shared => &Shared,
        WorldKind::Tables => &Table,
    }
}

struct Shared;

impl Policy for Shared {
    fn realm_for<'a>(&self, _: &'a str) -> &'a str {
        Realm::SHARED
    }

    fn has_group_chat(&self) -> bool {
        false
    }

    fn has_gms(&self) -> bool {
        false
    }

    fn controls_time(&self) -> bool {
        false
    }

    fn round_length(&self) -> Option<Millis> {
        None
    }

    fn start<'a>(&self, rules: &'a Ruleset) -> Option<&'a DefId> {
        rules.places.values().rfind(|place| place.start).map(|place| &place.common.id)
    }

    fn default_place_name(&self) -> Phrase {
        phrase!("World")
    }

    fn actor(&self, realm: &Realm, player: PlayerId) -> Option<CharacterId> {
        realm.get(player)?.character
    }

    fn place_of(&self, realm: &Realm, player: PlayerId) -> Option<PlaceId> {
        Some(realm.get(self.actor(realm, player)?)?.place)
    }

    fn reaches_everywhere(&self, caller: &Caller) -> bool {
        caller.is_admin
    }

    fn rival<'a>(
        &self,
        realm: &'a Realm,
        player: PlayerId,
        id: CharacterId,
    ) -> Option<&'a Character> {
        realm.get(self.actor(realm, player)?).filter(|other| other.id != id && other.alive)
    }

    fn successor(&self, _: &Realm, _: PlayerId) -> Option<CharacterId> {
        None
    }

    fn listener(&self, realm: &Realm, character: &Character) -> Option<PlayerId> {
        match character.player {
            Some(player) => (self.actor(realm, player) == Some(character.id)).then_some(player),
            None => character.keeper,
        }
    }

    fn circumstances(&self, realm: &Realm, player: Option<PlayerId>) -> Circumstances {
        let character = player.and_then(|player| self.actor(realm, player));
        (character, character.and_then(|character| realm.get(character)?.encounter))
    }

    fn rounds_of<'a>(
        &self,
        realm: &'a Realm,
        bearer: Bearer,
        _: Option<CharacterId>,
    ) -> Option<&'a Encounter> {
        realm.encounter_of(bearer)
    }
}

struct Table;

impl Policy for Table {
    fn realm_for<'a>(&self, chat: &'a str) -> &'a str {
        chat
    }

    fn has_group_chat(&self) -> bool {
        true
    }

    fn has_gms(&self) -> bool {
        true
    }

    fn controls_time(&self) -> bool {
        true
    }

    fn round_length(&self) -> Option<Millis> {
        Some(Millis::ROUND)
    }

    fn start<'a>(&self, _: &'a Ruleset) -> Option<&'a DefId> {
        None
    }

    fn default_place_name(&self) -> Phrase {
        phrase!("Table")
    }

    fn actor(&self, realm: &Realm, player: PlayerId) -> Option<CharacterId> {
        let acting = realm.index().characters_of(player).find(|&own| realm.is_acting(own));
        acting.or(realm.get(player)?.character)
    }

    fn place_of(&self, _: &Realm, _: PlayerId) -> Option<PlaceId> {
        None
    }

    fn reaches_everywhere(&self, _: &Caller) -> bool {
        true
    }

    fn rival<'a>(&self, _: &'a Realm, _: PlayerId, _: CharacterId) -> Option<&'a Character> {
        None
    }

    fn successor(&self, realm: &Realm, player: PlayerId) -> Option<CharacterId> {
        realm.index().characters_of(player).last()
    }

    fn listener(&self, _: &Realm, character: &Character) -> Option<PlayerId> {
        character.player.or(character.keeper)
    }

    fn circumstances(&self, realm: &Realm, _: Option<PlayerId>) -> Circumstances {
        (None, realm.place_for(None).and_then(|table| realm.index().encounters_in(table).next()))
    }

    fn rounds_of<'a>(
        &self,
        realm: &'a Realm,
        bearer: Bearer,
        source: Option<CharacterId>,
    ) -> Option<&'a Encounter> {
        realm.encounter_of(bearer).or_else(|| realm.encounter_of(source?.into()))
    }
}
