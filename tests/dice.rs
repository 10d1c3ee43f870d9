//! A roll is read as it was meant, or refused.

use boonbane::internals::dice::{Dice, Expression};
use proptest::prelude::*;

use crate::support::*;

fn roll(text: &str, faces: &[u32]) -> Result<i64, String> {
    let mut dice = Dice { forced: faces.into(), ..Dice::seeded(1) };
    let rolled = text.parse::<Expression>().and_then(|expression| expression.roll(&mut dice, &[]));
    rolled.map(|rolled| rolled.total).map_err(|cause| cause.to_string())
}

#[test]
fn dice_take_as_many_brackets_as_the_limit_says() {
    let nested = |depth| roll(&format!("{}1d6{}", "(".repeat(depth), ")".repeat(depth)), &[4]);
    assert_eq!(nested(16), Ok(4));
    assert_contains(&nested(17).unwrap_err(), "16");
}

#[test]
fn dice_notation_gives_the_right_totals() {
    for (text, faces, total) in [
        ("2d6+3", &[2, 5][..], 10),
        ("1D20 − 1 to hit", &[11], 10),
        ("d%", &[100], 100),
        ("4d6kh3", &[1, 6, 3, 4], 13),
        ("4d6dl1", &[1, 6, 3, 4], 13),
        ("4d6pl1", &[1, 6, 3, 4], 13),
        ("2d20kl1", &[15, 4], 4),
        ("1d6!", &[6, 6, 2], 14),
        ("1d6e6", &[6, 1], 7),
        ("2d6ro<3", &[2, 5, 1], 6),
        ("2d6rr1", &[1, 5, 1, 3], 8),
        ("2d6mi2", &[1, 5], 7),
        ("(1d8[fire] + 1) * 3 / 2", &[4], 7),
    ] {
        assert_eq!(roll(text, faces), Ok(total), "{text}");
    }
    for (text, cause) in [
        ("1001d6", "too many"),
        ("1d0", "sides"),
        ("1/0", "zero"),
        ("1d1!", "never end"),
        ("1d6rr<7", "never end"),
        ("2d6x", "cannot read"),
    ] {
        assert_contains(&roll(text, &[]).unwrap_err(), cause);
    }
}

#[test]
fn what_other_dice_bots_take_is_read() {
    for (text, faces, total) in [
        ("1d8 fire + 1d6 cold", &[5, 4][..], 9),
        ("1d8+3 cold iron - 1d4 (that was close)", &[5, 1], 7),
        ("2d6 x 2", &[1, 2], 6),
        ("2d6x2 plus 1 minus d4", &[1, 2, 3], 4),
        ("4d6 kh3 dl1", &[1, 2, 3, 4], 7),
        ("4d6k3", &[1, 2, 3, 4], 9),
        ("4d6d1", &[1, 2, 3, 4], 9),
        ("3d20kh2kl1", &[3, 19, 11], 11),
        ("3d20kh1kl1", &[3, 19, 11], 22),
        ("4d6k1k2", &[1, 2, 3, 2], 5),
        ("4d6p<3", &[1, 2, 3, 4], 7),
        ("1d6ro1ro2", &[1, 2, 6], 2),
        ("1d6rr1rr2", &[2, 1, 6], 6),
        ("2d6rol1", &[2, 5, 1], 6),
        ("2d6ra6", &[6, 6, 6], 18),
        ("2d6!!kh1", &[6, 5, 6, 2], 14),
        ("(1d4 + 1, 3, 2d6kl1)kh1", &[1, 2, 5], 3),
        ("((4d6kh3)kl2)kh1", &[1, 2, 3, 4], 3),
        ("(1, 2, 3, 4)k3 + (1, 2, 3, 4)ph1pl1 + (7,) + ()", &[], 15),
        ("(1+2)d(2*3)", &[9, 1, 1], 8),
        ("(1d4)d6", &[2, 3, 4], 7),
        ("4dF + 1", &[1, 2, 3, 3], 2),
        ("6d10>=8", &[8, 1, 10, 7, 9, 2], 3),
        ("4d10cs>7f1", &[8, 1, 10, 7], 1),
        ("3d6<=10", &[3, 3, 4], 1),
        ("(2d6) >= 6", &[3, 3], 1),
        ("1d20+2d4>=4", &[2, 1, 1], 1),
        ("2d20kh1 >= 15", &[3, 15], 1),
        ("1 + 2 == 2", &[], 0),
        ("1d6 != 3", &[4], 1),
        ("15 // 2 * 2 + 13 % 5", &[], 17),
        ("0.1 * 3 * 10", &[], 3),
        ("1.15 * 100", &[], 115),
        ("1/3 * 3", &[], 1),
        ("1d20+2 adv", &[3, 15], 17),
        ("1d20 adv + 5", &[3, 15], 20),
        ("adv 1d20+1d4 to hit", &[3, 15, 2], 17),
        ("1d20 attack (dis)", &[3, 15], 3),
        ("1d20 adv dis", &[3, 15], 3),
        ("1d20 ea", &[3, 15, 18], 18),
        ("2d6min2max5", &[1, 6], 7),
        ("d20 with disadvantage", &[3, 15], 3),
    ] {
        assert_eq!(roll(text, faces), Ok(total), "{text}");
    }
}

