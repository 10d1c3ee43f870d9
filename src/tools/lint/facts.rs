//! What walking a script has found. It is judged once all scripts have been walked.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::stubs::Members;
use crate::rules::Kind;

/// A name, or the text of a string, with where it is in bytes.
pub struct Word {
    pub text: String,
    pub offset: usize,
}

pub enum Argument {
    Text(Word),
    /// One that is written out, with its keys.
    Table(Vec<String>),
    /// A command's `args`.
    Arguments(Vec<Rc<Members>>),
    Unknown,
}

#[derive(Default)]
pub struct Facts {
    /// Members that were not found, each with what it was sought in and all that that has.
    pub missing: Vec<(Word, &'static str, Vec<Rc<Members>>)>,
    pub globals: Vec<Word>,
    pub settings: Vec<Word>,
    /// Members of the standard libraries, each after its library.
    pub standard: Vec<(&'static str, Word)>,
    /// Methods that are called with a dot, and so without their handle.
    pub dotted: Vec<Word>,
    /// Definitions that are named in a table of options.
    pub named: Vec<(Kind, Word)>,
    /// Of methods and of `game`'s functions, by name.
    pub calls: Vec<(String, Vec<Argument>)>,
    /// Variables and keys.
    pub assigned: BTreeSet<String>,
    pub own_methods: BTreeSet<String>,
    pub function_lines: BTreeSet<usize>,
    /// Whether it has a statement that was not understood, which may declare a name.
    pub has_unseen_names: bool,
}
