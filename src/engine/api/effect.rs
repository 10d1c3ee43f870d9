use mlua::{Error, Lua, Result, Value as LuaValue};

use super::class::{Builder, Class};
use super::convert::{Word, parse_signed_duration};
use super::handle::Handle;
use crate::engine::mechanics::{EffectRef, Reason};
use crate::message::words;
use crate::rules::Kind;
use crate::world::EffectId;

pub fn class(lua: &Lua) -> Result<Class> {
    let mut class = Builder::<EffectRef>::new(lua, "EffectInstance");
    class.identity();
    class.get("name", |game, effect| Ok(game.effect_name(&game.effect_record(&effect)?)));
    class.get("definition", |game, effect| {
        game.definition(Kind::Effect, &game.effect_record(&effect)?.def)
    });
    class.get("bearer", |game, effect| Ok(game.effect_record(&effect)?.bearer));
    class.get("source", |game, effect| {
        Ok(game.effect_record(&effect)?.source.filter(|&source| game.exists(source)))
    });
    class.get("implied", |_, effect| Ok(effect.implied.is_some()));
    class.get("dormant", |game, effect| {
        let stored = game.stored(game.effect_record(&effect)?.bearer);
        Ok(effect.implied.is_none()
            && stored.iter().any(|borne| borne.id == effect.id && borne.is_dormant))
    });
    class.get("remaining", |game, effect| {
        game.span_table(&game.remaining(&game.effect_record(&effect)?))
    });
    class
        .get("age", |game, effect| Ok((game.now() - game.effect_record(&effect)?.began).seconds()));
    class.get("fields", |game, EffectRef { id, implied }| {
        super::item::all_fields(
            game,
            &implied.map_or(Handle::Record(id.into()), |def| Handle::Implied(id, def)),
        )
    });

    class.action("remove", |game, effect, reason: Option<Word>| {
        let word = reason.map_or("removed".into(), |word| word.0);
        let unknown = || {
            Error::runtime(format!(
                "the reason must be {}",
                words::alternatives(Reason::ALL.map(Reason::word))
            ))
        };
        game.remove_effect(
            stored(&effect)?,
            Reason::ALL.into_iter().find(|reason| reason.word() == word).ok_or_else(unknown)?,
        )
    });
    class.action("prolong", |game, effect, by: LuaValue| {
        let (shorten, by) = parse_signed_duration(&by)?;
        game.prolong(stored(&effect)?, shorten, &by)
    });
    class.finish()
}

fn stored(effect: &EffectRef) -> Result<EffectId> {
    match effect.implied {
        Some(_) => {
            Err(Error::runtime("an implied effect lasts as long as its cause: change that instead"))
        }
        None => Ok(effect.id),
    }
}
