//! Keeps one guild's channels, and who can see them, as the committed state wants them.
//!
//! It works from what Discord says is there, not from what it remembers having done, so a failed
//! call, a crash or a meddling hand all end the same way.

use std::collections::BTreeMap;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ChannelId, ChannelType, GuildId, Permissions, TargetId, UserId};
use serenity::http::{LightMethod, Route};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, timeout_at};

use super::rest::{Failure, MISSING_ACCESS, Rest, UNKNOWN_CHANNEL};
use crate::host::Outage;
use crate::message::{PlaceKey, words};
use crate::protocol::PlaceEntry;

/// The purpose of the channel that is open to everyone. A place's channel has the place's key.
pub const LOBBY: &str = "#lobby";
/// What the purpose of a category starts with.
pub const CATEGORY: &str = "#category";
const CATEGORY_SIZE: usize = 50;
const SURVEY_EVERY: Duration = Duration::from_mins(10);
/// Each try without a permission counts towards Discord's ban on refused requests.
const RETRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_max_delay(Duration::from_mins(2)).without_max_times();

const VISITOR: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::READ_MESSAGE_HISTORY);
const BOT: Permissions = VISITOR.union(Permissions::EMBED_LINKS);
const ROLE: u8 = 0;
const MEMBER: u8 = 1;
/// An unknown member, overwrite or user.
const GONE: [u64; 3] = [10007, 10009, 10013];
const UNKNOWN_GUILD: u64 = 10004;
const TWO_FACTOR_REQUIRED: u64 = 60003;

#[derive(Clone, Default)]
pub struct WantedChannels {
    pub places: Vec<PlaceEntry>,
    pub access: BTreeMap<UserId, PlaceKey>,
    /// Raising it asks for a fresh look at the guild, and a report that names this number.
    pub survey: u64,
}

pub struct Report {
    pub guild: GuildId,
    pub survey: u64,
    pub channels: BTreeMap<String, ChannelId>,
    /// What it has tried to bring about.
    pub access: BTreeMap<UserId, PlaceKey>,
    pub result: Result<(), Trouble>,
}

#[derive(Clone, Debug)]
pub enum Trouble {
    Passing,
    /// Something that an admin has to mend.
    Lasting(String),
    /// The bot is no longer in the guild.
    Removed,
}

#[derive(Deserialize)]
struct Channel {
    id: ChannelId,
    #[serde(rename = "type")]
    kind: Option<ChannelType>,
    name: Option<String>,
    topic: Option<String>,
    parent_id: Option<ChannelId>,
    permission_overwrites: Option<Vec<Overwrite>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, serde::Serialize)]
struct Overwrite {
    id: TargetId,
    #[serde(rename = "type")]
    kind: u8,
    allow: Permissions,
    deny: Permissions,
}

impl Overwrite {
    fn allowing(user: UserId, allow: Permissions) -> Self {
        Overwrite { id: user.into(), kind: MEMBER, allow, deny: Permissions::empty() }
    }

    fn covers(&self, wanted: &Overwrite) -> bool {
        self.allow.contains(wanted.allow) && self.deny.contains(wanted.deny)
    }
}

pub struct ChannelSync {
    rest: Rest,
    guild: GuildId,
    bot: UserId,
    channels: BTreeMap<String, ChannelId>,
    /// As the last survey found them, with the changes since.
    overwrites: BTreeMap<(ChannelId, TargetId), Overwrite>,
    /// A channel that refuses a change is spared the rest until the next survey.
    refused: BTreeMap<ChannelId, Trouble>,
}

impl ChannelSync {
    pub fn new(
        rest: Rest,
        guild: GuildId,
        bot: UserId,
        channels: BTreeMap<String, ChannelId>,
    ) -> Self {
        ChannelSync {
            rest,
            guild,
            bot,
            channels,
            overwrites: BTreeMap::new(),
            refused: BTreeMap::new(),
        }
    }

    pub async fn run(
        mut self,
        mut latest: watch::Receiver<WantedChannels>,
        reports: mpsc::Sender<Report>,
        mut outage: Outage,
    ) {
        let (mut asked, mut surveyed) = (None, Ok(()));
        let (mut last_survey, mut retry) = (Instant::now(), RETRIES.build().peekable());
        let mut is_due = true;
        loop {
            outage.over().await;
            let wanted = latest.borrow_and_update().clone();
            if asked.replace(wanted.survey) != Some(wanted.survey) || is_due {
                (surveyed, last_survey) = (self.survey(&wanted.places).await, Instant::now());
            }
            // One channel that cannot be made is no reason to leave the others wrong.
            let result = match surveyed.clone() {
                Err(away @ (Trouble::Passing | Trouble::Removed)) => Err(away),
                surveyed => surveyed.and(self.set_access(&wanted, &latest).await),
            };
            let has_failed = matches!(result, Err(Trouble::Passing | Trouble::Lasting(_)));
            let is_away = matches!(result, Err(Trouble::Passing | Trouble::Removed));
            let (guild, channels, access) =
                (self.guild, self.channels.clone(), wanted.access.clone());
            let report = Report { guild, survey: wanted.survey, channels, access, result };
            if reports.send(report).await.is_err() {
                return;
            }

            let next_survey =
                last_survey + retry.peek().copied().filter(|_| has_failed).unwrap_or(SURVEY_EVERY);
            let is_news = |now: &WantedChannels| {
                now.survey != wanted.survey || (!is_away && now.access != wanted.access)
            };
            let news = async { latest.wait_for(is_news).await.is_ok() };
            if timeout_at(next_survey, news).await == Ok(false) {
                return;
            }
            is_due = Instant::now() >= next_survey;
            if !has_failed {
                retry = RETRIES.build().peekable();
            } else if is_due {
                retry.next();
            }
        }
    }

