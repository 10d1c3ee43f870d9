//! The rules that a world has had, each as what it changed.

use std::collections::BTreeMap;

use super::link::{Link, Row};
use crate::limits;
use crate::world::Date;
use crate::world::row::Cell;

/// The text of files by their paths. None stands for a file that is not there.
pub type Texts = BTreeMap<String, Option<String>>;

#[derive(Debug)]
pub struct Revision {
    pub number: i64,
    pub date: Date,
    /// Whether the config had changed.
    pub is_reconfigured: bool,
    pub paths: Vec<String>,
}

/// Adds one if anything has changed, and before it one for the rules that a world was found with.
pub async fn add(
    link: &mut Link,
    world: i64,
    replaced: Texts,
    is_reconfigured: bool,
) -> sqlx::Result<()> {
    let sql = "SELECT max(number) AS n FROM revisions WHERE world = $1";
    let last = link.integer(sql, [Cell::number(world)]).await?.unwrap_or(0);
    let first = (last == 0).then(|| (Texts::new(), false));
    let changed = (is_reconfigured || !replaced.is_empty()).then_some((replaced, is_reconfigured));
    let rows = first.into_iter().chain(changed).zip(last + 1..).map(|((texts, flag), number)| {
        vec![
            ("world", Cell::number(world)),
            ("number", Cell::number(number)),
            ("date", Cell::number(jiff::Timestamp::now().as_millisecond())),
            ("is_reconfigured", Cell::number(flag)),
            ("paths", Cell::json(&Vec::from_iter(texts.keys()))),
            ("replaced", Cell::json(&texts)),
        ]
    });
    let rows = Vec::from_iter(rows);
    let dropped = last + rows.len() as i64 - limits::REVISIONS;
    link.upsert("revisions", "world, number", rows).await?;
    let sql = "DELETE FROM revisions WHERE world = $1 AND number <= $2";
    link.execute(sql, [world, dropped].map(Cell::number)).await.map(drop)
}

/// Newest first.
pub async fn list(link: &mut Link, world: i64) -> sqlx::Result<Vec<Revision>> {
    let sql = "SELECT number, date, is_reconfigured, paths FROM revisions WHERE world = $1 \
               ORDER BY number DESC";
    let read = |row: &Row| {
        Ok(Revision {
            number: row.number("number")?,
            date: Date(row.number("date")?),
            is_reconfigured: row.number("is_reconfigured")? != 0,
            paths: row.json("paths")?,
        })
    };
    link.all(sql, [Cell::number(world)]).await?.iter().map(read).collect()
}

/// The files that have changed since a revision, as it had them.
pub async fn changed_since(link: &mut Link, world: i64, number: i64) -> sqlx::Result<Texts> {
    let sql =
        "SELECT replaced FROM revisions WHERE world = $1 AND number > $2 ORDER BY number DESC";
    let mut texts = Texts::new();
    for row in link.all(sql, [world, number].map(Cell::number)).await? {
        texts.extend(row.json::<Texts>("replaced")?);
    }
    Ok(texts)
}
