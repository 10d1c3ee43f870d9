//! What each function of a ruleset is called with.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::stubs::{Members, Stubs, Type};
use crate::rules::{ArgumentType, CommandDef, Common, Kind, Ruleset};
use crate::world::DefId;

/// A function by its file and its first line.
type Position = (String, usize);

pub struct Hooks(BTreeMap<Position, Vec<Use>>);

/// One function may serve many definitions.
struct Use {
    key: String,
    parameters: Vec<Type>,
}

pub fn fields_of<'a>(defs: impl IntoIterator<Item = &'a Common>) -> Members {
    let names = defs.into_iter().flat_map(|def| def.fields.names());
    names.map(|name| (name.to_owned(), Type::Unknown)).collect()
}

impl Hooks {
    pub fn of(rules: &Ruleset, stubs: &Stubs) -> Self {
        let bare = Stubs::read(|_| Some(Members::new()));
        let mut uses = BTreeMap::<Position, Vec<Use>>::new();
        for script in &rules.scripts {
            let (Some((kind, id)), Some(position)) = (&script.owner, script.start()) else {
                continue;
            };
            let class = Type::Named(CLASSES[*kind as usize]);
            let hook = script.path.iter().fold(class, |outer, key| stubs.under(&outer, key));
            let Some(signature) = stubs.signature(&hook) else { continue };
            let parameters =
                signature.parameters.iter().enumerate().map(|(at, (name, stubbed))| {
                    own_type(rules, &bare, (*kind, id), at, name).unwrap_or_else(|| stubbed.clone())
                });
            let key = script.path.last().cloned().unwrap_or_default();
            uses.entry(position).or_default().push(Use { key, parameters: parameters.collect() });
        }
        Hooks(uses)
    }

    /// Of the function that starts on a line. Among several on one line, its key tells which.
    pub fn parameters(&self, file: &str, line: usize, key: Option<&str>) -> Vec<Type> {
        let uses = self.0.get(&(file.to_owned(), line)).into_iter().flatten();
        let uses = Vec::from_iter(uses.filter(|own| key.is_none_or(|key| own.key == key)));
        let count = uses.iter().map(|own| own.parameters.len()).min().unwrap_or(0);
        let at =
            |at: usize| Type::Union(uses.iter().map(|own| own.parameters[at].clone()).collect());
        (0..count).map(at).collect()
    }
}

/// In the order of `Kind`.
const CLASSES: [&str; Kind::ALL.len()] =
    ["Effect", "Item", "Stat", "Place", "Creature", "Command", "Rule"];

/// Where a definition says more of a parameter than the stubs can.
fn own_type(
    rules: &Ruleset,
    bare: &Stubs,
    (kind, id): (Kind, &DefId),
    position: usize,
    name: &str,
) -> Option<Type> {
    let with_fields = |class| {
        let (noun, members) = bare.members(&Type::Named(class))?;
        let mut members = Members::clone(members.first()?);
        members.extend(fields_of(rules.common(kind, id.as_str())));
        Some(Type::Shape(noun, members.into()))
    };
    match (kind, position, name) {
        (Kind::Effect, 0, "effect" | "owner") => with_fields("EffectInstance"),
        (Kind::Item, 0, "item" | "owner") => with_fields("ItemInstance"),
        (Kind::Effect, 1, "target" | "bearer") => {
            let bearers = rules.effects.get(id)?.bearers.iter().map(|bearer| match *bearer {
                "character" => Type::Named("Character"),
                "item" => Type::Named("ItemInstance"),
                "place" => Type::Named("PlaceInstance"),
                _ => Type::Named("World"),
            });
            Some(Type::Union(bearers.collect()))
        }
        (Kind::Command, 1, "args") => rules.commands.get(id).map(arguments),
        _ => None,
    }
}

fn arguments(command: &CommandDef) -> Type {
    let members = command.args.iter().map(|argument| {
        let own = match argument.kind {
            ArgumentType::Character => Type::Named("Character"),
            ArgumentType::Characters => Type::List(Type::Named("Character").into()),
            ArgumentType::Bearers => Type::List(Type::Named("Bearer").into()),
            ArgumentType::Item => Type::Named("ItemInstance"),
            ArgumentType::Instance => Type::Named("EffectInstance"),
            ArgumentType::Player => Type::Named("Player"),
            ArgumentType::Person => Type::Named("Person"),
            ArgumentType::Definition(_) => Type::Named("Definition"),
            _ => Type::Unknown,
        };
        (argument.name.clone(), own)
    });
    Type::Shape("args", Rc::new(members.collect()))
}
