//! Which of the costlier mechanics a ruleset uses, so that it pays for no others.

use std::sync::Arc;

use itertools::Itertools;

use super::defs::{EffectDef, Hook, Occasion, StatDef, State};
use super::influence::Influence;
use crate::world::DefId;

#[derive(Default)]
pub struct Features {
    /// For each hook, whether any effect has it.
    effect_hooks: Vec<bool>,
    /// All that ends any effect or refills any pool, and each event that an effect handles.
    occasions: Vec<Occasion>,
    /// The effects that have an aura or imply one that has, in the order of their ids.
    pub auras: Arc<[DefId]>,
    pub has_priorities: bool,
    pub has_opposites: bool,
    pub has_secrets: bool,
    /// Pausing counts.
    pub has_suppression: bool,
    pub has_pauses: bool,
    /// Whether any effect ends on a state of its bearer or its source.
    pub has_ties: bool,
    pub has_daily_timers: bool,
    /// Whether anything is done between a blow's landing and `on_hp_changed`.
    pub has_reactions: bool,
    /// Whether stored records depend on which effects count.
    pub has_dependents: bool,
    /// Positions: of the stats with `on_change`, of the pools, and of the effects with timers.
    pub watched_stats: Vec<usize>,
    pub pools: Vec<usize>,
    pub timed_effects: Vec<usize>,
}

impl Features {
    pub(super) fn of(effects: &[&EffectDef], influences: &[Influence], stats: &[&StatDef]) -> Self {
        let any = |has: fn(&EffectDef) -> bool| effects.iter().any(|def| has(def));
        let is_given = |hook: &Hook| effects.iter().any(|def| def.common.hooks.has(*hook));
        let events = effects.iter().flat_map(|def| &def.events);
        let pools = stats.iter().filter_map(|stat| stat.pool.as_ref());
        let mut occasions: Vec<Occasion> = (effects.iter().flat_map(|def| &def.ends_on).cloned())
            .chain(pools.flat_map(|pool| &pool.refill_on).cloned())
            .chain(events.map(|(name, _)| Occasion::Event(name.clone())))
            .collect();
        occasions.sort_by(|a, b| a.word().cmp(b.word()));
        occasions.dedup();
        let radiant = effects.iter().zip(influences).filter(|(_, own)| !own.given.is_empty());
        let mut features = Features {
            effect_hooks: Hook::ALL.iter().map(is_given).collect(),
            auras: radiant.map(|(def, _)| def.common.id.clone()).sorted().collect(),
            has_priorities: any(|def| def.priority != 0.0),
            has_secrets: any(|def| def.secret),
            has_opposites: any(|def| !def.opposes.is_empty()),
            has_suppression: influences.iter().any(|own| !own.silencers.is_empty()),
            has_pauses: any(|def| !def.pauses.is_empty()),
            has_ties: occasions.iter().any(|own| own.state().is_some()),
            watched_stats: stats.iter().positions(|it| it.common.hooks.has(Hook::Change)).collect(),
            pools: stats.iter().positions(|stat| stat.pool.is_some()).collect(),
            timed_effects: effects.iter().positions(|def| !def.timers.is_empty()).collect(),
            occasions,
            ..Features::default()
        };
        features.has_reactions = features.has_effect_hook(Hook::AfterDamage)
            || features.has_effect_hook(Hook::AfterDeal)
            || features.heeds(&Occasion::Damage)
            || features.heeds(&Occasion::Deal);
        features.has_dependents =
            features.has_pauses || features.has_ties || !features.watched_stats.is_empty();
        features
    }

    #[inline]
    pub fn has_effect_hook(&self, hook: Hook) -> bool {
        self.effect_hooks.get(hook as usize) == Some(&true)
    }

    pub fn heeds(&self, occasion: &Occasion) -> bool {
        self.occasions.contains(occasion)
    }

    /// Whether anything ends because somebody cannot act.
    pub fn heeds_blocks(&self) -> bool {
        [State::CannotAct, State::SourceCannotAct]
            .into_iter()
            .any(|it| self.heeds(&Occasion::While(it)))
    }

    /// Whether a change to one record can call for a change to another.
    #[inline]
    pub fn has_consequences(&self) -> bool {
        self.has_dependents || !self.auras.is_empty()
    }
}
