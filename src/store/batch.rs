//! The changes that share one transaction.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::link::{Link, ROWS_AT_ONCE};
use super::records::{self, TABLES};
use super::{Ledger, WorldId, accounts, history, rulesets, undo, vaults};
use crate::engine::{Changes, Lineage};
use crate::message::UserId;
use crate::rules::Sources;
use crate::world::row::Cell;
use crate::world::{Account, Date, HistoryEntry, Key, RealmId, Record, Value, Vitals};

const TICKING_COLUMNS: [&str; 5] = ["world", "id", "hp", "ticks", "next_tick"];

/// The changes of any number of steps in any worlds. Only each record's latest is kept.
#[derive(Default)]
pub struct Batch {
    worlds: BTreeMap<WorldId, WorldBatch>,
    pub ledger: Ledger,
    pub accounts: BTreeMap<UserId, Account>,
    /// Entries of the history from before this are no longer kept.
    pub(super) oldest_history: Option<Date>,
}

#[derive(Default)]
struct WorldBatch {
    records: BTreeMap<Key, (RealmId, Option<Record>)>,
    /// Oldest first. They include those of the characters among `records`.
    vitals: Vec<Vitals>,
    editions: BTreeMap<RealmId, i64>,
    undo: undo::Unwritten,
    /// Oldest first.
    history: Vec<HistoryEntry>,
    /// Oldest first.
    vaults: Vec<(UserId, String, Option<Value>)>,
    lineage: Option<Arc<Lineage>>,
    last_id: i64,
    ruleset: Option<Arc<Sources>>,
}

impl Batch {
    pub fn add(&mut self, world: WorldId, changes: Changes, ruleset: Option<Arc<Sources>>) {
        if changes.rows() == 0 && ruleset.is_none() {
            return;
        }
        self.oldest_history = changes.oldest_history.or(self.oldest_history);
        let batch = self.worlds.entry(world).or_default();
        for (realm, change) in changes.records {
            if let Some(Record::Character(character)) = &change.record {
                batch.vitals.push(character.vitals());
            }
            batch.records.insert(change.key, (realm, change.record));
        }
        batch.vitals.extend(changes.vitals);
        batch.undo.extend(changes.undo.into_iter().map(|(realm, (id, it))| (id, (realm, it))));
        batch.history.extend(changes.history);
        batch.vaults.extend(changes.vaults);
        batch.editions.extend(changes.editions);
        batch.lineage = changes.lineage.or(batch.lineage.take());
        batch.last_id = changes.last_id;
        batch.ruleset = ruleset.or(batch.ruleset.take());
    }

    pub fn is_empty(&self) -> bool {
        self.worlds.is_empty() && self.ledger.is_empty() && self.accounts.is_empty()
    }

    pub fn rows(&self) -> usize {
        let rows = |own: &WorldBatch| own.records.len() + own.vitals.len() + own.history.len();
        self.worlds.values().map(rows).sum()
    }

    pub(super) async fn write(&self, link: &mut Link) -> sqlx::Result<()> {
        for (WorldId(world), batch) in &self.worlds {
            batch.write(link, *world).await?;
        }
        accounts::write(link, &self.accounts).await?;
        self.ledger.write(link).await
    }
}

impl WorldBatch {
    async fn write(&self, link: &mut Link, world: i64) -> sqlx::Result<()> {
        let mut written: [Vec<(RealmId, &Record)>; TABLES.len()] = Default::default();
        let mut deleted: [Vec<i64>; TABLES.len()] = Default::default();
        for (&key, (realm, record)) in &self.records {
            match record {
                Some(record) => written[records::table_of(key)].push((*realm, record)),
                None => deleted[records::table_of(key)].push(key.number()),
            }
        }
        for (table, written) in TABLES.iter().zip(written) {
            for chunk in written.chunks(ROWS_AT_ONCE) {
                let rows = chunk
                    .iter()
                    .map(|(realm, record)| records::row(world, *realm, record))
                    .collect();
                link.upsert(table.name, "world, id", rows).await?;
            }
        }
        self.write_vitals(link, world).await?;
        let editions =
            Vec::from_iter(self.editions.iter().map(|(id, own)| [Some(id.0), Some(*own)]));
        link.update("realms", world, &["edition"], editions).await?;
        // Deletions come last, or their cascades would take rows that have only moved.
        for (table, ids) in TABLES.iter().zip(deleted) {
            link.delete(table.name, &format!("world = {world}"), &ids).await?;
        }
        undo::write(link, world, &self.undo).await?;
        history::write(link, world, &self.history).await?;
        for change in &self.vaults {
            vaults::write(link, world, change).await?;
        }
        if let Some(sources) = &self.ruleset {
            rulesets::write(link, world, sources).await?;
        }
        if let Some(lineage) = &self.lineage {
            let sql = "UPDATE worlds SET lineage = $1 WHERE id = $2";
            link.execute(sql, [Cell::json(lineage), Cell::number(world)]).await?;
        }
        let sql = "UPDATE worlds SET last_id = $1 WHERE id = $2 AND last_id <> $1";
        link.execute(sql, [self.last_id, world].map(Cell::number)).await.map(drop)
    }

    /// Those of a character that ticks by the clock have a row of their own.
    async fn write_vitals(&self, link: &mut Link, world: i64) -> sqlx::Result<()> {
        let whole = |vitals: &Vitals| self.records.get(&vitals.id.into()).map(|(_, record)| record);
        // In the order of the table's pages, and only the newest for each character.
        let mut vitals: Vec<Vitals> = self.vitals.iter().rev().copied().collect();
        vitals.sort_by_key(|vitals| vitals.id);
        vitals.dedup_by_key(|vitals| vitals.id);
        vitals.retain(|vitals| !matches!(whole(vitals), Some(None)));
        let values = |Vitals { id, hp, counter }: &Vitals| {
            [Some(id.0), Some(*hp), Some(counter.ticks), counter.next_tick.map(|moment| moment.0)]
        };
        for chunk in vitals.chunks(ROWS_AT_ONCE) {
            let (ticking, still): (Vec<_>, Vec<_>) =
                chunk.iter().partition(|vitals| vitals.counter.next_tick.is_some());
            write_ticking(link, world, ticking.into_iter().map(values).collect()).await?;
            let ids: Vec<i64> = still.iter().map(|vitals| vitals.id.0).collect();
            link.delete("ticking", &format!("world = {world}"), &ids).await?;
            let is_written = |vitals: &Vitals| matches!(whole(vitals), Some(Some(Record::Character(own))) if own.vitals() == *vitals);
            let unwritten: Vec<_> =
                still.into_iter().filter(|it| !is_written(it)).map(values).collect();
            link.update("character_rows", world, &TICKING_COLUMNS[2..], unwritten).await?;
        }
        Ok(())
    }
}

async fn write_ticking(
    link: &mut Link,
    world: i64,
    rows: Vec<[Option<i64>; 4]>,
) -> sqlx::Result<()> {
    // In a cycle every row is there already, and an upsert costs twice what an update does, or more.
    if link.update("ticking", world, &TICKING_COLUMNS[2..], rows.clone()).await? == rows.len() {
        return Ok(());
    }
    let mut cells = Vec::with_capacity(rows.len() * TICKING_COLUMNS.len());
    for row in rows {
        cells.push(Cell::number(world));
        cells.extend(row.map(Cell::Integer));
    }
    link.upsert_cells("ticking", "world, id", &TICKING_COLUMNS, cells).await
}
