//! Turns packs on and off in `config.toml`, keeping its comments and layout.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::rules::read_text;
use crate::tools::files;

pub struct ConfigEdit {
    path: PathBuf,
    before: String,
    document: DocumentMut,
}

impl ConfigEdit {
    pub fn open(path: &Path) -> Result<Self, String> {
        let source =
            read_text(path, &path.display().to_string()).map_err(|problem| problem.report())?;
        let document: DocumentMut = source.parse().map_err(files::cannot("read", path))?;
        Ok(ConfigEdit { path: path.to_owned(), before: document.to_string(), document })
    }

    /// A shared world without packs, after the others.
    pub fn add_world(&mut self, name: &str) -> Result<(), String> {
        let (mut above, mut world) = (Table::new(), Table::new());
        above.set_implicit(true);
        world.insert("packs", toml_edit::value(Array::new()));
        let worlds =
            self.document.entry("worlds").or_insert(Item::Table(above)).as_table_like_mut();
        worlds.ok_or("the config's worlds are no table")?.insert(name, Item::Table(world));
        Ok(())
    }

    pub fn turn_on(&mut self, world: &str, pack: &str) -> Result<(), String> {
        let packs = self.packs(world)?;
        let mut entry = Value::from(pack);
        let indent = packs.iter().last().and_then(|last| {
            Some(format!("\n{}", last.decor().prefix()?.as_str()?.rsplit_once('\n')?.1))
        });
        let ending = take_ending(packs);
        let Some(indent) = indent else {
            packs.push(entry);
            packs.set_trailing(ending);
            return Ok(());
        };
        // In a list of one pack a line, a comment after the last pack stays with that pack.
        let (comment, closing) = split_at_last_line(&ending);
        entry.decor_mut().set_prefix(comment + &indent);
        packs.push_formatted(entry);
        packs.set_trailing(closing);
        Ok(())
    }

    /// Returns the pack's settings, which go too: the world would not load with them.
    pub fn turn_off(&mut self, world: &str, pack: &str) -> Result<Vec<String>, String> {
        let packs = self.packs(world)?;
        let position = packs.iter().position(|entry| entry.as_str() == Some(pack));
        if let Some(position) = position {
            remove_keeping_comments(packs, position);
        }
        let settings = self.world(world)?.get_mut("settings").and_then(Item::as_table_like_mut);
        let removed = settings.and_then(|settings| settings.remove(pack));
        let entries = removed.iter().flat_map(Item::as_table_like).flat_map(TableLike::iter);
        Ok(entries.map(|(name, value)| format!("{pack}.{name} ={value}")).collect())
    }

    pub fn save(self) -> Result<(), String> {
        let after = self.document.to_string();
        if after == self.before { Ok(()) } else { files::rewrite(&self.path, &after) }
    }

    fn world(&mut self, name: &str) -> Result<&mut dyn TableLike, String> {
        let worlds = self.document.get_mut("worlds").and_then(Item::as_table_like_mut);
        let world = worlds.and_then(|worlds| worlds.get_mut(name)?.as_table_like_mut());
        world.ok_or_else(|| format!("the config no longer has the world {name}"))
    }

    fn packs(&mut self, world: &str) -> Result<&mut Array, String> {
        let packs = self.world(world)?.get_mut("packs").and_then(Item::as_array_mut);
        packs.ok_or_else(|| format!("the world {world} no longer has a list of packs"))
    }
}

fn text_of(raw: Option<&toml_edit::RawString>) -> String {
    raw.and_then(|raw| raw.as_str()).unwrap_or_default().to_owned()
}

/// Takes out the spaces and comments between a list's last entry and its bracket.
fn take_ending(list: &mut Array) -> String {
    let mut ending = String::new();
    if let Some(last) = list.iter_mut().last() {
        ending = text_of(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    ending + &text_of(Some(list.trailing()))
}

fn split_at_last_line(text: &str) -> (String, String) {
    let (before, last) = text.split_at(text.rfind('\n').unwrap_or(0));
    (before.to_owned(), last.to_owned())
}

/// What stands before an entry may be a comment on the entry above, so the next one inherits it.
fn remove_keeping_comments(list: &mut Array, position: usize) {
    let removed = list.remove(position);
    let before = text_of(removed.decor().prefix());
    let (comments, _) = split_at_last_line(&before);
    match list.get_mut(position) {
        Some(next) => {
            let own = text_of(next.decor().prefix());
            next.decor_mut().set_prefix(if own.contains('\n') { comments + &own } else { before });
        }
        None => {
            let ending = text_of(removed.decor().suffix()) + &text_of(Some(list.trailing()));
            let line_end = if comments.is_empty() || ending.contains('\n') { "" } else { "\n" };
            list.set_trailing(comments + line_end + &ending);
        }
    }
}
