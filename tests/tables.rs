//! One table never sees or touches another.

use boonbane::internals::*;

use crate::support::*;

fn two_tables() -> World {
    let project = Project::new();
    for (verb, body) in [("undo", "game.undo()"), ("pass", "game.pass('1 round')")] {
        let command = format!("return {{ description = 'x', run = function() {body} end }}");
        project.write(&format!("scripts/frost/commands/{verb}.lua"), command);
    }
    let mut world = World::start(
        World::rules(&project, WorldKind::Tables, &["core", "frost"]),
        SavedWorld::default(),
    );
    for (table, gm) in [("one", "ann"), ("two", "ben")] {
        world.command(table, gm, Command::OpenTable);
        for line in ["/add Orc", "/apply frostbite Orc"] {
            assert!(!world.line(table, gm, line).is_refused());
        }
    }
    world
}

fn orc_hp(world: &mut World) -> [i64; 2] {
    ["one", "two"].map(|table| world.show(table, "Orc").unwrap().hp)
}

#[test]
fn each_table_has_its_own_names_gm_clock_and_undo() {
    let mut world = two_tables();
    world.line("one", "ann", "/add Elf");
    assert!(world.line("two", "ben", "/damage 1 Elf").is_refused());
    world.command("two", "ann", Command::OpenTable);
    assert!(world.line("two", "ann", "/damage 1 Orc").is_refused());
    assert!(world.line("three", "ann", "/help").is_refused());

    world.line("one", "ann", "/pass");
    world.line("two", "ben", "/damage 10 all");
    assert_eq!(orc_hp(&mut world), [98, 90]);
    world.line("one", "ann", "/undo");
    assert_eq!(orc_hp(&mut world), [100, 90]);
}

#[test]
fn a_forged_or_borrowed_token_gains_nothing() {
    let mut world = two_tables();
    let token = world.line("one", "ann", "/damage 5").events.messages().next().unwrap().buttons[0]
        .token
        .clone();
    let forged = format!("{}.1", token.split('.').next().unwrap());
    for (table, user, token) in
        [("two", "ben", &token), ("one", "admin", &token), ("one", "ann", &forged)]
    {
        assert!(world.command(table, user, Command::Press(vec![token.clone()])).is_refused());
    }
    assert_eq!(orc_hp(&mut world), [100, 100]);
    world.command("one", "ann", Command::Press(vec![token]));
    assert_eq!(orc_hp(&mut world), [95, 100]);
}

fn with_a_rat_that_cannot_be_hurt() -> World {
    let mut world = two_tables();
    for line in ["/add Rat", "/apply frostbite Rat for forever damage=9999999999999"] {
        assert!(!world.line("one", "ann", line).is_refused());
    }
    world
}

/// The problems of so many rounds at the first table.
fn pass(world: &mut World, rounds: usize) -> String {
    let outcomes = (0..rounds).map(|_| world.line("one", "ann", "/pass"));
    outcomes.flat_map(|it| it.events.problems().to_vec()).map(|it| format!("{it}\n")).collect()
}

#[test]
fn an_instance_that_alone_keeps_failing_is_set_aside_alone() {
    let mut world = with_a_rat_that_cannot_be_hurt();
    assert_contains(
        &pass(&mut world, 10),
        "set aside until the next reload, for Frostbite on Rat alone",
    );
    world.line("one", "ann", "/apply frostbite Orc");
    assert_eq!(pass(&mut world, 1), "");
    world.line("two", "ben", "/pass");
    assert_eq!(orc_hp(&mut world), [88, 98]);
}

#[test]
fn many_failing_stacks_on_one_bearer_cost_no_other_bearer_its_hook() {
    let mut world = with_a_rat_that_cannot_be_hurt();
    for _ in 0..12 {
        world.line("one", "ann", "/apply frostbite Rat damage=9999999999999");
    }
    world.line("one", "ann", "/apply frostbite Orc");
    assert_contains(&pass(&mut world, 1), "set aside until the next reload, for Rat alone");
    pass(&mut world, 2);
    world.line("two", "ben", "/pass");
    assert_eq!(orc_hp(&mut world), [88, 98]);
}

#[test]
fn a_function_that_fails_on_everything_is_set_aside_at_that_table_alone() {
    let mut world = with_a_rat_that_cannot_be_hurt();
    for number in 0..9 {
        world.line("one", "ann", &format!("/add Imp{number}"));
        world.line("one", "ann", &format!("/apply frostbite Imp{number} damage=9999999999999"));
    }
    assert_contains(&pass(&mut world, 1), "set aside until the next reload\n");
    assert_eq!(pass(&mut world, 1), "");
    world.line("two", "ben", "/pass");
    assert_eq!(orc_hp(&mut world), [98, 98]);
}
