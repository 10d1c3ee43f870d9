//! Which language a chat is written to in, and which the menus are offered in.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tokio::sync::watch;

use super::state::BotState;
use crate::message::{Language, Message, Phrase, Translations, Translator, UserId, WordRole};

pub struct Languages {
    /// In the host's order.
    pub(super) of_worlds: Vec<watch::Receiver<Arc<Translations>>>,
    /// By key, as each table's last message had it.
    pub(super) of_tables: FxHashMap<Arc<str>, Language>,
}

impl Languages {
    pub(super) fn note(&mut self, message: &Message) {
        match &message.language {
            Some(language) => _ = self.of_tables.insert(message.table.clone(), language.clone()),
            // A refusal may come without its table having been asked.
            None if message.private => {}
            None => _ = self.of_tables.remove(&message.table),
        }
    }
}

/// Words the menu of several worlds. Each text goes by the first of them that translates it.
#[derive(Default)]
pub struct MenuWords(Vec<Translator>);

impl MenuWords {
    pub fn text(&self, phrase: &Phrase) -> String {
        let source = phrase.to_string();
        let mut worded = self.0.iter().map(|translator| phrase.word_in(translator).to_string());
        worded.find(|text| *text != source).unwrap_or(source)
    }

    pub fn name(&self, role: WordRole, name: &str) -> String {
        self.text(&Phrase::word_for(role, name))
    }
}

impl BotState {
    fn translations(&self, world: &str) -> Option<Arc<Translations>> {
        Some(self.languages.of_worlds[self.worlds.get_index_of(world)?].borrow().clone())
    }

    fn following<'a>(
        &'a self,
        worlds: impl IntoIterator<Item = &'a String>,
    ) -> impl Iterator<Item = Arc<Translations>> {
        let all = worlds.into_iter().filter_map(|world| self.translations(world));
        all.filter(|translations| translations.is_following_platforms())
    }

    /// For a user's or a group's chat. `table` is the key of the one that is speaking, if any is.
    pub fn translator(&self, chat: &str, table: &str) -> Translator {
        let own =
            || self.table_in(chat).filter(|_| !self.chats.get(chat).is_some_and(|it| it.is_screen));
        let table = if table.is_empty() { own() } else { self.table_by_key(table) };
        let world = table.as_ref().map(|table| &table.world).or(self.config.worlds().next());
        let language = table.as_ref().and_then(|table| self.languages.of_tables.get(&table.key));
        let reader =
            |all: Arc<Translations>| all.for_reader(&self.accounts.language(chat), language);
        world.and_then(|world| self.translations(world)).map(reader).unwrap_or_default()
    }

    /// Keeps what a platform says of a user, where that makes a difference in some world.
    pub fn note_language(&self, user: &UserId, reported: Option<&str>) {
        let Some(Ok(reported)) = reported.map(str::parse::<Language>) else { return };
        let matters =
            |all: Arc<Translations>| all.find(&reported).is_some_and(|it| it != all.usual());
        let matters = self.following(self.worlds.iter()).any(matters);
        self.accounts.report_language(user, matters.then_some(reported));
    }

    /// Those that a platform's users may get by themselves.
    pub fn menu_languages(&self) -> BTreeSet<Language> {
        let of = |all: Arc<Translations>| {
            Vec::from_iter(all.all().iter().map(|it| it.language().clone()))
        };
        self.following(self.config.worlds()).flat_map(of).collect()
    }

    /// Without a language, in each world's own.
    pub fn menu_words<'a>(
        &'a self,
        worlds: impl IntoIterator<Item = &'a String>,
        language: Option<&Language>,
    ) -> MenuWords {
        let own = |all: Arc<Translations>| {
            language.and_then(|language| all.find(language)).unwrap_or(all.usual()).clone()
        };
        MenuWords(self.following(worlds).map(own).collect())
    }
}
