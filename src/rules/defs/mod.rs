//! Each kind of definition, and how it is read from its file's table.

mod command;
mod effect;
mod hooks;
mod rule;
mod stat;
mod things;

pub use command::*;
pub use effect::*;
pub use hooks::*;
pub use rule::*;
pub use stat::*;
pub use things::*;

use super::reader::{Given, Reader};
use super::{Kind, Script};
use crate::world::{Data, DefId};

/// What every kind of definition has.
#[derive(Debug)]
pub struct Common {
    pub id: DefId,
    pub name: String,
    pub icon: Option<String>,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    /// Defaults, for the kinds whose instances can change them.
    pub fields: Data,
    pub hooks: Hooks,
}

impl Common {
    pub(super) fn read(kind: Kind, id: &DefId, reader: &mut Reader) -> Self {
        match kind {
            Kind::Command => ["description", "run"].into_iter().for_each(|key| reader.require(key)),
            Kind::Stat | Kind::Rule => {}
            _ => reader.require("name"),
        }
        let name = reader.one("name", |given| {
            let name = given.text()?;
            if name.trim().is_empty() { given.mismatch("a name") } else { Some(name) }
        });
        Common {
            id: id.clone(),
            name: name.unwrap_or_else(|| id.bare().to_owned()),
            icon: reader.one("icon", Given::text),
            description: reader.one("description", Given::text),
            tags: reader.list("tags", Given::text),
            aliases: reader.list("aliases", Given::text),
            fields: reader
                .entries("fields", |name, given| Some((name.to_owned(), given.stored()?))),
            hooks: Hooks::read(kind, reader),
        }
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// The name, after the icon if there is one.
    pub fn label(&self) -> String {
        self.icon.iter().chain([&self.name]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// How stored fields follow a definition that has changed them.
#[derive(Debug)]
pub struct Versioning {
    pub version: u32,
    pub migrate: Option<Script>,
}

impl Versioning {
    fn read(reader: &mut Reader) -> Self {
        let version = reader.one("version", Given::count).unwrap_or(1);
        Versioning { version, migrate: reader.one("migrate", Given::script) }
    }
}

/// An id or a tag. One that matches nothing still loads: another pack may bring it.
#[derive(Clone, Debug)]
pub struct Selector {
    pub word: String,
    pub id: Option<DefId>,
}

impl Selector {
    fn list(reader: &mut Reader, key: &'static str, kind: Kind) -> Vec<Self> {
        reader.list(key, |given| {
            let word = given.text()?;
            let id = given.context.names.find(kind, &word, given.pack()).cloned();
            if id.is_none() {
                given.want_tag(kind, &word);
            }
            Some(Selector { id, word })
        })
    }

    pub fn matches(&self, definition: &Common) -> bool {
        self.id.as_ref() == Some(&definition.id) || definition.has_tag(&self.word)
    }
}
