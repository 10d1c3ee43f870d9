//! Timers at a time of day.

use super::*;

/// `rung` counts the times that a timer at half past two has run.
fn passes(start: &str, lines: &str) {
    let project = Project::new();
    project.rule(
        "night",
        "on_load = function() game.set_timer('night') end,
        timers = { night = { at = '02:30', run = function()
            game.data.rung = (game.data.rung or 0) + 1
        end } }",
    );
    let lines = lines.replace("rung", "lua (game.data.rung or 0) ==");
    project.passes(&format!("timezone Europe/Berlin\ndate {start}\n{lines}"));
}

#[test]
fn one_that_the_clocks_skip_runs_as_much_later() {
    passes("2030-03-31 01:00", ":wait 89m\nrung 0\n:wait 1m\nrung 1\n:date\nsays 03:30");
}

#[test]
fn one_that_the_clocks_repeat_runs_the_first_time_only() {
    passes("2030-10-27 02:00", ":wait 30m\nrung 1\n:wait 24h 59m\nrung 1\n:wait 1m\nrung 2");
}

#[test]
fn days_of_downtime_bring_it_once() {
    passes("2030-06-01 12:00", ":restart 1h\nrung 0\n:restart 5 days\nrung 1\n:wait 1d\nrung 2");
}

#[test]
fn at_a_table_it_waits_for_the_next_command() {
    passes("2030-06-01 12:00\nkind tables", "/add Al\n:wait 3 days\nrung 0\n/add Bo\nrung 1");
}
