//! Pack data and timers, which players, places, characters, items,
//! encounters and the game all have.

use mlua::{LuaString, MetaMethod, UserData, UserDataMethods, Value as LuaValue};

use super::class::Builder;
use super::convert::{DurationText, Word};
use super::crossing::{charge_for_change, game_of};
use super::scope;
use super::stored::{to_lua, to_stored};
use super::subject::Subject;
use crate::engine::mechanics::timers;
use crate::engine::state::{Error, Game, Result, misuse};
use crate::limits;
use crate::rules::values::check_weight;
use crate::world::{Data, Key, Record};

/// A record's stored values, as the pack of the file that reads or writes them sees them.
/// Without a key, those of the realm in hand.
pub struct PackData(pub Option<Key>);

impl PackData {
    fn locate(&self, game: &Game, name: &LuaValue) -> Result<(Record, String)> {
        let name = name
            .as_string()
            .map(LuaString::to_str)
            .ok_or_else(|| misuse("the keys of data are text"))??;
        let key = self.0.unwrap_or_else(|| realm(game));
        let record = game.realm().record(key).ok_or_else(|| Error::Gone(key))?;
        Ok((record, format!("{}:{name}", scope::calling_pack(game))))
    }
}

fn data_of(record: &mut Record) -> Result<&mut Data> {
    record.data_mut().ok_or_else(|| misuse("this holds no data"))
}

impl UserData for PackData {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, this, name: LuaValue| {
            let game = game_of(lua)?;
            let (mut record, name) = this.locate(&game, &name)?;
            Ok(to_lua(&game, data_of(&mut record)?.get(&name))?)
        });
        methods.add_meta_method(MetaMethod::ToString, |_, _, ()| Ok("data"));
        methods.add_meta_method(
            MetaMethod::NewIndex,
            |lua, this, (name, value): (LuaValue, LuaValue)| {
                let game = game_of(lua)?;
                let (mut record, name) = this.locate(&game, &name)?;
                let data = data_of(&mut record)?;
                data.set(&name, to_stored(&value)?);
                // The journal keeps a copy of the whole for each change.
                charge_for_change(&game, limits::STEPS_PER_CHANGE + data.weight() as u64 / 64)?;
                check_weight(data.weight())?;
                game.realm_mut().put(record);
                Ok(())
            },
        );
    }
}

pub fn add_members<This: Subject + Into<Key>>(class: &mut Builder<This>) {
    class.identity();
    class.get("data", |_, this| Ok(PackData(Some(this.into()))));
    class.action("set_timer", |game, this, args| set_timer(game, this.into(), args));
    class.action("cancel_timer", |game, this, name| cancel_timer(game, this.into(), name));
    class.query("timer", |game, this, name| timer(game, this.into(), name));
}

pub fn set_timer(
    game: &Game,
    owner: Key,
    (Word(name), after, payload): (Word, Option<DurationText>, Option<LuaValue>),
) -> Result<()> {
    let (name, after) =
        (scope::timer(game, &name)?, after.map(|after| after.on_the_clock(game)).transpose()?);
    timers::set(game, owner, name, after, to_stored(&payload.unwrap_or(LuaValue::Nil))?)
}

pub fn cancel_timer(game: &Game, owner: Key, Word(name): Word) -> Result<bool> {
    let timer = timers::find(game, owner, &scope::timer(game, &name)?);
    Ok(timer.map(|timer| game.realm_mut().delete(timer.id)).is_some())
}

pub fn timer(game: &Game, owner: Key, Word(name): Word) -> Result<Option<f64>> {
    Ok(timers::find(game, owner, &scope::timer(game, &name)?)
        .map(|timer| (timer.due - game.now()).seconds().max(0.0)))
}

pub fn realm(game: &Game) -> Key {
    game.realm().header().id.into()
}
