//! The grammar of a console line, which scenarios share.

use super::users::GM;
use crate::limits;
use crate::message::{UserId, words};
use crate::protocol::{Command, Snippet};
use crate::world::{Duration, Millis};

pub const DIRECTIVES: [&str; 13] = [
    "press", "wait", "date", "rolls", "reload", "restart", "show", "lua", "trace", "as", "help",
    "studio", "quit",
];

pub const HELP: &str = "\
/verb …           a command; /help lists them
p1> /verb …       the same, from user p1
2                 press button 2 of the last ones shown
:press LABEL      press the newest button whose label contains LABEL
:as p1            type as p1 from now on
:wait 5m          move real time on, running all that falls due
:date [DATE]      show the date, or set it, as in :date 2030-12-24 18:30
:rolls 11 4       the next dice show these faces
:show NAME        a character's whole state
:lua NAME.hp      evaluate Lua in the live world
:trace [on|off]   show which hooks run, and what each changes and prints
:reload           reload the rules now; saving a file does it too
:restart [10m]    stop the host and start it from the database
:studio           a new link to sign in with, after play --studio
:quit             leave, as Ctrl-D does";

pub struct Line {
    pub user: Option<UserId>,
    pub action: Result<Action, String>,
}

pub enum Action {
    Nothing,
    Command(Command),
    Show(String),
    Become(UserId),
    Wait(Millis),
    /// None switches it over.
    Trace(Option<bool>),
    Reload,
    /// With how long the host is down.
    Restart(Millis),
    Date(Option<String>),
    Studio,
    Help,
    Quit,
}

impl Line {
    pub fn parse(text: &str) -> Line {
        let (user, rest) = split_user(text.trim_start_matches('\u{feff}').trim());
        let action = match rest.strip_prefix(':') {
            _ if rest.is_empty() || (user.is_none() && rest.starts_with('#')) => {
                Ok(Action::Nothing)
            }
            Some(directive) if directive.chars().count() <= limits::INPUT_CHARS => {
                parse_directive(directive.trim_start())
            }
            _ => Ok(Action::Command(Command::Line(rest.to_owned()))),
        };
        Line { user, action }
    }
}

/// Splits `p1> REST`.
pub fn split_user(text: &str) -> (Option<UserId>, &str) {
    let split =
        text.split_once('>').and_then(|(user, rest)| Some((user_name(user)?, rest.trim_start())));
    split.map_or((None, text), |(user, rest)| (Some(user), rest))
}

fn user_name(text: &str) -> Option<UserId> {
    let text = text.trim();
    let is_name = (1..=limits::NAME_CHARS).contains(&text.chars().count())
        && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    is_name.then(|| if text.eq_ignore_ascii_case(GM) { GM.into() } else { text.into() })
}

fn parse_directive(text: &str) -> Result<Action, String> {
    let (name, rest) =
        text.split_once(char::is_whitespace).map_or((text, ""), |(name, rest)| (name, rest.trim()));
    match (name.to_lowercase().as_str(), rest) {
        ("press", "") => Err(":press needs a part of a button's label.".into()),
        ("press", label) => Ok(Action::Command(Command::PressLabel(label.to_owned()))),
        ("show", "") => Err(":show needs a character's name.".into()),
        ("show", name) => Ok(Action::Show(name.to_owned())),
        ("lua", "") => Err(":lua needs an expression or statements.".into()),
        ("lua", source) => Ok(Action::Command(Command::Lua(Snippet::typed(source)))),
        ("rolls", faces) => {
            parse_faces(faces).map(|faces| Action::Command(Command::ForceRolls(faces)))
        }
        ("wait", length) => parse_length(length).map(Action::Wait),
        ("restart", "") => Ok(Action::Restart(Millis(0))),
        ("restart", length) => parse_length(length).map(Action::Restart),
        ("date", date) => Ok(Action::Date((!date.is_empty()).then(|| date.to_owned()))),
        ("as", user) => user_name(user)
            .map(Action::Become)
            .ok_or_else(|| ":as needs a user, such as p1.".into()),
        ("trace", "") => Ok(Action::Trace(None)),
        ("trace", state) => words::boolean(state)
            .map(|is_on| Action::Trace(Some(is_on)))
            .ok_or_else(|| ":trace takes on or off.".into()),
        ("reload", "") => Ok(Action::Reload),
        ("studio", "") => Ok(Action::Studio),
        ("help", "") => Ok(Action::Help),
        ("quit", "") => Ok(Action::Quit),
        ("reload" | "studio" | "help" | "quit", _) => {
            Err(format!(":{name} takes nothing after it."))
        }
        _ => Err(format!(
            "There is no :{}.{}",
            words::shorten(name, 48),
            words::hint(name, DIRECTIVES.map(|known| format!(":{known}")))
        )),
    }
}

fn parse_length(text: &str) -> Result<Millis, String> {
    // Too short to be a duration, but a fair wait.
    let millis = text.strip_suffix("ms").and_then(|digits| digits.trim().parse::<u8>().ok());
    match millis {
        Some(millis) => Ok(Millis(millis.into())),
        None if text == "0" || text == "0s" => Ok(Millis(0)),
        None => Duration::parse_clock(text).map_err(|cause| cause.to_string()),
    }
}

fn parse_faces(text: &str) -> Result<Vec<u32>, String> {
    let faces = text.split([' ', ',', '\t']).filter(|face| !face.is_empty()).map(|face| {
        face.parse().ok().filter(|&face| face > 0).ok_or_else(|| {
            format!("{} is not a face of a die. Try :rolls 11 4.", words::quote(face))
        })
    });
    faces.collect()
}
