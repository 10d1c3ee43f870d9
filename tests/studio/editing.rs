//! Drafts, saving them, and going back.

use super::*;

#[test]
fn a_draft_is_reviewed_saved_and_taken_back() {
    let project = Project::new();
    project.write(FROSTBITE, format!("\u{feff}{}", frostbite(2, "")).replace('\n', "\r\n"));
    project.write(
        "scripts/frost/tests/a.scenario",
        "/add A\n/apply frostbite A\n:wait 5m\ncheck A: hp = 98\n",
    );
    let (before, mut studio) = (project.read(FROSTBITE), Studio::of(project));
    studio.play.ok("/add Scout\n/apply frostbite Scout");
    studio
        .draft(FILE, &frostbite(7, ""))
        .says("− fields = { damage = 2 }, 4 + fields = { damage = 7 },");
    studio
        .wait_for("/edit/review", "0 of 1 passed, 1 failed")
        .says("frost:frostbite changed: 1 live effect")
        .says("+ A: hp = 93");
    studio.play.ok(":wait 5m");
    assert_eq!((studio.play.hp("Scout"), studio.project.read(FROSTBITE)), (98, before.clone()));

    studio.save().says("Saved. The rules of test have reloaded.");
    assert_eq!(studio.project.read(FROSTBITE), before.replace("= 2", "= 7"));
    studio.draft("frost/effects/new.lua", "return { name = 'New' }");
    studio.save();
    studio.play.ok(":restart\n:wait 5m");
    studio
        .get("/edit/versions?version=1")
        .says("+ fields = { damage = 2 },")
        .says("− return { name = 'New' }");
    studio
        .post("/edit/versions", &[("version", "1")])
        .says("Saved.")
        .says("Version Loaded Changed 4 ");
    studio.play.ok(":wait 5m");
    assert_eq!((studio.play.hp("Scout"), studio.project.read(FROSTBITE)), (89, before));
    assert!(!studio.project.path("scripts/frost/effects/new.lua").exists());
    assert_eq!(studio.post("/edit/versions", &[("version", "9")]).status, 404);
    let audit = studio.play.ok("/audit").text();
    assert_contains(&audit, "studio: saved frost/effects/frostbite.lua");
    assert_contains(&audit, "studio: went back to version 1");
}

#[test]
fn a_file_that_has_changed_on_disk_is_not_overwritten() {
    let studio = Studio::start();
    let base = studio.get(&format!("/edit/file?path={FILE}")).field("base");
    studio.project.write_whole(FROSTBITE, frostbite(3, ""));
    let review =
        studio.post("/edit/file", &[("path", FILE), ("base", &base), ("text", &frostbite(7, ""))]);
    let seen =
        review.html.rsplit_once("name=\"seen\" value=\"").unwrap().1.split('"').next().unwrap();
    studio.save().says("has changed on disk meanwhile");
    studio.project.write_whole(FROSTBITE, frostbite(4, ""));
    studio.post("/edit/keep", &[("path", FILE), ("seen", seen)]);
    studio.save().says("has changed on disk meanwhile");
    assert_eq!(studio.project.read(FROSTBITE), frostbite(4, ""));

    studio.project.write_whole(FROSTBITE, frostbite(3, ""));
    studio.post("/edit/save", &[("seen", "0")]).says("no longer what that page showed");
    studio.save().says("Saved.");
    studio.project.write_whole(FROSTBITE, "return {");
    studio.post("/edit/versions", &[("version", "1")]).says("has changed on disk meanwhile");
    assert_eq!(studio.project.read(FROSTBITE), "return {");
}

#[test]
fn what_does_not_load_or_migrate_leaves_the_files_as_they_were() {
    let mut studio = Studio::start();
    studio.play.ok("/add Scout\n/apply frostbite Scout");
    studio.draft(FILE, &frostbite(2, "stacking = 'heap',"));
    studio.save().says("would not load").says("frost/effects/frostbite.lua:6");
    studio.draft(FILE, &frostbite(2, "version = 2, migrate = function() error('no way') end,"));
    studio
        .wait_for("/edit/review", "would keep its old rules")
        .says("1 would be migrated to version 2")
        .says("no way");
    studio.save().says("refused the new rules").says("no way").says("Save and reload");
    assert_eq!(studio.project.read(FROSTBITE), frostbite(2, ""));
    studio.get("").says("No script has failed");
}

