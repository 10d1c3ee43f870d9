//! Reads the tables that files return, and reports each fault at its line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::{Lua, Value as LuaValue};

use super::files::File;
use super::kind::{Kind, NameError, Reference};
use super::names::Names;
use super::script::{Body, Script, ScriptId, ScriptOrigin};
use super::sheet::Cell;
use super::site::{self, Site};
use super::sources::{Sources, pack_of};
use super::values;
use crate::limits;
use crate::message::{Problem, words};
use crate::world::{DefId, Value};

/// A name in a definition, and what it meant.
pub struct NameUsed {
    pub kind: Kind,
    pub name: String,
    pub meaning: Option<DefId>,
}

pub struct Context<'a> {
    sources: &'a Sources,
    lua: &'a Lua,
    pub names: &'a Names,
    /// The definition that is being read.
    pub reading: RefCell<Option<(Kind, DefId)>>,
    /// While that is one to be kept: each name that it has used.
    pub names_used: RefCell<Option<Vec<NameUsed>>>,
    pub tags_wanted: RefCell<Vec<Reference>>,
    pub events_awaited: RefCell<Vec<Reference>>,
    /// Of each script so far, by its id.
    pub scripts: RefCell<Vec<ScriptOrigin>>,
    problems: RefCell<Vec<Problem>>,
}

impl<'a> Context<'a> {
    pub fn new(sources: &'a Sources, lua: &'a Lua, names: &'a Names) -> Self {
        let (reading, names_used, tags_wanted, events_awaited, scripts, problems) =
            Default::default();
        Self {
            sources,
            lua,
            names,
            reading,
            names_used,
            tags_wanted,
            events_awaited,
            scripts,
            problems,
        }
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.borrow().is_empty()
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
    site: Site,
    /// The keys and positions that lead to it.
    trail: Vec<String>,
    pub layer: Layer,
    /// The named entry that it takes the place of.
    replaces: Option<LuaValue>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Original,
    Override,
    Extension,
}

impl<'a> Given<'a> {
    pub fn file(context: &'a Context<'a>, file: &File) -> Option<Self> {
        let whole = Given {
            context,
            value: LuaValue::Nil,
            file: file.path.clone(),
            site: file.site.clone(),
            trail: Vec::new(),
            layer: Layer::Original,
            replaces: None,
        };
        Some(Given { value: LuaValue::Table(whole.checked(file.table()?)?), ..whole })
    }

    pub fn is_override(&self) -> bool {
        self.layer == Layer::Override
    }

    pub fn pack(&self) -> &str {
        pack_of(&self.file)
    }

