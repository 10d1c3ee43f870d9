//! Whatever a player was told has happened stays happened.

use sqlx::{Connection, SqliteConnection};

use crate::support::*;

async fn connect(project: &Project) -> SqliteConnection {
    SqliteConnection::connect(&format!("sqlite://{}", project.path("boonbane.db").display()))
        .await
        .unwrap()
}

#[test]
fn what_was_answered_survives_a_kill_and_no_tick_is_skipped_or_repeated() {
    let project = Project::new();
    project.play().ok("/add Al\n/apply frostbite Al");
    for kills in 1..=10 {
        project.play().ok(":wait 150s");
        assert_eq!(project.play().hp("Al"), 100 - 2 * (kills / 2));
    }
    assert_eq!(project.play().effects("Al").len(), 0);
}

#[test]
fn dice_buttons_and_questions_go_on_after_a_kill() {
    let rolls = |play: &mut Play| play.ok("/roll 20d1000").text();
    let (unbroken, broken) = (Project::new(), Project::new());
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

#[tokio::test]
async fn a_reply_waits_for_its_commit() {
    let project = Project::new();
    let mut play = project.play();
    play.ok("/add Al");
    let mut other = connect(&project).await;
    sqlx::query("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
    let damage = std::thread::spawn(move || drop(play.ok("/damage 5 Al")));
    tokio::time::sleep(std::time::Duration::from_millis(500)).await;
    assert!(!damage.is_finished(), "the reply came while the database was locked");
    sqlx::query("ROLLBACK").execute(&mut other).await.unwrap();
    damage.join().unwrap();
    let hp: i64 = sqlx::query_scalar("SELECT hp FROM characters WHERE name = 'Al'")
        .fetch_one(&mut other)
        .await
        .unwrap();
    assert_eq!(hp, 95);
}

#[test]
fn a_second_host_on_one_file_is_refused() {
    let project = Project::new();
    let mut first = project.play();
    first.ok("/add Al");
    let (status, report) = project.run(&["play"]);
    assert_eq!(status, 1);
    assert_contains(&report, "another boonbane is using it");
    assert_eq!(first.hp("Al"), 100);
}

#[tokio::test]
async fn a_newer_or_a_damaged_database_is_refused() {
    let project = Project::new();
    project.play().quit();
    let mut connection = connect(&project).await;
    let future = "INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, 1, x'00', 0)";
    sqlx::query(future).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    assert_contains(&project.run(&["play"]).1, "newer version");

    let notes = "These are my notes, and no database. ".repeat(100);
    project.write("notes.db", &notes);
    assert_eq!(project.run(&["play", "--db", "sqlite://notes.db"]).0, 1);
    assert_eq!(project.read("notes.db"), notes);
}

#[cfg(unix)]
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
