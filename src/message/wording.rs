//! Putting a phrase into the words of one language.

use super::catalogue::{Role, translatable};
use super::language::{Conjunction, Grammar};
use super::phrase::{Node, Phrase, value_of};
use super::template::{Choice, Piece, pieces};
use super::text::{Style, Text, show_number};
use super::translator::Translator;
use super::words;
use crate::limits;

/// The source text is within the limits already, and a translation is seldom much longer.
const GROWTH: usize = 4;

pub fn word(phrase: &Phrase, translator: &Translator) -> Text {
    let allowance = match translator == Translator::source() {
        true => usize::MAX,
        false => GROWTH * (limits::MESSAGE_BYTES + phrase.bytes() + phrase.parts()),
    };
    let mut writer = Writer { translator, text: Text::default(), allowance };
    match writer.phrase(phrase, Style::default()) {
        Some(()) => writer.text,
        // Translations that repeat their values, one inside another, could go on for ever.
        None => word(phrase, Translator::source()),
    }
}

/// Each method gives None once the allowance is used up.
struct Writer<'a> {
    translator: &'a Translator,
    text: Text,
    allowance: usize,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    values: &'a [(Box<str>, Phrase)],
    grammar: &'a Grammar,
    /// What `#` stands for.
    count: Option<&'a Phrase>,
}

impl Writer<'_> {
    fn push(&mut self, words: &str, style: Style) -> Option<()> {
        self.allowance = self.allowance.checked_sub(1 + words.len())?;
        self.text.push(words, style);
        Some(())
    }

    fn phrase(&mut self, phrase: &Phrase, style: Style) -> Option<()> {
        let translator = self.translator;
        self.push("", style)?;
        match phrase.node() {
            Node::Plain(words) => self.push(words, style),
            Node::Term { term, role: Role::Text } => self.term(term, style),
            Node::Term { term, role } => self.push(&translator.show(*role, term), style),
            Node::Capitals { capitals } => {
                self.push(&translator.show(Role::Text, capitals).to_uppercase(), style)
            }
            Node::Number(number) => self.push(&translator.grammar().number(*number), style),
            Node::Flag(true) => self.term(translatable!("yes"), style),
            Node::Flag(false) => self.term(translatable!("no"), style),
            Node::Worded(worded) => {
                worded.spans().iter().try_for_each(|span| self.push(&span.text, span.style | style))
            }
            Node::List { items, separator } => {
                let (separator, _) = translator.template(separator);
                self.list(
                    items,
                    [""].into_iter().chain(items.iter().skip(1).map(|_| separator)),
                    style,
                )
            }
            Node::Alternatives { one_of } => self.series(one_of, Conjunction::Or, style),
            Node::Series { all_of } => self.series(all_of, Conjunction::And, style),
            Node::Template { template, values } => {
                let (template, grammar) = translator.template(template);
                self.template(template, Scope { values, grammar, count: None }, style)
            }
        }
    }

    fn term(&mut self, term: &str, style: Style) -> Option<()> {
        self.push(self.translator.term(term).as_deref().unwrap_or(term), style)
    }

    fn series(&mut self, items: &[Phrase], conjunction: Conjunction, style: Style) -> Option<()> {
        let pattern = self.translator.grammar().list(conjunction, items.len());
        self.list(items, pattern.split('\0'), style)
    }

    /// `gaps` are what stands before each item, and then after the last.
    fn list<'a>(
        &mut self,
        items: &[Phrase],
        mut gaps: impl Iterator<Item = &'a str>,
        style: Style,
    ) -> Option<()> {
        for (item, gap) in items.iter().zip(gaps.by_ref()) {
            self.push(gap, style)?;
            self.phrase(item, style)?;
        }
        gaps.try_for_each(|gap| self.push(gap, style))
    }

    /// Values take the style around them, and are never read as markup.
    fn template(&mut self, template: &str, scope: Scope, outer: Style) -> Option<()> {
        pieces(template).try_for_each(|(piece, own)| {
            let style = own | outer;
            match piece {
                Piece::Literal(words) => self.literal(words, scope, style),
                Piece::Placeholder { name, written, choice } => {
                    match (value_of(scope.values, name), choice) {
                        (None, _) => self.push(written, style),
                        (Some(value), None) => self.phrase(value, style),
                        (Some(value), Some(choice)) => {
                            self.allowance = self.allowance.checked_sub(written.len() / 16)?;
                            let count = choice.is_plural.then_some(value).or(scope.count);
                            let branch = branch_for(value, &choice, scope.grammar);
                            self.template(branch, Scope { count, ..scope }, style)
                        }
                    }
                }
            }
        })
    }

    fn literal(&mut self, words: &str, scope: Scope, style: Style) -> Option<()> {
        let Some(count) = scope.count else { return self.push(words, style) };
        let mut parts = words.split('#');
        self.push(parts.next()?, style)?;
        parts.try_for_each(|part| self.phrase(count, style).and_then(|()| self.push(part, style)))
    }
}

/// A `select` goes by the value as the pack wrote it, so that its keys are the same in every language.
fn branch_for<'a>(value: &Phrase, choice: &Choice<'a>, grammar: &Grammar) -> &'a str {
    let keys = match value.node() {
        Node::Number(number) if choice.is_plural => Some(*number),
        _ if choice.is_plural => words::number(&value.to_string()),
        _ => return choice.branch(&[&words::fold(&value.to_string())]),
    };
    match keys {
        Some(number) => {
            choice.branch(&[&format!("={}", show_number(number)), grammar.plural(number)])
        }
        None => choice.branch(&[]),
    }
}
