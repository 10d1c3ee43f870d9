//! Gathering what contributes to a stat.

use super::{hooks, names, present};
use crate::engine::state::{Arg, Game, Result, Role, misuse};
use crate::message::Phrase;
use crate::rules::{Amount, Modifier, StatDef};
use crate::world::stats::{Contribution, Operation, apply_stacking, total};
use crate::world::{Bearer, CharacterId, Value};

pub struct Explanation {
    pub base: f64,
    pub parts: Vec<Contribution>,
    pub total: f64,
}

pub fn value(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<f64> {
    let id = &stat.common.id;
    let cached = game.realm().stat_cache.get(bearer, id);
    if let Some(value) = cached {
        return Ok(value);
    }
    let scripts_before = game.step().stack.started;
    let total = explain(game, bearer, stat)?.total;
    // While implied effects are being derived, some of them are still missing.
    if game.step().deriving.is_empty() {
        let scripted = game.step().stack.started != scripts_before;
        game.realm_mut().stat_cache.insert(bearer, id, total, scripted);
    }
    Ok(total)
}

pub fn max_hp(game: &Game, id: CharacterId) -> Result<Option<i64>> {
    let stat = game.rules.max_hp().map(|stat| value(game, Bearer::Character(id), stat));
    Ok(stat.transpose()?.map(|most| most.floor() as i64))
}

/// The bearer's own value, else its definition's, else the stat's default.
pub fn base(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<f64> {
    let id = stat.common.id.as_str();
    let base = match bearer {
        Bearer::Character(character) => game.read(character, |character| {
            let inherited = || game.rules.creatures.get(character.def.as_ref()?)?.stats.get(id);
            character.stats.get(id).or_else(inherited).and_then(Value::as_number)
        }),
        Bearer::Item(item) => game.read(item, |item| {
            let inherited = || game.rules.items.get(&item.def)?.stats.get(id);
            item.stats.get(id).or_else(inherited).and_then(Value::as_number)
        }),
    };
    Ok(base?.unwrap_or(stat.default))
}

pub fn explain(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<Explanation> {
    let subject = (bearer, stat.common.id.clone());
    if game.step().computing.contains(&subject) {
        let cause = format!("the stat {} depends on itself: read its base instead", subject.1);
        return Err(misuse(cause));
    }
    game.step().computing.push(subject);
    let parts = contributions(game, bearer, stat);
    game.step().computing.pop();

    let (base, mut parts) = (base(game, bearer, stat)?, parts?);
    apply_stacking(&mut parts, |bonus_type| stat.stacks(bonus_type));
    let unbounded = total(base, &parts);
    let below = stat
        .min
        .filter(|&min| unbounded < min)
        .map(|min| Contribution::new("Minimum", Operation::AtLeast, min));
    let above = stat
        .max
        .filter(|&max| unbounded > max)
        .map(|max| Contribution::new("Maximum", Operation::AtMost, max));
    let bound = below.or(above);
    let total = bound.as_ref().map_or(unbounded, |bound| bound.amount);
    parts.extend(bound);
    Ok(Explanation { base, parts, total: if stat.whole { total.floor() } else { total } })
}

fn contributions(game: &Game, bearer: Bearer, stat: &StatDef) -> Result<Vec<Contribution>> {
    let mut parts = match &stat.formula {
        Some(formula) => {
            let args = [bearer.into()];
            let parts = || game.scripts.parts(game, formula, &args);
            hooks::call(game, formula, Role::ReadOnly, &args, parts)?.unwrap_or_default()
        }
        None => Vec::new(),
    };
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
        let (first, reference) = (parts.len(), present.reference());
        let effect = game.fetch_effect(reference)?;
        for modifier in
            def.modifiers.iter().filter(|modifier| stat.takes(&modifier.stat) && counts(modifier))
        {
            parts.extend(evaluate(
                game,
                modifier,
                names::of_effect(game, &effect),
                [Arg::Effect(reference), bearer.into()],
            )?);
        }
        let improvised =
            effect.improvised.iter().filter(|_| with_improvised).flat_map(|own| &own.modifiers);
        parts.extend(improvised.filter(|modifier| stat.takes(&modifier.stat)).map(|modifier| {
            Contribution {
                bonus_type: modifier.bonus_type.clone(),
                ..Contribution::new(
                    names::of_effect(game, &effect).to_string(),
                    Operation::Add,
                    modifier.add,
                )
            }
        }));
        for part in parts[first..].iter_mut().filter(|_| present.is_dormant) {
            part.ignored = Some("does not stack: only the strongest counts".into());
        }
    }
    Ok(())
}

/// None if the modifier's function fails, or returns nil to say that it does not apply.
fn evaluate(
    game: &Game,
    modifier: &Modifier,
    label: Phrase,
    args: [Arg; 2],
) -> Result<Option<Contribution>> {
    let amount = match &modifier.amount {
        Amount::Fixed(amount) => Some(*amount),
        Amount::Computed(script) => hooks::call(game, script, Role::ReadOnly, &args, || {
            game.scripts.number(game, script, &args)
        })?
        .flatten(),
    };
    let bonus_type = modifier.bonus_type.clone();
    Ok(amount.map(|amount| Contribution {
        bonus_type,
        ..Contribution::new(label.to_string(), modifier.operation, amount)
    }))
}
