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
use super::reader::{Context, NameUsed, Reader};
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
                    Some(entry) => kept(context, (kind, &id), entry, afresh)?,
                    None => afresh()?,
                };
                Some((id, definition))
            });
        let catalog = definitions.collect();
        self.keys.push((kind, accepted));
        catalog
    }
}

/// A definition, with what reading it has asked for.
struct Kept<T> {
    value: T,
    names_used: Vec<NameUsed>,
    tags_wanted: Vec<Reference>,
}

/// What `read` gave in an earlier load, if neither the entry nor a name in it has changed since.
fn kept<T: Clone + Send + Sync + 'static>(
    context: &Context,
    (kind, id): (Kind, &DefId),
    entry: &MadeEntry,
    read: impl FnOnce() -> Option<T>,
) -> Option<T> {
    let path = [kind.folder(), id.as_str()].join("/");
    let inputs = fingerprint((entry.inputs, context.names.fingerprint));
    let means_the_same = |used: &NameUsed| {
        context.names.find(used.kind, &used.name, id.pack()) == used.meaning.as_ref()
    };
    if let Some(known) = KEPT.recall(&path, || inputs)
        && let Some(Kept::<T> { value, names_used, tags_wanted }) = known.downcast_ref()
        && names_used.iter().all(means_the_same)
    {
        context.tags_wanted.borrow_mut().extend_from_slice(tags_wanted);
        return Some(value.clone());
    }
    // A script belongs to its own ruleset, even one that is only declared.
    let bound = || context.scripts.borrow().len() + context.events_awaited.borrow().len();
    let (bound_before, tags_before) = (bound(), context.tags_wanted.borrow().len());
    context.names_used.replace(Some(Vec::new()));
    let (value, names_used) = (read(), context.names_used.take().unwrap_or_default());
    if let Some(value) =
        value.clone().filter(|_| bound() == bound_before && !context.has_problems())
    {
        let tags_wanted = context.tags_wanted.borrow()[tags_before..].to_vec();
        KEPT.keep(&path, inputs, Box::new(Kept { value, names_used, tags_wanted }));
    }
    value
}
