//! Slash commands with their translations. Discord shows each user their own, and tells the bot the
//! English name.

use rustc_hash::FxHashSet;
use serenity::all::CommandOptionType;

use super::slash::{self, CommandOption, SlashCommand, Title};
use crate::chat::bot::{BotState, MenuWords};
use crate::message::{Language, WordRole};

/// Discord refuses any other.
const LOCALES: [&str; 32] = [
    "bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr",
    "hu", "id", "it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr",
    "uk", "vi", "zh-CN", "zh-TW",
];
const NAME_CHARS: usize = 32;

pub fn commands(bot: &BotState) -> Vec<SlashCommand> {
    let menus = bot.menus_of(bot.config.worlds());
    let words_in = |language| bot.menu_words(bot.config.worlds(), language);
    let mut commands = slash::commands(&bot.config, &menus, &words_in(None));
    let known = bot.menu_languages();
    let locales = LOCALES.map(|locale| Some((locale, locale.parse::<Language>().ok()?)));
    for (locale, language) in locales.iter().flatten() {
        if known.iter().any(|own| own.base() == language.base()) {
            let words = words_in(Some(language));
            let translated = slash::commands(&bot.config, &menus, &words);
            let mut level = Level::of(locale, &words, translated.iter().map(|it| &it.title));
            for (own, translated) in commands.iter_mut().zip(&translated) {
                level.add(&mut own.title, &translated.title, WordRole::Verb);
                level.add_below(&mut own.options, &translated.options);
            }
        }
    }
    commands
}

/// The commands, or the options of one, in one locale. No two may have the same name.
struct Level<'a> {
    locale: &'a str,
    words: &'a MenuWords,
    taken: FxHashSet<String>,
}

impl<'a> Level<'a> {
    fn of<'t>(locale: &'a str, words: &'a MenuWords, all: impl Iterator<Item = &'t Title>) -> Self {
        Level { locale, words, taken: all.map(|title| title.name.clone()).collect() }
    }

    fn add(&mut self, own: &mut Title, translated: &Title, role: WordRole) {
        if translated.description != own.description {
            let descriptions = own.description_localizations.get_or_insert_default();
            descriptions.insert(self.locale.into(), translated.description.clone());
        }
        let name = self.words.name(role, &own.name).to_lowercase().replace(' ', "_");
        let is_allowed = (1..=NAME_CHARS).contains(&name.encode_utf16().count())
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if is_allowed && self.taken.insert(name.clone()) {
            own.name_localizations.get_or_insert_default().insert(self.locale.into(), name);
        }
    }

    fn add_below(&self, own: &mut [CommandOption], translated: &[CommandOption]) {
        let mut level = Level::of(self.locale, self.words, translated.iter().map(|it| &it.title));
        for (own, translated) in own.iter_mut().zip(translated) {
            let is_verb = own.kind == CommandOptionType::SubCommand;
            let role = if is_verb { WordRole::Verb } else { WordRole::Text };
            level.add(&mut own.title, &translated.title, role);
            level.add_below(&mut own.options, &translated.options);
        }
    }
}
