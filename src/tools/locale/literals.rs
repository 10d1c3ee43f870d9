//! Which strings of a script are text for players. Text is often kept in a variable or passed through
//! a pack's own function, so besides what a call gives away, all that reads like prose counts.

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Token, TokenType};

use crate::message::WordRole;
use crate::message::template::{Piece, all_pieces, placeholders};
use crate::world::Duration;

/// Those that take a template first.
const SAYING: [&str; 7] =
    ["text", "reply", "tell", "announce", "refuse", "tell_staff", "send_copy"];
const NAMING: [&str; 3] = ["term", "capitals", "secret"];
const NOT_SAYING: [&str; 12] = [
    "require", "error", "assert", "print", "find", "match", "gmatch", "gsub", "split", "format",
    "concat", "roll",
];
const KEYS_OF_TEXT: [&str; 7] =
    ["label", "description", "prompt", "select", "section", "back", "cause"];
const KEYS_OF_IDS: [&str; 7] = ["id", "like", "extends", "aliases", "tags", "keyword", "default"];

#[derive(Default)]
pub struct Found {
    /// Each with its line.
    pub texts: Vec<(WordRole, String, usize)>,
    /// The lines on which a message is made of pieces.
    pub joins: Vec<usize>,
}

/// What a comment such as `-- translate: all` says of the table that follows it.
#[derive(Clone, Copy, PartialEq)]
enum Directive {
    All(WordRole),
    Nothing,
}

enum Item {
    /// Several, if `..` joins them.
    Text(String),
    Interpolated(String),
    Other(String),
    Directive(Directive),
}

/// An open bracket.
#[derive(Clone, Default)]
struct Frame<'a> {
    /// The function that is being called, here or around this table.
    call: &'a str,
    argument: usize,
    is_table: bool,
    /// That of the table's field in hand.
    key: &'a str,
    directive: Option<Directive>,
}

pub fn has_words(template: &str) -> bool {
    all_pieces(template)
        .any(|piece| matches!(piece, Piece::Literal(it) if it.contains(char::is_alphabetic)))
}

/// As against an id, a pattern, dice or a duration.
pub fn is_prose(text: &str) -> bool {
    let is_pattern = text.starts_with('^')
        || text.split('%').skip(1).any(|it| it.starts_with(char::is_alphabetic));
    let is_amount = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains([',', '.'])
        || text.parse::<Duration>().is_ok() && !text.starts_with(char::is_uppercase);
    let is_like_a_name = text.starts_with(|c: char| c.is_uppercase() || !c.is_ascii());
    has_words(text)
        && (placeholders(text).next().is_some()
            || !is_pattern && !is_amount && (is_like_a_name || text.trim().contains(' ')))
}

pub fn in_script(source: &str) -> Found {
    let (items, mut found) = (items(source), Found::default());
    let word = |at: usize| match items.get(at) {
        Some((Item::Other(word), _)) => word.as_str(),
        _ => "",
    };
    let (mut frames, mut directive) = (Vec::<Frame>::new(), None);
    for (at, (item, line)) in items.iter().enumerate() {
        let (before, frame) =
            (word(at.wrapping_sub(1)), frames.last().cloned().unwrap_or_default());
        match item {
            Item::Directive(given) => directive = Some(*given),
            Item::Interpolated(text) => {
                found.joins.extend((frame.is_at_template() && has_words(text)).then_some(*line));
            }
            Item::Text(text) => {
                let is_formatted =
                    word(at + 1) == ")" && word(at + 3) == "format" && word(at + 2) == ":";
                if before == ".." || word(at + 1) == ".." || is_formatted || frame.call == "format"
                {
                    let outer = frames
                        .iter()
                        .rev()
                        .nth(usize::from(is_formatted || frame.call == "format"));
                    let is_said = outer.is_some_and(Frame::is_at_template);
                    let words = text.replace("%s", "").replace("%d", "");
                    found.joins.extend((is_said && has_words(&words)).then_some(*line));
                } else if ![before, word(at + 1)].iter().any(|it| ["==", "~=", "]"].contains(it)) {
                    found.texts.extend(frame.role_of(text).map(|role| (role, text.clone(), *line)));
                }
            }
            Item::Other(symbol) => match (symbol.as_str(), frames.last_mut()) {
                ("(", _)
                    if before.starts_with(char::is_alphabetic)
                        && !["and", "or", "return"].contains(&before) =>
                {
                    frames.push(Frame {
                        call: before,
                        directive: frame.directive.filter(|it| *it == Directive::Nothing),
                        ..Frame::default()
                    });
                }
                ("(", _) => frames.push(frame),
                ("[", _) => frames.push(Frame::default()),
                ("{", _) => {
                    let directive = directive.take().or(frame.directive);
                    frames.push(Frame { is_table: true, directive, ..frame });
                }
                (")" | "]" | "}", _) => _ = frames.pop(),
                (",", Some(open)) if !open.is_table => open.argument += 1,
                (",", Some(open)) if KEYS_OF_TEXT.contains(&open.key) || open.key == "kind" => {
                    open.key = ""
                }
                ("=", Some(open)) if open.is_table => open.key = before,
                _ => {}
            },
        }
    }
    found.joins.dedup();
    found
}

