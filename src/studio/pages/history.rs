//! Pages of the history, as rows.

use minijinja::Value;

use crate::message::Phrase;
use crate::studio::failure::Result;
use crate::studio::render::values;
use crate::studio::visit::Visit;
use crate::world::{Date, HistoryEntry, HistoryFilter, HistorySubject};

/// Newest first, without what is older than it is kept for and has yet to be deleted.
pub async fn read(
    visit: &Visit,
    now: Date,
    about: HistorySubject,
    before: Option<i64>,
    limit: usize,
) -> Result<Vec<HistoryEntry>> {
    let mut entries = visit.world.history(HistoryFilter { about, before, limit }).await?;
    let oldest = visit.world.sources().spec.community.oldest_history(now);
    entries.retain(|entry| entry.date >= oldest);
    Ok(entries)
}

pub fn rows<'a>(visit: &Visit, entries: impl IntoIterator<Item = &'a HistoryEntry>) -> Vec<Value> {
    let (sources, text) =
        (visit.world.sources(), |it: &Option<Phrase>| it.as_ref().map(Phrase::to_string));
    let row = |entry: &HistoryEntry| {
        values! {
            id => entry.id,
            date => sources.spec.timezone.show(entry.date),
            kind => entry.kind,
            name => entry.name,
            user => entry.user,
            character => entry.character,
            what => text(&entry.what),
            words => text(&entry.words),
            count => entry.count,
            by => entry.by_name,
            hp => entry.hp,
            change => entry.hp.zip(entry.hp_before).map_or(0, |(hp, before)| hp - before),
        }
    };
    entries.into_iter().map(row).collect()
}
