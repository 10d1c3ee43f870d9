//! Letters as Discord's embeds, buttons and select menus.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serenity::all::{
    ButtonStyle, Colour, CreateActionRow, CreateAllowedMentions, CreateButton, CreateEmbed,
    CreateEmbedFooter, CreateInputText, CreateModal, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, InputTextStyle, MessageFlags,
};

use super::{address, markdown};
use crate::chat::bot::Letter;
use crate::limits;
use crate::message::{Button, Phrase, Question, Select, Translator, phrase, translatable, words};

const ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const SELECT_OPTIONS: usize = 25;
const LABEL_UNITS: usize = 80;
const FORM_LABEL_UNITS: usize = 45;
const PLACEHOLDER_UNITS: usize = 150;
const USUAL: Colour = Colour::new(0x5b7c99);
const REFUSAL: Colour = Colour::new(0xc0564b);

const FIELD_CHARS: u16 = 4_000;
const PASTE_FIELDS: usize = limits::PASTE_CHARS / FIELD_CHARS as usize;

/// What a component does. Its `custom_id` holds this and its table, which a DM would not tell.
#[derive(Debug, PartialEq)]
pub enum Control {
    Press(String),
    /// A select menu in this row, whose values are tokens.
    Select(usize),
    /// Opens the form for an answer, and is the id of that form.
    Answer(Question),
    BoardPage(usize),
}

impl Control {
    fn id(&self, table: &str) -> String {
        match self {
            Control::Press(token) => format!("press|{token}|{table}"),
            Control::Select(row) => format!("select|{row}|{table}"),
            Control::Answer(Question::Line) => format!("answer||{table}"),
            Control::Answer(Question::Paste) => format!("paste||{table}"),
            Control::BoardPage(page) => format!("page|{page}|{table}"),
        }
    }

    /// An id of another form is a press that the world will find out of date.
    pub fn parse(id: &str) -> (Control, Option<Arc<str>>) {
        let parts: Vec<&str> = id.splitn(3, '|').collect();
        let [kind, value, table] = parts[..] else { return (Control::Press(id.into()), None) };
        let control = match (kind, value.parse()) {
            ("select", Ok(row)) => Control::Select(row),
            ("answer", _) => Control::Answer(Question::Line),
            ("paste", _) => Control::Answer(Question::Paste),
            ("page", Ok(page)) => Control::BoardPage(page),
            _ => Control::Press(value.into()),
        };
        (control, Some(table.into()))
    }
}

/// The body of a message, which is the same for a send, an edit and an interaction's response.
#[derive(Serialize)]
pub struct Body {
    content: String,
    embeds: [CreateEmbed; 1],
    components: Vec<CreateActionRow>,
    /// Always given, since without it Discord pings whoever the text names.
    allowed_mentions: CreateAllowedMentions,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<MessageFlags>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nonce: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    enforce_nonce: bool,
}

impl Body {
    /// Only a board can be too long for one message, and shows this page.
    pub fn of(letter: &Letter, page: usize) -> Body {
        let pages = markdown::parts(&letter.text());
        let page = page.min(pages.len().saturating_sub(1));
        let description = pages.get(page).map_or_else(|| "…".into(), markdown::of);
        let mut embed = CreateEmbed::new().description(description).colour(USUAL);
        if pages.len() > 1 {
            let footer = phrase!("{page} of {pages}", page = page + 1, pages = pages.len());
            embed = embed.footer(CreateEmbedFooter::new(letter.word(footer)));
        }
        let own = [
            letter.question.map(|question| (Control::Answer(question), phrase!("✏️ Answer"))),
            page.checked_sub(1).map(|earlier| (Control::BoardPage(earlier), phrase!("◀ Back"))),
            (page + 1 < pages.len()).then_some((Control::BoardPage(page + 1), phrase!("More ▶"))),
        ];
        let own = own.into_iter().flatten().map(|(control, text)| {
            CreateButton::new(control.id(&letter.table))
                .label(label(&letter.word(text), LABEL_UNITS))
                .style(ButtonStyle::Primary)
        });
        let own: Vec<_> = own.collect();
        let mut components = rows(letter, ROWS - usize::from(!own.is_empty()));
        components.extend((!own.is_empty()).then_some(CreateActionRow::Buttons(own)));

        let mention = letter.mention.as_ref().filter(|_| address::channel(&letter.chat).is_some());
        let pinged = mention.and_then(|mention| address::user(&mention.user));
        Body {
            content: pinged.map(|user| format!("🔔 <@{user}>")).unwrap_or_default(),
            embeds: [embed],
            components,
            allowed_mentions: CreateAllowedMentions::new().users(pinged),
            flags: None,
            nonce: None,
            enforce_nonce: false,
        }
    }

    pub fn ephemeral(self, is_ephemeral: bool) -> Body {
        Body { flags: is_ephemeral.then_some(MessageFlags::EPHEMERAL), ..self }
    }

