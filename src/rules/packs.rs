//! A world's packs: their load order, what each can see, and their settings.

use std::path::PathBuf;

use indexmap::IndexMap;

use super::kind::NameError;
use super::manifest::{self, Manifest};
use super::settings::Setting;
use super::sources::{self, Sources};
use crate::message::{Language, Problem, words};
use crate::world::DefId;

#[derive(Default)]
pub struct Packs {
    /// In load order. Each has the packs that it can see, in rings: itself,
    /// its dependencies, their dependencies and so on.
    rings: IndexMap<String, Vec<Vec<String>>>,
    pub settings: IndexMap<DefId, Setting>,
    /// The language of the last pack that names one.
    pub written_in: Option<Language>,
    /// The packs whose manifests cannot be read at all.
    unread: Vec<String>,
    giving_way: Vec<String>,
}

impl Packs {
    /// The packs come back whatever is wrong with them, so that their scripts are checked too.
    pub fn read(sources: &Sources) -> (Self, Vec<Problem>) {
        let (mut manifests, mut problems) = (IndexMap::new(), Vec::new());
        let mut packs = Packs::default();
        for pack in &sources.spec.packs {
            let path = manifest::path_of(pack);
            let source = sources.files.get(&path);
            if source.is_none() {
                problems.push(Problem::new(path, None, "is missing: every pack needs one"));
            }
            match source.and_then(|source| Manifest::salvage(pack, source, &mut problems)) {
                Some(manifest) => _ = manifests.insert(pack.as_str(), manifest),
                None => {
                    packs.rings.insert(pack.clone(), vec![vec![pack.clone()]]);
                    packs.unread.push(pack.clone());
                }
            }
        }
        let mut walk = Walk { sources, manifests: &manifests, path: Vec::new(), problems };
        for manifest in manifests.values() {
            walk.visit(manifest, &mut packs);
        }
        let mut problems = walk.problems;
        problems.extend(packs.configure(sources));
        (packs, problems)
    }

    /// Whether all that a pack depends on is here. If not, a name that it uses may only seem wrong.
    pub(super) fn is_complete(&self, pack: &str) -> bool {
        let mut seen = self.rings(pack).iter().flatten();
        seen.all(|seen| self.rings.contains_key(seen) && !self.unread.contains(seen))
    }

    fn configure(&mut self, sources: &Sources) -> Vec<Problem> {
        let known: Vec<String> =
            self.settings.keys().map(|id| id.as_str().replace(':', ".")).collect();
        let failures = sources.spec.settings.iter().filter_map(|(id, value)| {
            let written = id.replace(':', ".");
            let cause = match self.settings.get_mut(id) {
                Some(setting) => {
                    let cause = setting.accept(value).map(|value| setting.value = value).err()?;
                    format!("setting {written}: {cause}")
                }
                None if self.unread.iter().any(|pack| id.split(':').next() == Some(pack)) => {
                    return None;
                }
                None => format!(
                    "no pack of this world has the setting {written}.{}",
                    words::hint(&written, &known)
                ),
            };
            Some(sources.spec.origin.problem(id, cause))
        });
        failures.collect()
    }

    pub fn in_load_order(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.rings.keys().map(String::as_str)
    }

    /// The packs in which `pack` looks for a bare name, nearest first.
    pub fn rings(&self, pack: &str) -> &[Vec<String>] {
        self.rings.get(pack).map_or(&[], Vec::as_slice)
    }

    /// Whether `other` is `pack` itself or one that it depends on, however indirectly.
    pub fn sees(&self, pack: &str, other: &str) -> bool {
        self.rings(pack).iter().flatten().any(|seen| seen == other)
    }

    /// Whether a name that players type means `other`'s, where both have it.
    pub fn gives_way_to(&self, pack: &str, other: &str) -> bool {
        pack != other && self.giving_way.iter().any(|own| own == pack) && self.sees(other, pack)
    }

    /// This world's own spelling of a pack's name, if it has that pack.
    pub fn find(&self, pack: &str) -> Option<&str> {
        self.rings.get_key_value(pack).map(|(name, _)| name.as_str())
    }

