//! Who is told what. Secrets are parted from the rest here, and nowhere else.

use super::{buttons, places, players};
use crate::engine::state::{Caller, Content, Draft, Game, Open, Result, Statement, misuse};
use crate::limits;
use crate::message::{Button, Importance, Mention, Message, phrase};
use crate::world::{CharacterId, PlayerId};

pub fn send(game: &Game, mut draft: Draft) -> Result<()> {
    let for_gms = |draft: &Draft, content: Content| Draft {
        to: draft.to.iter().copied().filter(|&player| players::is_gm(game, player)).collect(),
        private: true,
        importance: draft.importance,
        content: Content { place: None, ..content },
    };
    match draft.content.statement.open.clone() {
        Open::Same => queue(game, draft),
        Open::Nothing => queue(game, for_gms(&draft, draft.content.clone())),
        Open::Instead { open, aside } => {
            let statement = Statement::secret(aside, None);
            let aside = for_gms(&draft, Content { statement, ..Content::default() });
            draft.content.statement = open.into();
            queue(game, draft).and_then(|()| queue(game, aside))
        }
    }
}

fn queue(game: &Game, draft: Draft) -> Result<()> {
    let buttons: usize =
        draft.content.buttons.iter().map(|button| 128 + button.args.weight()).sum();
    let copies = if buttons == 0 { 1 } else { draft.to.len() };
    let mut step = game.step();
    step.output_bytes +=
        128 + draft.to.len() * 8 + (draft.content.statement.bytes() + buttons) * copies;
    if step.output_bytes > limits::STEP_OUTPUT_BYTES {
        return Err(misuse(format!(
            "one step sends at most {} MiB",
            limits::STEP_OUTPUT_BYTES >> 20
        )));
    }
    if !draft.to.is_empty() || draft.content.place.is_some() {
        step.drafts.push(draft);
    }
    Ok(())
}

/// One message to the caller alone, with as much as they may know.
pub fn reply_privately(game: &Game, mut content: Content) -> Result<()> {
    let Caller { player, is_gm, .. } = game.caller()?;
    match content.statement.for_reader(is_gm).cloned() {
        Some(whole) if is_gm && !content.statement.is_open() => {
            content.statement = Statement::secret(whole, None);
        }
        Some(open) => content.statement = open.into(),
        None => content = phrase!("You cannot do that now.").into(),
    }
    send(game, Draft { to: vec![player], private: true, importance: Importance::Reply, content })
}

/// Turns the step's drafts into messages, and stores their buttons.
pub fn post_drafts(game: &Game) {
    let drafts = std::mem::take(&mut game.step().drafts);
    for draft in &drafts {
        let post = |to: &[PlayerId], presser| {
            let buttons = buttons::store(game, &draft.content.buttons, presser);
            game.emit(addressed(game, draft, to, buttons).into());
        };
        if draft.content.place.is_some() && !draft.to.is_empty() {
            post(&[], None);
        }
        if draft.content.buttons.is_empty() || draft.to.is_empty() || !draft.private {
            post(&draft.to, None);
        } else {
            draft.to.iter().for_each(|&player| post(&[player], Some(player)));
        }
    }
    game.step().outcome.events.drop_excess_notices();
}

pub fn addressed(game: &Game, draft: &Draft, to: &[PlayerId], buttons: Vec<Button>) -> Message {
    let (realm, content) = (game.realm(), &draft.content);
    let mention = content.mention.and_then(|player| realm.get(player));
    Message {
        to: to.iter().flat_map(|&id| realm.get(id)).map(|player| player.user.clone()).collect(),
        table: realm.header().table.clone(),
        place: content.place.and_then(|place| realm.get(place)).map(places::key_of),
        is_question: content.buttons.iter().any(|button| button.asks.is_some()),
        private: draft.private,
        secret: is_secret(game, draft),
        mention: mention
            .map(|player| Mention { user: player.user.clone(), name: player.name.clone() }),
        is_board: content.is_board,
        stored: None,
        importance: draft.importance,
        text: content.statement.whole.clone(),
        buttons,
    }
}

/// Whatever a script tells a GM in private may be a secret. A refusal can give away only a hidden
/// name.
fn is_secret(game: &Game, draft: &Draft) -> bool {
    let is_for_gm = game.policy.has_group_chat()
        && draft.private
        && draft.to.iter().any(|&player| players::is_gm(game, player));
    let is_refusal = game.step().outcome.is_refused() && draft.content.statement.is_open();
    is_for_gm && (!is_refusal || game.realm().all::<CharacterId>().any(|one| one.hidden))
}
