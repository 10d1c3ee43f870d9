//! Finding characters, and all about one.

use axum::extract::{Path, Query as Params};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use minijinja::Value;
use serde::Deserialize;

use super::{actions, history, link};
use crate::limits;
use crate::protocol::{Dossier, EffectView, Query, Reply, Search, StatView};
use crate::studio::failure::{Failure, Result};
use crate::studio::plot::Line;
use crate::studio::render::values;
use crate::studio::visit::Visit;
use crate::world::stats::Contribution;
use crate::world::{CharacterId, Data, HistoryEntry, HistorySubject, Sanction};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Sought {
    q: String,
    table: String,
    /// The last of the page before.
    after_table: String,
    after_name: String,
    after: Option<i64>,
    /// For the history.
    before: Option<i64>,
}

pub async fn list(visit: Visit, Params(sought): Params<Sought>) -> Result {
    let Sought { q, table, after_table, after_name, after, .. } = sought;
    let (table, is_first) = (table.trim(), after.is_none());
    let after = after.map(|id| (after_table.into(), after_name.into(), CharacterId(id)));
    let found = visit.query(table, Query::Characters(Search { text: q.clone(), after })).await?;
    let Reply::Characters(rows, has_more) = found else { return Err(Failure::unexpected()) };
    let next = rows.last().filter(|_| has_more).map(|last| {
        let after = [
            ("after_table", &*last.table),
            ("after_name", &last.name),
            ("after", &last.id.0.to_string()),
        ];
        link("/characters", [("q", &*q), ("table", table)].into_iter().chain(after))
    });
    visit.page("characters.html", values! { rows, next, q, table, is_first })
}

pub async fn show(
    visit: Visit,
    Path((_, id)): Path<(String, i64)>,
    Params(sought): Params<Sought>,
) -> Result {
    let dossier = match visit.query(&sought.table, Query::Dossier(CharacterId(id))).await {
        Ok(Reply::Dossier(dossier)) => dossier,
        // It may have just been deleted here, and the reply to that is still to be shown.
        Err(Failure { status: StatusCode::NOT_FOUND, cause }) => {
            return Ok((StatusCode::NOT_FOUND, visit.page("gone.html", values! { cause })?)
                .into_response());
        }
        other => return Err(other.err().unwrap_or_else(Failure::unexpected)),
    };
    let Dossier { listed, view, max_hp, stats, items, now } = *dossier;
    let (life, earlier) = life(&visit, &now, sought.before).await?;
    let hp = life.first().and_then(|first| first.hp_before).into_iter();
    let hp = Vec::from_iter(hp.chain(life.iter().filter_map(|it| it.hp)).map(|hp| hp as f64));
    let account =
        listed.player.as_ref().map(|(_, user)| visit.host.accounts.of(user)).unwrap_or_default();
    let sanction = |Sanction { ends, reason }| {
        (ends.map(|date| visit.world.sources().spec.timezone.show(date)), reason)
    };
    let (stats, plain): (Vec<_>, Vec<_>) = stats.iter().partition(|stat| !stat.parts.is_empty());
    let values = values! {
        character => listed,
        max_hp,
        is_acting => view.acting,
        ban => account.ban.map(sanction),
        mute => account.mute.map(sanction),
        is_moderator => account.is_moderator,
        stats => Vec::from_iter(stats.into_iter().map(stat)),
        plain_stats => Vec::from_iter(plain.into_iter().map(stat)),
        effects => Vec::from_iter(view.effects.iter().map(effect)),
        items,
        timers => view.timers,
        data => pairs(&view.data),
        history => history::rows(&visit, life.iter().rev()),
        earlier => earlier.map(|before| link(&format!("/characters/{id}"), [("before", &*before.to_string())])),
        hp_line => (hp.len() > 1).then(|| Line::of(&hp, 0, max_hp.unwrap_or(1) as f64)),
        actions => actions::offered(&visit, visit.rulebook().await?.ruleset(), true),
    };
    visit.page("character.html", values)
}

/// A page of a character's history, oldest first, and the `before` of the page that precedes it.
async fn life(
    visit: &Visit,
    now: &HistoryEntry,
    before: Option<i64>,
) -> Result<(Vec<HistoryEntry>, Option<i64>)> {
    let (about, most) =
        (HistorySubject::Lives(now.user.clone(), now.character), limits::ROWS_PER_PAGE);
    let mut stored = history::read(visit, now.date, about, before, most + 1).await?;
    let earlier = stored.drain(most.min(stored.len())..).next();
    let next = stored.last().filter(|_| earlier.is_some()).map(|oldest| oldest.id);
    let (mut last_hp, mut life) = (earlier.and_then(|entry| entry.hp), Vec::new());
    for entry in stored.into_iter().rev() {
        life.extend(last_hp.and_then(|hp| entry.ticks_since(hp)));
        last_hp = entry.hp.or(last_hp);
        life.push(entry);
    }
    life.extend(last_hp.filter(|_| before.is_none()).and_then(|hp| now.ticks_since(hp)));
    Ok((life, next))
}

fn stat(StatView { id, name, base, parts, total }: &StatView) -> Value {
    let parts = parts.iter().map(|Contribution { label, secret, aura, operation, amount, bonus_type, ignored, .. }| {
        let [aura, ignored] = [aura, ignored].map(|it| it.as_ref().map(ToString::to_string));
        values! { label => secret.as_ref().unwrap_or(label).to_string(), aura, operation => operation.key(), amount, bonus_type, ignored }
    });
    values! { id, name, base, total, parts => Vec::from_iter(parts) }
}

fn effect(view: &EffectView) -> Value {
    let EffectView {
        id,
        name,
        implied,
        dormant,
        secret,
        aura_of,
        not_counted,
        source,
        remaining,
        ..
    } = view;
    let (fields, timers) = (pairs(&view.fields), &view.timers);
    values! { id, name, implied, dormant, secret, aura_of, not_counted, source, remaining, fields, timers }
}

fn pairs(data: &Data) -> Vec<(&str, String)> {
    data.iter().map(|(name, value)| (name, serde_json::json!(value).to_string())).collect()
}
