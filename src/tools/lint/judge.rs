//! From the facts of one world's scripts to warnings.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::{Argument, Facts, Word};
use crate::limits;
use crate::message::template::placeholders;
use crate::message::{Problem, words};
use crate::rules::{Kind, Ruleset, Written, pack_of};

/// The classes that refuse a member which they do not have, and what each is called.
const HANDLES: [(&str, &str); 9] = [
    ("Character", "a character"),
    ("ItemInstance", "this item"),
    ("EffectInstance", "this effect"),
    ("PlaceInstance", "a place"),
    ("World", "the world"),
    ("Player", "a player"),
    ("Encounter", "an encounter"),
    ("Context", "ctx"),
    ("Game", "game"),
];

struct Judge<'a> {
    rules: &'a Ruleset,
    /// Any script may add one of these keys to a plain table.
    assigned: BTreeSet<&'a str>,
    /// A call of one of these may not be the API's.
    own_methods: BTreeSet<&'a str>,
}

type Finding<'a> = (&'a Word, String);

fn did_you_mean<S: AsRef<str>>(name: &str, choices: impl IntoIterator<Item = S>) -> String {
    let near = words::nearest(name, choices);
    near.map(|near| format!(" Did you mean {}?", near.as_ref())).unwrap_or_default()
}

pub fn warnings(rules: &Ruleset, files: &BTreeMap<&str, Facts>) -> Vec<Problem> {
    let all = |names: fn(&Facts) -> &BTreeSet<String>| {
        files.values().flat_map(names).map(String::as_str).collect()
    };
    let judge =
        Judge { rules, assigned: all(|it| &it.assigned), own_methods: all(|it| &it.own_methods) };
    let found = files.iter().flat_map(|(&file, facts)| {
        let pack = pack_of(file);
        let calls = facts.calls.iter().filter(|(name, _)| !judge.own_methods.contains(&**name));
        let findings = (judge.members(facts))
            .chain(judge.globals(pack, facts))
            .chain(judge.settings(pack, facts))
            .chain(judge.standard(pack, facts))
            .chain(
                facts
                    .dotted
                    .iter()
                    .map(|it| (it, format!("call {} with a colon, not a dot", it.text))),
            )
            .chain(
                facts.named.iter().flat_map(|(kind, it)| Some((it, judge.named(*kind, &it.text)?))),
            )
            .chain(calls.flat_map(|(name, arguments)| judge.call(name, arguments)));
        findings.map(move |(word, cause)| {
            Problem::at_offset(file, &rules.sources.files[file], word.offset, cause)
        })
    });
    found.chain(slips_from_models(rules)).take(limits::PROBLEMS_PER_LOAD).collect()
}

/// A field that is one slip from its model's leaves that one as it was.
fn slips_from_models(rules: &Ruleset) -> impl Iterator<Item = Problem> {
    rules.written.iter().filter_map(|Written { kind, id, file, model, .. }| {
        let model = rules.names.find(*kind, model.as_ref()?, id.pack())?;
        let (own, model) =
            (rules.common(*kind, id.as_str())?, rules.common(*kind, model.as_str())?);
        let mut new = own.fields.names().filter(|name| model.fields.get(name).is_none());
        let is_slip =
            |name: &str, other: &str| name.len() > 3 && strsim::osa_distance(name, other) == 1;
        let (name, meant) =
            new.find_map(|name| Some((name, model.fields.names().find(|it| is_slip(name, it))?)))?;
        Some(Problem::new(
            &**file,
            None,
            format!("{id} has the field {name}, and its model has {meant}"),
        ))
    })
}

