//! `sim`, on rules whose odds are known.

use super::*;

/// A coin decides at each of two ticks whether `damage` lands. 0 HP is death.
fn gamble(damage: u32) -> String {
    format!(
        "return {{ name = 'Gamble', duration = '2 ticks', on_tick = function(_, target)
          if game.roll('d2') == 1 then target:damage({damage}) end end }}"
    )
}

fn project(scenario: &str) -> Project {
    let project = Project::new();
    project.write("scripts/frost/effects/gamble.lua", gamble(100));
    let death = "return { on_hp_changed = function(c, hp) if hp.to <= 0 then c:kill() end end }";
    project.write("scripts/frost/rules/death.lua", death);
    project.write("it.scenario", scenario);
    project
}

#[track_caller]
fn cells<'a>(report: &'a str, label: &str) -> Vec<&'a str> {
    let row = report.lines().find_map(|line| line.trim().strip_prefix(label));
    let cells = row.unwrap_or_else(|| panic!("no {label} in:\n{report}")).split("   ");
    cells.map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

fn numbers(report: &str, label: &str) -> Vec<f64> {
    cells(report, label).iter().map(|cell| cell.trim_end_matches('%').parse().unwrap()).collect()
}

#[test]
fn two_versions_get_the_figures_that_their_odds_predict() {
    let project = project("/add Al\n/apply gamble Al\n:wait 1h\n");
    project.write("old/frost/pack.toml", project.read("scripts/frost/pack.toml"));
    project.write("old/frost/rules/death.lua", project.read("scripts/frost/rules/death.lua"));
    project.write("old/frost/effects/gamble.lua", gamble(50));
    let report = project.succeeds("sim it.scenario --runs 300 --against old");
    let (rates, damage) = (numbers(&report, "Death rate"), numbers(&report, "Gamble"));
    assert!((rates[0] - 75.0).abs() < 8.0 && (rates[1] - 25.0).abs() < 8.0, "{report}");
    assert!(damage[0] == rates[0] && (damage[1] - 50.0).abs() < 7.0, "{report}");
    assert_eq!(cells(&report, "Time to death, median"), ["5m", "10m"]);
}

