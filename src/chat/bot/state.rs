//! What a bot knows and has to send, whatever its platform.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::chats::Chats;
use super::languages::Languages;
use super::letter::{Form, Letter, Urgency};
use super::outbox::{Outbox, Rate};
use crate::chat::PlatformConfig;
use crate::host::Outage;
use crate::limits;
use crate::message::{Phrase, phrase, words};
use crate::protocol::{MenuEntry, Sender};
use crate::store::{Ledger, TableRef};
use crate::world::Accounts;

pub struct Limits {
    pub overall_rate: Rate,
    /// For an address: the whole chat that it is a part of, and the rates there.
    pub rates_of: fn(&str) -> (&str, &'static [Rate]),
    /// How many letters that are not stored wait for a chat that is barred, to go with the answer to
    /// its next command. With None, nothing waits.
    pub held_letters: Option<usize>,
}

pub struct BotState {
    pub config: PlatformConfig,
    /// In the host's order.
    pub worlds: Arc<IndexSet<String>>,
    /// Those on this platform.
    pub admins: Vec<String>,
    pub chats: Chats,
    pub outbox: Outbox,
    pub outage: Outage,
    pub accounts: Accounts,
    /// What has yet to be stored, besides the chats.
    pub unrecorded: Ledger,
    /// By private chat: the table or world that waits for an answer there.
    pub questions: FxHashMap<String, TableRef>,
    /// By private chat: the notice that is the last thing in it.
    pub(super) last_notices: FxHashMap<String, i64>,
    pub(super) menus: FxHashMap<usize, Arc<[MenuEntry]>>,
    pub(super) held: FxHashMap<String, Vec<Letter>>,
    pub(super) languages: Languages,
    pub(super) limits: Limits,
}

impl BotState {
    pub fn sender(&self, user: String, name: &str) -> Sender {
        let is_admin = self.admins.contains(&user);
        Sender { user: user.into(), name: words::shorten(name, 64).into(), is_admin }
    }

    /// The table that is played in a chat, if its world is running.
    pub fn table_in(&self, chat: &str) -> Option<TableRef> {
        self.chats.table(chat).filter(|table| self.worlds.contains(&table.world)).cloned()
    }

    /// The table of this key, which a button carries, or for an empty key the shared world.
    pub fn table_by_key(&self, key: &str) -> Option<TableRef> {
        if key.is_empty() {
            return self.shared_world();
        }
        let mut tables =
            self.worlds.iter().map(|world| TableRef { world: world.clone(), key: key.into() });
        tables.find(|table| self.chats.home_of(table).is_some())
    }

    pub fn shared_world(&self) -> Option<TableRef> {
        Some(TableRef { world: self.config.private.clone()?, key: "".into() })
    }

    pub fn how_to_open(&self) -> Phrase {
        match self.config.groups.as_slice() {
            [] => phrase!("I do not run tables in groups: message me in private to play."),
            [_] => phrase!("Send /open to start a table here, with you as its GM."),
            worlds => phrase!(
                "Send /open WORLD to start a table here, with you as its GM. WORLD is {worlds}.",
                worlds = words::alternatives(worlds)
            ),
        }
    }

    /// The table that `/open` asks for, or why there is none.
    pub fn table_to_open(&self, chat: &str, typed: &str) -> Result<TableRef, Phrase> {
        let worlds = &self.config.groups;
        let matches = words::best_matches(typed, worlds.iter().map(|world| (world, world)));
        let world = match (worlds.as_slice(), matches) {
            ([only], _) if typed.is_empty() => only,
            (_, Some((_, matches))) if matches.len() == 1 => matches[0],
            _ if typed.is_empty() || worlds.is_empty() => return Err(self.how_to_open()),
            _ => {
                let (name, hint) = (words::quote(typed), words::hint(typed, worlds));
                return Err(phrase!("There is no world {name}.{hint}", name, hint));
            }
        };
        Ok(TableRef { world: world.clone(), key: chat.into() })
    }

