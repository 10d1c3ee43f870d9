//! What each effect can do through those that it brings along, worked out once for a ruleset.

use indexmap::{IndexMap, IndexSet};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use super::defs::EffectDef;
use crate::world::DefId;

type Effects = IndexMap<DefId, EffectDef, FxBuildHasher>;

/// Effects are named by their positions in the ruleset. Conditions are taken to hold.
#[derive(Clone, Default)]
pub struct Influence {
    /// Itself and all that it implies.
    pub own: Vec<usize>,
    /// What the auras among those give, with all that this implies.
    pub given: Vec<usize>,
    /// Those of both that suppress or pause.
    pub silencers: Vec<usize>,
    /// The same for effects that could suppress each other, however indirectly.
    pub circle: usize,
}

impl Influence {
    /// One for each effect, in their order.
    pub(super) fn of_all(effects: &Effects) -> Vec<Influence> {
        let mut all: Vec<_> = (0..effects.len()).map(|root| Influence::of(effects, root)).collect();
        let roots: Vec<usize> =
            (0..all.len()).filter(|&at| !all[at].silencers.is_empty()).collect();
        let mut graph = DiGraph::<usize, ()>::default();
        let nodes: Vec<NodeIndex> = roots.iter().map(|&root| graph.add_node(root)).collect();
        for (&from, &to) in itertools::iproduct!(&nodes, &nodes) {
            let (one, other) = (&all[graph[from]], &all[graph[to]]);
            if other.brought().any(|brought| one.may_silence(effects, &effects[brought])) {
                graph.add_edge(from, to, ());
            }
        }
        for (circle, members) in (1..).zip(kosaraju_scc(&graph)) {
            members.into_iter().for_each(|member| all[graph[member]].circle = circle);
        }
        all
    }

    fn of(effects: &Effects, root: usize) -> Influence {
        let own = with_implied(effects, [root]);
        let auras = own.iter().filter_map(|&at| effects[at].aura.as_ref());
        let given =
            with_implied(effects, auras.filter_map(|aura| effects.get_index_of(&aura.effect)));
        let silences =
            |&at: &usize| !effects[at].suppresses.is_empty() || !effects[at].pauses.is_empty();
        let silencers = own.iter().chain(&given).copied().filter(silences).collect();
        Influence { own, given, silencers, circle: 0 }
    }

    pub fn brought(&self) -> impl Iterator<Item = usize> {
        self.own.iter().chain(&self.given).copied()
    }

    pub fn may_silence(&self, effects: &Effects, other: &EffectDef) -> bool {
        self.silencers.iter().any(|&at| effects[at].silences(other))
    }
}

fn with_implied(effects: &Effects, first: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let (mut found, mut next) = (IndexSet::<usize, FxBuildHasher>::from_iter(first), 0);
    while let Some(&cause) = found.get_index(next) {
        let implied = effects[cause].implies.iter();
        found.extend(implied.filter_map(|implied| effects.get_index_of(&implied.effect)));
        next += 1;
    }
    Vec::from_iter(found)
}
