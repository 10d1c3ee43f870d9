//! What the text of a sheet's cell stands for, however its country writes numbers.

use serde_json::Value as Json;

use crate::message::words;

/// Which mark a sheet has before a fraction.
#[derive(Clone, Copy)]
pub struct Decimals {
    are_commas: bool,
    /// A mark that could go either way, since nothing else in the sheet says.
    doubtful: Option<char>,
}

/// Such as `1.200`.
fn has_two_readings(text: &str) -> bool {
    number_in(text, true).zip(number_in(text, false)).is_some_and(|(one, other)| one != other)
}

impl Decimals {
    pub fn of<'a>(delimiter: u8, cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let shows = |mark: char| {
            let is_plain =
                |text: &str| number_in(text, mark == ',').is_some() && !has_two_readings(text);
            cells.clone().any(|text| text.contains(mark) && is_plain(text))
        };
        let (are_commas, doubtful) = match delimiter {
            b',' => (false, None),
            _ if shows(',') => (true, None),
            _ if shows('.') => (false, None),
            b';' => (true, Some('.')),
            _ => (false, Some(',')),
        };
        Decimals { are_commas, doubtful }
    }

    pub fn value_of(self, text: &str) -> Result<Json, String> {
        if self.doubtful.is_some_and(|mark| text.contains(mark)) && has_two_readings(text) {
            let whole = only_digits(text);
            return Err(format!("{text} can be read in two ways. Write {whole}, or {text}0"));
        }
        Ok(match text.to_lowercase().as_str() {
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            _ => number_in(text, self.are_commas).map_or_else(|| text.into(), Json::from),
        })
    }
}

/// A number as a spreadsheet shows it.
fn number_in(text: &str, has_decimal_commas: bool) -> Option<f64> {
    if let Some(percent) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
        return Some(number_in(percent.trim_end(), has_decimal_commas)? / 100.0);
    }
    let (digits, exponent) = text.split_once('E').unwrap_or((text, "+0"));
    let exponent: i32 = exponent.parse().ok().filter(|_| exponent.starts_with(['+', '-']))?;
    let (thousands, decimal) = if has_decimal_commas { ('.', ',') } else { (',', '.') };
    let whole = digits.split(decimal).next()?.trim_start_matches(['-', '+', '−']);
    let mut groups = whole.split([thousands, '\u{a0}', '\u{202f}']);
    let first = groups.next()?;
    if first.len() > 1 && first.starts_with('0') {
        return None;
    }
    let is_grouped = first.len() <= 3 && first != "0" && groups.all(|group| group.len() == 3);
    let plain =
        if is_grouped { digits.replacen(whole, &only_digits(whole), 1) } else { digits.into() };
    let number = words::number(&plain.replace(',', "."))?;
    format!("{number}e{exponent}").parse().ok().filter(|number: &f64| number.is_finite())
}

fn only_digits(grouped: &str) -> String {
    grouped.replace([',', '.', '\u{a0}', '\u{202f}'], "")
}