    /// The setting that `name` means in `pack`.
    pub fn setting(&self, pack: &str, name: &str) -> Result<&Setting, NameError> {
        let mut nearest_first = self.rings(pack).iter().flatten();
        let found = nearest_first.find_map(|seen| self.settings.get(&DefId::new(seen, name)));
        found.or_else(|| self.settings.get(name)).ok_or_else(|| {
            let visible = self.settings.keys().filter(|id| self.sees(pack, id.pack()));
            let hint = words::hint(name, visible.map(DefId::bare));
            NameError::Unknown(format!("there is no setting {}.{hint}", words::quote(name)))
        })
    }
}

/// Visits packs in the config's order, each after its dependencies.
struct Walk<'a> {
    sources: &'a Sources,
    manifests: &'a IndexMap<&'a str, Manifest>,
    path: Vec<&'a str>,
    problems: Vec<Problem>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, manifest: &'a Manifest, packs: &mut Packs) {
        if packs.rings.contains_key(&manifest.name) {
            return;
        }
        self.path.push(&manifest.name);
        for dependency in &manifest.dependencies {
            let (name, versions) = (dependency.name.as_str(), &dependency.versions);
            let cause = match self.manifests.get(name) {
                // Its manifest has a problem of its own, which is reported.
                None if self.sources.spec.packs.contains(&dependency.name) => continue,
                None => {
                    let near = words::nearest(
                        name,
                        self.manifests.keys().filter(|other| **other != manifest.name),
                    );
                    let hint =
                        near.map(|near| format!(" Did you mean {near}?")).unwrap_or_default();
                    format!("the dependency {name} is missing from this world's packs.{hint}")
                }
                Some(_) if self.path.contains(&name) => {
                    format!(
                        "packs depend on each other in a cycle: {} → {name}",
                        self.path.join(" → ")
                    )
                }
                Some(found) if !versions.matches(&found.version) => {
                    self.visit(found, packs);
                    format!(
                        "the dependency {name} must be version {versions}, and it is {}",
                        found.version
                    )
                }
                Some(found) => {
                    self.visit(found, packs);
                    continue;
                }
            };
            let file = manifest::path_of(&manifest.name);
            self.problems.push(Problem::at_offset(
                &file,
                &self.sources.files[&file],
                dependency.offset,
                cause,
            ));
        }
        self.path.pop();
        packs.written_in = manifest.language.clone().or(packs.written_in.take());
        packs.giving_way.extend(manifest.gives_way.then(|| manifest.name.clone()));
        packs.rings.insert(manifest.name.clone(), self.rings_around(&manifest.name));
        packs
            .settings
            .extend(manifest.settings.iter().map(|setting| (setting.id.clone(), setting.clone())));
    }

    fn rings_around(&self, pack: &str) -> Vec<Vec<String>> {
        let mut rings = Vec::<Vec<String>>::new();
        let mut ring = vec![pack.to_owned()];
        while !ring.is_empty() {
            let manifests = ring.iter().filter_map(|name| self.manifests.get(name.as_str()));
            let mut next: Vec<String> = manifests
                .flat_map(|manifest| &manifest.dependencies)
                .map(|needed| needed.name.clone())
                .collect();
            rings.push(ring);
            next.sort();
            next.dedup();
            next.retain(|name| !rings.iter().flatten().any(|seen| seen == name));
            ring = next;
        }
        rings
    }
}

/// A pack and all that it depends on, as far as their manifests can be read.
/// Loading them reports whatever is wrong.
pub fn dependencies_of(roots: &[PathBuf], pack: &str) -> Vec<String> {
    let manifest_of = |pack: &str| {
        let path = sources::find_pack(roots, pack).ok()?.join("pack.toml");
        Manifest::salvage(pack, &super::text::read_text(&path, pack).ok()?, &mut Vec::new())
    };
    let mut packs = vec![pack.to_owned()];
    let mut next = 0;
    while let Some(pack) = packs.get(next) {
        for dependency in manifest_of(pack).into_iter().flat_map(|manifest| manifest.dependencies) {
            if !packs.contains(&dependency.name)
                && sources::find_pack(roots, &dependency.name).is_ok()
            {
                packs.push(dependency.name);
            }
        }
        next += 1;
    }
    packs
}
