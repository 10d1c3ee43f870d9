//! A command for everyone goes through a crowd a page at a time.

use boonbane::internals::*;

use crate::support::*;

const PAGED: &str = "paged = true, args = { { name = 'targets', type = 'characters' } },";

/// `/throng` makes 1,000, and `/unhurt` counts those with all their HP.
fn with_a_throng() -> Project {
    let project = Project::new();
    project.verb("throng", "", "for n = 1, 1000 do ctx.place:spawn({ name = 'R' .. n }) end");
    let count = "local n = 0 for _, one in ctx.place:characters() do n += one.hp // 100 end
        ctx:reply('{n}', { n = tostring(n) })";
    project.verb("unhurt", "", count);
    project
}

fn start(project: &Project, saved: SavedWorld) -> World {
    World::start(World::rules(project, WorldKind::Shared, &["core", "frost"]), saved)
}

fn finish(world: &mut World) {
    while world.engine.next_due() == Some(world.engine.now()) {
        world.engine.advance(world.engine.now(), || true);
    }
}

fn hp_of_all(world: &World) -> Vec<i64> {
    world.engine.characters().map(|one| one.hp).collect()
}

#[test]
fn its_caller_is_answered_at_once_and_told_at_the_end_and_others_play_meanwhile() {
    let project = with_a_throng();
    project.rule("slow", "on_damage = function() for _ = 1, 20000 do end end");
    let mut host = Tables::start(&project, &Database::Memory, Options::TABLE_IDLE);
    host.send("", "admin", "/throng");
    let damage = host.submit("", "admin", "/damage 1 all");
    host.submit("", "ann", "/unhurt");
    let mut said =
        std::iter::repeat_with(|| host.next()).filter(|it| !it.outcome.events.is_empty());
    let [first, meanwhile, last] = [(); 3].map(|()| said.next().unwrap());
    let report = first.outcome.events.messages().next().unwrap().text.to_string();
    assert_eq!(first.ticket, Some(damage));
    assert_contains(&report, "R50 takes 1 damage (99/100 HP).\n…and 950 more");
    assert!((1..=900).contains(&meanwhile.outcome.last_words().parse::<u32>().unwrap()));
    assert_eq!(last.outcome.last_words(), "/damage has reached everyone.");
    assert_eq!(host.send("", "ann", "/unhurt"), "0\n");
}

#[test]
fn it_reaches_each_once_across_a_restart_and_nobody_who_comes_later() {
    let project = with_a_throng();
    let mut world = start(&project, SavedWorld::default());
    world.line("", "admin", "/throng");
    world.line("", "admin", "/damage 1 R900, all");
    world.line("", "late", "/start Late");
    let mut world = start(&project, world.engine.take_world());
    finish(&mut world);
    assert_eq!(hp_of_all(&world), [[99].repeat(1000), vec![100]].concat());
}

#[test]
fn one_that_moves_its_own_caller_goes_on_where_it_began() {
    let project = with_a_throng();
    project.write("scripts/frost/places/camp.lua", "return { name = 'Camp', start = true }");
    project.write("scripts/frost/places/cave.lua", "return { name = 'Cave' }");
    let lead = "for _, one in args.targets do one:move(game.place('cave')) one:damage(1) end";
    project.verb("lead", PAGED, lead);
    let mut play = project.play();
    play.ok("ann> /start Ann\n/throng\nann> /lead all");
    assert_eq!(play.ok(":lua game.place('cave'):count()").text(), "1001\n");
    assert_eq!(["Ann", "R1", "R1000"].map(|name| play.hp(name)), [99; 3]);
}

#[test]
fn a_page_that_fails_is_undone_and_its_caller_told_how_far_it_came() {
    let project = with_a_throng();
    let run = "for _, one in args.targets do
        if one.name == 'R450' then game.refuse('Not that one.') end one:damage(1) end";
    project.verb("hurt", PAGED, run);
    let mut play = project.play();
    play.ok("/throng");
    let answer = play.send("/hurt all");
    assert!(!answer.is_ok());
    assert_contains(
        &answer.text(),
        "Not that one.\n/hurt has stopped there, with 600 targets still to go.",
    );
    assert_eq!(play.ok(":wait 1m\n/unhurt").text(), "600\n");
}

#[test]
fn at_the_console_what_every_page_brings_about_belongs_to_the_line() {
    let project = with_a_throng();
    let hook =
        "on_damage = function(target) assert(target.name ~= 'R999', 'not the last but one') end";
    project.rule("picky", hook);
    let mut play = project.play();
    play.ok("/throng");
    assert_contains(&play.send("/damage 1 all").problems(), "not the last but one");
    assert_eq!(play.unasked_so_far(), 0);
}

