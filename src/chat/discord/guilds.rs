//! The guilds that host the shared world: `/setup`, and who plays in which.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serenity::all::{ChannelId, GuildId, UserId};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::{AbortHandle, JoinSet};

use super::address;
use super::channel_sync::{self, CATEGORY, ChannelSync, LOBBY, Report, Trouble, WantedChannels};
use super::respond::Answer;
use super::rest::Rest;
use crate::chat::bot::{BotState, Letter, Urgency};
use crate::message::{Button, Phrase, PlaceKey, phrase};
use crate::protocol::{Event, PlaceEntry};

/// The token of the welcome's button, which is the line that it sends.
pub const START: &str = "/start";
const REMOVED: &str = "I am no longer in it, and need a new invitation";

/// The details that are stored under a guild's address.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Guild {
    /// By their place or purpose.
    channels: BTreeMap<String, i64>,
    /// What the admins have been told is wrong.
    complaint: Option<String>,
    /// The channel for newcomers, once it has been sent its welcome.
    welcomed: Option<i64>,
}

/// The details of a user's DMs.
#[derive(Serialize, Deserialize)]
struct Membership {
    /// Where they see their place's channel.
    guild: i64,
    /// Whether their last command came from there, so that they need no announcements in DMs.
    is_in_guild: bool,
}

fn membership(bot: &BotState, user: &str) -> Option<Membership> {
    bot.chats.get(user)?.details()
}

/// The banned play nowhere, or they could still write in their place's channel.
fn plays_in(bot: &BotState, user: &str, guild: GuildId) -> bool {
    membership(bot, user).is_some_and(|own| own.guild == address::stored(guild))
        && bot.accounts.find(user, |account| account.ban.is_some()) != Some(true)
}

fn store(bot: &mut BotState, guild: GuildId, stored: Option<&Guild>) {
    bot.chats.edit(&address::of_guild(guild), |chat| chat.details = stored.map(|it| json!(it)));
}

pub struct Guilds {
    rest: Rest,
    reporter: mpsc::Sender<Report>,
    /// None until the gateway is ready.
    bot_user: Option<UserId>,
    hosting: BTreeMap<GuildId, Hosting>,
    /// None until the world has said. Before that, a sync would take everybody's access away.
    places: Option<Vec<PlaceEntry>>,
    whereabouts: FxHashMap<crate::message::UserId, PlaceKey>,
    syncs: JoinSet<()>,
    /// Answers to `/setup` that wait for what it has changed to be stored.
    answers: Vec<(oneshot::Sender<Answer>, Answer)>,
}

#[derive(Default)]
struct Hosting {
    stored: Guild,
    wanted: watch::Sender<WantedChannels>,
    sync: Option<AbortHandle>,
    /// Whether the bot has been removed from it. Its channels are kept in mind for a return.
    is_out_of_reach: bool,
    /// Each `/setup` that waits for a survey of this number.
    setups: Vec<(u64, oneshot::Sender<Answer>)>,
}

impl Hosting {
    fn ask_for_survey(&self) -> u64 {
        self.wanted.send_modify(|wanted| wanted.survey += 1);
        self.wanted.borrow().survey
    }
}

impl Guilds {
    pub fn new(rest: Rest, reporter: mpsc::Sender<Report>) -> Self {
        let (bot_user, hosting, places, whereabouts, syncs, answers) = Default::default();
        Guilds { rest, reporter, bot_user, hosting, places, whereabouts, syncs, answers }
    }

    pub fn restore(&mut self, bot: &BotState) {
        self.hosting.extend(bot.chats.all().filter_map(|chat| {
            Some((
                address::guild(&chat.address)?,
                Hosting { stored: chat.details()?, ..Hosting::default() },
            ))
        }));
    }

    pub fn start_as(&mut self, bot: &BotState, user: UserId) {
        self.bot_user = Some(user);
        self.start_syncs(bot);
    }

    pub fn hosts(&self, guild: GuildId) -> bool {
        self.hosting.contains_key(&guild)
    }

    /// The guild of whose shared world a channel is a part.
    pub fn owner_of(&self, chat: &str) -> Option<GuildId> {
        self.purpose_of(chat).map(|(guild, _)| guild)
    }

    /// The same, with the channel's place or purpose.
    pub fn purpose_of(&self, chat: &str) -> Option<(GuildId, &str)> {
        let channel = address::stored(address::channel(chat)?);
        self.hosting.iter().find_map(|(&guild, hosting)| {
            let (purpose, _) = hosting.stored.channels.iter().find(|(_, id)| **id == channel)?;
            (!purpose.starts_with(CATEGORY)).then_some((guild, purpose.as_str()))
        })
    }

