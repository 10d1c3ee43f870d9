//! Finding the button that was pressed, and whether it still holds.

use super::gate::Objection;
use super::miss::unclear;
use super::running::Supplied;
use super::{gate, running};
use crate::engine::mechanics::{buttons, typing};
use crate::engine::state::{Error, Game, Result};
use crate::limits;
use crate::message::{Button, Translator, phrase, words};
use crate::protocol::Refusal;
use crate::world::{PlayerId, StoredButton, Value};

/// The entries of one select menu run as one press.
pub fn press_many(game: &Game, tokens: &[String]) -> Result<()> {
    let buttons = tokens
        .iter()
        .take(limits::BUTTONS_PER_MESSAGE)
        .map(|token| buttons::by_token(&game.realm(), token));
    press(game, buttons.reduce(|joined, next| join(joined?, &next?)).flatten())
}

pub fn button_by_label(game: &Game, player: PlayerId, label: &str) -> Result<StoredButton> {
    let realm = game.realm();
    let ids = buttons::shown_to(game, player);
    let captioned = |translator: &Translator| {
        let buttons = ids.iter().rev().flat_map(|&id| realm.get(id)).filter(|it| it.asks.is_none());
        Vec::from_iter(buttons.map(|it| (Button::caption_of(&it.label, translator), it)))
    };
    let lower = label.to_lowercase();
    let whole = label.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let find = |translator: &Translator| {
        let newest_first = captioned(translator);
        let with = |fits: &dyn Fn(&str) -> bool| newest_first.iter().find(|(own, _)| fits(own));
        let found = with(&|caption| caption.contains(label))
            .or_else(|| with(&|caption| caption.to_lowercase().contains(&lower)))
            .or_else(|| with(&|caption| Some(caption) == whole));
        found.map(|(_, button)| (*button).clone())
    };
    let languages = game.step().languages.clone();
    [Translator::default()].iter().chain(&languages).find_map(find).ok_or_else(|| {
        let shown = captioned(&typing::reader(game)).into_iter().take(limits::PICKER_BUTTONS);
        let captions = shown.map(|(caption, _)| caption);
        let (hint, label) = (words::hint(label, captions), words::quote(label));
        unclear(phrase!("You have no button {label}.{hint}", label, hint))
    })
}

pub fn press(game: &Game, button: Option<StoredButton>) -> Result<()> {
    let player = game.caller()?.player;
    if button.as_ref().is_some_and(|button| button.player.is_some_and(|owner| owner != player)) {
        return Err(Error::refused(Refusal::Forbidden, phrase!("That button is somebody else's.")));
    }
    let (character, encounter) = game.policy.circumstances(&game.realm(), Some(player));
    let fresh = button.filter(|button| {
        (button.character == character || button.player.is_none())
            && (button.encounter.is_none() || button.encounter == encounter)
            && buttons::has_its_arguments(game, button)
    });
    match fresh.and_then(|button| Some((game.rules.commands.get(&button.command)?, button.args))) {
        Some((command, args)) => running::run(game, command, Supplied::Stored(args)),
        None => gate::object(game, gate::ban(game).unwrap_or(Objection::Stale)),
    }
}

/// None for buttons that could not stand in one menu.
fn join(mut button: StoredButton, next: &StoredButton) -> Option<StoredButton> {
    for (name, value) in next.args.iter() {
        if let (Some(Value::List(own)), Value::List(more)) = (button.args.get(name), value) {
            let added = more.iter().filter(|element| !own.contains(element));
            let joined = own.iter().chain(added).cloned().collect();
            button.args.set(name, Some(Value::List(joined)));
        }
    }
    let maker =
        |one: &StoredButton| (one.command.clone(), one.player, one.character, one.encounter);
    (maker(&button) == maker(next)).then_some(button)
}

/// A question stands until its player's next line or press.
pub fn take_question(game: &Game, player: PlayerId) -> Option<StoredButton> {
    let mut realm = game.realm_mut();
    let mut newest_first =
        realm.index().buttons_for(Some(player.into())).rev().flat_map(|id| realm.get(id));
    let question = newest_first.find(|button| button.asks.is_some())?.clone();
    drop(newest_first);
    realm.delete(question.id);
    Some(question)
}

pub fn answer(game: &Game, mut question: StoredButton, text: &str) -> Result<()> {
    let asked = question.asks.take().unwrap_or_default();
    let is_paste = game.rules.commands.get(&question.command).is_some_and(|it| it.is_paste(&asked));
    question
        .args
        .set(&asked, Some(Value::text(if is_paste { format!("\n{text}") } else { text.into() })));
    game.step().caller.iter_mut().for_each(|caller| caller.answered = true);
    press(game, Some(question))
}
