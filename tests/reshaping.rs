//! After a rename, a merge or a return to older rules, stored records obey the rules in force.

use crate::support::*;

const VERSION_2: &str = "return { name = 'Frostbite', version = 2, fields = { chill = 1 }, \
    migrate = function(fields) fields.chill = fields.damage end }";

fn at_a_table() -> Project {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.verb("undo", "", "game.undo()");
    project
}

fn item(project: &Project, name: &str, keys: &str) {
    project.write(
        &format!("scripts/frost/items/{name}.lua"),
        format!("return {{ name = '{name}', {keys} }}"),
    );
}

#[test]
fn what_an_undo_brings_back_is_migrated() {
    let project = at_a_table();
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al damage=7\n/remove frostbite Al");
    project.write(FROSTBITE, VERSION_2);
    play.ok(":reload\n/undo");
    assert_contains(&play.ok(":show Al").text(), "chill=7");
    play.ok("/undo");
    assert_eq!(play.effects("Al").len(), 0);
}

#[test]
fn what_an_undo_brings_back_follows_a_rename_and_is_refused_if_its_migration_fails() {
    let project = at_a_table();
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al damage=7\n/delete Al");
    project.delete(FROSTBITE);
    project.effect(
        "chill",
        "aliases = { 'frostbite' }, version = 2, migrate = function() error('oops') end",
    );
    play.ok(":reload");
    assert_contains(&play.send("/undo").text(), "cannot be undone");
    assert!(!play.send(":show Al").is_ok());

    project.effect("chill", "aliases = { 'frostbite' }, fields = { damage = 1 }");
    play.ok(":reload\n/undo");
    assert_eq!(play.effects("Al"), ["frost:chill"]);
}

#[test]
fn effects_that_are_merged_stack_as_the_one_that_is_left_and_the_designer_is_told() {
    let project = Project::new();
    project.effect("chill", "stacking = 'refresh'");
    let mut play = project.play();
    play.ok("/add Al\n/apply chill Al for 1h\n/apply frostbite Al for 2h damage=7");
    play.quit();
    project.delete(FROSTBITE);
    project.effect("chill", "stacking = 'refresh', aliases = { 'frostbite' }");
    let told = project.run(&["check", "--live"]).1;
    let mut play = project.play();
    let reply = play.next_unasked();
    for told in [told, reply.text() + &reply.problems()] {
        assert_contains(&told, "at most 1 of frost:chill");
        assert_contains(&told, "frost:chill has no field damage");
    }
    assert_eq!(play.effects("Al"), ["frost:chill"]);
    assert_contains(&play.ok(":show Al").text(), "2h");
}

#[test]
fn a_lower_limit_on_stacks_and_a_lost_outlasts_death_end_what_they_forbid() {
    let project = Project::new();
    project.effect("mark", "outlasts_death = true");
    project.verb("slay", "", "game.find('Bo'):kill()");
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/apply mark all\n/apply mark Al\n/apply mark Al\n/slay");
    project.effect("mark", "max_stacks = 2");
    play.ok(":reload");
    assert_eq!([play.effects("Al").len(), play.effects("Bo").len()], [2, 0]);
}

#[test]
fn a_return_to_an_older_version_says_what_it_cannot_read_and_loses_nothing() {
    let project = Project::new();
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al damage=7");
    project.write(FROSTBITE, VERSION_2);
    play.ok(":reload");
    project.write(FROSTBITE, frostbite(2, ""));
    assert_contains(
        &play.send(":reload").problems(),
        "the field chill, stored by version 2, is kept but not read",
    );
    project.write(FROSTBITE, VERSION_2);
    assert_contains(&play.ok(":reload\n:show Al").text(), "chill=7");
}

