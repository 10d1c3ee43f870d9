//! `boonbane locale`, and the checks that find text which cannot be translated.

use super::*;

#[test]
fn the_text_of_scripts_sheets_and_manifests_is_extracted_with_its_place() {
    let project = chilly();
    project.write("scripts/frost/items/food.csv", "id,name\napple,Apple\npie,Hot Pie\n");
    project.effect("numb", "ends_on = { 'frost:warm_fire' }");
    let setting = "[settings]\nwind = { default = 1, description = 'How hard it blows' }\n";
    project.write("scripts/frost/pack.toml", project.read("scripts/frost/pack.toml") + setting);
    let (status, report) = project.run(&["locale", "frost", "de"]);
    assert_eq!(status, 0, "{report}");
    assert_contains(&report, "frost/locale/de.po: 0 of ");
    for entry in [
        "#: commands/chill.lua:2\nmsgid \"It is cold, {name}.\"",
        "#: items/food.csv:3\nmsgid \"Hot Pie\"",
        "#: pack.toml:8\nmsgid \"How hard it blows\"",
        "msgctxt \"verb\"\nmsgid \"chill\"",
        "msgid \"warm fire\"",
    ] {
        assert_contains(&project.read(GERMAN), entry);
    }
    assert!(!project.read(GERMAN).contains("Only an admin"));
    project.run(&["locale", "frost", "de", "--with", "host"]);
    project.run(&["locale"]);
    assert_contains(&project.read(GERMAN), "Only an admin");
    assert_eq!(project.run(&["locale", "frost", "--check"]).0, 1);
    project.run(&["locale", "frost", "--pot"]);
    assert_contains(&project.read("scripts/frost/locale/frost.pot"), "Only an admin");
}

#[test]
fn an_update_loses_no_work() {
    let project = chilly();
    let gone = catalogue(&[("Long gone", "Längst fort"), ("Only an admin can do that.", "Naa.")]);
    project.write(GERMAN, format!("# Not sure.\n{}{gone}", cold_is("Kalt, {name}.")));
    project.verb("chill", "", "ctx:reply('It is so cold, {name}.', { name = 'Al' })");
    project.run(&["locale", "frost"]);
    for entry in [
        "#, fuzzy\nmsgid \"It is so cold, {name}.\"\nmsgstr \"Kalt, {name}.\"",
        "#~ msgstr \"Längst fort\"",
        "\nmsgstr \"Naa.\"",
    ] {
        assert_contains(&project.read(GERMAN), entry);
    }
    project.passes("language de\n/chill\nsays It is so cold, Al.");

    project.verb("chill", "", "ctx:reply('It is cold, {name}.', { name = 'Al' })");
    project.run(&["locale", "frost"]);
    assert_contains(&project.read(GERMAN), "# Not sure.");
    project.passes("language de\n/chill\nsays Kalt, Al.");
}

#[test]
fn a_catalogue_that_cannot_be_read_is_left_as_it_is() {
    let (project, broken) = (chilly(), "msgid \"a\"\nmsgstr \"b\"\n\nmsgid oops\n");
    project.write(GERMAN, broken);
    let (status, report) = project.run(&["locale", "frost"]);
    assert_eq!((status, project.read(GERMAN)), (1, broken.into()));
    assert_contains(&report, "frost/locale/de.po:4");
}

#[test]
fn text_that_is_joined_from_pieces_is_found_by_check_and_by_the_pseudo_language() {
    let project = Project::new();
    project.write("scripts/frost/tests/it.scenario", "/wind\n");
    for text in ["'Wind from ' .. side", "`Wind from {side}`", "('Wind from %s'):format(side)"] {
        project.verb("wind", "", &format!("local side = tostring(1) ctx:reply({text})"));
        assert_contains(&project.run(&["check"]).1, "frost/commands/wind.lua:2");
        let (status, report) = project.run(&["test", "--pseudo", "scripts/frost"]);
        assert_eq!(status, 1);
        assert_contains(&report, "Wind from 1");
    }
    project.verb("wind", "", "ctx:reply('Wind from {side}', { side = 1 })");
    assert_eq!(project.run(&["test", "--pseudo", "scripts/frost"]).0, 0);
}

#[test]
fn a_verb_that_another_command_has_is_a_warning() {
    let project = chilly();
    project.write(GERMAN, catalogue(&[("verb chill", "frieren, use")]));
    let report = project.run(&["check"]).1;
    assert_contains(&report, "frost/locale/de.po:2: /use cannot stand for /chill: it means /use");
}

#[test]
fn the_shipped_translations_are_whole() {
    let packs = ["core", "travel", "wasteland", "permadeath", "tracker"];
    for pack in packs {
        let args = ["locale", pack, "de", "ru", "--with", "host", "--check"];
        let output = boonbane(repository()).args(args).output().unwrap();
        assert!(output.status.success(), "{}", printed(&output));
    }
}
