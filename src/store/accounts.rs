//! A row for each user whose account is not the default.

use std::collections::BTreeMap;

use super::link::{Link, Row};
use super::{Store, StoreError};
use crate::message::UserId;
use crate::world::Account;
use crate::world::row::Cell;

pub async fn write(link: &mut Link, accounts: &BTreeMap<UserId, Account>) -> sqlx::Result<()> {
    for (user, account) in accounts {
        if *account == Account::default() {
            link.execute("DELETE FROM accounts WHERE user_id = $1", [Cell::text(user)]).await?;
        } else {
            let row = vec![("user_id", Cell::text(user)), ("account", Cell::json(account))];
            link.upsert("accounts", "user_id", vec![row]).await?;
        }
    }
    Ok(())
}

impl Store {
    pub async fn accounts(&self) -> Result<Vec<(UserId, Account)>, StoreError> {
        let rows = self.link().await?.all("SELECT * FROM accounts", []).await?;
        let read = |row: &Row| Ok((row.string("user_id")?.into(), row.json("account")?));
        rows.iter().map(read).collect()
    }
}
