//! A roll as it has been read.

use num_rational::Ratio;

/// Exact, so that `0.1 * 30` is 3 and not just below it.
pub type Number = Ratio<i128>;

/// Dice notation, such as `2d6ro<3 + str [fire] Flaming sword`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub(super) root: Node,
    pub comment: String,
    /// Whether it has bare words that are no comment.
    pub has_words: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(Number, String),
    Variable(String),
    Pool(Box<Pool>),
    Negated(Box<Node>),
    /// Operands joined by operators of one precedence.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Bracketed(Box<Node>),
    Labelled(Box<Node>, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    DivideDown,
    Remainder,
    Compare(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// The longer spelling of two comes first.
pub(super) const COMPARISONS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Below),
    (">", Comparison::Above),
    ("=", Comparison::Equal),
];

impl Comparison {
    pub fn holds(self, left: Number, right: Number) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Below => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Above => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::DivideDown => "//",
            Operator::Remainder => "%",
            Operator::Compare(how) => {
                COMPARISONS.iter().find(|it| it.1 == how).map_or("", |it| it.0)
            }
        }
    }
}

/// Dice or a set, with the rules that pick among its members.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pool {
    pub members: Members,
    pub rules: Vec<Rule>,
    /// The rules as they were written.
    pub suffix: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Members {
    Dice { count: Option<Node>, sides: Sides },
    Set(Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sides {
    Numbered(Node),
    Percent,
    /// From -1 to 1.
    Fate,
}

/// An action on the members that any of its selectors picks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rule {
    pub action: Action,
    pub selectors: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Keep,
    Drop,
    Explode,
    /// Explodes into the same die.
    Compound,
    /// Adds one more die, if any is picked.
    AddOne,
    RerollOnce,
    Reroll,
    Minimum(u32),
    Maximum(u32),
    /// The pool comes to how many are picked.
    Succeed,
    /// Each that is picked takes a success away.
    Fail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selector {
    Highest(u32),
    Lowest(u32),
    Compared(Comparison, u32),
    /// A number with no sign before it.
    Bare(u32),
    TopFace,
}

impl Node {
    pub fn whole(number: u32) -> Node {
        Node::Number(i128::from(number).into(), number.to_string())
    }

    pub fn as_whole(&self) -> Option<i128> {
        if let Node::Number(number, _) = self { Some(number.to_integer()) } else { None }
    }

    /// Itself and all that is in it, from the left.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        match self {
            Node::Number(..) | Node::Variable(_) => {}
            Node::Negated(inner) | Node::Bracketed(inner) | Node::Labelled(inner, _) => {
                inner.walk(visit)
            }
            Node::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, node)| node.walk(visit));
            }
            Node::Pool(pool) => match &pool.members {
                Members::Set(nodes) => nodes.iter().for_each(|node| node.walk(visit)),
                Members::Dice { count, sides } => {
                    let sides = if let Sides::Numbered(node) = sides { Some(node) } else { None };
                    count.iter().chain(sides).for_each(|node| node.walk(visit));
                }
            },
        }
    }
}

impl Expression {
    /// The names that stand for numbers, such as `will` in `d20+will`.
    pub fn variables(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.root.walk(&mut |node| {
            if let Node::Variable(name) = node {
                names.push(name.as_str());
            }
        });
        names
    }
}

/// Digits with at most one point among them.
pub(super) fn decimal(text: &str) -> Option<Number> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let scale = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
    Some(Ratio::new(format!("{whole}{fraction}").parse().ok()?, scale))
}
