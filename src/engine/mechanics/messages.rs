//! Who is told what. Secrets are parted from the rest here, and nowhere else.

use itertools::Itertools;

use super::announcements::Poster;
use super::buttons::Owner;
use super::{accounts, buttons, languages, players};
use crate::engine::state::{
    ButtonDraft, Caller, Content, Draft, Game, Open, Result, Statement, misuse,
};
use crate::limits;
use crate::message::{Button, Importance, Mention, Message, Question, UserId, phrase};
use crate::protocol::{Event, Note};
use crate::rules::CommandDef;
use crate::world::{CharacterId, PlayerId};

pub fn send(game: &Game, mut draft: Draft) -> Result<()> {
    let for_gms = |draft: &Draft, content: Content| Draft {
        to: draft.to.iter().copied().filter(|&player| players::is_gm(game, player)).collect(),
        private: true,
        importance: draft.importance,
        content: Content { announced: None, strangers: Vec::new(), ..content },
    };
    match draft.content.statement.open.clone() {
        Open::Same => queue(game, draft),
        Open::Nothing => queue(game, for_gms(&draft, draft.content.clone())),
        Open::Instead { open, aside } => {
            let statement = Statement::secret(aside, None);
            let aside =
                for_gms(&draft, Content { statement, at: draft.content.at, ..Content::default() });
            draft.content.statement = open.into();
            queue(game, draft).and_then(|()| queue(game, aside))
        }
    }
}

fn queue(game: &Game, draft: Draft) -> Result<()> {
    let buttons: usize =
        draft.content.buttons.iter().map(|button| 128 + button.args.weight()).sum();
    let copies = if buttons == 0 || draft.content.announced.is_some() { 1 } else { draft.to.len() };
    let mut step = game.step();
    step.output_bytes +=
        128 + draft.to.len() * 8 + (draft.content.statement.bytes() + buttons) * copies;
    if step.output_bytes > limits::STEP_OUTPUT_BYTES {
        return Err(misuse(format!(
            "one step sends at most {} MiB",
            limits::STEP_OUTPUT_BYTES >> 20
        )));
    }
    if !draft.to.is_empty()
        || !draft.content.strangers.is_empty()
        || draft.content.announced.is_some()
    {
        step.drafts.push(draft);
    }
    Ok(())
}

/// To a user who may be no player here, and then gets no buttons.
pub fn tell_user(
    game: &Game,
    user: &UserId,
    content: Content,
    importance: Importance,
) -> Result<()> {
    let (to, content) = match accounts::player_of(game, user) {
        Some(player) => (vec![player], content),
        None => {
            let strangers = vec![accounts::user_here(game, user)];
            (Vec::new(), Content { buttons: Vec::new(), strangers, ..content })
        }
    };
    send(game, Draft { to, private: true, importance, content })
}

pub fn mark(game: &Game) -> usize {
    let step = &mut *game.step();
    step.marks.push(step.drafts.len());
    step.marks.len() - 1
}

pub fn drop_replies(game: &Game) {
    let step = &mut *game.step();
    let is_kept = |draft: &Draft| draft.importance != Importance::Reply;
    for mark in &mut step.marks {
        *mark = step.drafts.iter().take(*mark).filter(|draft| is_kept(draft)).count();
    }
    step.drafts.retain(is_kept);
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
    let mut drafts = std::mem::take(&mut game.step().drafts);
    let marks = std::mem::take(&mut game.step().marks);
    if !marks.is_empty() {
        let rank = |(own, draft): &(usize, Draft)| {
            let marked = draft.content.at.and_then(|at| Some((*marks.get(at)?, at)));
            marked.unwrap_or((*own, usize::MAX))
        };
        drafts = drafts.into_iter().enumerate().sorted_by_key(rank).map(|(_, it)| it).collect();
    }
    let mut announcements = Poster::of(&drafts);
    for draft in &drafts {
        let post = |to: &[PlayerId], owner| {
            let buttons = buttons::store(game, &draft.content.buttons, owner);
            game.emit(addressed(game, draft, to, buttons).into());
        };
        if let Some(announced) = &draft.content.announced {
            announcements.post(game, draft, announced, addressed(game, draft, &draft.to, vec![]));
        } else if draft.content.buttons.is_empty() || !draft.private {
            post(&draft.to, Owner::Table);
        } else {
            draft.to.iter().for_each(|&player| post(&[player], Owner::Player(player)));
        }
    }
    let (realm, step) = (game.realm(), &mut *game.step());
    if !step.readers.is_empty() {
        let readers = step.readers.drain(..).flat_map(|id| realm.get(id));
        step.outcome.events.push(Event::Digests(readers.map(|own| own.user.clone()).collect()));
    }
    if step.omitted > 0 {
        step.outcome.events.push(Event::Note(Note::Omitted(std::mem::take(&mut step.omitted))));
    }
    step.outcome.events.drop_excess_notices();
}

pub fn addressed(game: &Game, draft: &Draft, to: &[PlayerId], buttons: Vec<Button>) -> Message {
    let (realm, content) = (game.realm(), &draft.content);
    let mention = content.mention.and_then(|player| realm.get(player));
    let players = to.iter().flat_map(|&id| realm.get(id)).map(|player| &player.user);
    let is_speech = game.command().is_some_and(CommandDef::is_speech);
    let is_refused = game.step().outcome.is_refused();
    let is_fighting = |own: Caller| game.policy.circumstances(&realm, Some(own.player)).1.is_some();
    Message {
        to: players.chain(&content.strangers).cloned().collect(),
        speaker: is_speech.then(|| accounts::caller(game).ok()).flatten(),
        attachment: content.attachment.clone(),
        is_alert: is_refused && game.caller().is_ok_and(is_fighting),
        table: realm.header().table.clone(),
        language: languages::of_table(game),
        place: None,
        crowd: None,
        question: content.buttons.iter().find_map(|button| question_of(game, button)),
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

fn question_of(game: &Game, button: &ButtonDraft) -> Option<Question> {
    let (asked, command) = (button.asks.as_deref()?, game.rules.commands.get(&button.command)?);
    Some(if command.is_paste(asked) { Question::Paste } else { Question::Line })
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
