//! What the bot knows of each chat. One that a table is played in is in memory only while it is used.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::store::{Chat, TableRef};

#[derive(Default)]
pub struct Chats {
    by_address: BTreeMap<String, Chat>,
    /// The chat that each table is played in.
    by_table: FxHashMap<TableRef, String>,
    /// The addresses and keys that have been looked up, and when each was last needed.
    known: FxHashMap<String, Instant>,
    changed: Vec<Chat>,
}

impl Chats {
    pub fn new(stored: impl Iterator<Item = Chat>) -> Self {
        let mut chats = Chats::default();
        stored.for_each(|chat| chats.insert(chat));
        chats
    }

    fn insert(&mut self, chat: Chat) {
        if let Some(table) = chat.own_table().cloned() {
            self.by_table.insert(table, chat.address.clone());
        }
        self.by_address.insert(chat.address.clone(), chat);
    }

    /// Whether all that is stored under an address or a table's key is in memory.
    pub fn knows(&self, name: &str) -> bool {
        self.known.contains_key(name)
    }

    /// Like `knows`, and keeps it there.
    pub fn touch(&mut self, name: &str) -> bool {
        self.known.get_mut(name).map(|needed| *needed = Instant::now()).is_some()
    }

    /// What is in memory already is newer than what was `stored`.
    pub fn learn(&mut self, name: String, stored: Vec<Chat>) {
        self.known.insert(name, Instant::now());
        for chat in stored {
            if !self.by_address.contains_key(&chat.address) {
                self.insert(chat);
            }
        }
    }

    /// Lets go of the tables' chats that have not been needed for so long.
    pub fn unload_idle(&mut self, idle: Duration) {
        self.known.retain(|_, needed| needed.elapsed() < idle);
        self.known.shrink_to(self.known.len() * 2);
        let (known, by_table) = (&self.known, &mut self.by_table);
        self.by_address.retain(|address, chat| match chat.own_table() {
            Some(table) if !known.contains_key(address) && !known.contains_key(&*table.key) => {
                by_table.remove(table);
                false
            }
            _ => true,
        });
    }

    pub fn get(&self, address: &str) -> Option<&Chat> {
        self.by_address.get(address)
    }

    pub fn table(&self, address: &str) -> Option<&TableRef> {
        self.get(address)?.table.as_ref()
    }

    pub fn home_of(&self, table: &TableRef) -> Option<&String> {
        self.by_table.get(table)
    }

    pub fn is_blocked(&self, address: &str) -> bool {
        self.get(address).is_some_and(|chat| chat.is_blocked)
    }

    pub fn set_blocked(&mut self, address: &str, is_blocked: bool) {
        self.edit(address, |chat| chat.is_blocked = is_blocked);
    }

    pub fn board(&self, address: &str) -> Option<i64> {
        self.get(address)?.board
    }

    /// Drops an erased user's private chat, whose row went with the erasure.
    pub fn forget(&mut self, address: &str) {
        self.by_address.remove(address);
        self.changed.retain(|chat| chat.address != address);
    }

    /// Returns whether that changed anything.
    pub fn edit(&mut self, address: &str, edit: impl FnOnce(&mut Chat)) -> bool {
        let before = self
            .get(address)
            .cloned()
            .unwrap_or_else(|| Chat { address: address.to_owned(), ..Chat::default() });
        let mut chat = before.clone();
        edit(&mut chat);
        let is_changed = chat != before;
        if is_changed {
            self.changed.push(chat.clone());
            self.insert(chat);
        }
        is_changed
    }

    /// For a chat that has got a new address.
    pub fn move_table(&mut self, from: &str, to: &str) {
        if let Some(table) = self.table(from).cloned() {
            self.edit(from, |chat| (chat.table, chat.board) = (None, None));
            self.edit(to, |chat| chat.table = Some(table));
        }
    }

    /// The chat, if a change to it has yet to be stored.
    pub fn if_changed(&self, address: &str) -> Option<&Chat> {
        self.changed.iter().rfind(|chat| chat.address == address)
    }

    pub fn all(&self) -> impl Iterator<Item = &Chat> {
        self.by_address.values()
    }

    pub fn take_changed(&mut self) -> Vec<Chat> {
        std::mem::take(&mut self.changed)
    }
}
