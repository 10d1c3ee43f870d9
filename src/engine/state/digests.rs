//! What ticks have done to characters, until whoever listens is told.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::limits;
use crate::world::{CharacterId, DefId, EffectId, Improvised, Moment, PlayerId};

/// What one kind of effect has done to a character's HP.
#[derive(Clone)]
pub struct DigestLine {
    pub def: DefId,
    pub improvised: Option<Arc<Improvised>>,
    pub is_secret: bool,
    pub hp: i64,
    /// How many instances had a part in it, and the last of them.
    pub stacks: usize,
    pub last: EffectId,
}

impl DigestLine {
    pub fn own_name(&self) -> Option<&str> {
        self.improvised.as_ref()?.name.as_deref()
    }

    fn is_same_kind(&self, other: &DigestLine) -> bool {
        self.def == other.def
            && self.own_name() == other.own_name()
            && self.is_secret == other.is_secret
    }
}

/// One character's tick that is under way, with a line for each hit so far.
pub struct Digest {
    pub character: CharacterId,
    pub hits: Vec<DigestLine>,
}

impl Digest {
    /// A line for each kind of effect.
    pub fn into_lines(self) -> Vec<DigestLine> {
        let (mut lines, mut next) = (self.hits, 1);
        while next < lines.len() {
            let Some(twin) = lines[..next].iter().position(|own| own.is_same_kind(&lines[next]))
            else {
                next += 1;
                continue;
            };
            let (hit, line) = (lines.remove(next), &mut lines[twin]);
            line.hp = line.hp.saturating_add(hit.hp);
            line.stacks += usize::from(std::mem::replace(&mut line.last, hit.last) != hit.last);
        }
        lines
    }
}

/// Adds a later tick's lines to an earlier one's.
pub fn merge(lines: &mut Vec<DigestLine>, later: Vec<DigestLine>) {
    for later in later {
        match lines.iter_mut().find(|line| line.is_same_kind(&later)) {
            Some(line) => *line = DigestLine { hp: line.hp.saturating_add(later.hp), ..later },
            None => lines.push(later),
        }
    }
}

/// The digests that wait for one listener.
#[derive(Default)]
pub struct Unread {
    /// In the order of their ids.
    pub characters: Vec<(CharacterId, Vec<DigestLine>)>,
    /// How many there was no room for.
    pub omitted: usize,
}

impl Unread {
    fn position(&self, character: CharacterId) -> Result<usize, usize> {
        self.characters.binary_search_by_key(&character, |(id, _)| *id)
    }
}

/// None of this is stored: a digest is routine, and the next tick brings another.
#[derive(Default)]
pub struct Digests {
    unread: FxHashMap<PlayerId, Unread>,
    /// How many digests each keeper has been told at one moment.
    told: (Moment, FxHashMap<PlayerId, usize>),
}

impl Digests {
    pub fn keep(&mut self, listener: PlayerId, character: CharacterId, lines: Vec<DigestLine>) {
        let unread = self.unread.entry(listener).or_default();
        match unread.position(character) {
            Ok(at) => merge(&mut unread.characters[at].1, lines),
            Err(_) if unread.characters.len() >= limits::NOTICES_PER_AUDIENCE => {
                unread.omitted += 1;
            }
            Err(at) => {
                // Nearly every listener has one character.
                unread.characters.reserve_exact(1);
                unread.characters.insert(at, (character, lines));
            }
        }
    }

    pub fn take_all(&mut self, listener: PlayerId) -> Unread {
        let unread = self.unread.remove(&listener).unwrap_or_default();
        if self.unread.len() < self.unread.capacity() / 8 {
            self.unread.shrink_to_fit();
        }
        unread
    }

    pub fn take(&mut self, listener: PlayerId, character: CharacterId) -> Vec<DigestLine> {
        let waiting = self.unread.get_mut(&listener).and_then(|unread| {
            let at = unread.position(character).ok()?;
            Some(unread.characters.remove(at).1)
        });
        waiting.unwrap_or_default()
    }

    pub fn told_at(&mut self, now: Moment, keeper: PlayerId) -> &mut usize {
        if self.told.0 != now {
            self.told = (now, FxHashMap::default());
        }
        self.told.1.entry(keeper).or_default()
    }
}
