use super::{Failure, say_plain};
use crate::chat::{Finding, PLATFORMS};
use crate::config::Config;
use crate::message::words;
use crate::store::{self, Checkup, Database, Format, StoreError};
use crate::tools::survey::Survey;
use crate::tools::with_scripts;

/// More are better read in `check`.
const MOST_PROBLEMS: usize = 3;

/// Prints each finding as it comes, since a platform may be slow to answer.
#[derive(Default)]
struct Report {
    faults: i64,
}

impl Report {
    fn add(&mut self, subject: &str, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            self.faults += i64::from(matches!(finding, Finding::Fault(_)));
            say_plain(match finding {
                Finding::Fine(text) => format!("ok    {subject}: {text}"),
                Finding::Advice(text) => format!("note  {subject}: {text}"),
                Finding::Fault(text) => format!("FAIL  {subject}: {text}"),
            });
        }
    }
}

pub async fn run(
    read: Result<(Config, Result<Database, Failure>), Failure>,
) -> Result<(), Failure> {
    let mut report = Report::default();
    match read {
        Err(cause) => report.add("config", [Finding::Fault(cause)]),
        Ok((config, database)) => {
            report.add("config", [of_config(&config)]);
            report.add("packs", of_packs(&config).unwrap_or_else(faulty));
            report.add("database", of_database(database).await.unwrap_or_else(faulty));
            #[cfg(any(feature = "discord", feature = "telegram"))]
            add_bots(&mut report, &config).await;
        }
    }
    if report.faults == 0 { Ok(()) } else { Err(words::count(report.faults, "fault")) }
}

fn faulty(cause: Failure) -> Vec<Finding> {
    vec![Finding::Fault(cause)]
}

fn of_config(config: &Config) -> Finding {
    let is_id = |admin: &&String| match admin.split_once(':') {
        Some(("console", _)) => true,
        Some((platform, id)) => PLATFORMS.contains(&platform) && id.parse::<u64>().is_ok(),
        None => false,
    };
    match config.world(None) {
        Err(problem) => Finding::Fault(problem.report()),
        _ if let Some(wrong) = config.admins.iter().find(|admin| !is_id(admin)) => {
            Finding::Fault(format!(
                "the admin {} is nobody. Write a platform and a numeric id, as in \"telegram:123\"",
                words::quote(wrong)
            ))
        }
        Ok((_, world)) if world.community.contact.is_none() => Finding::Advice(
            "players have nobody to ask about their data or a ban. Set contact under [community]"
                .into(),
        ),
        Ok(_) => Finding::Fine(words::count(config.worlds.len() as i64, "world")),
    }
}

fn of_packs(config: &Config) -> Result<Vec<Finding>, Failure> {
    if !config.scripts.is_dir() {
        let folder = config.scripts.display();
        return Err(format!(
            "there is no folder {folder}. Mend scripts in the config, or run: boonbane init"
        ));
    }
    let problems = with_scripts(|| {
        let mut survey = Survey::new(vec![config.scripts.clone()]);
        config.worlds.iter().for_each(|(name, spec)| survey.world(name, spec.clone()));
        Ok(survey.problems())
    })?;
    if problems.is_empty() {
        return Ok(vec![Finding::Fine("every world's rules load".into())]);
    }
    let first = problems.iter().take(MOST_PROBLEMS).map(|it| Finding::Fault(it.to_string()));
    Ok(first
        .chain([Finding::Advice("to see each problem at its line, run: boonbane check".into())])
        .collect())
}

async fn of_database(database: Result<Database, Failure>) -> Result<Vec<Finding>, Failure> {
    let database = database?;
    let Checkup { format, advice } = store::examine(&database).await.map_err(|error| {
        let how = match error {
            StoreError::Damaged(_) => {
                ". Move it away, and restore a backup with: boonbane db import"
            }
            StoreError::Foreign => ". Name another",
            StoreError::TooNew => ". Install that version again",
            _ if error.is_outage() => ". Start it, or mend its host and port",
            _ => "",
        };
        format!("{database}: {error}{how}")
    })?;
    let state = match format {
        Format::Empty => Finding::Fine(format!("{database} is new")),
        Format::Current => Finding::Fine(format!("{database} holds a game")),
        Format::Older => Finding::Advice(format!(
            "{database} will be migrated at the next start. Back it up first"
        )),
    };
    Ok([state]
        .into_iter()
        .chain(database.warning().into_iter().chain(advice).map(Finding::Advice))
        .collect())
}

#[cfg(any(feature = "discord", feature = "telegram"))]
async fn add_bots(report: &mut Report, config: &Config) {
    let examined = match super::serve::examine(config).await {
        Ok(examined) => examined,
        Err(cause) => return report.add("bots", faulty(cause)),
    };
    if examined.is_empty() {
        let advice =
            "there is no token, so only play works. Set TELEGRAM_BOT_TOKEN or DISCORD_BOT_TOKEN";
        report.add("bots", [Finding::Advice(advice.into())]);
    }
    for (platform, mut findings) in examined {
        let name = platform.name;
        if !config.admins.iter().any(|admin| platform.owns(admin)) {
            findings.push(Finding::Advice(format!(
                "nobody is an admin there. Add \"{name}:YOUR_ID\" to admins in the config"
            )));
        }
        report.add(name, findings);
    }
}
