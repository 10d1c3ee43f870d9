use std::path::PathBuf;

use super::Case;
use super::expectation::{self, Expectation};
use crate::chat::console::{Action, Line, table_in};
use crate::config::Config;
use crate::message::{Problem, words};
use crate::rules::{Origin, WorldSpec, read_data};
use crate::store::excerpts;
use crate::tools::packs::Bundle;
use crate::tools::survey::world_of;
use crate::world::{Data, Date, Duration, Excerpt, Millis, Value, WorldKind};

const HEADERS: [&str; 13] = [
    "world",
    "packs",
    "start",
    "from",
    "kind",
    "cycle",
    "timezone",
    "date",
    "seed",
    "setting",
    "admins",
    "language",
    "untranslated",
];

pub struct Scenario {
    pub roots: Vec<PathBuf>,
    pub spec: WorldSpec,
    pub seed: u64,
    pub date: Option<Date>,
    /// The same as it is written, since the time zone may follow it.
    local_date: Option<String>,
    /// As a config writes them.
    pub admins: Vec<String>,
    /// An older version of a pack, which runs until the line `:upgrade`.
    pub older: Option<Bundle>,
    /// What the world begins with, instead of nothing.
    start: Option<Excerpt>,
    /// Its lines, as they are written.
    pub header: Vec<String>,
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
    pub fn is_upgrade(&self) -> bool {
        self.text.eq_ignore_ascii_case(":upgrade")
    }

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
                .read_line(text, line, case, config)
                .map_err(|cause| Problem::new(file, Some(line), cause))?;
        }
        if scenario.steps.is_empty() {
            return Err(Problem::new(
                file,
                None,
                "the scenario has no console lines, so it tests nothing",
            ));
        }
        let upgrade = scenario.steps.iter().find(|step| step.is_upgrade());
        let cause = match (&scenario.older, upgrade) {
            (None, Some(_)) => Some(":upgrade needs the header from, with the older version"),
            (Some(_), None) => Some("the header from needs a line :upgrade"),
            (Some(older), _) if !scenario.spec.packs.contains(&older.manifest.name) => {
                Some("from names a pack that this world does not have")
            }
            _ => None,
        };
        if let Some(cause) = cause {
            return Err(Problem::new(file, upgrade.map(|step| step.line), cause));
        }
        if scenario.spec.kind == WorldKind::Tables {
            scenario.spec.cycle = Millis::ROUND;
        }
        let zone = &scenario.spec.timezone;
        scenario.date = scenario.local_date.as_ref().and_then(|text| zone.read(text).ok());
        scenario.spec.settings = scenario.inherited.overlaid(&scenario.spec.settings);
        Ok(scenario)
    }

    pub fn start(&self, seed: u64) -> Option<Excerpt> {
        Some(self.start.clone()?.moved_to(table_in(self.spec.kind), seed))
    }

    /// The sum of its `:wait` lines.
    pub fn time_waited(&self) -> Millis {
        let waits = self.steps.iter().map(|step| match Line::parse(&step.text).action {
            Ok(Action::Wait(length)) => length.0,
            _ => 0,
        });
        Millis(waits.sum())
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
        let (date, local_date, admins, older, start, header, steps) = Default::default();
        Ok(Scenario {
            roots,
            spec,
            seed: 1,
            date,
            local_date,
            admins,
            older,
            start,
            header,
            steps,
            inherited,
        })
    }

    fn read_line(
        &mut self,
        text: &str,
        line: usize,
        case: &Case,
        config: &Config,
    ) -> Result<(), String> {
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        if text.starts_with(['/', ':']) || Line::parse(text).user.is_some() {
            self.steps.push(Step { line, text: text.to_owned(), expectations: Vec::new() });
            return Ok(());
        }
        if let Some(more) = text.strip_prefix('|') {
            let step = self.steps.last_mut().filter(|step| step.expectations.is_empty());
            step.ok_or("| goes on with a console line, so it belongs right under one")?.text +=
                &format!("\n{}", more.trim());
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
            None if word == "from" => {
                self.older = Some(Bundle::at(&case.path.with_file_name("").join(rest))?)
            }
            None if word == "start" => {
                self.header.push(format!("{word} {rest}"));
                let json = read_data(&case.path.with_file_name("").join(rest), rest);
                let start = excerpts::from_json(&json.map_err(|problem| problem.to_string())?);
                self.start = Some(start.map_err(|cause| format!("{rest}: {cause}"))?);
            }
            None if HEADERS.contains(&word.as_str()) => {
                self.header.push(format!("{word} {rest}"));
                self.read_header(&word, rest, (&case.name, line), config)?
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
            "timezone" => spec.timezone = rest.to_owned().try_into()?,
            "language" => spec.language = Some(rest.parse()?),
            // The pseudo-language lets through whatever a header has.
            "untranslated" => {}
            "date" => self.local_date = spec.timezone.read(rest).map(|_| Some(rest.to_owned()))?,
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
