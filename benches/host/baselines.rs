//! What a cycle is measured against: the same rows changed by SQL alone, and the same load in a peer.

use std::time::{Duration, Instant};

use boonbane::internals::{Cell, Link};

const SAMPLED_PLAYERS: u32 = 5_000;

/// Copies the characters into a table that has nothing but its primary key.
pub async fn prepare_floor(link: &mut Link) {
    let table = match link {
        Link::Sqlite(_) => {
            let sql = "SELECT group_concat(name) AS names FROM pragma_table_info('characters')";
            let rows = link.all(sql, []).await.unwrap();
            let columns = rows[0].string("names").unwrap();
            &format!("CREATE TABLE floor ({columns}, PRIMARY KEY (world, id)) WITHOUT ROWID")
        }
        // With room in each page, as the host's own tables have, an update touches no index.
        Link::Postgres(_) => {
            "CREATE TABLE floor (LIKE character_rows, PRIMARY KEY (id, world)) WITH (fillfactor = 45)"
        }
    };
    link.run(table).await.unwrap();
    link.run("INSERT INTO floor SELECT * FROM characters").await.unwrap();
}

pub async fn floor(link: &mut Link) -> Duration {
    // The dead rows of the runs before would make the floor higher than it need be.
    if let Link::Postgres(_) = link {
        link.run("VACUUM floor").await.unwrap();
    }
    let start = Instant::now();
    link.run("UPDATE floor SET hp = hp - 6, ticks = ticks + 1").await.unwrap();
    start.elapsed()
}

/// One cycle, or None where Tarantool is not installed.
pub fn tarantool(characters: usize) -> Option<Duration> {
    let folder = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/tarantool.lua");
    let mut peer = std::process::Command::new("tarantool");
    let output = peer.args([script, &characters.to_string()]).current_dir(&folder).output().ok()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(Duration::from_secs_f64(String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()))
}

pub async fn prepare_usual_way(link: &mut Link) {
    let tables = "CREATE TABLE usual_players AS SELECT id, name, hp FROM characters;
        CREATE TABLE usual_effects AS
            SELECT id, character_id, definition, 1000 AS remaining FROM effects;
        CREATE UNIQUE INDEX usual_players_by_id ON usual_players (id);
        CREATE INDEX usual_effects_by_player ON usual_effects (character_id);
        ANALYZE usual_players; ANALYZE usual_effects";
    link.run(tables).await.unwrap();
}

/// A bulk countdown, then two reads and a write for each player, timed on some and scaled to all.
pub async fn usual_way(link: &mut Link) -> Duration {
    let players = link.all("SELECT id FROM usual_players", []).await.unwrap();
    let start = Instant::now();
    link.run("UPDATE usual_effects SET remaining = remaining - 1").await.unwrap();
    let (countdown, start) = (start.elapsed(), Instant::now());
    for player in players.iter().take(SAMPLED_PLAYERS as usize) {
        let id = || Cell::Integer(player.integer("id").unwrap());
        let effects =
            link.all("SELECT * FROM usual_effects WHERE character_id = $1", [id()]).await.unwrap();
        let hp =
            link.integer("SELECT hp AS n FROM usual_players WHERE id = $1", [id()]).await.unwrap();
        let hp = Cell::number(hp.unwrap() - effects.len() as i64);
        link.execute("UPDATE usual_players SET hp = $1 WHERE id = $2", [hp, id()]).await.unwrap();
    }
    countdown + start.elapsed() * players.len() as u32 / SAMPLED_PLAYERS
}
