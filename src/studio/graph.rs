//! What implies, cures and blocks what, laid out in columns from cause to consequence.

use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use serde::Serialize;

use crate::message::words;
use crate::rules::{Common, Ruleset, Selector};

const NODE: (usize, usize) = (168, 28);
const PITCH: (usize, usize) = (250, 38);
const LABEL_CHARS: usize = 21;
/// Rounds of moving each node towards its neighbours.
const SWEEPS: usize = 6;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Node {
    /// `effect`, `item`, `tag` or `verb`.
    kind: &'static str,
    pub id: String,
    name: String,
}

#[derive(Clone, Serialize)]
pub struct Link {
    pub from: Node,
    pub to: Node,
    /// `implies`, `cures` or `blocks`.
    pub family: &'static str,
    verb: &'static str,
}

impl Node {
    fn of(kind: &'static str, def: &Common) -> Self {
        Node { kind, id: def.id.to_string(), name: def.name.clone() }
    }

    fn word(kind: &'static str, word: &str, name: String) -> Self {
        Node { kind, id: format!("{kind} {word}"), name }
    }
}

pub fn links(rules: &Ruleset) -> impl Iterator<Item = Link> {
    let effect = |id| rules.effects.get(id).map(|def| Node::of("effect", &def.common));
    let selected = move |Selector { word, id }: &'_ Selector| {
        let def = id.as_ref().and_then(|id| rules.effects.get(id));
        def.map_or_else(
            || Node::word("tag", word, format!("#{word}")),
            |it| Node::of("effect", &it.common),
        )
    };
    let of_effects = rules.effects.values().flat_map(move |def| {
        let mut to = Vec::new();
        to.extend(
            def.implies
                .iter()
                .flat_map(|it| effect(&it.effect))
                .map(|it| ("implies", "implies", it)),
        );
        to.extend(
            def.aura
                .iter()
                .flat_map(|it| effect(&it.effect))
                .map(|it| ("implies", "has the aura", it)),
        );
        let verbs =
            def.blocks.iter().map(|word| Node::word("verb", word, format!("commands: {word}")));
        to.extend(verbs.map(|it| ("blocks", "blocks", it)));
        for (verb, selectors) in [
            ("makes immune to", &def.immune),
            ("suppresses", &def.suppresses),
            ("pauses", &def.pauses),
            ("opposes", &def.opposes),
        ] {
            to.extend(selectors.iter().map(|it| ("blocks", verb, selected(it))));
        }
        to.into_iter().map(|(family, verb, to)| Link {
            from: Node::of("effect", &def.common),
            to,
            family,
            verb,
        })
    });
    let named_cures = Vec::from_iter(rules.effects.values().filter(|def| !def.cured_by.is_empty()));
    let of_items = rules.items.values().flat_map(move |item| {
        let curable = if item.treats.is_empty() {
            named_cures.clone()
        } else {
            rules.effects.values().collect()
        };
        let cured = curable.into_iter().filter(|def| item.cures(def));
        let cured = cured.map(|def| ("cures", "cures", Node::of("effect", &def.common)));
        let to = cured
            .chain(item.immune.iter().map(move |it| ("blocks", "makes immune to", selected(it))));
        to.map(|(family, verb, to)| Link { from: Node::of("item", &item.common), to, family, verb })
    });
    of_effects.chain(of_items)
}

/// A part of the graph that hangs together.
#[derive(Serialize)]
pub struct Drawing {
    size: (usize, usize),
    node_size: (usize, usize),
    /// Each with its label and its corner.
    nodes: Vec<(Node, String, usize, usize)>,
    /// Each with its SVG path.
    links: Vec<(Link, String)>,
}

/// The largest first.
pub fn draw(links: &[Link]) -> Vec<Drawing> {
    let mut nodes = IndexSet::new();
    let ends = Vec::from_iter(
        links.iter().map(|it| (nodes.insert_full(&it.from).0, nodes.insert_full(&it.to).0)),
    );
    let mut parts = UnionFind::new(nodes.len());
    ends.iter().for_each(|&(from, to)| _ = parts.union(from, to));
    let by_part = links.iter().zip(&ends).map(|(link, ends)| (parts.find(ends.0), link));
    let by_part = by_part.sorted_by_key(|(part, _)| *part).chunk_by(|(part, _)| *part);
    let drawings =
        by_part.into_iter().map(|(_, own)| draw_part(&own.map(|(_, link)| link).collect_vec()));
    drawings.sorted_by_key(|drawing| std::cmp::Reverse(drawing.nodes.len())).collect()
}

