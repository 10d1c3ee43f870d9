//! All that a world's packs define, checked.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::defs::*;
use super::kind::{Kind, Reference};
use super::names::Names;
use super::packs::Packs;
use super::reader::{Context, Reader};
use super::sandbox::{ApiGlobals, Sandbox};
use super::script::Script;
use super::sources::Sources;
use super::{files, layers};
use crate::message::Problem;
use crate::world::DefId;

/// The definitions of one kind, in load order.
pub type Catalog<Def> = IndexMap<DefId, Def, FxBuildHasher>;

/// Everything that a world's packs define, with the VM that their scripts live in.
pub struct Ruleset {
    pub sources: Arc<Sources>,
    pub packs: Arc<Packs>,
    pub names: Names,
    pub effects: Catalog<EffectDef>,
    pub items: Catalog<ItemDef>,
    pub stats: Catalog<StatDef>,
    pub places: Catalog<PlaceDef>,
    pub creatures: Catalog<CreatureDef>,
    pub commands: Catalog<CommandDef>,
    /// In the order in which their hooks run.
    pub rules: Catalog<RuleDef>,
    /// The hooks that any effect has. For the others, a bearer's effects need no look.
    pub effect_hooks: Vec<Hook>,
    /// The keys that each kind of definition accepts.
    pub keys: Vec<(Kind, Vec<&'static str>)>,
    /// The selectors that name no id, and so had better be tags.
    pub tags_wanted: Vec<Reference>,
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
        let (files, mut problems) = files::evaluate(&sandbox, &sources, &packs);
        let names = Names::collect(&packs, &files);
        let context = Context::new(&sources, &names);
        let layered = layers::combine(&context, &packs, &files);

        let mut keys = Vec::new();
        let mut ruleset = Ruleset {
            effects: read_all(Kind::Effect, &layered, &mut keys, EffectDef::read),
            items: read_all(Kind::Item, &layered, &mut keys, ItemDef::read),
            stats: read_all(Kind::Stat, &layered, &mut keys, StatDef::read),
            places: read_all(Kind::Place, &layered, &mut keys, PlaceDef::read),
            creatures: read_all(Kind::Creature, &layered, &mut keys, CreatureDef::read),
            commands: read_all(Kind::Command, &layered, &mut keys, CommandDef::read),
            rules: read_all(Kind::Rule, &layered, &mut keys, RuleDef::read),
            effect_hooks: Vec::new(),
            keys,
            tags_wanted: context.tags_wanted.take(),
            names: names.clone(),
            packs: packs.clone(),
            sources: sources.clone(),
            sandbox,
        };
        let is_given = |hook: &Hook| {
            ruleset.effects.values().any(|def| !def.common.hooks.get(*hook).is_empty())
        };
        ruleset.effect_hooks = Hook::ALL.iter().copied().filter(is_given).collect();
        ruleset.rules.sort_by(|_, a, _, b| b.priority.total_cmp(&a.priority));
        ruleset
            .commands
            .retain(|_, command| command.world.is_none_or(|kind| kind == sources.spec.kind));

        let verbs: Vec<DefId> = ruleset.commands.keys().cloned().collect();
        for (own, command) in &mut ruleset.commands {
            let hides = |other: &DefId| {
                other.bare() == own.bare() && other != own && packs.sees(other.pack(), own.pack())
            };
            command.is_shadowed = verbs.iter().any(hides);
        }

        problems.extend(context.take_problems());
        problems.extend(ruleset.implied_periods());
        problems.extend(of_manifests);
        problems.sort();
        problems.dedup();
        Ok((ruleset, problems.into_iter().map(|problem| sources.quote(problem)).collect()))
    }

    /// An implied effect is not stored, so it has nowhere to keep a period of its own.
    fn implied_periods(&self) -> impl Iterator<Item = Problem> {
        let causes = self.effects.values();
        causes
            .flat_map(|cause| cause.implies.iter().map(move |implied| (cause, implied)))
            .filter_map(|(cause, implied)| {
                let def = self.effects.get(&implied.effect).filter(|def| def.every.is_some())?;
                let cause =
                    format!("{} implies this effect, so it cannot have every", cause.common.id);
                Some(def.common.hooks.get(Hook::Tick).first()?.problem(cause))
            })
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
        self.common(kind, id.as_str()).map_or(id.as_str(), |common| &common.name)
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
        self.rules.values().flat_map(|rule| &rule.timers)
    }

    /// The scripts that the world's rules give for a hook, in order.
    pub fn rule_hooks(&self, hook: Hook) -> impl Iterator<Item = &Script> {
        self.rules.values().flat_map(move |rule| rule.common.hooks.get(hook))
    }
}

fn read_all<'a, Def>(
    kind: Kind,
    layered: &[layers::Layered<'a>],
    keys: &mut Vec<(Kind, Vec<&'static str>)>,
    read: fn(Common, &mut Reader<'a>) -> Def,
) -> Catalog<Def> {
    let mut accepted = Vec::new();
    let definitions = layered.iter().filter(|one| one.kind == kind).map(|one| {
        let mut reader = one.reader.clone();
        let definition = read(Common::read(kind, &one.id, &mut reader), &mut reader);
        accepted = reader.finish();
        (one.id.clone(), definition)
    });
    let catalog = definitions.collect();
    keys.push((kind, accepted));
    catalog
}
