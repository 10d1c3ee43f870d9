//! What one user or one table does holds up nobody else.

use boonbane::internals::*;

use crate::support::*;

fn with_a_bleeding_troll(hp: u32) -> Project {
    let project = Project::new();
    ["tracker", "pf1"].into_iter().for_each(|pack| project.copy_pack(pack));
    project.set_world("kind = 'tables'\npacks = ['core', 'tracker', 'pf1']");
    let mut play = project.play();
    play.ok(&format!("/add Troll hp={hp}\n/apply bleed Troll"));
    play.quit();
    project
}

#[test]
fn too_long_a_pass_is_refused_for_what_it_is() {
    let project = with_a_bleeding_troll(1_000_000_000);
    let mut play = project.play();
    let answer = play.send("/pass 30d");
    assert_contains(&answer.text(), "More than 200000 ticks would fall due");
    assert_contains(&answer.text(), "Bleed on Troll shows no sign of ending.");
    assert_eq!(
        (answer.is_ok(), answer.problems(), play.hp("Troll")),
        (false, String::new(), 1_000_000_000)
    );
}

#[test]
fn a_long_pass_runs_where_the_ticks_will_end_by_themselves() {
    let project = with_a_bleeding_troll(5_000);
    let mut play = project.play();
    let told = play.ok("/add Giant hp=1000000\n/apply bleed Giant for 5h\n/pass 30d").text();
    assert_contains(&told, "7806 earlier notices are not shown");
    assert_eq!((play.show("Troll")["alive"].as_bool(), play.hp("Giant")), (Some(false), 997_000));
}

#[test]
fn a_long_pass_runs_where_a_script_is_counting_towards_an_end() {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.verb("month", "", "game.pass('30d')");
    project.effect("fade", "fields = { n = 0 }, on_tick = function(it) it.n += 1 if it.n == 3000 then it:remove() end end");
    let mut play = project.play();
    play.ok("/add Elf\n/apply fade Elf\n/month");
    assert_eq!(play.effects("Elf"), Vec::<String>::new());
}

#[test]
fn a_pass_that_would_outlast_its_budget_is_refused_by_its_pace() {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.effect("grind", "every = '100ms', on_tick = function() for _ = 1, 20000 do end end");
    project.verb("grind", "", "game.pass('5h')");
    let mut play = project.play();
    play.ok("/add Orc\n/apply grind Orc");
    let refusal = play.send("/grind").text();
    assert_contains(&refusal, "That takes too long, so nothing was changed");
    assert_contains(&refusal, "on Orc shows no sign of ending");
}

#[test]
fn a_slow_command_is_overtaken_at_every_other_table_and_told_why_it_failed() {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.effect("grind", "every = '100ms', on_tick = function() for _ = 1, 400000 do end end");
    project.verb("grind", "", "game.pass('4h')");
    let mut tables = Tables::start(&project, &Database::Memory, Options::TABLE_IDLE);
    for (table, gm) in [("own", "mallory"), ("other", "ann")] {
        tables.send(table, gm, "/open");
        tables.send(table, gm, "/add Orc");
    }
    tables.send("own", "mallory", "/apply grind Orc");

    let slow = tables.submit("own", "mallory", "/grind");
    // It waits for her own slow one, and must not keep the place ahead of Ann's.
    let elsewhere = tables.submit("other", "mallory", "/help");
    let anns = ["/damage 1 Orc", "/damage 2 Orc"].map(|line| tables.submit("other", "ann", line));
    let outputs: Vec<_> =
        std::iter::repeat_with(|| tables.next()).filter(|it| it.ticket.is_some()).take(4).collect();
    let order: Vec<_> = outputs.iter().flat_map(|output| output.ticket).collect();
    assert_eq!(order, [anns[0], anns[1], slow, elsewhere]);
    let reason = outputs[2].outcome.events.messages().next().unwrap().text.to_string();
    assert_contains(&reason, "That takes too long, so nothing was changed");
}

#[test]
fn asking_for_the_date_neither_waits_for_due_work_nor_cuts_a_wait_short() {
    let project = Project::new();
    project.effect("grind", "every = '1s', on_tick = function() for _ = 1, 100000 do end end");
    let mut host = Tables::start(&project, &Database::Memory, Options::TABLE_IDLE);
    host.send("", "admin", "/add Orc");
    host.send("", "admin", "/apply grind Orc");
    let wait = host.call(async |client| client.wait(0, Millis(3_600_000)).await.unwrap());
    let date = host.call(async |client| client.date(0, None).await.unwrap());
    let answered = std::iter::repeat_with(|| host.next()).filter_map(|output| output.ticket);
    assert_eq!(Vec::from_iter(answered.take(2)), [date, wait]);
}
