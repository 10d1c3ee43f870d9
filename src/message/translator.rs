//! What a world's catalogues say in one language.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::catalogue::{self, Role};
use super::language::{Grammar, Language};
use super::words;

static SOURCE: LazyLock<Translator> =
    LazyLock::new(|| Translator::new(Language::english(), Language::english(), Vec::new()));

/// The default one leaves all text as it was written.
#[derive(Clone)]
pub struct Translator(Arc<Shelf>);

struct Shelf {
    language: Language,
    /// That of the text which has no translation.
    source: Language,
    /// A later one overrides an earlier.
    catalogues: Vec<Arc<str>>,
    /// Most worlds are read in few of their languages, so none is parsed before it is needed.
    parsed: OnceLock<Parsed>,
}

struct Parsed {
    entries: [FxHashMap<Box<str>, Box<str>>; Role::ALL.len()],
    grammar: Grammar,
    source_grammar: Grammar,
}

impl Translator {
    pub(super) fn new(language: Language, source: Language, catalogues: Vec<Arc<str>>) -> Self {
        Translator(Arc::new(Shelf { language, source, catalogues, parsed: OnceLock::new() }))
    }

    pub(super) fn source() -> &'static Translator {
        &SOURCE
    }

    fn parsed(&self) -> &Parsed {
        let Shelf { language, source, catalogues, parsed } = &*self.0;
        parsed.get_or_init(|| {
            let mut entries: [FxHashMap<_, _>; _] = Default::default();
            for (_, entry) in catalogues.iter().flat_map(|text| catalogue::salvage("", text).0) {
                if let Some(Ok((role, text))) = catalogue::translation(&entry) {
                    entries[role as usize].insert(entry.msgid.as_str().into(), text.into());
                }
            }
            Parsed { entries, grammar: Grammar::of(language), source_grammar: Grammar::of(source) }
        })
    }

    pub fn language(&self) -> &Language {
        &self.0.language
    }

    /// Whether it changes nothing.
    pub fn is_source(&self) -> bool {
        self.0.catalogues.is_empty() && self.0.language.base() == "en"
    }

    /// What its language is called, first by those who speak it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let english = (self.language().as_str() == "en").then_some("English");
        let own = self.spellings(Role::Language, catalogue::translatable!(Language "English"));
        own.chain(english).chain([self.language().as_str()])
    }

    pub(super) fn grammar(&self) -> &Grammar {
        &self.parsed().grammar
    }

    pub fn entry(&self, role: Role, source: &str) -> Option<&str> {
        self.parsed().entries[role as usize].get(source).map(|text| &**text)
    }

    /// With the rules that its plurals follow.
    pub(super) fn template<'a>(&'a self, source: &'a str) -> (&'a str, &'a Grammar) {
        match self.entry(Role::Text, source) {
            Some(translated) => (translated, self.grammar()),
            None => (source, &self.parsed().source_grammar),
        }
    }

    /// The translation of a name, which may have an icon before it and a number after it.
    pub fn term(&self, source: &str) -> Option<String> {
        if self.0.catalogues.is_empty() {
            return None;
        }
        let (icon, name) = source.split_at(source.find(char::is_alphanumeric).unwrap_or(0));
        let (bare, number) = words::split_number(name);
        let readings = [("", source, ""), (icon, name, ""), (icon, bare, number)];
        readings.into_iter().find_map(|(before, name, after)| {
            Some([before, self.entry(Role::Text, name)?, after].concat())
        })
    }

    /// The translations of a word that is typed.
    pub fn spellings<'a>(
        &'a self,
        role: Role,
        source: &str,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        catalogue::spellings(self.entry(role, source).unwrap_or_default())
    }

    /// As a reader is shown it.
    pub fn show(&self, role: Role, source: &str) -> String {
        let translated = match role {
            Role::Text => self.term(source),
            _ => self.spellings(role, source).next().map(String::from),
        };
        translated.unwrap_or_else(|| source.to_owned())
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.grammar().number(0.5).contains(',')
    }
}

impl Default for Translator {
    fn default() -> Self {
        SOURCE.clone()
    }
}

impl PartialEq for Translator {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Translator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.language().fmt(f)
    }
}
