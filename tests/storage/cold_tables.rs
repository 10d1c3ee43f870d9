//! A table that is only rows plays on as if it had stayed in memory.

use std::time::Duration;

use super::*;

on_both!(
    an_idle_table_leaves_memory_and_comes_back_whole,
    a_migration_reaches_every_table_unasked,
    a_table_that_cannot_migrate_waits_unharmed_for_the_mend,
    a_table_follows_each_rename_that_it_has_missed,
    an_erasure_reaches_every_table,
);

/// More than stay in memory. `t229` is not among those that a start loads.
const NAMES: std::ops::Range<usize> = 100..230;
const FOREVER: Duration = Duration::from_hours(1);

fn start(stored: &Stored, idle: Duration) -> Tables {
    Tables::start(&stored.project, &stored.database(), idle)
}

fn with_tables(stored: &Stored, idle: Duration) -> Tables {
    stored.project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    stored.project.verb(
        "undo",
        "",
        "ctx:reply('Undid {verb}.', { verb = game.undo() or 'nothing' })",
    );
    stored.project.verb("pass", "", "game.pass('1 round')");
    stored.project.verb(
        "loads",
        "",
        "ctx:reply('{l} {r}', { l = game.data.loads, r = game.data.restarts or 0 })",
    );
    stored.project.rule(
        "count",
        "on_load = function() game.data.loads = (game.data.loads or 0) + 1 end,
         on_restart = function() game.data.restarts = (game.data.restarts or 0) + 1 end",
    );
    let mut tables = start(stored, idle);
    for table in NAMES.map(|number| format!("t{number}")) {
        for line in ["/open", "/add Orc"] {
            tables.submit(&table, "ann", line);
        }
        tables.send(&table, "ann", "/apply frostbite Orc damage=7");
    }
    tables
}

fn an_idle_table_leaves_memory_and_comes_back_whole(stored: &Stored) {
    let mut tables = with_tables(stored, Duration::ZERO);
    assert_eq!(tables.send("t229", "ann", "/undo"), "Undid apply.\n");
    assert_eq!(tables.send("t100", "ann", "/undo"), "Undid apply.\n");
    assert_contains(&tables.send("t101", "ann", "/pass"), "-7 HP");
    assert_eq!(tables.send("t102", "ann", "/loads"), "1 0\n");
    tables.reload();
    tables.reload();
    assert_eq!(tables.send("t228", "ann", "/loads"), "3 0\n");
    assert_eq!(tables.send("t103", "ann", "/loads"), "2 0\n");
    assert_contains(&tables.send("t999", "ann", "/loads"), "No table is open");
    tables.stop();

    let mut tables = start(stored, Duration::ZERO);
    assert_eq!(tables.send("t228", "ann", "/loads"), "4 1\n");
    assert_contains(&tables.send("t101", "ann", "/status Orc"), "93/100");
    tables.send("t229", "ben", "/open");
    assert_eq!(stored.sql("SELECT count(*) FROM realms"), ["130"]);
    assert_eq!(tables.log, "");
}

fn a_migration_reaches_every_table_unasked(stored: &Stored) {
    with_tables(stored, FOREVER).stop();
    let mut tables = start(stored, FOREVER);
    let doubling = "version = 2, migrate = function(fields) fields.damage = fields.damage * 2 end";
    stored.project.write(FROSTBITE, frostbite(2, doubling));
    assert!(!tables.reload().is_refused());
    eventually("the sweep to end", |_| {
        let lineage = stored.sql("SELECT lineage FROM worlds").concat();
        lineage.contains(r#""has_laggards":false"#).then_some(()).ok_or(lineage)
    });
    let effects = stored.sql("SELECT fields, count(*) FROM effects GROUP BY fields");
    assert_eq!(effects, [r#"{"damage":14}|130"#]);
}

fn a_table_that_cannot_migrate_waits_unharmed_for_the_mend(stored: &Stored) {
    let mut tables = with_tables(stored, FOREVER);
    tables.send("t229", "ann", "/apply frostbite Orc damage=13");
    tables.stop();
    let migrating = |body: &str| {
        let keys = format!("version = 2, migrate = function(fields) {body} fields.damage *= 2 end");
        stored.project.write(FROSTBITE, frostbite(2, &keys));
    };
    migrating("assert(fields.damage ~= 13, 'unlucky')");
    let mut tables = start(stored, FOREVER);
    tables.wait_for_log("unlucky");
    assert_contains(&tables.send("t229", "ann", "/pass"), "keeps this table from following");
    assert_contains(&tables.send("t228", "ann", "/pass"), "-14 HP");
    migrating("");
    tables.reload();
    assert_contains(&tables.send("t229", "ann", "/pass"), "-40 HP");
}

/// Each edit has an alias only for the name before it.
fn a_table_follows_each_rename_that_it_has_missed(stored: &Stored) {
    with_tables(stored, FOREVER).stop();
    for (from, to) in [("frostbite", "chill"), ("chill", "numb")] {
        stored.project.delete(&format!("scripts/frost/effects/{from}.lua"));
        let source = frostbite(2, &format!("aliases = '{from}'"));
        stored.project.write(&format!("scripts/frost/effects/{to}.lua"), source);
        // The engine by itself, which no sweep follows.
        let rules = World::rules(&stored.project, WorldKind::Tables, &["core", "frost"]);
        stored.runtime.block_on(async {
            let mut store = Store::open(&stored.database()).await.unwrap();
            let (id, mut batch) = (store.world("test").await.unwrap(), Batch::default());
            let mut engine = World::start(rules, store.load_warm(id).await.unwrap()).engine;
            batch.add(id, engine.take_changes(), Some(engine.sources().clone()));
            store.commit(&batch).await.unwrap();
            store.close().await.unwrap();
        });
    }
    assert_eq!(
        stored.sql("SELECT count(*) FROM effects WHERE definition = 'frost:frostbite'"),
        ["30"]
    );
    assert_contains(&start(stored, FOREVER).send("t229", "ann", "/pass"), "-7 HP");
}

fn an_erasure_reaches_every_table(stored: &Stored) {
    let mut tables = with_tables(stored, Duration::ZERO);
    for table in ["t100", "t150", "t229"] {
        tables.send(table, "mallory", "/start Shade");
    }
    tables.stop();
    let mut tables = start(stored, Duration::ZERO);
    tables.send("t100", "admin", "/erase mallory confirm yes");
    tables.stop();
    let mut rows = stored.dump();
    rows.retain(|row| {
        row.contains("mallory") || (row.contains("Shade") && !row.starts_with("rulesets"))
    });
    assert_eq!(rows, Vec::<String>::new());
    assert_eq!(stored.sql("SELECT count(*) FROM characters"), ["130"]);
}
