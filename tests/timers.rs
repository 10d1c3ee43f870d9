//! A timer is never lost to a fault in the rules, and follows its declared period.

use crate::support::*;

const DRAIN: &str = "function(owner) owner:damage(1) end";

/// `/arm` sets the timer `drain` on Al, with these further arguments.
fn armed(timers: &str, arguments: &str) -> (Project, Play) {
    let project = Project::new();
    project.add_pack("frost", "core = '1'\n[settings]\npace = { default = '1h', type = 'time' }");
    project.rule("drain", &format!("timers = {{ {timers} }}"));
    project.verb("arm", "", &format!("game.find('Al'):set_timer('drain'{arguments})"));
    let mut play = project.play();
    play.ok("/add Al\n/arm");
    (project, play)
}

#[test]
fn one_that_sets_itself_again_waits_while_its_handler_fails_and_runs_once_that_is_mended() {
    let handler = |verb| {
        format!("drain = function(owner) owner:{verb}(1) owner:set_timer('drain', '1h') end")
    };
    let (project, mut play) = armed(&handler("damag"), ", '1h'");
    assert_contains(&play.send(":wait 5h").problems(), "Did you mean damage?");
    play.ok(":wait 5h\n:reload\n:wait 5h");
    assert_eq!(play.hp("Al"), 100);

    project.rule("drain", &format!("timers = {{ {} }}", handler("damage")));
    play.ok(":reload\n:wait 2h");
    assert_eq!(play.hp("Al"), 97);
}

#[test]
fn one_whose_handler_is_absent_waits_through_a_restart_with_its_payload() {
    let handler = "function(owner, payload) owner:damage(payload) end";
    let (project, mut play) = armed(&format!("drain = {handler}"), ", '1h', 7");
    project.rule("drain", &format!("timers = {{ renamed = {handler} }}"));
    play.ok(":reload");
    assert_contains(&play.send(":wait 2h").problems(), "no rule handles it, so it waits");
    play.ok(":restart\n:wait 2h");

    project.rule(
        "drain",
        &format!("timers = {{ renamed = {{ aliases = {{ 'drain' }}, run = {handler} }} }}"),
    );
    play.ok(":reload\n:wait 2h");
    assert_eq!(play.hp("Al"), 93);
}

#[test]
fn its_handlers_run_all_or_none() {
    let (project, mut play) = armed(&format!("drain = {DRAIN}"), ", '1h'");
    project.rule("later", "timers = { drain = function() error('oops') end }");
    play.ok(":reload");
    assert_contains(&play.send(":wait 2h").problems(), "oops");
    project.rule("later", &format!("timers = {{ drain = {DRAIN} }}"));
    play.ok(":reload\n:wait 1s");
    assert_eq!(play.hp("Al"), 98);
}

#[test]
fn one_with_a_period_repeats_until_it_is_cancelled_and_outlasts_a_passing_fault() {
    let run = "function(owner) assert(game.now() ~= 7200, 'bad hour') owner:damage(1) \
        if owner.hp == 96 then owner:cancel_timer('drain') end end";
    let (_project, mut play) = armed(&format!("drain = {{ every = '1h', run = {run} }}"), "");
    assert_contains(&play.send(":wait 3h").problems(), "bad hour");
    assert_eq!(play.hp("Al"), 98);
    play.ok(":restart\n:wait 1d");
    assert_eq!(play.hp("Al"), 96);
}

#[test]
fn a_period_follows_its_setting_in_play_and_in_the_config() {
    let (project, mut play) =
        armed(&format!("drain = {{ every = {{ setting = 'pace' }}, run = {DRAIN} }}"), "");
    play.ok(":wait 10m\n/settings pace=20m\n:wait 599s");
    assert_eq!(play.hp("Al"), 100);
    play.ok(":wait 1s");
    assert_eq!(play.hp("Al"), 99);
    for wrong in ["120", "forever"] {
        assert!(!play.send(format!("/settings pace={wrong}")).is_ok(), "{wrong}");
    }

    project.verb("reset", "", "game.configure('pace', nil)");
    project.add_to_config("[worlds.test.settings.frost]\npace = '1m'");
    play.ok(":reload\n/reset\n:wait 5m");
    assert_eq!(play.hp("Al"), 94);
}

#[test]
fn a_period_needs_a_setting_that_is_a_length_of_time() {
    let project = Project::new();
    project.add_pack("frost", "core = '1'\n[settings]\npace = '1h'");
    project.rule(
        "drain",
        &format!("timers = {{ drain = {{ every = {{ setting = 'pace' }}, run = {DRAIN} }} }}"),
    );
    assert_contains(&project.run(&["check"]).1, "the setting pace needs type = \"time\"");
}

#[test]
fn a_setting_that_is_a_duration_without_saying_so_takes_no_bare_number() {
    let project = Project::new();
    project.add_pack("frost", "core = '1'\n[settings]\nfuse = '10m'\nmotto = 'Go'");
    let mut play = project.play();
    assert_contains(&play.send("/settings fuse=120").text(), "needs a unit");
    play.ok("/settings fuse=2m\n/settings motto=120");
}

#[test]
fn at_a_table_one_that_waits_runs_at_the_reload_that_mends_it() {
    let project = Project::new();
    project.copy_pack("tracker");
    project.set_world("kind = 'tables'\npacks = ['core', 'tracker', 'frost']");
    project.rule("drain", "timers = { drain = function() error('oops') end }");
    project.verb("arm", "", "game.find('Al'):set_timer('drain', '1m')");
    let mut play = project.play();
    play.ok("/add Al hp=100\n/arm");
    assert_contains(&play.send("/pass 2m").problems(), "oops");
    project.rule("drain", &format!("timers = {{ drain = {DRAIN} }}"));
    play.ok(":reload");
    assert_eq!(play.hp("Al"), 99);
}
