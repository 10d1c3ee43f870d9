//! Paying for a command or an item, and waiting until it can be used again.

use super::{deadlines, hooks, pools, timers};
use crate::engine::state::{Arg, Game, Result, decline};
use crate::message::{Phrase, phrase};
use crate::rules::{CommandDef, Common, ItemDef, Kind, Price, StatDef};
use crate::world::{Bearer, CharacterId, DefId, Duration, Millis};

/// A command or an item, with what it takes to use it.
pub struct Priced<'a> {
    kind: Kind,
    common: &'a Common,
    price: &'a Price,
}

impl<'a> From<&'a CommandDef> for Priced<'a> {
    fn from(def: &'a CommandDef) -> Self {
        Priced { kind: Kind::Command, common: &def.common, price: &def.price }
    }
}

impl<'a> From<&'a ItemDef> for Priced<'a> {
    fn from(def: &'a ItemDef) -> Self {
        Priced { kind: Kind::Item, common: &def.common, price: &def.price }
    }
}

impl Priced<'_> {
    fn timer(&self) -> DefId {
        DefId::new("", &format!("cooldown of the {} {}", self.kind.noun(), self.common.id))
    }

    /// Refuses if it is too soon, or if there is too little. `args` are for a cost's function.
    pub fn pay(
        &self,
        game: &Game,
        user: CharacterId,
        payer: impl Fn(&StatDef) -> Bearer,
        args: &[Arg],
    ) -> Result<()> {
        if let Some(cooldown) = &self.price.cooldown {
            if let Some(left) = self.cooldown(game, user) {
                let time = deadlines::describe(game, &Duration::Clock(left));
                let what = match self.kind {
                    Kind::Command => Phrase::verb(self.common.id.bare()),
                    _ => Phrase::term(&*self.common.name),
                };
                return Err(decline(phrase!("{what} is ready again in {time}.", what, time)));
            }
            self.set_cooldown(game, user, timers::length_of(game, cooldown))?;
        }
        for (pool, amount) in &self.price.cost {
            let stat = &game.rules.stats[pool];
            if let Some(cost) = hooks::amount(game, amount, args)?.filter(|&cost| cost > 0.0) {
                pools::pay(game, payer(stat), stat, cost)?;
            }
        }
        Ok(())
    }

    pub fn cooldown(&self, game: &Game, user: CharacterId) -> Option<Millis> {
        let timer = timers::find(game, user.into(), &self.timer())?;
        Some(timers::time_left(game, &timer)).filter(|&left| left > Millis(0))
    }

    /// None makes it ready.
    pub fn set_cooldown(&self, game: &Game, user: CharacterId, left: Option<Millis>) -> Result<()> {
        match left {
            Some(_) => timers::set(game, user.into(), self.timer(), left, None),
            None => {
                timers::cancel(game, user.into(), &self.timer());
                Ok(())
            }
        }
    }
}
