//! A language whose every letter is in a circle. Whatever a player then reads in plain letters has
//! escaped translation.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ferrocat_po::{PoFile, PoItem, SerializeOptions};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use tempfile::TempDir;

use super::extraction::{Extraction, HOST};
use crate::message::template::{Piece, pieces};
use crate::message::{Message, words};
use crate::rules::{Format, Packs, Sources, WorldSpec};
use crate::tools::{files, with_scripts};

/// A code that is reserved for local use.
const LANGUAGE: &str = "qps";
const PACK: &str = "pseudo-language";
/// CLDR makes the lists of a language that it does not know with these.
const CONJUNCTIONS: [&str; 2] = ["and", "or"];

/// Keeps what it has extracted, by the folders that the packs are in.
#[derive(Default)]
pub struct Pseudo(Mutex<BTreeMap<Vec<PathBuf>, Extraction>>);

impl Pseudo {
    /// Puts a world into the language, through a pack that is there for as long as its folder.
    pub fn translate(&self, roots: &[PathBuf], spec: &mut WorldSpec) -> Result<TempDir, String> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let extraction = all.entry(roots.into()).or_insert_with(|| Extraction::new(roots.into()));
        let packs = spec.packs.iter().map(String::as_str).chain([HOST]);
        let messages = with_scripts(|| Ok(packs.map(|pack| extraction.of(pack)).collect_vec()))?;
        drop(all);
        let entries = messages.iter().flat_map(|own| own.0.keys()).map(|(role, text)| PoItem {
            msgid: text.clone(),
            msgctxt: role.context().map(String::from),
            msgstr: in_circles(text).into(),
            ..PoItem::default()
        });
        let file = PoFile { items: entries.collect(), ..PoFile::default() };
        let root = TempDir::new().map_err(|error| format!("cannot make a folder: {error}"))?;
        for (path, text) in [
            ("pack.toml".into(), format!("name = '{PACK}'\nversion = '1.0.0'\napi = 1")),
            (
                format!("locale/{LANGUAGE}.po"),
                ferrocat_po::stringify_po(&file, &SerializeOptions::default()),
            ),
        ] {
            files::create(&root.path().join(PACK).join(path), text.as_bytes())?;
        }
        spec.packs.push(PACK.into());
        spec.language = Some(LANGUAGE.parse()?);
        Ok(root)
    }
}

fn circled(letter: char) -> char {
    let from = |first: u32, a: char| char::from_u32(first + (letter as u32 - a as u32));
    match letter {
        'a'..='z' => from('ⓐ'.into(), 'a'),
        'A'..='Z' => from('Ⓐ'.into(), 'A'),
        _ => letter.is_alphabetic().then_some('ⓧ'),
    }
    .unwrap_or(letter)
}

fn in_circles(template: &str) -> String {
    let pieces = pieces(template).map(|(piece, _)| match piece {
        Piece::Literal(text) => text.chars().map(circled).collect(),
        Piece::Placeholder { written, choice: None, .. } => written.to_owned(),
        Piece::Placeholder { name, choice: Some(choice), .. } => {
            let mut branches =
                choice.branches.iter().map(|(key, it)| format!("{key} {{{}}}", in_circles(it)));
            let kind = if choice.is_plural { "plural" } else { "select" };
            format!("{{{name}, {kind}, {}}}", branches.join(" "))
        }
    });
    pieces.collect()
}

/// Tells text that has escaped from what no catalogue could have.
pub struct Leaks {
    /// Folded.
    allowed: FxHashSet<String>,
}

fn is_plain_letter(c: char) -> bool {
    c.is_alphabetic() && !('Ⓐ'..='ⓩ').contains(&c)
}

impl Leaks {
    /// What users have typed may come back. So may the names of settings and packs, and what is in
    /// JSON, which holds stat blocks and the like.
    pub fn new<'a>(
        typed: impl Iterator<Item = &'a str>,
        roots: &[PathBuf],
        spec: &WorldSpec,
    ) -> Self {
        let sources = Sources::salvage(roots, spec.clone()).0;
        let json = sources.data.keys().filter(|path| Format::of(path) == Some(Format::Json));
        let settings = Packs::read(&sources).0.settings.into_keys().map(|id| id.to_string());
        let texts = (typed.map(String::from).chain(CONJUNCTIONS.map(String::from)))
            .chain(json.filter_map(|path| Some(sources.text(path)?.replace("\\n", " "))))
            .chain(settings.chain(spec.packs.iter().cloned()));
        let mut allowed = FxHashSet::default();
        texts.for_each(|text| allowed.extend(text.split(|c| !is_plain_letter(c)).map(words::fold)));
        Leaks { allowed }
    }

    /// Each line or label that has any, after those words.
    pub fn of(&self, message: &Message) -> Vec<String> {
        let (text, labels) =
            (message.text.to_string(), message.buttons.iter().map(|it| it.label.to_string()));
        let leaking = text.lines().map(String::from).chain(labels).filter_map(|line| {
            let leaks = self.in_line(&line).join(" ");
            (!leaks.is_empty()).then(|| format!("{leaks}  ←  {line}"))
        });
        leaking.collect()
    }

    fn in_line<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let tokens = line.split(|c: char| !c.is_alphanumeric() && !"_=/:…".contains(c));
        // Dice, ids, pairs, verbs, and what has been cut short.
        let is_notation = |token: &&str| {
            token.trim_end_matches(':').contains(|c: char| c.is_ascii_digit() || "_=:…".contains(c))
                || token.starts_with('/')
        };
        let plain =
            tokens.filter(|it| !is_notation(it)).flat_map(|it| it.split(|c| !is_plain_letter(c)));
        plain
            .filter(|word| word.chars().count() > 1 && !self.allowed.contains(&words::fold(word)))
            .collect()
    }
}
