//! What users keep for all the tables of a world: a row for each name.

use super::link::{Link, Row};
use crate::message::UserId;
use crate::world::row::Cell;
use crate::world::{Data, Value};

pub async fn write(
    link: &mut Link,
    world: i64,
    (user, name, value): &(UserId, String, Option<Value>),
) -> sqlx::Result<()> {
    let key =
        [("world", Cell::number(world)), ("user_id", Cell::text(user)), ("name", Cell::text(name))];
    let Some(value) = value else {
        let sql = "DELETE FROM vaults WHERE world = $1 AND user_id = $2 AND name = $3";
        return link.execute(sql, key.map(|(_, cell)| cell)).await.map(drop);
    };
    let row = key.into_iter().chain([("value", Cell::json(value))]).collect();
    link.upsert("vaults", "user_id, world, name", vec![row]).await
}

pub async fn read(link: &mut Link, world: i64, user: &str) -> sqlx::Result<Data> {
    let sql = "SELECT name, value FROM vaults WHERE world = $1 AND user_id = $2";
    let rows = link.all(sql, [Cell::number(world), Cell::text(user)]).await?;
    rows.iter().map(|row: &Row| Ok((row.string("name")?.to_owned(), row.json("value")?))).collect()
}
