//! `init`, `new pack` and `completions`.

use std::fs;

use super::*;

#[test]
fn without_a_config_the_program_says_to_use_init() {
    let project = Project::new();
    project.delete("config.toml");
    for line in ["play", "check", "new pack x", "pack list"] {
        assert_contains(&project.fails(line), "boonbane init");
    }
}

#[test]
fn init_writes_every_shipped_pack_and_a_game_that_plays() {
    let project = Project::new();
    project.succeeds("init new/game");
    let shipped = walkdir::WalkDir::new(repository().join("scripts")).into_iter().flatten();
    for entry in shipped.filter(|entry| entry.file_type().is_file()) {
        let copy = project.path("new/game").join(entry.path().strip_prefix(repository()).unwrap());
        assert_eq!(fs::read(&copy).ok(), fs::read(entry.path()).ok(), "{}", copy.display());
    }
    let settings: serde_json::Value =
        serde_json::from_str(&project.read("new/game/.luarc.json")).unwrap();
    let library = settings["workspace.library"][0].as_str().unwrap();
    assert_contains(&project.read(&format!("new/game/{library}/boonbane.lua")), "@class Effect");
    project.succeeds("check --config new/game/config.toml");
    let mut play = Play::start(&project, &["--config", "new/game/config.toml"]);
    assert_contains(&play.ok("/start Scout").text(), "Scout");
}

#[test]
fn init_overwrites_nothing_and_adds_nothing_to_a_pack_that_is_there() {
    let project = Project::new();
    project.delete("scripts/core/commands/roll.lua");
    let before = project.snapshot();
    assert_contains_all(&project.succeeds("init"), &["kept  config.toml", "kept  scripts/core"]);
    let after = project.snapshot();
    assert!(before.iter().all(|file| after.contains(file)));
    assert!(!project.path("scripts/core/commands/roll.lua").exists());
}

#[test]
fn a_new_pack_passes_its_scenario_and_turns_on_as_it_says() {
    let project = Project::new();
    for name in ["hex", "Sun-burn_2", "for", "all"] {
        let advice = project.succeeds(&format!("new pack {name}"));
        let commands: Vec<_> = advice.lines().flat_map(|it| it.split_once("  boonbane ")).collect();
        assert_contains(&project.succeeds(commands[0].1), "1 passed");
        assert_contains(&project.succeeds(commands[1].1), &format!("Turned {name} on in test"));
    }
    project.succeeds("check");
}

#[test]
fn a_new_pack_needs_a_free_and_plain_name() {
    let project = Project::new();
    let before = project.snapshot();
    for (name, cause) in [("frost", "exists"), ("../out", "not a pack's name"), ("_", "a letter")] {
        assert_contains(&project.fails(&format!("new pack {name}")), cause);
    }
    assert!(before == project.snapshot());
}

#[test]
fn completions_need_no_config_and_know_the_options() {
    let project = Project::new();
    project.delete("config.toml");
    for shell in ["bash", "zsh", "fish"] {
        assert_contains(&project.succeeds(&format!("completions {shell}")), "against");
    }
}

#[test]
fn a_new_game_plays_and_passes_in_an_empty_folder_and_beside_another() {
    let (empty, used) = (Project::new(), Project::new());
    empty.delete("config.toml");
    fs::remove_dir_all(empty.path("scripts")).unwrap();
    for project in [empty, used] {
        project.succeeds("new game village");
        project.succeeds("check --strict");
        project.succeeds("test scripts/village");
        let mut play = Play::start(&project, &["--world", "village"]);
        let first = play.ok("p1> /start Ann\n:show Ann").0["character"]["place"].take();
        play.ok(":lua Ann:move(game.place(Ann.place.definition.exits[1]))");
        assert_ne!(play.show("Ann")["place"], first);
        assert_contains(&project.fails("new game village"), "already");
    }
}

#[test]
fn adding_a_pack_makes_its_world_unless_the_name_looks_like_a_slip() {
    let project = Project::new();
    assert_contains(&project.fails("pack add scripts/frost --world tset"), "Did you mean test?");
    assert_contains(
        &project.succeeds("pack add scripts/frost --world north"),
        "Made the shared world",
    );
    Play::start(&project, &["--world", "north"]).ok("/add Al\n/apply frostbite Al");
}

#[test]
fn a_new_game_is_not_made_on_an_older_core() {
    let project = Project::new();
    project.add_pack("core", "");
    let before = project.snapshot();
    assert_contains(&project.fails("new game village"), "is version 1.0.0, and a new game needs");
    assert!(before == project.snapshot());
}
