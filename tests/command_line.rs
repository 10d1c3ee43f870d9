//! The program's contract: exit statuses, the config, and one line out for each line in.

use crate::support::*;

#[test]
fn a_wrong_call_exits_with_2() {
    let project = Project::new();
    for args in [&["dance"][..], &[], &["play", "--clock", "slow"], &["play", "--db", "mysql://x"]]
    {
        assert_eq!(project.run(args).0, 2, "{args:?}");
    }
}

#[test]
fn a_host_that_cannot_start_exits_with_1_and_says_why() {
    let project = Project::new();
    assert_contains(&project.run(&["play", "--world", "tset"]).1, "Did you mean test?");
    assert_contains(
        &project.run(&["play", "--config", "other.toml"]).1,
        "other.toml: there is no such file",
    );
    for (keys, cause) in [
        (
            "packs = ['core']\ncylce = '5m'",
            "config.toml:3: unknown key \"cylce\". Did you mean cycle?",
        ),
        ("packs = ['core']\ncycle = '0s'", "config.toml:3: cycle: \"0s\" is not a duration"),
        ("packs = ['core']\nkind = 'table'", "Did you mean tables?"),
        ("packs = ['frost']", "frost/pack.toml:6: the dependency core is missing"),
        (
            "packs = ['core']\nsettings.core.tick_notice = false",
            "config.toml:3: no pack of this world has the setting core.tick_notice. \
                Did you mean core.tick_notices?",
        ),
        ("packs = ['core']\nsettings.core.tick_notices = 3", "must be true or false"),
    ] {
        project.set_world(keys);
        let (status, report) = project.run(&["play", "--db", "memory"]);
        assert_eq!(status, 1, "{keys}");
        assert_contains(&report, cause);
    }
}

#[test]
fn paths_start_from_the_config_whose_first_world_opens_with_its_settings() {
    let project = Project::new();
    let quiet =
        "[worlds.z]\npacks = ['core', 'frost']\n[worlds.z.settings.core]\ntick_notices = false";
    project.write(
        "etc/game.toml",
        format!(
            "scripts = '../scripts'\ndatabase = \
        'sqlite://data/g.db'\n{quiet}\n[worlds.a]\npacks = ['core']"
        ),
    );
    let mut play = Play::start(&project, &["--config", "etc/game.toml", "--clock", "virtual"]);
    assert_eq!(play.ok("/add Al\n/apply frostbite Al\n:wait 5m").text(), "");
    assert_eq!(play.hp("Al"), 98);
    assert!(project.path("etc/data/g.db").exists());
}

#[test]
fn every_line_of_input_gets_one_line_of_output() {
    let project = Project::new();
    let mut play = project.play();
    for line in ["", "   ", "# a comment", "\u{feff}/add Al\r", "p1>"] {
        assert!(play.send(line).is_ok(), "{line:?}");
    }
    let (long, ambiguous) = (
        format!("/add {}", "x".repeat(1 << 20)),
        format!("/apply frostbite {}", "Al for by ".repeat(350)),
    );
    for line in [
        &b"\xff\xfe"[..],
        b"/",
        b":",
        b"hello",
        b":wait soon",
        b"/add \x1b[2J",
        b"/add a\0b",
        long.as_bytes(),
        ambiguous.as_bytes(),
    ] {
        let reply = play.send(line);
        assert!(
            !reply.is_ok() && !reply.text().is_empty() && reply.problems().is_empty(),
            "{reply:?}"
        );
    }
    assert_eq!(play.hp("Al"), 100);
}

#[test]
fn what_users_type_cannot_steer_the_terminal() {
    let project = Project::new();
    project.write("input.txt", "/roll 1d1 \x1b[31mred\x07\n");
    let input = std::fs::File::open(project.path("input.txt")).unwrap();
    let output = project
        .command()
        .arg("play")
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .stdin(input)
        .output()
        .unwrap();
    assert_contains(&printed(&output), "\u{fffd}[31mred\u{fffd}");
    assert_contains(&printed(&output), "\x1b[1m1");
}
