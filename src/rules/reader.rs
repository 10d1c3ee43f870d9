//! Reads the tables that files return, and reports each fault at its line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::{Table, Value as LuaValue};

use super::kind::{Kind, NameError, Reference};
use super::names::Names;
use super::script::Script;
use super::sources::{Sources, pack_of};
use super::values;
use crate::limits;
use crate::message::{Problem, words};
use crate::world::{DefId, Value};

pub struct Context<'a> {
    sources: &'a Sources,
    pub names: &'a Names,
    pub tags_wanted: RefCell<Vec<Reference>>,
    problems: RefCell<Vec<Problem>>,
}

impl<'a> Context<'a> {
    pub fn new(sources: &'a Sources, names: &'a Names) -> Self {
        Self { sources, names, tags_wanted: RefCell::default(), problems: RefCell::default() }
    }

    pub fn take_problems(&self) -> Vec<Problem> {
        self.problems.take()
    }
}

/// A value that a file gives. Each way to read it reports a value of the wrong type.
#[derive(Clone)]
pub struct Given<'a> {
    pub context: &'a Context<'a>,
    pub value: LuaValue,
    file: Arc<str>,
    /// The keys that lead to it.
    trail: Vec<String>,
    layer: Layer,
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Original,
    Override,
    Extension,
}

impl<'a> Given<'a> {
    pub fn file(context: &'a Context<'a>, file: &Arc<str>, table: Table) -> Self {
        Given {
            context,
            value: LuaValue::Table(table),
            file: file.clone(),
            trail: Vec::new(),
            layer: Layer::Original,
        }
    }

    pub fn pack(&self) -> &str {
        pack_of(&self.file)
    }

    pub fn report(&self, cause: impl AsRef<str>) {
        let source = &self.context.sources.files[&*self.file];
        let problem = Problem::at_offset(&self.file, source, self.offset(source), cause);
        self.context.problems.borrow_mut().push(problem);
    }

    /// A missing dependency is one problem, however many of its names are used.
    pub fn report_absence(&self, cause: impl AsRef<str>) {
        if self.context.names.packs.is_complete(self.pack()) {
            self.report(cause);
        }
    }

    pub fn want_tag(&self, kind: Kind, word: &str) {
        let offset = self.offset(&self.context.sources.files[&*self.file]);
        let reference =
            Reference { kind, word: word.to_owned(), file: self.file.to_string(), offset };
        self.context.tags_wanted.borrow_mut().push(reference);
    }

    /// Lua keeps no positions for a table's keys, so this looks for them in the text.
    fn offset(&self, source: &str) -> usize {
        let is_code =
            |at: usize| !source[..at].rsplit('\n').next().unwrap_or_default().contains("--");
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let find_key = |key: &str, from: usize| {
            source[from..].match_indices(key).map(|(at, _)| from + at).find(|&at| {
                let after = source[at + key.len()..].trim_start_matches([' ', '"', '\'', ']']);
                after.starts_with('=') && !source[..at].ends_with(is_word) && is_code(at)
            })
        };
        let table_start = source.rfind("\nreturn {").map_or(0, |at| at + 1);
        let at_key = self.trail.iter().fold(table_start, |from, key| {
            find_key(key, from).or_else(|| find_key(key, 0)).unwrap_or(from)
        });
        let literal = self.value.as_string().map(|text| format!("\"{}\"", text.to_string_lossy()));
        at_key + literal.and_then(|literal| source[at_key..].find(&literal)).unwrap_or(0)
    }

    fn key(&self) -> &str {
        self.trail.last().map_or("the file", String::as_str)
    }

    pub fn mismatch<T>(&self, expected: &str) -> Option<T> {
        self.report(format!(
            "{} must be {expected}, not {}",
            self.key(),
            values::describe(&self.value)
        ));
        None
    }

    /// Reports the error of a check on this value.
    pub fn checked<T>(&self, result: Result<T, impl ToString>) -> Option<T> {
        let report = |cause: String| {
            self.report(format!("{}: {}", self.key(), cause.trim_start_matches("runtime error: ")))
        };
        result.map_err(|cause| report(cause.to_string())).ok()
    }

    pub fn text(&self) -> Option<String> {
        match self.value.as_string().and_then(|text| text.to_str().ok()) {
            Some(text) if text.len() <= limits::INPUT_CHARS => Some(text.to_owned()),
            Some(_) => self.mismatch(&format!("at most {} bytes long", limits::INPUT_CHARS)),
            None => self.mismatch("text"),
        }
    }

    pub fn number(&self) -> Option<f64> {
        let number =
            values::finite(&self.value).ok().filter(|number| number.abs() <= limits::NUMBER as f64);
        number.or_else(|| self.mismatch(&format!("a number up to {}", limits::NUMBER)))
    }

    pub fn count(&self) -> Option<u32> {
        let whole = self.value.as_integer().and_then(|number| u32::try_from(number).ok());
        whole.filter(|&number| number > 0).or_else(|| self.mismatch("a whole number from 1 up"))
    }

    pub fn flag(&self) -> Option<bool> {
        self.value.as_boolean().or_else(|| self.mismatch("true or false"))
    }

    pub fn script(&self) -> Option<Script> {
        let function = self.value.as_function().cloned().or_else(|| self.mismatch("a function"))?;
        let pack_position =
            self.context.sources.spec.packs.iter().position(|pack| pack == self.pack())?;
        Some(Script {
            function,
            file: self.file.clone(),
            key: self.key().to_owned(),
            pack_position,
        })
    }

    pub fn stored(&self) -> Option<Value> {
        self.checked(values::to_stored(&self.value, |_| None))?
    }

