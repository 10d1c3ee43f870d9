//! What a reload does to a running world.

use crate::support::*;

fn frostbitten(project: &Project) -> Play {
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al");
    play
}

#[test]
fn ten_reloads_keep_the_rhythm_and_the_deadline_and_do_not_apply_again() {
    let project = Project::new();
    let source = frostbite(2, "on_apply = function(_, target) target:damage(10) end,");
    project.write(FROSTBITE, &source);
    let mut play = frostbitten(&project);
    for save in 1..=10 {
        project.write(FROSTBITE, format!("{source}-- save {save}"));
        play.ok(":reload\n:wait 2m");
        assert_eq!(play.hp("Al"), 90 - 2 * (save * 2 / 5));
    }
    play.ok(":wait 299s");
    assert_eq!((play.hp("Al"), play.effects("Al").len()), (82, 1));
    play.ok(":wait 1s");
    assert_eq!((play.hp("Al"), play.effects("Al").len()), (80, 0));
}

#[test]
fn an_edited_modifier_shows_at_once_and_leaves_nothing_behind() {
    let project = Project::new();
    let with_modifier =
        |add: i32| frostbite(0, &format!("modifiers = {{ {{ stat = 'max_hp', add = {add} }} }},"));
    project.write(FROSTBITE, with_modifier(-3));
    let mut play = frostbitten(&project);
    assert_eq!(play.show("Al")["stats"]["max_hp"], 97);
    project.write(FROSTBITE, with_modifier(-5));
    play.ok(":reload");
    assert_eq!(play.show("Al")["stats"]["max_hp"], 95);
    play.ok(":wait 25m");
    assert_eq!(play.show("Al")["stats"]["max_hp"], 100);
}

#[test]
fn a_changed_default_reaches_only_the_instances_that_did_not_set_it() {
    let project = Project::new();
    project.write("scripts/frost/rules/watch.lua", "return { before_apply = function() end }");
    let mut play = frostbitten(&project);
    play.ok("/add Bo\n/apply frostbite Bo damage=2");
    project.write(FROSTBITE, frostbite(7, ""));
    play.ok(":reload\n:wait 5m");
    assert_eq!((play.hp("Al"), play.hp("Bo")), (93, 98));
}

#[test]
fn a_broken_edit_keeps_the_old_rules_and_names_file_line_and_cause() {
    let manifest = "name = 'frost'\nversion = '1.0.0'\napi = 1\n[dependencies]\n";
    for (file, source, problem) in [
        (
            FROSTBITE,
            frostbite(9, "icon = = 1"),
            "frost/effects/frostbite.lua:6: Expected identifier",
        ),
        (
            FROSTBITE,
            frostbite(9, "on_tik = print,"),
            "frostbite.lua:6: unknown key \"on_tik\". Did you mean on_tick?",
        ),
        (
            FROSTBITE,
            frostbite(9, "implies = { 'numb' },"),
            "frostbite.lua:6: implies: there is no effect \"numb\"",
        ),
        (
            FROSTBITE,
            frostbite(9, "stacking = 'refersh',"),
            "frostbite.lua:6: stacking cannot be \"refersh\". Did you mean refresh?",
        ),
        (
            FROSTBITE,
            frostbite(9, "modifiers = {\n{ stat = 'maxhp', add = 1 } },"),
            "frostbite.lua:7: stat: there is no stat \"maxhp\". Did you mean max_hp?",
        ),
        (FROSTBITE, String::new(), "frostbite.lua:1: the file must return a table, not nil"),
        (FROSTBITE, "\nwhile true do end".into(), "frostbite.lua:2: ran out of its budget"),
        (
            "scripts/frost/pack.toml",
            format!("{manifest}core = '1'\nweather = '1'"),
            "frost/pack.toml:6: the dependency weather is missing",
        ),
        (
            "scripts/frost/pack.toml",
            format!("{manifest}core = '2'"),
            "frost/pack.toml:5: the dependency core must be version ^2",
        ),
        (
            "scripts/frost/pack.toml",
            format!("{manifest}frost = '1'"),
            "frost/pack.toml:5: packs depend on each other in a cycle",
        ),
        ("scripts/frost/effect/numb.lua", String::new(), "Did you mean effects?"),
        (
            "config.toml",
            "[worlds.test]\npacks = ['core', 'frots']".into(),
            "config.toml:2: there is no pack frots",
        ),
    ] {
        let project = Project::new();
        let mut play = frostbitten(&project);
        project.write(file, source);
        let reply = play.send(":reload");
        assert!(!reply.is_ok(), "{problem}");
        assert_contains(&reply.problems(), problem);
        play.ok(":wait 5m");
        assert_eq!(play.hp("Al"), 98, "{problem}");
    }
}

