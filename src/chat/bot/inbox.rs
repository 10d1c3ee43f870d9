//! Inputs that cannot be routed yet: their chat has to be read from the database, or a request is
//! under way that decides where its next one goes. They hold up no other chat.

use std::collections::VecDeque;
use std::time::Duration;

use rustc_hash::FxHashSet;
use tokio::task::JoinSet;

use super::chats::Chats;
use super::platform::Concerns;
use crate::store::{Chat, Reader, StoreError};

/// An input that cannot wait has three seconds for its answer.
const PATIENCE: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Inbox<Input> {
    reader: Reader,
    /// Whether inputs can wait for as long as it takes.
    is_patient: bool,
    held: VecDeque<(Concerns, Input)>,
    sought: FxHashSet<String>,
    reading: JoinSet<(String, Result<Vec<Chat>, StoreError>)>,
}

impl<Input> Inbox<Input> {
    pub fn new(reader: Reader, is_patient: bool) -> Self {
        let (held, sought, reading) = Default::default();
        Inbox { reader, is_patient, held, sought, reading }
    }

    pub fn count(&self) -> usize {
        self.held.len()
    }

    pub fn push(&mut self, chats: &mut Chats, concerns: Concerns, input: Input) {
        for name in &concerns.groups {
            if !chats.touch(name) && self.sought.insert(name.clone()) {
                self.reading.spawn(read(self.reader.clone(), name.clone(), self.is_patient));
            }
        }
        self.held.push_back((concerns, input));
    }

    /// The oldest input that need wait no longer, with whether its chats could be read.
    pub fn pop(
        &mut self,
        chats: &Chats,
        is_rerouting: impl Fn(&str) -> bool,
    ) -> Option<(Input, bool)> {
        let mut waiting = FxHashSet::default();
        let position = self.held.iter().position(|(Concerns { chat, groups }, _)| {
            let waits = waiting.contains(chat)
                || groups.iter().any(|name| self.sought.contains(name))
                || (self.is_patient && is_rerouting(chat));
            waiting.insert(chat);
            !waits
        })?;
        let (concerns, input) = self.held.remove(position)?;
        Some((input, concerns.groups.iter().all(|name| chats.knows(name))))
    }

    /// None while nothing is being read. Dropping the future loses nothing.
    pub async fn next_read(&mut self) -> Option<(String, Option<Vec<Chat>>)> {
        let (name, found) = self.reading.join_next().await?.ok()?;
        self.sought.remove(&name);
        Some((name, found.ok()))
    }

    /// Reads a chat at once, for what a table says without being asked there.
    pub async fn read_now(&self, chats: &mut Chats, name: &str) {
        if !chats.touch(name)
            && let (name, Ok(found)) = read(self.reader.clone(), name.into(), false).await
        {
            chats.learn(name, found);
        }
    }

    pub fn clear(&mut self) {
        self.held.clear();
    }
}

async fn read(
    reader: Reader,
    name: String,
    is_patient: bool,
) -> (String, Result<Vec<Chat>, StoreError>) {
    loop {
        let found = tokio::time::timeout(PATIENCE, reader.chats(&name)).await;
        let found = found.unwrap_or_else(|silent| Err(silent.into()));
        if let Err(error) = &found {
            tracing::warn!("cannot read the chat {name}: {error}");
        }
        if found.is_ok() || !is_patient {
            return (name, found);
        }
        tokio::time::sleep(RETRY_AFTER).await;
    }
}