impl Frame<'_> {
    fn is_at_template(&self) -> bool {
        match self.is_table {
            true => self.key == "label",
            false => SAYING.contains(&self.call) && self.argument == 0,
        }
    }

    fn role_of(&self, text: &str) -> Option<WordRole> {
        let is_given_away = match self.is_table {
            true => KEYS_OF_TEXT.contains(&self.key) || (self.key, self.call) == ("kind", "damage"),
            false => self.is_at_template() || NAMING.contains(&self.call) || self.call == "join",
        };
        match self.directive {
            _ if !has_words(text) => None,
            _ if is_given_away => Some(WordRole::Text),
            _ if self.call == "means" && self.argument == 1 => Some(WordRole::Keyword),
            Some(Directive::All(role)) => Some(role),
            Some(Directive::Nothing) => None,
            None if NOT_SAYING.contains(&self.call) || KEYS_OF_IDS.contains(&self.key) => None,
            None => is_prose(text).then_some(WordRole::Text),
        }
    }
}

/// Each with its line.
fn items(source: &str) -> Vec<(Item, usize)> {
    let tokens = match Lexer::new(source, LuaVersion::luau()).collect() {
        LexerResult::Ok(tokens) | LexerResult::Recovered(tokens, _) => tokens,
        LexerResult::Fatal(_) => Vec::new(),
    };
    let (lua, mut items) = (std::cell::LazyCell::new(mlua::Lua::new), Vec::new());
    for token in &tokens {
        let unescaped = || lua.load(format!("return {token}")).eval().unwrap_or_default();
        match (item(token, unescaped), &mut items[..]) {
            (None, _) => {}
            (Some(Item::Text(more)), [.., (Item::Text(text), _), (Item::Other(sign), _)])
                if sign == ".." =>
            {
                text.push_str(&more);
                items.pop();
            }
            (Some(item), _) => items.push((item, token.start_position().line())),
        }
    }
    items
}

fn item(token: &Token, unescaped: impl FnOnce() -> String) -> Option<Item> {
    Some(match token.token_type() {
        TokenType::StringLiteral { literal, .. } if literal.contains(['\\', '\n']) => {
            Item::Text(unescaped())
        }
        TokenType::StringLiteral { literal, .. } => Item::Text(literal.to_string()),
        TokenType::InterpolatedString { literal, .. } => Item::Interpolated(literal.to_string()),
        TokenType::SingleLineComment { comment } => {
            Item::Directive(match comment.trim().strip_prefix("translate:")?.trim() {
                "all" => Directive::All(WordRole::Text),
                "keywords" => Directive::All(WordRole::Keyword),
                "none" => Directive::Nothing,
                _ => return None,
            })
        }
        other if other.is_trivia() => return None,
        _ => Item::Other(token.to_string()),
    })
}
