//! Hooks on the world as a whole, with the handlers of timers and events.

use super::super::reader::{Given, Reader};
use super::occasion::read_events;
use super::{Common, Migration, TimerDef, read_world};
use crate::rules::Script;
use crate::world::{DefId, WorldKind};

#[derive(Clone, Debug)]
pub struct RuleDef {
    pub common: Common,
    /// Higher runs earlier; equals run in load order.
    pub priority: f64,
    pub world: Option<WorldKind>,
    pub timers: Vec<TimerDef>,
    pub events: Vec<(String, Script)>,
    pub migrations: Vec<Migration>,
}

impl RuleDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let ids = |name: &str| vec![DefId::new(common.id.pack(), name)];
        RuleDef {
            priority: reader.one("priority", Given::number).unwrap_or(0.0),
            world: read_world(reader),
            timers: TimerDef::read_all(reader, ids),
            events: read_events(reader),
            migrations: reader.entries("migrations", Migration::read),
            common,
        }
    }
}