#[test]
fn a_large_world_is_counted_whole_and_migrated_in_a_sample() {
    let project = Project::new();
    project.effect("rare", "");
    let mut studio = Studio::of(project);
    (0..3).for_each(|lot| {
        _ = studio.play.ok(&format!(
            ":lua for n = 1, 1000 do game.place():spawn({{ name = '{lot} ' .. n }}):apply('frostbite') end"
        ))
    });
    studio.play.ok("/add Last\n/apply rare Last");
    studio.draft(FILE, &frostbite(3, ""));
    studio.draft(
        "frost/effects/rare.lua",
        "return { name = 'rare', version = 2, migrate = function() error('no way') end }",
    );
    studio
        .wait_for("/edit/review", "3000 live effects")
        .says("rare.lua:1")
        .says("tried on a sample");
}

#[test]
fn a_cell_changes_and_the_rest_of_its_sheet_stays() {
    let (project, path) = (Project::new(), "/edit/sheet?path=frost/items/food.csv");
    let sheet = "Food\r\nid;Name;fields.heals\r\n# fruit\r\napple; Apple ;1,5\r\n\r\n\"pie\";\"Pie; hot\";2\r\nnut;Nut;3";
    project.write("scripts/frost/items/food.csv", sheet);
    let studio = Studio::of(project);
    let seen = studio.get(path).field("seen");
    let cells = [
        ("seen", &*seen),
        ("0.1", "Apple"),
        ("0.2", "2,5"),
        ("1.1", "Pie; hot"),
        ("2.0", ""),
        ("2.1", ""),
        ("2.2", ""),
        ("3.0", "fig"),
        ("3.1", "A \"fig\""),
    ];
    studio.post(path, &cells).says("The draft loads");
    studio.post(path, &cells).says("The sheet had changed");
    studio.save().says("Saved.");
    let saved = sheet.replace("1,5", "2,5").replace("nut;Nut;3", "fig;\"A \"\"fig\"\"\";\r\n");
    assert_eq!(studio.project.read("scripts/frost/items/food.csv"), saved);
    studio
        .post(path, &[("seen", &studio.get(path).field("seen")), ("0.0", "an apple")])
        .says("row 4, column id:");
}

#[test]
fn a_setting_changes_its_default_in_the_manifest() {
    let (project, manifest) = (Project::new(), "scripts/frost/pack.toml");
    let text = project.read(manifest)
        + "[settings]\ncold = 2 # degrees\nwind = { default = 1, max = 9 }\n";
    project.write(manifest, &text);
    project.add_to_config("[worlds.test.settings.frost]\nwind = 4");
    let studio = Studio::of(project);
    studio
        .post("/edit/settings", &[("id", "frost:wind"), ("value", "10")])
        .says("it must be at most 9")
        .says("the config has 4 instead");
    studio.post("/edit/settings", &[("id", "frost:wind"), ("value", "5")]);
    studio.post("/edit/settings", &[("id", "frost:cold"), ("value", "2.5")]);
    studio.wait_for("/edit/review", "setting frost.cold goes from 2 to 2.5");
    studio.save();
    assert_eq!(
        studio.project.read(manifest),
        text.replace("= 2 #", "= 2.5 #").replace("t = 1,", "t = 5,")
    );
}

#[test]
fn a_page_does_not_overwrite_what_another_has_drafted() {
    let studio = Studio::start();
    let [first, second] = [(); 2].map(|()| studio.get(&format!("/edit/file?path={FILE}")));
    let write = |page: &Page, damage| {
        let [base, seen, number] = ["base", "seen", "typist"].map(|name| page.field(name));
        let text = frostbite(damage, "");
        let fields = [
            ("path", FILE),
            ("base", &base),
            ("seen", &seen),
            ("typist", &number),
            ("text", &text),
        ];
        studio.post("/edit/file", &fields)
    };
    write(&first, 5);
    write(&first, 6).says("damage = 6");
    write(&second, 7).says("edited on another page");
    studio.get("/edit/review").says("damage = 6");
}

#[test]
fn cells_that_were_typed_are_kept_when_the_sheet_changes_on_disk() {
    let (project, file) = (Project::new(), "scripts/frost/items/food.csv");
    project.write(file, "id,name\napple,Apple\n");
    let (studio, path) = (Studio::of(project), "/edit/sheet?path=frost/items/food.csv");
    let seen = studio.get(path).field("seen");
    studio.project.write_whole(file, "id,name\nfig,Fig\napple,Apple\n");
    studio.post(path, &[("seen", &seen), ("0.1", "Red Apple")]);
    studio.save().says("has changed on disk meanwhile").says("apple,Red Apple");
}
