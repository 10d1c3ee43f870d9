//! The text of a roll that is yet to be read.

use crate::message::{Phrase, phrase, words};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn past_space(self) -> Self {
        Cursor(self.0.trim_start())
    }

    pub fn is_at(self, is_it: impl Fn(char) -> bool) -> bool {
        self.0.starts_with(is_it)
    }

    /// What lies between this and a later one.
    pub fn up_to(self, later: Self) -> &'a str {
        &self.0[..self.0.len() - later.0.len()]
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !keep(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    pub fn eat(&mut self, mark: &str) -> bool {
        let found = self.0.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        if found {
            self.0 = &self.0[mark.len()..];
        }
        found
    }

    /// Like `eat`, also after spaces.
    pub fn eat_symbol(&mut self, mark: &str) -> bool {
        let mut ahead = self.past_space();
        let found = ahead.eat(mark);
        if found {
            *self = ahead;
        }
        found
    }

    pub fn eat_one_of<T: Copy>(&mut self, marks: &[(&str, T)]) -> Option<T> {
        marks.iter().find(|(mark, _)| self.eat(mark)).map(|(_, meaning)| *meaning)
    }

    pub fn whole(&mut self) -> Option<u32> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    /// Whether the `d` of some dice comes next, and not a word that begins with it.
    pub fn is_at_sides(mut self) -> bool {
        self.eat("d")
            && (self.is_at(|c| c.is_ascii_digit() || "%(".contains(c))
                || (self.eat("f") && !self.is_at(|c| c.is_alphabetic() && !"kdpremc".contains(c))))
    }

    /// Whether what comes next can only be a part of a roll.
    pub fn is_at_figure(self) -> bool {
        let mut ahead = self.past_space();
        ahead.eat(".");
        ahead.is_at(|c| c.is_ascii_digit() || c == '(') || ahead.is_at_sides()
    }

    pub fn unexpected(self) -> Phrase {
        match self.0.trim() {
            "" => phrase!("The roll ends too early. Try 2d6+3."),
            rest if rest.starts_with('{') => {
                phrase!("A set has round brackets, as in (d8, d6)kh1.")
            }
            rest => phrase!(
                "I cannot read {rest} in the roll. Try 2d6+3 or 4d6kh3.",
                rest = words::quote(rest)
            ),
        }
    }
}