    /// Those that host the shared world, and have the bot in them.
    pub fn in_reach(&self) -> Vec<GuildId> {
        let reached = self.hosting.iter().filter(|(_, hosting)| !hosting.is_out_of_reach);
        reached.map(|(&guild, _)| guild).collect()
    }

    pub fn place_of(&self, user: &str) -> Option<&PlaceKey> {
        self.whereabouts.get(user)
    }

    /// What a place's channel was called when it was made.
    pub fn channel_name(&self, place: &str) -> Option<String> {
        let entry = self.places.iter().flatten().find(|entry| *entry.key == *place)?;
        Some(channel_sync::channel_name(&entry.name))
    }

    /// A place's channel in every guild that has one.
    pub fn channels_of(&self, place: &str) -> Vec<String> {
        let reached = self.hosting.values().filter(|hosting| !hosting.is_out_of_reach);
        let channels = reached.filter_map(|hosting| hosting.stored.channels.get(place));
        channels.map(|channel| address::of_channel(channel.cast_unsigned())).collect()
    }

    /// Whether a user can be expected to be looking at a place's channel.
    pub fn shows(&self, bot: &BotState, user: &str, place: &str) -> bool {
        let guild = membership(bot, user)
            .filter(|own| own.is_in_guild)
            .and_then(|own| address::restored(own.guild));
        guild.and_then(|guild| self.hosting.get(&guild)).is_some_and(
            |Hosting { stored, .. }| {
                stored.complaint.is_none() && stored.channels.contains_key(place)
            },
        )
    }

    pub fn ask_for_survey(&self, guild: GuildId) {
        self.hosting.get(&guild).map(Hosting::ask_for_survey);
    }

    pub fn set_up(&mut self, bot: &mut BotState, guild: GuildId, answer: oneshot::Sender<Answer>) {
        let hosting = self.hosting.entry(guild).or_default();
        hosting.setups.push((hosting.ask_for_survey(), answer));
        store(bot, guild, Some(&hosting.stored));
        self.start_syncs(bot);
    }

    pub fn leave(&mut self, bot: &mut BotState, guild: GuildId, answer: oneshot::Sender<Answer>) {
        self.hosting.remove(&guild).and_then(|hosting| hosting.sync).inspect(AbortHandle::abort);
        store(bot, guild, None);
        let text = phrase!(
            "This server no longer hosts the shared world. Its channels are yours to delete."
        );
        self.answers.push((answer, Answer::note(text)));
    }

    pub fn answer_setups(&mut self) {
        self.answers.drain(..).for_each(|(responder, answer)| _ = responder.send(answer));
    }

    fn start_syncs(&mut self, bot: &BotState) {
        let (Some(bot_user), Some(places)) = (self.bot_user, &self.places) else { return };
        for (&guild, hosting) in
            self.hosting.iter_mut().filter(|(_, hosting)| hosting.sync.is_none())
        {
            let players = self.whereabouts.iter().filter(|(user, _)| plays_in(bot, user, guild));
            let access =
                players.filter_map(|(user, place)| Some((address::user(user)?, place.clone())));
            hosting.wanted.send_modify(|wanted| {
                (wanted.places, wanted.access) = (places.clone(), access.collect())
            });
            let channels = hosting.stored.channels.iter();
            let channels = channels
                .filter_map(|(purpose, &id)| Some((purpose.clone(), address::restored(id)?)));
            let sync = ChannelSync::new(self.rest.clone(), guild, bot_user, channels.collect());
            let running =
                sync.run(hosting.wanted.subscribe(), self.reporter.clone(), bot.outage.clone());
            hosting.sync = Some(self.syncs.spawn(running));
        }
    }

    /// Passes on what a committed event says of places and of who is where.
    pub fn follow(&mut self, bot: &BotState, event: &Event) {
        match event {
            Event::Moved(user, place) => {
                match place {
                    Some(place) => self.whereabouts.insert(user.clone(), place.clone()),
                    None => self.whereabouts.remove(user),
                };
                self.update_access(bot, user);
            }
            Event::Places(places) => {
                for hosting in self.hosting.values() {
                    hosting.wanted.send_modify(|wanted| wanted.places = places.clone());
                    hosting.ask_for_survey();
                }
                self.places = Some(places.clone());
                self.start_syncs(bot);
            }
            _ => {}
        }
    }

    /// A user has played the shared world in a guild, or else in DMs.
    pub fn note_played_in(&self, bot: &mut BotState, user: &str, guild: Option<GuildId>) {
        let home = guild.map(address::stored).or_else(|| Some(membership(bot, user)?.guild));
        let details =
            home.map(|home| json!(Membership { guild: home, is_in_guild: guild.is_some() }));
        bot.chats.edit(user, |chat| chat.details = details);
        self.update_access(bot, user);
    }

