//! The editor stubs as a table of types. Tests hold the stubs to the real API.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::tools::STUBS;

#[derive(Clone, Default)]
pub enum Type {
    /// Also any plain value: nothing is said against what is done with it.
    #[default]
    Unknown,
    /// A class or an alias.
    Named(&'static str),
    List(Rc<Type>),
    Map(Rc<Type>),
    /// Has exactly these members, and is called this in a warning.
    Shape(&'static str, Rc<Members>),
    Function(Rc<Signature>),
    Union(Vec<Type>),
}

pub type Members = BTreeMap<String, Type>;

pub struct Signature {
    pub parameters: Vec<(&'static str, Type)>,
    pub result: Type,
}

pub struct Stubs(BTreeMap<&'static str, Type>);

impl Stubs {
    /// `fields` gives a class that takes any key the ones that this world has. None leaves it open.
    pub fn read(fields: impl Fn(&str) -> Option<Members>) -> Self {
        let mut types = BTreeMap::new();
        for paragraph in STUBS.split("\n\n") {
            let tagged =
                |tag| paragraph.lines().filter_map(move |line| line.strip_prefix::<&str>(tag));
            for (name, mut rest) in tagged("---@alias ").filter_map(|line| line.split_once(' ')) {
                types.insert(name, union(&mut rest));
            }
            let Some(head) = tagged("---@class ").next() else { continue };
            let (name, parents) = head.split_once(": ").unwrap_or((head, ""));
            let (mut members, mut is_open) = (Members::new(), false);
            for parent in parents.split(", ") {
                if let Some(Type::Shape(_, inherited)) = types.get(parent) {
                    members.extend(Members::clone(inherited));
                }
            }
            let own = tagged("---@field ").map(|line| line.trim_start_matches("public "));
            for (key, mut rest) in own.filter_map(|line| line.split_once(' ')) {
                match key.starts_with('[').then(|| fields(name)) {
                    Some(Some(fields)) => members.extend(fields),
                    Some(None) => is_open = true,
                    None if members.contains_key(key) && parents.is_empty() => {}
                    None => _ = members.insert(key.trim_end_matches('?').into(), union(&mut rest)),
                }
            }
            let is_known = !is_open && !members.is_empty();
            types.insert(
                name,
                if is_known { Type::Shape(name, members.into()) } else { Type::Unknown },
            );
        }
        Stubs(types)
    }

    /// All that a type can be, with no name and no union left.
    pub fn forms(&self, of: &Type) -> Vec<Type> {
        match of {
            Type::Named(name) => self.forms(self.0.get(name).unwrap_or(&Type::Unknown)),
            Type::Union(all) => all.iter().flat_map(|one| self.forms(one)).collect(),
            other => vec![other.clone()],
        }
    }

    /// What is under a key, in any form that has it.
    pub fn under(&self, of: &Type, key: &str) -> Type {
        let found = self.forms(of).into_iter().filter_map(|form| match form {
            Type::Shape(_, members) => members.get(key).cloned(),
            Type::List(entry) | Type::Map(entry) => Some(Type::clone(&entry)),
            _ => Some(Type::Unknown),
        });
        let found = Vec::from_iter(found);
        if found.is_empty() { Type::Unknown } else { Type::Union(found) }
    }

    /// None unless it is sure to have no members but these. The first says what it is.
    pub fn members(&self, of: &Type) -> Option<(&'static str, Vec<Rc<Members>>)> {
        let shapes = self.forms(of).into_iter().map(|form| match form {
            Type::Shape(noun, members) => Some((noun, members)),
            _ => None,
        });
        let (nouns, members): (Vec<_>, _) = shapes.collect::<Option<_>>()?;
        Some((nouns.first()?, members))
    }

    pub fn signature(&self, of: &Type) -> Option<Rc<Signature>> {
        self.forms(of).into_iter().find_map(|form| match form {
            Type::Function(signature) => Some(signature),
            _ => None,
        })
    }
}

fn eat(text: &mut &'static str, token: &str) -> bool {
    text.strip_prefix(token).map(|rest| *text = rest).is_some()
}

fn word(text: &mut &'static str) -> &'static str {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_.\"".contains(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest;
    word
}

/// Reads a type off the front of `text`.
fn union(text: &mut &'static str) -> Type {
    let mut forms = vec![single(text)];
    while eat(text, "|") {
        forms.push(single(text));
    }
    Type::Union(forms)
}

fn single(text: &mut &'static str) -> Type {
    let mut read = if eat(text, "fun(") {
        let parameters = entries(text, ")");
        let result = if eat(text, ": ") { union(text) } else { Type::Unknown };
        Type::Function(Signature { parameters, result }.into())
    } else if eat(text, "{ ") {
        let members = entries(text, " }").into_iter().map(|(key, own)| (key.to_owned(), own));
        Type::Shape("table", Rc::new(members.collect()))
    } else if eat(text, "table<string, ") {
        (Type::Map(union(text).into()), eat(text, ">")).0
    } else if eat(text, "(") {
        (union(text), eat(text, ")")).0
    } else {
        Type::Named(word(text))
    };
    while eat(text, "[]") {
        read = Type::List(read.into());
    }
    eat(text, "?");
    read
}

fn entries(text: &mut &'static str, end: &str) -> Vec<(&'static str, Type)> {
    let mut entries = Vec::new();
    while !eat(text, end) {
        let name = word(text);
        if !(eat(text, "?: ") || eat(text, ": ")) {
            break;
        }
        entries.push((name, union(text)));
        eat(text, ", ");
    }
    entries
}
