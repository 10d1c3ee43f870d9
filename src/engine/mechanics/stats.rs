//! Gathering what contributes to a stat.

use super::present::PresentEffect;
use super::{hooks, names, present};
use crate::engine::state::{Arg, Game, Result, Role, misuse};
use crate::message::{Phrase, phrase};
use crate::rules::{EffectDef, Modifier, StatDef};
use crate::world::stats::{Contribution, Operation, apply_stacking, total};
use crate::world::{Bearer, CharacterId};

pub struct Explanation {
    pub base: f64,
    pub parts: Vec<Contribution>,
    pub total: f64,
}

pub fn value(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<f64> {
    // A condition of a derived effect sees only stored effects, and the cache is of all.
    if !game.step().deriving.is_empty() {
        return Ok(explain(game, bearer, stat)?.total);
    }
    let id = &stat.common.id;
    let cached = game.realm().stat_cache.get(bearer, id);
    if let Some(value) = cached {
        return Ok(value);
    }
    let scripts_before = game.step().stack.started;
    let total = explain(game, bearer, stat)?.total;
    let is_volatile = game.step().stack.started != scripts_before
        || game.realm().has_auras()
        || stat.size().is_some()
        || (game.rules.features.has_suppression && matches!(bearer, Bearer::Item(_)));
    game.realm_mut().stat_cache.insert(bearer, id, total, is_volatile);
    Ok(total)
}

pub fn max_hp(game: &Game, id: CharacterId) -> Result<Option<i64>> {
    let stat = game.rules.max_hp().map(|stat| value(game, Bearer::Character(id), stat));
    Ok(stat.transpose()?.map(|most| most.floor() as i64))
}

/// The bearer's own value, else its definition's, else the stat's default. A pool's is at most its
/// capacity.
pub fn base(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<f64> {
    let own = own_base(game, bearer, stat);
    match stat.pool {
        Some(_) => capacity(game, bearer, stat).map(|full| own.map_or(full, |own| own.min(full))),
        None => Ok(own.unwrap_or_else(|| inherited_base(game, bearer, stat))),
    }
}

pub fn own_base(game: &Game, bearer: Bearer, stat: &StatDef) -> Option<f64> {
    let realm = game.realm();
    let own = match bearer {
        Bearer::Character(id) => &realm.get(id)?.stats,
        Bearer::Item(id) => &realm.get(id)?.stats,
        Bearer::Place(_) | Bearer::World(_) => return None,
    };
    own.get(stat.common.id.as_str())?.as_number()
}

fn inherited_base(game: &Game, bearer: Bearer, stat: &StatDef) -> f64 {
    let (realm, rules) = (game.realm(), &game.rules);
    let defined = || match bearer {
        Bearer::Character(id) => Some(&rules.creatures.get(realm.get(id)?.def.as_ref()?)?.stats),
        Bearer::Item(id) => Some(&rules.items.get(&realm.get(id)?.def)?.stats),
        Bearer::Place(_) | Bearer::World(_) => None,
    };
    defined().and_then(|own| own.get(stat.common.id.as_str())?.as_number()).unwrap_or(stat.default)
}

/// How much a pool holds when it is full.
pub fn capacity(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<f64> {
    if stat.pool.is_none() {
        return Err(misuse(format!("{} is no pool: give that stat the key pool", stat.common.id)));
    }
    let size = stat.size().map(|size| value(game, bearer, &game.rules.stats[size])).transpose()?;
    Ok(size.unwrap_or_else(|| inherited_base(game, bearer, stat)).max(0.0))
}

pub fn explain(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<Explanation> {
    let subject = (bearer, stat.common.id.clone());
    if game.step().computing.contains(&subject) {
        let cause = format!("the stat {} depends on itself: read its base instead", subject.1);
        return Err(misuse(cause));
    }
    game.step().computing.push(subject);
    let (base, parts) = (base(game, bearer, stat), contributions(game, bearer, stat));
    game.step().computing.pop();

    let (base, mut parts) = (base?, parts?);
    apply_stacking(&mut parts, |bonus_type| stat.stacks(bonus_type));
    let unbounded = total(base, &parts);
    let below = stat
        .min
        .filter(|&min| unbounded < min)
        .map(|min| Contribution::new(phrase!("Minimum"), Operation::AtLeast, min));
    let above = stat
        .max
        .filter(|&max| unbounded > max)
        .map(|max| Contribution::new(phrase!("Maximum"), Operation::AtMost, max));
    let bound = below.or(above);
    let total = bound.as_ref().map_or(unbounded, |bound| bound.amount);
    parts.extend(bound);
    Ok(Explanation { base, parts, total: if stat.whole { total.floor() } else { total } })
}

fn contributions(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<Vec<Contribution>> {
    let (mut parts, args) = (Vec::new(), [bearer.into()]);
    for formula in &stat.formulas {
        let own = || game.scripts.parts(game, formula, &args);
        parts.extend(hooks::call(game, formula, Role::ReadOnly, &args, own)?.unwrap_or_default());
    }
    let is_item = matches!(bearer, Bearer::Item(_));
    add_effect_parts(
        game,
        bearer,
        stat,
        |modifier| !(is_item && modifier.wearer),
        true,
        &mut parts,
    )?;
    for (item, def) in present::equipment(game, bearer) {
        for modifier in def.modifiers.iter().filter(|modifier| stat.takes(&modifier.stat)) {
            parts.extend(evaluate(
                game,
                modifier,
                names::of_item(game, item)?,
                [item.into(), bearer.into()],
            )?);
        }
        add_effect_parts(
            game,
            Bearer::Item(item),
            stat,
            |modifier| modifier.wearer,
            false,
            &mut parts,
        )?;
    }
    let Some(excludes) = &stat.excludes else { return Ok(parts) };
    for part in parts.iter_mut().filter(|part| part.ignored.is_none()) {
        let args = [bearer.into(), Arg::Part(part)];
        let reason = || game.scripts.reason(game, excludes, &args);
        part.ignored = hooks::call(game, excludes, Role::ReadOnly, &args, reason)?.flatten();
    }
    Ok(parts)
}

fn add_effect_parts(
    game: &Game,
    bearer: Bearer,
    stat: &StatDef,
    counts: impl Fn(&Modifier) -> bool,
    with_improvised: bool,
    parts: &mut Vec<Contribution>,
) -> Result<()> {
    for present in present::all(game, bearer)? {
        let Some(def) = present.def else { continue };
        let (first, effect) = (parts.len(), game.fetch_effect(present.effect)?);
        for modifier in
            def.modifiers.iter().filter(|modifier| stat.takes(&modifier.stat) && counts(modifier))
        {
            let args = [Arg::Effect(present.effect), bearer.into()];
            parts.extend(evaluate(game, modifier, names::of_effect(game, &effect), args)?);
        }
        let improvised =
            effect.improvised.iter().filter(|_| with_improvised).flat_map(|own| &own.modifiers);
        parts.extend(improvised.filter(|modifier| stat.takes(&modifier.stat)).map(|modifier| {
            let label = names::of_effect(game, &effect);
            Contribution {
                bonus_type: modifier.bonus_type.clone(),
                ..Contribution::new(label, Operation::Add, modifier.add)
            }
        }));
        parts[first..].iter_mut().for_each(|part| annotate(game, &present, def, part));
    }
    Ok(())
}

/// Says where an effect's part comes from and why it does not count, as far as players may know.
fn annotate(game: &Game, present: &PresentEffect, def: &EffectDef, part: &mut Contribution) {
    part.ignored = match present.suppressor {
        Some(suppressor) => Some(names::of_suppression(game, def, suppressor, true)),
        None => present.is_dormant.then(|| phrase!("does not stack: only the strongest counts")),
    };
    if game.is_secret(present.effect) {
        part.secret = Some(std::mem::replace(&mut part.label, Phrase::term(names::UNKNOWN)));
    } else if present.effect.reached.is_some()
        && let Ok(holder) = game.read(present.effect.id, |cause| cause.bearer)
        && game.realm().carrier(holder).is_none_or(|carrier| !carrier.hidden)
    {
        part.aura = names::of_bearer(game, holder).ok();
    }
}

/// None if the modifier's function fails, or returns nil to say that it does not apply.
fn evaluate(
    game: &Game,
    modifier: &Modifier,
    label: Phrase,
    args: [Arg; 2],
) -> Result<Option<Contribution>> {
    Ok(hooks::amount(game, &modifier.amount, &args)?.map(|amount| Contribution {
        bonus_type: modifier.bonus_type.clone(),
        round_to: modifier.round_to,
        ..Contribution::new(label, modifier.operation, amount)
    }))
}
