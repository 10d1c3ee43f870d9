//! How much more will fall due at a table if things go on as they have. Where it cannot tell, it
//! guesses nothing, because a high guess refuses a command.

use rustc_hash::FxHashMap;

use super::{hooks, names, ticking};
use crate::engine::state::Game;
use crate::limits;
use crate::message::{Phrase, phrase};
use crate::rules::Spent;
use crate::world::{
    Character, CharacterId, Data, Deadline, Effect, EffectId, Millis, Moment, Realm, Work,
};

/// How things stood at the last look.
struct Snapshot {
    at: Moment,
    data: Data,
    characters: FxHashMap<CharacterId, Character>,
    fields: FxHashMap<EffectId, Data>,
}

#[derive(Default)]
pub struct Forecast {
    last: Option<Snapshot>,
    /// The effect that was last expected to tick the most.
    busiest: Option<Effect>,
    /// What had been spent, and how much done, when work was first known to be left. The ticks
    /// before that are told, and so take longer than the rest will.
    sample: Option<(Spent, usize)>,
    is_too_slow: bool,
}

impl Forecast {
    /// How much is left after this much has been done. None if it is too much.
    pub fn look(&mut self, game: &Game, until: Moment, done: usize) -> Option<usize> {
        let (left, meter) = (self.work_left(game, until), &game.rules.sandbox.meter);
        if left > 0 {
            let (began, before) = *self.sample.get_or_insert((meter.spent(), done));
            self.is_too_slow = meter.would_overrun(began, left as f64 / (done - before) as f64);
        }
        (done + left < limits::WORK_PER_PASS && !self.is_too_slow).then_some(left)
    }

    /// Why time cannot pass that far.
    pub fn refusal(self, game: &Game) -> Phrase {
        let reason = match self.is_too_slow {
            true => hooks::too_long(),
            false => phrase!(
                "More than {most} ticks would fall due. End what is ticking, or pass less time.",
                most = limits::WORK_PER_PASS
            ),
        };
        let busiest = self.busiest.and_then(|effect| {
            let bearer = game.realm().carrier(effect.bearer)?.name.clone();
            let effect = names::of_effect(game, &effect);
            Some(phrase!("{effect} on {bearer} shows no sign of ending.", effect, bearer))
        });
        Phrase::lines([reason].into_iter().chain(busiest))
    }

    /// Nothing at the first look, which only takes note of how things stand.
    fn work_left(&mut self, game: &Game, until: Moment) -> usize {
        let realm = game.realm();
        let Some(then) = self.last.replace(Snapshot::of(&realm)) else { return 0 };
        let ticks_left = |effect: &Effect, period: Millis| {
            let lasts = time_left(game, effect).min(then.steady_for(&realm, effect)?);
            Some((lasts.min(until - realm.now()).0 / period.0.max(1)).max(0) as usize)
        };
        let repeats = realm.index().due().filter_map(|(_, work)| match work {
            Work::Tick(bearer) => {
                let effects = realm.index().effects_on(bearer).flat_map(|id| realm.get(id));
                let ticking = effects.filter(|effect| ticking::needs_ticks(game, effect));
                let each = ticking.filter_map(|own| Some((ticks_left(own, game.cycle())?, own)));
                each.max_by_key(|(ticks, _)| *ticks)
            }
            Work::OwnTick(id) => {
                let effect = realm.get(id)?;
                Some((ticks_left(effect, game.def_of(effect)?.every?)?, effect))
            }
            // A handler may cancel its timer at any time.
            Work::Timer(_) | Work::Expiry(_) | Work::Spread(_) | Work::Page(_) => None,
        });
        let repeats: Vec<_> = repeats.collect();
        self.busiest =
            repeats.iter().max_by_key(|(ticks, _)| *ticks).map(|(_, own)| (*own).clone());
        repeats.iter().map(|(ticks, _)| ticks).sum()
    }
}

impl Snapshot {
    fn of(realm: &Realm) -> Self {
        Snapshot {
            at: realm.now(),
            data: realm.header().data.clone(),
            characters: realm.all::<CharacterId>().map(|own| (own.id, own.clone())).collect(),
            fields: realm.all::<EffectId>().map(|own| (own.id, own.fields.clone())).collect(),
        }
    }

    /// How long an effect can go on as it has: for ever, or until its bearer's HP are gone. None
    /// if anything else has changed, which a script may be counting towards an end.
    fn steady_for(&self, realm: &Realm, effect: &Effect) -> Option<Millis> {
        let now = realm.carrier(effect.bearer)?;
        let then = self.characters.get(&now.id)?;
        let is_steady = *self.fields.get(&effect.id)? == effect.fields
            && (&then.data, &then.stats, &self.data)
                == (&now.data, &now.stats, &realm.header().data)
            && now.hp <= then.hp;
        let share_left = now.hp.max(0) as f64 / (then.hp - now.hp) as f64;
        let lives = if now.hp == then.hp {
            f64::MAX
        } else {
            share_left * (realm.now() - self.at).0 as f64
        };
        is_steady.then_some(Millis(lives as i64))
    }
}

fn time_left(game: &Game, effect: &Effect) -> Millis {
    match effect.ends {
        Deadline::Never => Millis(i64::MAX),
        Deadline::At(moment) => moment - game.now(),
        Deadline::Tick(last) => game
            .cycle()
            .times(last - game.realm().tick_counter(effect.bearer).unwrap_or_default().ticks),
        _ => Millis(0),
    }
}