    pub fn report(&self, cause: impl AsRef<str>) {
        let mut problems = self.context.problems.borrow_mut();
        if problems.len() < limits::PROBLEMS_PER_LOAD {
            let (source, offset, place) = self.locate();
            let problem = Problem::at_offset(&self.file, source, offset, place + cause.as_ref());
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
    }

    /// A missing dependency is one problem, however many of its names are used.
    pub fn report_absence(&self, cause: impl AsRef<str>) {
        if self.context.names.packs.is_complete(self.pack()) {
            self.report(cause);
        }
    }

    pub fn want_tag(&self, kind: Kind, word: &str) {
        self.context.tags_wanted.borrow_mut().push(self.mention(kind, word));
    }

    pub fn await_event(&self, name: &str) {
        self.context.events_awaited.borrow_mut().push(self.mention(Kind::Rule, name));
    }

    fn mention(&self, kind: Kind, word: &str) -> Reference {
        let (_, offset, place) = self.locate();
        Reference { kind, word: word.to_owned(), file: self.file.to_string(), offset, place }
    }

    fn locate(&self) -> (&'a str, usize, String) {
        let source = &self.context.sources.files[&*self.file];
        let text = self.value.as_string().map(|text| text.to_string_lossy());
        let (offset, place) = self.site.locate(source, &self.trail, text.as_deref());
        (source, offset, place)
    }

    /// A cell is read as whatever its key wants.
    fn cell(&self) -> Option<&Cell> {
        self.site.cell(&self.trail)
    }

    fn within(&self, key: String, value: LuaValue) -> Self {
        let trail = self.trail.iter().cloned().chain([key]).collect();
        Given {
            value,
            trail,
            file: self.file.clone(),
            site: self.site.clone(),
            replaces: None,
            ..*self
        }
    }

    pub fn key(&self) -> &str {
        let whole = if matches!(self.site, Site::File) { "the file" } else { "the definition" };
        site::keys_of(&self.trail).next_back().unwrap_or(whole)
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
        let report =
            |cause: String| self.report(self.keyed(cause.trim_start_matches("runtime error: ")));
        result.map_err(|cause| report(cause.to_string())).ok()
    }

    /// A cell is named by its column already.
    fn keyed(&self, cause: impl std::fmt::Display) -> String {
        if self.cell().is_some() { cause.to_string() } else { format!("{}: {cause}", self.key()) }
    }

    pub fn text(&self) -> Option<String> {
        let written = || Some(self.value.as_string()?.to_str().ok()?.to_owned());
        match self.cell().map(|cell| cell.text.clone()).or_else(written) {
            Some(text) if text.len() <= limits::INPUT_CHARS => Some(text),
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
        let ticked = |cell: &Cell| cell.text.eq_ignore_ascii_case("x").then_some(true);
        let typed = self.cell().and_then(|cell| words::boolean(&cell.text).or(ticked(cell)));
        typed.or(self.value.as_boolean()).or_else(|| self.mismatch("true or false"))
    }

    pub fn script(&self) -> Option<Script> {
        let function = self.value.as_function().cloned().or_else(|| self.mismatch("a function"))?;
        self.script_of(Body::Function(function))
    }

    pub fn script_of(&self, body: Body) -> Option<Script> {
        let pack_position =
            self.context.sources.spec.packs.iter().position(|pack| pack == self.pack())?;
        let mut scripts = self.context.scripts.borrow_mut();
        let (id, file, key) = (ScriptId(scripts.len()), self.file.clone(), self.key().to_owned());
        scripts.push(ScriptOrigin {
            file: file.clone(),
            owner: self.context.reading.borrow().clone(),
            path: self.trail.clone(),
            function: self.value.as_function().cloned(),
        });
        Some(Script { id, body, interest: Default::default(), file, key, pack_position })
    }

    pub fn line(&self) -> Option<usize> {
        let (source, offset, _) = self.locate();
        Problem::at_offset(&self.file, source, offset, "").line
    }

    /// A cell must be of the same type as what it replaces.
    pub fn stored(&self) -> Option<Value> {
        match self.cell().zip(self.replaces.as_ref()) {
            Some((_, LuaValue::Integer(_) | LuaValue::Number(_))) => {
                self.number().map(Value::Number)
            }
            Some((_, LuaValue::Boolean(true))) => self.flag().map(Value::Bool),
            Some((cell, LuaValue::String(_))) => Some(Value::text(&cell.text)),
            Some((cell, LuaValue::Table(_))) => {
                Some(Value::List(cell.entries().map(Value::text).collect()))
            }
            Some((cell, _)) if words::boolean(&cell.text).is_some() => self.flag().map(Value::Bool),
            _ => self.checked(values::to_stored(&self.value, |_| None))?,
        }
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
        self.resolve(kind, &self.text()?)
    }

    /// What a name means in its file, if anything.
    pub fn find(&self, kind: Kind, name: &str) -> Option<&'a DefId> {
        let meaning = self.context.names.find(kind, name, self.pack());
        if let Some(used) = &mut *self.context.names_used.borrow_mut() {
            used.push(NameUsed { kind, name: name.to_owned(), meaning: meaning.cloned() });
        }
        meaning
    }

    /// Like `find`, but a name that means nothing is reported.
    pub fn resolve(&self, kind: Kind, name: &str) -> Option<&'a DefId> {
        let explained = || self.resolved(self.context.names.resolve(kind, name, self.pack()));
        self.find(kind, name).or_else(explained)
    }

