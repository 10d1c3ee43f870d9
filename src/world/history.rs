//! What has happened to characters, and what staff have done. Only the database holds it.

use std::sync::Arc;

use super::calendar::Date;
use super::ids::CharacterId;
use super::row::rows;
use crate::message::{Phrase, UserId};

rows! {
    #[derive(Default)]
    pub struct HistoryEntry {
        /// The store gives it. Later ones are higher.
        pub id: i64,
        pub date: Date,
        pub kind: Arc<str>,
        /// Whether it can be looked up by its kind, as those of staff, of scripts and of players' deaths can.
        pub is_listed: bool,
        /// Whether it is for staff alone.
        pub is_secret: bool,
        /// Whom it is about. It is erased with that user.
        pub user: Option<UserId> as "user_id",
        pub character: Option<CharacterId> as "character_id",
        pub name: Option<Arc<str>>,
        /// An effect, an item, a place, a verb or a cause.
        pub what: Option<Phrase>,
        pub count: Option<i64>,
        /// Who else had a part in it. These three are cleared when that user is erased.
        pub by_user: Option<UserId>,
        pub by_name: Option<Arc<str>>,
        pub words: Option<Phrase>,
        /// Ticks have no entries. They account for any difference from the `hp` of the entry before.
        pub hp_before: Option<i64>,
        pub hp: Option<i64>,
        /// The effects that were ticking until then.
        pub ticking: Option<Phrase>,
    }
}

impl HistoryEntry {
    pub const STAFF: &str = "staff";
    pub const DIED: &str = "died";

    /// Where no player had a part, it is a creature or a staff command.
    pub fn by(&self) -> Option<Phrase> {
        let name = self.by_name.clone()?;
        Some(match (&self.by_user, name.strip_prefix('/')) {
            (Some(_), _) => name.into(),
            (None, Some(verb)) => Phrase::verb(verb),
            (None, None) => Phrase::term(name),
        })
    }

    /// What ticks did between the entry before, which left this HP, and this one.
    pub fn ticks_since(&self, last_hp: i64) -> Option<HistoryEntry> {
        let HistoryEntry { id, date, user, character, name, ticking, hp_before, .. } = self.clone();
        (hp_before? != last_hp).then(|| HistoryEntry {
            kind: "ticks".into(),
            what: ticking,
            hp_before: Some(last_hp),
            hp: hp_before,
            ..HistoryEntry { id, date, user, character, name, ..HistoryEntry::default() }
        })
    }
}

/// Which entries are wanted, newest first.
#[derive(Clone, Debug, PartialEq)]
pub struct HistoryFilter {
    pub about: HistorySubject,
    /// Only those with a lower id.
    pub before: Option<i64>,
    pub limit: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HistorySubject {
    /// In one world: all the lives of a user, or just one. None stands for no player.
    Lives(Option<UserId>, Option<CharacterId>),
    /// The listed entries of this kind in one world, or for `STAFF` in all.
    Kind(Arc<str>),
}
