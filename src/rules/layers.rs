//! Lays `overrides` and `extends` on top of the definitions that they patch.

use indexmap::IndexMap;

use super::files::{File, Patch};
use super::kind::Kind;
use super::packs::Packs;
use super::reader::{Context, Given, Reader};
use crate::world::DefId;

/// A definition with its patches, yet to be read.
pub struct Layered<'a> {
    pub kind: Kind,
    pub id: DefId,
    pub reader: Reader<'a>,
}

/// Overrides go first, so that one never wipes out what an unrelated pack has added.
pub fn combine<'a>(context: &'a Context, packs: &Packs, files: &'a [File]) -> Vec<Layered<'a>> {
    let given = |file: &'a File| Some(Given::file(context, &file.path, file.table.clone()?));
    let mut definitions = IndexMap::new();
    for file in files.iter().filter(|file| file.patch().is_none()) {
        if let Some(reader) = given(file).and_then(|given| given.table()) {
            definitions.insert(
                (file.kind, &file.id),
                Layered { kind: file.kind, id: file.id.clone(), reader },
            );
        }
    }
    let mut overriders = IndexMap::<_, &File>::new();
    for wanted in [Patch::Overrides, Patch::Extends] {
        for file in
            files.iter().filter(|file| file.patch().is_some_and(|(patch, _)| patch == wanted))
        {
            let Some(mut layer) = given(file).and_then(|given| given.table()) else { continue };
            let Some(target) = layer.take(wanted.key()) else { continue };
            if let Some(other) = layer.take(Patch::Extends.key()) {
                other.report("a file either extends or overrides; use two files to do both");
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
            } else if let Some(definition) = definitions.get_mut(&key) {
                definition.reader.lay(layer, wanted == Patch::Extends);
            }
        }
    }
    definitions.into_values().collect()
}
