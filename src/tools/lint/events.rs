//! Events that are waited for and never sent. Packs meet by events without depending on each
//! other, so this takes all that are installed.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::{Argument, Facts};
use crate::message::{Problem, words};
use crate::rules::{Ruleset, pack_of};

/// Each event with the places that name it. Their causes are yet to be written.
type Mentions = BTreeMap<String, BTreeSet<Problem>>;

#[derive(Default)]
pub struct Events {
    sent: Mentions,
    awaited: Mentions,
    /// Each pack, with whether all that it sends is written out in quotes.
    packs: BTreeMap<String, bool>,
}

impl Events {
    pub fn note(&mut self, rules: &Ruleset, files: &BTreeMap<&str, Facts>) {
        for pack in rules.packs.in_load_order() {
            self.packs.entry(pack.to_owned()).or_insert(true);
        }
        for (&file, facts) in files {
            for (_, arguments) in facts.calls.iter().filter(|(name, _)| name == "emit") {
                let Some(Argument::Text(event)) = arguments.first() else {
                    self.packs.insert(pack_of(file).to_owned(), false);
                    continue;
                };
                let at = Problem::at_offset(file, &rules.sources.files[file], event.offset, "");
                self.sent.entry(event.text.clone()).or_default().insert(at);
            }
        }
        for event in &rules.events_awaited {
            self.awaited.entry(event.word.clone()).or_default().insert(event.problem(rules, ""));
        }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let (sent, awaited) = (&self.sent, &self.awaited);
        let unsent = awaited.iter().filter(|(event, _)| !sent.contains_key(*event));
        let unsent = unsent.filter_map(|(event, places)| {
            let is_plain = match event.split_once(':') {
                Some((pack, _)) => self.packs.get(pack) == Some(&true),
                None => self.packs.values().all(|&is_plain| is_plain),
            };
            let hint = slip_for(event, sent).or(is_plain.then(String::new))?;
            Some((places, format!("nobody sends the event {}.{hint}", words::quote(event))))
        });
        // To send what nobody hears is how a pack invites others, so only a likely slip is told.
        let unheard = sent.iter().filter(|(event, _)| !awaited.contains_key(*event));
        let unheard = unheard.filter_map(|(event, places)| {
            let hint = slip_for(event, awaited)?;
            Some((places, format!("nobody handles the event {}.{hint}", words::quote(event))))
        });
        let each = unsent.chain(unheard).flat_map(|(places, cause)| {
            places.iter().map(move |at| Problem { cause: at.cause.clone() + &cause, ..at.clone() })
        });
        each.collect()
    }
}

fn slip_for(event: &str, others: &Mentions) -> Option<String> {
    let is_near = |other: &&String| {
        strsim::osa_distance(event, other) == 1
            || other.split_once(':').is_some_and(|it| it.1 == event)
    };
    others.keys().find(is_near).map(|other| format!(" Did you mean {other}?"))
}
