//! `check --live` beside a running host.

use super::*;

fn copy_scripts(project: &Project) {
    for (path, content) in project.snapshot() {
        if let (Ok(below), Some(content)) = (path.strip_prefix(project.path("scripts")), content) {
            project.write(&format!("draft/{}", below.display()), content);
        }
    }
}

#[test]
fn an_edit_is_previewed_and_the_host_is_not_disturbed() {
    let project = Project::new();
    project.write("scripts/frost/lib/size.lua", "return 1");
    project.effect("sized", "fields = { size = require('size') }");
    project.effect("chilled", "implies = { 'sized' }");
    ["doomed", "former", "same"].iter().for_each(|name| project.effect(name, ""));
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/apply frostbite all\n/apply frostbite Al\n/apply doomed all");
    play.ok("/apply former Al\n/apply same Al\n/apply chilled Bo");
    assert_contains(&project.succeeds("check --live"), "no change");

    copy_scripts(&project);
    project.write("draft/frost/effects/frostbite.lua", frostbite(9, "version = 2,"));
    project.write("draft/frost/lib/size.lua", "return 2");
    project.write("draft/frost/effects/later.lua", "return { name = 'L', aliases = { 'former' } }");
    project.write("draft/frost/items/tea.lua", "return { name = 'Tea' }");
    project.delete("draft/frost/effects/former.lua");
    project.delete("draft/frost/effects/doomed.lua");
    let report = project.succeeds("check --live --scripts draft");
    let changes: Vec<_> = report.lines().flat_map(|line| line.strip_prefix("    ")).collect();
    assert_eq!(
        changes,
        [
            "effect frost:doomed is gone: 2 live effects, 2 would go dormant",
            "effect frost:frostbite changed: 3 live effects, 3 would be migrated to version 2",
            "effect frost:later was frost:former: 1 live effect",
            "effect frost:sized changed through a library or data: 0 live effects, 1 more may imply it",
            "item frost:tea is new: 0 live items",
        ]
    );
    assert_eq!(play.unasked_so_far(), 0);
    play.ok(":wait 5m");
    assert_eq!(play.hp("Al"), 96);
}

#[test]
fn a_migration_that_would_fail_is_a_problem() {
    let project = Project::new();
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al");
    play.quit();
    project.write(FROSTBITE, frostbite(2, "version = 2, migrate = function() error('oops') end"));
    project.set_world("packs = ['core', 'frost']\nsettings.core.tick_notices = false");
    assert_contains_all(
        &project.fails("check --live"),
        &["frostbite.lua:6: oops", "core.tick_notices goes from true to false"],
    );
}

#[test]
fn no_database_is_made_just_to_be_read() {
    let project = Project::new();
    let before = project.snapshot();
    assert_contains(&project.succeeds("check --live"), "has not been played");
    assert!(before == project.snapshot());
}
