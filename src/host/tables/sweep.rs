//! Reaching in turn all the tables that must follow new rules or erase a user.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use super::task::{Task, Work};
use crate::host::stored::Stored;
use crate::store::Tables;
use crate::world::Realm;

const RETRY_AFTER: Duration = Duration::from_secs(1);

impl Stored {
    /// Has a few tables visited at a time, so that players' commands come between. Returns whether
    /// every visit succeeded.
    pub(super) async fn sweep(
        mut self,
        tables: Tables,
        except: Arc<str>,
        tasks: mpsc::UnboundedSender<Task>,
    ) -> bool {
        let commits = self.backlog.borrow().submitted();
        let mut has_succeeded = self.backlog.wait_for(|now| now.written >= commits).await.is_ok();
        let erases = if let Tables::PlayedBy(user) = &tables { Some(user) } else { None };
        let mut after = 0;
        loop {
            let page = match self.reader.page(self.id, &tables, after).await {
                Ok(page) => page,
                Err(error) => {
                    tracing::warn!(world = %self.name, "cannot list tables, and will try again: {error}");
                    tokio::time::sleep(RETRY_AFTER).await;
                    continue;
                }
            };
            let Some(&(last, _)) = page.last() else { return has_succeeded };
            let visit = |table| {
                let (succeeded, result) = oneshot::channel();
                let work = Work::Visit { erases: erases.cloned(), succeeded };
                _ = tasks.send(Task::new(table, None, work));
                result
            };
            let keys = page.into_iter().map(|(_, key)| key);
            let keys = keys.filter(|key| *key != except && &**key != Realm::SHARED);
            for result in keys.map(visit).collect::<Vec<_>>() {
                has_succeeded &= result.await == Ok(true);
            }
            after = last;
        }
    }
}
