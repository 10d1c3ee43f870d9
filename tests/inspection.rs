//! `:lua`, `:show`, and what a scenario can check.

use crate::support::*;

#[test]
fn lua_shows_values_and_what_it_changes_is_stored() {
    let project = Project::new();
    let mut play = project.play();
    play.ok("/add Old Tom\n:lua Old_Tom:damage(4) Old_Tom.data.bag = { n = 2 }\n:restart");
    assert_eq!(play.ok(":lua old_tom.hp, nil, { Old_Tom }").text(), "96, nil, { Old Tom }\n");
    assert_eq!(play.ok(":lua print(Old_Tom.data)").text(), "{ bag = { n = 2 } }\nDone.\n");
    play.ok(":lua in core Old_Tom.data.coat = 1");
    assert_eq!(play.ok(":show Old Tom").0["details"]["data"]["core:coat"], 1);
    assert_contains(&play.ok(":lua Old_Tom").text(), "hp = 96");
}

#[test]
fn lua_that_fails_or_never_ends_changes_nothing() {
    Project::new().passes(
        "/add Al\n:lua Al:damage(5) error('oops')\nrefused oops\ncheck Al: hp = 100
        :lua Al:damage(5) while true do end\nrefused\nproblem steps\ncheck Al: hp = 100
        :lua Ali.hp\nrefused Did you mean Al?\n:lua Al.hp +\nrefused Expected
        :lua os.time()\nrefused no global\n:lua in frist 1\nrefused Did you mean frost?",
    );
}

#[test]
fn show_has_data_timers_fields_and_time_left() {
    let project = Project::new();
    project.rule("thaw", "timers = { thaw = print }");
    project.passes(
        "/add Al\n/apply frostbite Al damage=7
        :lua Al.data.camp = { wood = 3 } Al:set_timer('thaw', '90s')
        :show Al\nsays 5 ticks, damage=7\nsays frost:camp={\"wood\":3}\nsays frost:thaw in 1m 30s
        check Al: data.camp.wood = 3; timer.thaw = 1m 30s; frostbite.remaining = 5 ticks",
    );
}

#[test]
fn an_expression_that_does_not_hold_shows_its_left_side_and_changes_nothing() {
    let project = Project::new();
    project.write("it.scenario", "/add Al\nlua Al:damage(5) == 5\nlua Al.hp == 95");
    let (status, report) = project.run(&["test", "it.scenario"]);
    assert_eq!(status, 1);
    assert_contains(&report, "it.scenario:3:");
    assert_contains(&report, "100");
}