#[test]
fn it_stops_with_a_word_if_the_rules_no_longer_have_it() {
    let project = with_a_throng();
    project.verb("hurt", PAGED, "for _, one in args.targets do one:damage(1) end");
    let mut world = start(&project, SavedWorld::default());
    world.line("", "admin", "/throng");
    world.line("", "admin", "/hurt all");
    project.delete("scripts/frost/commands/hurt.lua");
    let mut world = start(&project, world.engine.take_world());
    let (outcome, _) = world.engine.advance(world.engine.now(), || true);
    assert_contains(&outcome.last_words(), "The rules have changed meanwhile.");
    assert_eq!(world.engine.next_due(), None);
}

#[test]
fn a_patch_or_a_caller_that_knows_nothing_of_pages_gets_everyone_at_once() {
    let project = with_a_throng();
    let after = "after = function(ctx, args) print(#args.targets, ctx.targets_left) end";
    let patch = |more| format!("return {{ extends = 'core:damage', {more} {after} }}");
    project.verb("smite", "", "ctx:call('damage', { amount = 1, targets = 'all' })");
    for (more, line, first) in [
        ("", "/damage 1 all", "1000 nil"),
        ("paged = true,", "/damage 1 all", "100 900"),
        ("paged = true,", "/smite", "1000 nil"),
    ] {
        project.write("scripts/frost/commands/patch.lua", patch(more));
        let mut world = start(&project, SavedWorld::default());
        world.line("", "admin", "/throng");
        let printed = String::from_iter(world.line("", "admin", line).events.printed().cloned());
        assert_contains(&printed.replace('\t', " "), first);
    }
}

#[test]
fn a_rule_that_changes_the_arguments_sees_every_target() {
    let project = with_a_throng();
    let halve = "function(_, args) args.amount //= 2 table.remove(args.targets) end";
    project.rule("half", &format!("on_command = {{ commands = 'damage', run = {halve} }}"));
    let mut play = project.play();
    play.ok("/throng\n/damage 10 all");
    assert_eq!(["R1", "R999", "R1000"].map(|name| play.hp(name)), [95, 95, 100]);
}

#[test]
fn a_command_that_a_page_calls_is_not_paged_and_a_page_cannot_read_the_history() {
    let project = with_a_throng();
    project.verb("mend", PAGED, "ctx:call('heal', { amount = 1, targets = args.targets[1] })");
    project.verb("pry", PAGED, "game.history({ character = args.targets[1] })");
    let mut play = project.play();
    assert!(!play.ok("/throng\n/mend all").text().contains("more"));
    assert_contains(
        &play.send("/pry all").problems(),
        "frost:pry is paged, so it can neither read",
    );
}

#[test]
fn a_crowd_follows_the_auras_of_all_pages_in_one_sweep() {
    let project = with_a_throng();
    project.effect("stasis", "pauses = 'frostbite'");
    project.effect("field", "aura = 'stasis'");
    let mut world = start(&project, SavedWorld::default());
    world.line("", "admin", "/throng");
    world.line("", "admin", "/apply field all");
    let pages = [(); 9].map(|()| world.engine.advance(world.engine.now(), || true).0.result);
    assert_eq!(pages[8], Ok(Reply::Page { is_last: true }));
}

#[test]
fn a_command_without_targets_cannot_be_paged() {
    let project = Project::new();
    project.verb("odd", "paged = true,", "");
    assert_contains(&project.run(&["check"]).1, "odd.lua:1: paged needs an argument of the type");
}

#[test]
fn the_simulator_finishes_it_before_the_next_line() {
    let project = with_a_throng();
    project.verb("throng", "", "for n = 1, 250 do ctx.place:spawn({ name = 'R' .. n }) end");
    project.verb("thin", "", "for n = 1, 249 do game.find('R' .. n):delete() end");
    project.write("all.scenario", "/throng\n/damage 7 all\n/thin");
    let (status, report) = project.run(&["sim", "all.scenario", "--runs", "2"]);
    assert_eq!(status, 0, "{report}");
    assert_contains(&report, "93");
}

#[test]
fn what_comes_and_goes_within_a_command_at_a_table_is_no_change() {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.rule("drum", "timers = { beat = function() game.set_timer('beat', '6s') end }");
    project.verb("drum", "", "game.set_timer('beat', '6s') game.pass('10h')");
    project.verb("back", "", "game.undo()");
    let is_set = ":lua game.timer('beat') ~= nil";
    project.play().ok("/drum");
    let mut play = project.play();
    assert_eq!(play.ok(is_set).text(), "true\n");
    assert_eq!(play.ok(&format!("/back\n{is_set}")).text(), "false\n");
}

#[test]
fn at_a_table_it_is_one_step_which_may_change_only_so_much() {
    let project = with_a_throng();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.verb("back", "", "game.undo()");
    let mut play = project.play();
    play.ok("/throng\n/damage 1 all\n/back");
    assert_eq!(play.ok("/unhurt").text(), "1000\n");
    play.ok(&"/throng\n".repeat(4));
    assert_contains(&play.send("/damage 1 all").text(), "That would change more than 4000 things");
    assert_eq!(play.ok("/unhurt").text(), "5000\n");
}
