//! A database of each released format keeps opening, whole.

use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::support::*;

#[tokio::test]
async fn format_1_opens_and_plays_on_under_the_rules_that_it_holds() {
    let project = Project::new();
    project.set_world("packs = ['old']");
    let options = SqliteConnectOptions::new().filename(project.path("boonbane.db"));
    let mut connection = options.create_if_missing(true).connect().await.unwrap();
    sqlx::raw_sql(include_str!("formats/1.sql")).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();

    let mut play = project.play();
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
