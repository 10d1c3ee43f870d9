//! The worlds' commands as slash commands.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serenity::all::{CommandOptionType, Permissions};

use super::render::label;
use crate::chat::PlatformConfig;
use crate::chat::bot::{BotState, Call, MenuWords};
use crate::message::{Phrase, phrase, words};
use crate::protocol::{InputKind, MenuArgument, MenuEntry};

const MOST_COMMANDS: usize = 100;
const MOST_OPTIONS: usize = 25;
const DESCRIPTION_UNITS: usize = 100;
/// Discord knows nothing of the game's staff, so it shows their commands to a server's.
const STAFF: Permissions = Permissions::MANAGE_MESSAGES;
const IN_GUILDS: u8 = 0;
const IN_DMS: u8 = 1;
const INSTALLED_IN_A_GUILD: u8 = 0;

/// The commands that the bot handles itself.
pub const ANY_COMMAND: &str = "cmd";
pub const SETUP: &str = "setup";
pub const OPEN: &str = "open";

/// Only what the bot sets, so that a registered command compares equal to a wanted one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlashCommand {
    #[serde(flatten)]
    pub title: Title,
    #[serde(default)]
    pub options: Vec<CommandOption>,
    default_member_permissions: Option<Permissions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contexts: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    integration_types: Option<Vec<u8>>,
}

impl SlashCommand {
    /// Whether only the shared world has it, so that only a guild that hosts that should show it.
    pub fn is_only_in_dms(&self) -> bool {
        self.contexts.as_deref() == Some(&[IN_DMS])
    }

    /// As one guild's own command.
    pub fn for_a_guild(self) -> Self {
        SlashCommand { contexts: None, integration_types: None, ..self }
    }
}

/// By Discord's locale.
pub type Localizations = Option<BTreeMap<String, String>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Title {
    pub name: String,
    pub description: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name_localizations: Localizations,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description_localizations: Localizations,
}

