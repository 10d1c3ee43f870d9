//! All that a world's packs define, checked.

use std::sync::Arc;

use itertools::Itertools;

use super::defs::*;
use super::features::Features;
use super::files::Written;
use super::influence::Influence;
use super::kind::{Kind, Reference};
use super::names::Names;
use super::packs::Packs;
use super::reader::Context;
use super::reading::{Catalog, Reading};
use super::sandbox::{ApiGlobals, Sandbox};
use super::script::{Body, Script, ScriptId, ScriptOrigin};
use super::sources::Sources;
use super::{catalogues, files, layers};
use crate::message::{Problem, Translations};
use crate::world::{DefId, WorldKind};

/// What is typed at a console counts as this file of a pack. No real one can have that name.
pub const CONSOLE_FILE: &str = "console.lua";

/// Everything that a world's packs define, with the VM that their scripts live in.
pub struct Ruleset {
    pub sources: Arc<Sources>,
    pub packs: Arc<Packs>,
    /// The largest of those that no other depends on. Typed Lua counts as one of its files.
    pub main_pack: String,
    pub names: Arc<Names>,
    pub translations: Arc<Translations>,
    pub effects: Catalog<EffectDef>,
    pub items: Catalog<ItemDef>,
    pub stats: Catalog<StatDef>,
    pub places: Catalog<PlaceDef>,
    pub creatures: Catalog<CreatureDef>,
    pub commands: Catalog<CommandDef>,
    /// In the order in which their hooks run.
    pub rules: Catalog<RuleDef>,
    /// For each hook, the positions of the rules that have it.
    rules_by_hook: Vec<Vec<usize>>,
    /// For each hook, whether any rule or effect has it.
    hooks_in_use: [bool; Hook::ALL.len()],
    /// By their ids. The first ones are for the console, one in each pack.
    pub scripts: Vec<ScriptOrigin>,
    pub written: Vec<Written>,
    /// What does not keep the rules from loading.
    pub warnings: Vec<Problem>,
    /// One for each effect, in their order.
    influences: Vec<Influence>,
    pub features: Features,
    /// The keys that each kind of definition accepts.
    pub keys: Vec<(Kind, Vec<&'static str>)>,
    /// The selectors that name no id, and so had better be tags.
    pub tags_wanted: Vec<Reference>,
    pub events_awaited: Vec<Reference>,
    pub sandbox: Sandbox,
}

impl Ruleset {
    /// Loads and checks every file, and reports all the problems that it finds.
    pub fn build(sources: Arc<Sources>, api: ApiGlobals) -> Result<Self, Vec<Problem>> {
        let (ruleset, problems) = Self::salvage(sources, api)?;
        if problems.is_empty() { Ok(ruleset) } else { Err(problems) }
    }

