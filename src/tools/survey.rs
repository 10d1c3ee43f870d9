//! Loads worlds and packs only to find what is wrong with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{installed, lint, with_scripts};
use crate::chat::console::{GM, Users};
use crate::config::{Config, DEFAULT_CYCLE};
use crate::engine::{Engine, LoadedRules};
use crate::message::Problem;
use crate::protocol::Command;
use crate::rules::{self, CommandDef, Kind, Origin, References, Ruleset, Sources, WorldSpec};
use crate::world::{Data, WorldKind, Zone};

#[derive(Clone, PartialEq)]
pub enum Subject {
    World(String),
    /// With its dependencies, and nothing else.
    Pack(String),
}

pub struct Examined {
    pub subject: Subject,
    /// None if the rules do not load.
    pub game: Option<LoadedRules>,
    pub problems: Vec<Problem>,
}

/// Its methods run scripts, so they belong inside `with_scripts`.
pub struct Survey {
    roots: Vec<PathBuf>,
    pub examined: Vec<Examined>,
    /// As much of each subject's rules as could be read.
    salvaged: Vec<Option<(Ruleset, References)>>,
}

/// A shared world of a pack and its dependencies.
pub fn world_of(roots: &[PathBuf], pack: &str, origin: String) -> WorldSpec {
    WorldSpec {
        kind: WorldKind::Shared,
        packs: rules::dependencies_of(roots, pack),
        cycle: DEFAULT_CYCLE,
        timezone: Zone::default(),
        language: None,
        settings: Data::default(),
        community: Default::default(),
        origin: Origin { file: origin, ..Origin::default() },
    }
}

impl Survey {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Survey { roots, examined: Vec::new(), salvaged: Vec::new() }
    }

    /// Every world of the config, and every pack that none of them has.
    pub fn of_everything(roots: Vec<PathBuf>, config: &Config) -> Self {
        let mut survey = Survey::new(roots);
        config.worlds.iter().for_each(|(name, spec)| survey.world(name, spec.clone()));
        let folders = survey.roots.iter().flat_map(|root| installed::folders_in(root));
        for pack in BTreeSet::from_iter(folders) {
            if installed::worlds_with(config, &pack).is_empty() {
                survey.pack(&pack);
            }
        }
        survey.judge_selectors();
        survey
    }

    pub fn world(&mut self, name: &str, spec: WorldSpec) {
        self.examine(Subject::World(name.to_owned()), spec);
    }

    pub fn pack(&mut self, name: &str) {
        // Each kind of world has commands that the other lacks.
        for kind in [WorldKind::Shared, WorldKind::Tables] {
            let spec = WorldSpec { kind, ..world_of(&self.roots, name, name.to_owned()) };
            self.examine(Subject::Pack(name.to_owned()), spec);
        }
    }

    /// Worlds share packs, and so share their problems.
    pub fn problems(&self) -> BTreeSet<Problem> {
        self.examined.iter().flat_map(|examined| examined.problems.clone()).collect()
    }

    /// What is likely a mistake, in the rules that load.
    pub fn warnings(&self) -> Result<BTreeSet<Problem>, String> {
        let loaded = self.examined.iter().flat_map(|examined| &examined.game);
        let mut warnings =
            lint::warnings(&Vec::from_iter(loaded.clone().map(LoadedRules::ruleset)))?;
        warnings.extend(with_scripts(|| Ok(Vec::from_iter(loaded.flat_map(problems_at_opening))))?);
        let roots = self.roots.iter();
        let packs = self.salvaged.iter().flatten().flat_map(|(rules, _)| &rules.sources.spec.packs);
        let packs = BTreeSet::from_iter(packs);
        warnings
            .extend(roots.flat_map(|root| packs.iter().flat_map(|pack| unread_files(root, pack))));
        Ok(warnings)
    }

    fn examine(&mut self, subject: Subject, spec: WorldSpec) {
        let origin = spec.origin.file.clone();
        let (sources, mut problems) = Sources::salvage(&self.roots, spec);
        let sources = Arc::new(sources);
        let salvaged =
            LoadedRules::salvage(sources.clone()).map_err(|found| problems.extend(found));
        let salvaged = salvaged.ok().map(|(rules, found)| {
            // A manifest that cannot be read is not also missing.
            let unreadable: Vec<String> = problems.iter().map(|known| known.file.clone()).collect();
            let is_new = |new: &Problem| new.line.is_some() || !unreadable.contains(&new.file);
            problems.extend(found.into_iter().filter(is_new));
            let references = References::in_rules(&rules);
            (rules, references)
        });
        let built = problems.is_empty().then(|| LoadedRules::build(sources));
        let game = built.and_then(|built| built.map_err(|found| problems.extend(found)).ok());
        problems
            .extend(salvaged.iter().flat_map(|(rules, references)| references.unknown_ids(rules)));
        let problems = problems.into_iter().map(|problem| quote(problem, &origin)).collect();
        self.examined.push(Examined { subject, game, problems });
        self.salvaged.push(salvaged);
    }

    /// A tag is sound if any pack at all has it, since packs meet by tags without depending.
    fn judge_selectors(&mut self) {
        let tags = |kind: Kind| {
            let definitions = self.salvaged.iter().flatten().flat_map(|(rules, _)| rules.all(kind));
            let commands =
                self.salvaged.iter().flatten().flat_map(|(rules, _)| rules.commands.values());
            let verbs = commands.filter(|_| kind == Kind::Command).flat_map(CommandDef::names);
            definitions
                .flat_map(|definition| definition.tags.clone())
                .chain(verbs.map(String::from))
                .collect()
        };
        for (examined, salvaged) in self.examined.iter_mut().zip(&self.salvaged) {
            if let Some((rules, references)) = salvaged {
                examined.problems.extend(references.unknown_selectors(rules, tags));
            }
        }
    }
}

/// Those in a folder of definitions that look as if they made some, with no sheet beside them.
fn unread_files(root: &Path, pack: &str) -> Vec<Problem> {
    let folders = Kind::ALL.map(|kind| root.join(pack).join(kind.folder()));
    let files = folders.into_iter().flat_map(walkdir::WalkDir::new).flatten();
    let unread = files.map(walkdir::DirEntry::into_path).filter(|path| {
        let extension = path.extension().unwrap_or_default();
        ["xlsx", "xls", "ods", "numbers", "json"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
            && !path.with_extension("csv").exists()
    });
    let cause = "this is not read. Save a sheet as CSV, and put JSON into data/";
    let name = |path: &Path| path.strip_prefix(root).unwrap_or(path).display().to_string();
    unread.map(|path| Problem::new(name(&path), None, cause)).collect()
}

/// What `on_load` runs into in a new world, which is where a pack checks its own data.
fn problems_at_opening(rules: &LoadedRules) -> Vec<Problem> {
    let started =
        Engine::start(rules.clone(), Default::default(), Default::default(), Default::default());
    started.map_or_else(std::convert::identity, |(mut engine, mut outcome)| {
        let open = Users::new(Vec::new()).request(GM.into(), Command::OpenTable);
        outcome.absorb(engine.command(&open));
        outcome.events.problems().to_vec()
    })
}

/// Adds the source line to a problem of the config.
fn quote(problem: Problem, config: &str) -> Problem {
    match (problem.file == config).then(|| rules::read_text(Path::new(config), config)) {
        Some(Ok(source)) => problem.quoting(&source),
        _ => problem,
    }
}