impl Title {
    fn new(name: impl Into<String>, description: String) -> Self {
        Title { name: name.into(), description, ..Title::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandOption {
    #[serde(rename = "type")]
    pub kind: CommandOptionType,
    #[serde(flatten)]
    pub title: Title,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    required: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    autocomplete: bool,
    /// Of a subcommand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<CommandOption>,
}

fn own_commands(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> Vec<MenuEntry> {
    let in_guilds = |verb: &str, description: Phrase, argument: Option<MenuArgument>| MenuEntry {
        verb: verb.into(),
        description,
        is_for_admins: [SETUP, Call::RELOAD, Call::STUDIO].contains(&verb),
        is_for_tables: true,
        parent: None,
        arguments: Vec::from_iter(argument),
    };
    let everywhere =
        |entry: MenuEntry| [MenuEntry { is_for_tables: false, ..entry.clone() }, entry];
    let argument = |name: &str, description: Phrase, is_required| {
        let name = name.into();
        Some(MenuArgument { name, description, input: InputKind::Suggested, is_required })
    };
    let line = argument("line", phrase!("Such as: damage 5 Goblin"), true);
    let mut own =
        everywhere(in_guilds(ANY_COMMAND, phrase!("Type any command as one line"), line)).to_vec();
    if platform.private.is_some() {
        let undo = argument("action", phrase!("Give leave to stop hosting the world here"), false);
        let description = phrase!("Host the shared world in this server, or repair its channels");
        own.push(in_guilds(SETUP, description, undo));
    }
    if !platform.groups.is_empty() {
        let world = argument("world", phrase!("The game to play"), false);
        own.push(in_guilds(OPEN, phrase!("Open a table here, with you as its GM"), world));
    }
    if menus.iter().copied().flatten().all(|entry| entry.verb != Call::RELOAD) {
        own.extend(everywhere(in_guilds(
            Call::RELOAD,
            phrase!("Reload the rules of every world"),
            None,
        )));
    }
    if platform.studio.is_some()
        && menus.iter().copied().flatten().all(|it| it.verb != Call::STUDIO)
    {
        own.extend(everywhere(in_guilds(Call::STUDIO, phrase!("Get a link to the studio"), None)));
    }
    own
}

/// Each name at the top, with every world's declaration of it or of what goes under it. Those that
/// only staff can use come last, and so are the first to be left out.
fn verbs(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> IndexMap<String, Vec<MenuEntry>> {
    let own = own_commands(platform, menus);
    let is_taken = |entry: &&MenuEntry| own.iter().any(|own| own.verb == entry.verb);
    let mut verbs = IndexMap::<String, Vec<MenuEntry>>::new();
    for entry in own.iter().chain(menus.iter().copied().flatten().filter(|entry| !is_taken(entry)))
    {
        verbs
            .entry(entry.parent.as_ref().unwrap_or(&entry.verb).clone())
            .or_default()
            .push(entry.clone());
    }
    // A verb keeps its name, and what was to go under that is reached through `ANY_COMMAND`.
    for entries in verbs.values_mut().filter(|entries| entries.iter().any(|it| it.parent.is_none()))
    {
        entries.retain(|entry| entry.parent.is_none());
    }
    verbs.sort_by_cached_key(|name, entries| is_for_admins(entries) && name != SETUP);
    verbs
}

fn is_for_admins(entries: &[MenuEntry]) -> bool {
    entries.iter().all(|entry| entry.is_for_admins)
}

/// In the order of their names.
pub fn commands(
    platform: &PlatformConfig,
    menus: &[&[MenuEntry]],
    words: &MenuWords,
) -> Vec<SlashCommand> {
    let commands = verbs(platform, menus).into_iter().take(MOST_COMMANDS).map(|(name, entries)| {
        let context = |entry: &MenuEntry| if entry.is_for_tables { IN_GUILDS } else { IN_DMS };
        let (description, options) = match entries[0].parent {
            Some(_) => nest(&entries, words),
            None => (description_of(&entries, words), options_of(&entries, words)),
        };
        SlashCommand {
            title: Title::new(name, description),
            options,
            default_member_permissions: is_for_admins(&entries).then_some(STAFF),
            contexts: Some(entries.iter().map(context).sorted().dedup().collect()),
            integration_types: Some(vec![INSTALLED_IN_A_GUILD]),
        }
    });
    commands.sorted_by(|a, b| a.title.name.cmp(&b.title.name)).collect()
}

/// What Discord would refuse, and what the bot does instead.
pub fn warnings(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> Vec<String> {
    let verbs = verbs(platform, menus);
    let is_long = |entry: &MenuEntry| {
        entry.description.to_string().encode_utf16().count() > DESCRIPTION_UNITS
    };
    let long = verbs.iter().filter(|(_, entries)| entries.iter().any(is_long)).map(|(verb, _)| {
        format!(
            "/{verb} has a description of over {DESCRIPTION_UNITS} characters, which the bots cut"
        )
    });
    let taken = [ANY_COMMAND, SETUP]
        .into_iter()
        .filter(|own| menus.iter().copied().flatten().any(|entry| entry.verb == *own));
    let taken = taken.map(|verb| {
        format!("on Discord, /{verb} is the bot's own, and the pack's is /{ANY_COMMAND} {verb}")
    });
    let left_out: Vec<String> =
        verbs.keys().skip(MOST_COMMANDS).map(|verb| format!("/{verb}")).collect();
    let too_many = (!left_out.is_empty()).then(|| {
        format!(
            "Discord allows {MOST_COMMANDS} commands, and these worlds have {}. \
             Players reach the rest with /{ANY_COMMAND}: {}",
            verbs.len(),
            words::shorten(&left_out.join(" "), 400)
        )
    });
    let lacks_a_name = |entry: &&MenuEntry| entry.arguments.iter().any(|own| own.name.is_empty());
    let nameless =
        verbs.values().flatten().filter(lacks_a_name).map(|MenuEntry { verb, .. }| {
            format!("/{verb} has an argument without a name, which cannot be an option on Discord")
        });
    long.chain(taken).chain(nameless).chain(too_many).collect()
}

/// The description and the subcommands of a command that only holds others.
fn nest(entries: &[MenuEntry], words: &MenuWords) -> (String, Vec<CommandOption>) {
    let mut verbs = BTreeMap::<&str, Vec<MenuEntry>>::new();
    entries.iter().for_each(|entry| verbs.entry(&entry.verb).or_default().push(entry.clone()));
    let subcommands = verbs.iter().take(MOST_OPTIONS).map(|(&verb, entries)| CommandOption {
        kind: CommandOptionType::SubCommand,
        title: Title::new(verb, description_of(entries, words)),
        required: false,
        autocomplete: false,
        options: options_of(entries, words),
    });
    (label(&verbs.keys().join(", "), DESCRIPTION_UNITS), subcommands.collect())
}

/// Those of every world in their order, but for one that all have and some start with, which leads.
fn arguments_of(entries: &[MenuEntry]) -> Vec<MenuArgument> {
    let mut arguments = Vec::<MenuArgument>::new();
    for entry in entries {
        let mut next = 0;
        for argument in &entry.arguments {
            match arguments.iter().position(|known| known.name == argument.name) {
                Some(at) => {
                    if arguments[at].input != argument.input {
                        arguments[at].input = InputKind::Suggested;
                    }
                    next = next.max(at + 1);
                }
                None => {
                    let is_later = |known: &MenuArgument| {
                        entry.arguments.iter().any(|own| own.name == known.name)
                    };
                    next += arguments[next..].iter().take_while(|known| !is_later(known)).count();
                    arguments.insert(next, argument.clone());
                    next += 1;
                }
            }
        }
    }
    arguments.retain(|argument| !argument.name.is_empty());
    let leads = |argument: &MenuArgument| {
        let is_it = |own: &MenuArgument| own.name == argument.name;
        entries.iter().all(|entry| entry.arguments.iter().any(is_it))
            && entries.iter().any(|entry| entry.arguments.first().is_some_and(is_it))
    };
    if let Some(at) = arguments.iter().position(leads) {
        arguments[..=at].rotate_right(1);
    }
    // It may stand for another world's first argument, whose type may be any.
    if let Some(first) = arguments.first_mut()
        && entries.iter().any(|entry| {
            !entry.arguments.is_empty() && entry.arguments.iter().all(|own| own.name != first.name)
        })
    {
        first.input = InputKind::Suggested;
    }
    arguments
}

/// One form for a verb, which serves every world that has it.
fn options_of(entries: &[MenuEntry], words: &MenuWords) -> Vec<CommandOption> {
    // Discord wants the required ones first. The world asks for any other that is missing.
    let mut required = true;
    let options = arguments_of(entries).into_iter().take(MOST_OPTIONS).map(|argument| {
        required &= entries.iter().all(|entry| {
            entry.arguments.iter().any(|own| own.name == argument.name && own.is_required)
        });
        CommandOption {
            kind: match argument.input {
                InputKind::Text | InputKind::Paste | InputKind::Suggested => {
                    CommandOptionType::String
                }
                InputKind::Integer => CommandOptionType::Integer,
                InputKind::Number => CommandOptionType::Number,
                InputKind::Flag => CommandOptionType::Boolean,
            },
            autocomplete: argument.input == InputKind::Suggested,
            title: Title::new(
                argument.name,
                label(&words.text(&argument.description), DESCRIPTION_UNITS),
            ),
            required,
            options: Vec::new(),
        }
    });
    options.collect()
}

fn description_of(entries: &[MenuEntry], words: &MenuWords) -> String {
    let descriptions: indexmap::IndexSet<String> = entries
        .iter()
        .map(|entry| words.text(&entry.description))
        .filter(|text| !text.is_empty())
        .collect();
    let description = Vec::from_iter(descriptions).join(" / ");
    label(if description.is_empty() { &entries[0].verb } else { &description }, DESCRIPTION_UNITS)
}

/// The first option of a verb that games share, and what it is to this game if that lacks it.
pub fn first_option(bot: &BotState, world: &String, verb: &str) -> Option<(String, String)> {
    let entries = bot.config.worlds().filter_map(|world| bot.entry_of(world, verb).cloned());
    let first = arguments_of(&Vec::from_iter(entries)).into_iter().next()?.name;
    let own = &bot.entry_of(world, verb)?.arguments;
    let meant = own.first().filter(|_| own.iter().all(|argument| argument.name != first))?;
    Some((first, meant.name.clone()))
}