fn draw_part(links: &[&Link]) -> Drawing {
    let mut nodes = IndexSet::new();
    let ends = Vec::from_iter(
        links.iter().map(|it| (nodes.insert_full(&it.from).0, nodes.insert_full(&it.to).0)),
    );
    let column = columns(nodes.len(), &ends);
    let (row, height) = rows(&column, &ends);
    let corner =
        |node: usize| (column[node] * PITCH.0 + 2, (row[node] * PITCH.1 as f64) as usize + 2);
    let path = |&(from, to): &(usize, usize)| {
        let ((x1, y1), (x2, y2), bend) = (corner(from), corner(to), (PITCH.0 - NODE.0) / 2);
        let (y1, y2) = (y1 + NODE.1 / 2, y2 + NODE.1 / 2);
        // A link that closes a circle runs backwards, between the near sides.
        match x1 < x2 {
            true => format!(
                "M{} {y1}C{} {y1} {} {y2} {x2} {y2}",
                x1 + NODE.0,
                x1 + NODE.0 + bend,
                x2 - bend
            ),
            false => {
                format!("M{x1} {y1}C{0} {y1} {0} {y2} {1} {y2}", x2 + NODE.0 + bend, x2 + NODE.0)
            }
        }
    };
    let placed = nodes.iter().enumerate().map(|(at, &node)| {
        (node.clone(), words::shorten(&node.name, LABEL_CHARS), corner(at).0, corner(at).1)
    });
    Drawing {
        size: (column.iter().max().map_or(0, |last| last * PITCH.0) + NODE.0 + 4, height * PITCH.1),
        node_size: NODE,
        nodes: placed.collect(),
        links: links.iter().zip(&ends).map(|(&link, ends)| (link.clone(), path(ends))).collect(),
    }
}

/// Each node stands as far right as it can while left of all that it leads to.
fn columns(count: usize, ends: &[(usize, usize)]) -> Vec<usize> {
    fn depth(node: usize, ends: &[(usize, usize)], known: &mut [Option<usize>]) -> usize {
        if let Some(depth) = known[node] {
            return depth;
        }
        known[node] = Some(0);
        let onward = ends.iter().filter(|(from, to)| *from == node && *to != node);
        let own = onward.map(|&(_, to)| depth(to, ends, known) + 1).max().unwrap_or(0);
        *known[node].insert(own)
    }
    let mut known = vec![None; count];
    let depths = Vec::from_iter((0..count).map(|node| depth(node, ends, &mut known)));
    let used = Vec::from_iter(depths.iter().sorted().rev().dedup());
    depths.iter().map(|own| used.partition_point(|other| *other > own)).collect()
}

/// Orders each column by where its nodes' neighbours are. Also returns the height of the tallest.
fn rows(column: &[usize], ends: &[(usize, usize)]) -> (Vec<f64>, usize) {
    let mut stacks = vec![Vec::new(); column.iter().max().map_or(0, |last| last + 1)];
    column.iter().enumerate().for_each(|(node, &own)| stacks[own].push(node));
    let height = stacks.iter().map(Vec::len).max().unwrap_or(0);
    let mut row = Vec::from_iter((0..column.len()).map(|node| node as f64));
    for position in (0..stacks.len()).rev().cycle().take(SWEEPS * stacks.len()) {
        let pull = |node: usize| {
            let others = ends
                .iter()
                .filter_map(|&(a, b)| (a == node).then_some(b).or((b == node).then_some(a)));
            let others = Vec::from_iter(others.map(|other| row[other]));
            others.iter().sum::<f64>() / others.len() as f64
        };
        let order = stacks[position]
            .iter()
            .map(|&node| (pull(node), node))
            .sorted_by(|a, b| a.0.total_cmp(&b.0));
        let gap = height as f64 / order.len() as f64;
        order.enumerate().for_each(|(rank, (_, node))| row[node] = (rank as f64 + 0.5) * gap - 0.5);
    }
    (row, height)
}
