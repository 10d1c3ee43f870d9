use super::super::reader::{Given, Reader};
use super::Common;
use crate::limits;
use crate::rules::{Kind, Script};
use crate::world::{Value, WorldKind};

#[derive(Debug)]
pub struct CommandDef {
    pub common: Common,
    pub args: Vec<Argument>,
    pub who: Who,
    /// What an effect's `blocks` and `allows` call it.
    pub kind: String,
    /// The states in which it is allowed all the same.
    pub despite: Vec<Hindrance>,
    /// The one kind of world that has it.
    pub world: Option<WorldKind>,
    /// Whether it receives lines that are not commands.
    pub plain_text: bool,
    /// Whether help and menus leave it out, as for a command that only buttons use.
    pub hidden: bool,
    /// Whether its public reply is the message that a table's chat keeps current.
    pub board: bool,
    /// A pack's verb hides the same verb of a pack that it depends on, so that `core` can gain
    /// commands without breaking the packs built on it.
    pub is_shadowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Everyone,
    /// Players who have a character.
    Characters,
    /// A table's GMs, and admins.
    Gm,
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    Dead,
    Blocked,
    Fighting,
    All,
}

#[derive(Debug)]
pub struct Argument {
    pub name: String,
    pub kind: ArgumentType,
    pub description: Option<String>,
    /// What the host asks when it is missing.
    pub prompt: Option<String>,
    /// The word that introduces it, which frees it from its position.
    pub keyword: Option<String>,
    pub optional: bool,
    pub default: Option<Value>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub choices: Choices,
    /// For an item: whether it is one lying in the place, not one that the character has.
    pub in_place: bool,
    /// For an item that a GM names: the argument whose character is searched first.
    pub held_by: Option<String>,
    /// For an effect: whether the names of improvised ones count too.
    pub improvised: bool,
    /// For a duration: whether a minus sign is allowed.
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentType {
    Text,
    Name,
    Number,
    Integer,
    Duration,
    Choice,
    Character,
    Characters,
    /// Characters, and items written as `NAME's ITEM`.
    Bearers,
    Item,
    /// One instance of an effect. It cannot be typed, so only a button can give it.
    Instance,
    Player,
    Definition(Kind),
    /// `NAME=VALUE` pairs.
    Pairs,
}

#[derive(Debug)]
pub enum Choices {
    Any,
    Fixed(Vec<String>),
    Computed(Script),
}

pub const ARGUMENT_TYPES: [(&str, ArgumentType); 19] = [
    ("text", ArgumentType::Text),
    ("name", ArgumentType::Name),
    ("number", ArgumentType::Number),
    ("integer", ArgumentType::Integer),
    ("duration", ArgumentType::Duration),
    ("choice", ArgumentType::Choice),
    ("character", ArgumentType::Character),
    ("characters", ArgumentType::Characters),
    ("bearers", ArgumentType::Bearers),
    ("item", ArgumentType::Item),
    ("effect_instance", ArgumentType::Instance),
    ("player", ArgumentType::Player),
    ("effect", ArgumentType::Definition(Kind::Effect)),
    ("item_type", ArgumentType::Definition(Kind::Item)),
    ("stat", ArgumentType::Definition(Kind::Stat)),
    ("place", ArgumentType::Definition(Kind::Place)),
    ("creature", ArgumentType::Definition(Kind::Creature)),
    ("command", ArgumentType::Definition(Kind::Command)),
    ("pairs", ArgumentType::Pairs),
];

/// Whether every platform takes it as the name of a command or an option.
fn suits_platforms(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.len() <= 32 && name.chars().all(is_allowed)
}

impl CommandDef {
    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let who = [
            ("everyone", Who::Everyone),
            ("characters", Who::Characters),
            ("gm", Who::Gm),
            ("admin", Who::Admin),
        ];
        let states = [
            ("dead", Hindrance::Dead),
            ("blocked", Hindrance::Blocked),
            ("fighting", Hindrance::Fighting),
            ("all", Hindrance::All),
        ];
        let worlds = [WorldKind::Shared, WorldKind::Tables].map(|kind| (kind.name(), kind));
        if !suits_platforms(common.id.bare()) {
            reader.whole.report("a command's file name is its verb: up to 32 of a-z, 0-9 and _");
        }

