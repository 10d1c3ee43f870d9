//! Each kind of definition, and how it is read from its file's table.

mod command;
mod declared;
mod effect;
mod hooks;
mod migration;
mod occasion;
mod pool;
mod rule;
mod stat;
mod things;
mod timer;

pub use command::*;
pub use effect::*;
pub use hooks::*;
pub use migration::*;
pub use occasion::*;
pub use pool::*;
pub use rule::*;
pub use stat::*;
pub use things::*;
pub use timer::*;

pub use super::declared::{DeclaredHit, HitAmount, Interest, Selector};
use super::reader::{Given, Reader};
use super::{Kind, Script};
use crate::world::{Data, DefId, WorldKind};

/// What every kind of definition has.
#[derive(Clone, Debug)]
pub struct Common {
    pub id: DefId,
    pub name: String,
    pub icon: Option<String>,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub aliases: Vec<String>,
    /// Whether menus, pickers and suggestions leave it out, as for a command that only buttons use.
    pub hidden: bool,
    /// Whether a part of a name means it only if that fits no other.
    pub gives_way: bool,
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
        let fields =
            reader.entries("fields", |name, given| Some((name.to_owned(), given.stored()?)));
        Common {
            id: id.clone(),
            name: name.unwrap_or_else(|| id.bare().to_owned()),
            icon: reader.one("icon", Given::text),
            description: reader.one("description", Given::text),
            tags: reader.list("tags", Given::text),
            aliases: reader.list("aliases", Given::text),
            hidden: reader.flag("hidden"),
            gives_way: reader.flag("gives_way"),
            hooks: Hooks::read(kind, reader, &fields),
            fields,
        }
    }

    /// Its id, and then those that it used to have.
    pub fn ids(&self) -> impl Iterator<Item = DefId> {
        let former = self.aliases.iter().map(|alias| {
            let (pack, name) = alias.split_once(':').unwrap_or((self.id.pack(), alias));
            DefId::new(pack, name)
        });
        [self.id.clone()].into_iter().chain(former)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// The name, after the icon if there is one.
    pub fn label(&self) -> String {
        self.icon.iter().chain([&self.name]).map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// The one kind of world that has a command or a rule.
fn read_world(reader: &mut Reader) -> Option<WorldKind> {
    let worlds = [WorldKind::Shared, WorldKind::Tables].map(|kind| (kind.name(), kind));
    reader.one("world", |given| given.word(&worlds))
}

/// How stored fields follow a definition that has changed them.
#[derive(Clone, Debug)]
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

impl Selector {
    fn list(reader: &mut Reader, key: &'static str, kind: Kind) -> Vec<Self> {
        reader.list(key, |given| Selector::read(given, kind))
    }

    fn read(given: &Given, kind: Kind) -> Option<Self> {
        let word = given.text()?;
        let id = given.find(kind, &word).cloned();
        if id.is_none() {
            given.want_tag(kind, &word);
        }
        Some(Selector { id, word })
    }

    /// Like `read`, but a whole id of a pack that this world has must mean something.
    fn read_strictly(given: &Given, kind: Kind) -> Option<Self> {
        let word = given.text()?;
        let packs = &given.context.names.packs;
        if word.split_once(':').is_some_and(|(pack, _)| packs.find(pack).is_some()) {
            return Some(Selector { id: Some(given.reference(kind)?.clone()), word });
        }
        Selector::read(given, kind)
    }

    pub fn any_matches(selectors: &[Selector], definition: &Common) -> bool {
        selectors.iter().any(|selector| selector.matches(definition))
    }

    pub fn matches(&self, definition: &Common) -> bool {
        self.id.as_ref() == Some(&definition.id) || definition.has_tag(&self.word)
    }
}