    /// Finds the channels, and makes those that are missing.
    async fn survey(&mut self, places: &[PlaceEntry]) -> Result<(), Trouble> {
        let route = Route::GuildChannels { guild_id: self.guild };
        self.overwrites.clear();
        self.refused.clear();
        let mut found: Vec<Channel> =
            self.rest.get(route).await.map_err(|failure| trouble(failure, "View Channels"))?;
        for (purpose, id) in self.channels.clone() {
            if found.iter().all(|channel| channel.id != id) {
                found.extend(self.look_for(&purpose, id).await?);
            }
        }
        found.iter().for_each(|channel| self.note_overwrites(channel));

        let lobby = PlaceEntry {
            key: LOBBY.into(),
            name: "start-here".into(),
            description: "Send /start to make a character.".into(),
        };
        let mut lacking = "Manage Channels, or else Manage Roles";
        let mut parents: Vec<_> = found.iter().filter_map(|channel| channel.parent_id).collect();
        for place in [&lobby].into_iter().chain(places) {
            // The mark finds a channel that was made just before a crash.
            let mark = format!("(boonbane {})", place.key);
            let is_marked = |channel: &&Channel| {
                channel.topic.as_ref().is_some_and(|topic| topic.ends_with(&mark))
            };
            if self.channels.contains_key(&*place.key) {
                continue;
            } else if let Some(channel) = found.iter().find(is_marked) {
                self.channels.insert(place.key.to_string(), channel.id);
                continue;
            }
            let is_open = &*place.key == LOBBY;
            let parent = self.category_with_room(&found, &parents).await?;
            parents.push(parent);
            let body = json!({
                "type": ChannelType::Text,
                "name": channel_name(&place.name),
                "topic": format!("{} {mark}", words::shorten(&place.description, 400)).trim_start(),
                "parent_id": parent,
                "permission_overwrites": if is_open { Vec::new() } else { self.hiding().to_vec() },
            });
            self.make(&place.key, &body, if is_open { "Manage Channels" } else { lacking }).await?;
            lacking = "Manage Roles";
        }
        Ok(())
    }

    /// A guild's list leaves out what the bot cannot see, so it does not tell that a channel is gone.
    async fn look_for(&mut self, purpose: &str, id: ChannelId) -> Result<Option<Channel>, Trouble> {
        match self.rest.get(Route::Channel { channel_id: id }).await {
            Ok(channel) => return Ok(Some(channel)),
            Err(failure) if failure.has_code(&[UNKNOWN_CHANNEL]) => {
                _ = self.channels.remove(purpose)
            }
            // It needs nothing of a category, unless a channel is to be made there.
            Err(failure)
                if failure.has_code(&[MISSING_ACCESS]) && purpose.starts_with(CATEGORY) => {}
            Err(failure) if failure.has_code(&[MISSING_ACCESS]) => {
                let cause =
                    format!("I lack the permission View Channel in the channel of {purpose}");
                self.refused.insert(id, Trouble::Lasting(cause));
            }
            Err(failure) => return Err(trouble(failure, "View Channels")),
        }
        Ok(None)
    }

    /// `parents` has an entry for each channel that is in a category.
    async fn category_with_room(
        &mut self,
        found: &[Channel],
        parents: &[ChannelId],
    ) -> Result<ChannelId, Trouble> {
        let mut number = 0;
        loop {
            let category = self.category(number, found).await?;
            if parents.iter().filter(|&&parent| parent == category).count() < CATEGORY_SIZE {
                return Ok(category);
            }
            number += 1;
        }
    }

    async fn category(&mut self, number: usize, found: &[Channel]) -> Result<ChannelId, Trouble> {
        let purpose = format!("{CATEGORY} {number}");
        let name = if number == 0 { "Boonbane".into() } else { format!("Boonbane {}", number + 1) };
        let is_named = |channel: &&Channel| {
            channel.kind == Some(ChannelType::Category) && channel.name.as_ref() == Some(&name)
        };
        match self
            .channels
            .get(&purpose)
            .copied()
            .or(found.iter().find(is_named).map(|found| found.id))
        {
            Some(id) => Ok(*self.channels.entry(purpose).or_insert(id)),
            None => {
                let body = json!({"type": ChannelType::Category, "name": name});
                self.make(&purpose, &body, "Manage Channels").await
            }
        }
    }

