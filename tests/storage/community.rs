//! Accounts and the history, through kills, other worlds and erasure.

use super::*;

on_both!(
    sanctions_hold_in_every_world_through_a_kill_and_an_erasure_until_they_end,
    the_history_has_what_ticks_did_after_a_kill_and_is_pruned,
    a_link_outlasts_a_kill_and_shares_no_role_once_it_is_undone,
);

fn sanctions_hold_in_every_world_through_a_kill_and_an_erasure_until_they_end(stored: &Stored) {
    stored.project.set_bot_worlds(&["frost"], &["tracker"], "gm");
    stored.play().ok("p1> /start Ann\np2> /start Ben\n/mute Ben for 1h\n/ban Ann spam");
    let args = ["--world", "table", "--db", &stored.url, "--clock", "virtual"];
    assert_contains(&Play::start(&stored.project, &args).send("p1> /join Al").text(), "banned");

    let mut play = stored.play();
    play.ok("p1> /privacy erase confirm yes\n/erase Ben confirm yes\np2> /start Bo");
    assert_contains(&play.send("p1> /start Anew").text(), "You are banned.\nReason: spam");
    assert_contains(&play.send("p2> Hello").text(), "muted for another 1h");
    play.ok(":wait 1h\np2> Hello");
    assert_eq!(stored.sql("SELECT user_id FROM accounts"), ["p1"]);
    let names = |row: &String| {
        !row.starts_with("ruleset") && ["Ann", "Ben"].iter().any(|it| row.contains(it))
    };
    assert_eq!(stored.dump().into_iter().find(names), None);
    play.ok("/unban p1\np1> /start Anew");
    assert_eq!(stored.sql("SELECT count(*) FROM accounts"), ["0"]);
}

fn the_history_has_what_ticks_did_after_a_kill_and_is_pruned(stored: &Stored) {
    stored.project.add_to_config("[community]\nhistory = '2d'");
    let count = || stored.sql("SELECT count(*) FROM history")[0].parse::<usize>().unwrap();
    let mut play = stored.play();
    play.ok("p1> /start Ann\n/apply frostbite Ann for 20 ticks");
    let before = count();
    play.ok(":wait 50m");
    assert_eq!(count(), before);
    drop(play);

    let mut play = stored.play();
    assert_contains(&play.ok("p1> /history").text(), "-20 HP over time, under Frostbite (80 HP)");
    assert!(!play.send("/damage 5 Ann, Nobody").is_ok());
    play.ok(":wait 3d\n/damage 5 Ann");
    let history = play.ok("p1> /history").text();
    assert!(
        history.contains("-5 HP by /damage (55 HP)") && !history.contains("Frost"),
        "{history}"
    );
    drop(play);

    // The next host starts from the real date, so the entries go back by the days that were skipped.
    stored.sql("UPDATE history SET date = date - 3 * 24 * 3600 * 1000");
    stored.play().ok("p2> /help");
    assert_eq!(stored.sql("SELECT kind FROM history ORDER BY id"), ["hp", "staff"]);
}

fn a_link_outlasts_a_kill_and_shares_no_role_once_it_is_undone(stored: &Stored) {
    let code = |play: &mut Play| {
        let offer = play.ok("p1> /link").text();
        offer.split_once("/link ").unwrap().1[..10].to_owned()
    };
    let mut play = stored.play();
    play.ok("p1> /start Ann\n/moderator Ann\np3> /start Cy");
    let old = code(&mut play);
    play.ok(":wait 10m");
    assert_contains(&play.send(format!("p2> /link {old}")).text(), "too old");
    let new = code(&mut play);
    assert_contains(&play.send(format!("p3> /link {new}")).text(), "You play Cy here");
    assert_contains(&play.send(format!("p1> /link {new}")).text(), "your other account");
    play.ok(&format!("p2> /link {}", new.to_lowercase()));
    drop(play);

    let mut play = stored.play();
    let heard = play.ok("p3> Hello").0["messages"][1]["to"].clone();
    assert_eq!(heard, serde_json::json!(["p2"]));
    assert_contains(&play.ok("p2> /who\np2> /status").text(), "Ann");
    play.ok("/mute Ann\np2> /link off\np2> /start Bo\np1> /who");
    assert_contains(&play.send("p2> /who").text(), "Only a moderator");
    assert_contains(&play.send("p2> Hello").text(), "muted");
}
