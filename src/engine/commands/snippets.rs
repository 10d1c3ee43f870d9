//! Evaluating Lua for a client, as if it were a command's script.

use super::miss::unclear;
use crate::engine::mechanics::hooks;
use crate::engine::state::{Arg, Error, Game, Result, Role};
use crate::message::{Phrase, phrase, words};
use crate::protocol::{Refusal, Reply, Snippet};
use crate::rules::CONSOLE_FILE;
use crate::world::dice::Dice;

pub fn evaluate(game: &Game, snippet: &Snippet) -> Result<Reply> {
    let packs = &game.rules.sources.spec.packs;
    let pack = snippet.pack.as_ref().unwrap_or(&game.rules.main_pack);
    let position = packs.iter().position(|own| own == pack).ok_or_else(|| {
        let (pack, hint) = (words::quote(pack), words::hint(pack, packs));
        unclear(phrase!("This world has no pack {pack}.{hint}", pack, hint))
    })?;
    if let Some(seed) = snippet.seed {
        game.realm_mut().edit_header(|header| header.dice = Dice::seeded(seed));
    }
    let script = game.scripts.compile(game, position, &snippet.source).map_err(as_refusal)?;
    let args = [Arg::Stored(snippet.argument.as_ref())];
    let run = || game.scripts.evaluate(game, &script, &args).map_err(as_refusal);
    let values = hooks::call(game, &script, Role::Command(1), &args, run)?;
    let overrun =
        || Error::refused(Refusal::Fault, phrase!("That failed, and nothing was changed."));
    values.map(Reply::Values).ok_or_else(overrun)
}

/// A slip in what somebody has typed is for them alone, and no problem of the rules.
fn as_refusal(error: Error) -> Error {
    let cause = match &error {
        _ if error.refusal().is_some() || error.overrun().is_some() => return error,
        Error::Script(inner) if inner.is_out_of_memory() => return error,
        Error::Script(inner) => match inner.problem(CONSOLE_FILE, None) {
            problem if problem.file.ends_with(CONSOLE_FILE) => problem.cause,
            problem => problem.to_string(),
        },
        other => other.to_string(),
    };
    Error::refused(Refusal::Fault, Phrase::plain(cause))
}
