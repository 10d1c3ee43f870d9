//! What `--vary` turns: a setting, or a key of a definition, and the values that it takes.

use std::str::FromStr;

use itertools::Itertools;

use crate::message::words;
use crate::rules::{Common, Kind, Ruleset, Sources};
use crate::world::Value;

/// The pack of patches that a version is given. It loads last.
const PATCHES: &str = "varied-by-sim";
/// How many steps a range without one of its own is swept in, and searched in.
const SWEPT_STEPS: f64 = 10.0;
const SEARCHED_STEPS: f64 = 1_000.0;

#[derive(Clone)]
pub struct Knob {
    /// `THING.KEY`.
    pub(super) name: String,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Listed(Vec<String>),
    Range(Range),
}

#[derive(Clone)]
struct Range {
    low: f64,
    high: f64,
    step: f64,
    has_own_step: bool,
    /// What follows each number, as in `30s..90s`.
    unit: String,
}

impl FromStr for Knob {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = "write THING.KEY=2,7 or THING.KEY=2..10, with :STEP after a range if you like";
        let (name, values) = text.split_once('=').filter(|it| it.0.contains('.')).ok_or(usage)?;
        let listed: Vec<String> = values.split(',').map(|value| value.trim().to_owned()).collect();
        let values = match values.split_once("..") {
            Some((low, rest)) => Values::Range(Range::parse(low, rest)?),
            None if listed.iter().any(String::is_empty) => return Err(usage.into()),
            None => Values::Listed(listed),
        };
        Ok(Knob { name: name.trim().to_owned(), values })
    }
}

impl Range {
    fn parse(low: &str, rest: &str) -> Result<Self, String> {
        let (high, step) = rest.split_once(':').map_or((rest, None), |it| (it.0, Some(it.1)));
        let ((low, unit), (high, last_unit)) = (quantity(low)?, quantity(high)?);
        let step = step.map(quantity).transpose()?;
        let mut units = [unit, step.map_or("", |step| step.1)].into_iter();
        if units.any(|unit| !unit.is_empty() && unit != last_unit) {
            return Err("give a range and its step in one unit, as in 30s..120s:30s".into());
        }
        if low >= high || step.is_some_and(|step| step.0 <= 0.0) {
            return Err("a range goes upwards, in steps above 0".into());
        }
        let (has_own_step, unit) = (step.is_some(), last_unit.to_owned());
        let range = Range { low, high, step: 0.0, has_own_step, unit };
        Ok(Range { step: step.map_or(range.step_for(SWEPT_STEPS), |step| step.0), ..range })
    }

    /// Whole ends make whole steps, unless they are next to each other.
    fn step_for(&self, steps: f64) -> f64 {
        let step = (self.high - self.low) / steps;
        let is_whole = self.low.fract() == 0.0 && self.high.fract() == 0.0;
        if is_whole && self.high - self.low > 1.0 { step.round().max(1.0) } else { step }
    }
}

/// A number, and the unit after it.
pub(super) fn quantity(text: &str) -> Result<(f64, &str), String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = words::number(number.trim());
    Ok((number.ok_or_else(|| format!("{} is no number", words::quote(text)))?, unit.trim()))
}

impl Knob {
    /// How many values it has. A range includes both its ends.
    pub(super) fn stops(&self) -> usize {
        match &self.values {
            Values::Listed(values) => values.len(),
            Values::Range(Range { low, high, step, .. }) => {
                (((high - low) / step - 1e-9).ceil() as usize).saturating_add(1)
            }
        }
    }

    pub(super) fn value(&self, stop: usize) -> String {
        match &self.values {
            Values::Listed(values) => values[stop].clone(),
            Values::Range(Range { low, high, step, unit, .. }) => {
                let number = (low + step * stop as f64).min(*high);
                format!("{}{unit}", (number * 1e9).round() / 1e9 + 0.0)
            }
        }
    }

    /// With the finer steps that a search can afford.
    pub(super) fn refined(mut self) -> Self {
        if let Values::Range(range @ Range { has_own_step: false, .. }) = &mut self.values {
            range.step = range.step_for(SEARCHED_STEPS);
        }
        self
    }

