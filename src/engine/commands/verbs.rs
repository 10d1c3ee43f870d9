//! Finding the command that a typed verb means.

use std::borrow::Cow;

use super::lookup::english_spellings;
use super::miss::unclear;
use super::reach;
use crate::engine::mechanics::typing;
use crate::engine::state::{Game, Result};
use crate::message::words::Closeness;
use crate::message::{Phrase, WordRole, phrase, words};
use crate::rules::{CommandDef, Kind};
use crate::world::DefId;

/// A whole verb reaches any command, and a part of one only those that help lists. Of each, English
/// comes before the caller's own language.
pub fn find<'a>(game: &'a Game, verb: &str) -> Result<&'a CommandDef> {
    let matches = |commands: &[&'a CommandDef], is_english: bool| {
        let names = commands.iter().flat_map(|command| {
            let names = match is_english {
                true => {
                    english_spellings(&command.common, verb).into_iter().map(Into::into).collect()
                }
                false => translations(game, command),
            };
            names.into_iter().map(|name| (name, &command.common.id))
        });
        words::best_matches(verb, names)
    };
    let all = game.rules.commands.values();
    let all = Vec::from_iter(all.filter(|command| verb.contains(':') || !command.is_shadowed));
    let whole = |is_english| matches(&all, is_english).filter(|(it, _)| *it <= Closeness::Folded);
    let part = |is_english| matches(&Vec::from_iter(reach::commands(game)), is_english);
    let found = whole(true).or_else(|| whole(false)).or_else(|| part(true)).or_else(|| part(false));
    let mut found = found.map(|(_, ids)| ids).unwrap_or_default();
    let stands = |id: &&DefId| !game.rules.commands[*id].common.gives_way;
    if found.iter().any(stands) {
        found.retain(stands);
    }
    match found[..] {
        [id] => Ok(&game.rules.commands[id]),
        [] => Err(unclear(unknown(game, verb))),
        _ => {
            let verbs = found.iter().map(|id| Phrase::verb(game.rules.short_id(Kind::Command, id)));
            Err(unclear(phrase!(
                "Which do you mean: {verbs}?",
                verbs = Phrase::alternatives(verbs)
            )))
        }
    }
}

fn translations(game: &Game, command: &CommandDef) -> Vec<Cow<'static, str>> {
    typing::translations(game, WordRole::Verb, command.verb()).into_iter().map(Into::into).collect()
}

fn unknown(game: &Game, verb: &str) -> Phrase {
    let listed = || reach::commands(game).map(CommandDef::verb);
    let reader = typing::reader(game);
    let own = words::nearest(verb, listed().map(|verb| reader.show(WordRole::Verb, verb)));
    let near =
        own.or_else(|| words::nearest(verb, listed()).map(|it| reader.show(WordRole::Verb, it)));
    let verb = words::shorten(verb, 48);
    match near {
        Some(near) => phrase!("There is no command /{verb}. Did you mean /{near}?", verb, near),
        None => phrase!("There is no command /{verb}. /help lists them.", verb),
    }
}
