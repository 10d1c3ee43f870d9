//! All that there is to translate in a pack: in its scripts, its sheets and its manifest.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::literals::{self, has_words, is_prose};
use crate::engine::LoadedRules;
use crate::message::{HOST_TEMPLATE, WordRole, catalogue};
use crate::rules::{
    self, ArgumentType, Choices, CommandDef, Format, Grid, Kind, Occasion, Prompt, Ruleset,
    Sources, WorldSpec, pack_of,
};
use crate::tools::survey::world_of;
use crate::world::{DefId, Value, WorldKind};

/// Stands for the host where a pack is named.
pub const HOST: &str = "host";

const COLUMNS_OF_TEXT: [&str; 5] = ["name", "label", "title", "description", "text"];

/// In the order in which they were found, each with where it stands, as `FILE:LINE`.
#[derive(Clone, Default)]
pub struct Messages(pub IndexMap<(WordRole, String), IndexSet<String>>);

impl Messages {
    fn add(&mut self, role: WordRole, text: &str, reference: String) {
        if has_words(text) {
            self.0.entry((role, text.to_owned())).or_default().insert(reference);
        }
    }

    /// For text whose line is not known, though its file may well have it.
    fn add_from(&mut self, role: WordRole, text: &str, sources: &Sources, path: &str) {
        if !self.0.contains_key(&(role, text.to_owned())) {
            let mut lines = sources.text(path).unwrap_or_default().lines();
            self.add(
                role,
                text,
                reference(path, lines.position(|it| it.contains(text)).unwrap_or(0) + 1),
            );
        }
    }
}

fn reference(path: &str, line: usize) -> String {
    format!("{}:{line}", path.split_once('/').map_or(path, |(_, below)| below))
}

/// Reads each pack once. It runs scripts, so it belongs inside `with_scripts`.
pub struct Extraction {
    roots: Vec<PathBuf>,
    known: BTreeMap<String, Arc<Messages>>,
}

impl Extraction {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        let entries = catalogue::salvage("", HOST_TEMPLATE).0.into_iter();
        let entries =
            entries.filter_map(|(_, it)| Some(((WordRole::of(&it)?, it.msgid), IndexSet::new())));
        Extraction { roots, known: [(HOST.to_owned(), Messages(entries.collect()).into())].into() }
    }

    /// The host, and all that a pack depends on.
    pub fn below(&self, pack: &str) -> Vec<String> {
        rules::dependencies_of(&self.roots, pack).into_iter().skip(1).chain([HOST.into()]).collect()
    }

    /// Without what the host or a pack below it has already.
    pub fn of(&mut self, pack: &str) -> Arc<Messages> {
        if let Some(known) = self.known.get(pack) {
            return known.clone();
        }
        // Packs may depend on each other in a cycle, which loading reports.
        self.known.insert(pack.to_owned(), Arc::default());
        let (mut messages, spec) = (Messages::default(), world_of(&self.roots, pack, pack.into()));
        let sources = Sources::salvage(&self.roots, spec).0;
        in_files(&sources, pack, &mut messages);
        for kind in [WorldKind::Shared, WorldKind::Tables] {
            let spec = WorldSpec { kind, ..sources.spec.clone() };
            if let Ok((rules, _)) = LoadedRules::salvage(Sources { spec, ..sources.clone() }.into())
            {
                in_definitions(&rules, pack, &mut messages);
            }
        }
        for other in self.below(pack) {
            let theirs = self.of(&other);
            messages.0.retain(|message, _| !theirs.0.contains_key(message));
        }
        self.known.insert(pack.to_owned(), messages.into());
        self.of(pack)
    }
}

fn in_files(sources: &Sources, pack: &str, messages: &mut Messages) {
    let own = sources.files.iter().filter(|(path, _)| pack_of(path) == pack);
    for (path, source) in own.filter(|(path, _)| path.ends_with(".lua")) {
        for (role, text, line) in literals::in_script(source).texts {
            messages.add(role, &text, reference(path, line));
        }
    }
    let sheets = sources
        .data
        .keys()
        .filter(|it| pack_of(it) == pack && Format::of(it) == Some(Format::Sheet));
    for (path, grid) in sheets.filter_map(|path| Some((path, Grid::read(sources.text(path)?)?))) {
        for row in &grid.rows {
            let is_text = |column: &str| COLUMNS_OF_TEXT.contains(&&*column.trim().to_lowercase());
            for (_, cell) in grid.header.cells.iter().zip(&row.cells).filter(|(it, _)| is_text(it))
            {
                messages.add(WordRole::Text, cell.trim(), reference(path, row.number));
            }
        }
    }
}

