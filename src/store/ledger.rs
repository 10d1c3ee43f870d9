//! What the bots store beside the worlds: chats, handled events, undelivered notices
//! and erasures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::de::DeserializeOwned;

use super::link::{Link, Row};
use super::{Store, StoreError, history};
use crate::limits;
use crate::message::{Message, UserId};
use crate::world::HistoryEntry;
use crate::world::row::Cell;

/// A table, by its world's name and its own key. With an empty key, a shared world.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableRef {
    pub world: String,
    pub key: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chat {
    pub address: String,
    pub table: Option<TableRef>,
    /// Whether it is a GM's private view of the table, not the table's own chat.
    pub is_screen: bool,
    pub is_blocked: bool,
    /// The message that is kept current.
    pub board: Option<i64>,
    /// What only its own platform knows the meaning of.
    pub details: Option<serde_json::Value>,
}

pub struct Notice {
    pub world: String,
    pub message: Message,
}

/// One world's part in erasing a user.
#[derive(Clone)]
pub struct Erasure {
    pub world: String,
    pub user: UserId,
}

/// Entries to write, or all that were read.
#[derive(Default)]
pub struct Ledger {
    pub receipts: Vec<String>,
    pub chats: Vec<Chat>,
    pub notices: Vec<Notice>,
    /// The rows of notices that need no more delivering.
    pub delivered: Vec<i64>,
    /// Those that have begun in a world, and that every other world then owes.
    pub erasures_begun: Vec<Erasure>,
    /// Those that the world where they began has yet to finish.
    pub erasures_owed: Vec<Erasure>,
    pub erasures_done: Vec<Erasure>,
    /// What staff have done other than by a command. The committer adds it to the world's own.
    pub history: Vec<HistoryEntry>,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.receipts.is_empty()
            && self.chats.is_empty()
            && self.notices.is_empty()
            && self.delivered.is_empty()
            && self.erasures_begun.is_empty()
            && self.erasures_owed.is_empty()
            && self.erasures_done.is_empty()
    }

    pub fn absorb(&mut self, later: Ledger) {
        self.receipts.extend(later.receipts);
        self.chats.extend(later.chats);
        self.notices.extend(later.notices);
        self.delivered.extend(later.delivered);
        self.erasures_begun.extend(later.erasures_begun);
        self.erasures_owed.extend(later.erasures_owed);
        self.erasures_done.extend(later.erasures_done);
    }

    pub(super) async fn write(&self, link: &mut Link) -> sqlx::Result<()> {
        let now = Cell::number(seconds_ago(Duration::ZERO));
        let newest: BTreeMap<_, _> = self.chats.iter().map(|chat| (&chat.address, chat)).collect();
        link.upsert("chats", "address", newest.into_values().map(Chat::row).collect()).await?;

        let receipts = BTreeSet::from_iter(&self.receipts).into_iter();
        let receipts =
            receipts.map(|event| vec![("event", Cell::text(event)), ("handled", now.clone())]);
        link.upsert("receipts", "event", receipts.collect()).await?;

        let notices = self.notices.iter().map(|Notice { world, message }| {
            let (id, world) = (Cell::Integer(message.stored), Cell::text(world));
            vec![
                ("id", id),
                ("world", world),
                ("message", Cell::json(message)),
                ("written", now.clone()),
            ]
        });
        link.upsert("outbox", "id", notices.collect()).await?;
        if let Some(last) = self.notices.last() {
            link.execute("UPDATE host SET last_notice = $1", [Cell::Integer(last.message.stored)])
                .await?;
        }
        link.delete("outbox", "true", &self.delivered).await?;

        for Erasure { world, user } in &self.erasures_owed {
            let sql = "INSERT INTO erasures VALUES ($1, $2) ON CONFLICT DO NOTHING";
            link.execute(sql, [Cell::text(world), Cell::text(user)]).await?;
        }
        for Erasure { world, user } in &self.erasures_done {
            let sql = "DELETE FROM erasures WHERE world = $1 AND user_id = $2";
            link.execute(sql, [Cell::text(world), Cell::text(user)]).await?;
        }
        for Erasure { world, user } in &self.erasures_begun {
            let owed = "INSERT INTO erasures SELECT name, $2 FROM worlds WHERE name <> $1 \
                ON CONFLICT DO NOTHING";
            link.execute(owed, [Cell::text(world), Cell::text(user)]).await?;
            link.execute("DELETE FROM chats WHERE address = $1", [Cell::text(user)]).await?;
            link.execute("DELETE FROM vaults WHERE user_id = $1", [Cell::text(user)]).await?;
            let naming = "DELETE FROM outbox WHERE replace(message, $1, '') <> message";
            link.execute(naming, [Cell::json(user)]).await?;
        }
        // Until a world has done its part, it may add to the history.
        for Erasure { user, .. } in self.erasures_begun.iter().chain(&self.erasures_done) {
            history::erase(link, user).await?;
        }
        Ok(())
    }
}

