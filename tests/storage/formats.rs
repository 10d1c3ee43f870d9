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

/// The rat's own row has 1 HP, which is out of date.
#[test]
fn the_format_with_ticking_rows_editions_and_the_buttons_of_places() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-6"), (Stored::postgres(), "postgres-3")]
    {
        let Some(stored) = stored else { continue };
        opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, fixture);
        keeps_what_the_bots_stored(&stored);
        assert_eq!(stored.sql("SELECT edition FROM realms"), ["8"]);
        let lineage = stored.sql("SELECT lineage FROM worlds").concat();
        assert_contains(
            &lineage,
            r#""reshaped":6,"has_laggards":true,"earlier":[{"reshaped":2,"sources":{"#,
        );
        assert_eq!(stored.play().ok(":press Make 3 for Zoë").text(), "Pressed.\n");
    }
}

#[test]
fn the_format_with_effects_on_places_data_files_undo_and_vaults() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-7"), (Stored::postgres(), "postgres-4")]
    {
        let Some(stored) = stored else { continue };
        restore(&stored, fixture);
        let (saved, vault) = stored.runtime.block_on(async {
            let store = Store::inspect(&stored.database()).await.unwrap();
            let world = store.find_world("test").await.unwrap().unwrap();
            let fetched = store.reader().fetch(world, Wanted::Vault("discord:2".into())).await;
            let Ok(Fetched::Vault(_, vault)) = fetched else { panic!("{fetched:?}") };
            (store.load(world).await.unwrap(), vault)
        });
        let (realm, files) = (&saved.realms[0], &saved.sources.unwrap().data);
        let all = format!("{:?} {:?} {files:?}", realm.records(), realm.undo.newest_but(0));
        for part in [
            "bearer: Place(PlaceId(2))",
            "bearer: World(RealmId(1))",
            "parent: Some(EffectId(23)), secret: Some(true), paused_at: Some(Moment(5000))",
            "after: Some(CharacterId(6))",
            "due_date: Some(Date(1900000000000)), paused_at: Some(Moment(5000))",
            "old:1.1",
            r#"verb: "rename", before: [Change { key: Player(PlayerId(19)), record: Some(Player("#,
            r#""old/data/sizes.json": DataFile { fingerprint: 7, text: Ok("[1]") }"#,
        ] {
            assert_contains(&all, part);
        }
        assert_eq!(json!(vault), json!({"old:pet": {"hp": 3}}));
    }
    opens_whole_and_plays_on_under_the_rules_that_it_holds(&Stored::sqlite(), "sqlite-7");
}

#[test]
fn the_format_with_accounts_and_a_history() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-8"), (Stored::postgres(), "postgres-5")]
    {
        let Some(stored) = stored else { continue };
        opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, fixture);
        let about = HistorySubject::Lives(Some("discord:2".into()), None);
        let wanted = Wanted::History(HistoryFilter { about, before: Some(2), limit: 1 });
        let all = stored.runtime.block_on(async {
            let store = Store::inspect(&stored.database()).await.unwrap();
            let world = store.find_world("test").await.unwrap().unwrap();
            format!("{:?} {:?}", store.accounts().await, store.reader().fetch(world, wanted).await)
        });
        for part in [
            r#"ban: Some(Sanction { ends: Some(Date(1900000000000)), reason: Some("Spam") })"#,
            "mute: Some(Sanction { ends: None, reason: None }), is_moderator: true, is_silent: true",
            r#"{"discord:3"}, pairing: Some(Pairing { owner: "discord:2", guest: "telegram:2", listener"#,
            r#"kind: "hp", is_listed: true, is_secret: true, user: Some("discord:2")"#,
            r#"count: Some(2), by_user: Some("discord:3"), by_name: Some("Orc")"#,
            r#"hp_before: Some(52), hp: Some(50), ticking: Some(Phrase { node: Term { term: "Ache","#,
        ] {
            assert_contains(&all, part);
        }
    }
}

#[test]
fn the_format_with_revisions() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-9"), (Stored::postgres(), "postgres-6")]
    {
        let Some(stored) = stored else { continue };
        opens_whole_and_plays_on_under_the_rules_that_it_holds(&stored, fixture);
        let all = stored.runtime.block_on(async {
            let store = Store::inspect(&stored.database()).await.unwrap();
            let (world, reader) =
                (store.find_world("test").await.unwrap().unwrap(), store.reader());
            format!(
                "{:?} {:?}",
                reader.revisions(world).await,
                reader.changed_since(world, 1).await
            )
        });
        assert_contains(
            &all,
            r#"number: 2, date: Date(1900000001000), is_reconfigured: true, paths: ["old/a.lua", "old/b.lua"]"#,
        );
        assert_contains(&all, r#"{"old/a.lua": Some("return false"), "old/b.lua": None}"#);
    }
}

#[test]
fn the_format_with_languages() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-9"), (Stored::postgres(), "postgres-6")]
    {
        let Some(stored) = stored else { continue };
        stored.project.set_world("packs = ['old']");
        restore(&stored, fixture);
        restore(&stored, "languages");
        let notice = &keeps_what_the_bots_stored(&stored).notices[2].message;
        assert_eq!(json!(notice.language), "de");
        let mut play = stored.play();
        let note = play.ok(":lua ctx:reply('{note}', { note = game.data.note })").text();
        assert_contains(&note, "machen, SCHNITT und 2,5");
        assert_eq!(play.ok(":lua game.language().code").text(), "de\n");
    }
}

#[test]
fn the_format_with_an_unfinished_command() {
    for (stored, fixture) in
        [(Some(Stored::sqlite()), "sqlite-9"), (Stored::postgres(), "postgres-6")]
    {
        let Some(stored) = stored else { continue };
        stored.project.set_world("packs = ['old']");
        restore(&stored, fixture);
        restore(&stored, "unfinished");
        let mut play = stored.play();
        play.ok(":wait 1s");
        assert_eq!(["Zoë", "Orc", "Rat"].map(|name| play.hp(name)), [50, 93, 100]);
    }
}

#[test]
fn an_older_database_is_exported_without_being_migrated() {
    for (stored, fixture) in [
        (Some(Stored::sqlite()), "sqlite-4"),
        (Stored::postgres(), "postgres-1"),
        (Stored::postgres(), "postgres-2"),
    ] {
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
