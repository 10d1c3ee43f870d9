use super::super::reader::{Given, Reader};
use super::occasion::read_events;
use super::{CommandDef, Common, Hook, Modifier, Occasion, Selector, TimerDef, Versioning};
use crate::message::words;
use crate::rules::{Kind, Script};
use crate::world::{Bearer, DefId, Duration, Effect, Key, Millis};

#[derive(Clone, Debug)]
pub struct EffectDef {
    pub common: Common,
    /// The kinds of thing that it can land on.
    pub bearers: Vec<&'static str>,
    pub duration: Duration,
    pub ends_on: Vec<Occasion>,
    pub every: Option<Millis>,
    pub speed: Option<Script>,
    pub priority: f64,
    pub stacking: Stacking,
    pub strongest_by: Option<String>,
    pub add_by: Option<String>,
    pub per_source: bool,
    pub max_stacks: Option<u32>,
    pub modifiers: Vec<Modifier>,
    pub implies: Vec<Implication>,
    pub aura: Option<Implication>,
    pub suppresses: Vec<Selector>,
    pub pauses: Vec<Selector>,
    pub opposes: Vec<Selector>,
    pub immune: Vec<Selector>,
    pub cured_by: Vec<Selector>,
    pub blocks: Vec<String>,
    allows: Vec<String>,
    pub outlasts_death: bool,
    pub secret: bool,
    pub timers: Vec<TimerDef>,
    pub events: Vec<(String, Script)>,
    pub versioning: Versioning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    Independent,
    Refresh,
    Extend,
    Add,
    Strongest,
    Ignore,
}

const BEARERS: [&str; 4] = ["character", "item", "place", "world"];

const STACKING: [(&str, Stacking); 6] = [
    ("independent", Stacking::Independent),
    ("refresh", Stacking::Refresh),
    ("extend", Stacking::Extend),
    ("add", Stacking::Add),
    ("strongest", Stacking::Strongest),
    ("ignore", Stacking::Ignore),
];

/// An effect that another brings along: to its own bearer, or as an aura to others.
#[derive(Clone, Debug)]
pub struct Implication {
    pub effect: DefId,
    pub when: Option<Script>,
}

