//! Stats that are spent and come back, and what commands and items take of them.

use super::super::reader::{Given, Reader};
use super::{Amount, Common, Handler, Occasion, Period, TimerDef};
use crate::rules::Kind;
use crate::world::DefId;

#[derive(Clone, Debug)]
pub struct Pool {
    /// The stat that says how much it holds.
    pub size: Option<DefId>,
    pub regain: Amount,
    pub timer: Option<TimerDef>,
    pub refill_on: Vec<Occasion>,
}

impl Pool {
    /// A table, or `true` for one that nothing refills.
    pub(super) fn read(given: &Given, stat: &Common) -> Option<Self> {
        let mut pool =
            Pool { size: None, regain: Amount::Fixed(1.0), timer: None, refill_on: vec![] };
        if let Some(is_pool) = given.value.as_boolean() {
            return is_pool.then_some(pool);
        }
        let mut reader = given.table()?;
        pool.size = reader.one("size", |given| given.reference(Kind::Stat).cloned());
        if pool.size.as_ref() == Some(&stat.id) {
            given.report("a pool's size is another stat");
        }
        pool.refill_on = reader.list("refill_on", |given| Occasion::read(given, false));
        if let Some(regain) = reader.one("regain", Amount::read) {
            reader.require("every");
            pool.regain = regain;
        }
        let name = reader.one("timer", Given::text);
        pool.timer = reader.one("every", Period::read).map(|every| {
            let mut aliases: Vec<DefId> = stat.ids().collect();
            aliases.splice(..0, name.map(|name| DefId::new(stat.id.pack(), &name)));
            let (id, handler) = (aliases.remove(0), Handler::Regain(stat.id.clone()));
            TimerDef { id, handler, every: Some(every), at: None, aliases, is_override: false }
        });
        reader.finish();
        Some(pool)
    }
}

/// What it takes to use a command or an item.
#[derive(Clone, Debug)]
pub struct Price {
    /// By the id of each pool.
    pub cost: Vec<(DefId, Amount)>,
    pub cooldown: Option<Period>,
}

impl Price {
    pub(super) fn read(reader: &mut Reader) -> Self {
        let cost = reader.entries("cost", |name, given| {
            let stat = given.resolve(Kind::Stat, name)?;
            if !given.context.names.is_pool(stat) {
                given.report(format!("{stat} is no pool: give that stat the key pool"));
            }
            match Amount::read(given)? {
                Amount::Fixed(amount) if amount < 0.0 => given.mismatch("0 or more"),
                amount => Some((stat.clone(), amount)),
            }
        });
        Price { cost, cooldown: reader.one("cooldown", Period::read) }
    }
}
