//! What new rules mean for stored records, and telling their designer.

use std::collections::BTreeMap;

use crate::engine::state::Game;
use crate::limits;
use crate::message::Problem;
use crate::protocol::{Event, Note};
use crate::rules::{Common, Hook, Kind, Occasion, Ruleset};
use crate::world::DefId;

/// Unless it is something, a reload visits no character, item or effect.
#[derive(Clone, Copy)]
pub enum Reshaping {
    Nothing,
    /// There are new definitions, which only a record without one could be waiting for.
    Additions,
    Changes,
}

impl Reshaping {
    pub fn between(old: &Ruleset, new: &Ruleset) -> Self {
        let defs = |rules| {
            let stored = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Rule);
            stored.flat_map(move |kind| Ruleset::all(rules, kind).map(move |def| (kind, def)))
        };
        let mut added =
            defs(new).filter(|(kind, def)| old.common(*kind, def.id.as_str()).is_none()).peekable();
        let is_changed =
            |(kind, def): (Kind, &Common)| shape(old, kind, &def.id) != shape(new, kind, &def.id);
        let migrations =
            |rules: &Ruleset| Vec::from_iter(rules.migrations().iter().map(|it| it.id.clone()));
        let has_additions = added.peek().is_some();
        if old.sources.spec.cycle != new.sources.spec.cycle
            || migrations(old) != migrations(new)
            || defs(old).any(is_changed)
            || added.any(|(_, def)| !def.aliases.is_empty() || def.hooks.has(Hook::Change))
        {
            Reshaping::Changes
        } else if has_additions {
            Reshaping::Additions
        } else {
            Reshaping::Nothing
        }
    }

    pub fn touches_records(self, game: &Game) -> bool {
        match self {
            Reshaping::Nothing => false,
            Reshaping::Additions => game.live().has_orphans,
            Reshaping::Changes => true,
        }
    }
}

/// All of a definition that stored records depend on.
fn shape<'a>(rules: &'a Ruleset, kind: Kind, id: &DefId) -> impl PartialEq + use<'a> {
    let id_as = |own| (kind == own).then_some(id);
    let effect = id_as(Kind::Effect).and_then(|id| rules.effects.get(id)).map(|def| {
        let implies: Vec<&DefId> = def.implies.iter().map(|implied| &implied.effect).collect();
        let ticks = (def.every, def.ticks_with_bearer(), implies);
        let stacking = (def.most_instances(), def.per_source);
        let aura = def.aura.as_ref().map(|aura| &aura.effect);
        // What decides which effects count, where records depend on that.
        let counting = rules.features.has_dependents.then(|| {
            let selectors = [&def.suppresses, &def.pauses, &def.immune];
            let states: Vec<_> = def.ends_on.iter().filter_map(Occasion::state).collect();
            (selectors, &def.common.tags, def.priority, states, def.prevents_acting())
        });
        (
            def.versioning.version,
            ticks,
            stacking,
            (def.outlasts_death, &def.bearers),
            aura,
            counting,
        )
    });
    let item = id_as(Kind::Item).and_then(|id| rules.items.get(id));
    let item = item.map(|def| (def.versioning.version, &def.slot, def.stackable));
    let stat = id_as(Kind::Stat).and_then(|id| rules.stats.get(id)).map(|def| {
        let timer = def.pool.as_ref().and_then(|pool| pool.timer.as_ref());
        (def.common.hooks.has(Hook::Change), timer.is_some())
    });
    (rules.common(kind, id.as_str()).map(|def| &def.aliases), effect, item, stat)
}

/// How often each thing was found, in all realms together.
#[derive(Default)]
pub struct Adjustments {
    made: BTreeMap<String, usize>,
    /// By pack: what the rules cannot read, and which was left as it is.
    unread: BTreeMap<(String, String), usize>,
}

impl Adjustments {
    pub fn note(&mut self, what: String) {
        *self.made.entry(what).or_default() += 1;
    }

    pub fn warn(&mut self, def: &DefId, what: String) {
        *self.unread.entry((def.pack().to_owned(), what)).or_default() += 1;
    }

    pub fn absorb(&mut self, more: Adjustments) {
        more.made.into_iter().for_each(|(what, n)| *self.made.entry(what).or_default() += n);
        more.unread.into_iter().for_each(|(what, n)| *self.unread.entry(what).or_default() += n);
    }

    pub fn into_events(self) -> impl Iterator<Item = Event> {
        let counted = |what: &str, count| format!("{} ({count} found)", what.trim_end_matches('.'));
        let notes = self.made.into_iter().take(limits::PROBLEMS_PER_STEP);
        let notes = notes
            .map(move |(what, count)| Event::Note(Note::Adjusted(counted(&what, count) + ".")));
        notes.chain(self.unread.into_iter().map(move |((pack, what), count)| {
            Event::Problem(Problem::new(pack, None, counted(&what, count)))
        }))
    }
}
