//! What is erased on request, and what is kept from piling up.

use super::*;

on_both!(
    an_erased_player_leaves_no_trace_in_any_world,
    the_dead_old_receipts_old_notices_and_old_rules_do_not_pile_up,
);

fn an_erased_player_leaves_no_trace_in_any_world(stored: &Stored) {
    stored.project.set_bot_worlds(&["wasteland", "permadeath"], &["tracker"], "gm");
    let table = || Play::start(&stored.project, &["--world", "table", "--db", &stored.url]);
    table().ok("/add Orc\nmallory> /join Shadow\n/begin");
    stored.sql("INSERT INTO chats VALUES ('mallory', NULL, NULL, 0, 0, NULL, NULL)");
    stored.sql(r#"INSERT INTO outbox VALUES (1, 'shared', '{"to":["mallory"]}', 9999999999)"#);
    let mut play = stored.play();
    play.ok("p1> /start Keeper\nmallory> /start Shade\n/damage 100 Shade");
    play.ok(":wait 3m\nmallory> /start Shadow");
    play.ok("/apply bleeding Shadow\n/apply bleeding Keeper by Shadow");
    assert!(!play.send("p1> /erase mallory confirm yes").is_ok());
    assert_contains(&play.ok("/erase mallory").text(), "cannot be undone");
    assert_eq!(play.hp("Shadow"), 100);
    play.ok(":press Erase\n:wait 5m");
    assert_eq!(play.hp("Keeper"), 90);
    play.quit();

    // The other world was not running, and does its part as it starts.
    assert_eq!(stored.sql("SELECT * FROM erasures"), ["table|mallory"]);
    let mut play = table();
    eventually("the erasure", |_| stored.sql("SELECT * FROM erasures").pop().map_or(Ok(()), Err));
    assert_contains(&play.ok("/next").text(), "Orc");
    play.quit();
    let mut rows = stored.dump();
    rows.retain(|row| {
        !row.starts_with("rulesets") && (row.contains("mallory") || row.contains("Shad"))
    });
    assert_eq!(rows, Vec::<String>::new());
}

fn the_dead_old_receipts_old_notices_and_old_rules_do_not_pile_up(stored: &Stored) {
    let run = "function(ctx) for n = 1, 50 do ctx.place:spawn({ name = 'Rat' }):kill() end end";
    stored.project.write(
        "scripts/frost/commands/plague.lua",
        format!("return {{ description = 'P', run = {run} }}"),
    );
    stored.play().ok("p1> /start Al\n/damage 1 Al");
    stored.sql("UPDATE character_rows SET alive = 0");
    stored.sql("INSERT INTO receipts VALUES ('old', 1), ('new', 9999999999)");
    stored.sql("INSERT INTO outbox VALUES (1, 'test', '{}', 1)");
    let mut play = stored.play();
    play.ok(&("/plague\n".repeat(12) + ":reload\n").repeat(3));
    assert_eq!(play.hp("Al"), 99);
    let count = |table: &str| {
        stored.sql(&format!("SELECT count(*) FROM {table}"))[0].parse::<usize>().unwrap()
    };
    assert!((900..=1_002).contains(&count("characters")), "{}", count("characters"));
    assert_eq!(
        (stored.sql("SELECT event FROM receipts"), count("outbox"), count("rulesets")),
        (vec!["new".into()], 0, 1)
    );
}
