//! Bans in groups, alerts, and who hears what in a crowd.

use super::*;

#[test]
fn a_refused_press_in_a_fight_is_an_alert_and_elsewhere_a_toast() {
    let mut served = Served::start(&["wasteland"], &[]);
    let alerts = |served: &Served| {
        let api = served.telegram.api();
        Vec::from_iter(
            api.calls
                .iter()
                .filter(|it| it.method == "answercallbackquery")
                .map(|it| it.body["show_alert"] == true),
        )
    };
    let camp = served.ask(ANN, "/start Ann", "Locker");
    assert_contains(&served.press(ANN, &camp, "1.1|"), "out of date");
    served.ask(ADMIN, "/ambush Ann giant rat", "You set");
    assert_contains(&served.press(ANN, &camp, &camp.key("Travel")), "You're in combat");
    assert_eq!(alerts(&served), [false, true]);
}

#[test]
fn the_bot_does_not_answer_the_banned_in_a_group() {
    let mut served = Served::start(&["frost"], &["tracker"]);
    served.say(GROUP, ANN, "/open");
    served.ask(ADMIN, &format!("/ban telegram:{BEN}"), "banned for good");
    for line in ["/join Troll", "/nonsense", "/roll 1d6"] {
        served.say(GROUP, BEN, line);
    }
    served.say(GROUP, ANN, "/add Orc");
    served.expect(GROUP, "Added Orc");
    let said = served.all_in(GROUP);
    assert!(["Troll", "nonsense", "1d6", "banned"].iter().all(|it| !said.contains(it)), "{said}");
}

#[test]
fn in_a_crowd_an_announcement_outlasts_chatter_and_ignoring_and_stopping_hold() {
    let mut served = Served::start(&["frost"], &[]);
    let users = 10..45;
    users.clone().for_each(|user| _ = served.say(user, user, &format!("/start P{user}")));
    users.clone().for_each(|user| _ = served.expect(user, &format!("P{user}")));
    served.ask(11, "/ignore P10", "no longer hear");
    served.ask(12, "/stop", "only in answer");
    served.say(ADMIN, ADMIN, "/announce Fire");
    (0..8).for_each(|line| _ = served.say(10, 10, &format!("Chatter {line}")));
    served.say(13, 13, "The end");
    for user in users.filter(|user| ![12, 13].contains(user)) {
        served.expect(user, "The end");
        assert_contains(&served.all_in(user), "Announcement: Fire");
    }
    assert!(!served.all_in(11).contains("Chatter"));
    assert!(["Fire", "Chatter", "The end"].iter().all(|it| !served.all_in(12).contains(it)));
}
