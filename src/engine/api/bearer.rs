//! Effects, which characters, items, places and the world can all bear.

use std::sync::Arc;

use mlua::Table;

use super::class::Builder;
use super::convert::{DurationText, Name, Number, Options, Word};
use super::subject::Subject;
use super::{effect, scope};
use crate::engine::mechanics::applying::{self, Applied};
use crate::engine::mechanics::present::PresentEffect;
use crate::engine::mechanics::{consequences, effects, present};
use crate::engine::state::{Application, Ending, Game, Reason, Result, misuse};
use crate::limits;
use crate::rules::{EffectDef, Kind};
use crate::world::{Bearer, EffectId, Improvised, ImprovisedModifier, ItemId};

const APPLY_OPTIONS: [&str; 7] =
    ["duration", "source", "fields", "name", "modifiers", "parent", "secret"];

pub fn add_members<This: Subject + Into<Bearer>>(class: &mut Builder<This>) {
    class.action("apply", |game, this, (Word(id), options)| apply(game, this.into(), &id, options));
    class.action("remove", |game, this, (Word(id), options): (Word, Option<Table>)| {
        let (def, ending) =
            (scope::effect(game, &id)?, effect::ending(game, Reason::Removed, options)?);
        remove_where(game, this.into(), ending, |one| one.is_of(def))
    });
    class.action("cure", |game, this, (Word(selector), item): (Word, Option<ItemId>)| {
        let selects = selector_for(game, Some(selector));
        let cure = item
            .map(|item| game.read(item, |item| game.rules.items.get(&item.def)))
            .transpose()?
            .flatten();
        let yields =
            |def: &EffectDef| def.cured_by.is_empty() || cure.is_some_and(|item| item.cures(def));
        let ending = Ending { item, ..effect::ending(game, Reason::Cured, None)? };
        remove_where(game, this.into(), ending, |one| selects(one) && one.def.is_some_and(yields))
    });
    class.query("has", |game, this, Word(id)| {
        let mut present = present::all(game, this.into())?;
        present.retain(|one| one.suppressor.is_none());
        Ok(count(game, &present, &id)? > 0)
    });
    class.query("stacks", |game, this, Word(id)| {
        count(game, &present::stored(game, this.into()), &id)
    });
    class.query("has_tag", |game, this, Word(tag)| {
        Ok(present::all(game, this.into())?
            .iter()
            .flat_map(PresentEffect::active)
            .any(|def| def.common.has_tag(&tag)))
    });
    class.query("effects", |game, this, selector: Option<Word>| {
        let selects = selector_for(game, selector.map(|word| word.0));
        let selected = present::all(game, this.into())?.into_iter().filter(|one| selects(one));
        Ok(selected.map(|one| one.effect).collect::<Vec<_>>())
    });
    class.query("is_immune", |game, this, Word(id)| {
        present::is_immune(game, this.into(), scope::effect(game, &id)?)
    });
    class.query("blocked_by", |game, this, Word(kind)| {
        let blocks =
            |one: &&PresentEffect| one.active().is_some_and(|def| def.blocks_any(&[&kind]));
        Ok(present::all(game, this.into())?.iter().find(blocks).map(|one| one.effect))
    });
}

fn apply(
    game: &Game,
    bearer: Bearer,
    id: &str,
    options: Option<Table>,
) -> Result<(Option<EffectId>, String, Option<String>)> {
    let def = scope::effect(game, id)?;
    let options = Options::new(options, &APPLY_OPTIONS)?;
    let name = options.get::<Name>("name")?.map(|name| name.0.to_string());
    let listed = options.get::<Vec<Table>>("modifiers")?.unwrap_or_default();
    if listed.len() > limits::IMPROVISED_MODIFIERS {
        return Err(misuse(format!(
            "an instance has at most {} modifiers of its own",
            limits::IMPROVISED_MODIFIERS
        )));
    }
    let modifiers = listed
        .into_iter()
        .map(|modifier| improvised_modifier(game, modifier))
        .collect::<Result<Vec<_>>>()?;
    let application = Application {
        def,
        duration: options.get("duration")?.as_ref().map(DurationText::parse).transpose()?,
        source: options.get("source")?,
        parent: options.get("parent")?.as_ref().map(effect::stored).transpose()?,
        secret: options.get("secret")?,
        fields: options.fields(&def.common)?,
        improvised: (name.is_some() || !modifiers.is_empty())
            .then(|| Arc::new(Improvised { name, modifiers })),
    };
    let (id, outcome, reason) = match applying::apply(game, bearer, application)? {
        Applied::New(id) => (Some(id), "applied", None),
        Applied::Refreshed(id) => (Some(id), "refreshed", None),
        Applied::Extended(id) => (Some(id), "extended", None),
        Applied::Ignored => (None, "ignored", None),
        Applied::Immune => (None, "immune", None),
        Applied::Dead => (None, "dead", None),
        Applied::Unfit => (None, "unfit", None),
        Applied::Opposed => (None, "opposed", None),
        Applied::Cancelled(reason) => (None, "cancelled", reason),
    };
    // They may end it at once.
    consequences::follow(game)?;
    // A rule's reason stands in for the outcome, unless it would say that the effect has landed.
    let stand_in =
        reason.as_deref().filter(|reason| !["applied", "refreshed", "extended"].contains(reason));
    Ok((id.filter(|&id| game.exists(id)), stand_in.unwrap_or(outcome).to_owned(), reason))
}

fn improvised_modifier(game: &Game, table: Table) -> Result<ImprovisedModifier> {
    let options = Options::new(Some(table), &["stat", "add", "type"])?;
    let (Some(Word(stat)), Some(Number(add))) = (options.get("stat")?, options.get("add")?) else {
        return Err(misuse("a modifier needs stat and add"));
    };
    let is_group =
        game.rules.names.is_group(&stat) && scope::find(game, Kind::Stat, &stat).is_none();
    let stat = if is_group { stat } else { scope::resolve(game, Kind::Stat, &stat)?.to_string() };
    Ok(ImprovisedModifier {
        stat,
        add,
        bonus_type: options.get::<Name>("type")?.map(|name| name.0.to_string()),
    })
}

/// A test for an id or a tag. Without one, every effect passes.
fn selector_for(game: &Game, word: Option<String>) -> impl Fn(&PresentEffect) -> bool {
    let id = word.as_ref().and_then(|word| scope::find(game, Kind::Effect, word));
    move |present| {
        word.as_ref().is_none_or(|word| {
            present.def.is_some_and(|def| Some(&def.common.id) == id || def.common.has_tag(word))
        })
    }
}

/// Nobody has an effect of a pack that this world lacks, so a pack can ask after optional ones.
fn count(game: &Game, among: &[PresentEffect], id: &str) -> Result<usize> {
    if id.split_once(':').is_some_and(|(pack, _)| game.rules.packs.find(pack).is_none()) {
        return Ok(0);
    }
    let def = scope::effect(game, id)?;
    Ok(among.iter().filter(|one| one.is_of(def)).count())
}

fn remove_where(
    game: &Game,
    bearer: Bearer,
    ending: Ending,
    selects: impl Fn(&PresentEffect) -> bool,
) -> Result<usize> {
    let stored = present::sorted(game, present::stored(game, bearer));
    let selected = stored.into_iter().filter(|one| selects(one));
    selected.map(|one| effects::remove(game, one.effect.id, ending).map(usize::from)).sum()
}