        let mut names = Vec::new();
        let args = reader.list("args", |given| {
            let argument = Argument::read(given)?;
            if !suits_platforms(&argument.name) && !argument.name.is_empty() {
                given.report("an argument's name has up to 32 of a-z, 0-9 and _");
            } else if names.contains(&argument.name) {
                given.report(format!("two arguments are named {}", argument.name));
            } else if names.len() == limits::COMMAND_ARGUMENTS {
                given.report(format!(
                    "a command has at most {} arguments",
                    limits::COMMAND_ARGUMENTS
                ));
            }
            names.push(argument.name.clone());
            Some(argument)
        });
        CommandDef {
            args,
            who: reader.one("who", |given| given.word(&who)).unwrap_or(Who::Everyone),
            kind: reader.one("kind", Given::text).unwrap_or_else(|| "action".into()),
            despite: reader.list("despite", |given| given.word(&states)),
            world: reader.one("world", |given| given.word(&worlds)),
            plain_text: reader.flag("plain_text"),
            hidden: reader.flag("hidden"),
            board: reader.flag("board"),
            is_shadowed: false,
            common,
        }
    }

    pub fn is_hindered_by(&self, state: Hindrance) -> bool {
        !self.despite.contains(&state) && !self.despite.contains(&Hindrance::All)
    }

    pub fn verb(&self) -> &str {
        self.common.id.bare()
    }

    /// Such as `/apply EFFECT TARGETS [for DURATION]`.
    pub fn usage(&self) -> String {
        let typed = self.args.iter().filter(|argument| argument.kind != ArgumentType::Instance);
        typed.fold(format!("/{}", self.verb()), |usage, argument| {
            let name = argument.name.to_uppercase();
            let written = match (&argument.keyword, argument.kind) {
                (_, ArgumentType::Pairs) => format!("{}=VALUE …", name.trim_end_matches('S')),
                (Some(keyword), _) => format!("{keyword} {name}"),
                (None, _) => name,
            };
            if argument.optional {
                format!("{usage} [{written}]")
            } else {
                format!("{usage} {written}")
            }
        })
    }
}

impl Argument {
    /// An argument with nothing but a type.
    pub fn of_type(kind: ArgumentType) -> Self {
        Argument {
            name: "that".into(),
            kind,
            description: None,
            prompt: None,
            keyword: None,
            optional: false,
            default: None,
            min: None,
            max: None,
            choices: Choices::Any,
            in_place: false,
            held_by: None,
            improvised: false,
            signed: false,
        }
    }

    fn read(given: &Given) -> Option<Self> {
        let mut reader = given.table()?;
        let name = reader.required("name", Given::text);
        let kind = reader.required("type", |given| given.word(&ARGUMENT_TYPES));
        if kind == Some(ArgumentType::Choice) {
            reader.require("choices");
        }
        let choices = reader.one("choices", |given| match given.value.is_function() {
            true => given.script().map(Choices::Computed),
            false => {
                Some(Choices::Fixed(given.elements().iter().filter_map(Given::text).collect()))
            }
        });
        let keyword = reader.one("keyword", |given| {
            let word = given.text()?.to_lowercase();
            if word.is_empty() || word.contains(char::is_whitespace) {
                given.mismatch("one word")
            } else {
                Some(word)
            }
        });
        let default = reader.one("default", Given::stored);
        let argument = Argument {
            name: name.unwrap_or_default(),
            kind: kind.unwrap_or(ArgumentType::Text),
            description: reader.one("description", Given::text),
            prompt: reader.one("prompt", Given::text),
            keyword,
            optional: reader.flag("optional") || default.is_some(),
            default,
            min: reader.one("min", Given::number),
            max: reader.one("max", Given::number),
            choices: choices.unwrap_or(Choices::Any),
            in_place: reader.flag("in_place"),
            held_by: reader.one("held_by", Given::text),
            improvised: reader.flag("improvised"),
            signed: reader.flag("signed"),
        };
        reader.finish();
        Some(argument)
    }
}
