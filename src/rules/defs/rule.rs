//! Hooks on the world as a whole, with the handlers of timers and events.

use super::super::reader::{Given, Reader};
use super::Common;
use crate::rules::Script;
use crate::world::{DefId, Duration, Millis};

#[derive(Debug)]
pub struct RuleDef {
    pub common: Common,
    /// Higher runs earlier; equals run in load order.
    pub priority: f64,
    pub timers: Vec<TimerDef>,
    pub events: Vec<(String, Script)>,
}

#[derive(Debug)]
pub struct TimerDef {
    pub id: DefId,
    pub run: Script,
    pub every: Option<Period>,
    /// The ids that it used to have.
    pub aliases: Vec<DefId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Period {
    Fixed(Millis),
    Setting(DefId),
}

impl RuleDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let pack = common.id.pack();
        RuleDef {
            priority: reader.one("priority", Given::number).unwrap_or(0.0),
            timers: reader.entries("timers", |name, given| TimerDef::read(pack, name, given)),
            events: reader
                .entries("events", |name, given| Some((name.to_owned(), given.script()?))),
            common,
        }
    }
}

impl TimerDef {
    /// A handler, or a table with one under `run`.
    fn read(pack: &str, name: &str, given: &Given) -> Option<Self> {
        let id = DefId::new(pack, name);
        if !given.value.is_table() {
            return Some(TimerDef { id, run: given.script()?, every: None, aliases: Vec::new() });
        }
        let mut reader = given.table()?;
        let run = reader.required("run", Given::script);
        let every = reader.one("every", Period::read);
        let aliases = reader.list("aliases", |given| Some(DefId::new(pack, &given.text()?)));
        reader.finish();
        Some(TimerDef { id, run: Script { key: name.to_owned(), ..run? }, every, aliases })
    }
}

impl Period {
    fn read(given: &Given) -> Option<Self> {
        if !given.value.is_table() {
            return given.checked(Duration::parse_clock(&given.text()?)).map(Period::Fixed);
        }
        let mut reader = given.table()?;
        let setting = reader.required("setting", |given| {
            let packs = &given.context.names.packs;
            let setting = given.resolved(packs.setting(given.pack(), &given.text()?))?;
            if !setting.is_time() {
                given.report(format!("the setting {} needs type = \"time\"", setting.id.bare()));
            }
            Some(setting.id.clone())
        });
        reader.finish();
        setting.map(Period::Setting)
    }
}
