//! The tutorial and the guide that follows on from it, run step by step from an empty folder.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

#[test]
fn every_step_of_the_guide_does_what_it_shows() {
    let empty = tempfile::tempdir().unwrap();
    let mut folder = empty.path().to_owned();
    let pages = ["docs/tutorial.md", "docs/modding.md"];
    let guide = pages.map(|page| fs::read_to_string(repository().join(page)).unwrap()).concat();
    let pieces: Vec<&str> = guide.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        if let Some(path) = label.strip_prefix('`').and_then(|label| label.strip_suffix("`:")) {
            fs::write(folder.join(path), block).unwrap();
        } else if language == "console" {
            format!("\n{block}").split("\n$ ").skip(1).for_each(|step| run(step, &mut folder));
        }
    }
    assert!(empty.path().join("theirs/scripts/frost/items/fur_coat.lua").exists());
}

/// A step is a command, and then what is typed into it and what it prints.
fn run(step: &str, folder: &mut PathBuf) {
    let (command, rest) = step.split_once('\n').unwrap_or((step, ""));
    if let Some(place) = command.strip_prefix("cd ") {
        return folder.push(place);
    }
    let (typed, shown): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with("gm> "));
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, typed.join("\n")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_boonbane")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", command])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env("NO_COLOR", "1")
        .env_remove("DATABASE_URL")
        .current_dir(folder)
        .stdin(input.reopen().unwrap())
        .output()
        .unwrap();
    let report = printed(&output);
    assert_eq!(output.status.success(), !rest.contains("error:"), "{command}:\n{report}");
    shown.iter().filter(|line| **line != "…").for_each(|line| assert_contains(&report, line));
}
