//! Mistakes inside functions, which loading cannot see. Nothing here is sure enough to stop a
//! pack, so all that it finds are warnings.

mod events;
mod facts;
mod hooks;
mod judge;
mod stubs;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use events::Events;
use facts::Facts;
use full_moon::LuaVersion;
use full_moon::ast::Ast;
use hooks::Hooks;
use stubs::Stubs;
use walk::Walk;

use crate::message::Problem;
use crate::rules::{Kind, Ruleset};
use crate::tools::locale::{clashing_verbs, literals};

/// The parser takes far more of it for each level of nesting than Luau does.
const STACK_BYTES: usize = 512 << 20;

/// For rulesets that load. An event counts as sent if any of them sends it.
pub fn warnings(rulesets: &[&Ruleset]) -> Result<BTreeSet<Problem>, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let started = thread.spawn_scoped(scope, || find(rulesets));
        let started = started.map_err(|error| format!("cannot start a thread: {error}"))?;
        started
            .join()
            .map_err(|_| "the host failed while reading the scripts: please report it".into())
    })
}

fn find(rulesets: &[&Ruleset]) -> BTreeSet<Problem> {
    let (mut warnings, mut events, mut trees) =
        (BTreeSet::new(), Events::default(), BTreeMap::new());
    for rules in rulesets {
        let facts = facts_of(rules, &mut trees);
        warnings.extend(rules.warnings.iter().cloned().chain(judge::warnings(rules, &facts)));
        events.note(rules, &facts);
    }
    warnings.extend(events.warnings());
    warnings.extend(untranslatable(rulesets));
    warnings
}

fn untranslatable(rulesets: &[&Ruleset]) -> Vec<Problem> {
    let cause = "this text is joined from pieces, so it cannot be translated. Write one template with {values}";
    let all = rulesets.iter().map(|rules| &*rules.sources);
    let scripts = all.flat_map(|it| &it.files).filter(|(file, _)| file.ends_with(".lua"));
    let joins = BTreeMap::from_iter(scripts).into_iter().flat_map(|(file, source)| {
        let lines = literals::in_script(source).joins.into_iter();
        lines.map(move |line| Problem::new(file, Some(line), cause).quoting(source))
    });
    let clashes = rulesets.iter().flat_map(|rules| clashing_verbs(rules));
    joins.chain(clashes).take(crate::limits::PROBLEMS_PER_LOAD).collect()
}

fn facts_of<'a>(
    rules: &'a Ruleset,
    trees: &mut BTreeMap<&'a str, Option<Ast>>,
) -> BTreeMap<&'a str, Facts> {
    let stubs = Stubs::read(|class| match class {
        "EffectInstance" => Some(hooks::fields_of(rules.all(Kind::Effect))),
        "ItemInstance" => Some(hooks::fields_of(rules.all(Kind::Item))),
        _ => None,
    });
    let (hooks, mut all) = (Hooks::of(rules, &stubs), BTreeMap::new());
    for (file, source) in &rules.sources.files {
        let folder = file.split('/').nth(1).unwrap_or_default();
        if !file.ends_with(".lua") || (folder != "lib" && Kind::of_folder(folder).is_none()) {
            continue;
        }
        let parse = || full_moon::parse_fallible(source, LuaVersion::luau()).into_result().ok();
        if let Some(tree) = trees.entry(file).or_insert_with(parse) {
            Walk::new(file, &stubs, &hooks, all.entry(file.as_str()).or_default())
                .block(tree.nodes());
        }
    }
    all
}