/// Those of the packs below are looked at too, since this one may have extended them.
fn in_definitions(rules: &Ruleset, pack: &str, messages: &mut Messages) {
    let manifest = format!("{pack}/pack.toml");
    let own = rules.written.iter().filter(|it| it.id.pack() == pack);
    let files = BTreeMap::from_iter(own.map(|it| ((it.kind.noun(), it.id.bare()), &*it.file)));
    for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::Rule) {
        for def in rules.all(kind) {
            let file = files.get(&(kind.noun(), def.id.bare())).copied().unwrap_or(&manifest);
            let mut add = |role, text: &str| messages.add_from(role, text, &rules.sources, file);
            match rules.commands.get(&def.id).filter(|_| kind == Kind::Command) {
                Some(command) => in_command(command, &mut add),
                None => add(WordRole::Text, &def.name),
            }
            def.description.iter().for_each(|text| add(WordRole::Text, text));
            if Format::of(file) == Some(Format::Sheet) {
                def.fields.iter().for_each(|(_, value)| in_field(value, &mut add));
            }
            bare_words(rules, &def.id).for_each(|word| add(WordRole::Text, &word));
        }
    }
    for setting in rules.packs.settings.values().filter(|it| it.id.pack() == pack) {
        for text in [&setting.description].into_iter().chain(&setting.choices) {
            messages.add_from(WordRole::Text, text, &rules.sources, &manifest);
        }
    }
}

/// The ids in an effect or an item that players are shown: its slot, the types of its modifiers,
/// the field that adds up, and the events that end it.
fn bare_words(rules: &Ruleset, id: &DefId) -> impl Iterator<Item = String> {
    let (effect, item) = (rules.effects.get(id), rules.items.get(id));
    let modifiers = effect.map(|it| &it.modifiers).into_iter().chain(item.map(|it| &it.modifiers));
    let types = modifiers.flatten().filter_map(|modifier| modifier.bonus_type.clone());
    let events =
        effect.into_iter().flat_map(|it| &it.ends_on).filter_map(|occasion| match occasion {
            Occasion::Event(event) => event.rsplit(':').next(),
            _ => None,
        });
    let named = events.chain(effect.and_then(|it| it.add_by.as_deref()));
    named.map(|name| name.replace('_', " ")).chain(types).chain(item.and_then(|it| it.slot.clone()))
}

fn in_command(command: &CommandDef, add: &mut impl FnMut(WordRole, &str)) {
    let verbs = [command.verb()].into_iter().chain(command.subcommand_of.as_deref());
    verbs.filter(|_| !command.common.hidden).for_each(|verb| add(WordRole::Verb, verb));
    command.section.iter().chain(&command.back).for_each(|text| add(WordRole::Text, text));
    for argument in
        command.args.iter().filter(|it| it.kind != ArgumentType::Instance || !it.optional)
    {
        add(WordRole::Text, &argument.name);
        if argument.kind == ArgumentType::Pairs || !argument.optional {
            add(WordRole::Text, argument.singular());
        }
        argument.keyword.iter().for_each(|keyword| add(WordRole::Keyword, keyword));
        argument.description.iter().for_each(|text| add(WordRole::Text, text));
        if let Some(Prompt::Fixed(prompt)) = &argument.prompt {
            add(WordRole::Text, prompt);
        }
        if let Choices::Fixed(choices) = &argument.choices {
            choices.iter().for_each(|choice| add(WordRole::Text, choice));
        }
    }
}

fn in_field(value: &Value, add: &mut impl FnMut(WordRole, &str)) {
    match value {
        Value::Text(text) if is_prose(text) => add(WordRole::Text, text),
        Value::List(values) => values.iter().for_each(|value| in_field(value, add)),
        Value::Map(data) => data.iter().for_each(|(_, value)| in_field(value, add)),
        _ => {}
    }
}
