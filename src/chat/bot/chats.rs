//! What the bot knows of each chat.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::store::{Chat, TableRef};

#[derive(Default)]
pub struct Chats {
    by_address: BTreeMap<String, Chat>,
    /// The chat that each table is played in.
    by_table: FxHashMap<TableRef, String>,
    changed: Vec<Chat>,
}

impl Chats {
    pub fn new(stored: impl Iterator<Item = Chat>) -> Self {
        let mut chats = Chats::default();
        stored.for_each(|chat| chats.insert(chat));
        chats
    }

    fn insert(&mut self, chat: Chat) {
        if let Some(table) = chat.table.clone().filter(|_| !chat.is_screen) {
            self.by_table.insert(table, chat.address.clone());
        }
        self.by_address.insert(chat.address.clone(), chat);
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
