//! What holds for a user in every world, and outlasts their characters: sanctions, a moderator's
//! role, whom they hear, their language, and a second address.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::calendar::Date;
use super::time::Millis;
use crate::limits;
use crate::message::{Importance, Language, Message, Preference, UserId};

/// Without the characters that are taken for one another.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: u32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sanction {
    /// None for good.
    pub ends: Option<Date>,
    pub reason: Option<String>,
}

/// Two addresses of one person. In a shared world, both play as the owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub owner: UserId,
    pub guest: UserId,
    /// The one that was used last, and so gets what is unasked.
    pub listener: UserId,
}

/// Both addresses of a pairing have the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    pub ban: Option<Sanction>,
    pub mute: Option<Sanction>,
    pub is_moderator: bool,
    pub is_silent: bool,
    pub ignores: BTreeSet<UserId>,
    pub pairing: Option<Pairing>,
    #[serde(skip_serializing_if = "Preference::is_unknown")]
    pub language: Preference,
}

impl Account {
    /// Whether the user is to get a message that they have not asked for.
    pub fn hears(&self, message: &Message) -> bool {
        !self.is_silent
            && (self.ban.is_none() || message.importance == Importance::Important)
            && message.speaker.as_ref().is_none_or(|speaker| !self.ignores.contains(speaker))
    }

    /// A ban suspends the role.
    pub fn may_moderate(&self) -> bool {
        self.is_moderator && self.ban.is_none()
    }

    fn next_end(&self) -> Option<Date> {
        self.ban.iter().chain(&self.mute).filter_map(|sanction| sanction.ends).min()
    }
}

#[derive(Clone, Debug)]
pub enum Amendment {
    Ban(Option<Sanction>),
    Mute(Option<Sanction>),
    Moderator(bool),
    Silent(bool),
    Language(Option<Language>),
    Ignore(UserId, bool),
    /// Takes this address as the guest.
    Pair(UserId),
    Unpair,
    /// The address has just been used.
    Listen,
    /// Leaves only the sanctions.
    Erase,
}

#[derive(Default)]
struct Registry {
    /// Only those that differ from the default.
    by_user: FxHashMap<UserId, Account>,
    /// Apart from the rest, since most users may have one, and few have anything else.
    languages: FxHashMap<UserId, Preference>,
    /// Those whose platform has reported a language that is not stored yet.
    newly_reported: FxHashSet<UserId>,
    admins: Vec<UserId>,
    /// The sanctions that will end.
    endings: BTreeSet<(Date, UserId)>,
    /// Each user's code for pairing, and when it lapses. None is stored.
    codes: BTreeMap<UserId, (String, Date)>,
    /// A world's own dice would not do for codes, since players see what they show.
    secret: RandomState,
    codes_made: u64,
}

/// All of a host's worlds share one.
#[derive(Clone, Default)]
pub struct Accounts(Arc<RwLock<Registry>>);

impl Accounts {
    pub fn new(stored: Vec<(UserId, Account)>, admins: Vec<UserId>) -> Self {
        let mut registry = Registry { admins, ..Registry::default() };
        stored.into_iter().for_each(|(user, account)| registry.put(user, account));
        Accounts(Arc::new(registry.into()))
    }

