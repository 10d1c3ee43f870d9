//! The worlds' commands as slash commands, and their registration.

use backon::Retryable;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serenity::all::{ApplicationId, CommandOptionType};
use serenity::http::{LightMethod, Route};
use tokio::sync::watch;

use super::render::label;
use super::rest::{Failure, Rest};
use crate::chat::PlatformConfig;
use crate::chat::bot::RETRIES;
use crate::message::words;
use crate::protocol::{InputKind, MenuArgument, MenuEntry};

const MOST_COMMANDS: usize = 100;
const MOST_OPTIONS: usize = 25;
const DESCRIPTION_UNITS: usize = 100;

/// The commands that the bot handles itself.
pub const ANY_COMMAND: &str = "cmd";
pub const SETUP: &str = "setup";
pub const OPEN: &str = "open";

/// Only what the bot sets, so that a registered command compares equal to a wanted one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlashCommand {
    name: String,
    description: String,
    #[serde(default)]
    options: Vec<CommandOption>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CommandOption {
    #[serde(rename = "type")]
    kind: CommandOptionType,
    name: String,
    description: String,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    autocomplete: bool,
}

pub type Registration = Option<(ApplicationId, Vec<SlashCommand>)>;

fn own_commands(platform: &PlatformConfig) -> Vec<MenuEntry> {
    let entry = |verb: &str, description: &str, argument: MenuArgument| MenuEntry {
        verb: verb.into(),
        description: description.into(),
        is_for_admins: false,
        arguments: vec![argument],
    };
    let argument = |name: &str, description: &str, is_required| MenuArgument {
        name: name.into(),
        description: description.into(),
        input: InputKind::Suggested,
        is_required,
    };
    let line = argument("line", "Such as: damage 5 Goblin", true);
    let undo = argument("action", "Give leave to stop hosting the world here", false);
    let world = argument("world", "The game to play", false);
    let own = [
        Some(entry(ANY_COMMAND, "Type any command as one line", line)),
        platform.private.as_ref().map(|_| {
            entry(SETUP, "Host the shared world in this server, or repair its channels", undo)
        }),
        platform
            .groups
            .first()
            .map(|_| entry(OPEN, "Open a table here, with you as its GM", world)),
    ];
    own.into_iter().flatten().collect()
}

/// Each verb with every world's declaration of it. Those that only admins can use come last, and
/// so are the first to be left out.
fn verbs(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> IndexMap<String, Vec<MenuEntry>> {
    let own = own_commands(platform);
    let is_taken = |entry: &&MenuEntry| own.iter().any(|own| own.verb == entry.verb);
    let mut verbs = IndexMap::<String, Vec<MenuEntry>>::new();
    for entry in own.iter().chain(menus.iter().copied().flatten().filter(|entry| !is_taken(entry)))
    {
        verbs.entry(entry.verb.clone()).or_default().push(entry.clone());
    }
    let is_for_admins = |entries: &[MenuEntry]| entries.iter().all(|entry| entry.is_for_admins);
    verbs.sort_by_cached_key(|_, entries| is_for_admins(entries));
    verbs
}

pub fn commands(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> Vec<SlashCommand> {
    let verbs = verbs(platform, menus).into_iter().take(MOST_COMMANDS);
    let mut commands: Vec<SlashCommand> =
        verbs.map(|(verb, entries)| merge(verb, &entries)).collect();
    commands.sort_by(|a, b| a.name.cmp(&b.name));
    commands
}

/// What Discord would refuse, and what the bot does instead.
pub fn warnings(platform: &PlatformConfig, menus: &[&[MenuEntry]]) -> Vec<String> {
    let verbs = verbs(platform, menus);
    let is_long = |entry: &MenuEntry| entry.description.encode_utf16().count() > DESCRIPTION_UNITS;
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
    long.chain(taken).chain(too_many).collect()
}

/// One form for a verb, with the options of every world in the order of their arguments.
fn merge(name: String, entries: &[MenuEntry]) -> SlashCommand {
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
    // Discord wants the required ones first. The world asks for any other that is missing.
    let mut required = true;
    let options = arguments.into_iter().take(MOST_OPTIONS).map(|argument| {
        required &= entries.iter().all(|entry| {
            entry.arguments.iter().any(|own| own.name == argument.name && own.is_required)
        });
        CommandOption {
            kind: match argument.input {
                InputKind::Text | InputKind::Suggested => CommandOptionType::String,
                InputKind::Integer => CommandOptionType::Integer,
                InputKind::Number => CommandOptionType::Number,
            },
            autocomplete: argument.input == InputKind::Suggested,
            description: label(&argument.description, DESCRIPTION_UNITS),
            name: argument.name,
            required,
        }
    });
    let descriptions: indexmap::IndexSet<&str> = entries
        .iter()
        .map(|entry| entry.description.as_str())
        .filter(|text| !text.is_empty())
        .collect();
    let description = Vec::from_iter(descriptions).join(" / ");
    let description =
        label(if description.is_empty() { &name } else { &description }, DESCRIPTION_UNITS);
    SlashCommand { name, description, options: options.collect() }
}

pub async fn keep_registered(rest: Rest, mut wanted: watch::Receiver<Registration>) {
    while wanted.changed().await.is_ok() {
        let warn =
            |failure: &Failure| tracing::warn!("cannot register the slash commands: {failure}");
        let registered =
            (|| register(&rest, wanted.borrow().clone())).retry(RETRIES).when(Failure::is_passing);
        _ = registered.notify(|failure, _| warn(failure)).await.inspect_err(warn);
    }
}

/// Discord allows few creations a day, so a set that is registered already is left alone.
async fn register(rest: &Rest, wanted: Registration) -> Result<(), Failure> {
    let Some((application_id, commands)) = wanted else { return Ok(()) };
    let route = Route::Commands { application_id };
    let registered = match rest.get::<Value>(route).await {
        Err(passing @ Failure::Passing(_)) => return Err(passing),
        answer => answer.ok().and_then(|answer| Vec::<SlashCommand>::deserialize(answer).ok()),
    };
    let mut registered = registered.unwrap_or_default();
    registered.sort_by(|a, b| a.name.cmp(&b.name));
    if registered != commands {
        rest.send::<Value>(LightMethod::Put, route, &commands).await?;
    }
    Ok(())
}
