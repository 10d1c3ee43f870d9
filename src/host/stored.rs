//! Reading a world's part of the database, once that has all that the world has committed.

use tokio::sync::watch;

use super::backlog::Backlog;
use crate::protocol::{Fetched, Wanted};
use crate::store::{Reader, Revision, StoreError, Texts, WorldId};
use crate::world::Realm;

#[derive(Clone)]
pub struct Stored {
    pub name: String,
    pub id: WorldId,
    pub reader: Reader,
    pub backlog: watch::Receiver<Backlog>,
}

impl Stored {
    /// As it stands once so many commits have been written.
    pub async fn table(self, key: &str, commits: u64) -> Result<Option<Realm>, StoreError> {
        self.reader_after(commits).await?.table(self.id, key).await
    }

    pub async fn fetch(self, wanted: Wanted) -> Result<Fetched, StoreError> {
        let fetched = async { self.reader_after_all().await?.fetch(self.id, wanted).await };
        fetched.await.inspect_err(|error| {
            tracing::error!(world = %self.name, "cannot read what a command needs: {error}");
        })
    }

    /// Newest first.
    pub async fn revisions(&self) -> Result<Vec<Revision>, StoreError> {
        self.reader_after_all().await?.revisions(self.id).await
    }

    /// The files that have changed since a revision, as it had them.
    pub async fn changed_since(&self, revision: i64) -> Result<Texts, StoreError> {
        self.reader_after_all().await?.changed_since(self.id, revision).await
    }

    /// Or until the database is away.
    pub async fn all_written(&self) {
        _ = self.reader_after_all().await;
    }

    async fn reader_after_all(&self) -> Result<&Reader, StoreError> {
        let commits = self.backlog.borrow().submitted();
        self.reader_after(commits).await
    }

    async fn reader_after(&self, commits: u64) -> Result<&Reader, StoreError> {
        let mut backlog = self.backlog.clone();
        let seen = backlog.wait_for(|now| now.written >= commits || now.is_stalled).await;
        match seen.is_ok_and(|now| now.written >= commits) {
            true => Ok(&self.reader),
            false => Err(std::io::Error::other("it does not answer").into()),
        }
    }
}
