//! One version of the rules: the packs as they are, older ones, or either with values changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::knob::Knob;
use crate::engine::LoadedRules;
use crate::limits;
use crate::rules::{Sources, dependencies_of};
use crate::tools::scenario::Scenario;
use crate::tools::{reports, with_scripts};

#[derive(Clone)]
pub struct Version {
    /// Where its packs are from, unless they are the current ones.
    folder: Option<String>,
    /// Each knob's name and value.
    pub(super) turned: Vec<(String, String)>,
    pub(super) sources: Arc<Sources>,
    /// The pack that typed Lua counts as, which the patches of knobs must not displace.
    pub(super) main_pack: String,
}

impl Version {
    pub fn current(scenario: &Scenario) -> Result<Self, String> {
        Self::checked(None, Sources::read(&scenario.roots, scenario.spec.clone()).map_err(reports)?)
    }

    /// Takes the packs that `folder` has from there, and the rest from where they are.
    pub fn in_folder(folder: &Path, scenario: &Scenario) -> Result<Self, String> {
        let has_a_pack =
            |root: &PathBuf| scenario.spec.packs.iter().any(|pack| root.join(pack).is_dir());
        let root = [folder.to_owned(), folder.join("scripts")].into_iter().find(has_a_pack);
        let root = root.ok_or_else(|| {
            let (folder, packs) = (folder.display(), scenario.spec.packs.join(", "));
            format!("{folder} has no folder for any of the scenario's packs: {packs}")
        })?;
        let roots = [&[root][..], &scenario.roots].concat();
        let mut spec = scenario.spec.clone();
        for needed in scenario.spec.packs.iter().flat_map(|pack| dependencies_of(&roots, pack)) {
            if !spec.packs.contains(&needed) {
                spec.packs.push(needed);
            }
        }
        let label = folder.display().to_string();
        let version = Sources::read(&roots, spec).map_err(reports);
        version
            .and_then(|sources| Self::checked(Some(label.clone()), sources))
            .map_err(|problems| format!("in {label}: {problems}"))
    }

    pub fn called(self, label: &str) -> Self {
        Version { folder: Some(label.into()), ..self }
    }

    fn checked(folder: Option<String>, sources: Sources) -> Result<Self, String> {
        let sources = Arc::new(sources);
        let main_pack = with_scripts(|| Ok(load(&sources)?.ruleset().main_pack.clone()))?;
        Ok(Version { folder, turned: Vec::new(), sources, main_pack })
    }

    /// A version for each combination of the knobs' values.
    pub fn sweep(&self, knobs: &[Knob]) -> Result<Vec<Self>, String> {
        let count = knobs.iter().map(Knob::stops).fold(1, usize::saturating_mul);
        if count > limits::SIM_VERSIONS {
            let most = limits::SIM_VERSIONS;
            return Err(format!("--vary gives {count} versions, and the limit is {most}"));
        }
        let stops = knobs.iter().map(|knob| (0..knob.stops()).map(move |stop| (knob, stop)));
        stops.multi_cartesian_product().map(|setting| self.turned_to(&setting)).collect()
    }

    pub(super) fn turned_to(&self, setting: &[(&Knob, usize)]) -> Result<Self, String> {
        if setting.is_empty() {
            return Ok(self.clone());
        }
        with_scripts(|| {
            let (rules, mut sources) = (load(&self.sources)?, Sources::clone(&self.sources));
            let mut turned = Vec::new();
            for &(knob, stop) in setting {
                knob.turn(rules.ruleset(), &mut sources, stop)?;
                turned.push((knob.name.clone(), knob.value(stop)));
            }
            let version = Version { turned, sources: sources.into(), ..self.clone() };
            LoadedRules::build(version.sources.clone()).map_err(|problems| {
                // The patch's file and row would mean nothing to whoever gave the option.
                let causes = problems.iter().map(|it| Knob::without_row(&it.cause)).join("\n");
                format!("with {}: {causes}", version.label())
            })?;
            Ok(version)
        })
    }

    pub(super) fn label(&self) -> String {
        self.label_from(0).unwrap_or_else(|| "current".into())
    }

    /// Its label without the first `skipped` knobs. None if nothing else sets it apart.
    pub(super) fn label_from(&self, skipped: usize) -> Option<String> {
        let turned = self.turned.iter().skip(skipped).map(|(name, value)| {
            let key = name.rsplit('.').next().unwrap_or(name);
            let namesakes = self.turned.iter().filter(|(other, _)| other.ends_with(key)).count();
            format!("{}={value}", if namesakes > 1 { name } else { key })
        });
        Some(self.folder.iter().cloned().chain(turned).join(" ")).filter(|label| !label.is_empty())
    }
}

pub(super) fn load(sources: &Arc<Sources>) -> Result<LoadedRules, String> {
    LoadedRules::build(sources.clone()).map_err(reports)
}