    pub fn word<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(word, _)| *word == text).map(|(_, choice)| *choice);
        found.or_else(|| {
            let hint = words::hint(&text, choices.iter().map(|(word, _)| word));
            self.report(format!("{} cannot be {}.{hint}", self.key(), words::quote(&text)));
            None
        })
    }

    pub fn reference(&self, kind: Kind) -> Option<&'a DefId> {
        self.resolved(self.context.names.resolve(kind, &self.text()?, self.pack()))
    }

    /// Reports a name that means nothing.
    pub fn resolved<T>(&self, found: Result<T, NameError>) -> Option<T> {
        let report = |error: NameError| match format!("{}: {error}", self.key()) {
            cause if error.is_absence() => self.report_absence(cause),
            cause => self.report(cause),
        };
        found.map_err(report).ok()
    }

    /// A list's elements. A lone text is a list of one.
    pub fn elements(&self) -> Vec<Given<'a>> {
        let elements = match &self.value {
            LuaValue::String(_) => Some(vec![self.value.clone()]),
            LuaValue::Table(table) if table.raw_len() <= limits::PACK_FILES => {
                let elements: Vec<LuaValue> = table.sequence_values().flatten().collect();
                (table.pairs::<LuaValue, LuaValue>().count() == elements.len()).then_some(elements)
            }
            _ => None,
        };
        let elements = elements.or_else(|| self.mismatch("a list in braces, with no named keys"));
        elements
            .into_iter()
            .flatten()
            .map(|value| Given { value, layer: Layer::Original, ..self.clone() })
            .collect()
    }

    pub fn table(&self) -> Option<Reader<'a>> {
        let table = self.value.as_table().or_else(|| self.mismatch("a table"))?;
        let mut keys = BTreeMap::new();
        for (key, value) in table.pairs::<LuaValue, LuaValue>().flatten().take(limits::PACK_FILES) {
            let Some(key) = key.as_string().map(|key| key.to_string_lossy()) else {
                self.report(format!(
                    "{} must have named keys, as in {{ name = value }}",
                    self.key()
                ));
                return None;
            };
            let trail = self.trail.iter().cloned().chain([key.clone()]).collect();
            keys.insert(key, vec![Given { value, trail, ..self.clone() }]);
        }
        Some(Reader { whole: self.clone(), keys, accepted: Vec::new() })
    }
}

/// A table's keys, each with what the original file and its patches give for it.
#[derive(Clone)]
pub struct Reader<'a> {
    pub whole: Given<'a>,
    keys: BTreeMap<String, Vec<Given<'a>>>,
    accepted: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    pub fn lay(&mut self, patch: Reader<'a>, extends: bool) {
        let layer = if extends { Layer::Extension } else { Layer::Override };
        for (key, given) in patch.keys {
            self.keys
                .entry(key)
                .or_default()
                .extend(given.into_iter().map(|given| Given { layer, ..given }));
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Given<'a>> {
        self.keys.remove(key)?.pop()
    }

    /// What stands under a key: the last override, or else the original, and then each extension.
    pub fn all(&mut self, key: &'static str) -> Vec<Given<'a>> {
        self.accepted.push(key);
        let mut layers = self.keys.remove(key).unwrap_or_default();
        layers
            .split_off(layers.iter().rposition(|given| given.layer == Layer::Override).unwrap_or(0))
    }

    pub fn one<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Given<'a>) -> Option<T>,
    ) -> Option<T> {
        let given = self.all(key).pop()?;
        if given.layer == Layer::Extension {
            given.report(format!(
                "extends adds hooks and list entries; to change {key}, use overrides"
            ));
        }
        read(&given)
    }

    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Given<'a>) -> Option<T>,
    ) -> Option<T> {
        self.require(key);
        self.one(key, read)
    }

    pub fn require(&self, key: &str) {
        if !self.keys.contains_key(key) {
            self.whole.report(format!("{} needs the key {key}", self.whole.key()));
        }
    }

    pub fn flag(&mut self, key: &'static str) -> bool {
        self.one(key, Given::flag).unwrap_or(false)
    }

    pub fn list<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(&Given<'a>) -> Option<T>,
    ) -> Vec<T> {
        let elements: Vec<Given> = self.all(key).iter().flat_map(Given::elements).collect();
        elements.iter().filter_map(read).collect()
    }

    /// Named entries. A patch changes only the entries that it gives.
    pub fn entries<T, All: FromIterator<T>>(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&str, &Given<'a>) -> Option<T>,
    ) -> All {
        self.accepted.push(key);
        let mut merged = Reader { keys: BTreeMap::new(), ..self.clone() };
        for given in self.keys.remove(key).unwrap_or_default() {
            for (name, entry) in given.table().into_iter().flat_map(|table| table.keys) {
                merged.keys.entry(name).or_default().extend(entry);
            }
        }
        let standing = merged.keys.iter().flat_map(|(name, layers)| {
            let first =
                layers.iter().rposition(|given| given.layer == Layer::Override).unwrap_or(0);
            layers[first..].iter().map(move |given| (name, given))
        });
        standing.filter_map(|(name, given)| read(name, given)).collect()
    }

    /// Reports the keys that nothing asked for, and returns those that something did.
    pub fn finish(self) -> Vec<&'static str> {
        let is_file = self.whole.trail.is_empty();
        let known =
            || self.accepted.iter().chain(["extends", "overrides"].iter().filter(|_| is_file));
        for (key, layers) in &self.keys {
            let cause = match known().any(|known| known == key) {
                true => format!("{key} must be the id of a definition, in quotes"),
                false => format!("unknown key {}.{}", words::quote(key), words::hint(key, known())),
            };
            layers.iter().for_each(|given| given.report(&cause));
        }
        self.accepted
    }
}
