//! A player who moves loses the channel that they asked in, so their reply follows them to the next.

use serenity::all::GuildId;

use super::address;
use super::channel_sync::Report;
use super::guilds::Guilds;
use super::incoming::Asked;
use super::respond::Response;
use crate::chat::bot::{BotState, Letter};
use crate::message::{Mention, PlaceKey, phrase};
use crate::protocol::Sender;

/// The replies that wait for their players to be let in. A ping before that would go unnoticed.
#[derive(Default)]
pub struct Travellers(Vec<Traveller>);

struct Traveller {
    mention: Mention,
    guild: GuildId,
    place: PlaceKey,
    /// As they would go to the player's DMs.
    letters: Vec<Letter>,
}

impl Travellers {
    /// Takes the private replies of a command that has moved its sender, and leaves a pointer.
    pub fn follow(
        &mut self,
        guilds: &Guilds,
        sender: &Sender,
        asked: &Asked,
        replies: &mut Vec<Response>,
    ) {
        let Some((guild, place)) = destination(guilds, sender, asked) else { return };
        let is_screen = |it: &mut Response| !it.is_public && it.letter.attachment.is_none();
        let letters = replies.extract_if(.., is_screen).map(|it| it.letter).collect();
        let channel = guilds.channel_name(&place).unwrap_or_default();
        replies.push(Response::private(phrase!("➡️ You go on in #{channel}.", channel)));
        let mention = Mention { user: sender.user.clone(), name: sender.name.clone() };
        self.0.push(Traveller { mention, guild, place, letters });
    }

    /// Posts what can be seen now. What never will be goes by DM.
    pub fn settle(&mut self, bot: &mut BotState, guilds: &Guilds, report: &Report) {
        self.0.retain_mut(|Traveller { mention, guild, place, letters }| {
            let is_there = guilds.place_of(&mention.user) == Some(place);
            let has_access = address::user(&mention.user).and_then(|it| report.access.get(&it));
            let channel = match (report.result.is_ok() && is_there, has_access == Some(place)) {
                _ if *guild != report.guild => return true,
                (true, false) => return true,
                (true, true) => report.channels.get(&**place),
                (false, _) => None,
            };
            let chat = channel.map_or_else(|| mention.user.to_string(), address::of_channel);
            for letter in letters.drain(..) {
                bot.post(Letter { chat: chat.clone(), mention: Some(mention.clone()), ..letter });
            }
            false
        });
    }
}

/// None unless the sender has asked in their place's channel, and is elsewhere now.
fn destination(guilds: &Guilds, sender: &Sender, asked: &Asked) -> Option<(GuildId, PlaceKey)> {
    let mut asked_in = [&asked.ask.chat].into_iter().chain(&asked.ask.parent);
    let (guild, channel) = asked_in.find_map(|chat| guilds.purpose_of(chat))?;
    let (left, place) = (asked.place.as_ref()?, guilds.place_of(&sender.user)?);
    (**left == *channel && left != place).then(|| (guild, place.clone()))
}
