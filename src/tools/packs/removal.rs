//! `pack remove`: what it would do, and doing it.

use std::path::Path;

use super::config_edit::ConfigEdit;
use crate::config::Config;
use crate::message::words;
use crate::rules::{Kind, find_pack};
use crate::store::Database;
use crate::tools::preview::Live;
use crate::tools::survey::Survey;
use crate::tools::{installed, reports, with_scripts};

pub struct Removal<'a> {
    pack: &'a str,
    config: &'a Config,
    /// The worlds that lose the pack.
    worlds: Vec<&'a str>,
    /// False when the pack is only turned off.
    uninstalls: bool,
    dependents: Vec<String>,
}

impl<'a> Removal<'a> {
    /// With a world, the pack is only turned off there.
    pub fn plan(pack: &'a str, config: &'a Config, world: Option<&str>) -> Result<Self, String> {
        let mut worlds = installed::worlds_with(config, pack);
        let mut dependents = installed::dependents(&config.scripts, pack);
        if let Some(name) = world {
            let spec = config.world(world).map_err(|problem| problem.report())?.1;
            worlds.retain(|own| *own == name);
            dependents.retain(|other| spec.packs.contains(other));
            if worlds.is_empty() {
                return Err(format!("the world {name} has no pack {}", words::quote(pack)));
            }
        }
        // A pack whose folder has gone can still be taken off the lists.
        let found = find_pack(std::slice::from_ref(&config.scripts), pack);
        match found {
            Err(cause) if worlds.is_empty() => Err(cause),
            _ => {
                let uninstalls = world.is_none() && found.is_ok();
                Ok(Removal { pack, config, worlds, uninstalls, dependents })
            }
        }
    }

    /// What depends on the pack, and what would go dormant, in sentences.
    pub async fn consequences(&self, database: &Database) -> Result<Vec<String>, String> {
        let pack = self.pack;
        let mut lines = vec![match self.dependents.as_slice() {
            [] => format!("No pack depends on {pack}."),
            dependents => format!("These depend on {pack}: {}.", dependents.join(", ")),
        }];
        for world in &self.worlds {
            let live = Live::read(database, world).await?;
            let count = |kind, noun| {
                words::count(live.as_ref().map_or(0, |live| live.count_of(kind, pack)), noun)
            };
            let (effects, items) = (count(Kind::Effect, "live effect"), count(Kind::Item, "item"));
            lines.push(format!("In {world}, {effects} and {items} would go dormant."));
        }
        Ok(lines)
    }

    /// Refuses to leave a pack or a world that would not load.
    pub fn check(&self) -> Result<(), String> {
        let pack = self.pack;
        if !self.dependents.is_empty() {
            return Err(format!("{pack} stays: remove {} first", self.dependents.join(" and ")));
        }
        let caused = with_scripts(|| {
            let [mut with, mut without] =
                [(); 2].map(|()| Survey::new(vec![self.config.scripts.clone()]));
            for &world in &self.worlds {
                let mut spec = self.config.worlds[world].clone();
                with.world(world, spec.clone());
                spec.packs.retain(|own| own != pack);
                let settings = spec.settings.iter().map(|(id, value)| (id, value.clone()));
                spec.settings =
                    settings.filter(|(id, _)| id.split(':').next() != Some(pack)).collect();
                without.world(world, spec);
            }
            Ok(&without.problems() - &with.problems())
        })?;
        if caused.is_empty() {
            return Ok(());
        }
        Err(format!("{pack} stays, since without it:\n{}", reports(caused)))
    }

    /// Returns what it did, in sentences.
    pub fn carry_out(&self, config_file: &Path) -> Result<Vec<String>, String> {
        let (pack, mut done) = (self.pack, Vec::new());
        let mut edit = ConfigEdit::open(config_file)?;
        for world in &self.worlds {
            done.push(format!("Turned {pack} off in {world}."));
            let settings = edit.turn_off(world, pack)?.into_iter();
            done.extend(settings.map(|setting| format!("Took out the setting {setting}")));
        }
        // The lists come first, so that a running host never misses a pack that it needs.
        edit.save()?;
        if self.uninstalls {
            let kept = installed::retire(&self.config.scripts, pack)?;
            done.push(format!("Removed {pack}. Its files are in {}.", kept.display()));
        }
        Ok(done)
    }
}