    /// A player sees one channel, in the guild where they last played.
    fn update_access(&self, bot: &BotState, address: &str) {
        let Some(user) = address::user(address) else { return };
        for (&guild, hosting) in &self.hosting {
            let place = self.whereabouts.get(address).filter(|_| plays_in(bot, address, guild));
            hosting.wanted.send_if_modified(|wanted| match place {
                Some(place) => wanted.access.insert(user, place.clone()).as_ref() != Some(place),
                None => wanted.access.remove(&user).is_some(),
            });
        }
    }

    pub fn take_report(
        &mut self,
        bot: &mut BotState,
        Report { guild, survey, channels, result, .. }: Report,
    ) {
        let Some(hosting) = self.hosting.get_mut(&guild) else { return };
        let complaint = match &result {
            Ok(()) => None,
            Err(Trouble::Passing) => hosting.stored.complaint.clone(),
            Err(Trouble::Lasting(cause)) => Some(cause.clone()),
            Err(Trouble::Removed) => Some(REMOVED.into()),
        };
        hosting.is_out_of_reach = complaint.as_deref() == Some(REMOVED);
        for channel in channels.values().filter(|_| hosting.is_out_of_reach) {
            let undeliverable = bot.outbox.drain(&address::of_channel(channel));
            undeliverable.into_iter().for_each(|letter| bot.mark_delivered(letter));
        }
        let found = channels.iter().map(|(purpose, &id)| (purpose.clone(), address::stored(id)));
        let lobby = channels.get(LOBBY).map(|&id| address::stored(id));
        let welcomed = lobby.filter(|_| result.is_ok()).or(hosting.stored.welcomed);
        let new = Guild { channels: found.collect(), complaint, welcomed };
        let old = std::mem::replace(&mut hosting.stored, new);
        if let Some(lobby) = welcomed.filter(|_| welcomed != old.welcomed) {
            bot.post(welcome(&address::of_channel(lobby.cast_unsigned())));
        }
        store(bot, guild, Some(&hosting.stored));
        let setups: Vec<_> =
            hosting.setups.extract_if(.., |(awaited, _)| *awaited <= survey).collect();
        if let (Some(cause), None) = (&hosting.stored.complaint, old.complaint) {
            tracing::warn!(%guild, "cannot keep the channels: {cause}");
            if setups.is_empty() {
                bot.tell_admins(&Letter::saying("", complaint_about(guild, cause)));
            }
        }
        for (purpose, old) in old.channels {
            if let Some(&new) = hosting.stored.channels.get(&purpose).filter(|&&new| new != old) {
                let [old, new] = [old, new].map(|id| address::of_channel(id.cast_unsigned()));
                bot.move_chat(&old, &new, None);
            }
        }
        self.answers.extend(
            setups.into_iter().map(|(_, answer)| (answer, conclusion(guild, &channels, &result))),
        );
    }
}

fn welcome(lobby: &str) -> Letter {
    let text = phrase!(
        "**Welcome!** Press Start to make a character. \
         The channel of the place where you are then opens to you, and /help lists the commands."
    );
    let start = Button { label: phrase!("🌅 Start"), token: START.into(), select: None };
    Letter { buttons: vec![start], urgency: Urgency::Unasked, ..Letter::saying(lobby, text) }
}

fn complaint_about(guild: GuildId, cause: &str) -> Phrase {
    phrase!(
        "⚠️ I cannot keep the channels of the server {guild} right. {cause}. The game goes on, \
         with announcements in DMs. Once that is mended I catch up, at once after /setup.",
        guild = guild.to_string(),
        cause
    )
}

fn conclusion(
    guild: GuildId,
    channels: &BTreeMap<String, ChannelId>,
    result: &Result<(), Trouble>,
) -> Answer {
    match result {
        Ok(()) => {
            let places = channels.keys().filter(|purpose| !purpose.starts_with('#')).count();
            Answer::note(phrase!(
                "This server hosts the shared world, with a hidden channel for each of \
                 {places, plural, one {# place} other {# places}}. \
                 Anyone can /start in #start-here.",
                places
            ))
        }
        Err(Trouble::Passing) => {
            Answer::refusal(phrase!("Discord failed midway. I will finish the channels by myself."))
        }
        Err(Trouble::Lasting(cause)) => Answer::refusal(complaint_about(guild, cause)),
        Err(Trouble::Removed) => Answer::refusal(complaint_about(guild, REMOVED)),
    }
}
