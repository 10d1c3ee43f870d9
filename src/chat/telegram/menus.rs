//! The lists of commands that Telegram offers.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use teloxide::types::BotCommand;

use super::incoming;
use crate::chat::bot::{BotState, MenuWords};
use crate::message::{Language, words};
use crate::protocol::MenuEntry;

const MOST_ENTRIES: usize = 100;
const DESCRIPTION_CHARS: usize = 100;

#[derive(Clone, Default, PartialEq)]
pub struct Menu {
    pub private: Vec<BotCommand>,
    pub groups: Vec<BotCommand>,
}

/// By language code, with None for users of any other.
pub type Menus = BTreeMap<Option<String>, Menu>;

pub fn of(bot: &BotState) -> Menus {
    let (private, groups) = (&bot.config.private, &bot.config.groups);
    let in_groups = [&incoming::own_commands()[..], &bot.menus_of(groups).concat()].concat();
    let in_private = bot.menus_of(private).concat();
    let menu = |language: Option<&Language>| Menu {
        private: commands(&in_private, &bot.menu_words(private, language)),
        groups: commands(&in_groups, &bot.menu_words(groups, language)),
    };
    // Telegram takes codes of two letters, and knows no varieties.
    let languages = bot.menu_languages().into_iter().filter(|it| it.base().len() == 2);
    let own = languages.rev().map(|it| (Some(it.base().to_owned()), menu(Some(&it))));
    let usual = menu(None);
    own.filter(|(_, own)| *own != usual).chain([(None, usual.clone())]).collect()
}

/// The verbs stay English, since Telegram allows them only its letters. One menu serves everybody,
/// so it leaves out what only admins can use.
fn commands(entries: &[MenuEntry], words: &MenuWords) -> Vec<BotCommand> {
    let common = entries.iter().filter(|entry| !entry.is_for_admins);
    let mut verbs = FxHashSet::default();
    let distinct = common.filter(|entry| verbs.insert(&entry.verb)).take(MOST_ENTRIES);
    let described = distinct.map(|MenuEntry { verb, description, .. }| {
        let description = Some(words.text(description)).filter(|it| !it.trim().is_empty());
        BotCommand::new(
            verb,
            words::shorten(description.as_ref().unwrap_or(verb), DESCRIPTION_CHARS),
        )
    });
    described.collect()
}
