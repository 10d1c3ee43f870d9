//! The changes that share one transaction.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::link::{Link, ROWS_AT_ONCE};
use super::records::{self, TABLES};
use super::{Ledger, WorldId};
use crate::engine::Changes;
use crate::rules::Sources;
use crate::world::row::Cell;
use crate::world::{Key, RealmId, Record, Vitals};

/// The changes of any number of steps in any worlds. Only each record's latest is kept.
#[derive(Default)]
pub struct Batch {
    worlds: BTreeMap<WorldId, WorldBatch>,
    pub ledger: Ledger,
}

#[derive(Default)]
struct WorldBatch {
    records: BTreeMap<Key, (RealmId, Option<Record>)>,
    /// Oldest first, and each newer than its character's entry in `records`.
    vitals: Vec<Vitals>,
    last_id: i64,
    ruleset: Option<Arc<Sources>>,
}

impl Batch {
    pub fn add(&mut self, world: WorldId, changes: Changes, ruleset: Option<Arc<Sources>>) {
        if changes.rows() == 0 && ruleset.is_none() {
            return;
        }
        let batch = self.worlds.entry(world).or_default();
        for (realm, change) in changes.records {
            if let (Some(Record::Character(character)), false) =
                (&change.record, batch.vitals.is_empty())
            {
                batch.vitals.push(character.vitals());
            }
            batch.records.insert(change.key, (realm, change.record));
        }
        batch.vitals.extend(changes.vitals);
        batch.last_id = changes.last_id;
        batch.ruleset = ruleset.or(batch.ruleset.take());
    }

    pub fn is_empty(&self) -> bool {
        self.worlds.is_empty() && self.ledger.is_empty()
    }

    pub fn rows(&self) -> usize {
        self.worlds.values().map(|world| world.records.len() + world.vitals.len()).sum()
    }

    pub(super) async fn write(&self, link: &mut Link) -> sqlx::Result<()> {
        for (WorldId(world), batch) in &self.worlds {
            batch.write(link, *world).await?;
        }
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
        // In the order of the table's pages, and only the newest for each character.
        let mut vitals: Vec<Vitals> = self.vitals.iter().rev().copied().collect();
        vitals.sort_by_key(|vitals| vitals.id);
        vitals.dedup_by_key(|vitals| vitals.id);
        for chunk in vitals.chunks(ROWS_AT_ONCE) {
            link.update_vitals(world, chunk).await?;
        }
        // Deletions come last, or their cascades would take rows that have only moved.
        for (table, ids) in TABLES.iter().zip(deleted) {
            link.delete(table.name, &format!("world = {world}"), &ids).await?;
        }
        if let Some(sources) = &self.ruleset {
            let row = vec![("world", Cell::number(world)), ("sources", Cell::json(sources))];
            link.upsert("rulesets", "world", vec![row]).await?;
        }
        let sql = "UPDATE worlds SET last_id = $1 WHERE id = $2 AND last_id <> $1";
        link.execute(sql, [self.last_id, world].map(Cell::number)).await.map(drop)
    }
}
