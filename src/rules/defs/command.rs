use indexmap::IndexMap;

use super::super::reader::{Given, Layer, Reader};
use super::{Common, Hook, Price, read_world};
use crate::limits;
use crate::message::{Phrase, WordRole, phrase, translatable};
use crate::rules::{Kind, Script};
use crate::world::{Value, WorldKind};

#[derive(Clone, Debug)]
pub struct CommandDef {
    pub common: Common,
    pub args: Vec<Argument>,
    pub who: Who,
    /// Says for whom it acts, where that is not the caller's character.
    pub actor: Option<Script>,
    pub price: Price,
    /// What an effect's `blocks` and `allows` call it.
    pub kind: String,
    /// The states in which it is allowed all the same.
    pub despite: Vec<Hindrance>,
    /// The one kind of world that has it.
    pub world: Option<WorldKind>,
    /// Whether it receives lines that are not commands.
    pub plain_text: bool,
    /// Whether its scripts may use the caller's vault, which the host then has to fetch.
    pub vault: bool,
    /// Whether its public reply is the message that a table's chat keeps current.
    pub board: bool,
    /// The label of a button that runs it to leave a picker or a side screen.
    pub back: Option<String>,
    /// The heading that help lists it under.
    pub section: Option<String>,
    pub subcommand_of: Option<String>,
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
    /// Moderators, and admins.
    Moderator,
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    Dead,
    Blocked,
    Fighting,
    Banned,
    /// All but a ban.
    All,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: String,
    pub kind: ArgumentType,
    pub description: Option<String>,
    /// What the host asks when it is missing.
    pub prompt: Option<Prompt>,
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
    /// For the targets of a `paged` command.
    pub paged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentType {
    Text,
    /// The rest of the line, which may be long and have many lines.
    Paste,
    Name,
    Number,
    Integer,
    /// A number, or the text of a roll.
    Dice,
    /// True if its keyword is there.
    Flag,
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
    /// Somebody anywhere: a character, and for staff a player or a user's id too.
    Person,
    Definition(Kind),
    /// `NAME=VALUE` pairs.
    Pairs,
}

#[derive(Clone, Debug)]
pub enum Prompt {
    Fixed(String),
    Computed(Script),
}

#[derive(Clone, Debug)]
pub enum Choices {
    Any,
    Fixed(Vec<String>),
    Computed(Script),
}

pub const ARGUMENT_TYPES: [(&str, ArgumentType); 23] = [
    ("text", ArgumentType::Text),
    ("paste", ArgumentType::Paste),
    ("name", ArgumentType::Name),
    ("number", ArgumentType::Number),
    ("integer", ArgumentType::Integer),
    ("dice", ArgumentType::Dice),
    ("flag", ArgumentType::Flag),
    ("duration", ArgumentType::Duration),
    ("choice", ArgumentType::Choice),
    ("character", ArgumentType::Character),
    ("characters", ArgumentType::Characters),
    ("bearers", ArgumentType::Bearers),
    ("item", ArgumentType::Item),
    ("effect_instance", ArgumentType::Instance),
    ("player", ArgumentType::Player),
    ("person", ArgumentType::Person),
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

/// Only a pack that knows of all the command's functions can say that each may run for every page.
fn knows_all_functions(paged: &Given, command: &Common) -> bool {
    let hooks = [Hook::Before, Hook::Run, Hook::After];
    let mut scripts = hooks.iter().flat_map(|&hook| command.hooks.get(hook));
    scripts.all(|script| paged.context.names.packs.sees(paged.pack(), script.pack()))
}

impl CommandDef {
    /// The first argument that takes a character.
    pub fn subject(&self) -> Option<&Argument> {
        use ArgumentType::{Bearers, Character, Characters, Person};
        self.args.iter().find(|it| matches!(it.kind, Character | Characters | Bearers | Person))
    }

    pub(in crate::rules) fn read(common: Common, reader: &mut Reader) -> Self {
        let who = [
            ("everyone", Who::Everyone),
            ("characters", Who::Characters),
            ("gm", Who::Gm),
            ("moderator", Who::Moderator),
            ("admin", Who::Admin),
        ];
        let states = [
            ("dead", Hindrance::Dead),
            ("blocked", Hindrance::Blocked),
            ("fighting", Hindrance::Fighting),
            ("banned", Hindrance::Banned),
            ("all", Hindrance::All),
        ];
        if !suits_platforms(common.id.bare()) {
            reader.whole.report("a command's file name is its verb: up to 32 of a-z, 0-9 and _. A catalogue in locale/ can spell it otherwise");
        }

        let mut args = IndexMap::new();
        let lists = reader.all("args");
        let entries =
            lists.iter().flat_map(|list| list.elements().into_iter().map(|it| (it, list.layer)));
        for (given, layer) in entries {
            let Some(argument) = Argument::read(&given) else { continue };
            let is_known = args.contains_key(&argument.name);
            if !suits_platforms(&argument.name) && !argument.name.is_empty() {
                given.report("an argument's name has up to 32 of a-z, 0-9 and _");
            } else if is_known && layer != Layer::Extension {
                given.report(format!("two arguments are named {}", argument.name));
            } else if !is_known && args.len() == limits::COMMAND_ARGUMENTS {
                let most = limits::COMMAND_ARGUMENTS;
                given.report(format!("a command has at most {most} arguments"));
            }
            // An extension's wins, so that a command can gain one that a pack has added already.
            args.insert(argument.name.clone(), argument);
        }
        let vault = reader.flag("vault");
        if let Some(paged) = reader.all("paged").pop().filter(|given| given.flag() == Some(true)) {
            match args.values_mut().find(|argument| argument.takes_targets()) {
                Some(targets) => targets.paged = !vault && knows_all_functions(&paged, &common),
                // Another pack may replace the arguments without knowing of this key.
                None if lists.iter().any(|list| list.pack() != paged.pack()) => {}
                None => paged.report("paged needs an argument of the type characters or bearers"),
            }
        }
        CommandDef {
            args: args.into_values().collect(),
            actor: reader.one("actor", Given::script),
            price: Price::read(reader),
            who: reader.one("who", |given| given.word(&who)).unwrap_or(Who::Everyone),
            kind: reader.one("kind", Given::text).unwrap_or_else(|| "action".into()),
            despite: reader.list("despite", |given| given.word(&states)),
            world: read_world(reader),
            plain_text: reader.flag("plain_text"),
            vault,
            board: reader.flag("board"),
            back: reader.one("back", Given::text),
            section: reader.one("section", Given::text),
            subcommand_of: reader.one("subcommand_of", |given| {
                let name = given.text().filter(|name| !name.is_empty() && suits_platforms(name));
                name.or_else(|| given.mismatch("up to 32 of a-z, 0-9 and _"))
            }),
            is_shadowed: false,
            common,
        }
    }

    pub fn is_hindered_by(&self, state: Hindrance) -> bool {
        let is_covered = state != Hindrance::Banned && self.despite.contains(&Hindrance::All);
        !self.despite.contains(&state) && !is_covered
    }

    /// A mute stops it, and what it tells others does not reach those who ignore its sender.
    pub fn is_speech(&self) -> bool {
        self.kind == "speech"
    }

    /// What an effect may call it.
    pub fn names(&self) -> [&str; 3] {
        [&self.kind, self.verb(), self.common.id.as_str()]
    }

    pub fn paged_argument(&self) -> Option<&str> {
        self.args.iter().find(|argument| argument.paged).map(|argument| &*argument.name)
    }

    pub fn takes_paste(&self) -> bool {
        self.args.iter().any(|argument| argument.kind == ArgumentType::Paste)
    }

    pub fn is_paste(&self, name: &str) -> bool {
        self.args.iter().any(|own| own.name == name && own.kind == ArgumentType::Paste)
    }

    pub fn verb(&self) -> &str {
        self.common.id.bare()
    }

    /// Such as `/apply EFFECT TARGETS [for DURATION]`.
    pub fn usage(&self) -> Phrase {
        let typed = self.args.iter().filter(|argument| argument.kind != ArgumentType::Instance);
        let arguments = typed.map(|argument| {
            let keyword =
                argument.keyword.as_deref().map(|it| Phrase::word_for(WordRole::Keyword, it));
            let name = Phrase::capitals(&*argument.name);
            let written = match (keyword, argument.kind) {
                (_, ArgumentType::Pairs) => {
                    phrase!("{name}=VALUE …", name = Phrase::capitals(argument.singular()))
                }
                (Some(keyword), ArgumentType::Flag) => keyword,
                (Some(keyword), _) => Phrase::list([keyword, name], " "),
                (None, _) => name,
            };
            if argument.optional {
                Phrase::list(["[".into(), written, "]".into()], "")
            } else {
                written
            }
        });
        Phrase::list([Phrase::verb(self.verb())].into_iter().chain(arguments), " ")
    }
}

impl Argument {
    fn takes_targets(&self) -> bool {
        matches!(self.kind, ArgumentType::Characters | ArgumentType::Bearers)
    }

    /// What one of them is called, where it takes several.
    pub fn singular(&self) -> &str {
        self.name.trim_end_matches('s')
    }

    /// An argument with nothing but a type.
    pub fn of_type(kind: ArgumentType) -> Self {
        Argument {
            name: translatable!("value").into(),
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
            paged: false,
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
        let is_flag = kind == Some(ArgumentType::Flag);
        let keyword = keyword.or_else(|| name.clone().filter(|_| is_flag));
        let argument = Argument {
            name: name.unwrap_or_default(),
            kind: kind.unwrap_or(ArgumentType::Text),
            description: reader.one("description", Given::text),
            prompt: reader.one("prompt", |given| match given.value.is_function() {
                true => given.script().map(Prompt::Computed),
                false => given.text().map(Prompt::Fixed),
            }),
            keyword,
            optional: reader.flag("optional") || default.is_some() || is_flag,
            default,
            min: reader.one("min", Given::number),
            max: reader.one("max", Given::number),
            choices: choices.unwrap_or(Choices::Any),
            in_place: reader.flag("in_place"),
            held_by: reader.one("held_by", Given::text),
            improvised: reader.flag("improvised"),
            signed: reader.flag("signed"),
            paged: false,
        };
        reader.finish();
        Some(argument)
    }
}