    /// Changes `sources`, from which `rules` were built, to have one of its values.
    pub(super) fn turn(
        &self,
        rules: &Ruleset,
        sources: &mut Sources,
        stop: usize,
    ) -> Result<(), String> {
        let (setting, value) = (self.name.replacen('.', ":", 1), self.value(stop));
        if rules.packs.settings.contains_key(setting.as_str()) {
            sources.spec.settings.set(&setting, Some(Value::text(value)));
            return Ok(());
        }
        let (kind, id, key) =
            self.find(rules).map_err(|cause| format!("--vary {}: {cause}", self.name))?;
        if !sources.spec.packs.iter().any(|pack| pack == PATCHES) {
            let needed = sources.spec.packs.iter().map(|pack| format!("{pack} = '*'\n")).join("");
            let manifest =
                format!("name = '{PATCHES}'\nversion = '1.0.0'\napi = 1\n[dependencies]\n{needed}");
            sources.files.insert(format!("{PATCHES}/pack.toml"), manifest);
            sources.spec.packs.push(PATCHES.into());
        }
        let (name, cell) = (format!("patch{}", sources.files.len()), value.replace('"', "\"\""));
        let sheet = format!("id,overrides,{key}\n{name},{id},\"{cell}\"\n");
        sources.files.insert(format!("{PATCHES}/{}/{name}.csv", kind.folder()), sheet);
        Ok(())
    }

    pub(super) fn without_row(cause: &str) -> &str {
        let rest = cause.strip_prefix("row ").and_then(|rest| rest.split_once(": "));
        rest.map_or(cause, |(_, rest)| rest)
    }

    /// The definition that it names, and the whole path of its key.
    fn find(&self, rules: &Ruleset) -> Result<(Kind, String, String), String> {
        let (thing, key) = self.name.split_once('.').unwrap_or_default();
        let (folder, name) = thing.split_once('/').map_or((None, thing), |it| (Some(it.0), it.1));
        let kinds = Kind::ALL.into_iter().filter(|it| folder.is_none_or(|own| own == it.folder()));
        let all: Vec<_> =
            kinds.flat_map(|kind| rules.all(kind).map(move |it| (kind, it))).collect();
        let named: Vec<_> =
            all.iter().filter(|(_, it)| it.id.as_str() == name || it.id.bare() == name).collect();
        let keyed: Vec<_> = named
            .iter()
            .filter_map(|&&(kind, it)| Some((kind, it.id.to_string(), path(rules, kind, it, key)?)))
            .collect();
        let settings = rules.packs.settings.keys().filter(|id| id.pack() == thing);
        let mut known: Vec<&str> = settings.map(|id| id.bare()).collect();
        known.extend(named.iter().flat_map(|(_, it)| it.fields.names()));
        match &keyed[..] {
            [one] => Ok(one.clone()),
            [] if named.is_empty() && rules.packs.find(thing).is_none() => {
                let names = all.iter().map(|(_, it)| it.id.bare());
                let hint = words::hint(name, names.chain(rules.packs.in_load_order()));
                Err(format!("there is no definition or pack {}.{hint}", words::quote(thing)))
            }
            [] => {
                let (quoted, hint) = (words::quote(key), words::hint(key, known));
                Err(format!("{thing} has no field, key or setting {quoted}.{hint}"))
            }
            many => {
                let whole =
                    many.iter().map(|(kind, id, _)| format!("{}/{id}.{key}", kind.folder()));
                Err(format!("say which is meant: {}", words::alternatives(whole)))
            }
        }
    }
}

/// A field comes first, then a key of the definition's own, then one of its base stats.
fn path(rules: &Ruleset, kind: Kind, definition: &Common, key: &str) -> Option<String> {
    let keys = rules.keys.iter().filter(|(own, _)| *own == kind).flat_map(|(_, keys)| keys);
    let is_accepted = |key: &str| keys.clone().any(|own| *own == key);
    let field = key.strip_prefix("fields.").unwrap_or(key);
    match key.split('.').next()? {
        _ if definition.fields.get(field).is_some() => Some(format!("fields.{field}")),
        "fields" => None,
        first if is_accepted(first) => Some(key.to_owned()),
        _ => {
            let stat = rules.names.ids(Kind::Stat).find(|id| id.bare() == key);
            stat.filter(|_| is_accepted("stats")).map(|_| format!("stats.{key}"))
        }
    }
}
