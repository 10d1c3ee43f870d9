//! Catalogues, and who reads which. The shipped packs' scenarios try their own translations.

mod grammar;
mod tool;

use crate::support::*;

const GERMAN: &str = "scripts/frost/locale/de.po";

/// A text that begins with `verb ` or `keyword ` has that context.
fn catalogue(entries: &[(&str, &str)]) -> String {
    let entry = |(source, translation): &(&str, &str)| match source.split_once(' ') {
        Some((role @ ("verb" | "keyword"), word)) => {
            format!("msgctxt {role:?}\nmsgid {word:?}\nmsgstr {translation:?}\n\n")
        }
        _ => format!("msgid {source:?}\nmsgstr {translation:?}\n\n"),
    };
    entries.iter().map(entry).collect()
}

/// With `/chill`, which says `It is cold, {name}.`
fn chilly() -> Project {
    let project = Project::new();
    project.verb("chill", "", "ctx:reply('It is cold, {name}.', { name = 'Frostbite' })");
    project
}

fn cold_is(translation: &str) -> String {
    catalogue(&[("It is cold, {name}.", translation)])
}

#[test]
fn a_catalogue_is_taken_up_as_it_is_saved_and_a_string_value_stays_as_it_is() {
    let project = chilly();
    project.write(GERMAN, cold_is("Kalt, {name}.") + &catalogue(&[("Frostbite", "Erfrierung")]));
    let mut play = project.play();
    assert_eq!(play.ok("/chill").text(), "It is cold, Frostbite.\n");
    assert_eq!(play.ok("/language de\n/chill").text(), "Kalt, Frostbite.\n");
    project.write_whole(GERMAN, cold_is("Eisig, {name}."));
    play.next_unasked();
    assert_eq!(play.ok(":restart\n/chill").text(), "Eisig, Frostbite.\n");
    project.write_whole(GERMAN, cold_is("Eisig."));
    assert_contains(&play.next_unasked().0.to_string(), "frost/locale/de.po:1");
}

#[test]
fn a_broken_entry_is_reported_at_its_line_and_costs_no_other() {
    let project = chilly();
    project.add_to_config("language = 'de'");
    for (entry, cause) in [
        (cold_is("Kalt."), "lacks {name}, which its template has"),
        (cold_is("Kalt, {wer}."), "has {wer} where its template has {name}"),
        (cold_is("Kalt, {name} {mehr}."), "has {mehr}, which its template lacks"),
        (cold_is("{name, plural, one {Kalt}}"), "has a choice that is not like"),
        (cold_is("Kalt, {name}.").replace(".\"\n\n", ".\n\n"), "with text in quotes"),
        (cold_is("Kalt, {name}.").replace("msgstr", "msgstr[99999999999]"), "a keyword such as"),
    ] {
        project.write(GERMAN, entry + &catalogue(&[("verb chill", "frieren")]));
        assert_eq!(project.play().ok("/frieren").text(), "It is cold, Frostbite.\n");
        let (status, report) = project.run(&["check"]);
        assert_eq!(status, 0, "{report}");
        assert_contains(&report, "frost/locale/de.po:");
        assert_contains(&report, cause);
    }
}

#[test]
fn a_catalogue_reads_alike_however_it_was_saved() {
    let (project, clean) = (chilly(), cold_is("Kühl, {name}."));
    project.add_to_config("language = 'de'");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace("cold, ", "cold, \"\n\"").trim_end().into(),
        utf16,
    ] {
        project.write(GERMAN, saved);
        assert_eq!(project.play().ok("/chill").text(), "Kühl, Frostbite.\n");
    }
}

#[test]
fn a_later_pack_translates_and_rewords_the_packs_below_it_and_the_host() {
    let project = chilly();
    project.add_pack("local", "frost = '1'");
    project.set_world("packs = ['core', 'frost', 'local']\nlanguage = 'de-AT'");
    project.write(GERMAN, cold_is("Kalt, {name}."));
    let reworded = catalogue(&[("Only an admin can do that.", "Naa.")]);
    project.write("scripts/local/locale/de_AT.po", cold_is("Frisch, {name}.") + &reworded);
    let mut play = project.play();
    assert_eq!(play.ok("/chill").text(), "Frisch, Frostbite.\n");
    assert_eq!(play.send("p1> /add Orc").text(), "Naa.\n");
    assert_contains(&play.send("/xyzzy").text(), "Den Befehl /xyzzy gibt es nicht.");
    assert_eq!(play.ok("/language de\n/chill").text(), "Kalt, Frostbite.\n");
}

#[test]
fn a_game_that_is_written_in_german_is_german_throughout_and_can_be_read_in_english() {
    let project = Project::new();
    let manifest = project.read("scripts/frost/pack.toml");
    project.write("scripts/frost/pack.toml", format!("language = 'de'\n{manifest}"));
    project.verb("frieren", "", "ctx:reply('Es sind {grad} Grad.', { grad = 1.5 })");
    let english = [("Es sind {grad} Grad.", "It is {grad} degrees."), ("verb frieren", "freeze")];
    project.write("scripts/frost/locale/en.po", catalogue(&english));
    project.write(GERMAN, catalogue(&[("verb frieren", "frösteln")]));
    assert_eq!(project.run(&["locale", "frost", "de", "--check"]).0, 0);
    project.passes(
        "/frösteln\nsays Es sind 1,5 Grad.\np1> /add Orc\nrefused Das dürfen nur Admins.\n\
         p1> /sprache Englisch\np1> /freeze\nsays It is 1.5 degrees.\n\
         p1> /add Orc\nrefused Only an admin can do that.",
    );
}

#[test]
fn stored_text_is_worded_for_whoever_reads_it_later() {
    let project = Project::new();
    project.verb("note", "", "game.data.note = game.text('{n} frozen', { n = 2.5 })");
    project.verb("read", "", "ctx:reply('{note}', { note = game.data.note })");
    project.write(GERMAN, catalogue(&[("{n} frozen", "{n} gefroren")]));
    project
        .passes("/note\n:restart\n/read\nsays 2.5 frozen\n/language de\n/read\nsays 2,5 gefroren");
}

#[test]
fn translations_that_repeat_their_values_cannot_swell_without_end() {
    let project = Project::new();
    let nest =
        "local text = game.text('x') for _ = 1, 9 do text = game.text('a{t}', { t = text }) end";
    project.verb("nest", "", &format!("{nest} ctx:reply('{{text}}', {{ text = text }})"));
    project.write(GERMAN, catalogue(&[("a{t}", &"{t}".repeat(50))]));
    project.passes("language de\n/nest\nsays aaaaaaaaax");
}
