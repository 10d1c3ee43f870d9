//! Which language is meant, and how it forms plurals, numbers and lists.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_decimal::options::GroupingStrategy;
use icu_list::ListFormatter;
use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};
use serde::{Deserialize, Serialize};

use super::text::show_number;
use super::words;

/// A tag such as `de` or `pt-BR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Language(Arc<str>);

impl Language {
    pub fn english() -> Language {
        Language("en".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether `other` is this language, or a variety of it as `pt-BR` is of `pt`.
    pub fn covers(&self, other: &Language) -> bool {
        other.0.strip_prefix(&*self.0).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }

    /// Without its region or script.
    pub fn base(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }
}

impl FromStr for Language {
    type Err = String;

    /// Also as gettext writes it: `pt_BR`.
    fn from_str(text: &str) -> Result<Self, String> {
        let tag = Some(text).filter(|text| text.len() <= 35).map(|text| text.replace('_', "-"));
        match tag.and_then(|tag| tag.parse::<LanguageIdentifier>().ok()) {
            Some(tag) => Ok(Language(tag.to_string().into())),
            None => Err(format!(
                "{} is not the code of a language, such as de or pt-BR",
                words::quote(text)
            )),
        }
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is known of the language that a user reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preference {
    pub chosen: Option<Language>,
    /// By the user's platform.
    pub reported: Option<Language>,
}

impl Preference {
    pub fn is_unknown(&self) -> bool {
        *self == Preference::default()
    }
}

#[derive(Clone, Copy)]
pub enum Conjunction {
    And,
    Or,
}

/// A language's rules, from CLDR. One that CLDR lacks has those of its root.
pub(super) struct Grammar {
    plurals: Option<PluralRules>,
    numbers: Option<DecimalFormatter>,
    /// None for English, which is written here without a comma before the conjunction.
    lists: Option<[ListFormatter; 2]>,
}

impl Grammar {
    pub fn of(language: &Language) -> Grammar {
        let tag = language.0.parse().unwrap_or(LanguageIdentifier::UNKNOWN);
        let lists = || {
            let and = ListFormatter::try_new_and((&tag).into(), Default::default()).ok()?;
            Some([and, ListFormatter::try_new_or((&tag).into(), Default::default()).ok()?])
        };
        // What is shown can then be typed back.
        let numbers = || DecimalFormatter::try_new((&tag).into(), GroupingStrategy::Never.into());
        let is_english = language.base() == "en";
        Grammar {
            plurals: PluralRules::try_new_cardinal((&tag).into()).ok(),
            numbers: (!is_english).then(|| numbers().ok()).flatten(),
            lists: (!is_english).then(lists).flatten(),
        }
    }

    pub fn number(&self, number: f64) -> String {
        let plain = show_number(number);
        let local =
            |numbers: &DecimalFormatter| Some(numbers.format(&plain.parse().ok()?).to_string());
        self.numbers.as_ref().and_then(local).unwrap_or(plain)
    }

    pub fn plural(&self, number: f64) -> &'static str {
        let shown = show_number(number).parse::<Decimal>().ok();
        match self.plurals.as_ref().zip(shown).map(|(rules, shown)| rules.category_for(&shown)) {
            Some(PluralCategory::Zero) => "zero",
            Some(PluralCategory::One) => "one",
            Some(PluralCategory::Two) => "two",
            Some(PluralCategory::Few) => "few",
            Some(PluralCategory::Many) => "many",
            Some(PluralCategory::Other) | None => "other",
        }
    }

    /// A list of so many items, with a NUL in the place of each.
    pub fn list(&self, conjunction: Conjunction, items: usize) -> String {
        let last = match conjunction {
            Conjunction::And => " and \0",
            Conjunction::Or => " or \0",
        };
        match &self.lists {
            Some(lists) => {
                lists[conjunction as usize].format(std::iter::repeat_n("\0", items)).to_string()
            }
            None if items < 2 => "\0".repeat(items),
            None => vec!["\0"; items - 1].join(", ") + last,
        }
    }
}
