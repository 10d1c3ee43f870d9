//! Who is typing, and which buttons their numbers mean.

use rustc_hash::FxHashMap;

use crate::message::{Message, UserId};
use crate::protocol::{Command, Outcome, Refusal, Request, Sender};

/// The console's own user, who is an admin and its table's GM.
pub const GM: &str = "gm";
const TABLE: &str = "console";

pub struct Users {
    /// Whose a line is when it names nobody.
    pub current: UserId,
    admins: Vec<String>,
    /// The tokens of the last buttons that each user was shown, which they can press by number.
    numbered: FxHashMap<UserId, Vec<String>>,
}

impl Users {
    pub fn new(admins: Vec<String>) -> Self {
        Users { current: GM.into(), admins, numbered: FxHashMap::default() }
    }

    pub fn command(&mut self, user: UserId, command: Command) -> Request<Command> {
        let command = self.by_number(&user, command);
        if command.is_press() || matches!(command, Command::Line(_)) {
            // Otherwise a number typed in answer to a question would press an older button.
            self.numbered.remove(&user);
        }
        let is_directive = matches!(command, Command::ForceRolls(_));
        self.request(if is_directive { GM.into() } else { user }, command)
    }

    pub fn request<Body>(&self, user: UserId, body: Body) -> Request<Body> {
        let is_admin = *user == *GM
            || self.admins.iter().any(|admin| admin.strip_prefix("console:") == Some(&user));
        Request { sender: Sender { name: user.clone(), user, is_admin }, table: TABLE.into(), body }
    }

    pub fn note_buttons(&mut self, outcome: &Outcome) {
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

/// For a line that the console itself cannot read.
pub fn refusal(user: &UserId, cause: String) -> Outcome {
    Outcome::from_iter([Message::private_reply(user, cause.into()).into()])
        .refused(Refusal::Unclear)
}
