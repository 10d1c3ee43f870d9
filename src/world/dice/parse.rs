//! Reading a roll's arithmetic, dice and labels.

use std::str::FromStr;

use super::cursor::Cursor;
use super::syntax::*;
use super::{advantage, comment, suffix};
use crate::limits;
use crate::message::{Phrase, phrase, words};

impl FromStr for Expression {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        let most = limits::INPUT_CHARS;
        if text.chars().count() > most {
            return Err(phrase!("A roll has at most {most} characters.", most));
        }
        let text = text.replace(['−', '–'], "-").replace('×', "*").replace('÷', "/");
        let (text, advantage) = advantage::take_from(&text.replace('≥', ">=").replace('≤', "<="));
        let mut parser = Parser { rest: Cursor(&text), depth: 0, has_sum: false, has_words: false };
        let mut root = parser.comparison()?;
        let comment = comment::read(parser.rest)?;
        advantage.map(|advantage| advantage.give(&mut root)).transpose()?;
        Ok(Expression { root, comment, has_words: parser.has_words || advantage.is_some() })
    }
}

struct Parser<'a> {
    rest: Cursor<'a>,
    depth: usize,
    /// Whether an operand that is no count of successes has been read, in these brackets.
    has_sum: bool,
    /// Whether a word has been read as a label.
    has_words: bool,
}

/// For each precedence: the spellings that are always operators, and those that are only before
/// a figure, since a comment may begin with them.
type Spellings = [&'static [(&'static str, Operator)]; 2];

const SUMS: Spellings = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("plus", Operator::Add), ("minus", Operator::Subtract)],
];
const PRODUCTS: Spellings = [
    &[("*", Operator::Multiply), ("//", Operator::DivideDown), ("/", Operator::Divide)],
    &[("%", Operator::Remainder), ("x", Operator::Multiply), ("times", Operator::Multiply)],
];

fn operator(rest: &mut Cursor, [signs, words]: Spellings) -> Option<Operator> {
    let mut ahead = rest.past_space();
    let found = ahead.eat_one_of(signs);
    let found = found.or_else(|| ahead.eat_one_of(words).filter(|_| ahead.is_at_figure()))?;
    *rest = ahead;
    Some(found)
}

