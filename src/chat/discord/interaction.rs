//! What an interaction or a DM means to the bot.

use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use serenity::all::{
    ActionRowComponent, CommandData, CommandDataOption, CommandDataOptionValue,
    ComponentInteractionDataKind, GuildId, Interaction, Member, Message, MessageFlags,
    PartialChannel, User, UserId,
};

use super::address;
use super::render::Control;
use super::respond::{InteractionKind, Responder};
use crate::message::Question;

pub struct Ask {
    pub receipt: String,
    pub user: UserId,
    pub name: String,
    /// That of the user's app, which a DM does not tell.
    pub locale: Option<String>,
    /// A channel or a thread in a guild, or else the user's DMs.
    pub chat: String,
    pub guild: Option<GuildId>,
    /// The channel that a thread is in.
    pub parent: Option<String>,
    /// The table that a component was made for; empty for the shared world.
    pub table: Option<Arc<str>>,
    pub act: Act,
}

pub enum Act {
    Command {
        verb: String,
        options: Vec<(String, String)>,
    },
    Autocomplete {
        verb: String,
        option: String,
        typed: String,
    },
    /// A DM.
    Text(String),
    Press {
        tokens: Vec<String>,
        message: i64,
    },
    BoardPage(usize),
    OpenForm(Question),
    Answer(String),
}

pub fn read_dm(message: Message) -> Ask {
    Ask {
        receipt: format!("discord:{}", message.id),
        user: message.author.id,
        name: message.author.display_name().to_owned(),
        locale: None,
        chat: address::of_user(message.author.id),
        guild: None,
        parent: None,
        table: None,
        act: Act::Text(message.content),
    }
}

pub fn read(interaction: &Interaction, arrived: Instant) -> Option<(Ask, Responder)> {
    let (kind, act, table) = act_of(interaction)?;
    // serenity gives each kind of interaction its own copy of these fields.
    macro_rules! origin {
        ($of:ident) => {
            (
                &$of.user,
                $of.member.as_ref().map(|member| -> &Member { member }),
                $of.guild_id,
                $of.channel_id,
                &$of.channel,
                &$of.locale,
            )
        };
    }
    let (user, member, guild, channel_id, channel, locale): (
        &User,
        _,
        _,
        _,
        &Option<PartialChannel>,
        &String,
    ) = match interaction {
        Interaction::Command(command) | Interaction::Autocomplete(command) => origin!(command),
        Interaction::Component(component) => origin!(component),
        Interaction::Modal(modal) => origin!(modal),
        _ => return None,
    };
    let ask = Ask {
        receipt: format!("discord:{}", interaction.id()),
        user: user.id,
        name: member.map_or(user.display_name(), Member::display_name).to_owned(),
        locale: Some(locale.clone()),
        chat: guild.map_or_else(|| address::of_user(user.id), |_| address::of_channel(channel_id)),
        guild,
        parent: channel.as_ref().and_then(|channel| channel.parent_id).map(address::of_channel),
        table,
        act,
    };
    let responder = Responder {
        id: interaction.id(),
        application: interaction.application_id(),
        token: interaction.token().to_owned(),
        kind,
        is_in_guild: guild.is_some(),
        arrived,
        translator: Default::default(),
    };
    Some((ask, responder))
}

fn act_of(interaction: &Interaction) -> Option<(InteractionKind, Act, Option<Arc<str>>)> {
    Some(match interaction {
        Interaction::Command(command) => {
            let (verb, options) = invoked(&command.data);
            let options = options.iter().filter_map(option_text).collect();
            (InteractionKind::Command, Act::Command { verb, options }, None)
        }
        Interaction::Autocomplete(command) => {
            let (verb, focused) = (invoked(&command.data).0, command.data.autocomplete()?);
            let (option, typed) = (focused.name.to_owned(), focused.value.to_owned());
            (InteractionKind::Autocomplete, Act::Autocomplete { verb, option, typed }, None)
        }
        Interaction::Component(component) => {
            let (control, table) = Control::parse(&component.data.custom_id);
            let message = address::stored(component.message.id);
            let act = match (control, &component.data.kind) {
                (_, ComponentInteractionDataKind::StringSelect { values }) => {
                    Act::Press { tokens: values.clone(), message }
                }
                (Control::Press(token), _) => Act::Press { tokens: vec![token], message },
                (Control::Select(_), _) => Act::Press { tokens: Vec::new(), message },
                (Control::Answer(question), _) => Act::OpenForm(question),
                (Control::BoardPage(page), _) => Act::BoardPage(page),
            };
            let flags = component.message.flags.unwrap_or_default();
            let is_private =
                component.guild_id.is_none() || flags.contains(MessageFlags::EPHEMERAL);
            (InteractionKind::Component { is_private }, act, table)
        }
        Interaction::Modal(modal) => {
            let fields = modal.data.components.iter().flat_map(|row| &row.components);
            let mut parts = fields.filter_map(|field| match field {
                ActionRowComponent::InputText(field) => field.value.clone(),
                _ => None,
            });
            let (_, table) = Control::parse(&modal.data.custom_id);
            (InteractionKind::Command, Act::Answer(parts.join("\n")), table)
        }
        _ => return None,
    })
}

/// The verb with its options. For a subcommand, the command above it is only where it is listed.
fn invoked(data: &CommandData) -> (String, &[CommandDataOption]) {
    match data.options.first().map(|first| (&first.name, &first.value)) {
        Some((verb, CommandDataOptionValue::SubCommand(options))) => (verb.clone(), options),
        _ => (data.name.clone(), &data.options),
    }
}

/// An option as it would be typed.
fn option_text(option: &CommandDataOption) -> Option<(String, String)> {
    let text = match &option.value {
        CommandDataOptionValue::String(text) => text.clone(),
        CommandDataOptionValue::Integer(number) => number.to_string(),
        CommandDataOptionValue::Boolean(flag) => flag.to_string(),
        CommandDataOptionValue::Number(number) => number.to_string(),
        _ => return None,
    };
    Some((option.name.clone(), text))
}
