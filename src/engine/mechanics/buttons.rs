//! Buttons and questions: commands that are stored until somebody presses or answers.

use crate::engine::state::{ButtonDraft, Game};
use crate::limits;
use crate::message::Button;
use crate::world::{ButtonId, PlayerId, Realm, StoredButton, Value};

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

/// Stores one message's buttons, under consecutive ids, and lets go of the presser's oldest.
pub fn store(game: &Game, drafts: &[ButtonDraft], player: Option<PlayerId>) -> Vec<Button> {
    if drafts.is_empty() {
        return Vec::new();
    }
    let (character, encounter) = game.policy.circumstances(&game.realm(), player);
    let (mut realm, counters) = (game.realm_mut(), &mut game.step().counters);
    let mut stored = Vec::new();
    for ButtonDraft { label, command, args, asks, select } in drafts.iter().cloned() {
        let id = ButtonId(counters.next_id());
        let code = counters.tokens.below(i64::MAX as u64) as i64;
        // More than a platform shows need not be stored.
        let is_long = label.bytes() > limits::BUTTON_LABEL_CHARS * 4;
        let label = if is_long { Button::caption_of(&label).into() } else { label };
        let button = StoredButton::new(id, code, label, command, args);
        let button = StoredButton { asks, player, character, encounter, ..button };
        stored.extend(shown(&button).map(|shown| Button { select, ..shown }));
        realm.put(button);
    }
    let excess: Vec<_> =
        realm.index().buttons_for(player).rev().skip(limits::BUTTONS_PER_CHAT).collect();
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