    async fn make(
        &mut self,
        purpose: &str,
        body: &Value,
        needs: &str,
    ) -> Result<ChannelId, Trouble> {
        let route = Route::GuildChannels { guild_id: self.guild };
        let made = self.rest.send(LightMethod::Post, route, body).await;
        let channel: Channel = made.map_err(|failure| trouble(failure, needs))?;
        self.note_overwrites(&channel);
        self.channels.insert(purpose.to_owned(), channel.id);
        Ok(channel.id)
    }

    fn note_overwrites(&mut self, channel: &Channel) {
        let overwrites = channel.permission_overwrites.iter().flatten();
        self.overwrites
            .extend(overwrites.map(|overwrite| ((channel.id, overwrite.id), *overwrite)));
    }

    /// The bot's own allow comes first, or it would lock itself out. `@everyone` has the guild's id.
    fn hiding(&self) -> [Overwrite; 2] {
        let (id, deny) = (TargetId::new(self.guild.get()), Permissions::VIEW_CHANNEL);
        [
            Overwrite::allowing(self.bot, BOT),
            Overwrite { id, kind: ROLE, allow: Permissions::empty(), deny },
        ]
    }

    /// Takes access away before it gives any, so that nobody sees two places at once.
    async fn set_access(
        &mut self,
        wanted: &WantedChannels,
        latest: &watch::Receiver<WantedChannels>,
    ) -> Result<(), Trouble> {
        let hidden: Vec<ChannelId> = self
            .channels
            .iter()
            .filter(|(purpose, _)| !purpose.starts_with('#'))
            .map(|(_, id)| *id)
            .collect();
        let channel_of = |user| self.channels.get(&**wanted.access.get(&user)?).copied();
        let is_stray = |&(&(channel, target), overwrite): &(&(ChannelId, TargetId), &Overwrite)| {
            let user = target.to_user_id();
            overwrite.kind == MEMBER
                && user != self.bot
                && hidden.contains(&channel)
                && channel_of(user) != Some(channel)
        };
        let strays: Vec<_> =
            self.overwrites.iter().filter(is_stray).map(|(key, _)| (*key, None)).collect();
        let hiding =
            hidden.iter().flat_map(|&channel| self.hiding().map(|overwrite| (channel, overwrite)));
        let visits = wanted
            .access
            .keys()
            .filter_map(|&user| Some((channel_of(user)?, Overwrite::allowing(user, VISITOR))));
        let missing =
            hiding.chain(visits).map(|(channel, overwrite)| ((channel, overwrite.id), overwrite));
        let missing = missing.filter(|(key, overwrite)| {
            !self.overwrites.get(key).is_some_and(|set| set.covers(overwrite))
        });
        let changes: Vec<_> = strays
            .into_iter()
            .chain(missing.map(|(key, overwrite)| (key, Some(overwrite))))
            .collect();

        for (key @ (channel_id, target_id), overwrite) in changes {
            let has_moved_on = |user| latest.borrow().access.get(&user) != wanted.access.get(&user);
            if self.refused.contains_key(&channel_id)
                || (overwrite.is_some() && has_moved_on(target_id.to_user_id()))
            {
                continue;
            }
            let route = Route::ChannelPermission { channel_id, target_id };
            let changed = match overwrite {
                Some(Overwrite { kind, allow, deny, .. }) => {
                    let body = json!({"type": kind, "allow": allow, "deny": deny});
                    self.rest.send::<Value>(LightMethod::Put, route, &body).await.map(drop)
                }
                None => self.rest.delete(route).await,
            };
            // Somebody who has left the guild is tried again at the next survey.
            if let Some(failure) = changed.err().filter(|failure| !failure.has_code(&GONE)) {
                match trouble(failure, "Manage Roles") {
                    lasting @ Trouble::Lasting(_) => self.refused.insert(channel_id, lasting),
                    away => return Err(away),
                };
                continue;
            }

            match overwrite {
                Some(overwrite) => self.overwrites.insert(key, overwrite),
                None => self.overwrites.remove(&key),
            };
        }
        self.refused.values().next().cloned().map_or(Ok(()), Err)
    }
}

fn trouble(failure: Failure, needs: &str) -> Trouble {
    match failure {
        _ if failure.has_code(&[UNKNOWN_GUILD]) => Trouble::Removed,
        _ if failure.has_code(&[TWO_FACTOR_REQUIRED]) => Trouble::Lasting(
            "It demands two-factor authentication for moderation, \
             so my owner must turn that on for their own Discord account"
                .into(),
        ),
        _ if failure.has_code(&[MISSING_ACCESS]) => {
            Trouble::Lasting("I lack the permission View Channel".into())
        }
        _ if failure.has_status(StatusCode::FORBIDDEN) => {
            Trouble::Lasting(format!("I lack the permission {needs}"))
        }
        _ if failure.has_status(StatusCode::BAD_REQUEST) => {
            Trouble::Lasting(format!("Discord says: {failure}"))
        }
        _ => {
            tracing::warn!("cannot set a guild's channels, and will try again: {failure}");
            Trouble::Passing
        }
    }
}

pub fn channel_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-").to_lowercase();
    if name.is_empty() { "place".into() } else { name.chars().take(50).collect() }
}
