//! Lays `overrides` and `extends` on top of the definitions that they patch, and what a definition
//! is `like` beneath it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::files::{File, Patch};
use super::kind::Kind;
use super::made::MadeEntry;
use super::packs::Packs;
use super::reader::{Context, Given, Reader};
use super::site::Site;
use crate::limits;
use crate::world::DefId;

/// A definition with its patches, yet to be read.
pub struct Layered<'a> {
    pub kind: Kind,
    pub id: DefId,
    file: &'a File,
    /// For what is made of data, None until it is needed.
    reader: Option<Reader<'a>>,
    /// Its `like`, until that has been followed.
    model: Option<Given<'a>>,
}

impl<'a> Layered<'a> {
    pub fn reader(&mut self, context: &'a Context<'a>) -> Option<&mut Reader<'a>> {
        self.reader = self.reader.take().or_else(|| keys_of(context, self.file));
        self.reader.as_mut()
    }

    /// Its entry, if it is made of data and has nothing to do with any other definition.
    pub fn untouched(&self) -> Option<&'a MadeEntry> {
        self.file.made().filter(|_| self.reader.is_none())
    }
}

type Definitions<'a> = IndexMap<(Kind, &'a DefId), Layered<'a>, FxBuildHasher>;

fn keys_of<'a>(context: &'a Context<'a>, file: &File) -> Option<Reader<'a>> {
    let mut reader = Given::file(context, file)?.table()?;
    if !matches!(file.site, Site::File) {
        reader.take("id");
    }
    Some(reader)
}

/// Overrides go first, so that one never wipes out what an unrelated pack has added.
pub fn combine<'a>(context: &'a Context, packs: &Packs, files: &'a [File]) -> Vec<Layered<'a>> {
    let mut definitions = Definitions::with_capacity_and_hasher(files.len(), FxBuildHasher);
    for file in files.iter().filter(|file| file.patch().is_none()) {
        let (kind, id) = (file.kind, file.id.clone());
        let mut definition = Layered { kind, id, file, reader: None, model: None };
        if file.made().is_none() || file.gives("like").is_some() {
            let Some(reader) = definition.reader(context) else { continue };
            definition.model = reader.take("like");
        }
        definitions.insert((kind, &file.id), definition);
    }
    let mut overriders = IndexMap::<_, &File>::new();
    for wanted in [Patch::Overrides, Patch::Extends] {
        for file in
            files.iter().filter(|file| file.patch().is_some_and(|(patch, _)| patch == wanted))
        {
            let Some(mut layer) = keys_of(context, file) else { continue };
            let Some(target) = layer.take(wanted.key()) else { continue };
            if let Some(other) = layer.take(Patch::Extends.key()) {
                other.report("a file either extends or overrides; use two files to do both");
            }
            if let Some(model) = layer.take("like") {
                model.report("like makes a new definition, so a patch cannot have it");
            }
            let Some(id) = target.reference(file.kind) else { continue };
            let (pack, key) = (file.id.pack(), (file.kind, id));
            if !packs.sees(pack, id.pack()) {
                target.report_absence(format!(
                    "to change {id}, add {} to {pack}'s [dependencies]",
                    id.pack()
                ));
            } else if wanted == Patch::Overrides
                && let Some(earlier) = overriders.insert(key, file)
                && !packs.sees(pack, earlier.id.pack())
            {
                let (other, rival) = (&earlier.path, earlier.id.pack());
                let unrelated = format!("neither {pack} nor {rival} depends on the other");
                target.report(format!("{other} overrides {id} too, and {unrelated}"));
            } else if let Some(reader) = definitions.get_mut(&key).and_then(|it| it.reader(context))
            {
                reader.lay(layer, wanted == Patch::Extends);
            }
        }
    }
    (0..definitions.len()).for_each(|at| inherit(&mut definitions, packs, at, &mut Vec::new()));
    definitions.into_values().collect()
}

/// A model counts as this world has it, with its patches. `heirs` are waiting for this one.
fn inherit<'a>(
    definitions: &mut Definitions<'a>,
    packs: &Packs,
    at: usize,
    heirs: &mut Vec<usize>,
) {
    let Some(given) = definitions[at].model.take() else { return };
    let kind = definitions[at].kind;
    let Some(id) = given.reference(kind) else { return };
    let Some(model) = definitions.get_index_of(&(kind, id)) else { return };
    heirs.push(at);
    if !packs.sees(given.pack(), id.pack()) {
        let (pack, other) = (given.pack(), id.pack());
        given.report_absence(format!("to be like {id}, add {other} to {pack}'s [dependencies]"));
    } else if heirs.contains(&model) {
        given.report(format!("like leads back to {id} in a circle"));
    } else if heirs.len() > limits::LIKE_DEPTH {
        given.report(format!("like leads through more than {} definitions", limits::LIKE_DEPTH));
    } else {
        inherit(definitions, packs, model, heirs);
        let model = definitions[model].reader(given.context).cloned();
        if let Some((heir, model)) = definitions[at].reader(given.context).zip(model) {
            heir.inherit(&model);
        }
    }
    heirs.pop();
}
