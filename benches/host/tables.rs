//! Pathfinder tables: many in play, many more that are only stored, and one that asks too much.

use boonbane::internals::*;
use tempfile::TempDir;

use crate::program;
use crate::report::{figure, median, ratio};
use crate::rig::{Job, RUNS, Rig, Server, connect, request, stop_all};

const PACKS: [&str; 3] = ["core", "tracker", "pf1"];
/// A table's number is the id of its Discord channel, and of its GM.
pub const FIRST_TABLE: usize = 100;

fn at(table: usize, body: Command) -> Job {
    request(&format!("discord:#{table}"), &format!("discord:{table}"), body)
}

fn line_at(table: usize, text: &str) -> Job {
    at(table, Command::Line(text.into()))
}

fn set_up(table: usize) -> impl Iterator<Item = Job> {
    let lines = ["/add Orc", "/add Elf", "/add Imp", "/apply shaken all"];
    [at(table, Command::OpenTable)].into_iter().chain(lines.map(|text| line_at(table, text)))
}

/// So many tables, each in a fight.
async fn with_fights(rig: &mut Rig, first: usize, count: usize) {
    let fights =
        (first..first + count).flat_map(|table| set_up(table).chain([line_at(table, "/begin")]));
    rig.run_all(fights).await;
}

/// A stopped world with so many tables in a fight, and so many in all.
pub async fn stored(server: Server<'_>, fighting: usize, count: usize) -> (TempDir, String) {
    let mut rig = Rig::start(server, "tables", &PACKS).await;
    rig.run_all(set_up(FIRST_TABLE - 1)).await;
    let (folder, url) = rig.stop().await;
    copy_the_table(&url, FIRST_TABLE + fighting, count - fighting - 1).await;
    let mut rig = Rig::resume(folder, url).await;
    with_fights(&mut rig, FIRST_TABLE, fighting).await;
    let chats = "INSERT INTO chats (address, world, realm_chat, is_screen, is_blocked) \
                 SELECT chat, 'bench', chat, 0, 0 FROM realms";
    rig.link.run(chats).await.unwrap();
    assert_eq!(rig.count("realms").await, count as i64);
    rig.stop().await
}

/// Copies a world's only table by SQL, which is far quicker than playing each.
async fn copy_the_table(url: &str, first: usize, copies: usize) {
    let mut link = connect(url).await;
    link.run(match link {
        Link::Sqlite(_) => "PRAGMA foreign_keys = OFF; PRAGMA cache_size = -1000000",
        Link::Postgres(_) => "SET session_replication_role = replica",
    })
    .await
    .unwrap();
    let ids = link.integer("SELECT last_id AS n FROM worlds", []).await.unwrap().unwrap();
    for table in ["realms", "players", "places", "character_rows", "effects"] {
        let rows = link.all(&format!("SELECT * FROM {table}"), []).await.unwrap();
        let columns = rows[0].cells().unwrap().into_iter().map(|(name, _)| match name {
            "chat" => format!("'discord:#' || (n + {first} - 1)"),
            "user_id" => format!("'discord:' || (n + {first} - 1)"),
            "id" | "realm" => format!("{name} + n * {ids}"),
            _ if name.ends_with("_id") => format!("{name} + n * {ids}"),
            _ => name.to_owned(),
        });
        let sql = format!(
            "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies}) \
             INSERT INTO {table} SELECT {} FROM copies CROSS JOIN {table}",
            columns.collect::<Vec<_>>().join(", ")
        );
        link.run(&sql).await.unwrap();
    }
    link.run(&format!("UPDATE worlds SET last_id = last_id * {}", copies + 1)).await.unwrap();
    link.close().await.unwrap();
}

pub async fn in_play(server: Server<'_>) {
    let mut rigs = Vec::new();
    for tables in [1, 10_000] {
        let mut rig = Rig::start(server, "tables", &PACKS).await;
        with_fights(&mut rig, 0, tables).await;
        rigs.push((rig, Vec::new()));
    }
    for _ in 0..500 {
        for (rig, times) in &mut rigs {
            times.push(rig.time(line_at(0, "/next")).await.0);
        }
    }
    let [alone, among] = stop_all(rigs).await;
    ratio("/next among 10,000 tables in memory / alone", among, alone);
}

pub async fn cold(server: Server<'_>) {
    let (few, many) = (stored(server, 0, 1_000).await, stored(server, 0, 1_000_000).await);
    let mut starts = [const { Vec::new() }; 2];
    let mut peaks = [0.0; 2];
    for _ in 0..RUNS {
        for (at, (folder, url)) in [&few, &many].into_iter().enumerate() {
            let (start, peak) = program::start_and_peak(folder.path(), url, ["/help", "/help"]);
            starts[at].push(start);
            peaks[at] = peak * 1e3;
        }
    }
    let [few_start, many_start] = starts.map(median);
    ratio("start-up with 1,000,000 stored tables / 1,000", many_start, few_start);
    let shown = format!("{:.0} / {:.0} = {:.2}", peaks[1], peaks[0], peaks[1] / peaks[0]);
    figure("peak resident MB with them", shown);

    let (mut rig, mut first, mut second) = (Rig::resume(many.0, many.1).await, vec![], vec![]);
    for table in (5_000..1_000_000).step_by(4_999) {
        first.push(rig.time(line_at(table, "/damage 1 Orc")).await.0);
        second.push(rig.time(line_at(table, "/damage 1 Orc")).await.0);
    }
    ratio("the first command at a cold table / the second", median(first), median(second));
    rig.stop().await;
}

pub async fn fairness(server: Server<'_>) {
    let mut rig = Rig::start(server, "tables", &PACKS).await;
    with_fights(&mut rig, 0, 1).await;
    let troll = ["/add Troll hp=1000000000", "/apply bleed Troll"].map(|text| line_at(1, text));
    rig.run_all([at(1, Command::OpenTable)].into_iter().chain(troll)).await;
    for (text, is_refused) in [("/pass 30d", true), ("/pass 13d", true), ("/pass 1d", false)] {
        beside_a_fight(&mut rig, 1, text, is_refused, "on a bleeding troll").await;
    }
    rig.run_all([at(2, Command::OpenTable)]).await;
    // With two effects each, this comes close to the most that a command may change.
    let horde = 1_300;
    rig.run_all((0..horde).map(|number| line_at(2, &format!("/add Orc{number} hp=100")))).await;
    for text in ["/apply bleed all", "/apply shaken all", "/damage 1 all", "/clear all", "/undo"] {
        beside_a_fight(&mut rig, 2, text, false, &format!("among {horde}")).await;
    }
    rig.stop().await;
}

async fn beside_a_fight(
    rig: &mut Rig,
    table: usize,
    text: &str,
    is_refused: bool,
    circumstances: &str,
) {
    let (took, longest, outcome) =
        rig.time_beside(line_at(table, text), || line_at(0, "/next")).await;
    assert_eq!(outcome.is_refused(), is_refused, "{}", outcome.last_words());
    let measure = format!("{text} {circumstances}, and another's longest wait");
    figure(&measure, format!("{took:.1?}, {longest:.1?}"));
}
