//! `pack add`: everything is checked on a staged copy before anything is touched.

use std::fs;
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::config_edit::ConfigEdit;
use super::contents::Contents;
use crate::config::Config;
use crate::message::words;
use crate::rules::{Manifest, WorldSpec, check_name, dependencies_of};
use crate::tools::files::{self, cannot};
use crate::tools::survey::{Survey, world_of};
use crate::tools::{installed, reports, with_scripts};

/// Installs a pack and turns it on in `worlds`. Returns what it did, in sentences.
pub fn add(
    bundle: &Bundle,
    (config, config_file): (&Config, &Path),
    worlds: &[String],
    may_replace: bool,
) -> Result<Vec<String>, String> {
    let Manifest { name, version, .. } = &bundle.manifest;
    let folder = config.scripts.join(name);
    let is_there = Contents::of_folder(&folder).is_ok_and(|installed| installed == bundle.contents);
    let installed = Manifest::of_folder(&folder, name).ok().map(|installed| installed.version);
    if files::is_taken(&folder) && !is_there && !may_replace {
        check_is_upgrade(&bundle.manifest, installed.as_ref())?;
    }
    check_has_dependencies(&bundle.manifest, &config.scripts)?;

    let staging = files::staging_in(&config.scripts)?;
    bundle.unpack_in(staging.path())?;
    let roots = vec![staging.path().to_owned(), config.scripts.clone()];
    let (config, made) = &with_worlds(config, worlds)?;
    let additions = additions(name, config, worlds, &roots)?;
    check_rules(name, config, &additions, roots)?;

    let mut edit = ConfigEdit::open(config_file)?;
    made.iter().try_for_each(|world| edit.add_world(world))?;
    for (world, pack) in &additions {
        edit.turn_on(world, pack)?;
    }
    let mut done = Vec::new();
    if is_there {
        done.push(format!("{name} {version} is installed already."));
    } else {
        let kept = swap_in(&staging.path().join(name), &config.scripts, name)?;
        done.push(match installed {
            Some(old) if old < *version => format!("Upgraded {name} from {old} to {version}."),
            _ => format!("Installed {name} {version} in {}.", folder.display()),
        });
        done.extend(kept.map(|kept| format!("The old files are in {}.", kept.display())));
    }
    // The files come first, so that a running host never sees a list with a pack that is missing.
    edit.save().map_err(|cause| format!("{name} is installed, but not turned on: {cause}"))?;
    done.extend(made.iter().map(|world| format!("Made the shared world {world}.")));
    done.extend(additions.iter().map(|(world, pack)| format!("Turned {pack} on in {world}.")));
    if additions.is_empty() && installed::worlds_with(config, name).is_empty() {
        done.push("No world has it yet. Add it again with --world NAME to turn it on.".into());
    }
    Ok(done)
}

/// A world of an installed pack and its dependencies, under that pack's name.
pub fn make_world(pack: &str, config: &Config, config_file: &Path) -> Result<(), String> {
    let mut edit = ConfigEdit::open(config_file)?;
    edit.add_world(pack)?;
    let mut packs = dependencies_of(std::slice::from_ref(&config.scripts), pack);
    packs.rotate_left(1);
    packs.iter().try_for_each(|own| edit.turn_on(pack, own))?;
    edit.save()
}

/// The config with each of these worlds, and those that are new to it.
fn with_worlds(config: &Config, worlds: &[String]) -> Result<(Config, Vec<String>), String> {
    let (mut grown, mut made) = (config.clone(), Vec::new());
    for world in worlds.iter().filter(|world| !config.worlds.contains_key(*world)) {
        if made.contains(world) {
            continue;
        }
        if let Some(near) = config.worlds.keys().find(|own| strsim::osa_distance(own, world) == 1) {
            return Err(format!(
                "there is no world {}. Did you mean {near}? \
                To make one with so like a name, write [worlds.{world}] in the config",
                words::quote(world)
            ));
        }
        check_name(world).map_err(|cause| cause.replace("a pack's", "a new world's"))?;
        let spec = world_of(&[], world, config.path.display().to_string());
        grown.worlds.insert(world.clone(), WorldSpec { packs: Vec::new(), ..spec });
        made.push(world.clone());
    }
    Ok((grown, made))
}

fn check_is_upgrade(new: &Manifest, installed: Option<&semver::Version>) -> Result<(), String> {
    let Manifest { name, version, .. } = new;
    let obstacle = match installed {
        Some(old) if old < version => return Ok(()),
        Some(old) if old == version => format!("{name} {old} is installed with other contents"),
        Some(old) => format!("{name} {old} is installed, which is newer than {version}"),
        None => format!("there is a folder {name} already, whose manifest cannot be read"),
    };
    Err(format!("{obstacle}. --force replaces it"))
}

fn check_has_dependencies(manifest: &Manifest, scripts: &Path) -> Result<(), String> {
    let missing = manifest.dependencies.iter().filter(|it| !scripts.join(&it.name).is_dir());
    let missing: Vec<String> =
        missing.map(|it| format!("{} {}", it.name.escape_debug(), it.versions)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("{} needs {}: add that first", manifest.name, missing.join(" and ")))
}

/// Each world with each pack that it must gain. An upgrade can bring a new dependency.
fn additions(
    pack: &str,
    config: &Config,
    worlds: &[String],
    roots: &[PathBuf],
) -> Result<Vec<(String, String)>, String> {
    let (needed, mut additions) = (dependencies_of(roots, pack), Vec::new());
    for world in worlds.iter().map(String::as_str).chain(installed::worlds_with(config, pack)) {
        let spec = config.world(Some(world)).map_err(|problem| problem.report())?.1;
        for pack in needed.iter().rev().filter(|pack| !spec.packs.contains(pack)) {
            let addition = (world.to_owned(), pack.clone());
            if !additions.contains(&addition) {
                additions.push(addition);
            }
        }
    }
    Ok(additions)
}

/// The pack by itself, the packs that depend on it, and the worlds that would run it.
fn check_rules(
    pack: &str,
    config: &Config,
    additions: &[(String, String)],
    roots: Vec<PathBuf>,
) -> Result<(), String> {
    let problems = with_scripts(|| {
        let mut survey = Survey::new(roots);
        survey.pack(pack);
        installed::dependents(&config.scripts, pack).iter().for_each(|other| survey.pack(other));
        for (world, spec) in &config.worlds {
            let mut spec = spec.clone();
            let gained = additions.iter().filter(|(gainer, _)| gainer == world);
            spec.packs.extend(gained.map(|(_, pack)| pack.clone()));
            if spec.packs.iter().any(|own| own == pack) {
                survey.world(world, spec);
            }
        }
        Ok(survey.problems())
    })?;
    if problems.is_empty() {
        return Ok(());
    }
    Err(format!("{pack} is not added, and nothing was changed:\n{}", reports(problems)))
}

/// Returns where the pack that was there has gone.
fn swap_in(staged: &Path, scripts: &Path, pack: &str) -> Result<Option<PathBuf>, String> {
    let folder = scripts.join(pack);
    let kept = files::is_taken(&folder).then(|| installed::retire(scripts, pack)).transpose()?;
    if let Err(error) = fs::rename(staged, &folder) {
        if let Some(kept) = &kept {
            fs::rename(kept, &folder).map_err(cannot("bring back", kept))?;
        }
        return Err(cannot("write", &folder)(error));
    }
    Ok(kept)
}
