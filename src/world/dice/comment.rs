//! What follows a roll. It must not hide anything that was meant to count.

use super::cursor::Cursor;
use crate::message::{Phrase, phrase, words};

/// After `#`, anything is a comment.
pub(super) fn read(rest: Cursor) -> Result<String, Phrase> {
    let is_apart = rest.0.is_empty() || rest.is_at(|c| c.is_whitespace() || c == '#');
    if !is_apart || rest.past_space().is_at(|c| c == ')') {
        return Err(rest.unexpected());
    }
    let open = rest.0.split('#').next().unwrap_or_default();
    // Other bots repeat a roll with `6#4d6`.
    let open = if rest.0.starts_with('#') { rest.0 } else { open }.trim();
    if looks_like_a_roll(&open.to_lowercase()) {
        return Err(phrase!(
            "{text} looks like a part of the roll, and I cannot read it as one. Join it on with +, \
            or put a space and # before it if it is a comment.",
            text = words::quote(open)
        ));
    }
    Ok(rest.0.trim().trim_start_matches(['#', ' ']).to_owned())
}

fn looks_like_a_roll(text: &str) -> bool {
    let words =
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()));
    let is_dice = |word: &&str| {
        let mut word = Cursor(word);
        word.whole();
        word.is_at_sides() || (word.eat("x") && word.whole().is_some())
    };
    let is_rule = |pair: &[&str]| match pair {
        ["keep" | "drop", "highest" | "lowest" | "best" | "worst" | "the"] => true,
        ["plus" | "minus" | "times" | "x" | "by" | "reroll" | "keep" | "drop", next] => {
            Cursor(next).is_at_figure()
        }
        _ => false,
    };
    let mut signs = text.match_indices(['+', '-', '*', '/', '%', '<', '>', '=', '^']);
    signs.any(|(at, sign)| Cursor(&text[at + sign.len()..]).is_at_figure())
        || words.iter().any(is_dice)
        || words.windows(2).any(is_rule)
        || (!words.is_empty() && !text.contains(char::is_alphabetic))
}