    pub fn silent(self, is_silent: bool) -> Body {
        Body { flags: is_silent.then_some(MessageFlags::SUPPRESS_NOTIFICATIONS), ..self }
    }

    pub fn refusing(self, is_refusal: bool) -> Body {
        let colour = if is_refusal { REFUSAL } else { USUAL };
        Body { embeds: self.embeds.map(|embed| embed.colour(colour)), ..self }
    }

    /// Discord shows a send only once for each nonce.
    pub fn once(self, nonce: u64) -> Body {
        Body { nonce: Some(nonce.to_string()), enforce_nonce: true, ..self }
    }
}

/// The form that takes the answer to a question, since the bot cannot read a guild's messages.
pub fn answer_form(question: Question, table: &str, translator: &Translator) -> CreateModal {
    let word = |phrase: Phrase| label(&phrase.word_in(translator).to_string(), FORM_LABEL_UNITS);
    let part = |part: usize| {
        let label = word(if part == 0 {
            phrase!("Paste it here")
        } else {
            phrase!("And here what did not fit")
        });
        CreateInputText::new(InputTextStyle::Paragraph, label, format!("part{part}"))
            .required(part == 0)
    };
    let fields = match question {
        Question::Line => {
            vec![CreateInputText::new(
                InputTextStyle::Short,
                word(phrase!("Your answer")),
                "answer",
            )]
        }
        Question::Paste => (0..PASTE_FIELDS).map(part).collect(),
    };
    let rows = fields.into_iter().map(|it| CreateActionRow::InputText(it.max_length(FIELD_CHARS)));
    CreateModal::new(Control::Answer(question).id(table), word(phrase!("Answer")))
        .components(rows.collect())
}

/// The menus that the pack asked for, then its buttons. Where rows run short, the buttons go
/// into menus too, and last of all the pack's menus are merged.
fn rows(letter: &Letter, most: usize) -> Vec<CreateActionRow> {
    let mut menus = IndexMap::<&Select, Vec<&Button>>::new();
    let mut plain = Vec::new();
    for button in &letter.buttons {
        button
            .select
            .as_ref()
            .map_or(&mut plain, |select| menus.entry(select).or_default())
            .push(button);
    }
    let rest = Select { prompt: translatable!("Choose").into(), takes_many: false };
    let menu_rows: usize = menus.values().map(|menu| menu.len().div_ceil(SELECT_OPTIONS)).sum();
    if menu_rows + plain.len().div_ceil(SELECT_OPTIONS) > most {
        plain.clear();
        menus = [(&rest, letter.buttons.iter().collect())].into();
    } else if menu_rows + plain.len().div_ceil(BUTTONS_IN_A_ROW) > most {
        menus.entry(&rest).or_default().append(&mut plain);
    }
    let mut rows = Vec::new();
    for (select, entries) in &menus {
        for part in entries.chunks(SELECT_OPTIONS) {
            let id = Control::Select(rows.len()).id(&letter.table);
            rows.push(select_menu(letter, id, select, part, entries.len() > SELECT_OPTIONS));
        }
    }
    let button = |button: &&Button| {
        let id = Control::Press(button.token.clone()).id(&letter.table);
        CreateButton::new(id)
            .label(label(&letter.caption(button), LABEL_UNITS))
            .style(ButtonStyle::Secondary)
    };
    let buttons = plain.chunks(BUTTONS_IN_A_ROW).map(|row| row.iter().map(button).collect());
    rows.extend(buttons.map(CreateActionRow::Buttons));
    rows
}

fn select_menu(
    letter: &Letter,
    id: String,
    select: &Select,
    entries: &[&Button],
    is_part: bool,
) -> CreateActionRow {
    let option = |entry: &&Button| {
        CreateSelectMenuOption::new(label(&letter.caption(entry), LABEL_UNITS), &entry.token)
    };
    let options = entries.iter().map(option).collect();
    let prompt = letter.word(Phrase::term(&*select.prompt));
    let prompt = match entries {
        [first, .., last] if is_part => {
            let [first, last] = [first, last].map(|entry| label(&letter.caption(entry), 30));
            let range =
                phrase!("{prompt}: {first} to {last}", prompt = label(&prompt, 60), first, last);
            label(&letter.word(range), PLACEHOLDER_UNITS)
        }
        _ => label(&prompt, LABEL_UNITS),
    };
    let most = if select.takes_many { entries.len() as u8 } else { 1 };
    let menu = CreateSelectMenu::new(id, CreateSelectMenuKind::String { options });
    CreateActionRow::SelectMenu(menu.placeholder(prompt).min_values(1).max_values(most))
}

/// Text that is not blank, and not over the limit however Discord counts it.
pub fn label(text: &str, units: usize) -> String {
    let shortened = (1..=units).rev().map(|chars| words::shorten(text.trim(), chars));
    let mut fitting = shortened.filter(|text| text.encode_utf16().count() <= units);
    fitting.next().filter(|text| !text.is_empty()).unwrap_or_else(|| "…".into())
}
