//! Copies all that one database holds into another, of either kind.

use super::records::TABLES;
use super::{Store, StoreError, WorldId};
use crate::world::row::Cell;

/// Each table with its key, those that others refer to first.
fn tables() -> Vec<(&'static str, &'static str)> {
    let records = TABLES.iter().map(|table| (table.name, "world, id"));
    let others = [
        ("ticking", "world, id"),
        ("undoable", "world, id"),
        ("vaults", "user_id, world, name"),
        ("history", "id"),
        ("accounts", "user_id"),
        ("rulesets", "world"),
        ("ruleset_data", "world, path"),
        ("revisions", "world, number"),
        ("chats", "address"),
        ("receipts", "event"),
        ("outbox", "id"),
        ("erasures", "world, user_id"),
    ];
    [("worlds", "id")].into_iter().chain(records).chain(others).collect()
}

impl Store {
    pub async fn count_rows(&self) -> Result<u64, StoreError> {
        let (mut link, mut rows) = (self.link().await?, 0);
        for (table, _) in tables() {
            rows +=
                link.integer(&format!("SELECT count(*) AS n FROM {table}"), []).await?.unwrap_or(0);
        }
        Ok(rows.unsigned_abs())
    }

    /// Reads every row as a host would, to see that it can be read.
    pub async fn verify(&self) -> Result<(), StoreError> {
        let worlds = self.link().await?.all("SELECT id FROM worlds", []).await?;
        for row in worlds {
            let world = WorldId(row.number("id")?);
            self.load(world).await?;
            self.ruleset(world).await?;
        }
        self.accounts().await?;
        self.ledger().await.map(drop)
    }

    /// Replaces all that this store holds, in one transaction. `progress` hears of each lot of rows.
    pub async fn replace_with(
        &mut self,
        source: &Store,
        progress: impl Fn(u64),
    ) -> Result<(), StoreError> {
        let last_notice = source.last_notice().await?;
        let (mut from, mut to) = (source.link().await?, self.link().await?);
        to.begin_writing().await?;
        for (table, _) in tables().into_iter().rev() {
            to.run(&format!("DELETE FROM {table}")).await?;
        }
        for (table, key) in tables() {
            from.copy_table(&mut to, table, key, &progress).await?;
        }
        // A host that has lost its connection must not carry on with what it has in memory.
        let sql = "UPDATE host SET writer = 0, sequence = sequence + 1, last_notice = $1";
        to.execute(sql, [Cell::number(last_notice)]).await?;
        Ok(to.run("COMMIT").await?)
    }

    /// Closes an SQLite store as one file that can be read from anywhere.
    pub async fn seal(self) -> Result<(), StoreError> {
        self.link().await?.run("PRAGMA journal_mode = DELETE").await?;
        self.close().await
    }
}
