//! Messages between the script that writes them and the end of their step.

use crate::message::{Attachment, Importance, Phrase, Select, UserId, phrase};
use crate::world::{CharacterId, Data, DefId, PlaceId, PlayerId};

/// A phrase, and how much of it is for those who are no GMs. Every secret is kept through this.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub whole: Phrase,
    pub open: Open,
}

#[derive(Clone, Debug, Default)]
pub enum Open {
    #[default]
    Same,
    /// Everyone is told `open`, and GMs are told `aside` as well.
    Instead {
        open: Phrase,
        aside: Phrase,
    },
    Nothing,
}

impl From<Phrase> for Statement {
    fn from(whole: Phrase) -> Self {
        Statement { whole, open: Open::Same }
    }
}

impl Statement {
    pub fn secret(whole: Phrase, open: Option<Phrase>) -> Self {
        let open = open.map_or(Open::Nothing, |open| Open::Instead { open, aside: whole.clone() });
        Statement { whole, open }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.open, Open::Same)
    }

    pub fn keep_for_gms(&mut self) {
        self.open = Open::Nothing;
    }

    pub fn for_reader(&self, is_gm: bool) -> Option<&Phrase> {
        match &self.open {
            Open::Instead { open, .. } if !is_gm => Some(open),
            Open::Nothing if !is_gm => None,
            _ => Some(&self.whole),
        }
    }

    /// What GMs are told beyond what everyone is.
    fn aside(&self) -> Option<&Phrase> {
        match &self.open {
            Open::Same => None,
            Open::Instead { aside, .. } => Some(aside),
            Open::Nothing => Some(&self.whole),
        }
    }

    /// One statement made of several. A part that players may not hear keeps all of it from them.
    pub fn combine(parts: &[Statement], make: impl Fn(Vec<Phrase>) -> Phrase) -> Self {
        let version = |of: fn(&Statement) -> Option<&Phrase>| {
            let phrases = parts.iter().map(|part| of(part).unwrap_or(&part.whole).clone());
            make(phrases.collect()).bounded()
        };
        let open = if parts.iter().all(Statement::is_open) {
            Open::Same
        } else if parts.iter().any(|part| matches!(part.open, Open::Nothing)) {
            Open::Nothing
        } else {
            let open = version(|part| part.for_reader(false));
            Open::Instead { open, aside: version(Statement::aside) }
        };
        Statement { whole: version(|_| None), open }
    }

    /// Lines that keep their secrets one by one. Each reader gets at most `most` of them.
    pub fn report(lines: &[Statement], most: usize, unlisted: usize) -> Self {
        let version = |of: fn(&Statement) -> Option<&Phrase>| {
            let mut told = lines.iter().filter_map(of);
            let mut shown: Vec<Phrase> = told.by_ref().take(most).cloned().collect();
            let more = told.count() + if shown.is_empty() { 0 } else { unlisted };
            shown.extend((more > 0).then(|| phrase!("…and {more} more", more)));
            (!shown.is_empty()).then(|| Phrase::lines(shown).bounded())
        };
        let open = match (version(|line| line.for_reader(false)), version(Statement::aside)) {
            (_, None) => Open::Same,
            (Some(open), Some(aside)) => Open::Instead { open, aside },
            (None, Some(_)) => Open::Nothing,
        };
        Statement { whole: version(|line| Some(&line.whole)).unwrap_or_default(), open }
    }

    /// Roughly the length of its longest version.
    pub fn bytes(&self) -> usize {
        let versions = self.aside().into_iter().chain(self.for_reader(false));
        versions.map(Phrase::bytes).fold(self.whole.bytes(), usize::max)
    }
}

#[derive(Clone, Debug)]
pub struct ButtonDraft {
    pub label: Phrase,
    pub command: DefId,
    pub args: Data,
    /// Makes it a question rather than a button: the argument that the answer fills.
    pub asks: Option<std::sync::Arc<str>>,
    pub select: Option<Select>,
}

/// A message without its audience.
#[derive(Clone, Debug, Default)]
pub struct Content {
    pub statement: Statement,
    pub buttons: Vec<ButtonDraft>,
    pub mention: Option<PlayerId>,
    pub is_board: bool,
    pub announced: Option<Announcement>,
    /// Puts it at this one of its step's marks.
    pub at: Option<usize>,
    /// Users whom it goes to as well, and who are no players here.
    pub strangers: Vec<UserId>,
    pub attachment: Option<Attachment>,
}

/// How a message is for a whole place of a shared world.
#[derive(Clone, Debug)]
pub struct Announcement {
    pub place: PlaceId,
    /// Whether the place's channel may show it.
    pub is_public: bool,
    /// Whether a crowd is told it, however much is said afterwards.
    pub is_pinned: bool,
    /// For a crowd, whom a draft does not list: the characters who are left out.
    pub to_crowd_except: Option<Vec<CharacterId>>,
}

impl From<Phrase> for Content {
    fn from(phrase: Phrase) -> Self {
        Content { statement: phrase.into(), ..Content::default() }
    }
}

pub struct Draft {
    pub to: Vec<PlayerId>,
    /// False when the whole table may see it.
    pub private: bool,
    pub importance: Importance,
    pub content: Content,
}
