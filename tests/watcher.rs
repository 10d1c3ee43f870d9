//! Saving a file reloads the rules unasked.

use std::fs;

use crate::support::*;

/// Waits for the save to load, and returns the damage of the next tick.
fn damage_after_reload(play: &mut Play) -> i64 {
    // A slow save can be caught half-way, which is reported before the whole loads.
    while !play.next_unasked().is_ok() {}
    play.ok("/set Al hp=100\n:wait 5m");
    100 - play.hp("Al")
}

fn watched(project: &Project) -> Play {
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al for forever");
    play
}

#[test]
fn the_readme_example_works_on_the_shipped_config() {
    let project = Project::new();
    for pack in fs::read_dir(repository().join("scripts")).unwrap() {
        project.copy_pack(pack.unwrap().file_name().to_str().unwrap());
    }
    project.write("config.toml", fs::read(repository().join("config.toml")).unwrap());
    let mut play = project.play();
    assert_contains(&play.ok("/add Al\n/apply bleeding Al\n:wait 5m").text(), "Bleeding: -2 HP");

    let file = "scripts/wasteland/effects/bleeding.lua";
    project.write(file, project.read(file).replace("damage = 2", "damage = 7"));
    assert_eq!(damage_after_reload(&mut play), 7);
    let before = play.ok(":show Al").text();
    play.quit();
    assert_eq!(project.play().ok(":show Al").text(), before);
}

#[test]
fn every_way_of_saving_loads_time_after_time() {
    let project = Project::new();
    let mut play = watched(&project);
    let rename = |from, to| fs::rename(project.path(from), project.path(to)).unwrap();
    for damage in 3..15 {
        let source = frostbite(damage, "");
        match damage % 4 {
            0 => project.write(FROSTBITE, source),
            1 => {
                project.write("scripts/frost/effects/frostbite.lua.tmp", source);
                rename("scripts/frost/effects/frostbite.lua.tmp", FROSTBITE);
            }
            2 => {
                project.write("checkout/frostbite.lua", source);
                (0..50).for_each(|n| {
                    project.write(&format!("checkout/e{n}.lua"), "return { name = 'E' }")
                });
                fs::rename(
                    project.path("scripts/frost/effects"),
                    project.path(&format!("old{damage}")),
                )
                .unwrap();
                rename("checkout", "scripts/frost/effects");
            }
            _ => {
                rename("scripts", "elsewhere");
                project.write("elsewhere/frost/effects/frostbite.lua", source);
                rename("elsewhere", "scripts");
            }
        }
        assert_eq!(damage_after_reload(&mut play), i64::from(damage));
    }
}

#[test]
fn reads_swap_files_and_saves_that_change_nothing_trigger_nothing() {
    let project = Project::new();
    let mut play = watched(&project);
    project.write(FROSTBITE, project.read(FROSTBITE));
    for litter in
        [".frostbite.lua.swp", "frostbite.lua~", ".#frostbite.lua", "#frostbite.lua#", "4913"]
    {
        project.write(&format!("scripts/frost/effects/{litter}"), "not Lua");
    }
    // Longer than the watcher's pause, so that a wrong reload would not merge with the right one.
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert_eq!(play.unasked_so_far(), 0);
    project.write(FROSTBITE, frostbite(5, ""));
    assert_eq!(damage_after_reload(&mut play), 5);
}

#[test]
fn a_setting_saved_in_the_config_loads_like_a_script() {
    let project = Project::new();
    let mut play = watched(&project);
    assert_contains(&play.ok(":wait 5m").text(), "Frostbite");
    project.set_world("packs = ['core', 'frost']\nsettings.core.tick_notices = false");
    while !play.next_unasked().is_ok() {}
    assert_eq!(play.ok(":wait 5m").text(), "");
}

#[test]
fn a_broken_save_is_reported_unasked() {
    let project = Project::new();
    let mut play = watched(&project);
    project.write("broken.lua", frostbite(2, "oops = 1,"));
    fs::rename(project.path("broken.lua"), project.path(FROSTBITE)).unwrap();
    let reply = play.next_unasked();
    assert!(!reply.is_ok());
    assert_contains(&reply.problems(), "frostbite.lua:6: unknown key \"oops\"");
}

#[cfg(unix)]
#[test]
fn a_save_loads_behind_a_link_and_where_the_system_reports_nothing() {
    let project = Project::new();
    fs::create_dir(project.path("up")).unwrap();
    fs::rename(project.path("scripts"), project.path("up/real")).unwrap();
    std::os::unix::fs::symlink("up/../up/real", project.path("scripts")).unwrap();
    // A write through another name is not reported for this folder, like one from another machine.
    fs::hard_link(project.path(FROSTBITE), project.path("afar")).unwrap();
    let mut play = watched(&project);
    project.write(FROSTBITE, frostbite(3, ""));
    assert_eq!(damage_after_reload(&mut play), 3);

    // Longer than the watcher takes to start afresh, and than a tick of the files' clock.
    std::thread::sleep(std::time::Duration::from_secs(2));
    project.write("afar", frostbite(4, ""));
    assert_eq!(damage_after_reload(&mut play), 4);
}
