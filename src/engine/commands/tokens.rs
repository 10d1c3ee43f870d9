//! The words of a command line.

use std::ops::Range;

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

/// Where each word lies. A quoted phrase is one word, and so is `name = value`.
pub fn tokenize(line: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::<Range<usize>>::new();
    let mut start = 0;
    while let Some(skipped) = line[start..].find(|c: char| !c.is_whitespace()) {
        start += skipped;
        let end = start + word_length(&line[start..]);
        match tokens.last_mut() {
            Some(last) if line[last.clone()].ends_with('=') || line[start..].starts_with('=') => {
                last.end = end
            }
            _ => tokens.push(start..end),
        }
        start = end;
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(next) = text[length..].chars().next().filter(|c| !c.is_whitespace()) {
        let may_open = length == 0 || text[..length].ends_with(['=', ',']);
        length +=
            may_open.then(|| quoted_length(&text[length..])).flatten().unwrap_or(next.len_utf8());
    }
    length
}

/// The length of the quoted phrase that `text` starts with, quotes included.
fn quoted_length(text: &str) -> Option<usize> {
    let opener = text.chars().next()?;
    let family = [&DOUBLE_QUOTES[..], &SINGLE_QUOTES[..]]
        .into_iter()
        .find(|family| family.contains(&opener))?;
    let mut ends = text.match_indices(family).skip(1).map(|(at, quote)| at + quote.len());
    ends.find(|&end| {
        text[end..].chars().next().is_none_or(|next| next.is_whitespace() || next == ',')
    })
}

/// The text without the quotes around it, if it is one quoted phrase.
pub fn unquote(text: &str) -> &str {
    let text = text.trim();
    if quoted_length(text) != Some(text.len()) {
        return text;
    }
    let mut inner = text.chars();
    inner.next();
    inner.next_back();
    inner.as_str().trim()
}

/// The name and the value of `name=value`.
pub fn pair(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    let name = name.trim_end();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "_:-".contains(c));
    is_name.then(|| (name, unquote(value.trim_end_matches(','))))
}
