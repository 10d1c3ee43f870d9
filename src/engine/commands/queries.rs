//! Answering a query. Whoever calls this abandons the step afterwards.

use std::collections::BTreeMap;

use super::gate::Objection;
use super::miss::unclear;
use super::{complete, handling, lookup, running};
use crate::engine::mechanics::{buttons, deadlines, messages, names, players, present, stats};
use crate::engine::state::{Error, Game, Result};
use crate::limits;
use crate::message::{Button, phrase};
use crate::protocol::{CharacterView, EffectView, Query, Refusal, Reply, Request};
use crate::rules::{Kind, Who};
use crate::world::{Bearer, ButtonId, Character, CharacterId, PlayerId, Value};

/// Scripts want a player for whoever asks. A stranger gets this one for the length of the query.
const STRANGER: PlayerId = PlayerId(1 << 43);

pub fn answer(game: &Game, Request { sender, body: query, .. }: &Request<Query>) -> Result<()> {
    let player = players::enrol(game, sender, || STRANGER)?;
    handling::set_caller(game, player, sender, false)?;
    match handling::check_length(query.typed_length()).and_then(|()| reply_to(game, query)) {
        Ok(reply) => game.step().outcome.result = Ok(reply),
        Err(error) => handling::refuse(game, error)?,
    }
    Ok(())
}

fn reply_to(game: &Game, query: &Query) -> Result<Reply> {
    Ok(match query {
        Query::Complete(partial) => Reply::Completions(complete::lines(game, partial)?),
        Query::Suggest { verb, argument, typed } => {
            Reply::Completions(complete::values(game, verb, argument, typed)?)
        }
        Query::Board => Reply::Board(running::board(game).map(|draft| {
            let buttons = buttons::stored_like(game, &draft.content.buttons);
            Box::new(messages::addressed(game, &draft, &draft.to, buttons))
        })),
        Query::Buttons { first, count } => Reply::Buttons(buttons_from(game, first, *count)?),
        Query::Character(name) => {
            let id =
                lookup::find_character(game, name).map_err(|miss| unclear(miss.explain(game)))?;
            Reply::Character(Box::new(character(game, id)?))
        }
        Query::IsGm if game.caller()?.is_gm => Reply::Done,
        Query::IsGm => return Err(Objection::NotAllowed(Who::Gm).refusal(game)),
    })
}

/// The buttons of one message have consecutive ids.
fn buttons_from(game: &Game, first: &str, count: usize) -> Result<Vec<Button>> {
    let (player, realm) = (game.caller()?.player, game.realm());
    let first = buttons::by_token(&realm, first)
        .filter(|first| first.player.is_none_or(|owner| owner == player));
    let first = first.ok_or_else(|| {
        Error::refused(
            Refusal::Forbidden,
            phrase!("Those buttons are out of date, or somebody else's."),
        )
    })?;
    let ids = (first.id.0..).take(count.min(limits::BUTTONS_PER_MESSAGE));
    let following = ids.map_while(|id| realm.get(ButtonId(id)));
    Ok(following
        .take_while(|button| button.player == first.player)
        .filter_map(buttons::shown)
        .collect())
}

fn character(game: &Game, id: CharacterId) -> Result<CharacterView> {
    let (character, bearer) = (game.fetch(id)?, Bearer::Character(id));
    let mut values = BTreeMap::new();
    for stat in game.rules.stats.values() {
        let value = Value::Number(stats::value(game, bearer, stat)?);
        let name = game.rules.short_id(Kind::Stat, &stat.common.id);
        values.insert(name.to_owned(), serde_json::json!(value));
    }
    let mut items = BTreeMap::new();
    for item in game.list(|realm| realm.index().items_of(id).collect()) {
        game.read(item, |item| *items.entry(item.def.to_string()).or_default() += item.count)?;
    }
    let effects = present::all(game, bearer)?.into_iter().map(|present| {
        let effect = game.fetch_effect(present.reference())?;
        Ok(EffectView {
            id: effect.def.to_string(),
            name: names::of_effect(game, &effect).to_string(),
            implied: present.implied.is_some(),
            dormant: present.is_dormant,
            remaining: deadlines::describe(game, &deadlines::remaining(game, &effect)),
            fields: present
                .def
                .map(|def| def.common.fields.overlaid(&effect.fields))
                .unwrap_or_default(),
        })
    });
    let effects = effects.collect::<Result<_>>()?;
    let place = match game.fetch(character.place)?.def {
        Some(def) => game.rules.short_id(Kind::Place, &def).to_owned(),
        None => names::of_place(game, character.place).to_string().to_lowercase(),
    };
    let Character { name, hp, alive, .. } = character;
    let acting = game.realm().is_acting(id);
    Ok(CharacterView {
        name: name.to_string(),
        hp,
        alive,
        acting,
        place,
        stats: values,
        items,
        effects,
    })
}
