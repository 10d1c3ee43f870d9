//! `boonbane test`, and through it the behaviour of the engine and of every shipped pack.

use crate::support::*;

fn assert_scenarios_pass(args: &[&str]) {
    let output = boonbane(repository()).arg("test").args(args).output().unwrap();
    assert!(output.status.success(), "{}", printed(&output));
}

#[test]
fn every_shipped_pack_passes_its_scenarios() {
    assert_scenarios_pass(&[]);
}

#[test]
fn no_text_of_a_shipped_scenario_escapes_translation() {
    assert_scenarios_pass(&["--pseudo"]);
}

#[test]
fn the_engine_passes_its_scenarios() {
    assert_scenarios_pass(&["tests/packs"]);
}

fn run(project: &Project, scenario: &str) -> (i32, String) {
    project.write("scripts/frost/tests/it.scenario", scenario);
    project.run(&["test", "scripts/frost"])
}

#[test]
fn each_kind_of_failure_is_a_diff_at_its_line() {
    let project = Project::new();
    project.effect("faulty", "on_apply = function() error('oops') end");
    for (lines, line, expected, actual) in [
        ("check Al: hp = 99", 3, "- Al: hp = 99", "+ Al: hp = 100"),
        ("check Al: effects = frostbite", 3, "- Al: effects = frostbite", "+ Al: effects = none"),
        ("check Bo: hp = 1", 3, "- (a character called Bo)", "+ Nobody here"),
        ("says Removed", 3, "- Removed", "+ Added Al"),
        ("says to p1: Added", 3, "- Added", "+ (nothing)"),
        ("never Added", 3, "- (never) Added", "+ Added Al"),
        ("button Go", 3, "- Go", "+ (nothing)"),
        ("refused", 3, "- (refused)", "+ (accepted) Added Al"),
        ("problem oops", 3, "- oops", "+ (nothing)"),
        ("\n/add Al", 4, "- (no refusal and no problem)", "+ There is already"),
        ("/apply faulty Al", 3, "- (no refusal and no problem)", "faulty.lua:2: oops"),
    ] {
        let (status, report) = run(&project, &format!("# comment\n/add Al\n{lines}\n"));
        assert_eq!(status, 1, "{lines}");
        for part in [&format!("it.scenario:{line}:"), expected, actual, "0 passed, 1 failed"] {
            assert_contains(&report, part);
        }
    }
}

#[test]
fn a_scenario_that_tests_nothing_or_has_a_typo_fails() {
    let project = Project::new();
    assert_contains(&run(&project, "# nothing\n").1, "tests nothing");
    assert_contains(&run(&project, "/add Al\nsyas Added\n").1, "Did you mean says?");
    assert_contains(&project.run(&["test", "missing"]).1, "no .scenario file at missing");
}

#[test]
fn state_in_a_file_level_local_is_caught() {
    let project = Project::new();
    project.write(
        FROSTBITE,
        "local n = 0\nreturn { name = 'F', on_tick = function(_, t) n = n + 1 t:damage(n) end }",
    );
    let (status, report) =
        run(&project, "/add Al\n/apply frostbite Al\n:wait 5m\n:wait 5m\ncheck Al: hp = 97\n");
    assert_eq!(status, 1);
    assert_contains(&report, "file-level locals");
}
