//! Properties of the parsers: durations, templates, names and command lines.

use boonbane::internals::*;
use proptest::prelude::*;

use crate::support::*;

fn durations() -> impl Strategy<Value = Duration> {
    prop_oneof![
        (1..=1_000_000u32).prop_map(Duration::Ticks),
        (1..=1_000_000u32).prop_map(Duration::Rounds),
        (100..300_000_000_000i64).prop_map(|millis| Duration::Clock(Millis(millis))),
        "[A-Zé]{1,8}( [a-z]{1,8})?".prop_map(|name| Duration::Until(Edge::End, name)),
        Just(Duration::Forever),
    ]
}

#[test]
fn durations_are_read_as_people_type_them() {
    for (typed, read) in [
        ("2 min", "2m"),
        ("1H30M", "1h 30m"),
        ("1.5 hours", "1h 30m"),
        ("an hour", "1h"),
        ("1 hour and 30 mins.", "1h 30m"),
        ("  3   Turns ", "3 ticks"),
        ("for 1 rnd", "1 round"),
        ("Until the END of Big Orc’s next turn", "until end of Big Orc"),
    ] {
        assert_eq!(typed.parse::<Duration>().unwrap().to_string(), read);
    }
    for (typed, cause) in [
        ("3", "needs a unit"),
        ("-2m", "more than zero"),
        ("1.5 ticks", "whole"),
        ("1h 2 ticks", "mixed"),
        ("9999d", "to 3650d"),
    ] {
        assert_contains(&typed.parse::<Duration>().unwrap_err().to_string(), cause);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_duration_reads_back_as_itself(duration in durations()) {
        prop_assert_eq!(duration.to_string().replace(' ', "  ").parse(), Ok(duration));
    }

    #[test]
    fn text_is_a_duration_that_reads_back_or_is_refused_by_name(
        text in "([0-9.]{1,4}|[ ,-]|until |end of |[hmsrté]|ticks?){0,6}",
    ) {
        match text.parse::<Duration>() {
            Ok(duration) => prop_assert_eq!(duration.to_string().parse(), Ok(duration)),
            Err(cause) => prop_assert!(cause.to_string().contains("is not a duration")),
        }
    }

    #[test]
    fn a_value_comes_out_of_a_template_as_it_went_in(value in r"[*_`{}a<>&\\ é]{1,16}") {
        let text = Phrase::template("<{a}>", vec![("a".into(), Phrase::plain(&*value))]).word();
        prop_assert_eq!(text, Phrase::plain(format!("<{value}>")).word());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_name_can_be_added_and_then_targeted_in_any_case(
        name in "(for|by|all|2|Orc|Zoë|Ж|龍|🐉|o'n|<b>|&|@x|[*]{2})( (for|by|on|2|Orc|ticks|ß|🐉)){0,3}",
    ) {
        let rules = World::rules(&Project::new(), WorldKind::Shared, &["core", "frost"]);
        let mut world = World::start(rules, SavedWorld::default());
        let shouted = name.to_uppercase().replace(' ', "  ");
        for line in [
            "/add Bystander".into(),
            format!("/add {name} hp=9"),
            format!("/APPLY Frostbite “{shouted}” for 2 ticks"),
            format!("/damage 4 {shouted}"),
        ] {
            let outcome = world.line("", "admin", &line);
            prop_assert!(!outcome.is_refused(), "{line}: {outcome:?}");
        }
        let shown = world.show("", &name).unwrap();
        prop_assert_eq!((shown.name, shown.hp, shown.effects.len()), (name, 5, 1));
    }
}
