//! From rows to realms.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};

use super::link::{Link, ROWS_AT_ONCE};
use super::records::{self, Table};
use super::scan::Scanned;
use super::{Store, StoreError, WorldId};
use crate::engine::SavedWorld;
use crate::limits;
use crate::rules::Sources;
use crate::world::row::{Cell, Field, StoredRow, Unreadable};
use crate::world::{Realm, Record};

/// Lots of records that wait for the thread that indexes them.
const LOTS_AHEAD: usize = 8;

pub(super) enum Realms<'a> {
    All,
    /// The shared realm, and the tables that stay in memory anyway.
    Warm,
    Table(&'a str),
}

impl Store {
    /// A world with every one of its realms.
    pub async fn load(&self, world: WorldId) -> Result<SavedWorld, StoreError> {
        self.load_with(world, Realms::All).await
    }

    /// As much of a world as a host starts with.
    pub async fn load_warm(&self, world: WorldId) -> Result<SavedWorld, StoreError> {
        self.load_with(world, Realms::Warm).await
    }

    /// The last rules that loaded for a world.
    pub async fn ruleset(&self, WorldId(world): WorldId) -> Result<Option<Sources>, StoreError> {
        Ok(super::rulesets::read(&mut *self.link().await?, world).await?)
    }

    async fn load_with(
        &self,
        world: WorldId,
        wanted: Realms<'_>,
    ) -> Result<SavedWorld, StoreError> {
        let sources = self.ruleset(world).await?.map(Arc::new);
        let mut link = self.link().await?;
        let rows = link.all("SELECT * FROM worlds WHERE id = $1", [Cell::number(world.0)]).await?;
        let row = rows.first().ok_or(StoreError::Missing)?;
        Ok(SavedWorld {
            last_id: row.number("last_id")?,
            lineage: row.json::<Option<_>>("lineage")?.unwrap_or_default(),
            sources,
            accounts: Default::default(),
            realms: realms(&mut link, world, wanted).await?,
        })
    }
}

pub(super) async fn realms(
    link: &mut Link,
    WorldId(world): WorldId,
    wanted: Realms<'_>,
) -> Result<Vec<Realm>, StoreError> {
    let mut realms = headers(link, world, &wanted).await?;
    if realms.is_empty() {
        return Ok(Vec::new());
    }
    let conditions: Vec<_> = match wanted {
        Realms::All => vec![("world = $1", vec![Cell::number(world)])],
        _ => realms.values().map(|realm| within(link, world, realm)).collect(),
    };
    for (condition, cells) in &conditions {
        super::undo::load(link, (condition, cells), &mut realms).await?;
    }
    // Indexing a record takes about as long as reading it, so the two run side by side.
    let (lots, waiting) = mpsc::sync_channel::<Vec<(i64, Record)>>(LOTS_AHEAD);
    let indexing = tokio::task::spawn_blocking(move || {
        for (realm, record) in waiting.into_iter().flatten() {
            let key = record.key();
            let lost = || format!("{} {}: its realm is missing", key.noun(), key.number());
            realms.get_mut(&realm).ok_or_else(|| StoreError::Damaged(lost()))?.load(record);
        }
        Ok(realms.into_values().collect())
    });
    let mut lot = Vec::new();
    for table in &records::TABLES[1..] {
        for (condition, cells) in &conditions {
            let sql = format!("SELECT * FROM {} WHERE {condition}", table.view);
            let take = |row: &Scanned| {
                lot.push(read(table, row, "realm")?);
                if lot.len() == ROWS_AT_ONCE {
                    // If the indexing has ended, its own error says why.
                    _ = lots.send(std::mem::replace(&mut lot, Vec::with_capacity(ROWS_AT_ONCE)));
                }
                Ok(())
            };
            link.scan(&sql, cells, take).await?;
        }
    }
    _ = lots.send(lot);
    drop(lots);
    indexing.await.map_err(std::io::Error::other)?
}

/// The realms by their ids, as yet without their other records.
async fn headers(
    link: &mut Link,
    world: i64,
    wanted: &Realms<'_>,
) -> Result<BTreeMap<i64, Realm>, StoreError> {
    let first = format!("chat <> '' ORDER BY chat LIMIT {}", limits::WARM_TABLES);
    let (conditions, chat): (&[&str], _) = match wanted {
        Realms::All => (&["true"], None),
        Realms::Warm => (&["chat = ''", &first], None),
        Realms::Table(chat) => (&["chat <> '' AND chat = $2"], Some(Cell::text(chat))),
    };
    let (cells, mut realms) =
        (Vec::from_iter([Cell::number(world)].into_iter().chain(chat)), BTreeMap::new());
    for condition in conditions {
        let sql = format!("SELECT * FROM realms WHERE world = $1 AND {condition}");
        let take = |row: &Scanned| {
            if let (edition, Record::Realm(header)) = read(&records::TABLES[0], row, "edition")? {
                realms.insert(header.id.0, Realm::stored(header).at_edition(edition));
            }
            Ok(())
        };
        link.scan(&sql, &cells, take).await?;
    }
    Ok(realms)
}

fn within(link: &Link, world: i64, realm: &Realm) -> (&'static str, Vec<Cell>) {
    // A shared realm is nearly all of its world, which SQLite reads fastest without the index.
    let condition = match (link, &*realm.header().table) {
        (Link::Sqlite(_), Realm::SHARED) => "world = $1 AND +realm = $2 ORDER BY id",
        _ => "world = $1 AND realm = $2",
    };
    (condition, vec![Cell::number(world), Cell::number(realm.header().id.0)])
}

/// A row's record, with the number in one more of its columns.
fn read(table: &Table, row: &Scanned, column: &'static str) -> Result<(i64, Record), StoreError> {
    let both = || Ok::<_, Unreadable>((i64::read(column, row)?, (table.read)(row)?));
    both().map_err(|cause| {
        let id = row.integer("id").ok().flatten().unwrap_or(0);
        StoreError::Damaged(format!("row {id} of {}: {cause}", table.view))
    })
}
