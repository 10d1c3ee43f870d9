//! Digests that are worded only when somebody is about to read them.

use boonbane::internals::*;

use crate::support::*;

/// Ann plays Al, who has frostbite for five ticks, on a bot.
fn on_a_bot(project: &Project) -> World {
    let rules = World::rules(project, WorldKind::Shared, &["core", "frost"]);
    let mut world = World::start(rules, SavedWorld::default());
    world.engine.watched.news = true;
    world.line("", "ann", "/start Al");
    world.line("", "admin", "/apply frostbite Al");
    world
}

fn said(outcome: &Outcome) -> String {
    outcome.events.messages().map(|message| format!("{}\n", message.text)).collect()
}

fn tick(world: &mut World) -> Outcome {
    world.engine.advance(world.engine.now() + Millis::ROUND, || true).0
}

fn read(world: &mut World, user: &str) -> String {
    said(&world.command("", user, Command::ReadDigests))
}

#[test]
fn they_merge_until_they_are_read_and_are_told_once() {
    let project = Project::new();
    project.rule("eager", "on_digest = function(it, lines) it:tell('Now {hp}', lines[1]) end");
    let mut world = on_a_bot(&project);
    for _ in 0..3 {
        let outcome = tick(&mut world);
        assert_eq!(said(&outcome), "Now -2\n");
        assert!(
            outcome
                .events
                .iter()
                .any(|it| matches!(it, Event::Digests(users) if *users == ["ann".into()]))
        );
    }
    world.engine.reload(World::rules(&project, WorldKind::Shared, &["core", "frost"])).unwrap();
    assert_eq!(read(&mut world, "ann"), "Al (94/100 HP)\nFrostbite: -6 HP\n");
    assert_eq!(read(&mut world, "ann"), "");

    let before = world.engine.records();
    assert_eq!(read(&mut world, "stranger"), "");
    assert_eq!(world.engine.records(), before);
}

#[test]
fn one_that_waits_goes_ahead_of_the_ending_that_follows_it() {
    let mut world = on_a_bot(&Project::new());
    (0..4).for_each(|_| assert_eq!(said(&tick(&mut world)), ""));
    assert_eq!(
        said(&tick(&mut world)),
        "Al (90/100 HP)\nFrostbite: -10 HP\nFrostbite on Al has ended.\n"
    );
    assert_eq!(read(&mut world, "ann"), "");
}

#[test]
fn one_about_a_character_that_is_gone_is_not_told() {
    let mut world = on_a_bot(&Project::new());
    tick(&mut world);
    assert!(!world.line("", "admin", "/delete Al").is_refused());
    assert_eq!(read(&mut world, "ann"), "");
}

#[test]
fn a_keeper_of_many_is_told_of_some_and_how_many_more_there_are() {
    let project = Project::new();
    let herd = "for n = 1, 250 do ctx.place:spawn({ name = 'N' .. n, keeper = ctx.player }):apply('frostbite') end";
    project.verb("herd", "", herd);
    let mut world = on_a_bot(&project);
    world.line("", "kim", "/herd");
    tick(&mut world);
    let told = read(&mut world, "kim");
    assert!(told.ends_with("N200 (98/100 HP)\nFrostbite: -2 HP\n…and 50 more\n"), "{told}");

    let told = project.play().ok("/herd\n:wait 5m").text();
    assert_eq!(told.matches("Frostbite: -2 HP").count(), 200);
    assert_contains(&told, "50 earlier notices are not shown.");
}
