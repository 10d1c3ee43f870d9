//! What a pack does once in each realm that was played before it.

use super::super::reader::Given;
use crate::rules::Script;
use crate::world::DefId;

#[derive(Clone, Debug)]
pub struct Migration {
    pub id: DefId,
    /// In the order in which they run.
    pub steps: Vec<(Migrated, Script)>,
}

/// What a step is called for: once, or for each of a kind of record.
#[derive(Clone, Copy, Debug)]
pub enum Migrated {
    World,
    Places,
    Players,
    Characters,
    Items,
    Effects,
    Timers,
}

const STEPS: [(&str, Migrated); 7] = [
    ("world", Migrated::World),
    ("place", Migrated::Places),
    ("player", Migrated::Players),
    ("character", Migrated::Characters),
    ("item", Migrated::Items),
    ("effect", Migrated::Effects),
    ("timer", Migrated::Timers),
];

impl Migration {
    /// A function for the world, or a table of steps.
    pub(super) fn read(name: &str, given: &Given) -> Option<Self> {
        let id = DefId::new(given.pack(), name);
        if !given.value.is_table() {
            return Some(Migration { id, steps: vec![(Migrated::World, given.script()?)] });
        }
        let mut reader = given.table()?;
        let step = |(key, what)| Some((what, reader.one(key, Given::script)?));
        let steps = STEPS.into_iter().filter_map(step).collect();
        reader.finish();
        Some(Migration { id, steps })
    }

    /// Its name with the numbers as numbers, so that 1.10 comes after 1.9.
    pub fn rank(&self) -> Vec<Result<u64, &str>> {
        self.id.bare().split(['.', '_', '-', ' ']).map(|part| part.parse().or(Err(part))).collect()
    }
}
