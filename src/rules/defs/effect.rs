use super::super::reader::{Given, Reader};
use super::{CommandDef, Common, Hook, Modifier, Selector, Versioning};
use crate::message::words;
use crate::rules::{Kind, Script};
use crate::world::{DefId, Duration, Millis};

#[derive(Debug)]
pub struct EffectDef {
    pub common: Common,
    pub duration: Duration,
    pub every: Option<Millis>,
    pub stacking: Stacking,
    pub strongest_by: Option<String>,
    pub max_stacks: Option<u32>,
    pub modifiers: Vec<Modifier>,
    pub implies: Vec<Implication>,
    pub immune: Vec<Selector>,
    pub cured_by: Vec<Selector>,
    blocks: Vec<String>,
    allows: Vec<String>,
    pub outlasts_death: bool,
    pub versioning: Versioning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    Independent,
    Refresh,
    Extend,
    Strongest,
    Ignore,
}

const STACKING: [(&str, Stacking); 5] = [
    ("independent", Stacking::Independent),
    ("refresh", Stacking::Refresh),
    ("extend", Stacking::Extend),
    ("strongest", Stacking::Strongest),
    ("ignore", Stacking::Ignore),
];

#[derive(Debug)]
pub struct Implication {
    pub effect: DefId,
    pub when: Option<Script>,
}

impl EffectDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let stacking =
            reader.one("stacking", |given| given.word(&STACKING)).unwrap_or(Stacking::Independent);
        let strongest_by = reader.one("strongest_by", |given| {
            let field = given.text()?;
            let numbers = common.fields.iter().filter(|(_, value)| value.as_number().is_some());
            let numbers: Vec<&str> = numbers.map(|(name, _)| name).collect();
            if !numbers.contains(&field.as_str()) {
                given.report(format!(
                    "strongest_by must name a number in fields.{}",
                    words::hint(&field, numbers)
                ));
            }
            Some(field)
        });
        EffectDef {
            duration: reader.one("duration", read_duration).unwrap_or(Duration::Forever),
            every: reader
                .one("every", |given| given.checked(Duration::parse_clock(&given.text()?))),
            stacking,
            strongest_by,
            max_stacks: reader.one("max_stacks", Given::count),
            modifiers: reader.list("modifiers", Modifier::read),
            implies: reader.list("implies", Implication::read),
            immune: Selector::list(reader, "immune", Kind::Effect),
            cured_by: Selector::list(reader, "cured_by", Kind::Item),
            blocks: reader.list("blocks", Given::text),
            allows: reader.list("allows", Given::text),
            outlasts_death: reader.flag("outlasts_death"),
            versioning: Versioning::read(reader),
            common,
        }
    }

    /// Whether it ticks with its bearer, rather than on its own period or not at all.
    pub fn ticks_with_bearer(&self) -> bool {
        self.every.is_none() && !self.common.hooks.get(Hook::Tick).is_empty()
    }

    /// How many a bearer can have, if there is a bound.
    pub fn most_instances(&self) -> Option<usize> {
        match self.stacking {
            Stacking::Refresh | Stacking::Extend | Stacking::Ignore => Some(1),
            Stacking::Independent | Stacking::Strongest => {
                self.max_stacks.map(|most| most as usize)
            }
        }
    }

    pub fn blocks_command(&self, command: &CommandDef) -> bool {
        self.blocks_any(&[&command.kind, command.common.id.bare(), command.common.id.as_str()])
    }

    /// Whether it blocks something that goes by these names.
    pub fn blocks_any(&self, names: &[&str]) -> bool {
        let lists = |list: &[String]| {
            list.iter().any(|word| word == "all" || names.contains(&word.as_str()))
        };
        lists(&self.blocks) && !lists(&self.allows)
    }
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
    fn read(given: &Given) -> Option<Self> {
        if given.value.is_string() {
            return Some(Implication {
                effect: given.reference(Kind::Effect)?.clone(),
                when: None,
            });
        }
        let mut reader = given.table()?;
        let effect = reader.required("effect", |given| given.reference(Kind::Effect));
        let when = reader.one("when", Given::script);
        reader.finish();
        Some(Implication { effect: effect?.clone(), when })
    }
}
