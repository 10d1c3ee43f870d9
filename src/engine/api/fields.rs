//! The fields of effects and items.

use mlua::{Table, Value as LuaValue};

use super::handle::Handle;
use super::stored::{editable, to_stored};
use crate::engine::state::{Game, Result, misuse};
use crate::rules::Common;
use crate::rules::values::check_weight;
use crate::world::{Data, Item, Key};

/// Its definition, and the fields that are set on it.
#[inline(always)]
pub fn of<'a>(game: &'a Game, handle: &Handle) -> Option<(&'a Common, Data)> {
    match *handle {
        Handle::Derived(effect) if game.is_readable(effect.id.into()) => {
            Some((&game.effect_def(effect)?.common, Data::EMPTY))
        }
        Handle::Record(Key::Effect(id)) => game
            .read_effect(id, |own| Some((&game.def_of(own)?.common, own.fields.clone())))
            .ok()?,
        Handle::Record(Key::Item(id)) => {
            let of =
                |own: &Item| Some((&game.rules.items.get(&own.def)?.common, own.fields.clone()));
            game.read(id, of).ok()?
        }
        _ => None,
    }
}

/// Every field's present value, whatever its name.
pub fn all(game: &Game, handle: &Handle) -> Result<Table> {
    let fields = of(game, handle).map(|(def, own)| def.fields.overlaid(&own));
    editable(game, &fields.unwrap_or_default()).inspect(|table| table.set_readonly(true))
}

/// Nil puts the field back to its default.
pub fn assign(game: &Game, handle: &Handle, name: &str, value: &LuaValue) -> Result<()> {
    let mut fields = of(game, handle).map(|(_, own)| own).unwrap_or_default();
    fields.set(name, to_stored(value)?);
    check_weight(fields.weight())?;
    match *handle {
        Handle::Record(Key::Item(id)) => game.edit(id, |item| item.fields = fields),
        Handle::Record(Key::Effect(id)) if game.exists(id) => {
            game.edit(id, |effect| effect.fields = fields)
        }
        Handle::Record(Key::Effect(id)) => {
            if let Some(effect) = game.step().departing.iter_mut().find(|effect| effect.id == id) {
                effect.fields = fields;
            }
            Ok(())
        }
        _ => Err(misuse("an implied effect is not stored, so its fields cannot be assigned")),
    }
}
