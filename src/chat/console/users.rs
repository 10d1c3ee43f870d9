//! Who is typing, and which buttons their numbers mean.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::split_user;
use crate::message::{Message, Question, UserId};
use crate::protocol::{Command, Event, InputKind, MenuEntry, Outcome, Refusal, Request, Sender};
use crate::world::{Realm, WorldKind};

/// The console's own user, who is an admin and its table's GM.
pub const GM: &str = "gm";
const TABLE: &str = "console";

pub struct Users {
    /// Whose a line is when it names nobody.
    pub current: UserId,
    pub admins: Vec<UserId>,
    /// The tokens of the last buttons that each user was shown, which they can press by number.
    numbered: FxHashMap<UserId, Vec<String>>,
    /// The verbs that take a paste, and the users who have been asked for one.
    pasting_verbs: Vec<String>,
    pasting_users: FxHashSet<UserId>,
}

impl Users {
    pub fn new(admins: Vec<String>) -> Self {
        let (numbered, pasting_verbs, pasting_users) = Default::default();
        let own = admins.iter().filter_map(|admin| admin.strip_prefix("console:"));
        let admins = own.chain([GM]).map(UserId::from).collect();
        Users { current: GM.into(), admins, numbered, pasting_verbs, pasting_users }
    }

    pub fn gm() -> Sender {
        Sender { user: GM.into(), name: GM.into(), is_admin: true }
    }

    pub fn command(&mut self, user: UserId, command: Command) -> Request<Command> {
        let command = self.by_number(&user, command);
        if command.is_press() || matches!(command, Command::Line(_)) {
            // Otherwise a number typed in answer to a question would press an older button.
            self.numbered.remove(&user);
            self.pasting_users.remove(&user);
        }
        let is_directive = matches!(command, Command::ForceRolls(_));
        self.request(if is_directive { GM.into() } else { user }, command)
    }

    pub fn request<Body>(&self, user: UserId, body: Body) -> Request<Body> {
        let is_admin = self.admins.contains(&user);
        Request { sender: Sender { name: user.clone(), user, is_admin }, table: TABLE.into(), body }
    }

    /// Whether more lines may belong to this one.
    pub fn takes_paste(&self, text: &str) -> bool {
        let (user, rest) = split_user(text.trim_start_matches('\u{feff}').trim());
        match rest.strip_prefix('/').and_then(|line| line.split_whitespace().next()) {
            Some(verb) => self.pasting_verbs.contains(&verb.to_lowercase()),
            None => {
                !rest.starts_with(':')
                    && self.pasting_users.contains(user.as_ref().unwrap_or(&self.current))
            }
        }
    }

    /// Keeps track of what the users' next lines can mean.
    pub fn hear(&mut self, outcome: &Outcome) {
        for event in outcome.events.iter() {
            match event {
                Event::Loaded(menu) => {
                    let pastes = |it: &&MenuEntry| {
                        it.arguments.iter().any(|it| it.input == InputKind::Paste)
                    };
                    self.pasting_verbs =
                        menu.iter().filter(pastes).map(|it| it.verb.clone()).collect();
                }
                Event::Message(message) if message.question == Some(Question::Paste) => {
                    self.pasting_users.extend(message.to.iter().cloned());
                }
                _ => {}
            }
        }
        for message in outcome.events.messages().filter(|message| !message.buttons.is_empty()) {
            for user in &message.to {
                let tokens = message.buttons.iter().map(|button| button.token.clone());
                self.numbered.insert(user.clone(), tokens.collect());
            }
        }
    }

    /// A bare number presses that button of the last ones shown.
    fn by_number(&self, user: &UserId, command: Command) -> Command {
        let Command::Line(text) = &command else { return command };
        let token = text
            .parse::<usize>()
            .ok()
            .and_then(|number| self.numbered.get(user)?.get(number.checked_sub(1)?));
        token.map_or(command, |token| Command::Press(vec![token.clone()]))
    }
}

/// The key of the realm that the console plays in.
pub fn table_in(kind: WorldKind) -> Arc<str> {
    if kind == WorldKind::Tables { TABLE } else { Realm::SHARED }.into()
}

/// For a line that the console itself cannot read.
pub fn refusal(user: &UserId, cause: String) -> Outcome {
    Outcome::from_iter([Message::private_reply(user, cause.into()).into()])
        .refused(Refusal::Unclear)
}
