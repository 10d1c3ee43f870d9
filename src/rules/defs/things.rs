//! Items, places and creatures: the kinds that add little to what all have.

use super::super::reader::{Given, Reader};
use super::stat::read_base_stats;
use super::{Common, EffectDef, Hook, Modifier, Price, Selector, Versioning};
use crate::rules::Kind;
use crate::world::{Data, DefId};

#[derive(Clone, Debug)]
pub struct ItemDef {
    pub common: Common,
    pub treats: Vec<Selector>,
    /// Where it is worn or held. Only an item with a slot can be equipped.
    pub slot: Option<String>,
    pub stackable: bool,
    pub consumable: bool,
    /// For whoever has it equipped, like `immune`.
    pub modifiers: Vec<Modifier>,
    pub immune: Vec<Selector>,
    pub stats: Data,
    pub price: Price,
    pub versioning: Versioning,
}

impl ItemDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let slot = reader.one("slot", Given::text);
        ItemDef {
            treats: Selector::list(reader, "treats", Kind::Effect),
            stackable: reader.one("stackable", Given::flag).unwrap_or(slot.is_none()),
            consumable: reader.one("consumable", Given::flag).unwrap_or(slot.is_none()),
            modifiers: reader.list("modifiers", Modifier::read),
            immune: Selector::list(reader, "immune", Kind::Effect),
            stats: read_base_stats(reader),
            price: Price::read(reader),
            versioning: Versioning::read(reader),
            slot,
            common,
        }
    }

    /// An effect that names its cures yields to those and to no others.
    pub fn cures(&self, effect: &EffectDef) -> bool {
        match effect.cured_by.as_slice() {
            [] => self.treats.iter().any(|selector| selector.matches(&effect.common)),
            cures => cures.iter().any(|selector| selector.matches(&self.common)),
        }
    }

    pub fn has_use(&self) -> bool {
        !self.common.hooks.get(Hook::Use).is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct PlaceDef {
    pub common: Common,
    pub start: bool,
    /// Whether its channel is the one that the dead see.
    pub for_dead: bool,
    pub exits: Vec<DefId>,
}

impl PlaceDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let exits = reader.list("exits", |given| given.reference(Kind::Place).cloned());
        PlaceDef { common, start: reader.flag("start"), for_dead: reader.flag("for_dead"), exits }
    }
}

#[derive(Clone, Debug)]
pub struct CreatureDef {
    pub common: Common,
    pub stats: Data,
    pub items: Vec<(DefId, u32)>,
    pub immune: Vec<Selector>,
}

impl CreatureDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let items = reader.entries("items", |name, given| {
            Some((given.resolve(Kind::Item, name)?.clone(), given.count()?))
        });
        let immune = Selector::list(reader, "immune", Kind::Effect);
        CreatureDef { common, stats: read_base_stats(reader), items, immune }
    }
}
