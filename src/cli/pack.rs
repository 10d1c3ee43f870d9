use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, say, say_plain, test};
use crate::config::Config;
use crate::message::words;
use crate::rules::{Manifest, dependencies_of, find_pack, pack_of};
use crate::store::Database;
use crate::tools::packs::{self, Bundle, Removal};
use crate::tools::scenario::{self, Case};
use crate::tools::survey::Survey;
use crate::tools::{installed, reports, with_scripts};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check and test a pack, and write it as one archive
    Build {
        /// An installed pack's name, or a pack's folder
        pack: String,
        /// The archive, instead of NAME-VERSION.tar.gz in this folder
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Check a pack and install it, or upgrade an older version
    Add {
        /// An archive, a folder or a git URL
        source: String,
        /// Also turn it on in this world, with its dependencies, and make the world if need be. May
        /// be repeated
        #[arg(long, value_name = "NAME")]
        world: Vec<String>,
        /// The branch or tag to take from a git URL
        #[arg(long = "ref", value_name = "NAME")]
        git_ref: Option<String>,
        /// Replace an installed pack that is not older
        #[arg(long)]
        force: bool,
    },
    /// List the installed packs
    List,
    /// Turn a pack off and uninstall it. Its live effects go dormant
    Remove {
        pack: String,
        /// Only turn it off in this world
        #[arg(long, value_name = "NAME")]
        world: Option<String>,
        /// Say what would happen, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

pub async fn run(
    command: Command,
    config: Config,
    config_file: &Path,
    database: Result<Database, Failure>,
) -> Result<(), Failure> {
    match command {
        Command::Build { pack, output } => build(&pack, output, config).await?,
        Command::Add { source, world, git_ref, force } => {
            let bundle = Bundle::fetch(&source, git_ref.as_deref())?;
            packs::add(&bundle, (&config, config_file), &world, force)?.iter().for_each(say_plain);
        }
        Command::List => list(&config),
        Command::Remove { pack, world, dry_run } => {
            let removal = Removal::plan(&pack, &config, world.as_deref())?;
            removal.consequences(&database?).await?.iter().for_each(say_plain);
            removal.check()?;
            if !dry_run {
                removal.carry_out(config_file)?.iter().for_each(say_plain);
            }
        }
    }
    Ok(())
}

async fn build(pack: &str, output: Option<PathBuf>, config: Config) -> Result<(), Failure> {
    let folder = match find_pack(std::slice::from_ref(&config.scripts), pack) {
        Err(_) if Path::new(pack).is_dir() => PathBuf::from(pack),
        found => found?,
    };
    let bundle = Bundle::of_folder(&folder)?;
    let Manifest { name, version, description, authors, license, .. } = &bundle.manifest;

    // What is checked and tested is a copy of exactly what ships.
    let staging = tempfile::tempdir().map_err(|error| format!("cannot make a folder: {error}"))?;
    bundle.unpack_in(staging.path())?;
    check(name, vec![staging.path().to_owned(), config.scripts.clone()], &config)?;
    let staged = staging.path().join(name);
    let cases = scenario::find(&staged).into_iter().map(|path| {
        let shown = folder.join(path.strip_prefix(&staged).unwrap_or(&path));
        Case { name: shown.display().to_string(), path }
    });
    let cases: Vec<Case> = cases.collect();
    let lacks = [
        (cases.is_empty(), "scenarios"),
        (description.is_none(), "description in pack.toml"),
        (authors.is_empty(), "authors in pack.toml"),
        (license.is_none(), "license in pack.toml"),
    ];
    if !cases.is_empty() {
        test::run_all(cases, Arc::new(config), test::Mode::Check).await?;
    }
    for (_, what) in lacks.into_iter().filter(|(is_lacking, _)| *is_lacking) {
        say(format!("note: {name} has no {what}"));
    }
    let output = output.unwrap_or_else(|| format!("{name}-{version}.tar.gz").into());
    bundle.write_archive(&output)?;
    let files = words::count(bundle.file_count() as i64, "file");
    say(format!("wrote {} ({files})", output.display()));
    Ok(())
}

/// Only the pack and its dependencies can hold a build up. The others are read for their tags.
fn check(pack: &str, roots: Vec<PathBuf>, config: &Config) -> Result<(), Failure> {
    let involved = dependencies_of(&roots, pack);
    let (mut problems, warnings) = with_scripts(|| {
        let mut survey = Survey::of_everything(roots, config);
        survey.pack(pack);
        Ok((survey.problems(), survey.warnings()?))
    })?;
    for warning in warnings.iter().filter(|warning| pack_of(&warning.file) == pack) {
        say_plain(format!("warning: {}", warning.report()));
    }
    problems.retain(|problem| involved.iter().any(|it| pack_of(&problem.file) == it));
    if problems.is_empty() {
        return Ok(());
    }
    Err(format!("{pack} is not built:\n{}", reports(problems)))
}

fn list(config: &Config) {
    for name in installed::folders_in(&config.scripts) {
        let state = match installed::worlds_with(config, &name).as_slice() {
            [] => "in no world".to_owned(),
            worlds => format!("on in {}", worlds.join(", ")),
        };
        let Ok(manifest) = Manifest::of_folder(&config.scripts.join(&name), &name) else {
            say_plain(format!("{name}: {state}\n  Its manifest has a problem: run boonbane check"));
            continue;
        };
        say_plain(format!("{name} {}: {state}", manifest.version));
        let needs: Vec<&str> = manifest.dependencies.iter().map(|it| it.name.as_str()).collect();
        let facts = [
            ("by", manifest.authors.join(", ")),
            ("license", manifest.license.unwrap_or_default()),
            ("needs", needs.join(", ")),
        ];
        let facts = facts.iter().filter(|(_, value)| !value.is_empty());
        let facts: Vec<String> = facts.map(|(label, value)| format!("{label} {value}")).collect();
        for line in [manifest.description.unwrap_or_default(), facts.join("; ")] {
            if !line.is_empty() {
                say_plain(format!("  {}", words::tidy(&line)));
            }
        }
    }
}