    /// Like `build`, but the definitions come back with their problems, for further checks.
    pub fn salvage(
        sources: Arc<Sources>,
        api: ApiGlobals,
    ) -> Result<(Self, Vec<Problem>), Vec<Problem>> {
        let (packs, of_manifests) = Packs::read(&sources);
        let packs = Arc::new(packs);
        let sandbox = Sandbox::new(&sources, &packs, api).map_err(|error| {
            vec![sources.spec.origin.problem("", format!("cannot start Lua: {error}"))]
        })?;
        let files::Evaluated { files, mut problems, mut warnings, .. } =
            files::evaluate(&sandbox, &sources, &packs);
        warnings.extend(packs.in_load_order().flat_map(|it| catalogues::problems(&sources, it)));
        let (names, lua) = (Arc::new(Names::collect(&packs, &files)), sandbox.lua.clone());
        let context = Context::new(&sources, &lua, &names);
        context.scripts.borrow_mut().extend(sources.spec.packs.iter().map(|pack| {
            let file = format!("{pack}/{CONSOLE_FILE}").into();
            ScriptOrigin { file, owner: None, path: Vec::new(), function: None }
        }));
        let layered = layers::combine(&context, &packs, &files);
        let mut reading = Reading { context: &context, layered, keys: Vec::new() };

        let mut ruleset = Ruleset {
            effects: reading.all(Kind::Effect, EffectDef::read),
            items: reading.all(Kind::Item, ItemDef::read),
            stats: reading.all(Kind::Stat, StatDef::read),
            places: reading.all(Kind::Place, PlaceDef::read),
            creatures: reading.all(Kind::Creature, CreatureDef::read),
            commands: reading.all(Kind::Command, CommandDef::read),
            rules: reading.all(Kind::Rule, RuleDef::read),
            rules_by_hook: Vec::new(),
            hooks_in_use: [false; _],
            scripts: context.scripts.take(),
            written: files.iter().map(Written::of).collect(),
            warnings,
            influences: Vec::new(),
            features: Features::default(),
            keys: reading.keys,
            tags_wanted: context.tags_wanted.take(),
            events_awaited: context.events_awaited.take(),
            main_pack: main_pack(&packs, &files).to_owned(),
            names: names.clone(),
            translations: catalogues::translations(&sources, &packs).into(),
            packs: packs.clone(),
            sources: sources.clone(),
            sandbox,
        };
        let is_here = |world: Option<WorldKind>| world.is_none_or(|it| it == sources.spec.kind);
        ruleset.commands.retain(|_, command| is_here(command.world));
        ruleset.rules.retain(|_, rule| is_here(rule.world));
        ruleset.influences = Influence::of_all(&ruleset.effects);
        ruleset.features = Features::of(
            &Vec::from_iter(ruleset.effects.values()),
            &ruleset.influences,
            &Vec::from_iter(ruleset.stats.values()),
        );
        let has_daily_timers = ruleset.all_timers().any(|timer| timer.at.is_some());
        ruleset.features.has_daily_timers = has_daily_timers;
        ruleset.rules.sort_by(|_, a, _, b| b.priority.total_cmp(&a.priority));
        let having = |hook: &Hook| {
            ruleset.rules.values().positions(|rule| rule.common.hooks.has(*hook)).collect()
        };
        ruleset.rules_by_hook = Hook::ALL.iter().map(having).collect();
        ruleset.hooks_in_use = std::array::from_fn(|at| {
            ruleset.features.has_effect_hook(Hook::ALL[at]) || !ruleset.rules_by_hook[at].is_empty()
        });

        let verbs: Vec<DefId> = ruleset.commands.keys().cloned().collect();
        for (own, command) in &mut ruleset.commands {
            let hides = |other: &DefId| {
                other.bare() == own.bare() && other != own && packs.sees(other.pack(), own.pack())
            };
            command.is_shadowed = verbs.iter().any(hides);
        }

        problems.extend(context.take_problems());
        problems.extend(ruleset.derived_periods());
        problems.extend(of_manifests);
        problems.sort();
        problems.dedup();
        Ok((ruleset, problems.into_iter().map(|problem| sources.quote(problem)).collect()))
    }

    /// A derived effect is not stored, so it has nowhere to keep a period of its own.
    fn derived_periods(&self) -> impl Iterator<Item = Problem> {
        let derived = self.effects.values().flat_map(|cause| {
            let implied = cause.implies.iter().map(move |it| (cause, it, "implies this effect"));
            implied
                .chain(cause.aura.iter().map(move |it| (cause, it, "has this effect as its aura")))
        });
        derived.filter_map(|(cause, implied, how)| {
            let def = self.effects.get(&implied.effect).filter(|def| def.every.is_some())?;
            let cause = format!("{} {how}, so it cannot have every", cause.common.id);
            Some(def.common.hooks.get(Hook::Tick).first()?.problem(cause))
        })
    }

    pub fn influence(&self, effect: &DefId) -> Option<&Influence> {
        Some(&self.influences[self.effects.get_index_of(effect)?])
    }

    /// What the auras of an effect can give.
    pub fn given_by(&self, effect: &DefId) -> impl Iterator<Item = &EffectDef> {
        self.influence(effect).into_iter().flat_map(|own| &own.given).map(|&at| &self.effects[at])
    }

    /// An effect, and all that it can imply.
    pub fn with_implied(&self, effect: &DefId) -> impl Iterator<Item = &EffectDef> {
        self.influence(effect).into_iter().flat_map(|own| &own.own).map(|&at| &self.effects[at])
    }

    pub fn pools(&self) -> impl Iterator<Item = (&StatDef, &Pool)> {
        let stats = self.features.pools.iter().map(|&position| &self.stats[position]);
        stats.filter_map(|stat| Some((stat, stat.pool.as_ref()?)))
    }

    pub fn watched_stats(&self) -> impl Iterator<Item = &StatDef> {
        self.features.watched_stats.iter().map(|&position| &self.stats[position])
    }

