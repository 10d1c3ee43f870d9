//! What the shipped packs must do that a scenario cannot express.

use boonbane::internals::*;

use crate::support::*;

fn project_with(packs: &[&str]) -> Project {
    let project = Project::new();
    packs.iter().for_each(|pack| project.copy_pack(pack));
    project
}

#[test]
fn the_wasteland_is_large_enough_and_every_place_can_be_reached_from_camp() {
    let project = project_with(&["wasteland"]);
    project.set_world("packs = ['core', 'wasteland', 'frost']");
    let census = "local reached = { ['wasteland:camp'] = true }
        local frontier = { 'wasteland:camp' }
        for _, id in ipairs(frontier) do
          for _, exit in ipairs(game.definition('place', id).exits) do
            if not reached[exit] then reached[exit] = true table.insert(frontier, exit) end
          end
        end
        assert(#frontier >= 8 and #frontier == #game.definitions('place'), 'places')
        assert(#game.definitions('creature') >= 6, 'creatures')
        assert(#game.definitions('item') >= 20, 'items')";
    project.effect("census", &format!("on_apply = function() {census} end"));
    project.play().ok("/add Clerk\n/apply census Clerk");
}

#[test]
fn a_later_pack_s_command_is_refused_for_the_downed_and_logged_for_the_dead() {
    let project = project_with(&["permadeath"]);
    project.set_world("packs = ['core', 'permadeath', 'frost']");
    project.write(
        "scripts/frost/commands/dance.lua",
        "return { description = 'Dance', run = function() end }",
    );
    let mut play = project.play();
    play.ok("p1> /start Al\np1> /dance\n/damage 100 Al");
    assert_contains(&play.send("p1> /dance").text(), "incapacitated");
    play.ok(":wait 2m");
    assert_contains(&play.send("p1> /dance").text(), "dead");
    assert_contains(&play.log(), "dance");
}

#[test]
fn a_stat_block_pasted_on_many_lines_is_imported_at_its_own_table() {
    let project = project_with(&["tracker", "pf1"]);
    let rules = World::rules(&project, WorldKind::Tables, &["core", "tracker", "pf1"]);
    let mut world = World::start(rules, SavedWorld::default());
    world.command("one", "ann", Command::OpenTable);
    world.command("two", "ben", Command::OpenTable);
    let block = "/import Bog Imp\r\nInit +3; Senses darkvision\r\nDEFENSE\r\n\
        AC 15, touch 14, flat-footed 12 (+3 Dex, +1 natural, +1 size)\r\nhp 9 (2d8)\r\n\
        Fort +0, Ref +6, Will −2\r\nSTATISTICS\r\nStr 8, Dex 16, Con 10";
    assert!(!world.line("one", "ann", block).is_refused());

    let imp = world.show("one", "Bog Imp").unwrap();
    assert_eq!((imp.name.as_str(), imp.hp), ("Bog Imp", 9));
    assert_eq!(["ac", "touch", "will"].map(|stat| imp.stats[stat].clone()), [15, 14, -2]);
    assert!(world.show("two", "Bog Imp").is_none());
}
