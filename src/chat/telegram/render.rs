//! Letters as Telegram's HTML and keyboards.

use teloxide::types::{ForceReply, InlineKeyboardButton, InlineKeyboardMarkup, ReplyMarkup};

use super::address;
use crate::chat::bot::Letter;
use crate::message::{Button, Span, phrase};

/// Telegram's 4,096, less room for a mention.
pub const TEXT_UNITS: usize = 3_800;
const MOST_BUTTONS: usize = 25;
/// Leaves room for the two that turn pages.
const PAGE: usize = MOST_BUTTONS - 2;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn html(letter: &Letter) -> String {
    let text = letter.text();
    let spans = text.spans().iter().map(|Span { text, style }| {
        // Code cannot be combined with other styles.
        let tags = [
            ("code", style.code),
            ("b", style.bold && !style.code),
            ("i", style.italic && !style.code),
        ];
        tags.into_iter()
            .filter(|(_, is_on)| *is_on)
            .fold(escape(text), |inner, (tag, _)| format!("<{tag}>{inner}</{tag}>"))
    });
    let mention =
        letter.mention.as_ref().filter(|_| address::is_group(&letter.chat)).and_then(|mention| {
            let (user, _) = address::parse(&mention.user)?;
            Some(format!("\n🔔 <a href=\"tg://user?id={user}\">{}</a>", escape(&mention.name)))
        });
    spans.chain(mention).collect()
}

pub enum Control {
    Button(String),
    /// Asks for a page of the buttons that start with a token.
    Page {
        first: String,
        count: usize,
        page: usize,
    },
}

/// What a key's 64 bytes of data say.
pub struct Pressed {
    pub control: Control,
    /// The key of its table, which is empty for the shared world. The oldest keyboards do not say.
    pub table: Option<String>,
}

impl Pressed {
    fn data(control: &str, table: &str) -> String {
        format!("{control}|{}", table.trim_start_matches(address::PREFIX))
    }

    pub fn parse(data: &str) -> Pressed {
        let (control, table) =
            data.split_once('|').map_or((data, None), |(control, table)| (control, Some(table)));
        let page = || {
            let mut parts = control.strip_prefix("page ")?.split(' ');
            let first = parts.next()?.to_owned();
            Some(Control::Page {
                first,
                count: parts.next()?.parse().ok()?,
                page: parts.next()?.parse().ok()?,
            })
        };
        Pressed {
            control: page().unwrap_or_else(|| Control::Button(control.to_owned())),
            table: table.map(|table| {
                if table.is_empty() { String::new() } else { address::of(table, None) }
            }),
        }
    }
}

/// What goes with a new message. In a group, the bot is sure to get an answer only if it is a reply.
pub fn markup(letter: &Letter) -> Option<ReplyMarkup> {
    if !letter.buttons.is_empty() {
        return Some(keyboard(letter, 0).into());
    }
    let wants_reply = letter.question.is_some() && address::is_group(&letter.chat);
    wants_reply.then(|| ForceReply::new().selective().into())
}

pub fn keyboard(letter: &Letter, page: usize) -> InlineKeyboardMarkup {
    let Letter { buttons, table, .. } = letter;
    let pages: Vec<&[Button]> =
        buttons.chunks(if buttons.len() > MOST_BUTTONS { PAGE } else { MOST_BUTTONS }).collect();
    let page = page.min(pages.len().saturating_sub(1));
    let shown = pages.get(page).copied().unwrap_or_default();
    let per_row = match shown
        .iter()
        .map(|button| letter.caption(button).chars().count())
        .max()
        .unwrap_or(0)
    {
        0..=10 => 3,
        11..=22 => 2,
        _ => 1,
    };
    let key = |button: &Button| {
        let caption = Some(letter.caption(button)).filter(|caption| !caption.trim().is_empty());
        InlineKeyboardButton::callback(
            caption.unwrap_or("…".into()),
            Pressed::data(&button.token, table),
        )
    };
    let mut rows: Vec<Vec<_>> =
        shown.chunks(per_row).map(|row| row.iter().map(key).collect()).collect();
    let turn = |label, to: usize| {
        InlineKeyboardButton::callback(
            letter.word(label),
            Pressed::data(&format!("page {} {} {to}", buttons[0].token, buttons.len()), table),
        )
    };
    let back = page.checked_sub(1).map(|earlier| turn(phrase!("◀ Back"), earlier));
    let turns: Vec<_> = back
        .into_iter()
        .chain((page + 1 < pages.len()).then(|| turn(phrase!("More ▶"), page + 1)))
        .collect();
    rows.extend((!turns.is_empty()).then_some(turns));
    InlineKeyboardMarkup::new(rows)
}
