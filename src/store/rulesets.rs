//! The last rules that loaded for each world.

use std::collections::BTreeMap;

use super::link::Link;
use super::revisions::{self, Texts};
use crate::rules::{DataFile, Sources, pack_of};
use crate::world::row::Cell;

/// What they replace becomes a revision.
pub async fn write(link: &mut Link, world: i64, sources: &Sources) -> sqlx::Result<()> {
    let Sources { spec, files, .. } = sources;
    let old = read_without_data(link, world).await?;
    let without_data = Sources { spec: spec.clone(), files: files.clone(), data: BTreeMap::new() };
    let row = vec![("world", Cell::number(world)), ("sources", Cell::json(&without_data))];
    link.upsert("rulesets", "world", vec![row]).await?;
    let mut replaced = write_data(link, world, &sources.data).await?;

    let Some(old) = old else { return revisions::add(link, world, Texts::new(), false).await };
    let differing = old.files.keys().chain(files.keys());
    let differing = differing.filter(|path| old.files.get(*path) != files.get(*path));
    replaced.extend(differing.map(|path| (path.clone(), old.files.get(path).cloned())));
    // Turning a pack on or off changes none of its files.
    let is_in = |packs: &[String], path: &str| packs.iter().any(|own| own == pack_of(path));
    replaced.retain(|path, _| is_in(&old.spec.packs, path) && is_in(&spec.packs, path));
    revisions::add(link, world, replaced, !old.spec.means_the_same_as(spec)).await
}

/// Writes only the files that have changed, and returns what they held.
async fn write_data(
    link: &mut Link,
    world: i64,
    data: &BTreeMap<String, DataFile>,
) -> sqlx::Result<Texts> {
    let mut replaced: Texts = data.keys().map(|path| (path.clone(), None)).collect();
    let sql = "SELECT path, fingerprint FROM ruleset_data WHERE world = $1";
    for row in link.all(sql, [Cell::number(world)]).await? {
        let (path, fingerprint) = (row.string("path")?, row.number("fingerprint")?);
        if data.get(path).is_some_and(|file| file.fingerprint == fingerprint) {
            replaced.remove(path);
            continue;
        }
        let sql = "DELETE FROM ruleset_data WHERE world = $1 AND path = $2 RETURNING content";
        for old in link.all(sql, [Cell::number(world), Cell::text(path)]).await? {
            replaced.insert(path.into(), old.json::<DataFile>("content")?.text().map(String::from));
        }
    }
    let rows = data.iter().filter(|(path, _)| replaced.contains_key(*path)).map(|(path, file)| {
        vec![
            ("world", Cell::number(world)),
            ("path", Cell::text(path)),
            ("fingerprint", Cell::number(file.fingerprint)),
            ("content", Cell::json(file)),
        ]
    });
    link.upsert("ruleset_data", "world, path", rows.collect()).await?;
    Ok(replaced)
}

async fn read_without_data(link: &mut Link, world: i64) -> sqlx::Result<Option<Sources>> {
    let sql = "SELECT sources FROM rulesets WHERE world = $1";
    link.all(sql, [Cell::number(world)]).await?.first().map(|row| row.json("sources")).transpose()
}

pub async fn read(link: &mut Link, world: i64) -> sqlx::Result<Option<Sources>> {
    let Some(mut sources) = read_without_data(link, world).await? else { return Ok(None) };
    let sql = "SELECT path, content FROM ruleset_data WHERE world = $1";
    for row in link.all(sql, [Cell::number(world)]).await? {
        sources.data.insert(row.string("path")?.to_owned(), row.json("content")?);
    }
    Ok(Some(sources))
}
