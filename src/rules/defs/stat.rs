use super::super::reader::{Given, Reader};
use super::{Common, Pool};
use crate::rules::{Kind, Script};
use crate::world::stats::Operation;
use crate::world::{Data, DefId};

#[derive(Clone, Debug)]
pub struct StatDef {
    pub common: Common,
    pub default: f64,
    /// Its own, and those that extensions add.
    pub formulas: Vec<Script>,
    /// Groups, and other stats, whose modifiers count for this stat too.
    groups: Vec<String>,
    /// Whether bonuses of a type add up. `default` speaks for the types not named.
    stacking: Vec<(String, bool)>,
    pub excludes: Option<Script>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub whole: bool,
    pub pool: Option<Pool>,
}

impl StatDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let rules = [("add", true), ("highest", false)];
        StatDef {
            pool: reader.one("pool", |given| Pool::read(given, &common)),
            common,
            default: reader.one("default", Given::number).unwrap_or(0.0),
            formulas: reader.all("formula").iter().filter_map(Given::script).collect(),
            groups: reader.list("groups", stat_or_group),
            stacking: reader
                .entries("stacking", |name, given| Some((name.to_owned(), given.word(&rules)?))),
            excludes: reader.one("excludes", Given::script),
            min: reader.one("min", Given::number),
            max: reader.one("max", Given::number),
            whole: reader.flag("whole"),
        }
    }

    /// Whether a modifier aimed at this stat id or group counts here.
    pub fn takes(&self, aim: &str) -> bool {
        self.common.id.as_str() == aim || self.groups.iter().any(|group| group == aim)
    }

    /// The stat that says how much this pool holds.
    pub fn size(&self) -> Option<&DefId> {
        self.pool.as_ref()?.size.as_ref()
    }

    pub fn stacks(&self, bonus_type: &str) -> bool {
        let rule =
            |wanted| self.stacking.iter().rfind(|(name, _)| name == wanted).map(|(_, adds)| *adds);
        rule(bonus_type).or_else(|| rule("default")).unwrap_or(false)
    }
}

fn stat_or_group(given: &Given) -> Option<String> {
    let name = given.text()?;
    if given.context.names.is_group(&name) && given.find(Kind::Stat, &name).is_none() {
        return Some(name);
    }
    given.reference(Kind::Stat).map(ToString::to_string)
}

/// Base stats by id, from `stats = { name = number }`.
pub(super) fn read_base_stats(reader: &mut Reader) -> Data {
    reader.entries("stats", |name, given| {
        let stat = given.resolve(Kind::Stat, name)?;
        Some((stat.0.clone(), crate::world::Value::Number(given.number()?)))
    })
}

#[derive(Clone, Debug)]
pub struct Modifier {
    /// A stat's id or a group.
    pub stat: String,
    pub operation: Operation,
    pub amount: Amount,
    pub bonus_type: Option<String>,
    pub round_to: Option<u32>,
    /// On an item's effect: it counts for whoever has the item equipped, not for the item.
    pub wearer: bool,
}

#[derive(Clone, Debug)]
pub enum Amount {
    Fixed(f64),
    Computed(Script),
}

impl Modifier {
    pub(super) fn read(given: &Given) -> Option<Self> {
        let mut reader = given.table()?;
        let stat = reader.required("stat", stat_or_group);
        let mut amounts: Vec<_> = Operation::ALL
            .into_iter()
            .filter_map(|operation| {
                reader.one(operation.key(), |given| Some((operation, Amount::read(given))))
            })
            .collect();
        let bonus_type = reader.one("type", Given::text);
        let (round_to, wearer) = (reader.one("round_to", Given::count), reader.flag("wearer"));
        reader.finish();
        if amounts.len() != 1 {
            given.report("a modifier has exactly one of add, multiply, at_least and at_most");
        }
        let (operation, amount) = amounts.pop()?;
        Some(Modifier { stat: stat?, operation, amount: amount?, bonus_type, round_to, wearer })
    }
}

impl Amount {
    pub(super) fn read(given: &Given) -> Option<Self> {
        if given.value.is_function() {
            given.script().map(Amount::Computed)
        } else {
            given.number().map(Amount::Fixed)
        }
    }
}
