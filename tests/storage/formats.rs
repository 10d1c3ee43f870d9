//! A database of each released format keeps opening, whole.

use serde_json::json;

use super::*;

pub fn restore(stored: &Stored, fixture: &str) {
    let dump = std::fs::read_to_string(repository().join(format!("tests/formats/{fixture}.sql")));
    stored.with_link(async |link| link.run(&dump.unwrap()).await.unwrap());
}

#[test]
fn sqlite_s_first_migration_alone() {
    opens_whole_and_plays_on_under_the_rules_that_it_holds(&Stored::sqlite(), "sqlite-1");
}

#[test]
fn the_first_format_on_sqlite() {
    let stored = Stored::sqlite();
    opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, "sqlite-4");
    keeps_what_the_bots_stored(&stored);
}

#[test]
fn the_first_format_on_postgres() {
    let Some(stored) = Stored::postgres() else { return };
    opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, "postgres-1");
    keeps_what_the_bots_stored(&stored);
}

#[test]
fn the_format_with_phrases_and_repeating_timers() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-5"), (Stored::postgres(), "postgres-2")]
    {
        let Some(stored) = stored else { continue };
        opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, fixture);
        let notice = &keeps_what_the_bots_stored(&stored).notices[1].message;
        assert_eq!(notice.text.to_string(), "Zoë takes 2.5 from Cut, Ache: run or hide? yes");
        assert_eq!(notice.buttons[0].caption(), "Help Zoë");
        let timers = stored.sql("SELECT name, period, is_waiting FROM timers ORDER BY id");
        assert_eq!(timers, ["old:throb|3600000|0", "old:stuck||1"]);
        assert_eq!(stored.play().ok(":press Make 3 for Zoë").text(), "Pressed.\n");
    }
}

#[test]
fn an_older_database_is_exported_without_being_migrated() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-4"), (Stored::postgres(), "postgres-1")]
    {
        let Some(stored) = stored else { continue };
        restore(&stored, fixture);
        let before = stored.dump();
        keeps_what_the_bots_stored(&stored);
        let (status, report) = stored.run(&["db", "export", "backup.db"]);
        assert_eq!((status, stored.dump()), (0, before), "{report}");
    }
}

fn keeps_what_the_bots_stored(stored: &Stored) -> Ledger {
    let ledger = stored
        .runtime
        .block_on(async { Store::inspect(&stored.database()).await?.ledger().await })
        .unwrap();
    let chats =
        ledger.chats.iter().map(|chat| (chat.address.as_str(), chat.board, chat.details.clone()));
    assert_eq!(
        chats.collect::<Vec<_>>(),
        [
            ("discord:#7", Some(9), None),
            ("discord:2", None, Some(json!({"guild": 5, "is_in_guild": true}))),
            (
                "discord:guild/5",
                None,
                Some(
                    json!({"channels": {"old:camp": 6}, "complaint": "I lack the permission Manage Roles"})
                )
            ),
        ]
    );
    assert_eq!(ledger.receipts, ["discord:1"]);
    let message = &ledger.notices[0].message;
    assert_eq!(
        (message.text.to_string(), message.place.as_deref()),
        ("Zoë falls.".into(), Some("old:camp"))
    );
    assert!(message.buttons[0].select.as_ref().unwrap().takes_many);
    assert_eq!(stored.sql("SELECT world, user_id FROM erasures"), ["other|discord:3"]);
    ledger
}

fn opens_whole_and_plays_on_under_the_rules_that_it_holds(stored: &Stored, fixture: &str) {
    stored.project.set_world("packs = ['old']");
    restore(stored, fixture);
    let mut play = stored.play();
    let zoe = json!({"name": "Zoë", "hp": 50, "alive": true, "acting": true, "place": "camp",
        "stats": {"max_hp": 50}, "items": {"old:bag": 1}, "effects": []});
    assert_eq!(play.show("Zoë"), zoe);
    let orc = play.ok(":show Orc").text();
    for part in ["max_hp 97", "Cut (old:cut): 2 rounds", "Hex (old:cut): until end of Zoë"] {
        assert_contains(&orc, part);
    }
    assert_eq!(play.ok(":press Again").text(), "Pressed.\n");

    play.ok(":wait 290s");
    let rat = play.ok(":show Rat").text();
    for part in ["98 HP", "2 ticks, damage=2.5", "9h 55m", "old:lost (old:lost): 2 ticks, dormant"]
    {
        assert_contains(&rat, part);
    }
}
