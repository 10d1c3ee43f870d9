use mlua::Lua;

use super::class::{Builder, Class};
use super::convert::{DurationText, Word, span_table};
use super::{definitions, fields};
use crate::engine::mechanics::effects::Reason;
use crate::engine::mechanics::{deadlines, effects, names, present};
use crate::engine::state::{EffectRef, Result, misuse};
use crate::message::words;
use crate::rules::Kind;
use crate::world::EffectId;

pub fn class(lua: &Lua) -> mlua::Result<Class> {
    let mut class = Builder::<EffectRef>::new(lua, "EffectInstance");
    class.identity();
    class.get("name", |game, effect| {
        Ok(names::of_effect(game, &game.fetch_effect(effect)?).to_string())
    });
    class.get("definition", |game, effect| {
        definitions::table(game, Kind::Effect, &game.fetch_effect(effect)?.def)
    });
    class.get("bearer", |game, effect| Ok(game.fetch_effect(effect)?.bearer));
    class.get("source", |game, effect| {
        Ok(game.fetch_effect(effect)?.source.filter(|&source| game.exists(source)))
    });
    class.get("implied", |_, effect| Ok(effect.implied.is_some()));
    class.get("dormant", |game, effect| {
        let stored = present::stored(game, game.fetch_effect(effect)?.bearer);
        Ok(effect.implied.is_none()
            && stored.iter().any(|present| present.id == effect.id && present.is_dormant))
    });
    class.get("remaining", |game, effect| {
        span_table(game, &deadlines::remaining(game, &game.fetch_effect(effect)?))
    });
    class.get("age", |game, effect| Ok((game.now() - game.fetch_effect(effect)?.began).seconds()));
    class.get("fields", |game, effect| fields::all(game, &effect.into()));

    class.action("remove", |game, effect, reason: Option<Word>| {
        let word = reason.map_or("removed".into(), |word| word.0);
        let unknown = || {
            misuse(format!(
                "the reason must be {}",
                words::alternatives(Reason::ALL.map(Reason::word))
            ))
        };
        effects::remove(
            game,
            stored(&effect)?,
            Reason::ALL.into_iter().find(|reason| reason.word() == word).ok_or_else(unknown)?,
        )
    });
    class.action("prolong", |game, effect, by: DurationText| {
        let (shorten, by) = by.parse_signed()?;
        effects::prolong(game, stored(&effect)?, shorten, &by)
    });
    class.finish()
}

fn stored(effect: &EffectRef) -> Result<EffectId> {
    match effect.implied {
        Some(_) => Err(misuse("an implied effect lasts as long as its cause: change that instead")),
        None => Ok(effect.id),
    }
}
