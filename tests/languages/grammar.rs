//! Plurals, choices, numbers, lists and letters.

use super::*;

#[test]
fn a_translation_counts_and_chooses_where_the_english_does_not() {
    let project = Project::new();
    let args = "args = { { name = 'n', type = 'number' } },";
    project.verb("rats", args, "ctx:reply('Rats: {n}', args)");
    let values = "{ a = game.term('Rusty Knife'), b = game.term('Axe') }";
    project.verb("take", "", &format!("ctx:reply('Take {{a}}, {{b}}.', {values})"));
    let forms = "=0 {нет крыс} one {# крыса} few {# крысы} many {# крыс} other {# крысы!}";
    let article =
        |value| format!("{{{value}, select, rustyknife {{das}} other {{die}}}} {{{value}}}");
    project.write(
        "scripts/frost/locale/ru.po",
        catalogue(&[("Rats: {n}", &format!("{{n, plural, {forms}}}"))]),
    );
    let take = format!("Nimm {}, {}.", article("a"), article("b"));
    project.write(
        GERMAN,
        catalogue(&[("Take {a}, {b}.", &take), ("Rusty Knife", "Messer"), ("Axe", "Axt")]),
    );
    let mut play = project.play();
    play.ok("/language ru");
    let counted = ["0", "1", "3", "11", "21", "1,5"].map(|n| play.ok(&format!("/rats {n}")).text());
    assert_eq!(counted.concat(), "нет крыс\n1 крыса\n3 крысы\n11 крыс\n21 крыса\n1,5 крысы!\n");
    assert_eq!(play.ok("/language de\n/take").text(), "Nimm das Messer, die Axt.\n");
}

#[test]
fn text_without_a_translation_counts_by_the_rules_of_its_own_language() {
    let project = Project::new();
    project.verb("rats", "", "ctx:reply('{n, plural, one {# rat} other {# rats}}', { n = 21 })");
    project.passes("language ru\n/rats\nsays 21 rats");
}

#[test]
fn lists_and_durations_are_worded_for_the_reader() {
    let project = Project::new();
    let values = "{ a = game.list({ 1, 2, 3 }), b = game.list({ 1, 2 }, 'or') }";
    project.verb("both", "", &format!("ctx:reply('{{a}}; {{b}}', {values})"));
    project.passes(
        "/add Orc\n/both\nsays 1, 2 and 3; 1 or 2\n\
         /language de\n/both\nsays 1, 2 und 3; 1 oder 2\n\
         /apply frostbite Orc für 1,5 Stunden\nsays 1 Std 30 Min\n\
         /apply frostbite Orc bis Zugende von Ziel\nsays bis Zugende von Orc\n\
         /language ru\n/both\nsays 1, 2 и 3; 1 или 2",
    );
}

#[test]
fn case_is_folded_in_any_script_and_short_i_is_a_letter_of_its_own() {
    Project::new().passes(
        "/add Мой\n/add Мои\n/add Ёж\n/damage 1 МОЙ, еж\n\
         check Мой: hp = 99\ncheck Мои: hp = 100\ncheck Ёж: hp = 99\n\
         lua ('straße ёж'):upper() == 'STRASSE ЁЖ' and string.lower('ÄЙ') == 'äй'\n\
         lua string.upper('a\\255') == 'A\\255'",
    );
}

#[test]
fn a_number_that_may_be_a_thousand_is_refused() {
    Project::new().passes(
        "/add Orc hp=5000\n/damage 1.000 Orc\ncheck Orc: hp = 4999\n/language de\n\
         /damage 1.000 Orc\nrefused auf zwei Arten\n/set Orc hp=1,000\nrefused auf zwei Arten\n\
         /damage 2,50 Orc\ncheck Orc: hp = 4997",
    );
}
