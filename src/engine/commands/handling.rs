//! A command of the protocol, from its sender to its outcome.

use super::gate::Objection;
use super::miss::unclear;
use super::running::Supplied;
use super::{gate, presses, reach, running, snippets, verbs};
use crate::engine::mechanics::{buttons, digests, languages, messages, players};
use crate::engine::state::{Caller, Checkpoint, Error, Game, Result};
use crate::message::{Phrase, phrase, words};
use crate::protocol::{Command, Event, Outcome, Refusal, Reply, Request, Sender};
use crate::rules::{CommandDef, Hindrance, Who};
use crate::world::{CharacterId, Data, PlayerId, StoredButton, Value};

pub fn handle(game: &Game, request: &Request<Command>) -> Result<()> {
    let Request { sender, body: command, .. } = request;
    if matches!(command, Command::ReadDigests) {
        let listener = game.realm().index().player(&sender.user);
        return listener.map_or(Ok(()), |listener| digests::tell(game, listener));
    }
    if is_stray_press(game, request) {
        game.step().outcome =
            Outcome::refusing(request, Refusal::Forbidden, Objection::Stale.phrase(game)?);
        return Ok(());
    }
    let player = players::enrol(game, sender, || PlayerId(game.step().counters.next_id()))?;
    set_caller(game, player, sender, command.is_press())?;
    let is_move = !matches!(command, Command::OpenTable | Command::ForceRolls(_) | Command::Lua(_));
    let question = is_move.then(|| presses::take_question(game, player)).flatten();
    game.realm_mut().settle();

    let start = game.checkpoint();
    game.step().typed_length = command.typed_length();
    let result = running::check_length(command.typed_length(), true)
        .and_then(|()| perform(game, command, question.clone()));
    if take_back_for_a_retry(game, start) {
        question.into_iter().for_each(|question| game.realm_mut().put(question));
        return Ok(());
    }
    let Err(error) = result else {
        publish(game);
        return Ok(());
    };
    game.roll_back(start);
    // The ban is the reason, whatever else is wrong with the line.
    let is_barred = game.command().is_none_or(|it| it.is_hindered_by(Hindrance::Banned));
    let error = gate::ban(game).filter(|_| is_barred).map_or(error, |ban| ban.refusal(game));
    // A wrong answer leaves its question standing, unless another takes its place.
    let was_answer = match command {
        Command::Line(line) => command_in(line.trim()).is_none(),
        other => matches!(other, Command::Answer(_)),
    };
    let asks_nothing = error.refusal().is_some_and(|refused| refused.content.buttons.is_empty());
    if let Some(question) = question.filter(|_| was_answer && asks_nothing) {
        game.realm_mut().put(question);
    }
    refuse(game, error)
}

/// Returns whether the host has something to fetch first.
pub fn take_back_for_a_retry(game: &Game, start: Checkpoint) -> bool {
    let Some(wanted) = game.step().wanted.take() else { return false };
    game.roll_back(start);
    game.step().outcome = Outcome { result: Ok(Reply::Wants(wanted)), ..Outcome::default() };
    true
}

/// A press can name any table, so it takes a real token to make a stranger a player there.
fn is_stray_press(game: &Game, request: &Request<Command>) -> bool {
    let (Command::Press(tokens), realm) = (&request.body, game.realm()) else { return false };
    game.policy.has_group_chat()
        && realm.index().player(&request.sender.user).is_none()
        && tokens.iter().all(|token| buttons::by_token(&realm, token).is_none())
}

pub fn set_caller(game: &Game, player: PlayerId, sender: &Sender, pressed: bool) -> Result<()> {
    let (is_admin, is_gm) = (sender.is_admin, sender.is_admin || game.fetch(player)?.is_gm);
    let is_moderator =
        is_admin || game.accounts().find(&sender.user, |it| it.is_moderator) == Some(true);
    let address = game.step().asker.clone();
    let languages = languages::of_user(game, address.as_ref().unwrap_or(&sender.user));
    game.step().languages = languages;
    game.step().caller = Some(Caller {
        player,
        is_admin,
        is_gm,
        is_moderator,
        pressed,
        answered: false,
        command: None,
        targets_left: None,
    });
    Ok(())
}

