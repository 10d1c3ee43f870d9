//! Effects and stats, which characters and items both have.

use std::sync::Arc;

use mlua::Table;

use super::class::Builder;
use super::convert::{DurationText, Name, Number, Options, Word, part_table};
use super::crossing::lua;
use super::scope;
use super::subject::Subject;
use crate::engine::mechanics::effects::{Applied, Reason};
use crate::engine::mechanics::present::PresentEffect;
use crate::engine::mechanics::{effects, present, stats};
use crate::engine::state::{Application, Game, Result, misuse};
use crate::limits;
use crate::rules::Kind;
use crate::world::{Bearer, EffectId, Improvised, ImprovisedModifier, ItemId, Value};

pub fn add_members<This: Subject + Into<Bearer>>(class: &mut Builder<This>) {
    class.action("apply", |game, this, (Word(id), options)| apply(game, this.into(), &id, options));
    class.action("remove", |game, this, Word(id)| {
        let def = &scope::effect(game, &id)?.common.id;
        remove_where(game, this.into(), Reason::Removed, |present| {
            present.def.is_some_and(|own| own.common.id == *def)
        })
    });
    class.action("cure", |game, this, (Word(selector), by): (Word, Option<ItemId>)| {
        let selects = selector_for(game, Some(selector));
        let cure = by
            .map(|item| game.read(item, |item| game.rules.items.get(&item.def)))
            .transpose()?
            .flatten();
        let yields = |present: &PresentEffect| {
            present.def.is_some_and(|def| {
                def.cured_by.is_empty() || cure.is_some_and(|item| item.cures(def))
            })
        };
        remove_where(game, this.into(), Reason::Cured, |present| {
            selects(present) && yields(present)
        })
    });
    class.query("has", |game, this, Word(id)| {
        Ok(!instances(game, &present::all(game, this.into())?, &id)?.is_empty())
    });
    class.query("stacks", |game, this, Word(id)| {
        Ok(instances(game, &present::stored(game, this.into()), &id)?.len())
    });
    class.query("has_tag", |game, this, Word(tag)| {
        Ok(present::all(game, this.into())?
            .iter()
            .flat_map(PresentEffect::active)
            .any(|def| def.common.has_tag(&tag)))
    });
    class.query("effects", |game, this, selector: Option<Word>| {
        let selects = selector_for(game, selector.map(|word| word.0));
        Ok(present::all(game, this.into())?
            .iter()
            .filter(|present| selects(present))
            .map(PresentEffect::reference)
            .collect::<Vec<_>>())
    });
    class.query("is_immune", |game, this, Word(id)| {
        present::is_immune(game, this.into(), scope::effect(game, &id)?)
    });
    class.query("blocked_by", |game, this, Word(kind)| {
        let blocks =
            |present: &&PresentEffect| present.active().is_some_and(|def| def.blocks_any(&[&kind]));
        Ok(present::all(game, this.into())?.iter().find(blocks).map(PresentEffect::reference))
    });

    class.query("stat", |game, this, Word(name)| {
        stats::value(game, this.into(), scope::stat(game, &name)?)
    });
    class.query("base", |game, this, Word(name)| {
        stats::base(game, this.into(), scope::stat(game, &name)?)
    });
    class.action("set_base", |game, this, (Word(name), value): (Word, Option<Number>)| {
        let id = scope::stat(game, &name)?.common.id.as_str();
        let value = value.map(|Number(number)| Value::Number(number));
        match this.into() {
            Bearer::Character(character) => {
                game.edit(character, |character| character.stats.set(id, value))
            }
            Bearer::Item(item) => game.edit(item, |item| item.stats.set(id, value)),
        }
    });
    class.query("explain", |game, this, Word(name)| {
        let explanation = stats::explain(game, this.into(), scope::stat(game, &name)?)?;
        let table = lua(game)
            .create_table_from([("base", explanation.base), ("total", explanation.total)])?;
        table.raw_set(
            "parts",
            explanation
                .parts
                .iter()
                .map(|part| part_table(game, part))
                .collect::<Result<Vec<_>>>()?,
        )?;
        Ok(table)
    });
}

fn apply(
    game: &Game,
    bearer: Bearer,
    id: &str,
    options: Option<Table>,
) -> Result<(Option<EffectId>, String, Option<String>)> {
    let def = scope::effect(game, id)?;
    let options = Options::new(options, &["duration", "source", "fields", "name", "modifiers"])?;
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
        fields: options.fields(&def.common)?,
        improvised: (name.is_some() || !modifiers.is_empty())
            .then(|| Arc::new(Improvised { name, modifiers })),
    };
    let (id, outcome, reason) = match effects::apply(game, bearer, application)? {
        Applied::New(id) => (Some(id), "applied", None),
        Applied::Refreshed(id) => (Some(id), "refreshed", None),
        Applied::Extended(id) => (Some(id), "extended", None),
        Applied::Ignored => (None, "ignored", None),
        Applied::Immune => (None, "immune", None),
        Applied::Dead => (None, "dead", None),
        Applied::Cancelled(reason) => (None, "cancelled", reason),
    };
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
fn instances(game: &Game, among: &[PresentEffect], id: &str) -> Result<Vec<EffectId>> {
    if id.split_once(':').is_some_and(|(pack, _)| game.rules.packs.find(pack).is_none()) {
        return Ok(Vec::new());
    }
    let def = scope::effect(game, id)?;
    Ok(among
        .iter()
        .filter(|present| present.def.is_some_and(|own| std::ptr::eq(own, def)))
        .map(|present| present.id)
        .collect())
}

fn remove_where(
    game: &Game,
    bearer: Bearer,
    reason: Reason,
    selects: impl Fn(&PresentEffect) -> bool,
) -> Result<usize> {
    let selected = present::stored(game, bearer).into_iter().filter(|present| selects(present));
    selected.map(|present| effects::remove(game, present.id, reason).map(usize::from)).sum()
}
