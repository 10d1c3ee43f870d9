//! From interactions and DMs to requests.

use tokio::sync::oneshot;

use super::guilds::{Guilds, START};
use super::interaction::{Act, Ask};
use super::respond::Answer;
use super::slash;
use crate::chat::bot::{Asker, BotState, Call, Route};
use crate::message::{Phrase, PlaceKey, phrase, words};
use crate::protocol::{Command, Query, Sender};
use crate::store::TableRef;

pub struct Asked {
    pub ask: Ask,
    /// Where in the shared world its sender was.
    pub place: Option<PlaceKey>,
    /// None for a DM, which letters answer.
    pub answer: Option<oneshot::Sender<Answer>>,
}

impl Asked {
    fn answer_with(&mut self, answer: Answer) -> Route {
        self.answer.take().map(|responder| responder.send(answer));
        Route::Handled
    }
}

/// Where an act goes, or else why it is refused.
pub fn route(
    bot: &mut BotState,
    guilds: &mut Guilds,
    asker: &Asker,
    asked: &mut Asked,
) -> Result<Route, Phrase> {
    let first = |options: &[(String, String)]| {
        options.first().map(|(_, text)| text.trim().to_owned()).unwrap_or_default()
    };
    let as_line = |text: &str| format!("/{}", text.trim_start().trim_start_matches('/'));
    let ask = &asked.ask;
    let can_open = ask.guild.is_some() && bot.table_in(&ask.chat).is_none();
    let mut call = match &ask.act {
        Act::Command { verb, options } if verb == slash::SETUP => {
            return set_up(bot, guilds, &asker.sender, &first(options), asked);
        }
        Act::Command { verb, options } if verb == slash::OPEN && can_open => {
            if guilds.owner_of(&ask.chat).is_some() {
                return Err(phrase!("This channel is a part of the shared world. Choose another."));
            }
            let table = bot.table_to_open(&ask.chat, &first(options))?;
            return Ok(Route::World(table, Call::Command(Command::OpenTable)));
        }
        Act::Command { verb, .. } if verb == slash::OPEN && ask.guild.is_none() => {
            return Err(phrase!("A table needs a channel or a thread in a server."));
        }
        Act::Autocomplete { verb, .. } if verb == slash::SETUP => {
            return Ok(asked.answer_with(Answer::Choices(vec!["leave".into()])));
        }
        Act::Autocomplete { verb, .. } if verb == slash::OPEN => {
            return Ok(asked.answer_with(Answer::Choices(bot.config.groups.clone())));
        }
        Act::OpenForm(question) => {
            let form = Answer::Form(*question, ask.table.as_deref().unwrap_or_default().into());
            return Ok(asked.answer_with(form));
        }
        Act::Text(text)
            if !text.starts_with('/')
                && let Some(table) = bot.questions.get(&ask.chat) =>
        {
            return Ok(Route::World(table.clone(), Call::Command(Command::Answer(text.clone()))));
        }
        Act::Command { verb, options } if verb == slash::ANY_COMMAND => {
            Call::Command(Command::Line(as_line(&first(options))))
        }
        Act::Autocomplete { verb, typed, .. } if verb == slash::ANY_COMMAND => {
            Call::Query(Query::Complete(as_line(typed)))
        }
        Act::Command { verb, options } => {
            Call::Command(Command::Call { verb: verb.clone(), arguments: options.clone() })
        }
        Act::Autocomplete { verb, option, typed } => Call::Query(Query::Suggest {
            verb: verb.clone(),
            argument: option.clone(),
            typed: typed.clone(),
        }),
        Act::Text(text) => Call::Command(Command::Line(text.clone())),
        Act::Answer(text) => Call::Command(Command::Answer(text.clone())),
        Act::Press { tokens, .. } if *tokens == [START] => {
            Call::Command(Command::Line(START.into()))
        }
        Act::Press { tokens, .. } => Call::Command(Command::Press(tokens.clone())),
        Act::BoardPage(_) => Call::Query(Query::Board),
    };
    let table = table_for(bot, guilds, ask, &asker.sender)?;
    read_first_option(bot, &table.world, &mut call);
    let is_play = matches!(&call, Call::Command(command) if !matches!(command, Command::Answer(_)));
    // A press in a DM may only be the answer to a notice.
    if is_play && table.key.is_empty() && (ask.guild.is_some() || asker.pressed.is_none()) {
        guilds.note_played_in(bot, &asker.sender.user, ask.guild);
    }
    Ok(Route::World(table, call))
}

/// Where games share a verb, whatever is typed into its first option works in each.
fn read_first_option(bot: &BotState, world: &String, call: &mut Call) {
    let (verb, mut names): (_, Vec<&mut String>) = match call {
        Call::Command(Command::Call { verb, arguments }) => {
            (verb, arguments.iter_mut().map(|(name, _)| name).collect())
        }
        Call::Query(Query::Suggest { verb, argument, .. }) => (verb, vec![argument]),
        _ => return,
    };
    if let Some((first, meant)) = slash::first_option(bot, world, verb)
        && names.iter().all(|name| **name != meant)
        && let Some(name) = names.iter_mut().find(|name| ***name == first)
    {
        **name = meant;
    }
}

fn set_up(
    bot: &mut BotState,
    guilds: &mut Guilds,
    sender: &Sender,
    action: &str,
    asked: &mut Asked,
) -> Result<Route, Phrase> {
    if !sender.is_admin {
        let user = words::quote(&sender.user);
        return Err(phrase!(
            "Only an admin can do that. Whoever runs this bot can add {user} to admins in its config.",
            user
        ));
    }
    let guild = asked
        .ask
        .guild
        .ok_or_else(|| phrase!("Send /setup in the server that is to host the world."))?;
    let change = match action {
        _ if bot.config.private.is_none() => return Err(phrase!("I serve no shared world.")),
        "" => Guilds::set_up,
        "leave" => Guilds::leave,
        _ => return Err(phrase!("Send /setup by itself, or with the action leave.")),
    };
    if let Some(answer) = asked.answer.take() {
        change(guilds, bot, guild, answer);
    }
    Ok(Route::Handled)
}

/// The channel decides the game. Only in a DM does a component say which table it is for.
fn table_for(
    bot: &BotState,
    guilds: &Guilds,
    ask: &Ask,
    sender: &Sender,
) -> Result<TableRef, Phrase> {
    let Some(guild) = ask.guild else {
        let table = ask
            .table
            .as_deref()
            .and_then(|key| bot.table_by_key(key))
            .or_else(|| bot.shared_world());
        return table.ok_or_else(|| {
            phrase!("I play in servers only. Add me to one, and send /open in a channel.")
        });
    };
    if let Some(table) = bot.table_in(&ask.chat) {
        return Ok(table);
    }
    let is_hosting = guilds.hosts(guild);
    let is_in_world =
        [&ask.chat].into_iter().chain(&ask.parent).any(|chat| guilds.owner_of(chat).is_some());
    let is_allowed = is_in_world || (is_hosting && (sender.is_admin || ask.table.is_some()));
    bot.shared_world().filter(|_| is_allowed).ok_or_else(|| {
        let how = bot.how_to_open();
        match (is_hosting, &bot.config.private) {
            (true, _) => phrase!(
                "No table is open here. {how} The shared world is played in #start-here.",
                how
            ),
            (false, Some(_)) => {
                phrase!("No table is open here. {how} The shared world is played in my DMs.", how)
            }
            (false, None) => phrase!("No table is open here. {how}", how),
        }
    })
}