#[test]
fn a_field_that_is_set_during_such_a_return_is_told_of_on_the_way_forward() {
    let project = Project::new();
    project.write(FROSTBITE, VERSION_2);
    project.verb("worsen", "", "game.find('Al'):effects()[1].damage = 9");
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al chill=7");
    project.write(FROSTBITE, frostbite(2, ""));
    play.send(":reload");
    play.ok("/worsen");
    project.write(FROSTBITE, VERSION_2);
    assert_contains(
        &play.ok(":reload").text(),
        "no field damage, so its value is kept but not read",
    );
}

#[test]
fn items_that_come_to_share_a_slot_are_not_both_worn() {
    let project = Project::new();
    let bonus = "modifiers = { { stat = 'max_hp', add = 5 } }";
    item(&project, "cap", &format!("slot = 'head', {bonus}"));
    item(&project, "boot", "slot = 'foot'");
    let mut play = project.play();
    play.ok("p1> /start Al\n/grant cap Al\n/grant boot Al\np1> /equip cap\np1> /equip boot");
    project.delete("scripts/frost/items/boot.lua");
    item(&project, "cap", &format!("slot = 'head', aliases = {{ 'boot' }}, {bonus}"));
    assert_contains(&play.ok(":reload").text(), "was taken off");
    assert_eq!(play.show("Al")["stats"]["max_hp"], 105);
}

#[test]
fn merged_places_become_one_and_merged_stats_keep_the_value_of_the_one_that_is_left() {
    let project = Project::new();
    let write = |file: &str, keys: &str| {
        project.write(
            &format!("scripts/frost/{file}.lua"),
            format!("return {{ name = 'x', {keys} }}"),
        );
    };
    write("places/camp", "start = true");
    for file in ["places/cave", "stats/might", "stats/power"] {
        write(file, "");
    }
    project.verb(
        "split",
        "",
        "local bo = game.find('Bo') bo:move(game.place('cave')) \
        bo:apply('frostbite', { modifiers = { { stat = 'power', add = 10 } } })",
    );
    let mut play = project.play();
    play.ok("p1> /start Al\n/add Bo might=3 power=8\n/split");
    for file in ["places/cave", "stats/power"] {
        project.delete(&format!("scripts/frost/{file}.lua"));
    }
    write("places/camp", "start = true, aliases = { 'cave' }");
    write("stats/might", "aliases = { 'power' }");
    let told = play.ok(":reload").text();
    assert_contains(&told, "All that was in frost:cave is now in frost:camp");
    assert_contains(&told, "A base of frost:power was dropped");
    play.ok(":restart\np1> /status Bo");
    assert_eq!(play.show("Bo")["stats"]["might"], 13);
}

#[test]
fn a_stored_button_follows_its_renamed_command_and_definitions() {
    let project = Project::new();
    let (args, run) =
        ("args = { { name = 'what', type = 'effect' } },", "game.find('Al'):apply(args.what)");
    project.verb("afflict", args, run);
    let mut play = project.play();
    play.ok("/add Al");
    play.send("/afflict");
    project.delete(FROSTBITE);
    project.delete("scripts/frost/commands/afflict.lua");
    project.effect("chill", "aliases = { 'frostbite' }");
    project.verb("curse", &format!("aliases = {{ 'afflict' }}, {args}"), run);
    play.ok(":reload");
    project.effect("chill", "");
    project.verb("curse", args, run);
    play.ok(":restart\n:press Frostbite");
    assert_eq!(play.effects("Al"), ["frost:chill"]);
}

#[test]
fn a_setting_from_play_that_the_pack_no_longer_accepts_is_named() {
    let project = Project::new();
    project.add_pack("frost", "core = '1'\n[settings]\ncold = { default = 1, max = 9 }");
    let mut play = project.play();
    play.ok("/settings cold=9");
    project.add_pack("frost", "core = '1'\n[settings]\ncold = { default = 1, max = 5 }");
    assert_contains(&play.ok(":reload").text(), "frost:cold that was set in play no longer counts");
    project.add_pack("frost", "core = '1'");
    assert_contains(&play.ok(":reload").text(), "The setting frost:cold is gone");
}