#[test]
fn a_run_is_what_the_host_plays_with_that_seed_on_any_number_of_cores() {
    let lines = "/add Al\n/apply gamble\nrefused\ngm> 1\n:wait 5m\n:restart\n:wait 5m\n";
    let project = project(lines);
    for seed in 1..=6 {
        let report =
            project.succeeds(&format!("sim it.scenario --runs 1 --character al --seed {seed}"));
        let is_alive = numbers(&report, "Death rate") == [0.0];
        project.write("one.scenario", format!("seed {seed}\n{lines}check Al: alive = {is_alive}"));
        project.succeeds("test one.scenario");
    }
    let on = |cores| {
        let mut command = project.command();
        command.args(["sim", "it.scenario", "--runs", "20"]).env("RAYON_NUM_THREADS", cores);
        printed(&command.output().unwrap())
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn damage_that_was_undone_does_not_count_and_its_problem_is_reported() {
    let project = project("/add Al\n/apply faulty Al\n/damage 7 Al\n/damage 1 Nobody\n");
    project.effect("faulty", "on_apply = function(_, t) t:damage(500) error('oops') end");
    let report = project.fails("sim it.scenario --runs 3");
    for (label, value) in [("Death rate", 0.0), ("Damage per run", 7.0), ("/damage", 7.0)] {
        assert_eq!(numbers(&report, label), [value], "{report}");
    }
    assert_contains_all(
        &report,
        &["no game time", "Line 4 is refused in every run", "With seed 1", "faulty.lua:2: oops"],
    );
}

#[test]
fn the_page_has_three_plots_loads_nothing_and_keeps_names_as_text() {
    let project = project("/add <script>Al\n/apply odd all\n:wait 10m\n");
    project.write("scripts/frost/effects/odd.lua", gamble(100).replace("Gamble", "<img src=x>"));
    project.succeeds("sim it.scenario --runs 10 --html page.html");
    let page = project.read("page.html");
    assert_eq!(page.matches("<svg").count(), 3);
    assert_contains_all(&page, &["<polygon", "<polyline", "&lt;script&gt;Al", "&lt;img src=x&gt;"]);
    assert!(["<script", "<img", "<link", "href=", "url("].iter().all(|tag| !page.contains(tag)));
}

#[test]
fn bad_input_names_its_cause() {
    let project = project("/add Al\n");
    assert_contains(&project.fails("sim no.scenario"), "no.scenario: cannot be read");
    assert_contains(&project.fails("sim it.scenario --against nowhere"), "nowhere has no folder");
    assert_contains(&project.fails("sim it.scenario --runs 1 --character Ali"), "Did you mean Al?");
    project.write("long.scenario", "cycle 1s\n/add Al\n/apply idle Al\n:wait 3650d");
    project.effect("idle", "on_tick = function() end");
    assert_contains(&project.fails("sim long.scenario --runs 1"), "more than 50000 ticks");
    for runs in ["0", "20001"] {
        project.exits_with(2, &format!("sim it.scenario --runs {runs}"));
    }
}

/// Work pays a wage each tick, of which a setting takes a tax.
fn village(lines: &str) -> Project {
    let project = project(lines);
    project.add_pack("frost", "core = '1'\n[settings]\ntax = 0");
    project.write("scripts/frost/stats/gold.lua", "return {}");
    project.write("scripts/frost/items/loaf.lua", "return { name = 'Loaf' }");
    project.effect(
        "work",
        "duration = '2 ticks', fields = { wage = 3 }, on_tick = function(work, worker)
            worker:set_base('gold', worker:base('gold') + work.wage - settings.tax)
            worker:give('loaf')
        end",
    );
    project
}

#[test]
fn stats_items_uptime_and_measures_follow_a_field_and_a_setting() {
    let project = village("/add Al\n/apply work Al\n:wait 20m\n");
    let report = project.succeeds(
        "sim it.scenario --runs 3 --vary work.wage=3,6 --vary frost.tax=0..1:1 \
        --measure rich=Al:stat('gold')>9 --measure twice=2*Al:stat('gold') --html page.html",
    );
    assert_eq!(
        cells(&report, "Al"),
        ["wage=3 tax=0", "wage=3 tax=1", "wage=6 tax=0", "wage=6 tax=1"]
    );
    assert_eq!(numbers(&report, "gold"), [6.0, 4.0, 12.0, 10.0]);
    assert_eq!(numbers(&report, "twice"), [12.0, 8.0, 24.0, 20.0]);
    assert_eq!(cells(&report, "rich"), ["0.0%", "0.0%", "100.0%", "100.0%"]);
    assert_eq!(cells(report.split_once("twice").unwrap().1, "at 5m"), ["6", "4", "12", "10"]);
    assert_eq!(numbers(&report, "Loaf"), [2.0; 4]);
    assert_eq!(cells(&report, "work"), ["50.0%"; 4]);
    assert_contains_all(&project.read("page.html"), &["<b>twice</b> against work.wage", "tax=1"]);
}

#[test]
fn solving_finds_where_the_figure_crosses_its_goal() {
    let project = village("/add Al\n/apply work Al\n/apply gamble Al\n:wait 1h\n");
    let solve = |options: &[&str]| {
        project.run(&[&["sim", "it.scenario", "--runs", "40"], options].concat())
    };
    let (_, deaths) = solve(&["--vary", "max_hp.default=1..9", "--solve", "99%"]);
    assert_contains(&deaths, "99.0% for the death rate of Al is not between the ends");
    project.delete("scripts/frost/rules/death.lua");
    let gold = ["--vary", "work.wage=1..1000", "--measure", "Al:stat('gold')", "--solve", "246.5"];
    assert_contains(&solve(&gold).1, "work.wage = 123 comes nearest to 246.5");
}

#[test]
fn a_player_chooses_and_its_run_replays_on_the_host() {
    let project = village("p1> /start Al\n:wait 10m\n");
    project.verb(
        "bet",
        "args = { { name = 'on', type = 'choice', choices = { 'odd', 'even' } } },",
        "ctx.character:damage(game.roll('d6'))",
    );
    project.write(
        "scripts/frost/lib/punter.lua",
        "return function(ctx, turn)
            assert(table.find(turn.commands, 'bet') and ctx.character.name == 'Al')
            local bets = turn.memory or 0
            if bets == 3 then return ':wait 1h' end
            if turn.refused then return ':press ' .. game.pick(turn.buttons), bets + 1 end
            return '/bet'
        end",
    );
    let options = "sim it.scenario --player p1=frost.lib.punter --pace 1m";
    let mean = numbers(&project.succeeds(&format!("{options} --runs 200")), "/bet")[0];
    assert!((mean - 10.5).abs() < 0.7, "{mean}");
    let hp = numbers(
        &project.succeeds(&format!("{options} --runs 1 --seed 7")),
        "HP at the end, median",
    );
    let replay = project.succeeds(&format!("{options} --replay 7"));
    assert_eq!(replay.matches("p1> :press").count(), 3, "{replay}");
    project.passes(&format!("{replay}\ncheck Al: hp = {}", hp[0]));
}

#[test]
fn state_in_a_file_level_local_does_not_leak_from_run_to_run() {
    let project = project("/add Al\n/apply frostbite Al\n:wait 10m\n");
    let counting =
        "local n = 0\nreturn { name = 'F', on_tick = function(_, t) n += 1 t:damage(n) end }";
    project.write(FROSTBITE, counting);
    assert_eq!(numbers(&project.succeeds("sim it.scenario --runs 12"), "Damage per run"), [3.0]);
}

#[test]
fn a_wrong_knob_measure_or_player_names_its_cause() {
    let project = village("/add Al\n:wait 1m\n");
    project.write("scripts/frost/lib/cheat.lua", "return function() return ':rolls 6' end");
    for (options, cause) in [
        ("--vary wrok.wage=1", "Did you mean work?"),
        ("--vary work.wgae=1", "Did you mean wage?"),
        ("--vary frost.tx=1", "tax"),
        ("--vary frost.tax=lots", "it must be a number"),
        ("--vary work.duration=soon", "with duration=soon: "),
        ("--vary work.wage=1..1000:1", "1000 versions"),
        ("--measure Al.hpp", "Did you mean hp?"),
        ("--measure Al", "it must be a number, text, or true or false"),
        ("--player p1=chet", "there is no library"),
        ("--player p1=cheat", "a player can type, :press and :wait"),
    ] {
        assert_contains(&project.fails(&format!("sim it.scenario --runs 2 {options}")), cause);
    }
    for options in ["--vary wage", "--vary work.wage=5..1", "--solve 1", "--player p1"] {
        project.exits_with(2, &format!("sim it.scenario {options}"));
    }
}
