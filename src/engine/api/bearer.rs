//! Effects and stats, which characters and items both have.

use std::sync::Arc;

use mlua::{Error, Result, Table, Value as LuaValue};

use super::class::Builder;
use super::convert::{Name, Number, Options, Word, parse_duration};
use super::handle::Subject;
use crate::engine::Game;
use crate::engine::mechanics::{Application, Borne, Reason};
use crate::limits;
use crate::rules::{Kind, StatDef};
use crate::world::*;

impl From<CharacterId> for Bearer {
    fn from(id: CharacterId) -> Self {
        Bearer::Character(id)
    }
}

impl From<ItemId> for Bearer {
    fn from(id: ItemId) -> Self {
        Bearer::Item(id)
    }
}

pub fn add_members<This: Subject + Into<Bearer>>(class: &mut Builder<This>) {
    class.action("apply", |game, this, (Word(id), options)| apply(game, this.into(), &id, options));
    class.action("remove", |game, this, Word(id)| {
        let def = &game.effect_def(&id)?.common.id;
        remove_where(game, this.into(), Reason::Removed, |borne| {
            borne.def.is_some_and(|own| own.common.id == *def)
        })
    });
    class.action("cure", |game, this, (Word(selector), by): (Word, Option<ItemId>)| {
        let selects = selector_for(game, Some(selector));
        let cure = by
            .map(|item| game.read(item, |item| game.rules.items.get(&item.def)))
            .transpose()?
            .flatten();
        let yields = |borne: &Borne| {
            borne.def.is_some_and(|def| {
                def.cured_by.is_empty() || cure.is_some_and(|item| item.cures(def))
            })
        };
        remove_where(game, this.into(), Reason::Cured, |borne| selects(borne) && yields(borne))
    });
    class.query("has", |game, this, Word(id)| {
        Ok(!instances(game, &game.borne(this.into())?, &id)?.is_empty())
    });
    class.query("stacks", |game, this, Word(id)| {
        Ok(instances(game, &game.stored(this.into()), &id)?.len())
    });
    class.query("has_tag", |game, this, Word(tag)| {
        Ok(game
            .borne(this.into())?
            .iter()
            .flat_map(Borne::active)
            .any(|def| def.common.has_tag(&tag)))
    });
    class.query("effects", |game, this, selector: Option<Word>| {
        let selects = selector_for(game, selector.map(|word| word.0));
        Ok(game
            .borne(this.into())?
            .iter()
            .filter(|borne| selects(borne))
            .map(Borne::reference)
            .collect::<Vec<_>>())
    });
    class.query("is_immune", |game, this, Word(id)| {
        game.is_immune(this.into(), game.effect_def(&id)?)
    });
    class.query("blocked_by", |game, this, Word(kind)| {
        let blocks = |borne: &&Borne| borne.active().is_some_and(|def| def.blocks_any(&[&kind]));
        Ok(game.borne(this.into())?.iter().find(blocks).map(Borne::reference))
    });

    class.query("stat", |game, this, Word(name)| game.stat(this.into(), game.stat_def(&name)?));
    class
        .query("base", |game, this, Word(name)| game.base_stat(this.into(), game.stat_def(&name)?));
    class.action("set_base", |game, this, (Word(name), value): (Word, Option<Number>)| {
        let id = game.stat_def(&name)?.common.id.as_str();
        let value = value.map(|Number(number)| Value::Number(number));
        match this.into() {
            Bearer::Character(character) => {
                game.edit(character, |character| character.stats.set(id, value))
            }
            Bearer::Item(item) => game.edit(item, |item| item.stats.set(id, value)),
        }
    });
    class.query("explain", |game, this, Word(name)| {
        let explanation = game.explain(this.into(), game.stat_def(&name)?)?;
        let table = game
            .lua()
            .create_table_from([("base", explanation.base), ("total", explanation.total)])?;
        table.raw_set(
            "parts",
            explanation
                .parts
                .iter()
                .map(|part| game.part_table(part))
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
) -> Result<(Option<EffectId>, String)> {
    let def = game.effect_def(id)?;
    let options = Options::new(options, &["duration", "source", "fields", "name", "modifiers"])?;
    let name = options.get::<Name>("name")?.map(|name| name.0.to_string());
    let listed = options.get::<Vec<Table>>("modifiers")?.unwrap_or_default();
    if listed.len() > limits::IMPROVISED_MODIFIERS {
        return Err(Error::runtime(format!(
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
        duration: options.get::<LuaValue>("duration")?.as_ref().map(parse_duration).transpose()?,
        source: options.get("source")?,
        fields: options.fields(&def.common)?,
        improvised: (name.is_some() || !modifiers.is_empty())
            .then(|| Arc::new(Improvised { name, modifiers })),
    };
    game.apply(bearer, application)
}

fn improvised_modifier(game: &Game, table: Table) -> Result<ImprovisedModifier> {
    let options = Options::new(Some(table), &["stat", "add", "type"])?;
    let (Some(Word(stat)), Some(Number(add))) = (options.get("stat")?, options.get("add")?) else {
        return Err(Error::runtime("a modifier needs stat and add"));
    };
    let is_group = game.rules.names.is_group(&stat) && game.find(Kind::Stat, &stat).is_none();
    let stat = if is_group { stat } else { game.resolve(Kind::Stat, &stat)?.to_string() };
    Ok(ImprovisedModifier {
        stat,
        add,
        bonus_type: options.get::<Name>("type")?.map(|name| name.0.to_string()),
    })
}

/// A test for an id or a tag. Without one, every effect passes.
fn selector_for(game: &Game, word: Option<String>) -> impl Fn(&Borne) -> bool {
    let id = word.as_ref().and_then(|word| game.find(Kind::Effect, word));
    move |borne| {
        word.as_ref().is_none_or(|word| {
            borne.def.is_some_and(|def| Some(&def.common.id) == id || def.common.has_tag(word))
        })
    }
}

/// Nobody has an effect of a pack that this world lacks, so a pack can ask after optional ones.
fn instances(game: &Game, among: &[Borne], id: &str) -> Result<Vec<EffectId>> {
    if id.split_once(':').is_some_and(|(pack, _)| game.rules.packs.find(pack).is_none()) {
        return Ok(Vec::new());
    }
    let def = game.effect_def(id)?;
    Ok(among
        .iter()
        .filter(|borne| borne.def.is_some_and(|own| std::ptr::eq(own, def)))
        .map(|borne| borne.id)
        .collect())
}

fn remove_where(
    game: &Game,
    bearer: Bearer,
    reason: Reason,
    selects: impl Fn(&Borne) -> bool,
) -> Result<usize> {
    let selected = game.stored(bearer).into_iter().filter(|borne| selects(borne));
    selected.map(|borne| game.remove_effect(borne.id, reason).map(usize::from)).sum()
}

impl Game {
    pub(super) fn stat_def(&self, name: &str) -> Result<&StatDef> {
        Ok(&self.rules.stats[self.resolve(Kind::Stat, name)?])
    }
}
