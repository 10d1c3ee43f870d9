//! Fetches a pack with the user's own `git`, which knows their keys and proxies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::contents::Contents;
use crate::limits;
use crate::message::words;
use crate::tools::files::{self, cannot};

const POLL: Duration = Duration::from_millis(20);

pub fn is_repository(source: &str) -> bool {
    let path = Path::new(source);
    let is_bare = path.join("HEAD").is_file() && path.join("objects").is_dir();
    let is_like_scp = source.split_once(':').is_some_and(|(host, _)| host.contains('@'));
    is_bare || (!path.exists() && (source.contains("://") || is_like_scp))
}

pub fn fetch(url: &str, git_ref: Option<&str>) -> Result<Contents, String> {
    let scratch = tempfile::tempdir().map_err(cannot("write in", &std::env::temp_dir()))?;
    let checkout = scratch.path().join("checkout");
    clone(url, git_ref, &checkout, &scratch.path().join("log"))?;
    Contents::of_folder(&only_pack_in(&checkout)?)
        .map_err(|cause| format!("the repository is refused: {cause}"))
}

fn clone(url: &str, git_ref: Option<&str>, checkout: &Path, log: &Path) -> Result<(), String> {
    let mut git = Command::new("git");
    git.args(["clone", "--quiet", "--depth=1"])
        .args(git_ref.map(|name| format!("--branch={name}")))
        .args(["--", url])
        .arg(checkout)
        // Other transports can run commands, and a prompt would wait for ever in a script.
        .envs([("GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh"), ("GIT_TERMINAL_PROMPT", "0")])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(log).map_err(cannot("write", log))?);
    let cannot_run = |error| format!("cannot run git, which a git URL needs: {error}");
    let (mut child, started) = (git.spawn().map_err(cannot_run)?, Instant::now());
    while started.elapsed().as_secs() < limits::GIT_SECONDS {
        match child.try_wait().map_err(cannot_run)? {
            None => std::thread::sleep(POLL),
            Some(status) if status.success() => return Ok(()),
            Some(_) => {
                let said = fs::read(log).unwrap_or_default();
                let said = String::from_utf8_lossy(&said).replace(words::is_unprintable, " ");
                let said = words::shorten(said.trim(), limits::PROBLEM_CHARS);
                return Err(format!("git could not clone it: {said}"));
            }
        }
    }
    // It may have ended by itself just now.
    _ = child.kill().and_then(|()| child.wait());
    Err(format!("git did not finish in {} s", limits::GIT_SECONDS))
}

/// The repository itself, or its one folder with a manifest, as in `scripts/NAME`.
fn only_pack_in(checkout: &Path) -> Result<PathBuf, String> {
    if checkout.join("pack.toml").exists() {
        return Ok(checkout.to_owned());
    }
    let walk = WalkDir::new(checkout).min_depth(1).max_depth(3).sort_by_file_name().into_iter();
    let manifests = walk
        .filter_entry(|entry| !files::is_hidden(entry.file_name()))
        .flatten()
        .filter(|entry| entry.file_name() == "pack.toml");
    let folders: Vec<_> = manifests.flat_map(|it| it.path().parent().map(Path::to_owned)).collect();
    match folders.as_slice() {
        [] => Err("the repository has no pack.toml".into()),
        [folder] => Ok(folder.clone()),
        _ => Err(format!(
            "the repository has {} packs: clone it, and add the folder of one",
            folders.len()
        )),
    }
}
