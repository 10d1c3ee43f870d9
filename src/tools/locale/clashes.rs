//! Translated verbs that another command of the same world has too.

use std::collections::BTreeMap;

use crate::message::{Problem, Translator, WordRole, catalogue, words};
use crate::rules::{Ruleset, catalogues};

pub fn clashing_verbs(rules: &Ruleset) -> Vec<Problem> {
    let commands = rules.commands.values().filter(|it| !it.is_shadowed && !it.common.gives_way);
    let verbs = Vec::from_iter(commands.map(|command| command.verb()));
    let mut clashes = Vec::new();
    for translator in rules.translations.all() {
        let mut owners = BTreeMap::from_iter(verbs.iter().map(|&verb| (words::fold(verb), verb)));
        for &verb in &verbs {
            for spelling in translator.spellings(WordRole::Verb, verb) {
                let owner = *owners.entry(words::fold(spelling)).or_insert(verb);
                if owner != verb {
                    let cause = format!("/{spelling} cannot stand for /{verb}: it means /{owner}");
                    clashes.extend(at_entry(rules, translator, verb, cause));
                }
            }
        }
    }
    clashes
}

fn at_entry(
    rules: &Ruleset,
    translator: &Translator,
    verb: &str,
    cause: String,
) -> Option<Problem> {
    let all = rules.packs.in_load_order().flat_map(|it| catalogues::of_pack(&rules.sources, it));
    let own = all.flatten().filter(|it| it.language.covers(translator.language()));
    let places = own.filter_map(|file| {
        let mut entries = catalogue::salvage(file.path, file.text).0.into_iter();
        let (line, _) =
            entries.find(|(_, it)| it.msgid == verb && WordRole::of(it) == Some(WordRole::Verb))?;
        Some((file.path, line))
    });
    places.last().map(|(path, line)| Problem::new(path, Some(line), cause))
}