impl EffectDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let stacking =
            reader.one("stacking", |given| given.word(&STACKING)).unwrap_or(Stacking::Independent);
        let mut field = |key| reader.one(key, |given| read_number_field(given, &common));
        let (strongest_by, add_by) = (field("strongest_by"), field("add_by"));
        if stacking == Stacking::Add && add_by.is_none() {
            reader.whole.report("stacking = \"add\" needs add_by, the field that adds up");
        }
        let every =
            reader.one("every", |given| given.checked(Duration::parse_clock(&given.text()?)));
        let speed = reader.one("speed", |given| {
            if every.is_none() {
                given.report("speed divides every, so this effect needs that key too");
            }
            given.script()
        });
        let mut selectors =
            |key| reader.list(key, |given| Selector::read_strictly(given, Kind::Effect));
        let (suppresses, pauses, opposes) =
            (selectors("suppresses"), selectors("pauses"), selectors("opposes"));
        let timer_ids =
            |name: &str| common.ids().map(|id| EffectDef::timer_id(&id, name)).collect();
        let bearers = reader.list("bearers", |given| given.word(&BEARERS.map(|kind| (kind, kind))));
        EffectDef {
            bearers: if bearers.is_empty() { BEARERS.into() } else { bearers },
            duration: reader.one("duration", read_duration).unwrap_or(Duration::Forever),
            ends_on: reader.list("ends_on", |given| Occasion::read(given, true)),
            every,
            speed,
            priority: reader.one("priority", Given::number).unwrap_or(0.0),
            stacking,
            strongest_by,
            add_by,
            per_source: reader.flag("per_source"),
            max_stacks: reader.one("max_stacks", Given::count),
            modifiers: reader.list("modifiers", Modifier::read),
            implies: reader.list("implies", |given| Implication::read(given, "when")),
            aura: reader.one("aura", |given| match given.value.as_boolean() {
                Some(false) => None,
                _ => Implication::read(given, "to"),
            }),
            suppresses,
            pauses,
            opposes,
            immune: Selector::list(reader, "immune", Kind::Effect),
            cured_by: Selector::list(reader, "cured_by", Kind::Item),
            blocks: reader.list("blocks", Given::text),
            allows: reader.list("allows", Given::text),
            outlasts_death: reader.flag("outlasts_death"),
            secret: reader.flag("secret"),
            timers: TimerDef::read_all(reader, timer_ids),
            events: read_events(reader),
            versioning: Versioning::read(reader),
            common,
        }
    }

    pub fn fits(&self, bearer: Bearer) -> bool {
        self.bearers.contains(&Key::from(bearer).noun())
    }

    /// Whether it ticks with its bearer, rather than on its own period or not at all.
    pub fn ticks_with_bearer(&self) -> bool {
        self.every.is_none() && !self.common.hooks.get(Hook::Tick).is_empty()
    }

    /// Whether any other instance falls under one stacking policy with one of its own.
    pub fn stack_together(&self, other: &Effect, own: &Effect) -> bool {
        own.is_same_kind(other) && (!self.per_source || own.source == other.source)
    }

    /// An instance's field, if that is a number.
    pub fn number(&self, effect: &Effect, field: &str) -> Option<f64> {
        effect.fields.get(field).or(self.common.fields.get(field))?.as_number()
    }

    pub fn timer_id(effect: &DefId, name: &str) -> DefId {
        DefId(format!("{effect}/{name}").into())
    }

    /// Whether the other does nothing while this one counts.
    pub fn silences(&self, other: &EffectDef) -> bool {
        Selector::any_matches(&self.suppresses, &other.common) || self.stops_time_of(other)
    }

    pub fn stops_time_of(&self, other: &EffectDef) -> bool {
        Selector::any_matches(&self.pauses, &other.common)
    }

    pub fn is_opposite_of(&self, other: &EffectDef) -> bool {
        Selector::any_matches(&self.opposes, &other.common)
            || Selector::any_matches(&other.opposes, &self.common)
    }

    pub fn handlers_of<'a>(&'a self, event: &'a str) -> impl Iterator<Item = &'a Script> {
        self.events.iter().filter(move |(name, _)| name == event).map(|(_, script)| script)
    }

    pub fn prevents_acting(&self) -> bool {
        self.blocks_any(&["action"])
    }

    /// How many a bearer can have, or have from each source, if there is a bound.
    pub fn most_instances(&self) -> Option<usize> {
        match self.stacking {
            Stacking::Refresh | Stacking::Extend | Stacking::Add | Stacking::Ignore => Some(1),
            Stacking::Independent | Stacking::Strongest => {
                self.max_stacks.map(|most| most as usize)
            }
        }
    }

    pub fn blocks_command(&self, command: &CommandDef) -> bool {
        self.blocks_any(&command.names())
    }

    /// Whether it blocks something that goes by these names.
    pub fn blocks_any(&self, names: &[&str]) -> bool {
        let lists = |list: &[String]| {
            list.iter().any(|word| word == "all" || names.contains(&word.as_str()))
        };
        lists(&self.blocks) && !lists(&self.allows)
    }
}

fn read_number_field(given: &Given, common: &Common) -> Option<String> {
    let field = given.text()?;
    let numbers = common.fields.iter().filter(|(_, value)| value.as_number().is_some());
    let numbers: Vec<&str> = numbers.map(|(name, _)| name).collect();
    if !numbers.contains(&field.as_str()) {
        let hint = words::hint(&field, numbers);
        given.report(format!("{} must name a number in fields.{hint}", given.key()));
    }
    Some(field)
}

fn read_duration(given: &Given) -> Option<Duration> {
    match given.checked(given.text()?.parse())? {
        Duration::Until(_, name) if name != "source" && name != "target" => {
            given.report("in a definition, a duration lasts until a turn of source or of target");
            None
        }
        duration => Some(duration),
    }
}

impl Implication {
    fn read(given: &Given, condition: &'static str) -> Option<Self> {
        if given.value.is_string() {
            return Some(Implication {
                effect: given.reference(Kind::Effect)?.clone(),
                when: None,
            });
        }
        let mut reader = given.table()?;
        let effect = reader.required("effect", |given| given.reference(Kind::Effect));
        let when = reader.one(condition, Given::script);
        reader.finish();
        Some(Implication { effect: effect?.clone(), when })
    }
}
