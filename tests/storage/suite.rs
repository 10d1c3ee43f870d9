//! What must hold on either database.

use super::*;

on_both!(
    what_was_answered_survives_a_kill_and_no_tick_is_skipped_or_repeated,
    dice_buttons_and_questions_go_on_after_a_kill,
    any_text_that_a_script_stores_comes_back,
    deleting_a_character_s_row_takes_its_effects_and_items,
    a_large_cycle_writes_exactly_those_that_have_ticked,
    the_ledger_comes_back_as_it_was_written,
    a_second_host_is_refused,
    a_newer_or_a_damaged_database_is_refused_untouched,
);

fn what_was_answered_survives_a_kill_and_no_tick_is_skipped_or_repeated(stored: &Stored) {
    stored.play().ok("/add Al\n/apply frostbite Al");
    for kills in 1..=10 {
        stored.play().ok(":wait 150s");
        assert_eq!(stored.play().hp("Al"), 100 - 2 * (kills / 2));
    }
    assert_eq!(stored.play().effects("Al").len(), 0);
}

fn dice_buttons_and_questions_go_on_after_a_kill(broken: &Stored) {
    let rolls = |play: &mut Play| play.ok("/roll 20d1000").text();
    let unbroken = Project::new();
    let mut play = unbroken.play();
    for _ in 0..3 {
        assert_eq!(rolls(&mut play), rolls(&mut broken.play()));
    }

    broken.play().send("p1> /start");
    broken.play().ok("p1> Al");
    broken.play().send("/damage 7");
    broken.play().ok(":press Al");
    assert_eq!(broken.play().hp("Al"), 93);
}

fn any_text_that_a_script_stores_comes_back(stored: &Stored) {
    let run = r"function(ctx) ctx:reply('{old}', { old = game.data.text or '' },
        { buttons = { { label = 'a\0b', command = 'odd' } } }) game.data.text = 'c\0d\'); --🐉' end";
    stored.project.write(
        "scripts/frost/commands/odd.lua",
        format!("return {{ description = 'Odd', run = {run} }}"),
    );
    stored.play().ok("/odd");
    assert_eq!(stored.play().ok(":press b").text(), "c\0d'); --🐉\n");
}

fn deleting_a_character_s_row_takes_its_effects_and_items(stored: &Stored) {
    stored.project.write("scripts/frost/items/coin.lua", "return { name = 'Coin' }");
    stored.play().ok("/add Al\n/add Bo\n/apply frostbite all\n/grant coin all");
    stored.sql("DELETE FROM character_rows WHERE name = 'Al'");
    let bo = stored.sql("SELECT id FROM characters");
    assert_eq!(stored.sql("SELECT character_id FROM effects"), bo);
    assert_eq!(stored.sql("SELECT character_id FROM items"), bo);
}

/// Those that tick lie close together and far apart, among others that tick later or not at all.
fn a_large_cycle_writes_exactly_those_that_have_ticked(stored: &Stored) {
    let spawn = "for n = 1, 3000 do ctx.place:spawn({ name = 'R' .. n }) end";
    let chill = "for n, one in ctx.place:characters() do
        if n % 3 == args.rest and (n < 2000 or n > 2200) then one:apply('frostbite', { fields = { damage = n % 7 + 1 } }) end end";
    stored.project.verb("spawn", "", spawn);
    stored.project.verb("chill", "args = { { name = 'rest', type = 'integer' } },", chill);
    stored.play().ok("/spawn\n/chill 0\n:wait 1m\n/chill 1\n:wait 4m");
    let expected = (1..=3000).map(|n| match n % 3 == 0 && !(2000..=2200).contains(&n) {
        true => format!("{}|1", 100 - (n % 7 + 1)),
        false => "100|0".into(),
    });
    assert_eq!(
        stored.sql("SELECT hp, ticks FROM characters ORDER BY id"),
        Vec::from_iter(expected)
    );
}

fn the_ledger_comes_back_as_it_was_written(stored: &Stored) {
    let table = Some(TableRef { world: "w".into(), key: "t".into() });
    let chat = Chat {
        address: "c".into(),
        table,
        board: Some(i64::MAX),
        details: Some(serde_json::json!({"guild": i64::MAX})),
        ..Chat::default()
    };

    let notice = |id| Notice {
        world: "w".into(),
        message: Message {
            stored: Some(id),
            text: Phrase::template("Hi {n}", vec![("n".into(), 2.5.into())]),
            ..Message::default()
        },
    };
    let mut batch = Batch::default();
    batch.ledger = Ledger {
        receipts: vec!["e".into(), "e".into()],
        chats: vec![Chat { address: "c".into(), ..Chat::default() }, chat.clone()],

        notices: vec![notice(1), notice(2)],
        delivered: vec![2],
        ..Ledger::default()
    };
    let (read, last_notice) = stored.runtime.block_on(async {
        let mut store = Store::open(&stored.database()).await.unwrap();
        store.commit(&batch).await.unwrap();
        (store.ledger().await.unwrap(), store.last_notice().await.unwrap())
    });
    assert_eq!((read.receipts, read.chats), (vec!["e".into()], vec![chat]));
    let messages: Vec<Message> = read.notices.into_iter().map(|notice| notice.message).collect();
    assert_eq!((messages, last_notice), (vec![notice(1).message], 2));
}

