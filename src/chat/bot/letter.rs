//! What a chat is to be sent. It is worded only when its turn comes.

use std::sync::Arc;

use crate::message::{
    Attachment, Button, Importance, Mention, Message, Phrase, Question, Text, Translator,
};

/// One call to a platform.
#[derive(Clone, Debug, Default)]
pub struct Letter {
    pub chat: String,
    pub form: Form,
    pub urgency: Urgency,
    pub paragraphs: Vec<Phrase>,
    pub buttons: Vec<Button>,
    /// Set as it is posted.
    pub translator: Translator,
    /// The table that its buttons, or the answer to its question, are for.
    pub table: Arc<str>,
    pub question: Option<Question>,
    pub mention: Option<Mention>,
    pub attachment: Option<Attachment>,
    /// The stored notices that it delivers.
    pub notices: Vec<i64>,
    /// The outbox numbers each letter, so that a second try can be told from a second letter.
    pub serial: u64,
}

/// In the order in which letters go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Somebody is waiting for it.
    #[default]
    Reply,
    Unasked,
    Routine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    #[default]
    New,
    /// Takes the place of this message.
    Edit(i64),
    /// Becomes the chat's board.
    NewBoard,
    /// Takes the place of the chat's board, whichever message that is by then.
    Board,
    /// Comes without a sound. If the last thing in its chat is one like it, it takes that one's place.
    Notice,
    /// Turns the keyboard of a message to a page.
    Page { message: i64, page: usize },
}

impl Form {
    /// A board that is asked for is sent anew, unless it was asked for by a press on the old one.
    pub fn of_board(pressed: Option<i64>, board: Option<i64>) -> Form {
        if pressed.is_some() && pressed == board { Form::Board } else { Form::NewBoard }
    }

    pub fn is_board(self) -> bool {
        matches!(self, Form::Board | Form::NewBoard)
    }

    /// The form that sends a new message where this one would edit an old one.
    pub fn as_new(self) -> Form {
        match self {
            Form::Board | Form::NewBoard => Form::NewBoard,
            Form::Notice => Form::Notice,
            _ => Form::New,
        }
    }
}

impl Letter {
    pub fn of(chat: &str, message: &Message, is_awaited: bool) -> Self {
        let urgency = match message.importance {
            Importance::Routine => Urgency::Routine,
            _ if is_awaited => Urgency::Reply,
            _ => Urgency::Unasked,
        };
        let is_for_a_player = message.table.is_empty() && !message.to.is_empty();
        let is_notice = urgency == Urgency::Routine && is_for_a_player && !is_awaited;
        Letter {
            chat: chat.to_owned(),
            form: if is_notice { Form::Notice } else { Form::New },
            attachment: message.attachment.clone(),
            urgency,
            paragraphs: vec![message.text.clone()],
            buttons: message.buttons.clone(),
            table: message.table.clone(),
            question: message.question,
            mention: message.mention.clone(),
            notices: message.stored.into_iter().collect(),
            ..Letter::default()
        }
    }

    pub fn saying(chat: &str, text: Phrase) -> Self {
        Letter { chat: chat.to_owned(), paragraphs: vec![text], ..Letter::default() }
    }

    pub fn text(&self) -> Text {
        Phrase::list(self.paragraphs.iter().cloned(), "\n\n").word_in(&self.translator)
    }

    pub fn caption(&self, button: &Button) -> String {
        button.caption_in(&self.translator)
    }

    /// Something that an adapter adds to it.
    pub fn word(&self, phrase: Phrase) -> String {
        phrase.word_in(&self.translator).to_string()
    }

    /// Roughly its length, without wording it.
    pub fn bytes(&self) -> usize {
        self.paragraphs.iter().map(|paragraph| paragraph.bytes() + 2).sum()
    }

    /// Whether the next letter can go out as a part of this one.
    pub fn can_take(&self, next: &Letter) -> bool {
        let is_plain =
            |it: &Letter| matches!(it.form, Form::New | Form::Notice) && it.attachment.is_none();
        // Or the next would take its place before it was read.
        let are_notices = [self.form, next.form] == [Form::Notice; 2];
        is_plain(self)
            && is_plain(next)
            && (self.buttons.is_empty() || are_notices)
            && self.translator.language() == next.translator.language()
            && self.question.is_none()
            && self.mention.is_none()
    }

    pub fn take(&mut self, next: Letter) {
        self.paragraphs.extend(next.paragraphs);
        self.notices.extend(next.notices);
        self.urgency = self.urgency.min(next.urgency);
        self.form = if self.form == next.form { self.form } else { Form::New };
        self.mention = next.mention;
        if !next.buttons.is_empty() {
            self.buttons = next.buttons;
        }
        (self.table, self.question) = (next.table, next.question);
    }

    /// A letter for each part of its text. The last has the buttons, and none edits a message.
    pub fn in_parts(self, mut parts: Vec<Text>) -> Vec<Letter> {
        let last = parts.pop().map_or_else(|| Phrase::plain("…"), Phrase::from);
        let form = if parts.is_empty() { self.form } else { self.form.as_new() };
        let (chat, urgency) = (&self.chat, self.urgency);
        let earlier = |part: Text| Letter { urgency, ..Letter::saying(chat, part.into()) };
        let mut letters: Vec<Letter> = parts.into_iter().map(earlier).collect();
        letters.push(Letter { paragraphs: vec![last], form, ..self });
        letters
    }

    /// Adds it to a list, as a part of the last letter if that can take it.
    pub fn join(self, letters: &mut Vec<Letter>) {
        match letters.last_mut() {
            Some(last) if last.can_take(&self) => last.take(self),
            _ => letters.push(self),
        }
    }
}
