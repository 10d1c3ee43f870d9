//! What effects do that the cookbook's scenarios cannot show.

mod calendar;
mod derived;

use crate::support::*;

#[test]
fn of_two_fields_that_suppress_each_other_the_higher_or_else_the_older_counts() {
    let project = Project::new();
    let field = |bonus, more| {
        let modifiers = format!("modifiers = {{ {{ stat = 'max_hp', add = {bonus} }} }}");
        format!("tags = {{ 'magic' }}, suppresses = {{ 'magic' }}, {modifiers}, {more}")
    };
    project.effect("one", &field(1, ""));
    project.effect("two", &field(2, ""));
    project.effect("high", &field(4, "priority = 1"));
    project.passes(
        "/add Al\n/add Bo\n/apply one Al\n/apply two all\n/apply one Bo
        check Al: max_hp = 101\ncheck Bo: max_hp = 102
        /why max_hp Al\nsays not counted: suppressed by one
        /apply high all\ncheck Al: max_hp = 104\ncheck Bo: max_hp = 104",
    );
}

#[test]
fn an_aura_of_an_aura_goes_no_further() {
    let project = Project::new();
    project.effect("first", "aura = 'second'");
    project.effect("second", "aura = 'third'");
    project.effect("third", "aura = 'first'");
    project.passes("/add Al\n/add Bo\n/apply first Al\ncheck Bo: effects = second");
}

#[test]
fn a_wrong_key_or_a_dangling_id_does_not_load() {
    let project = Project::new();
    for (keys, cause) in [
        ("supresses = { 'magic' }", "Did you mean suppresses?"),
        ("aura = 'frostbit'", "Did you mean frostbite?"),
        ("aura = { effect = 'frostbite', too = print }", "Did you mean to?"),
        ("pauses = { 'frost:frostbit' }", "Did you mean frost:frostbite?"),
        ("ends_on = { 'source_die' }", "Did you mean source_dies?"),
        ("stacking = 'add', add_by = 'dos', fields = { dose = 1 }", "Did you mean dose?"),
    ] {
        project.effect("wrong", keys);
        let (status, report) = project.run(&["play", "--db", "memory"]);
        assert_eq!(status, 1, "{keys}");
        assert_contains(&report, "frost/effects/wrong.lua:2:");
        assert_contains(&report, cause);
    }
}

#[test]
fn secrets_reach_the_gm_alone() {
    let project = Project::new();
    project.effect("curse", "secret = true, modifiers = { { stat = 'max_hp', add = -5 } }");
    project.passes(
        "kind tables\np1> /help\n/add Al\n/assign Al to p1
        /apply curse Al\nnever to p1: curse\nsays to gm: curse
        p1> /status\nnever to p1: curse
        p1> /why max_hp\nnever to p1: curse\nsays to p1: Something unknown
        :lua Al:effects()[1].secret = false\np1> /status\nsays to p1: curse",
    );
}

#[test]
fn a_trace_and_a_preview_explain_what_is_suppressed() {
    let project = Project::new();
    project.effect("null", "suppresses = { 'frostbite' }");
    project.effect("field", "aura = 'null'");
    let mut play = project.play();
    play.ok("/add Al\n/add Bo\n/apply frostbite Bo\n/apply field Al\n:trace on");
    assert_contains(&play.ok(":wait 5m").0["trace"].to_string(), "suppressed by");
    let preview = project.run(&["check", "--live"]).1;
    assert_contains(&preview, "effect frost:null: 2 through the aura of field");
    assert_contains(&preview, "effect frost:frostbite: 1 not counted: suppressed by");
}

#[test]
fn a_secret_opposite_does_not_give_its_source_away() {
    let project = Project::new();
    project.effect("thaw", "opposes = { 'frostbite' }");
    project.passes(
        "kind tables\np1> /help\n/add Al\n/add Imp\n/apply frostbite Al
        /apply thaw Al by Imp secret\nnever to p1: Imp\ncheck Al: effects = none",
    );
}
