//! Answering a query. Whoever calls this abandons the step afterwards.

use super::gate::Objection;
use super::miss::unclear;
use super::{complete, handling, inspection, lookup, running, snippets};
use crate::engine::mechanics::{buttons, messages, players};
use crate::engine::state::{Error, Game, Result, misuse};
use crate::limits;
use crate::message::{Button, phrase};
use crate::protocol::{Query, Refusal, Reply, Request};
use crate::rules::Who;
use crate::world::{ButtonId, PlayerId};

/// Scripts want a player for whoever asks. A stranger gets this one for the length of the query.
const STRANGER: PlayerId = PlayerId(1 << 43);

pub fn answer(game: &Game, Request { sender, body: query, .. }: &Request<Query>) -> Result<()> {
    let player = players::enrol(game, sender, || STRANGER)?;
    handling::set_caller(game, player, sender, false)?;
    let start = game.checkpoint();
    match running::check_length(query.typed_length(), false).and_then(|()| reply_to(game, query)) {
        _ if handling::take_back_for_a_retry(game, start) => {}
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
            Reply::Character(Box::new(inspection::character(game, id)?))
        }
        Query::Lua(snippet) => {
            let start = game.checkpoint();
            let reply = snippets::evaluate(game, snippet);
            game.roll_back(start);
            if game.step().wanted.take().is_some() {
                return Err(unclear(phrase!("A check cannot read the history. A :lua line can.")));
            }
            reply?
        }
        Query::Dossier(id) => Reply::Dossier(inspection::dossier(game, *id)?.into()),
        Query::Surroundings(of) => Reply::Excerpts(vec![inspection::surroundings(game, *of)?]),
        Query::Characters(_) | Query::Overview | Query::Sample => {
            return Err(misuse("that query is for the world, not for one of its realms"));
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