    pub fn common(&self, kind: Kind, id: &str) -> Option<&Common> {
        match kind {
            Kind::Effect => self.effects.get(id).map(|def| &def.common),
            Kind::Item => self.items.get(id).map(|def| &def.common),
            Kind::Stat => self.stats.get(id).map(|def| &def.common),
            Kind::Place => self.places.get(id).map(|def| &def.common),
            Kind::Creature => self.creatures.get(id).map(|def| &def.common),
            Kind::Command => self.commands.get(id).map(|def| &def.common),
            Kind::Rule => self.rules.get(id).map(|def| &def.common),
        }
    }

    /// Every definition of a kind, in load order.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Common> {
        self.names.ids(kind).filter_map(move |id| self.common(kind, id.as_str()))
    }

    /// A definition's name, or its id if it is gone.
    pub fn name_of<'a>(&'a self, kind: Kind, id: &'a DefId) -> &'a str {
        // Players are still in a place that is gone, and read its name.
        let stand_in = if kind == Kind::Place { id.bare() } else { id.as_str() };
        self.common(kind, id.as_str()).map_or(stand_in, |common| &common.name)
    }

    /// The bare name if no other definition of the kind has it, else the whole id.
    pub fn short_id<'a>(&self, kind: Kind, id: &'a DefId) -> &'a str {
        if self.names.is_shared(kind, id) { id.as_str() } else { id.bare() }
    }

    /// The stat at which healing stops.
    pub fn max_hp(&self) -> Option<&StatDef> {
        self.stats.values().find(|stat| stat.common.id.bare() == "max_hp")
    }

    /// Every handler of a timer, in the order in which they run.
    pub fn timers<'a>(&'a self, id: &'a DefId) -> impl Iterator<Item = &'a TimerDef> {
        self.all_timers().filter(move |timer| timer.id == *id)
    }

    pub fn all_timers(&self) -> impl Iterator<Item = &TimerDef> {
        let timed = self.features.timed_effects.iter();
        self.shared_timers().chain(timed.flat_map(|&position| &self.effects[position].timers))
    }

    /// Those that belong to no effect.
    pub fn shared_timers(&self) -> impl Iterator<Item = &TimerDef> {
        let of_pools = self.pools().filter_map(|(_, pool)| pool.timer.as_ref());
        self.rules.values().flat_map(|rule| &rule.timers).chain(of_pools)
    }

    /// Whether any rule or effect has it.
    #[inline]
    pub fn has_hook(&self, hook: Hook) -> bool {
        self.hooks_in_use[hook as usize]
    }

    /// The scripts that the world's rules give for a hook, in order.
    pub fn rule_hooks(&self, hook: Hook) -> impl Iterator<Item = &Script> {
        let positions = self.rules_by_hook[hook as usize].iter();
        positions.flat_map(move |&position| self.rules[position].common.hooks.get(hook))
    }

    pub fn file_of(&self, ScriptId(position): ScriptId) -> &str {
        &self.scripts[position].file
    }

    /// None for a script of other rules.
    pub fn origin_of(&self, ScriptId(position): ScriptId) -> Option<&ScriptOrigin> {
        self.scripts.get(position)
    }

    /// A function as a script of the pack at this position in the world's list.
    pub fn console_script(&self, pack_position: usize, function: mlua::Function) -> Script {
        Script {
            id: ScriptId(pack_position),
            body: Body::Function(function),
            interest: Default::default(),
            file: self.scripts[pack_position].file.clone(),
            key: ":lua".into(),
            pack_position,
        }
    }

    /// In the order in which they run: by pack, and then by name.
    pub fn migrations(&self) -> Vec<&Migration> {
        let packs: Vec<&str> = self.packs.in_load_order().collect();
        let mut all: Vec<_> = self.rules.values().flat_map(|rule| &rule.migrations).collect();
        all.sort_by_cached_key(|it| (packs.iter().position(|own| *own == it.id.pack()), it.rank()));
        all
    }
}

fn main_pack<'a>(packs: &'a Packs, files: &[files::File]) -> &'a str {
    let is_needed =
        |pack| packs.in_load_order().any(|other| other != pack && packs.sees(other, pack));
    let size = |pack: &&str| files.iter().filter(|file| file.id.pack() == *pack).count();
    packs.in_load_order().filter(|pack| !is_needed(*pack)).max_by_key(size).unwrap_or_default()
}
