//! The outbox, on a clock of the test's own.

use std::time::{Duration, Instant};

use boonbane::internals::{Letter, Outbox, Phrase, Text, Urgency};
use proptest::prelude::*;

use crate::support::seeded;

const SECOND: Duration = Duration::from_secs(1);

fn outbox() -> Outbox {
    Outbox::new((3, SECOND), |chat| (chat, &[(1, SECOND)]))
}

fn plain(chat: &str, text: &str) -> Letter {
    Letter::saying(chat, text.into())
}

fn parts(letter: &Letter) -> Vec<Text> {
    letter.text().split(2_000)
}

fn routine(chat: &str, text: &str) -> Letter {
    Letter { urgency: Urgency::Routine, ..plain(chat, text) }
}

fn unasked(chat: &str, text: &str) -> Letter {
    Letter { urgency: Urgency::Unasked, ..plain(chat, text) }
}

/// Sends everything as soon as it may go, and returns each text with its second.
fn flush(outbox: &mut Outbox, start: Instant) -> Vec<(u64, String)> {
    let (mut now, mut sent) = (start, Vec::new());
    while let Some(ready) = outbox.next_ready(now) {
        now = now.max(ready);
        let Some(letter) = outbox.pop(now, parts) else { continue };
        outbox.sent(&letter.chat);
        sent.push(((now - start).as_secs(), letter.text().to_string()));
    }
    sent
}

#[test]
fn replies_go_in_order_ahead_of_digests_which_merge() {
    let mut outbox = outbox();
    for letter in [routine("a", "tick"), plain("a", "one"), routine("a", "tock"), plain("a", "two")]
    {
        outbox.push(letter);
    }
    assert_eq!(
        flush(&mut outbox, Instant::now()),
        [(0, "one".into()), (1, "two".into()), (2, "tick\n\ntock".into())]
    );
}

#[test]
fn all_chats_share_the_overall_rate_and_digests_wait_for_it() {
    let mut outbox = outbox();
    outbox.push(routine("a", "tick"));
    ["b", "c", "d"].into_iter().for_each(|chat| outbox.push(plain(chat, chat)));
    assert_eq!(
        flush(&mut outbox, Instant::now()),
        [(0, "b".into()), (0, "c".into()), (0, "d".into()), (1, "tick".into())]
    );
}

#[test]
fn a_reply_overtakes_speech_to_a_crowd_which_merges_while_it_waits() {
    let mut outbox = outbox();
    for words in ["Hello", "Anyone?"] {
        (0..1_000).for_each(|chat| outbox.push(unasked(&chat.to_string(), words)));
    }
    outbox.push(plain("999", "Your screen"));
    let sent = flush(&mut outbox, Instant::now());
    assert_eq!(sent[0], (0, "Your screen".into()));
    assert_eq!(sent.len(), 1_001);
    assert!(sent[1..].iter().all(|(_, text)| text == "Hello\n\nAnyone?"));
}

#[test]
fn speech_to_a_crowd_never_keeps_a_reply_waiting_for_more_than_one_send() {
    let (mut outbox, mut now) =
        (Outbox::new((25, SECOND), |chat| (chat, &[(1, SECOND)])), Instant::now());
    (0..1_000).for_each(|chat| outbox.push(unasked(&chat.to_string(), "Hello")));
    let mut send = |outbox: &mut Outbox| {
        let asked = now;
        now = outbox.next_ready(now).unwrap();
        let letter = outbox.pop(now, parts).unwrap();
        outbox.sent(&letter.chat);
        (letter.chat, now - asked)
    };
    for reply in ["a", "b", "c"] {
        (0..50).for_each(|_| _ = send(&mut outbox));
        outbox.push(plain(reply, "Your screen"));
        let (chat, waited) = send(&mut outbox);
        assert!(chat == reply && waited <= SECOND / 25, "{chat}: {waited:?}");
    }
}

#[test]
fn neither_a_stored_notice_nor_a_letter_that_may_have_arrived_is_merged() {
    let (mut outbox, now) = (outbox(), Instant::now());
    outbox.push(unasked("a", "one"));
    let letter = outbox.pop(now, parts).unwrap();
    outbox.retry(letter, None, now);
    outbox.push(unasked("a", "two"));
    outbox.push(Letter { notices: vec![1], ..unasked("a", "death") });
    outbox.push(unasked("a", "three"));
    let texts: Vec<_> = flush(&mut outbox, now).into_iter().map(|(_, text)| text).collect();
    assert_eq!(texts, ["one", "two", "death", "three"]);
}