/// Tells the caller why nothing was done. An error that is no refusal comes back, to be reported.
pub fn refuse(game: &Game, error: Error) -> Result<()> {
    let refused = error.refusal().cloned();
    game.step().outcome.result =
        Err(refused.as_ref().map_or(Refusal::Fault, |refused| refused.why));
    match refused {
        Some(refused) => messages::reply_privately(game, *refused.content),
        None => {
            messages::reply_privately(game, phrase!("That failed, and nothing was changed.").into())
                .and(Err(error))
        }
    }
}

fn perform(game: &Game, command: &Command, question: Option<StoredButton>) -> Result<()> {
    let player = game.caller()?.player;
    match command {
        Command::Line(line) => handle_line(game, line.trim(), question),
        Command::Answer(text) => {
            question.map_or(Ok(()), |question| presses::answer(game, question, text.trim()))
        }
        Command::Call { verb, arguments } => call_by_name(game, verb, arguments, None),
        Command::CallOn { character, verb, arguments } => {
            call_by_name(game, verb, arguments, Some(*character))
        }
        Command::Press(tokens) => presses::press_many(game, tokens),
        Command::PressLabel(label) => {
            presses::press(game, Some(presses::button_by_label(game, player, label)?))
        }
        Command::Lua(snippet) => {
            let reply = snippets::evaluate(game, snippet)?;
            game.step().outcome.result = Ok(reply);
            running::conclude(game, "lua")
        }
        Command::ReadDigests => Ok(()),
        Command::OpenTable => players::appoint_first_gm(game, player),
        Command::ForceRolls(faces) => {
            game.realm_mut().edit_header(|header| header.dice.forced = faces.as_slice().into());
            Ok(())
        }
    }
}

/// What a command that has succeeded brings about besides its own messages.
fn publish(game: &Game) {
    let erased = std::mem::take(&mut game.step().to_erase);
    erased.into_iter().for_each(|user| game.emit(Event::Erased(user)));
    let wants_board = {
        let step = game.step();
        step.has_changed_table && step.watched.boards
    };
    if wants_board && let Some(draft) = running::board(game) {
        // The command's own buttons are the older, and its messages come first.
        messages::post_drafts(game);
        let buttons = buttons::store(game, &draft.content.buttons, buttons::Owner::Table);
        game.emit(Event::Board(messages::addressed(game, &draft, &draft.to, buttons)));
    }
}

fn handle_line(game: &Game, line: &str, question: Option<StoredButton>) -> Result<()> {
    if let Some(line) = command_in(line) {
        let (verb, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        return running::run(game, verbs::find(game, verb)?, Supplied::Typed(rest));
    }
    if let Some(question) = question {
        return presses::answer(game, question, line);
    }
    // Somebody who is not playing has more likely left out the slash.
    let can_speak =
        |command: &&CommandDef| command.who != Who::Characters || reach::actor(game).is_some();
    match game.rules.commands.values().rfind(|command| command.plain_text).filter(can_speak) {
        Some(command) => running::run(game, command, Supplied::Typed(line)),
        None => Err(unclear(phrase!("A command starts with a slash. /help lists them."))),
    }
}

/// A platform has one form for a verb that worlds declare differently, so it may send arguments
/// that this world's command lacks.
fn call_by_name(
    game: &Game,
    verb: &str,
    arguments: &[(String, String)],
    on: Option<CharacterId>,
) -> Result<()> {
    let (command, mut given) = (verbs::find(game, verb)?, Data::default());
    if let Some((character, argument)) = on.zip(command.subject()) {
        given.set(&argument.name, Some(Value::handle(character)));
    }
    for (name, text) in arguments.iter().filter(|(_, text)| !text.trim().is_empty()) {
        if !command.args.iter().any(|argument| argument.name == *name) {
            let (name, usage) = (words::quote(name), command.usage());
            return Err(unclear(phrase!(
                "Here, {command} takes no {name}. Use {usage}",
                command = Phrase::verb(verb),
                name,
                usage
            )));
        }
        given.set(name, Some(Value::text(text.trim())));
    }
    running::run(game, command, Supplied::Stored(given))
}

/// What follows the slash, which some keyboards type full-width.
fn command_in(line: &str) -> Option<&str> {
    line.strip_prefix(['/', '／']).map(str::trim_start)
}