    fn read(&self) -> RwLockReadGuard<'_, Registry> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Registry> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.read().by_user.is_empty()
    }

    /// None for a user whose account is the default, but for its language, which this does not see.
    pub fn find<T>(&self, user: &str, read: impl FnOnce(&Account) -> T) -> Option<T> {
        self.read().by_user.get(user).map(read)
    }

    pub fn of(&self, user: &str) -> Account {
        self.read().of(user)
    }

    pub fn language(&self, user: &str) -> Preference {
        self.read().languages.get(user).cloned().unwrap_or_default()
    }

    /// It holds at once, and is stored with the user's next command.
    pub fn report_language(&self, user: &UserId, reported: Option<Language>) {
        if self.language(user).reported != reported {
            let mut registry = self.write();
            let mut account = registry.of(user);
            account.language.reported = reported;
            registry.put(user.clone(), account);
            registry.newly_reported.insert(user.clone());
        }
    }

    /// Whether a report has yet to be stored, which the caller then sees to.
    pub fn take_report(&self, user: &UserId) -> bool {
        let is_new = self.read().newly_reported.contains(user);
        is_new && self.write().newly_reported.remove(user)
    }

    /// The users whose accounts pass a test, in order, and of a pairing only its owner.
    pub fn users(&self, test: impl Fn(&Account) -> bool) -> Vec<UserId> {
        let registry = self.read();
        let found = registry.by_user.iter().filter(|(_, account)| test(account));
        Vec::from_iter(BTreeSet::from_iter(found.map(|(user, _)| registry.owner(user))))
    }

    /// Whom an address plays as in a shared world.
    pub fn owner(&self, user: &UserId) -> UserId {
        self.read().owner(user)
    }

    /// One, or the two of a pairing.
    pub fn addresses(&self, user: &UserId) -> Vec<UserId> {
        self.read().addresses(user)
    }

    pub fn is_admin(&self, user: &UserId) -> bool {
        let registry = self.read();
        registry.addresses(user).iter().any(|address| registry.admins.contains(address))
    }

    /// Admins and moderators, each once.
    pub fn staff(&self) -> Vec<UserId> {
        let mut staff = BTreeSet::from_iter(self.users(|account| account.is_moderator));
        let registry = self.read();
        staff.extend(registry.admins.iter().map(|admin| registry.owner(admin)));
        Vec::from_iter(staff)
    }

    /// Whether a message to a crowd is for this address, which is in it.
    pub fn is_in_audience(&self, address: &UserId, message: &Message) -> bool {
        let includes = |user| message.crowd.as_ref().is_none_or(|crowd| crowd.includes(user));
        match self.read().by_user.get(address) {
            Some(account @ Account { pairing: Some(Pairing { owner, listener, .. }), .. }) => {
                listener == address && includes(owner) && account.hears(message)
            }
            account => includes(address) && account.is_none_or(|own| own.hears(message)),
        }
    }

    /// Returns the addresses that it bears on.
    pub fn amend(&self, user: &UserId, amendment: Amendment) -> Vec<UserId> {
        let mut registry = self.write();
        let mut account = registry.of(user);
        let mut addresses = registry.addresses(user);
        match amendment {
            Amendment::Ban(ban) => account.ban = ban,
            Amendment::Mute(mute) => account.mute = mute,
            Amendment::Moderator(is_moderator) => account.is_moderator = is_moderator,
            Amendment::Silent(is_silent) => account.is_silent = is_silent,
            Amendment::Language(chosen) => account.language.chosen = chosen,
            Amendment::Ignore(other, true) => _ = account.ignores.insert(other),
            Amendment::Ignore(other, false) => _ = account.ignores.remove(&other),
            Amendment::Pair(guest) => {
                let theirs = registry.of(&guest);
                account.ignores.extend(theirs.ignores);
                account.language.chosen = account.language.chosen.or(theirs.language.chosen);
                let (owner, listener) = (user.clone(), guest.clone());
                account.pairing = Some(Pairing { owner, guest: guest.clone(), listener });
                registry.codes.remove(user);
                addresses.push(guest);
            }
            Amendment::Unpair => account.pairing = None,
            Amendment::Listen => {
                account.pairing.iter_mut().for_each(|own| own.listener = user.clone());
            }
            Amendment::Erase => {
                account = Account { ban: account.ban, mute: account.mute, ..Account::default() };
                registry.codes.remove(user);
            }
        }
        for (position, address) in addresses.iter().enumerate() {
            // Or a moderator could make others by pairing with them for a moment.
            let keeps_role = position == 0 || account.pairing.is_some();
            let is_moderator = account.is_moderator && keeps_role;
            registry.put(address.clone(), Account { is_moderator, ..account.clone() });
        }
        addresses
    }

    /// Lifts the sanctions that have run out, and returns whose they were.
    pub fn expire(&self, now: Date) -> Vec<UserId> {
        let is_over = |end: Date| end <= now;
        if !self.read().endings.first().is_some_and(|(end, _)| is_over(*end)) {
            return Vec::new();
        }
        let mut registry = self.write();
        let ended = registry.endings.iter().take_while(|(end, _)| is_over(*end));
        let users: Vec<UserId> = ended.map(|(_, user)| user.clone()).collect();
        for user in &users {
            let mut account = registry.of(user);
            for sanction in [&mut account.ban, &mut account.mute] {
                sanction.take_if(|own| own.ends.is_some_and(is_over));
            }
            registry.put(user.clone(), account);
        }
        users
    }

    /// A code with which another address can pair with this one. It voids the last.
    pub fn new_code(&self, user: &UserId, now: Date) -> String {
        let mut registry = self.write();
        registry.codes_made += 1;
        let (bits, base) = (registry.secret.hash_one(registry.codes_made), CODE_ALPHABET.len());
        let digit = |place| CODE_ALPHABET[bits as usize / base.pow(place) % base] as char;
        let code: String = (0..CODE_LENGTH).map(digit).collect();
        let lapses = now + Millis::MINUTE.times(limits::LINK_CODE_MINUTES);
        registry.codes.retain(|_, (_, lapses)| *lapses > now);
        registry.codes.insert(user.clone(), (code.clone(), lapses));
        code
    }

    pub fn owner_of_code(&self, code: &str, now: Date) -> Option<UserId> {
        let fits = |(own, lapses): &(String, Date)| own.eq_ignore_ascii_case(code) && *lapses > now;
        self.read().codes.iter().find(|(_, offer)| fits(offer)).map(|(user, _)| user.clone())
    }
}

impl Registry {
    fn of(&self, user: &str) -> Account {
        let language = self.languages.get(user).cloned().unwrap_or_default();
        Account { language, ..self.by_user.get(user).cloned().unwrap_or_default() }
    }

    fn pairing(&self, user: &str) -> Option<&Pairing> {
        self.by_user.get(user)?.pairing.as_ref()
    }

    fn owner(&self, user: &UserId) -> UserId {
        self.pairing(user).map_or(user, |pairing| &pairing.owner).clone()
    }

    fn addresses(&self, user: &UserId) -> Vec<UserId> {
        self.pairing(user)
            .map_or_else(|| vec![user.clone()], |own| vec![own.owner.clone(), own.guest.clone()])
    }

    fn put(&mut self, user: UserId, mut account: Account) {
        match std::mem::take(&mut account.language) {
            language if language.is_unknown() => self.languages.remove(&user),
            language => self.languages.insert(user.clone(), language),
        };
        if let Some(end) = self.by_user.remove(&user).and_then(|old| old.next_end()) {
            self.endings.remove(&(end, user.clone()));
        }
        if account != Account::default() {
            self.endings.extend(account.next_end().map(|end| (end, user.clone())));
            self.by_user.insert(user, account);
        }
    }
}