    pub fn menus_of<'a>(&self, worlds: impl IntoIterator<Item = &'a String>) -> Vec<&[MenuEntry]> {
        let menu_of = |name| Some(&**self.menus.get(&self.worlds.get_index_of(name)?)?);
        worlds.into_iter().filter_map(menu_of).collect()
    }

    pub fn entry_of(&self, world: &String, verb: &str) -> Option<&MenuEntry> {
        self.menus_of([world]).pop()?.iter().find(|entry| entry.verb == verb)
    }

    pub fn has_all_menus(&self) -> bool {
        self.menus.len() == self.worlds.len()
    }

    pub fn post(&mut self, mut letter: Letter) {
        letter.translator = self.translator(&letter.chat, &letter.table);
        match self.chats.is_blocked(self.whole(&letter.chat)) {
            true => self.hold(letter),
            false => self.outbox.push(letter),
        }
    }

    pub fn tell_admins(&mut self, letter: &Letter) {
        let urgency = letter.urgency.max(Urgency::Unasked);
        for chat in self.admins.clone() {
            self.post(Letter { chat, urgency, ..letter.clone() });
        }
    }

    /// The message that a letter of the board's or a notice's form takes the place of.
    pub(super) fn current_for(&self, letter: &Letter) -> Option<i64> {
        match letter.form {
            Form::Notice => self.last_notices.get(&letter.chat).copied(),
            _ => self.chats.board(&letter.chat),
        }
    }

    /// A letter needs no more tries.
    pub fn mark_delivered(&mut self, letter: Letter) {
        self.unrecorded.delivered.extend(letter.notices);
    }

    /// Stops sending to a chat until it is heard from. `returned` is a letter that it turned away.
    pub fn block(&mut self, chat: &str, returned: Option<Letter>) {
        self.chats.set_blocked(self.whole(chat), true);
        for letter in returned.into_iter().chain(self.outbox.drain(chat)) {
            self.hold(letter);
        }
    }

    /// Returns what has been held for the chat.
    pub fn unblock(&mut self, chat: &str) -> Vec<Letter> {
        self.chats.set_blocked(self.whole(chat), false);
        self.held.remove(chat).unwrap_or_default()
    }

    /// Sends what waits for one chat to the one that has taken its place, and moves its table too.
    pub fn move_chat(&mut self, from: &str, to: &str, returned: Option<Letter>) {
        self.chats.move_table(from, to);
        let waiting =
            self.outbox.drain(from).into_iter().chain(self.held.remove(from).unwrap_or_default());
        for letter in returned.into_iter().chain(waiting) {
            self.post(Letter { chat: to.to_owned(), form: letter.form.as_new(), ..letter });
        }
    }

    pub(super) fn unload_idle_chats(&mut self, idle: Duration) {
        for chat in self.outbox.chats() {
            self.chats.touch(chat);
            self.chats.touch((self.limits.rates_of)(chat).0);
        }
        self.chats.unload_idle(idle);
        self.languages.of_tables.retain(|table, _| self.chats.knows(table));
    }

    /// Drops all that is kept for an erased user.
    pub(super) fn forget(&mut self, user: &str) {
        self.chats.forget(user);
        self.outbox.drain(user);
        self.held.remove(user);
        self.questions.remove(user);
        self.last_notices.remove(user);
    }

    pub(super) fn whole<'a>(&self, chat: &'a str) -> &'a str {
        (self.limits.rates_of)(chat).0
    }

    fn hold(&mut self, letter: Letter) {
        let Some(most) = self.limits.held_letters else { return self.mark_delivered(letter) };
        if letter.urgency == Urgency::Routine || letter.form.is_board() {
            return;
        }
        let held = self.held.entry(letter.chat.clone()).or_default();
        held.push(letter);
        let is_minor = |letter: &Letter| letter.notices.is_empty();
        if held.iter().filter(|letter| is_minor(letter)).count() > most
            || held.len() > limits::LETTERS_PER_CHAT
        {
            // A stored notice that is dropped here comes back at the next start.
            held.remove(held.iter().position(is_minor).unwrap_or(0));
        }
    }
}
