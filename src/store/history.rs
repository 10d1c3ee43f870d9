//! The history: adding to it, reading a page, and forgetting what is old or was erased.

use super::StoreError;
use super::link::{Link, ROWS_AT_ONCE};
use super::scan::Scanned;
use crate::limits;
use crate::world::row::{Cell, Field};
use crate::world::{Date, HistoryEntry, HistoryFilter, HistorySubject};

pub async fn write(link: &mut Link, world: i64, entries: &[HistoryEntry]) -> sqlx::Result<()> {
    for chunk in entries.chunks(ROWS_AT_ONCE) {
        let last = link.integer("SELECT max(id) AS n FROM history", []).await?.unwrap_or(0);
        let rows = chunk.iter().zip(last + 1..).map(|(entry, id)| {
            let mut row = vec![("world", Cell::number(world))];
            HistoryEntry { id, ..entry.clone() }.write("", &mut row);
            row
        });
        link.upsert("history", "id", rows.collect()).await?;
    }
    Ok(())
}

pub async fn read(
    link: &mut Link,
    world: i64,
    HistoryFilter { about, before, limit }: &HistoryFilter,
) -> Result<Vec<HistoryEntry>, StoreError> {
    let before = before.unwrap_or(i64::MAX);
    let (condition, cell) = match about {
        HistorySubject::Kind(kind) => {
            let here = if &**kind == HistoryEntry::STAFF {
                "true".into()
            } else {
                format!("world = {world}")
            };
            (
                format!("is_listed <> 0 AND kind = $1 AND {here} AND id < {before} ORDER BY id"),
                Some(kind),
            )
        }
        HistorySubject::Lives(user, character) => {
            let whose = if user.is_some() { "user_id = $1" } else { "user_id IS NULL" };
            let life = character.map(|id| format!("AND character_id = {}", id.0));
            // With a bare `id`, a planner may walk everybody's entries from the newest down.
            let rest = format!("world = {world} AND id + 0 < {before} ORDER BY id + 0");
            (format!("{whose} {} AND {rest}", life.unwrap_or_default()), user.as_ref())
        }
    };
    select(link, &format!("{condition} DESC LIMIT {limit}"), &Vec::from_iter(cell.map(Cell::text)))
        .await
}

pub async fn select(
    link: &mut Link,
    condition: &str,
    cells: &[Cell],
) -> Result<Vec<HistoryEntry>, StoreError> {
    let mut entries = Vec::new();
    let take = |row: &Scanned| {
        let damaged = |cause| StoreError::Damaged(format!("a row of history: {cause}"));
        entries.push(HistoryEntry::read("", row).map_err(damaged)?);
        Ok(())
    };
    link.scan(&format!("SELECT * FROM history WHERE {condition}"), cells, take).await?;
    Ok(entries)
}

pub async fn erase(link: &mut Link, user: &str) -> sqlx::Result<()> {
    link.execute("DELETE FROM history WHERE user_id = $1", [Cell::text(user)]).await?;
    let sql = "UPDATE history SET by_user = NULL, by_name = NULL, words = NULL WHERE by_user = $1";
    link.execute(sql, [Cell::text(user)]).await.map(drop)
}

/// The oldest entries have the lowest ids, so this needs no index of dates.
pub async fn prune(link: &mut Link, oldest_kept: Date) -> sqlx::Result<()> {
    let oldest = format!("SELECT id FROM history ORDER BY id LIMIT {}", limits::HISTORY_PRUNED);
    let sql = format!(
        "DELETE FROM history WHERE id <= (SELECT max(id) FROM ({oldest}) AS oldest) AND date < $1"
    );
    link.execute(&sql, [Cell::number(oldest_kept.0)]).await.map(drop)
}