#[test]
fn a_comment_is_only_what_cannot_be_a_part_of_the_roll() {
    for comment in [
        "keep something",
        "vs DC 15",
        "2nd try - goblin",
        "e",
        "defense",
        "no adv",
        "to gain advantage",
        "50% miss",
    ] {
        assert_eq!(format!("1d20 {comment}").parse::<Expression>().unwrap().comment, comment);
    }
    assert_eq!("d20 # then 2d6+3".parse::<Expression>().unwrap().comment, "then 2d6+3");
    for (text, cause) in [
        ("2d6 fire, 1d6 cold", "looks like a part of the roll"),
        ("2 d6", "looks like a part of the roll"),
        ("2d6 3", "looks like a part of the roll"),
        ("1d8 fire-2", "looks like a part of the roll"),
        ("4d6 drop lowest", "looks like a part of the roll"),
        ("2d6 divided by 2", "looks like a part of the roll"),
        ("2d6 adv", "one plain d20"),
        ("6#4d6kh3", "looks like a part of the roll"),
        ("3d6x6", "two ways"),
        ("1d20cs>19+5", "critical range"),
        ("4d6r1", "Write ro"),
        ("6d10 >= 8", "two ways"),
        ("(1d6 1d6)", "cannot read"),
        ("(1d6, 2", "never closed"),
        ("(1, 2)rr1", "Only dice"),
        ("10d6mil1", "needs a number"),
        ("(0-1)d6", "below 0"),
        ("1/7/11/13/17/19/23/29/31/37/41/43/47/53/59/61/67/71/73", "too fine"),
    ] {
        assert_contains(&roll(text, &[]).unwrap_err(), cause);
    }
}

#[test]
fn terms_keep_their_labels_through_brackets_and_add_up() {
    let expression: Expression = "(1d8 + 2 [fire] + 1d6 [cold]) / 2 - 1".parse().unwrap();
    let rolled =
        expression.roll(&mut Dice { forced: [5, 3].into(), ..Dice::seeded(1) }, &[]).unwrap();
    let terms = rolled.terms.iter().map(|it| (it.total, it.label.as_deref(), it.has_dice));
    let (fire, cold) = (Some("fire"), Some("cold"));
    assert_eq!(
        Vec::from_iter(terms),
        [(3, fire, true), (1, fire, false), (1, cold, true), (-1, None, false)]
    );
    assert_eq!(rolled.shown, "(1d8 (5) + 2 [fire] + 1d6 (3) [cold]) / 2 - 1");
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_roll_is_the_sum_of_the_dice_that_it_keeps(
        count in 1..20usize, sides in 1..100u32, keep in 1..20usize, bonus in -50..50i64, seed: u64,
    ) {
        let expression: Expression = format!("{count}d{sides}kh{keep}{bonus:+}").parse().unwrap();
        let rolled = expression.roll(&mut Dice::seeded(seed), &[]).unwrap();
        prop_assert_eq!(rolled.faces.len(), keep.min(count));
        prop_assert!(rolled.faces.iter().all(|face| (1..=i64::from(sides)).contains(face)));
        prop_assert_eq!(rolled.total, rolled.faces.iter().sum::<i64>() + bonus);
    }

    #[test]
    fn any_text_rolls_within_the_limits_or_gives_a_reason(
        text in r"([0-9]{1,12}|d|d6|[-+*/()!<>%\[\]é ,.=#xfhl]|kh|rr|ro|ra|mi|e|cs|adv|dF){0,12}",
    ) {
        match roll(&text, &[]) {
            Ok(total) => prop_assert!(total.abs() <= 1_000_000_000_000),
            Err(cause) => prop_assert!(cause.ends_with('.')),
        }
    }
}
