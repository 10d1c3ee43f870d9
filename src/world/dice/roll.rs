use super::Dice;
use super::parse::{Chain, End, Expression, Node, Pool, Rule, too_many_dice};
use crate::limits;
use crate::message::{Phrase, phrase, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    /// Rounded down.
    pub total: i64,
    /// The expression with each die shown: `4d6kh3 (5, 3, 1✗, 6) + 2`.
    pub shown: String,
    /// The dice that count.
    pub faces: Vec<u32>,
}

impl Expression {
    /// The names that stand for numbers, such as `will` in `d20+will`.
    pub fn variables(&self) -> Vec<&str> {
        let mut names = Vec::new();
        let mut pending: Vec<&Node> = self.sum.iter().map(|(_, node)| node).collect();
        while let Some(node) = pending.pop() {
            match node {
                Node::Variable(name) => names.push(name.as_str()),
                Node::Negated(inner) | Node::Labelled(inner, _) => pending.push(inner),
                Node::Product(chain) | Node::Bracketed(chain) => {
                    pending.extend(chain.iter().map(|(_, node)| node));
                }
                Node::Number(_) | Node::Pool(_) => {}
            }
        }
        names
    }

    pub fn roll(&self, dice: &mut Dice, variables: &[(&str, f64)]) -> Result<Roll, Phrase> {
        let mut roller = Roller { dice, variables, thrown: 0, faces: Vec::new() };
        let (total, shown) = roller.chain(&self.sum)?;
        Ok(Roll { total: total.floor() as i64, shown, faces: roller.faces })
    }
}

struct Roller<'a> {
    dice: &'a mut Dice,
    variables: &'a [(&'a str, f64)],
    thrown: usize,
    faces: Vec<u32>,
}

struct Die {
    face: u32,
    counts: bool,
}

impl Roller<'_> {
    fn chain(&mut self, chain: &Chain) -> Result<(f64, String), Phrase> {
        let (mut total, mut shown) = (0.0, String::new());
        for (position, (operator, node)) in chain.iter().enumerate() {
            let (value, part) = self.node(node)?;
            total = match operator {
                _ if position == 0 => value,
                '+' => total + value,
                '-' => total - value,
                '*' => total * value,
                _ if value == 0.0 => return Err(phrase!("The roll divides by zero.")),
                _ => total / value,
            };
            if total.abs() > limits::NUMBER as f64 {
                return Err(phrase!("The roll comes to more than {most}.", most = limits::NUMBER));
            }
            if position > 0 {
                shown += &format!(" {operator} ");
            }
            shown += &part;
        }
        Ok((total, shown))
    }

    fn node(&mut self, node: &Node) -> Result<(f64, String), Phrase> {
        Ok(match node {
            Node::Number(number) => (*number, number.to_string()),
            Node::Variable(name) => match self.variables.iter().find(|(known, _)| known == name) {
                Some(&(_, value)) => {
                    (value, format!("{name} ({})", crate::message::show_number(value)))
                }
                None => {
                    return Err(phrase!(
                        "{name} is not dice, and the roll is not for a character who could have it as a stat.",
                        name = words::quote(name)
                    ));
                }
            },
            Node::Pool(pool) => self.pool(pool)?,
            Node::Product(chain) => self.chain(chain)?,
            Node::Negated(inner) => self.node(inner).map(|(n, shown)| (-n, format!("-{shown}")))?,
            Node::Bracketed(sum) => self.chain(sum).map(|(n, shown)| (n, format!("({shown})")))?,
            Node::Labelled(inner, label) => {
                self.node(inner).map(|(n, shown)| (n, format!("{shown} [{label}]")))?
            }
        })
    }

    fn pool(&mut self, pool: &Pool) -> Result<(f64, String), Phrase> {
        let mut dice = (0..pool.count).map(|_| self.throw(pool.sides)).collect::<Result<_, _>>()?;
        for &rule in &pool.rules {
            self.apply(rule, pool.sides, &mut dice)?;
        }
        let counted = dice.iter().filter(|die| die.counts).map(|die| die.face);
        self.faces.extend(counted.clone());
        let shown: Vec<String> = dice
            .iter()
            .map(|die| format!("{}{}", die.face, if die.counts { "" } else { "✗" }))
            .collect();
        Ok((counted.map(f64::from).sum(), format!("{} ({})", pool.notation, shown.join(", "))))
    }

    fn throw(&mut self, sides: u32) -> Result<Die, Phrase> {
        self.thrown += 1;
        if self.thrown > limits::DICE {
            return Err(too_many_dice());
        }
        Ok(Die { face: self.dice.face(sides), counts: true })
    }

    fn apply(&mut self, rule: Rule, sides: u32, dice: &mut Vec<Die>) -> Result<(), Phrase> {
        match rule {
            Rule::Keep(end, n) => from_end(dice, end).skip(n).for_each(|die| die.counts = false),
            Rule::Drop(end, n) => from_end(dice, end).take(n).for_each(|die| die.counts = false),
            Rule::Minimum(least) => dice.iter_mut().for_each(|die| die.face = die.face.max(least)),
            Rule::Maximum(most) => dice.iter_mut().for_each(|die| die.face = die.face.min(most)),
            Rule::Explode(faces) | Rule::Reroll(faces) | Rule::RerollOnce(faces) => {
                let end = if matches!(rule, Rule::RerollOnce(_)) { dice.len() } else { usize::MAX };
                let mut next = 0;
                while next < dice.len().min(end) {
                    if dice[next].counts && faces.contains(dice[next].face) {
                        dice[next].counts = matches!(rule, Rule::Explode(_));
                        dice.push(self.throw(sides)?);
                    }
                    next += 1;
                }
            }
        }
        Ok(())
    }
}

fn from_end(dice: &mut [Die], end: End) -> impl Iterator<Item = &mut Die> {
    let mut counted: Vec<&mut Die> = dice.iter_mut().filter(|die| die.counts).collect();
    counted.sort_by_key(|die| die.face);
    if end == End::Highest {
        counted.reverse();
    }
    counted.into_iter()
}