fn comparison_sign(rest: &mut Cursor) -> Option<Operator> {
    let mut ahead = rest.past_space();
    let found = ahead.eat_one_of(&COMPARISONS)?;
    *rest = ahead;
    Some(Operator::Compare(found))
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Result<Node, Phrase> {
        let product = |it: &mut Self| it.chain(|rest| operator(rest, PRODUCTS), Self::operand);
        self.chain(comparison_sign, |it| it.chain(|rest| operator(rest, SUMS), product))
    }

    fn chain(
        &mut self,
        operator: impl Fn(&mut Cursor) -> Option<Operator>,
        operand: impl Fn(&mut Self) -> Result<Node, Phrase>,
    ) -> Result<Node, Phrase> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(operator) = operator(&mut self.rest) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Node::Chain(first.into(), rest) })
    }

    fn operand(&mut self) -> Result<Node, Phrase> {
        let mut is_negated = false;
        while let Some(sign) = ["-", "+"].into_iter().find(|sign| self.rest.eat_symbol(sign)) {
            is_negated ^= sign == "-";
        }
        let mut node = self.primary()?;
        self.has_sum |= !matches!(&node, Node::Pool(pool) if pool.counts_successes());
        let mut labels = Vec::new();
        while self.rest.eat_symbol("[") {
            labels.push(self.rest.take_while(|c| c != ']'));
            if !self.rest.eat("]") {
                return Err(phrase!("A [label] in the roll is never closed."));
            }
        }
        labels.extend(self.label_in_words());
        if !labels.is_empty() {
            node = Node::Labelled(node.into(), labels.join(", "));
        }
        Ok(if is_negated { Node::Negated(node.into()) } else { node })
    }

    /// Words are a label if the roll goes on after them, or if earlier words were one and a single
    /// word ends it. Otherwise they begin the comment.
    fn label_in_words(&mut self) -> Option<&'a str> {
        let (mut ahead, mut words) = (self.rest, 0);
        let is_going_on = loop {
            if self.is_going_on(ahead) {
                break true;
            }
            let mut word = ahead.past_space();
            let is_word = ahead.is_at(char::is_whitespace) && word.is_at(char::is_alphabetic);
            if !is_word || word.is_at_figure() {
                break false;
            }
            while !word.take_while(|c| c.is_alphabetic() || "'’".contains(c)).is_empty() {
                let mut after = word;
                if after.eat("-") && after.is_at(char::is_alphabetic) {
                    word = after;
                }
            }
            (ahead, words) = (word, words + 1);
        };
        let is_last = self.has_words && words == 1 && ahead.0.trim().is_empty();
        (words > 0 && (is_going_on || is_last)).then(|| {
            self.has_words = true;
            std::mem::replace(&mut self.rest, ahead).up_to(ahead).trim()
        })
    }

    /// After words, a dash or a slash is more often punctuation.
    fn is_going_on(&self, at: Cursor) -> bool {
        let mut ahead = at;
        let found = operator(&mut ahead, SUMS).or_else(|| operator(&mut ahead, PRODUCTS));
        match found.or_else(|| comparison_sign(&mut ahead)) {
            Some(Operator::Add | Operator::Multiply) => true,
            Some(Operator::Subtract) => at.is_at(char::is_whitespace) && ahead.is_at_figure(),
            Some(_) => ahead.is_at_figure(),
            None => self.depth > 0 && at.past_space().is_at(|c| "),".contains(c)),
        }
    }

    fn primary(&mut self) -> Result<Node, Phrase> {
        self.rest = self.rest.past_space();
        let first = match self.rest.is_at_sides() {
            true => None,
            false => Some(self.simple()?),
        };
        match first {
            Some(node @ Node::Variable(_)) => Ok(node),
            Some(Node::Number(number, _)) if !number.is_integer() && self.rest.is_at_sides() => {
                Err(phrase!("The number of dice must be whole."))
            }
            count @ (None | Some(Node::Number(..) | Node::Bracketed(_)))
                if self.rest.is_at_sides() =>
            {
                let members = Members::Dice { count, sides: self.sides()? };
                self.with_rules(Pool { members, rules: Vec::new(), suffix: String::new() })
            }
            Some(Node::Pool(set)) => self.with_rules(*set),
            Some(Node::Bracketed(inner)) => self.rules_on_brackets(*inner),
            other => other.ok_or_else(|| self.rest.unexpected()),
        }
    }

    /// A number, a name, or brackets.
    fn simple(&mut self) -> Result<Node, Phrase> {
        if self.rest.eat("(") {
            return self.brackets();
        }
        let (digits, most) =
            (self.rest.take_while(|c| c.is_ascii_digit() || c == '.'), limits::NUMBER);
        if !digits.is_empty() {
            let number = decimal(digits).filter(|number| *number <= i128::from(most).into());
            return number.map(|number| Node::Number(number, digits.to_owned())).ok_or_else(|| {
                phrase!("{text} is not a number up to {most}.", text = words::quote(digits), most)
            });
        }
        match self.rest.take_while(|c| c.is_alphanumeric() || c == '_' || c == ':') {
            "" => Err(self.rest.unexpected()),
            name => Ok(Node::Variable(name.to_owned())),
        }
    }

    /// With a comma in them, or nothing, they are a set.
    fn brackets(&mut self) -> Result<Node, Phrase> {
        if self.depth == limits::DICE_NESTING {
            return Err(phrase!("A roll nests at most {most} deep.", most = limits::DICE_NESTING));
        }
        let (had_sum, mut members, mut has_comma) = (self.has_sum, Vec::new(), true);
        self.depth += 1;
        while !self.rest.eat_symbol(")") {
            if self.rest.0.trim().is_empty() {
                return Err(phrase!("A bracket in the roll is never closed."));
            } else if !has_comma {
                return Err(self.rest.unexpected());
            }
            self.has_sum = false;
            members.push(self.comparison()?);
            has_comma = self.rest.eat_symbol(",");
        }
        (self.depth, self.has_sum) = (self.depth - 1, had_sum);
        Ok(match members.len() == 1 && !has_comma {
            true => Node::Bracketed(members.remove(0).into()),
            false => Node::Pool(Pool::set(members).into()),
        })
    }

    fn sides(&mut self) -> Result<Sides, Phrase> {
        self.rest.eat("d");
        Ok(match self.rest.whole() {
            Some(sides) => Sides::Numbered(Node::whole(sides)),
            None if self.rest.eat("%") => Sides::Percent,
            None if self.rest.eat("f") => Sides::Fate,
            None => Sides::Numbered(self.simple()?),
        })
    }

    fn with_rules(&mut self, mut pool: Pool) -> Result<Node, Phrase> {
        suffix::read(&mut self.rest, &mut pool, !self.has_sum)?;
        Ok(Node::Pool(pool.into()))
    }

    /// They pick among the members of dice or a set that is alone in there.
    fn rules_on_brackets(&mut self, inner: Node) -> Result<Node, Phrase> {
        let mut pool = match &inner {
            Node::Pool(pool) => Pool::clone(pool),
            other => Pool::set(vec![other.clone()]),
        };
        let known = pool.rules.len();
        suffix::read(&mut self.rest, &mut pool, false)?;
        Ok(if pool.rules.len() > known {
            Node::Pool(pool.into())
        } else {
            Node::Bracketed(inner.into())
        })
    }
}

impl Pool {
    fn set(members: Vec<Node>) -> Self {
        Pool { members: Members::Set(members), rules: Vec::new(), suffix: String::new() }
    }
}
