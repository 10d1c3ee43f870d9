use std::path::{Path, PathBuf};

use super::expectation::{self, Expectation};
use crate::chat::console::Line;
use crate::host::{Config, DEFAULT_CYCLE};
use crate::message::{Problem, words};
use crate::rules::{Origin, WorldSpec, dependencies_of};
use crate::world::{Data, Duration, Millis, Value, WorldKind};

const HEADERS: [&str; 6] = ["world", "packs", "kind", "cycle", "seed", "setting"];

pub struct Scenario {
    pub roots: Vec<PathBuf>,
    pub spec: WorldSpec,
    pub seed: u64,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub line: usize,
    pub text: String,
    /// Each with its line.
    pub expectations: Vec<(usize, Expectation)>,
}

impl Scenario {
    pub fn parse(path: &Path, source: &str, config: &Config) -> Result<Self, Problem> {
        let file = path.display().to_string();
        let mut scenario = Scenario::by_default(path, config)?;
        for (text, line) in source.lines().map(str::trim).zip(1..) {
            scenario
                .read_line(text, line, &file, config)
                .map_err(|cause| Problem::new(&file, Some(line), cause))?;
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
        Ok(scenario)
    }

    /// In a pack: a shared world of that pack and its dependencies.
    /// Elsewhere: the config's first world.
    fn by_default(path: &Path, config: &Config) -> Result<Self, Problem> {
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = whole.ancestors().find(|folder| folder.join("pack.toml").is_file());
        let mut roots = vec![config.scripts.clone()];
        let spec = match folder
            .and_then(|folder| Some((folder.parent()?, folder.file_name()?.to_str()?)))
        {
            Some((root, pack)) => {
                roots.insert(0, root.to_owned());
                let origin = Origin { file: path.display().to_string(), ..Origin::default() };
                let packs = dependencies_of(&roots, pack);
                WorldSpec {
                    kind: WorldKind::Shared,
                    packs,
                    cycle: DEFAULT_CYCLE,
                    settings: Data::default(),
                    origin,
                }
            }
            None => config.world(None)?.1.clone(),
        };
        Ok(Scenario { roots, spec, seed: 1, steps: Vec::new() })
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
                    "{} starts neither a console line nor an expectation.{hint} For plain text, write gm> TEXT",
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
        match word {
            "world" => *spec = config.world(Some(rest)).map_err(|problem| problem.cause)?.1.clone(),
            "cycle" => spec.cycle = Duration::parse_clock(rest)?,
            "seed" => self.seed = rest.parse().map_err(|_| "a seed is a whole number from 0 up")?,
            "kind" => {
                let kinds = [WorldKind::Shared, WorldKind::Tables];
                spec.kind = kinds
                    .into_iter()
                    .find(|kind| kind.name() == rest)
                    .ok_or("the kind must be shared or tables")?;
            }
            "packs" => {
                spec.packs = rest
                    .split([' ', ','])
                    .filter(|pack| !pack.is_empty())
                    .map(String::from)
                    .collect();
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