#[test]
fn a_load_reports_every_problem_at_once() {
    let project = Project::new();
    project.effect("one", "duration = '3 tiks', colour = 1");
    project.effect("two", "max_stacks = 'many'");
    let (status, report) = project.run(&["check"]);
    assert_eq!(status, 1);
    for part in
        ["Did you mean ticks?", "unknown key \"colour\"", "2 | max_stacks = 'many'", "3 problems"]
    {
        assert_contains(&report, part);
    }
}

#[test]
fn overrides_chain_along_dependencies_and_unrelated_ones_conflict() {
    let project = Project::new();
    project.set_world("packs = ['worse', 'bad', 'frost', 'core']");
    for (pack, damage) in [("bad", 5), ("worse", 9)] {
        project.add_pack(pack, "frost = '1'");
        let patch =
            format!("return {{ overrides = 'frost:frostbite', fields = {{ damage = {damage} }} }}");
        project.write(&format!("scripts/{pack}/effects/frostbite.lua"), patch);
    }
    assert_contains(&project.run(&["check"]).1, "neither bad nor worse depends on the other");
    project.add_pack("worse", "bad = '1'");
    let mut play = frostbitten(&project);
    play.ok(":wait 5m");
    assert_eq!(play.hp("Al"), 91);
}

#[test]
fn an_alias_carries_a_rename_into_the_database() {
    let project = Project::new();
    let mut play = frostbitten(&project);
    project.delete(FROSTBITE);
    project.write("scripts/frost/effects/chill.lua", frostbite(3, "aliases = { 'frostbite' },"));
    play.ok(":reload");
    project.write("scripts/frost/effects/chill.lua", frostbite(3, ""));
    play.ok(":restart\n:wait 5m");
    assert_eq!((play.hp("Al"), play.effects("Al")), (97, vec!["frost:chill".into()]));
}

#[test]
fn a_migration_runs_once_and_a_failing_one_changes_nothing() {
    let project = Project::new();
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/apply frostbite Al damage=3\n/apply frostbite Bo damage=4");
    let migrating =
        |body: &str| frostbite(2, &format!("version = 2, migrate = function(fields) {body} end,"));

    project
        .write(FROSTBITE, migrating("assert(fields.damage == 3, 'odd damage') fields.damage = 50"));
    let failed = play.send(":reload");
    assert!(!failed.is_ok());
    assert_contains(&failed.problems(), "frostbite.lua:6: odd damage");

    project.write(FROSTBITE, migrating("fields.damage = fields.damage * 2"));
    play.ok(":reload\n:reload\n:restart\n:wait 5m");
    assert_eq!((play.hp("Al"), play.hp("Bo")), (94, 92));
}

#[test]
fn an_effect_without_its_definition_does_nothing_and_wakes_when_that_returns() {
    let project = Project::new();
    let source = frostbite(2, "blocks = 'all', modifiers = { { stat = 'max_hp', add = -5 } },");
    project.write(FROSTBITE, &source);
    let mut play = project.play();
    play.ok("p1> /start Al\n/apply frostbite Al\n:wait 5m");
    project.delete(FROSTBITE);
    play.ok(":reload\n:wait 2h\n:restart\np1> /roll 1d6\np1> /status");
    let al = play.show("Al");
    assert_eq!(
        (&al["hp"], &al["stats"]["max_hp"], &al["effects"][0]["dormant"]),
        (&98.into(), &100.into(), &true.into())
    );

    project.write(FROSTBITE, source);
    play.ok(":reload");
    assert!(!play.send("p1> /roll 1d6").is_ok());
    play.ok(":wait 2h");
    assert_eq!((play.hp("Al"), play.effects("Al").len()), (90, 0));
}

#[test]
fn a_shorter_cycle_in_the_config_takes_effect_at_once() {
    let project = Project::new();
    let mut play = frostbitten(&project);
    project.set_world("packs = ['core', 'frost']\ncycle = '10s'");
    play.ok(":reload\n:wait 20s");
    assert_eq!(play.hp("Al"), 96);
}

#[test]
fn a_start_in_the_middle_of_a_broken_edit_runs_the_last_rules_that_loaded() {
    let project = Project::new();
    frostbitten(&project).quit();
    project.write(FROSTBITE, "return {");
    let mut play = project.play();
    assert_contains(&play.next_unasked().problems(), "frostbite.lua:1:");
    play.ok(":wait 5m");
    assert_eq!(play.hp("Al"), 98);
    assert_contains(&play.log(), "the last ones that did are running");
}
