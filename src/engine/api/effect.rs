use mlua::{Lua, Table};

use super::class::{Builder, Class};
use super::convert::{DurationText, Options, Word, span_table};
use super::{definitions, fields, owner};
use crate::engine::commands::reach;
use crate::engine::mechanics::{deadlines, effects, names, present};
use crate::engine::state::{EffectRef, Ending, Game, Reason, Result, misuse};
use crate::message::words;
use crate::rules::Kind;
use crate::world::{EffectId, Realm, Terms};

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
    class
        .get("remaining", |game, effect| span_table(game, &deadlines::remaining_of(game, effect)?));
    class.get("age", |game, effect| Ok((game.now() - game.fetch_effect(effect)?.began).seconds()));
    class.get("fields", |game, effect| fields::all(game, &effect.into()));
    class.get("secret", |game, effect| Ok(game.is_secret(effect)));
    class.set("secret", |game, effect, secret| {
        edit_terms(game, effect, |terms| terms.secret = secret)
    });

    class.get("implied", |_, effect| Ok(effect.implied.is_some()));
    class.get("from_aura", |_, effect| Ok(effect.reached.is_some()));
    class.get("implied_by", |_, effect| Ok(effect.implied.map(|_| effect.id)));
    class.get("dormant", |game, effect| {
        Ok(present::find(game, effect)?.is_some_and(|one| one.is_dormant))
    });
    class.get("suppressed_by", |game, effect| {
        Ok(present::find(game, effect)?.and_then(|one| one.suppressor))
    });
    class.get("paused", |game, effect| {
        let one = present::find(game, effect)?;
        let both = one.and_then(|one| one.def.zip(game.effect_def(one.suppressor?)));
        Ok(both.is_some_and(|(def, suppressor)| suppressor.stops_time_of(def)))
    });

    class.get("parent", |game, effect| {
        let parent = game.fetch_effect(effect)?.terms().parent;
        Ok(parent.filter(|&parent| effect.implied.is_none() && game.is_readable(parent.into())))
    });
    class.set("parent", |game, effect, parent: Option<EffectRef>| {
        let parent = parent.as_ref().map(stored).transpose()?;
        parent.map(|parent| game.fetch(parent)).transpose()?;
        edit_terms(game, effect, |terms| terms.parent = parent)
    });
    class.query("children", |game, effect, ()| {
        let own = |realm: &Realm| realm.index().children_of(effect.id).collect();
        Ok(if effect.implied.is_none() { game.list(own) } else { Vec::new() })
    });

    class.action("remove", |game, effect, (reason, options): (Option<Word>, Option<Table>)| {
        let reason = reason.map_or(Ok(Reason::Removed), |Word(word)| reason_called(&word))?;
        effects::remove(game, stored(&effect)?, ending(game, reason, options)?)
    });
    class.action("prolong", |game, effect, by: DurationText| {
        let id = stored(&effect)?;
        if by.is_nothing() {
            return Ok(());
        }
        let (shorten, by) = by.parse_signed()?;
        effects::prolong(game, id, shorten, &by)
    });
    class.action("set_timer", |game, effect, args| {
        owner::set_timer(game, stored(&effect)?.into(), args)
    });
    class.action("cancel_timer", |game, effect, name| {
        owner::cancel_timer(game, stored(&effect)?.into(), name)
    });
    class.query("timer", |game, effect, name| owner::timer(game, stored(&effect)?.into(), name));
    class.finish()
}

pub fn stored(effect: &EffectRef) -> Result<EffectId> {
    match effect.implied {
        Some(_) => Err(misuse("an implied effect lasts as long as its cause: change that instead")),
        None => Ok(effect.id),
    }
}

fn edit_terms(game: &Game, effect: EffectRef, edit: impl FnOnce(&mut Terms)) -> Result<()> {
    game.edit(stored(&effect)?, |effect| effect.edit_terms(edit))
}

fn reason_called(word: &str) -> Result<Reason> {
    let unknown = || {
        misuse(format!("the reason must be {}", words::alternatives(Reason::ALL.map(Reason::word))))
    };
    Reason::ALL.into_iter().find(|reason| reason.word() == word).ok_or_else(unknown)
}

/// Unless a script says otherwise, it is the doing of whoever that script runs for.
pub fn ending(game: &Game, reason: Reason, options: Option<Table>) -> Result<Ending<'static>> {
    let options = Options::new(options, &["by", "item"])?;
    let (is_callers, effect) = {
        let stack = &game.step().stack;
        (stack.acts_for_caller(), stack.running_effect().map(|effect| effect.id))
    };
    let by = options.get("by")?.or_else(|| reach::actor(game).filter(|_| is_callers));
    Ok(Ending { reason, by, item: options.get("item")?, effect, event: None })
}
