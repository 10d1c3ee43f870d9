//! The timers that rules, effects and pools declare.

use super::super::reader::{Given, Reader};
use crate::rules::Script;
use crate::world::{DefId, Duration, Millis, TimeOfDay};

#[derive(Clone, Debug)]
pub struct TimerDef {
    pub id: DefId,
    pub handler: Handler,
    pub every: Option<Period>,
    pub at: Option<TimeOfDay>,
    /// The ids that it used to have.
    pub aliases: Vec<DefId>,
    /// Whether it is meant in place of what its pack did under that name, even by a pool.
    pub is_override: bool,
}

#[derive(Clone, Debug)]
pub enum Handler {
    Script(Script),
    /// Some of the pool that this stat is comes back.
    Regain(DefId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Period {
    Fixed(Millis),
    Setting(DefId),
}

impl TimerDef {
    /// `ids` gives the id that a name has today, and then any that it had.
    pub(super) fn read_all(reader: &mut Reader, ids: impl Fn(&str) -> Vec<DefId>) -> Vec<Self> {
        reader.entries("timers", |name, given| TimerDef::read(name, given, &ids))
    }

    /// A handler, or a table with one under `run`.
    fn read(name: &str, given: &Given, ids: impl Fn(&str) -> Vec<DefId>) -> Option<Self> {
        let mut aliases = ids(name);
        let (id, is_override) = (aliases.remove(0), given.is_override());
        if !given.value.is_table() {
            let handler = Handler::Script(given.script()?);
            return Some(TimerDef { id, handler, every: None, at: None, aliases, is_override });
        }
        let mut reader = given.table()?;
        let run = reader.required("run", Given::script);
        let every = reader.one("every", Period::read);
        let at = reader.one("at", |given| given.checked(given.text()?.parse()));
        if every.is_some() && at.is_some() {
            given.report("a timer has every or at, and not both");
        }
        aliases.extend(reader.list("aliases", |given| Some(ids(&given.text()?))).concat());
        reader.finish();
        let handler = Handler::Script(Script { key: name.to_owned(), ..run? });
        Some(TimerDef { id, handler, every, at, aliases, is_override })
    }
}

impl Period {
    pub(super) fn read(given: &Given) -> Option<Self> {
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
