//! From layered keys to the definitions of a kind.

use std::any::Any;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::data::fingerprint;
use super::defs::Common;
use super::kind::{Kind, Reference};
use super::layers::Layered;
use super::made::MadeEntry;
use super::memo::Memo;
use super::reader::{Context, Reader};
use crate::world::DefId;

/// The definitions of one kind, in load order.
pub type Catalog<Def> = IndexMap<DefId, Def, FxBuildHasher>;

/// Definitions that are made of data alone. Reading thousands again would slow the reload of
/// every other pack.
static KEPT: Memo<Box<dyn Any + Send + Sync>> = Memo::new();

pub struct Reading<'a> {
    pub context: &'a Context<'a>,
    pub layered: Vec<Layered<'a>>,
    /// The keys that each kind has accepted.
    pub keys: Vec<(Kind, Vec<&'static str>)>,
}

impl<'a> Reading<'a> {
    pub fn all<Def: Clone + Send + Sync + 'static>(
        &mut self,
        kind: Kind,
        read: fn(Common, &mut Reader<'a>) -> Def,
    ) -> Catalog<Def> {
        let (context, mut accepted) = (self.context, Vec::new());
        let definitions =
            self.layered.iter_mut().filter(|one| one.kind == kind).filter_map(|one| {
                let (id, untouched) = (one.id.clone(), one.untouched());
                let mut afresh = || {
                    let mut reader = one.reader(context)?.clone();
                    context.reading.replace(Some((kind, id.clone())));
                    Some((read(Common::read(kind, &id, &mut reader), &mut reader), reader.finish()))
                };
                let definition;
                (definition, accepted) = match untouched {
                    Some(entry) => {
                        kept(context, &format!("{}/{id}", kind.folder()), entry, afresh)?
                    }
                    None => afresh()?,
                };
                Some((id, definition))
            });
        let catalog = definitions.collect();
        self.keys.push((kind, accepted));
        catalog
    }
}

/// What `read` gave in an earlier load, if neither the entry nor any name has changed since.
fn kept<T: Clone + Send + Sync + 'static>(
    context: &Context,
    path: &str,
    entry: &MadeEntry,
    read: impl FnOnce() -> Option<T>,
) -> Option<T> {
    let inputs = fingerprint((entry.inputs, context.names.fingerprint));
    if let Some(known) = KEPT.recall(path, || inputs)
        && let Some((value, tags_wanted)) = known.downcast_ref::<(T, Vec<Reference>)>()
    {
        context.tags_wanted.borrow_mut().extend_from_slice(tags_wanted);
        return Some(value.clone());
    }
    // A script belongs to its own ruleset, even one that is only declared.
    let bound = || context.scripts.borrow().len() + context.events_awaited.borrow().len();
    let (bound_before, tags_before) = (bound(), context.tags_wanted.borrow().len());
    let value = read()?;
    if bound() == bound_before && !context.has_problems() {
        let tags_wanted = context.tags_wanted.borrow()[tags_before..].to_vec();
        KEPT.keep(path, inputs, Box::new((value.clone(), tags_wanted)));
    }
    Some(value)
}
