//! Hooks that are written as tables: ticks that the host deals by itself, and hooks that say what
//! they want.

use crate::support::*;

#[test]
fn a_declared_tick_is_a_hit_like_any_other() {
    let project = Project::new();
    project.effect("burn", "fields = { heat = 2.5 }, on_tick = { damage = 'heat' }");
    project.effect("mend", "on_tick = { heal = 1 }");
    project.effect("fever", "implies = 'burn', fields = { heat = 50 }");
    project.effect(
        "ward",
        "on_damage = function(_, _, hit) if hit.effect.name == 'burn' then hit.amount -= 1 end end",
    );
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/add Cy\n/apply burn Al\n/apply burn Al heat=10\n/apply mend Al");
    play.ok("/apply burn Bo heat=10\n/apply ward Bo\n/apply fever Cy heat=9");
    assert_contains(&play.ok(":wait 5m").text(), "Al (89/100 HP)\nburn: -12 HP (×2)\nmend: +1 HP");
    assert_eq!((play.hp("Bo"), play.hp("Cy")), (91, 98));

    play.ok("/apply burn Cy heat=-1");
    let problems = play.send(":wait 5m").problems();
    assert_contains(&problems, "frost/effects/burn.lua:2: the field heat must be a number from 0");
    assert_eq!(play.hp("Bo"), 82);
}

#[test]
fn a_patch_replaces_or_adds_to_a_declared_tick_as_it_would_a_function() {
    let project = Project::new();
    project.add_pack("patch", "core = '1'\nfrost = '1'");
    project.set_world("packs = ['core', 'frost', 'patch']");
    let (function, table) = ("function(_, it) it:damage(1) end", "{ damage = 2 }");
    for (name, how, tick) in
        [("one", "overrides", function), ("two", "extends", function), ("three", "extends", table)]
    {
        project.effect(name, "on_tick = { damage = 10 }");
        let patch = format!("return {{ {how} = 'frost:{name}', on_tick = {tick} }}");
        project.write(&format!("scripts/patch/effects/{name}_patch.lua"), patch);
    }
    let more = "return { extends = 'core:notices', on_digest = { when_sent = true, run = function(it) it:tell('And more.') end },
        timers = { ring = { every = '1h', run = print } } }";
    project.write("scripts/patch/rules/more.lua", more);
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/add Cy\n/apply one Al\n/apply two Bo\n/apply three Cy");
    assert_contains(&play.ok(":wait 5m").text(), "And more.");
    assert_eq!(["Al", "Bo", "Cy"].map(|name| play.hp(name)), [99, 89, 88]);
}

#[test]
fn a_hook_runs_only_for_what_it_wants() {
    let project = Project::new();
    project.effect("burn", "tags = 'fire', duration = '1 tick', on_tick = { damage = 30 }");
    let hooks = [
        ("before_apply", "effects = 'fire'"),
        ("on_apply", "effects = { 'frostbite' }"),
        ("on_remove", "effects = { 'fire', 'frostbite' }"),
        ("on_damage", "effects = 'fire'"),
        ("on_heal", "effects = 'fire'"),
        ("on_hp_changed", "effects = false, hp_at_most = 60"),
    ];
    let hooks = hooks.map(|(hook, wants)| {
        format!("{hook} = {{ {wants}, run = function() game.find('Al'):tell('[{hook}]') end }}")
    });
    project.rule("picky", &hooks.join(",\n"));
    let mut play = project.play();
    play.ok("/add Al");
    for (line, expected) in [
        ("/apply burn Al", "before_apply"),
        ("/apply frostbite Al", "on_apply"),
        (":wait 5m", "on_damage on_remove"),
        ("/damage 7 Al", ""),
        ("/damage 1 Al", "on_hp_changed"),
        (":wait 5m", ""),
        ("/heal 20 Al", "on_hp_changed"),
        ("/heal 1 Al", ""),
    ] {
        let text = play.ok(line).text();
        let ran: Vec<_> =
            text.lines().filter_map(|it| it.strip_prefix('[')?.strip_suffix(']')).collect();
        assert_eq!(ran.join(" "), expected, "{line}");
    }
}

#[test]
fn a_wrong_declaration_is_named_with_its_line() {
    for (keys, cause) in [
        ("on_tick = {}", "exactly one of damage and heal"),
        ("on_tick = { damage = 1, heal = 1 }", "exactly one of damage and heal"),
        ("on_tick = { damage = -1 }", "damage must be 0 or more"),
        (
            "fields = { heat = 1 }, on_tick = { damage = 'haet' }",
            "needs a function. Did you mean heat?",
        ),
        ("on_tick = 2", "on_tick must be a function or a table"),
        ("on_heal = { effects = {}, run = print }", "would never run"),
        ("on_damage = { effects = 'x' }", "on_damage needs the key run"),
        ("on_damage = { hp_at_most = 1, run = print }", "unknown key \"hp_at_most\""),
        ("on_apply = { effects = 'x', run = print }", "on_apply must be a function"),
    ] {
        let project = Project::new();
        project.effect("odd", keys);
        let (status, report) = project.run(&["check"]);
        assert_eq!(status, 1, "{keys}: {report}");
        assert_contains(&report, "frost/effects/odd.lua:2: ");
        assert_contains(&report, cause);
    }
}
