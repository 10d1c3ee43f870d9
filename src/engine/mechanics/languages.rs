//! Which languages a table and a caller have.

use rustc_hash::FxHashSet;

use super::accounts;
use crate::engine::state::{Game, Result, misuse};
use crate::message::{Language, Preference, Translator};
use crate::world::{Amendment, Value};

/// Among a realm's settings.
const OF_THE_TABLE: &str = ":language";

pub fn of_table(game: &Game) -> Option<Language> {
    match game.realm().header().settings.get(OF_THE_TABLE)? {
        Value::Text(tag) => tag.parse().ok(),
        _ => None,
    }
}

/// Those that a user may type in. The first is the one in which the answer is most likely read.
pub fn of_user(game: &Game, user: &str) -> Vec<Translator> {
    let (all, table) = (&game.rules.translations, of_table(game));
    let (own, nobody) = (game.accounts().language(user), Preference::default());
    let shared = all.candidates(&nobody, table.as_ref()).take(game.policy.has_group_chat().into());
    let wanted = Vec::from_iter(shared.chain(all.candidates(&own, table.as_ref())));
    let mut seen = FxHashSet::default();
    match wanted.iter().all(|translator| translator.is_source()) {
        true => Vec::new(),
        false => wanted.into_iter().filter(|it| seen.insert(it.language())).cloned().collect(),
    }
}

/// The one that the caller reads in private.
pub fn of_caller(game: &Game) -> Result<Translator> {
    let own = game.accounts().language(&accounts::caller(game)?);
    Ok(game.rules.translations.for_reader(&own, of_table(game).as_ref()))
}

/// None leaves it to the platform and the world again.
pub fn choose(game: &Game, language: Option<Language>) -> Result<()> {
    accounts::amend(game, accounts::caller(game)?, Amendment::Language(language))
}

pub fn choose_for_table(game: &Game, language: Option<Language>) -> Result<()> {
    if !game.policy.has_group_chat() {
        return Err(misuse(
            "only a table can choose its language. A shared world's is in the config",
        ));
    }
    let value = language.map(|language| Value::text(language.as_str()));
    game.realm_mut().edit_header(|header| header.settings.set(OF_THE_TABLE, value));
    Ok(())
}