impl Chat {
    pub fn details<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(self.details.as_ref()?).ok()
    }

    pub(super) fn read(row: &Row) -> sqlx::Result<Chat> {
        let table = row.text("world")?.zip(row.text("realm_chat")?);
        Ok(Chat {
            address: row.string("address")?.into(),
            table: table.map(|(world, key)| TableRef { world: world.into(), key: key.into() }),
            is_screen: row.flag("is_screen")?,
            is_blocked: row.flag("is_blocked")?,
            board: row.integer("board")?,
            details: row.json("details")?,
        })
    }

    /// The table that is played here.
    pub fn own_table(&self) -> Option<&TableRef> {
        self.table.as_ref().filter(|_| !self.is_screen)
    }

    fn row(&self) -> Vec<(&'static str, Cell)> {
        let table = self.table.as_ref();
        vec![
            ("address", Cell::text(&self.address)),
            ("world", Cell::Text(table.map(|own| own.world.clone()))),
            ("realm_chat", Cell::Text(table.map(|own| own.key.to_string()))),
            ("is_screen", Cell::number(self.is_screen)),
            ("is_blocked", Cell::number(self.is_blocked)),
            ("board", Cell::Integer(self.board)),
            ("details", Cell::Text(self.details.as_ref().map(ToString::to_string))),
        ]
    }
}

/// In Unix seconds.
fn seconds_ago(age: Duration) -> i64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.saturating_sub(age).as_secs().cast_signed()
}

fn oldest_notice() -> Cell {
    Cell::number(seconds_ago(Duration::from_hours(24 * limits::UNDELIVERED_NOTICE_DAYS)))
}

/// Deletes the receipts and notices that are past their age.
pub(super) async fn prune(link: &mut Link) -> sqlx::Result<()> {
    let oldest_receipt = Cell::number(seconds_ago(Duration::from_hours(limits::RECEIPT_HOURS)));
    link.execute("DELETE FROM receipts WHERE handled < $1", [oldest_receipt]).await?;
    link.execute("DELETE FROM outbox WHERE written < $1", [oldest_notice()]).await.map(drop)
}

impl Store {
    /// Every chat, receipt and undelivered notice, oldest first.
    pub async fn ledger(&self) -> Result<Ledger, StoreError> {
        self.ledger_with_chats("true").await
    }

    /// The same without the chats that tables are played in, which are read when they are needed.
    pub async fn warm_ledger(&self) -> Result<Ledger, StoreError> {
        self.ledger_with_chats("realm_chat IS NULL OR is_screen <> 0").await
    }

    async fn ledger_with_chats(&self, condition: &str) -> Result<Ledger, StoreError> {
        let (mut link, mut ledger) = (self.link().await?, Ledger::default());
        for row in link.all("SELECT event FROM receipts ORDER BY handled", []).await? {
            ledger.receipts.push(row.string("event")?.into());
        }
        let chats = format!("SELECT * FROM chats WHERE {condition} ORDER BY address");
        for row in link.all(&chats, []).await? {
            ledger.chats.push(Chat::read(&row)?);
        }
        for row in link
            .all("SELECT * FROM outbox WHERE written >= $1 ORDER BY id", [oldest_notice()])
            .await?
        {
            let message = Message { stored: row.integer("id")?, ..row.json("message")? };
            ledger.notices.push(Notice { world: row.string("world")?.into(), message });
        }
        Ok(ledger)
    }

    pub async fn last_notice(&self) -> Result<i64, StoreError> {
        Ok(self.link().await?.integer("SELECT last_notice AS n FROM host", []).await?.unwrap_or(0))
    }

    /// The users whom a world has yet to erase.
    pub async fn owed_erasures(&self, world: &str) -> Result<Vec<Erasure>, StoreError> {
        let sql = "SELECT user_id FROM erasures WHERE world = $1";
        let rows = self.link().await?.all(sql, [Cell::text(world)]).await?;
        let erasure =
            |row: &Row| Ok(Erasure { world: world.into(), user: row.string("user_id")?.into() });
        rows.iter().map(erasure).collect()
    }
}