    /// Reports a name that means nothing.
    pub fn resolved<T>(&self, found: Result<T, NameError>) -> Option<T> {
        let report = |error: NameError| match self.keyed(&error) {
            cause if error.is_absence() => self.report_absence(cause),
            cause => self.report(cause),
        };
        found.map_err(report).ok()
    }

    /// A list's elements. A lone text is a list of one.
    pub fn elements(&self) -> Vec<Given<'a>> {
        let elements = match &self.value {
            _ if let Some(cell) = self.cell() => {
                cell.entries().map(|entry| self.context.lua.pack(entry).ok()).collect()
            }
            LuaValue::String(_) => Some(vec![self.value.clone()]),
            LuaValue::Table(table) if table.raw_len() <= limits::PACK_FILES => {
                let elements: Vec<LuaValue> = table.sequence_values().flatten().collect();
                (table.pairs::<LuaValue, LuaValue>().count() == elements.len()).then_some(elements)
            }
            _ => None,
        };
        let elements = elements.or_else(|| self.mismatch("a list in braces, with no named keys"));
        let numbered = elements.into_iter().flatten().zip(1_usize..);
        numbered
            .map(|(value, at)| Given {
                layer: Layer::Original,
                ..self.within(at.to_string(), value)
            })
            .collect()
    }

    /// A table that is one value, whichever patch gives it.
    pub fn table(&self) -> Option<Reader<'a>> {
        Given { layer: Layer::Original, ..self.clone() }.table_of_its_layer()
    }

    fn table_of_its_layer(&self) -> Option<Reader<'a>> {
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
            keys.insert(key.clone(), vec![self.within(key, value)]);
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

    /// Puts another definition's keys beneath its own, but for those that make that one itself.
    pub fn inherit(&mut self, model: &Reader<'a>) {
        let is_own = |key: &str| {
            ["aliases", "hidden", "gives_way", "start", "for_dead", "migrations"].contains(&key)
        };
        for (key, beneath) in model.keys.iter().filter(|(key, _)| !is_own(key)) {
            let layers = self.keys.entry(key.clone()).or_default();
            let own = layers.iter_mut().filter(|given| given.layer == Layer::Original);
            own.for_each(|given| given.layer = Layer::Override);
            layers.splice(..0, beneath.iter().cloned());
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
        let mut merged = BTreeMap::<String, Vec<Given>>::new();
        for given in self.keys.remove(key).unwrap_or_default() {
            for (name, entry) in given.table_of_its_layer().into_iter().flat_map(|table| table.keys)
            {
                let layers = merged.entry(name).or_default();
                let replaces = layers.first().map(|first| first.value.clone());
                layers
                    .extend(entry.into_iter().map(|it| Given { replaces: replaces.clone(), ..it }));
            }
        }
        let standing = merged.iter().flat_map(|(name, layers)| {
            let first =
                layers.iter().rposition(|given| given.layer == Layer::Override).unwrap_or(0);
            layers[first..].iter().map(move |given| (name, given))
        });
        standing.filter_map(|(name, given)| read(name, given)).collect()
    }

    /// Reports the keys that nothing asked for, and returns those that something did.
    pub fn finish(self) -> Vec<&'static str> {
        let is_file = self.whole.trail.is_empty();
        let known = || {
            self.accepted.iter().chain(["extends", "overrides", "like"].iter().filter(|_| is_file))
        };
        for (key, layers) in &self.keys {
            let cause = match known().any(|known| known == key) {
                true => format!("{key} must be the id of a definition, in quotes"),
                false => format!("unknown key {}.{}", words::quote(key), words::hint(key, known())),
            };
            for given in layers {
                let is_column = matches!(given.site, Site::Row { .. });
                let advice =
                    if is_column { " Head your own values fields.NAME, and notes #." } else { "" };
                Given { site: given.site.of_columns(), ..given.clone() }
                    .report(cause.clone() + advice);
            }
        }
        self.accepted
    }
}
