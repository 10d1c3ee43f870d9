//! All that is stored about a user, as JSON that a person can read.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::link::{Link, Row};
use super::{StoreError, history};
use crate::limits;
use crate::message::{Phrase, UserId};
use crate::world::row::Cell;
use crate::world::{HistoryEntry, Zone};

const OWN_CHARACTERS: &str = "players JOIN worlds ON worlds.id = players.world \
    JOIN characters ON characters.world = players.world AND characters.player_id = players.id";

/// The columns that hold JSON.
const NESTED: [&str; 6] = ["account", "data", "details", "fields", "stats", "value"];

pub async fn read(link: &mut Link, users: &[UserId]) -> Result<String, StoreError> {
    let mut copy = BTreeMap::new();
    for user in users {
        copy.insert(user, of_address(link, user).await?);
    }
    Ok(format!("{:#}\n", json!(copy)))
}

async fn of_address(link: &mut Link, user: &str) -> Result<Map<String, Value>, StoreError> {
    let parts = [
        ("account", "account FROM accounts WHERE user_id = $1".to_owned()),
        (
            "chat",
            "world, realm_chat, is_screen, is_blocked, details FROM chats WHERE address = $1"
                .into(),
        ),
        (
            "players",
            "worlds.name AS world, realms.chat, players.name, is_gm, players.data FROM players \
             JOIN worlds ON worlds.id = players.world \
             JOIN realms ON realms.world = players.world AND realms.id = players.realm \
             WHERE user_id = $1"
                .into(),
        ),
        (
            "characters",
            format!(
                "worlds.name AS world, characters.id, characters.name, hp, alive, stats, \
                 characters.data FROM {OWN_CHARACTERS} WHERE user_id = $1"
            ),
        ),
        (
            "items",
            format!(
                "characters.name AS holder, items.definition, items.name, count, equipped, fields \
                 FROM {OWN_CHARACTERS} JOIN items ON items.world = characters.world \
                 AND items.character_id = characters.id WHERE user_id = $1"
            ),
        ),
        ("library", "name, value FROM vaults WHERE user_id = $1".into()),
    ];
    let (most, mut copy) = (limits::COPIED_ROWS, Map::new());
    for (part, query) in parts {
        let rows = link.all(&format!("SELECT {query} LIMIT {most}"), [Cell::text(user)]).await?;
        copy.insert(part.into(), rows.iter().map(row_as_json).collect::<sqlx::Result<_>>()?);
    }
    let newest = format!("user_id = $1 AND is_secret = 0 ORDER BY id + 0 DESC LIMIT {most}");
    let entries = history::select(link, &newest, &[Cell::text(user)]).await?;
    copy.insert("history".into(), entries.iter().rev().map(entry_as_json).collect());
    let is_full = |rows: &Value| rows.as_array().is_some_and(|rows| rows.len() == most);
    let cut = copy.iter().filter(|(_, rows)| is_full(rows)).map(|(part, _)| json!(part));
    if let cut @ [_, ..] = &*Vec::from_iter(cut) {
        copy.insert(format!("cut_at_{most}_rows"), cut.into());
    }
    Ok(copy)
}

fn row_as_json(row: &Row) -> sqlx::Result<Value> {
    let cells = row.cells()?.into_iter().map(|(column, cell)| {
        let value = match cell {
            _ if NESTED.contains(&column) => row.json(column)?,
            Cell::Integer(number) => json!(number),
            Cell::Text(text) => json!(text),
        };
        Ok((column, value))
    });
    cells.collect()
}

/// Another player's id is theirs, so only their name is in it.
fn entry_as_json(entry: &HistoryEntry) -> Value {
    let [what, words] = [&entry.what, &entry.words].map(|it| it.as_ref().map(Phrase::to_string));
    let mut json = json!({
        "date_in_utc": Zone::default().show(entry.date),
        "kind": entry.kind,
        "name": entry.name,
        "what": what,
        "count": entry.count,
        "by": entry.by_name,
        "words": words,
        "hp_before": entry.hp_before,
        "hp": entry.hp,
    });
    json.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    json
}
