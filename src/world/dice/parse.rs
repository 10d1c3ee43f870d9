use std::str::FromStr;

use crate::limits;
use crate::message::{Phrase, phrase, words};

/// Dice notation, such as `2d6ro<3 + str [fire] Flaming sword`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub(super) sum: Chain,
    pub comment: String,
}

/// Operands joined by operators of one precedence. The first operator is unused.
pub(super) type Chain = Vec<(char, Node)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(f64),
    Variable(String),
    Pool(Pool),
    Negated(Box<Node>),
    Product(Chain),
    Bracketed(Chain),
    Labelled(Box<Node>, String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pool {
    pub notation: String,
    pub count: usize,
    pub sides: u32,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Keep(End, usize),
    Drop(End, usize),
    Explode(Faces),
    RerollOnce(Faces),
    Reroll(Faces),
    Minimum(u32),
    Maximum(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Highest,
    Lowest,
}

/// The faces from one number to another, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Faces(u32, u32);

impl Faces {
    pub fn contains(self, face: u32) -> bool {
        (self.0..=self.1).contains(&face)
    }
}

impl FromStr for Expression {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        if text.chars().count() > limits::INPUT_CHARS {
            return Err(phrase!(
                "A roll has at most {most} characters.",
                most = limits::INPUT_CHARS
            ));
        }
        let text = text.replace(['−', '–'], "-").replace('×', "*");
        let mut parser = Parser { rest: &text, depth: 0, dice: 0 };
        let sum = parser.sum()?;
        let comment = parser.rest.trim();
        let is_apart =
            text[..text.len() - parser.rest.trim_start().len()].ends_with(char::is_whitespace);
        if comment.starts_with(')') || !(comment.is_empty() || is_apart) {
            return Err(parser.unexpected());
        }
        Ok(Expression { sum, comment: comment.trim_start_matches(['#', ' ']).to_owned() })
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    dice: usize,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Result<Chain, Phrase> {
        self.chain(['+', '-'], |parser| parser.chain(['*', '/'], Self::operand).map(Node::Product))
    }

    fn chain(
        &mut self,
        operators: [char; 2],
        operand: impl Fn(&mut Self) -> Result<Node, Phrase>,
    ) -> Result<Chain, Phrase> {
        let mut chain = vec![(operators[0], operand(self)?)];
        while let Some(operator) = operators.into_iter().find(|&operator| self.eat_symbol(operator))
        {
            chain.push((operator, operand(self)?));
        }
        Ok(chain)
    }

    fn operand(&mut self) -> Result<Node, Phrase> {
        let mut is_negated = false;
        while let Some(sign) = ['-', '+'].into_iter().find(|&sign| self.eat_symbol(sign)) {
            is_negated ^= sign == '-';
        }
        let node = self.labelled()?;
        Ok(if is_negated { Node::Negated(Box::new(node)) } else { node })
    }

    fn bracketed(&mut self) -> Result<Node, Phrase> {
        if self.depth == limits::DICE_NESTING {
            return Err(phrase!("A roll nests at most {most} deep.", most = limits::DICE_NESTING));
        }
        self.depth += 1;
        let sum = self.sum()?;
        self.depth -= 1;
        if !self.eat_symbol(')') {
            return Err(phrase!("A bracket in the roll is never closed."));
        }
        Ok(Node::Bracketed(sum))
    }

    fn labelled(&mut self) -> Result<Node, Phrase> {
        let node = if self.eat_symbol('(') { self.bracketed()? } else { self.atom()? };
        if !self.eat_symbol('[') {
            return Ok(node);
        }
        let (label, rest) = self
            .rest
            .split_once(']')
            .ok_or_else(|| phrase!("A [label] in the roll is never closed."))?;
        self.rest = rest;
        Ok(Node::Labelled(Box::new(node), label.to_owned()))
    }

    fn atom(&mut self) -> Result<Node, Phrase> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
        let sides = self.rest.strip_prefix(['d', 'D']);
        if let Some(sides) =
            sides.filter(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || c == '%'))
        {
            self.rest = sides;
            return self.pool(digits, start).map(Node::Pool);
        }
        if !digits.is_empty() {
            let number = digits.parse().ok().filter(|&number| number <= limits::NUMBER as f64);
            return number.map(Node::Number).ok_or_else(|| {
                phrase!(
                    "{text} is not a number up to {most}.",
                    text = words::quote(digits),
                    most = limits::NUMBER
                )
            });
        }
        match self.take_while(|c| c.is_alphanumeric() || c == '_' || c == ':') {
            "" => Err(self.unexpected()),
            name => Ok(Node::Variable(name.to_owned())),
        }
    }

    fn pool(&mut self, count: &str, start: &str) -> Result<Pool, Phrase> {
        if count.contains('.') {
            return Err(phrase!("The number of dice must be whole."));
        }
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        self.dice = self.dice.saturating_add(count);
        if self.dice > limits::DICE {
            return Err(too_many_dice());
        }
        let sides = if self.eat("%") { 100 } else { self.whole().unwrap_or(0) };
        if !(1..=limits::DIE_SIDES).contains(&sides) {
            return Err(phrase!("A die has from 1 to {most} sides.", most = limits::DIE_SIDES));
        }
        let mut rules = Vec::new();
        while let Some(rule) = self.rule(sides)? {
            if let Rule::Explode(faces) | Rule::Reroll(faces) = rule
                && faces.contains(1)
                && faces.contains(sides)
            {
                return Err(phrase!("That roll would never end: every face is rolled again."));
            }
            rules.push(rule);
        }
        let notation = start[..start.len() - self.rest.len()].to_lowercase();
        Ok(Pool { notation, count, sides, rules })
    }

    fn rule(&mut self, sides: u32) -> Result<Option<Rule>, Phrase> {
        let marks = ["kh", "kl", "k", "dh", "dl", "ph", "pl", "ro", "rr", "mi", "ma", "!", "e"];
        let Some(mark) = marks.into_iter().find(|mark| self.eat(mark)) else { return Ok(None) };
        let needs_number =
            || phrase!("In a roll, {mark} needs a number after it, as in 2d6{mark}2.", mark);
        Ok(Some(match mark {
            "kh" | "k" => Rule::Keep(End::Highest, self.how_many()),
            "kl" => Rule::Keep(End::Lowest, self.how_many()),
            "dh" | "ph" => Rule::Drop(End::Highest, self.how_many()),
            "dl" | "pl" => Rule::Drop(End::Lowest, self.how_many()),
            "ro" => Rule::RerollOnce(self.faces().ok_or_else(needs_number)?),
            "rr" => Rule::Reroll(self.faces().ok_or_else(needs_number)?),
            "mi" => Rule::Minimum(self.whole().ok_or_else(needs_number)?),
            "ma" => Rule::Maximum(self.whole().ok_or_else(needs_number)?),
            _ => Rule::Explode(self.faces().unwrap_or(Faces(sides, sides))),
        }))
    }

    fn how_many(&mut self) -> usize {
        self.whole().unwrap_or(1) as usize
    }

    fn faces(&mut self) -> Option<Faces> {
        let comparison = ["<=", ">=", "<", ">", "="].into_iter().find(|mark| self.eat(mark));
        let face = self.whole()?;
        Some(match comparison {
            Some("<=") => Faces(0, face),
            Some(">=") => Faces(face, u32::MAX),
            Some("<") => Faces(0, face.saturating_sub(1)),
            Some(">") => Faces(face.saturating_add(1), u32::MAX),
            _ => Faces(face, face),
        })
    }

    fn whole(&mut self) -> Option<u32> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !keep(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found =
            self.rest.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark));
        if found {
            self.rest = &self.rest[mark.len()..];
        }
        found
    }

    fn eat_symbol(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> Phrase {
        match self.rest.trim() {
            "" => phrase!("The roll ends too early. Try 2d6+3."),
            rest => {
                phrase!(
                    "I cannot read {rest} in the roll. Try 2d6+3 or 4d6kh3.",
                    rest = words::quote(rest)
                )
            }
        }
    }
}

pub(super) fn too_many_dice() -> Phrase {
    phrase!(
        "That is too many dice: a roll has at most {most}, rerolls included.",
        most = limits::DICE
    )
}
