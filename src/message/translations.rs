//! The languages that a world can be read in, and which of them a reader gets.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::envelope::{Message, UserId};
use super::language::{Language, Preference};
use super::phrase::Phrase;
use super::translator::Translator;

static OF_THE_HOST: LazyLock<Vec<(Language, Arc<str>)>> = LazyLock::new(|| {
    let all = [("de", include_str!("../locale/de.po")), ("ru", include_str!("../locale/ru.po"))];
    all.into_iter().filter_map(|(tag, text)| Some((tag.parse().ok()?, text.into()))).collect()
});

/// All of the host's own text, as a catalogue without translations.
pub const HOST_TEMPLATE: &str = include_str!("../locale/host.pot");

#[derive(Default)]
pub struct Translations {
    /// In the order of their tags.
    translators: Vec<Translator>,
    usual: Translator,
    /// Whether the world has named a language. One that has not stays in English for all who do
    /// not choose another.
    is_following_platforms: bool,
}

impl Translations {
    /// `written_in` is the language of the game's own text. Later catalogues override earlier ones.
    pub fn new(
        usual: Option<&Language>,
        written_in: Option<&Language>,
        of_packs: impl IntoIterator<Item = (Language, Arc<str>)>,
    ) -> Self {
        let catalogues = Vec::from_iter(OF_THE_HOST.iter().cloned().chain(of_packs));
        let (english, usual) = (Language::english(), usual.or(written_in));
        let named = [&english].into_iter().chain(usual).chain(written_in);
        let languages = BTreeSet::from_iter(catalogues.iter().map(|(own, _)| own).chain(named));
        let translators = languages.into_iter().map(|language| {
            let fitting = catalogues.iter().filter(|(own, _)| own.covers(language));
            let texts = fitting.sorted_by_key(|(own, _)| own).map(|(_, text)| text.clone());
            let source = written_in.unwrap_or(&english).clone();
            Translator::new(language.clone(), source, texts.collect())
        });
        let all = Translations {
            translators: translators.collect(),
            usual: Translator::default(),
            is_following_platforms: usual.is_some(),
        };
        let usual = all.find(usual.unwrap_or(&english)).cloned().unwrap_or_default();
        Translations { usual, ..all }
    }

    pub fn all(&self) -> &[Translator] {
        &self.translators
    }

    /// The world's own.
    pub fn usual(&self) -> &Translator {
        &self.usual
    }

    pub fn is_following_platforms(&self) -> bool {
        self.is_following_platforms
    }

    /// For this language, or else for another variety of it.
    pub fn find(&self, language: &Language) -> Option<&Translator> {
        let mut all = self.translators.iter();
        let nearest = all.clone().rfind(|own| own.language().covers(language));
        nearest.or_else(|| all.find(|own| own.language().base() == language.base()))
    }

    /// Each that a user may read, the best first. A table's language is what its players have
    /// agreed on, so it comes before a phone's.
    pub fn candidates<'a>(
        &'a self,
        user: &'a Preference,
        table: Option<&'a Language>,
    ) -> impl Iterator<Item = &'a Translator> {
        let reported = user.reported.as_ref().filter(|_| self.is_following_platforms);
        let wanted = [user.chosen.as_ref(), table, reported].into_iter().flatten();
        wanted.filter_map(|language| self.find(language)).chain([&self.usual])
    }

    pub fn for_reader(&self, user: &Preference, table: Option<&Language>) -> Translator {
        self.candidates(user, table).next().cloned().unwrap_or_default()
    }

    /// A copy of a message for each language that its readers have, in words.
    pub fn word(&self, message: Message, of: impl Fn(&UserId) -> Preference) -> Vec<Message> {
        let table = message.language.as_ref();
        let mut groups = Vec::<(Translator, Vec<UserId>)>::new();
        for user in message.to.iter().filter(|_| message.private) {
            let translator = self.for_reader(&of(user), table);
            match groups.iter_mut().find(|(known, _)| *known == translator) {
                Some((_, readers)) => readers.push(user.clone()),
                None => groups.push((translator, vec![user.clone()])),
            }
        }
        if groups.is_empty() {
            groups.push((self.for_reader(&Preference::default(), table), message.to.clone()));
        }
        let copies = groups.into_iter().map(|(translator, readers)| {
            let (mut copy, word) = (message.addressed_to(readers), Phrase::word_in);
            if !translator.is_source() {
                copy.text = word(&copy.text, &translator).into();
                copy.buttons
                    .iter_mut()
                    .for_each(|it| it.label = word(&it.label, &translator).into());
            }
            copy
        });
        copies.collect()
    }
}
