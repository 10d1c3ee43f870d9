//! Reading the hooks that are written as tables, and telling what they want.

use super::super::reader::{Given, Reader};
use super::{CommandDef, Common};
use crate::message::words;
use crate::rules::Kind;
use crate::rules::declared::{DeclaredHit, Effects, HitAmount, Interest, Selector};
use crate::world::Data;

/// What a hook is called for, which decides the keys that it can have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Effect,
    Hit,
    Change,
    Digest,
    Command,
}

impl Interest {
    pub(super) fn read(reader: &mut Reader, topic: Topic) -> Self {
        let mut interest = Interest::default();
        if topic == Topic::Digest {
            interest.when_sent = reader.flag("when_sent");
            return interest;
        }
        if topic == Topic::Command {
            interest.commands = reader.list("commands", |given| {
                Selector::read_strictly(given, Kind::Command).map(|selector| selector.word)
            });
            if interest.commands.is_empty() {
                reader.whole.report("on_command is a function, or has a list of commands");
            }
            return interest;
        }
        let effects = reader.one("effects", |given| Effects::read(given, topic));
        interest.effects = effects.unwrap_or_default();
        if topic == Topic::Change {
            interest.hp_at_most = reader.one("hp_at_most", Given::number);
        }
        interest
    }

    pub fn wants_effect(&self, def: &Common) -> bool {
        self.wants_hit(true, || Some(def))
    }

    pub fn wants_hit<'a>(
        &self,
        is_from_effect: bool,
        dealer: impl FnOnce() -> Option<&'a Common>,
    ) -> bool {
        match &self.effects {
            Effects::Any => true,
            Effects::None => !is_from_effect,
            Effects::Matching(selectors) => {
                dealer().is_some_and(|def| selectors.iter().any(|selector| selector.matches(def)))
            }
        }
    }

    pub fn names_command(&self, command: &CommandDef) -> bool {
        let is_meant = |word: &String| {
            command.names().contains(&word.as_str()) || command.common.has_tag(word)
        };
        self.commands.iter().any(is_meant)
    }

    pub fn wants_change(&self, from: i64, to: i64) -> bool {
        self.hp_at_most.is_none_or(|most| from.min(to) as f64 <= most)
    }
}

impl Effects {
    fn read(given: &Given, topic: Topic) -> Option<Self> {
        if given.value.as_boolean() == Some(false) && topic != Topic::Effect {
            return Some(Effects::None);
        }
        let selectors = given.elements();
        if given.value.as_table().is_some_and(|list| list.is_empty()) {
            given.report("effects is empty, so this hook would never run");
        }
        let selectors = selectors.iter().filter_map(|given| Selector::read(given, Kind::Effect));
        Some(Effects::Matching(selectors.collect()))
    }
}

impl DeclaredHit {
    pub(super) fn read(reader: &mut Reader, fields: &Data) -> Option<Self> {
        let mut given = [("damage", false), ("heal", true)].map(|(key, heals)| {
            reader.one(key, |given| Some((heals, HitAmount::read(given, fields))))
        });
        if given.iter().flatten().count() != 1 {
            reader.whole.report("on_tick is a function, or has exactly one of damage and heal");
        }
        let (heals, amount) = given.iter_mut().find_map(Option::take)?;
        Some(DeclaredHit { heals, amount: amount?, line: reader.whole.line() })
    }
}

impl HitAmount {
    fn read(given: &Given, fields: &Data) -> Option<Self> {
        if given.value.is_string() {
            // Its value is checked at each tick, since a patch or an instance may have another.
            let name = given.text()?;
            if fields.get(&name).is_none() {
                let (quoted, hint) = (words::quote(&name), words::hint(&name, fields.names()));
                given.report(format!(
                    "{quoted} is no field of this effect, and anything but a field or a number needs a function.{hint}"
                ));
            }
            return Some(HitAmount::Field(name));
        }
        match given.number()? {
            amount if amount < 0.0 => given.mismatch("0 or more"),
            amount => Some(HitAmount::Fixed(amount)),
        }
    }
}
