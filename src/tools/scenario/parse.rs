use std::path::PathBuf;

use super::Case;
use super::expectation::{self, Expectation};
use crate::chat::console::Line;
use crate::config::Config;
use crate::message::{Problem, words};
use crate::rules::{Origin, WorldSpec};
use crate::tools::survey::world_of;
use crate::world::{Data, Duration, Millis, Value, WorldKind};

const HEADERS: [&str; 7] = ["world", "packs", "kind", "cycle", "seed", "setting", "admins"];

pub struct Scenario {
    pub roots: Vec<PathBuf>,
    pub spec: WorldSpec,
    pub seed: u64,
    /// As a config writes them.
    pub admins: Vec<String>,
    pub steps: Vec<Step>,
    /// The settings of the config's first world, which go with its packs.
    inherited: Data,
}

pub struct Step {
    pub line: usize,
    pub text: String,
    /// Each with its line.
    pub expectations: Vec<(usize, Expectation)>,
}

impl Step {
    pub fn may_be_refused(&self) -> bool {
        self.expectations.iter().any(|(_, it)| matches!(it, Expectation::Refused(_)))
    }

    pub fn may_have_problems(&self) -> bool {
        self.expectations.iter().any(|(_, it)| matches!(it, Expectation::Problem(_)))
    }
}

impl Scenario {
    pub(super) fn parse(case: &Case, source: &str, config: &Config) -> Result<Self, Problem> {
        let file = &case.name;
        let mut scenario = Scenario::by_default(case, config)?;
        for (text, line) in source.lines().map(str::trim).zip(1..) {
            scenario
                .read_line(text, line, file, config)
                .map_err(|cause| Problem::new(file, Some(line), cause))?;
        }
        if scenario.steps.is_empty() {
            return Err(Problem::new(
                file,
                None,
                "the scenario has no console lines, so it tests nothing",
            ));
        }
        if scenario.spec.kind == WorldKind::Tables {
            scenario.spec.cycle = Millis::ROUND;
        }
        scenario.spec.settings = scenario.inherited.overlaid(&scenario.spec.settings);
        Ok(scenario)
    }

    /// In a pack: a shared world of that pack and its dependencies.
    /// Elsewhere: the config's first world.
    fn by_default(case: &Case, config: &Config) -> Result<Self, Problem> {
        let folder = super::pack_around(&case.path);
        let pack = folder.as_ref().and_then(|it| Some((it.parent()?, it.file_name()?.to_str()?)));
        let mut roots = vec![config.scripts.clone()];
        let mut spec = match pack {
            Some((root, pack)) => {
                roots.insert(0, root.to_owned());
                world_of(&roots, pack, case.name.clone())
            }
            None => config.world(None)?.1.clone(),
        };
        let inherited = std::mem::take(&mut spec.settings);
        Ok(Scenario { roots, spec, seed: 1, admins: Vec::new(), steps: Vec::new(), inherited })
    }

    fn read_line(
        &mut self,
        text: &str,
        line: usize,
        file: &str,
        config: &Config,
    ) -> Result<(), String> {
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        if text.starts_with(['/', ':']) || Line::parse(text).user.is_some() {
            self.steps.push(Step { line, text: text.to_owned(), expectations: Vec::new() });
            return Ok(());
        }
        let (word, rest) = text
            .split_once(char::is_whitespace)
            .map_or((text, ""), |(word, rest)| (word, rest.trim()));
        let word = word.to_lowercase();
        match self.steps.last_mut() {
            Some(step) if expectation::WORDS.contains(&word.as_str()) => {
                step.expectations.push((line, Expectation::parse(&word, rest)?))
            }
            None if HEADERS.contains(&word.as_str()) => {
                self.read_header(&word, rest, (file, line), config)?
            }
            Some(_) if HEADERS.contains(&word.as_str()) => {
                return Err(format!("{word} belongs before the first console line"));
            }
            None if expectation::WORDS.contains(&word.as_str()) => {
                return Err(format!("{word} belongs after the console line that it is about"));
            }
            _ => {
                let hint = words::hint(&word, expectation::WORDS.iter().chain(&HEADERS));
                return Err(format!(
                    "{} starts neither a console line nor an expectation.{hint} \
                    For plain text, write gm> TEXT",
                    words::quote(&word)
                ));
            }
        }
        Ok(())
    }

    fn read_header(
        &mut self,
        word: &str,
        rest: &str,
        (file, line): (&str, usize),
        config: &Config,
    ) -> Result<(), String> {
        let spec = &mut self.spec;
        let mut about = Vec::new();
        let listed = || rest.split([' ', ',']).filter(|entry| !entry.is_empty());
        match word {
            "world" => {
                *spec = config.world(Some(rest)).map_err(|problem| problem.cause)?.1.clone();
                self.inherited = Data::default();
            }
            "admins" => self.admins = listed().map(|user| format!("console:{user}")).collect(),
            "cycle" => {
                spec.cycle = Duration::parse_clock(rest).map_err(|cause| cause.to_string())?
            }
            "seed" => self.seed = rest.parse().map_err(|_| "a seed is a whole number from 0 up")?,
            "kind" => {
                let kinds = [WorldKind::Shared, WorldKind::Tables];
                spec.kind = kinds
                    .into_iter()
                    .find(|kind| kind.name() == rest)
                    .ok_or("the kind must be shared or tables")?;
            }
            "packs" => {
                spec.packs = listed().map(String::from).collect();
                self.inherited = Data::default();
                about.clone_from(&spec.packs);
            }
            _ => {
                let (name, value) =
                    rest.split_once('=').ok_or("write setting PACK.NAME = VALUE")?;
                about.push(name.trim().replacen('.', ":", 1));
                spec.settings.set(&about[0], Some(Value::text(value.trim().trim_matches('"'))));
            }
        }
        if !about.is_empty() && spec.origin.file != file {
            spec.origin = Origin { file: file.to_owned(), ..Origin::default() };
        }
        spec.origin.lines.extend(about.into_iter().map(|name| (name, line)));
        Ok(())
    }
}
