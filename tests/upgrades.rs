//! A pack's migrations, and scenarios that start under an older version.

use crate::support::*;

const TO_PURSE: &str = "migrations = { ['1.10'] = function() game.data.order ..= 'b' end,
    ['1.9'] = {
        world = function() game.data.order = 'a' end,
        character = function(c) c.data.purse = (c.data.purse or 0) + c.data.gold * 100 end,
        timer = function(owner, name, seconds)
            owner:cancel_timer(name)
            owner:set_timer('payday', { unit = 'seconds', amount = seconds })
        end,
    } },
    timers = { payday = function(c) c.data.purse += 1 end }";
const BEFORE: &str = "/add Al\n:lua Al.data.gold = 3 Al:set_timer('wage', '1h')\n:wait 10m";

/// Its pack `frost` keeps its older self among its tests.
fn project(rule: &str) -> Project {
    let project = Project::new();
    project.write("scripts/frost/tests/old/pack.toml", project.read("scripts/frost/pack.toml"));
    project.write("scripts/frost/tests/old/rules/pay.lua", "return { timers = { wage = print } }");
    project.rule("pay", rule);
    project
}

#[test]
fn migrations_run_once_and_in_order_over_data_and_timers() {
    project(TO_PURSE).passes(&format!(
        "from old\n{BEFORE}\n:upgrade\nlua game.data.order == 'ab'
        check Al: data.purse = 300; timer.payday = 50m; timer.wage = none
        :restart\n:wait 50m\ncheck Al: data.purse = 301"
    ));
}

#[test]
fn a_new_world_has_nothing_to_migrate() {
    project(TO_PURSE).passes("/add Al\n:restart\nlua game.data.order == nil");
}

#[test]
fn one_that_fails_takes_the_whole_reload_with_it() {
    project(&TO_PURSE.replace("game.data.order ..= 'b'", "error('oops')")).passes(&format!(
        "from old\n{BEFORE}\n:upgrade\nrefused\nproblem pay.lua:2: oops
        check Al: data.purse = none; timer.wage = 50m"
    ));
}

#[test]
fn a_preview_counts_migrations_timers_places_and_buttons_and_a_lost_place_has_a_way_out() {
    let project = project("timers = { wage = print }");
    project.write("scripts/frost/places/all.csv", "id,name,start\ncamp,Camp,true\ncave,Cave,\n");
    project.verb(
        "offer",
        "",
        "ctx:reply('?', {}, { buttons = { { label = 'X', command = 'offer' } } })",
    );
    let mut play = project.play();
    play.ok(&format!("{BEFORE}\n:lua Al:move(game.place('cave'))\n/offer"));
    play.quit();
    project.write("scripts/frost/places/all.csv", "id,name,start\ncamp,Camp,true\n");
    project.delete("scripts/frost/commands/offer.lua");
    project.rule("pay", "migrations = { first = function() end }");
    let report = project.run(&["check", "--live"]).1;
    for part in [
        "place frost:cave is gone: 1 character would be left there",
        "command frost:offer is gone: 1 button would go stale",
        "timer frost:wage has no handler: 1 pending timer would wait",
        "migration frost:first would run in 1 world",
        "tried on a copy:",
    ] {
        assert_contains(&report, part);
    }
    assert!(!report.contains("frost:camp"), "{report}");
    assert_contains(&project.play().ok(":lua Al.place.definition.exits").text(), "frost:camp");
}
