//! Reading from a store while its host runs: whatever is not in memory.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::{Mutex, OwnedMappedMutexGuard, OwnedMutexGuard};
use tokio::time::timeout;

use super::link::Link;
use super::loading::{self, Realms};
use super::{Chat, Revision, Store, StoreError, Texts, WorldId, copy, history, revisions, vaults};
use crate::message::UserId;
use crate::protocol::{Fetched, Wanted};
use crate::world::Realm;
use crate::world::row::Cell;

/// A read holds up the commits, so one that gets no answer is given up.
const PATIENCE: Duration = Duration::from_secs(10);
const TABLES_PER_PAGE: usize = 16;

/// It takes its turns on the store's connection, between two commits.
#[derive(Clone)]
pub struct Reader(Weak<Mutex<Option<Link>>>);

#[derive(Clone)]
pub enum Tables {
    /// Those that have not been through this edition of the rules.
    Before(i64),
    PlayedBy(UserId),
}

impl Store {
    pub fn reader(&self) -> Reader {
        Reader(Arc::downgrade(&self.link))
    }
}

impl Reader {
    pub async fn table(&self, world: WorldId, key: &str) -> Result<Option<Realm>, StoreError> {
        let read =
            async { loading::realms(&mut *self.link().await?, world, Realms::Table(key)).await };
        Ok(timeout(PATIENCE, read).await??.pop())
    }

    pub async fn fetch(
        &self,
        WorldId(world): WorldId,
        wanted: Wanted,
    ) -> Result<Fetched, StoreError> {
        let read = async {
            let link = &mut *self.link().await?;
            Ok(match wanted {
                Wanted::Vault(user) => {
                    let vault = vaults::read(link, world, &user).await?;
                    Fetched::Vault(user, vault)
                }
                Wanted::History(filter) => {
                    let entries = history::read(link, world, &filter).await?;
                    Fetched::History(filter, entries.into())
                }
                Wanted::Copy(users) => Fetched::Copy(copy::read(link, &users).await?.into()),
            })
        };
        timeout(PATIENCE, read).await?
    }

    pub async fn revisions(&self, WorldId(world): WorldId) -> Result<Vec<Revision>, StoreError> {
        timeout(PATIENCE, async { Ok(revisions::list(&mut *self.link().await?, world).await?) })
            .await?
    }

    /// The files that have changed since a revision, as it had them.
    pub async fn changed_since(&self, world: WorldId, revision: i64) -> Result<Texts, StoreError> {
        let read = async {
            Ok(revisions::changed_since(&mut *self.link().await?, world.0, revision).await?)
        };
        timeout(PATIENCE, read).await?
    }

    /// The next few after the realm with this id, each with its own id and its key.
    pub async fn page(
        &self,
        WorldId(world): WorldId,
        tables: &Tables,
        after: i64,
    ) -> Result<Vec<(i64, Arc<str>)>, StoreError> {
        let (query, sought) = match tables {
            Tables::Before(edition) => (
                "SELECT id, chat FROM realms WHERE world = $1 AND id > $2 AND edition < $3",
                Cell::number(*edition),
            ),
            Tables::PlayedBy(user) => (
                "SELECT realm AS id, (SELECT chat FROM realms WHERE world = $1 AND id = players.realm) \
                 AS chat FROM players WHERE world = $1 AND realm > $2 AND user_id = $3",
                Cell::text(user),
            ),
        };
        let sql = format!("{query} ORDER BY 1 LIMIT {TABLES_PER_PAGE}");
        let read = async {
            let cells = [Cell::number(world), Cell::number(after), sought];
            let rows = self.link().await?.all(&sql, cells).await?;
            rows.iter().map(|row| Ok((row.number("id")?, row.string("chat")?.into()))).collect()
        };
        timeout(PATIENCE, read).await?
    }

    /// The chats that have this address, or that the table of this key is played in.
    pub async fn chats(&self, name: &str) -> Result<Vec<Chat>, StoreError> {
        let sql = "SELECT * FROM chats WHERE address = $1 \
                   UNION ALL SELECT * FROM chats WHERE realm_chat = $1 AND is_screen = 0 AND address <> $1";
        let read = async {
            let rows = self.link().await?.all(sql, [Cell::text(name)]).await?;
            rows.iter().map(|row| Ok(Chat::read(row)?)).collect()
        };
        timeout(PATIENCE, read).await?
    }

    /// Only a commit makes a new connection, since it must first see that it still may write.
    async fn link(&self) -> Result<OwnedMappedMutexGuard<Option<Link>, Link>, StoreError> {
        let guard = self.0.upgrade().ok_or(sqlx::Error::PoolClosed)?.lock_owned().await;
        OwnedMutexGuard::try_map(guard, Option::as_mut).map_err(|_| sqlx::Error::PoolClosed.into())
    }
}