#[test]
fn a_failing_chat_backs_off_or_waits_as_told_and_delays_no_other() {
    let (mut outbox, start) = (outbox(), Instant::now());
    outbox.push(plain("a", "first"));
    let mut now = start;
    for wait in [1, 2, 4] {
        let letter = outbox.pop(now, parts).unwrap();
        outbox.retry(letter, None, now);
        now += SECOND * wait;
        assert_eq!(outbox.next_ready(start), Some(now));
    }
    let letter = outbox.pop(now, parts).unwrap();
    outbox.retry(letter, Some(SECOND * 30), now);
    outbox.push(plain("a", "second"));
    outbox.push(plain("b", "other"));
    assert_eq!(
        flush(&mut outbox, now),
        [(0, "other".into()), (30, "first".into()), (31, "second".into())]
    );
}

#[test]
fn a_full_chat_drops_its_oldest_and_keeps_what_is_important() {
    let mut outbox = outbox();
    outbox.push(Letter { notices: vec![1], ..plain("a", "death") });
    for number in 0..1_000 {
        outbox.push(plain("a", &number.to_string()));
        outbox.push(routine("a", &"tick ".repeat(100)));
    }
    let sent = flush(&mut outbox, Instant::now());
    assert_eq!((sent.len(), sent[0].1.as_str(), sent[99].1.as_str()), (100, "death", "999"));
}

#[test]
fn a_long_letter_is_split_when_its_turn_comes_and_its_parts_stay_together() {
    let (mut outbox, now) = (outbox(), Instant::now());
    outbox.push(Letter { notices: vec![1], ..plain("a", &"x".repeat(4_001)) });
    outbox.push(plain("a", "next"));
    assert_eq!(outbox.depth(), 2);
    let sent = [0, 1, 2, 3].map(|second| {
        let letter = outbox.pop(now + SECOND * second, parts).unwrap();
        outbox.sent("a");
        (letter.text().bytes(), letter.notices, letter.serial)
    });
    assert_eq!(sent, [(2_000, vec![], 1), (2_000, vec![], 4), (1, vec![1], 3), (4, vec![], 2)]);
    assert_eq!(outbox.depth(), 0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_letter_goes_once_in_order_and_within_the_rates(letters in prop::collection::vec((0..6u8, any::<bool>()), 0..60)) {
        // Chats that start alike are topics of one group, and share its rate.
        let mut outbox = Outbox::new((2, SECOND), |chat| (&chat[..1], &[(1, SECOND)]));
        for (number, &(chat, is_reply)) in letters.iter().enumerate() {
            let make = if is_reply { plain } else { unasked };
            outbox.push(make(&format!("{}/{chat}", chat / 2), &number.to_string()));
        }
        let (mut numbers, mut groups) = (Vec::new(), Vec::new());
        for (second, text) in flush(&mut outbox, Instant::now()) {
            numbers.extend(text.split("\n\n").map(|number| number.parse::<usize>().unwrap()));
            let group = (second, letters[numbers[numbers.len() - 1]].0 / 2);
            prop_assert!(!groups.contains(&group));
            groups.push(group);
            prop_assert!(groups.iter().filter(|(then, _)| *then == second).count() <= 2);
        }
        let mut expected: Vec<_> = (0..letters.len()).collect();
        expected.sort_by_key(|&number| (letters[number].0, !letters[number].1));
        numbers.sort_by_key(|&number| letters[number].0);
        prop_assert_eq!(numbers, expected);
        prop_assert!(outbox.is_empty() && outbox.depth() == 0);
    }

    #[test]
    fn a_split_text_loses_nothing_and_keeps_short_lines_whole(text in "[ab🐉]{1,12}(\n[ab🐉]{1,12}){0,20}") {
        let parts: Vec<String> = Phrase::plain(&*text).word().split(24).iter().map(ToString::to_string).collect();
        prop_assert!(parts.iter().all(|part| part.encode_utf16().count() <= 24));
        prop_assert_eq!(parts.join("\n"), text);
    }
}
