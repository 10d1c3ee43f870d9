//! A character's whole state, for whoever designs or tests.

use std::collections::BTreeMap;

use super::miss::unclear;
use crate::engine::mechanics::present::{self, PresentEffect};
use crate::engine::mechanics::{deadlines, history, names, stats, timers, trace};
use crate::engine::state::{Error, Game, Result};
use crate::message::phrase;
use crate::protocol::{CharacterView, Dossier, EffectView, ItemView, Listed, StatView, Timers};
use crate::rules::{Kind, Ruleset};
use crate::world::{
    Bearer, Character, CharacterId, Data, Duration, Excerpt, Holder, Item, Key, Realm, Value,
};

const EFFECTS_NAMED: usize = 6;

pub fn character(game: &Game, id: CharacterId) -> Result<CharacterView> {
    let (character, bearer) = (game.fetch(id)?, Bearer::Character(id));
    let mut stats = BTreeMap::new();
    for stat in game.rules.stats.values() {
        let value = Value::Number(stats::value(game, bearer, stat)?);
        let name = game.rules.short_id(Kind::Stat, &stat.common.id);
        stats.insert(name.to_owned(), serde_json::json!(value));
    }
    let mut items = BTreeMap::new();
    for item in game.list(|realm| realm.index().items_of(id).collect()) {
        game.read(item, |item| *items.entry(item.def.to_string()).or_default() += item.count)?;
    }
    let effects = present::all(game, bearer)?.into_iter().map(|one| effect(game, one));
    let effects = effects.collect::<Result<_>>()?;
    let place = match game.fetch(character.place)?.def {
        Some(def) => game.rules.short_id(Kind::Place, &def).to_owned(),
        None => names::of_place(game, character.place).to_string().to_lowercase(),
    };
    let (Character { name, hp, alive, data, .. }, acting) = (character, game.realm().is_acting(id));
    let (name, data, timers) =
        (name.to_string(), with_names(game, &data), timers_of(game, id.into()));
    Ok(CharacterView { name, hp, alive, acting, place, stats, items, effects, data, timers })
}

pub fn listed(rules: &Ruleset, realm: &Realm, id: CharacterId) -> Option<Listed> {
    let Character { name, hp, alive, place, player, .. } = realm.get(id)?;
    let place = realm.get(*place)?.def.as_ref().map(|def| rules.name_of(Kind::Place, def));
    let player = player.and_then(|id| realm.get(id));
    Some(Listed {
        id,
        table: realm.header().table.clone(),
        name: name.clone(),
        hp: *hp,
        alive: *alive,
        place: place.unwrap_or_default().to_owned(),
        player: player.map(|own| (own.name.clone(), own.user.clone())),
        effects: effects_named(rules, realm, id.into()),
    })
}

fn effects_named(rules: &Ruleset, realm: &Realm, bearer: Key) -> Vec<String> {
    let effects = realm.index().effects_on(bearer).take(EFFECTS_NAMED).flat_map(|id| realm.get(id));
    let names = effects.map(|it| it.own_name().unwrap_or(rules.name_of(Kind::Effect, &it.def)));
    names.map(String::from).collect()
}

pub fn dossier(game: &Game, id: CharacterId) -> Result<Dossier> {
    let listed = listed(&game.rules, &game.realm(), id).ok_or_else(gone)?;
    let stats = game.rules.stats.values().map(|stat| {
        let stats::Explanation { base, parts, total } = stats::explain(game, id.into(), stat)?;
        Ok(StatView {
            id: stat.common.id.clone(),
            name: stat.common.name.clone(),
            base,
            parts,
            total,
        })
    });
    let items = game.list(|realm| realm.contents(id)).into_iter().map(|item| {
        let Item { def, count, equipped, holder, .. } = game.fetch(item)?;
        let name = |item| names::of_item(game, item).map(|name| name.to_string());
        let inside = if let Holder::Item(outer) = holder { Some(name(outer)?) } else { None };
        let effects = effects_named(&game.rules, &game.realm(), item.into());
        Ok(ItemView { id: def, name: name(item)?, count, equipped, inside, effects })
    });
    Ok(Dossier {
        listed,
        view: character(game, id)?,
        max_hp: stats::max_hp(game, id)?,
        stats: stats.collect::<Result<_>>()?,
        items: items.collect::<Result<_>>()?,
        now: history::as_of_now(game, id)?,
    })
}

pub fn surroundings(game: &Game, of: Option<CharacterId>) -> Result<Excerpt> {
    let realm = game.realm();
    of.is_none_or(|id| realm.contains(id)).then(|| realm.surroundings(of)).ok_or_else(gone)
}

fn gone() -> Error {
    unclear(phrase!("That character is gone."))
}

fn effect(game: &Game, present: PresentEffect) -> Result<EffectView> {
    let effect = game.fetch_effect(present.effect)?;
    let holder = present.effect.reached.map(|_| game.read(present.effect.id, |cause| cause.bearer));
    let aura_of = holder.map(|holder| names::of_bearer(game, holder?)).transpose()?;
    let suppression = present.def.zip(present.suppressor);
    let fields = present.def.map(|def| def.common.fields.overlaid(&effect.fields));
    Ok(EffectView {
        id: effect.def.to_string(),
        name: names::of_effect(game, &effect).to_string(),
        implied: !present.is_stored(),
        secret: game.is_secret(present.effect),
        aura_of: aura_of.map(|name| name.to_string()),
        not_counted: suppression
            .map(|(def, by)| names::of_suppression(game, def, by, false).to_string()),
        source: effect.source.and_then(|id| Some(game.fetch(id).ok()?.name.to_string())),
        dormant: present.is_dormant,
        remaining: deadlines::describe(game, &deadlines::remaining_of(game, present.effect)?)
            .to_string(),
        fields: with_names(game, &fields.unwrap_or_default()),
        timers: if present.is_stored() { timers_of(game, effect.id.into()) } else { Timers::new() },
    })
}

fn timers_of(game: &Game, owner: Key) -> Timers {
    let ids = game.list(|realm| realm.index().timers_of(owner).collect());
    let described = ids.into_iter().flat_map(|id| game.fetch(id)).map(|timer| {
        let left = match timer.is_waiting {
            true => "waiting for its handler".into(),
            false => deadlines::describe(game, &Duration::Clock(timers::time_left(game, &timer)))
                .to_string(),
        };
        (timer.name.as_str().trim_start_matches(':').to_owned(), left)
    });
    described.collect()
}

fn with_names(game: &Game, data: &Data) -> Data {
    fn named(game: &Game, value: &Value) -> Value {
        match value {
            Value::Handle { key } => Value::text(trace::called(game, *key)),
            Value::Phrase { phrase } => Value::text(phrase.to_string()),
            Value::List(values) => Value::List(values.iter().map(|it| named(game, it)).collect()),
            Value::Map(data) => Value::Map(with_names(game, data)),
            plain => plain.clone(),
        }
    }
    data.iter().map(|(name, value)| (name, named(game, value))).collect()
}