impl Judge<'_> {
    fn members<'f>(&self, facts: &'f Facts) -> impl Iterator<Item = Finding<'f>> {
        facts.missing.iter().filter_map(|(name, class, members)| {
            let noun = match HANDLES.iter().find(|(own, _)| own == class) {
                Some((_, noun)) => noun,
                None if self.assigned.contains(&*name.text) => return None,
                None => class,
            };
            let hint = did_you_mean(&name.text, members.iter().flat_map(|members| members.keys()));
            Some((name, format!("{noun} has no {}.{hint}", words::quote(&name.text))))
        })
    }

    fn globals<'f>(&self, pack: &str, facts: &'f Facts) -> impl Iterator<Item = Finding<'f>> {
        let known = self.rules.sandbox.names_in(pack, None);
        let read = facts.globals.iter().filter(|it| !facts.assigned.contains(&it.text));
        read.filter(|_| !facts.has_unseen_names).filter_map(move |name| {
            let hint = (!known.contains(&name.text)).then(|| did_you_mean(&name.text, &known))?;
            Some((name, format!("nothing is called {} here.{hint}", words::quote(&name.text))))
        })
    }

    fn settings<'f>(&self, pack: &str, facts: &'f Facts) -> impl Iterator<Item = Finding<'f>> {
        let fault = |name: &Word| self.rules.packs.setting(pack, &name.text).err();
        facts.settings.iter().filter_map(move |name| Some((name, fault(name)?.to_string())))
    }

    fn standard<'f>(&self, pack: &str, facts: &'f Facts) -> impl Iterator<Item = Finding<'f>> {
        let used = facts.standard.iter().filter(|(library, _)| !facts.assigned.contains(*library));
        used.filter_map(move |(library, name)| {
            let known = self.rules.sandbox.names_in(pack, Some(library));
            let hint = (!known.contains(&name.text)).then(|| did_you_mean(&name.text, &known))?;
            Some((name, format!("{library} has no {}.{hint}", words::quote(&name.text))))
        })
    }

    /// A whole id may be of a pack that this world lacks.
    fn named(&self, kind: Kind, name: &str) -> Option<String> {
        let all = || self.rules.names.ids(kind).map(|id| id.bare());
        let is_alias = self.rules.all(kind).any(|it| it.aliases.iter().any(|own| own == name));
        let is_known = name.contains(':') || is_alias || all().any(|own| own == name);
        let hint = (!is_known).then(|| did_you_mean(name, all()))?;
        Some(format!("there is no {} {}.{hint}", kind.noun(), words::quote(name)))
    }

    fn call<'f>(&self, name: &str, arguments: &'f [Argument]) -> Option<Finding<'f>> {
        let [Argument::Text(text), rest @ ..] = arguments else { return None };
        let cause = match name {
            "reply" | "tell" | "announce" | "text" | "refuse" => {
                self.template(&text.text, rest.first())
            }
            "set_timer" => self.timer(&text.text),
            "call" => self.named(Kind::Command, &text.text),
            _ => None,
        };
        cause.map(|cause| (text, cause))
    }

    fn template(&self, template: &str, values: Option<&Argument>) -> Option<String> {
        let given: Vec<&str> = match values {
            None => Vec::new(),
            Some(Argument::Table(keys)) => keys.iter().map(String::as_str).collect(),
            Some(Argument::Arguments(members)) => {
                members.iter().flat_map(|it| it.keys()).map(String::as_str).collect()
            }
            Some(_) => return None,
        };
        let may_be_added = |name: &str| {
            matches!(values, Some(Argument::Arguments(_))) && self.assigned.contains(name)
        };
        let name =
            placeholders(template).find(|name| !given.contains(name) && !may_be_added(name))?;
        Some(format!(
            "the template is never given a value for {{{name}}}.{}",
            did_you_mean(name, given)
        ))
    }

    fn timer(&self, name: &str) -> Option<String> {
        let ids = self.rules.all_timers().flat_map(|timer| timer.aliases.iter().chain([&timer.id]));
        let known = Vec::from_iter(ids.filter_map(|id| id.bare().rsplit('/').next()));
        let hint = (!known.contains(&name)).then(|| did_you_mean(name, &known))?;
        Some(format!("nothing handles the timer {}.{hint}", words::quote(name)))
    }
}
