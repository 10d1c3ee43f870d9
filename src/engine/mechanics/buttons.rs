//! Buttons and questions: commands that are stored until somebody presses or answers.

use std::sync::Arc;

use itertools::Itertools;

use super::typing;
use crate::engine::state::{ButtonDraft, Game};
use crate::limits;
use crate::message::{Button, Phrase};
use crate::world::{ButtonId, Data, Key, PlaceId, PlayerId, Realm, StoredButton, Value};

/// What a client shows for a button, which for a question is nothing.
pub fn shown(button: &StoredButton) -> Option<Button> {
    let token = format!("{:x}.{:x}", button.id.0, button.code);
    button.asks.is_none().then(|| Button { label: button.label.clone(), token, select: None })
}

pub fn by_token(realm: &Realm, token: &str) -> Option<StoredButton> {
    let (id, code) = token.split_once('.')?;
    let button = realm.get(ButtonId(i64::from_str_radix(id, 16).ok()?))?;
    (i64::from_str_radix(code, 16) == Ok(button.code)).then(|| button.clone())
}

/// The way out of a picker or a side screen, if the rules have one for the caller.
pub fn back(game: &Game) -> Option<ButtonDraft> {
    game.policy.actor(&game.realm(), game.caller().ok()?.player)?;
    let command = game.rules.commands.values().rfind(|it| it.back.is_some() && !it.is_shadowed)?;
    let (label, command) = (Phrase::term(command.back.as_deref()?), command.common.id.clone());
    Some(ButtonDraft { label, command, args: Data::EMPTY, asks: None, select: None })
}

/// Whom some buttons are shown to.
pub enum Owner {
    Table,
    Player(PlayerId),
    /// With those who hear it, unless they are a crowd.
    Place(PlaceId, Option<Arc<[PlayerId]>>),
}

/// Stores one message's buttons, under consecutive ids, and lets go of their owner's oldest.
pub fn store(game: &Game, drafts: &[ButtonDraft], owner: Owner) -> Vec<Button> {
    if drafts.is_empty() {
        return Vec::new();
    }
    let (player, place, heard_by) = match owner {
        Owner::Table => (None, None, None),
        Owner::Player(player) => (Some(player), None, None),
        Owner::Place(place, heard_by) => (None, Some(place), heard_by),
    };
    let owner = player.map(Key::from).or(place.map(Key::from));
    let (character, encounter) = game.policy.circumstances(&game.realm(), player);
    let (mut realm, counters) = (game.realm_mut(), &mut game.step().counters);
    let mut stored = Vec::new();
    for (id, draft) in counters.next_ids(drafts.len()).map(ButtonId).zip(drafts) {
        let ButtonDraft { label, command, args, asks, select } = draft.clone();
        let code = counters.tokens.below(i64::MAX as u64) as i64;
        // More than a platform shows need not be stored.
        let is_long = label.bytes() > limits::BUTTON_LABEL_CHARS * 4;
        let caption = || Button::caption_of(&label, &typing::reader(game)).into();
        let label = if is_long { caption() } else { label };
        let button = StoredButton::new(id, code, label, command, args);
        let heard_by = heard_by.clone();
        let button = StoredButton { asks, player, place, heard_by, character, encounter, ..button };
        stored.extend(shown(&button).map(|shown| Button { select, ..shown }));
        realm.put(button);
    }
    let excess: Vec<_> =
        realm.index().buttons_for(owner).rev().skip(limits::BUTTONS_PER_CHAT).collect();
    excess.into_iter().for_each(|button| realm.delete(button));
    stored
}

/// The buttons of the table's newest message that had just these.
pub fn stored_like(game: &Game, drafts: &[ButtonDraft]) -> Vec<Button> {
    let realm = game.realm();
    let (_, encounter) = game.policy.circumstances(&realm, None);
    let like = |(id, draft): (i64, &ButtonDraft)| {
        let button = realm.get(ButtonId(id)).filter(|own| {
            (&own.command, &own.args, own.player, own.encounter)
                == (&draft.command, &draft.args, None, encounter)
        })?;
        Some(Button { label: draft.label.clone(), select: draft.select.clone(), ..shown(button)? })
    };
    let mut newest_first = realm.index().buttons_for(None).rev();
    newest_first.find_map(|first| (first.0..).zip(drafts).map(like).collect()).unwrap_or_default()
}

/// Oldest first.
pub fn shown_to(game: &Game, player: PlayerId) -> Vec<ButtonId> {
    let realm = game.realm();
    let (index, here) = (realm.index(), game.policy.place_of(&realm, player));
    let has_heard = |button: &&StoredButton| match &button.heard_by {
        Some(listeners) => listeners.contains(&player),
        None => button.place == here,
    };
    let announced =
        realm.all::<PlaceId>().flat_map(|place| index.buttons_for(Some(place.id.into())));
    let heard = announced.flat_map(|id| realm.get(id)).filter(has_heard).map(|button| button.id);
    heard
        .chain(index.buttons_for(Some(player.into())))
        .chain(index.buttons_for(None))
        .sorted()
        .collect()
}

pub fn has_its_arguments(game: &Game, button: &StoredButton) -> bool {
    button.args.iter().all(|(_, value)| still_exists(game, value))
}

fn still_exists(game: &Game, value: &Value) -> bool {
    match value {
        Value::Handle { key } => game.exists(*key),
        Value::List(values) => values.iter().all(|value| still_exists(game, value)),
        _ => true,
    }
}
