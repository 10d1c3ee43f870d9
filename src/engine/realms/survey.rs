//! The queries that span all realms in memory. They run no script, and walk no crowd.

use std::ops::Bound;

use itertools::Itertools;

use super::stepping::Engine;
use crate::engine::commands::inspection;
use crate::limits;
use crate::message::words;
use crate::protocol::{Listed, Overview, Query, Reply, Search};
use crate::world::{CharacterId, PlayerId, Realm, Stock};

impl Engine {
    /// None for a query of another kind.
    pub(super) fn survey(&self, table: &str, query: &Query) -> Option<Reply> {
        Some(match query {
            Query::Overview => Reply::Overview(self.overview().into()),
            Query::Characters(search) => self.page_of_characters(table, search),
            Query::Sample => {
                let count = self.realms.len().clamp(1, limits::SAMPLED_TABLES);
                let sample = |realm: &Realm| realm.sample(limits::COPIED_RECORDS / count);
                Reply::Excerpts(self.in_memory().take(count).map(sample).collect())
            }
            _ => return None,
        })
    }

    fn in_memory(&self) -> impl Iterator<Item = &Realm> {
        self.realms.values().map(|live| &live.realm)
    }

    fn overview(&self) -> Overview {
        let timed = self.profile.readings().filter_map(|(script, usage)| {
            let (kind, id) = self.rules.ruleset().origin_of(script)?.owner.clone()?;
            Some((kind.noun(), id, usage.time))
        });
        let sum = |count: fn(&Realm) -> usize| self.in_memory().map(count).sum();
        let dead = sum(|realm| realm.index().dead().len());
        Overview {
            date: self.date(),
            realms: self.realms.len(),
            players: sum(Realm::count::<PlayerId>),
            living: sum(Realm::count::<CharacterId>) - dead,
            dead,
            stock: Stock::of_realms(self.in_memory()),
            script_time: timed.collect(),
        }
    }

    fn page_of_characters(&self, table: &str, Search { text, after }: &Search) -> Reply {
        let (rules, typed) =
            (self.rules.ruleset(), words::shorten(text.trim(), limits::COMPARED_CHARS));
        let (prefix, mut rows) = (words::fold(&typed), Vec::<Listed>::new());
        let first = after.as_ref().map_or(table, |(table, ..)| &**table);
        let realms = self.realms.range::<str, _>((Bound::Included(first), Bound::Unbounded));
        for (key, live) in realms.take_while(|(key, _)| table.is_empty() || ***key == *table) {
            let (realm, last) = (&live.realm, after.as_ref().filter(|(own, ..)| own == key));
            let last = last.map(|(_, name, id)| (words::fold(name), *id));
            let last = last.unwrap_or((String::new(), CharacterId(0)));
            let rank = |id: CharacterId| Some((words::fold(&realm.get(id)?.name), id));
            let named = realm.index().named_after(&prefix, (&last.0, last.1)).filter_map(rank);
            let played = played_by(realm, &typed, &prefix).filter_map(rank).sorted();
            let found = named.merge(played.filter(|rank| *rank > last)).dedup();
            let found = found.flat_map(|(_, id)| inspection::listed(rules, realm, id));
            rows.extend(found.take(limits::ROWS_PER_PAGE + 1 - rows.len()));
            if rows.len() > limits::ROWS_PER_PAGE {
                break;
            }
        }
        let has_more = rows.len() > limits::ROWS_PER_PAGE;
        rows.truncate(limits::ROWS_PER_PAGE);
        Reply::Characters(rows, has_more)
    }
}

/// The characters of the player with this id, and of the first few whose names start so.
fn played_by<'a>(
    realm: &'a Realm,
    typed: &str,
    prefix: &'a str,
) -> impl Iterator<Item = CharacterId> + use<'a> {
    let most = if prefix.is_empty() { 0 } else { limits::ROWS_PER_PAGE };
    let players = realm.index().player(typed).into_iter();
    let players = players.chain(realm.index().players_named(prefix).take(most));
    players.flat_map(|player| realm.index().characters_of(player).take(limits::ROWS_PER_PAGE))
}
