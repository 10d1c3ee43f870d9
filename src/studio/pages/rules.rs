//! Every definition, and how they bear on each other.

use std::time::Duration;

use axum::extract::Query as Params;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::link;
use crate::limits;
use crate::message::words;
use crate::protocol::Overview;
use crate::rules::{Kind, Ruleset};
use crate::studio::failure::Result;
use crate::studio::graph::{self, Link};
use crate::studio::render::values;
use crate::studio::visit::Visit;
use crate::world::{DefId, Stocked};

const PER_PAGE: usize = 250;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Filter {
    q: String,
    pack: String,
    kind: String,
    /// `count` or `time`, and otherwise by pack.
    order: String,
    skip: usize,
    /// For the graph: a node's id, and a family of links.
    focus: String,
    family: String,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a DefId,
    pack: &'a str,
    kind: &'static str,
    name: String,
    description: Option<&'a str>,
    file: Option<&'a str>,
    /// The files that extend or override it.
    patches: Vec<&'a str>,
    /// How many definitions are `like` it.
    heirs: usize,
    count: Option<i64>,
    /// In percent.
    share: f64,
}

fn rows<'a>(rules: &'a Ruleset, overview: &Overview) -> Vec<Row<'a>> {
    let (mut files, mut heirs) =
        (FxHashMap::<_, (_, Vec<_>)>::default(), FxHashMap::<_, usize>::default());
    for written in &rules.written {
        let Some(id) = rules.names.current(written.kind, written.id.as_str()) else { continue };
        let (own, patches) = files.entry((written.kind, id)).or_default();
        if *id == written.id {
            *own = Some(&*written.file)
        } else {
            patches.push(&*written.file)
        }
        let model = written
            .model
            .as_ref()
            .and_then(|name| rules.names.find(written.kind, name, written.id.pack()));
        model.into_iter().for_each(|model| *heirs.entry((written.kind, model)).or_default() += 1);
    }
    let mut times = FxHashMap::<_, Duration>::default();
    overview
        .script_time
        .iter()
        .for_each(|(kind, id, time)| *times.entry((*kind, id)).or_default() += *time);
    let (whole, mut rows) =
        (times.values().sum::<Duration>().max(Duration::from_nanos(1)), Vec::new());
    for kind in Kind::ALL {
        let counts =
            kind.stocked_as().filter(|it| *it != Stocked::Button).map(|it| overview.stock.of(it));
        rows.extend(rules.all(kind).map(|def| {
            let (file, patches) = files.remove(&(kind, &def.id)).unwrap_or_default();
            Row {
                id: &def.id,
                pack: def.id.pack(),
                kind: kind.noun(),
                name: def.label(),
                description: def.description.as_deref(),
                file,
                patches,
                heirs: heirs.get(&(kind, &def.id)).copied().unwrap_or(0),
                count: counts.as_ref().map(|counts| counts.get(&def.id).copied().unwrap_or(0)),
                share: times
                    .get(&(kind.noun(), &def.id))
                    .map_or(0.0, |own| own.div_duration_f64(whole) * 100.0),
            }
        }));
    }
    rows
}

pub async fn list(visit: Visit, Params(filter): Params<Filter>) -> Result {
    let (rules, overview) = (visit.rulebook().await?, visit.overview().await?);
    let (packs, sought) =
        (Vec::from_iter(rules.ruleset().packs.in_load_order()), words::fold(filter.q.trim()));
    let mut rows = rows(rules.ruleset(), &overview);
    let fits = |wanted: &str, own: &str| wanted.is_empty() || wanted == own;
    rows.retain(|row| {
        let is_sought =
            || [row.id.as_str(), &row.name].iter().any(|it| words::fold(it).contains(&sought));
        fits(&filter.pack, row.pack)
            && fits(&filter.kind, row.kind)
            && (sought.is_empty() || is_sought())
    });
    match filter.order.as_str() {
        "count" => rows.sort_by_key(|row| std::cmp::Reverse(row.count)),
        "time" => rows.sort_by(|a, b| b.share.total_cmp(&a.share)),
        _ => rows.sort_by_key(|row| packs.iter().position(|pack| *pack == row.pack)),
    }
    let (found, end) = (rows.len(), filter.skip.saturating_add(PER_PAGE));
    let next = (end < found).then(|| {
        let Filter { q, pack, kind, order, .. } = &filter;
        link(
            "/rules",
            [
                ("q", &**q),
                ("pack", pack),
                ("kind", kind),
                ("order", order),
                ("skip", &end.to_string()),
            ],
        )
    });
    let (rows, kinds) = (
        rows.into_iter().skip(filter.skip).take(PER_PAGE).collect_vec(),
        Kind::ALL.map(Kind::noun),
    );
    visit.page(
        "rules.html",
        values! { rows, found, next, packs, kinds, filter, tables => overview.realms },
    )
}

pub async fn graph(visit: Visit, Params(filter): Params<Filter>) -> Result {
    let rules = visit.rulebook().await?;
    let is_wanted = |Link { from, to, family, .. }: &Link| {
        (filter.family.is_empty() || filter.family == *family)
            && (filter.focus.is_empty() || [from, to].iter().any(|node| node.id == filter.focus))
            && (filter.pack.is_empty() || from.id.split(':').next() == Some(&filter.pack))
    };
    let mut links =
        graph::links(rules.ruleset()).filter(is_wanted).take(limits::GRAPH_LINKS + 1).collect_vec();
    let is_cut = links.len() > limits::GRAPH_LINKS;
    links.truncate(limits::GRAPH_LINKS);
    let packs = Vec::from_iter(rules.ruleset().packs.in_load_order());
    visit.page(
        "graph.html",
        values! { drawings => graph::draw(&links), links, is_cut, packs, filter },
    )
}
