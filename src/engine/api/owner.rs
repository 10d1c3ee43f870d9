//! Pack data and timers, which players, places, characters, items,
//! encounters and the game all have.

use mlua::{LuaString, MetaMethod, UserData, UserDataMethods, Value as LuaValue};

use super::class::Builder;
use super::convert::{DurationText, Word};
use super::crossing::{change, charge, with_game};
use super::scope;
use super::stored::{editable, to_lua, to_stored};
use super::subject::Subject;
use crate::engine::mechanics::timers;
use crate::engine::state::{Error, Game, Result, misuse};
use crate::rules::values::check_weight;
use crate::world::{Data, Key, Record};

/// A record's stored values, as the pack of the file that reads or writes them sees them.
/// Without a key, those of the realm in hand.
pub struct PackData(pub Option<Key>);

impl PackData {
    fn assign(&self, game: &Game, name: &LuaValue, value: &LuaValue) -> Result<()> {
        let (mut record, name) = self.locate(game, name)?;
        let data = data_of(&mut record)?;
        data.set(&name, to_stored(value)?);
        // The journal keeps a copy of the whole for each change.
        charge(game, data.weight() as u64 / 64)?;
        check_weight(data.weight())?;
        game.realm_mut().put(record);
        Ok(())
    }

    fn locate(&self, game: &Game, name: &LuaValue) -> Result<(Record, String)> {
        let name = name
            .as_string()
            .map(LuaString::to_str)
            .ok_or_else(|| misuse("the keys of data are text"))??;
        let (mut record, in_pack) = (self.record(game)?, |pack: &str| format!("{pack}:{name}"));
        let (data, own) = (data_of(&mut record)?, in_pack(scope::calling_pack(game)));
        let is_missing = |name: &String| data.get(name).is_none();
        let further = || scope::further_packs(game).map(in_pack).find(|name| !is_missing(name));
        let name = is_missing(&own).then(further).flatten().unwrap_or(own);
        Ok((record, name))
    }

    fn record(&self, game: &Game) -> Result<Record> {
        let key = self.0.unwrap_or_else(|| realm(game));
        game.realm().record(key).ok_or(Error::Gone(key))
    }

    /// All that the calling file could read of it.
    fn show(&self, game: &Game) -> Result<LuaString> {
        let packs = Vec::from_iter(scope::further_packs(game).chain([scope::calling_pack(game)]));
        let mut record = self.record(game)?;
        let own = data_of(&mut record)?.iter().filter_map(|(id, value)| {
            let (pack, name) = id.split_once(':')?;
            packs.contains(&pack).then(|| (name, value.clone()))
        });
        Ok(game.rules.sandbox.tostring.call(editable(game, &own.collect())?)?)
    }
}

fn data_of(record: &mut Record) -> Result<&mut Data> {
    record.data_mut().ok_or_else(|| misuse("this holds no data"))
}

impl UserData for PackData {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |_, this, name: LuaValue| {
            with_game(|game| {
                let (mut record, name) = this.locate(game, &name)?;
                to_lua(game, data_of(&mut record)?.get(&name))
            })
        });
        methods
            .add_meta_method(MetaMethod::ToString, |_, this, ()| with_game(|game| this.show(game)));
        methods.add_meta_method(MetaMethod::NewIndex, |_, this, (name, value)| {
            with_game(|game| change(game, || this.assign(game, &name, &value)))
        });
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
    if !game.exists(owner) {
        return Err(Error::Gone(owner));
    }
    let (name, after) = (
        scope::timer(game, owner, &name, false)?,
        after.map(|after| after.on_the_clock(game)).transpose()?,
    );
    timers::set(game, owner, name, after, to_stored(&payload.unwrap_or(LuaValue::Nil))?)
}

pub fn cancel_timer(game: &Game, owner: Key, Word(name): Word) -> Result<bool> {
    Ok(timers::cancel(game, owner, &scope::timer(game, owner, &name, true)?))
}

pub fn timer(game: &Game, owner: Key, Word(name): Word) -> Result<Option<f64>> {
    Ok(timers::find(game, owner, &scope::timer(game, owner, &name, true)?)
        .map(|timer| timers::time_left(game, &timer).seconds()))
}

pub fn realm(game: &Game) -> Key {
    game.realm().header().id.into()
}
