//! The verbs that a bot serves by itself, unless a pack has them: an admin's reload, and the way
//! into the studio.

use super::Bot;
use crate::chat::bot::platform::{Asker, Call, Platform, Route};
use crate::chat::studio::{Medium, StudioDoor};
use crate::host::{HostError, Ticket};
use crate::limits;
use crate::message::{Message, Phrase, phrase};
use crate::protocol::{Command, Outcome};
use crate::store::TableRef;

impl<P: Platform> Bot<P> {
    pub(super) fn route_act(&mut self, asker: &Asker, act: &mut P::Act) -> Route {
        let mut commands = self.state.menus.values().flat_map(|menu| menu.iter());
        if let Some(studio) = &self.state.config.studio
            && P::verb(act) == Some(Call::STUDIO)
            && commands.all(|entry| entry.verb != Call::STUDIO)
        {
            return self.invitation(asker, studio).into();
        }
        match self.platform.route(&mut self.state, asker, act) {
            Route::World(table, call) if self.is_reload(asker, &table, &call) => {
                Route::World(table, Call::Reload)
            }
            route => route,
        }
    }

    fn is_reload(&self, asker: &Asker, table: &TableRef, call: &Call) -> bool {
        let verb = match call {
            Call::Command(Command::Line(line)) => line.trim().strip_prefix('/'),
            Call::Command(Command::Call { verb, .. }) => Some(verb.as_str()),
            _ => None,
        };
        verb == Some(Call::RELOAD)
            && asker.sender.is_admin
            && self.state.entry_of(&table.world, Call::RELOAD).is_none()
    }

    fn invitation(&self, asker: &Asker, studio: &StudioDoor) -> Phrase {
        if !asker.sender.is_admin && !self.state.accounts.of(&asker.sender.user).may_moderate() {
            return phrase!("Only a moderator can do that.");
        } else if !asker.is_in_private() {
            return phrase!("Ask me for that in a private chat.");
        }
        phrase!(
            "Sign in to the studio within {minutes} minutes. The link works once, for whoever opens it: {link}",
            minutes = limits::SIGN_IN_MINUTES as usize,
            link = (studio.invite)(&asker.sender, Medium::Chat)
        )
    }

    /// Returns the ticket of this world. Admins are told if another's rules do not load.
    pub(super) fn reload_all(&mut self, world: usize) -> Result<Ticket, HostError> {
        for other in (0..self.state.worlds.len()).filter(|&other| other != world) {
            self.client.reload(other)?;
        }
        Ok(self.client.reload(world)?.0)
    }
}

/// Puts what a reload came to into words. A group is not shown the scripts' problems.
pub fn reloaded(asker: &Asker, table: &TableRef, outcome: &Outcome) -> Message {
    let notes = outcome.events.notes().map(ToString::to_string);
    let problems = outcome.events.problems();
    let problems = problems.iter().filter(|_| asker.is_in_private()).map(ToString::to_string);
    let text = Phrase::lines(notes.chain(problems).map(Phrase::from));
    Message { table: table.key.clone(), ..Message::private_reply(&asker.sender.user, text) }
}