fn a_second_host_is_refused(stored: &Stored) {
    let mut first = stored.play();
    first.ok("/add Al");
    let (status, report) = stored.run(&["play"]);
    assert_eq!(status, 1);
    assert_contains(&report, "another boonbane is using it");
    assert_eq!(first.hp("Al"), 100);
}

fn a_newer_or_a_damaged_database_is_refused_untouched(stored: &Stored) {
    let mut play = stored.play();
    play.ok("/add Al");
    play.quit();
    let expect_refusal = |cause: &str| {
        let state = || {
            (
                stored.dump(),
                stored.sql("SELECT * FROM host"),
                std::fs::read(stored.project.path("boonbane.db")).ok(),
            )
        };
        let before = state();
        for args in [&["play"][..], &["db", "export", "backup.db"]] {
            let (status, report) = stored.run(args);
            assert_eq!(status, 1);
            assert_contains(&report, cause);
            assert!(!report.contains("pA55w0rd"));
        }
        assert!(state() == before && !stored.project.path("backup.db").exists());
    };
    stored.sql("UPDATE character_rows SET stats = '{'");
    expect_refusal("is damaged");
    stored.sql("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1");
    expect_refusal("newer version");
}

#[test]
fn a_file_that_is_corrupt_or_not_ours_is_refused_untouched() {
    let (ours, theirs) = (Stored::sqlite(), Stored::sqlite());
    let mut play = ours.play();
    play.ok("/add Al");
    play.quit();
    theirs.sql("CREATE TABLE recipes (name TEXT)");
    let [mut torn, foreign] =
        [&ours, &theirs].map(|stored| std::fs::read(stored.project.path("boonbane.db")).unwrap());
    torn[5 * 4_096..9 * 4_096].fill(0xaa);
    let notes = "These are my notes, and no database. ".repeat(100).into_bytes();
    for (content, cause) in
        [(torn, "is damaged"), (notes, "is damaged"), (foreign, "another program")]
    {
        let project = Project::new();
        project.write("boonbane.db", &content);
        assert_contains(&project.run(&["play"]).1, cause);
        assert!(std::fs::read(project.path("boonbane.db")).unwrap() == content);
    }
}

#[test]
fn the_command_line_beats_the_environment_which_beats_the_config_and_no_password_is_shown() {
    let project = Project::new();
    let run = |url: &str, args: &[&str]| {
        project.command().env("DATABASE_URL", url).arg("play").args(args).output().unwrap()
    };
    run("sqlite://env.db", &["--db", "sqlite://given.db"]);
    let exist = || ["given.db", "env.db", "boonbane.db"].map(|file| project.path(file).exists());
    assert_eq!(exist(), [true, false, false]);
    run("sqlite://env.db", &[]);
    assert_eq!(exist(), [true, true, false]);
    for (output, status) in [
        (run("mysql://a:pA55w0rd@b", &[]), 1),
        (run("", &["--db", "postgres://a:pA55w0rd@b:c"]), 2),
    ] {
        assert_eq!(output.status.code(), Some(status));
        assert!(!printed(&output).contains("pA55w0rd"));
    }
}

#[test]
fn real_time_ticks_unasked_and_each_batch_is_logged() {
    let project = Project::new();
    project.set_world("packs = ['core', 'frost']\ncycle = '100ms'");
    let mut play = Play::start(&project, &[]);
    play.ok("/add Al\n/apply frostbite Al");
    while !play.next_unasked().text().contains("has ended") {}
    assert_eq!(play.hp("Al"), 90);
    assert_contains(&play.log(), "batch world=test ticks=");
    assert_contains(&play.log(), " expiries=1 timers=0 scripts=");
}

#[test]
fn a_tick_writes_one_row_for_each_character_and_none_for_its_effects() {
    let project = Project::new();
    let mut play = project.play();
    play.ok(
        "/add Al\n/add Bo\n/add Idle\n/apply frostbite Al, Bo\n/apply frostbite Al, Bo\n:wait 5m",
    );
    // The third row is the clock's.
    assert_contains(&play.log(), "ticks=2 expiries=0 timers=0 scripts=6 rows=3 time=");
}

#[test]
fn a_signal_stops_the_host_cleanly() {
    for signal in ["INT", "TERM"] {
        let project = Project::new();
        let mut play = project.play();
        play.ok("/add Al");
        send_signal(signal, play.process_id());
        play.expect_clean_exit();
    }
}

#[test]
fn sqlite_finds_what_belonged_to_a_deleted_row_without_scanning_the_world() {
    let stored = Stored::sqlite();
    stored.play().ok("/add Al");
    for (table, parent) in [
        ("effects", "character"),
        ("effects", "item"),
        ("items", "character"),
        ("items", "item"),
        ("characters", "player"),
        ("buttons", "player"),
    ] {
        let cascade = format!("SELECT * FROM {table} WHERE world = 1 AND {parent}_id = 5");
        let explain = format!("EXPLAIN QUERY PLAN {cascade}");
        let plan = stored.with_link(async |link| link.all(&explain, []).await.unwrap());
        assert_contains(plan[0].string("detail").unwrap(), &format!("{table}_by_{parent}"));
    }
}
