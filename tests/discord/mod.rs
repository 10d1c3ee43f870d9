//! The real serenity client, inside the real host, against a stand-in REST API and gateway.

mod commands;
#[cfg(feature = "telegram")]
mod community;
mod delivery;
mod events;
mod gateway;
mod guild;
mod languages;
mod operations;
mod rules;
mod stand_in;
mod tables;

use events::message;
use rules::list;
use serde_json::{Value, json};
use stand_in::{Api, DMS, Fault, GUILD, Shown, StandIn, TOKEN};

use crate::support::*;

const ADMIN: u64 = 1;
const ANN: u64 = 2;
const BEN: u64 = 3;
/// A channel of the guild that the bot has not made.
const GENERAL: u64 = 100;

impl Shown {
    fn components(&self) -> impl Iterator<Item = &Value> {
        list(&self.body["components"]).iter().flat_map(|row| list(&row["components"]))
    }

    fn has_button(&self, label: &str) -> bool {
        self.components().any(|one| is_labelled(one, label))
    }
}

fn is_labelled(component: &Value, label: &str) -> bool {
    component["label"].as_str().is_some_and(|own| own.contains(label))
}

/// `boonbane serve`, with the users who talk to it.
struct Served {
    host: Option<Serve>,
    project: Project,
    discord: StandIn,
    /// More of the environment, for a second platform.
    tokens: Vec<(&'static str, &'static str)>,
}

impl Served {
    /// With these packs beside `core` in the shared world and at tables, and more of the config.
    fn prepare(shared: &[&str], tables: &[&str], more: &str) -> Self {
        let (project, discord) = (Project::new(), StandIn::start());
        project.set_bot_worlds(shared, tables, &format!("discord:{ADMIN}"));
        project.add_to_config(&format!("{more}\n[discord]\napi_url = '{}'", discord.server.url));
        Served { host: None, project, discord, tokens: vec![("DISCORD_BOT_TOKEN", TOKEN)] }
    }

    fn start(shared: &[&str], tables: &[&str]) -> Self {
        let mut served = Self::prepare(shared, tables, "");
        served.restart();
        served
    }

    /// Kills the host, if it runs, and starts it.
    fn restart(&mut self) {
        self.launch();
        self.wait("a session", |api| (!api.gateway.sessions.is_empty()).then_some(()));
    }

    fn launch(&mut self) {
        self.host = None;
        self.api().gateway.sessions.clear();
        self.host = Some(Serve::start(&self.project, "log.txt", &self.tokens));
    }

    fn api(&self) -> std::sync::MutexGuard<'_, Api> {
        self.discord.api()
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, found: impl Fn(&Api) -> Option<T>) -> T {
        eventually(what, |is_last_try| {
            let api = self.api();
            assert_eq!(api.violations, Vec::<String>::new());
            let shown = api.shown.iter().filter(|_| is_last_try);
            found(&api).ok_or_else(|| {
                shown.map(|one| format!("\n{}: {}", one.channel, one.text)).collect()
            })
        })
    }

    fn interact(
        &self,
        channel: u64,
        user: u64,
        kind: u8,
        data: Value,
        on: Option<&Shown>,
    ) -> (u64, Value) {
        self.api().interact(channel, user, kind, data, on)
    }

    /// Sends `[parent ]verb | option: value | …`, as the registered command would have it.
    fn send_slash(&self, channel: u64, user: u64, line: &str, kind: u8) -> (u64, Value) {
        let mut parts = line.split(" | ");
        let path = parts.next().unwrap();
        let (top, subcommand) = path.split_once(' ').map_or((path, None), |(a, b)| (a, Some(b)));
        let command = self.wait(path, |api| {
            let top = api.listed(channel == DMS + user).find(|one| one["name"] == top)?;
            let below = |verb| list(&top["options"]).iter().find(|one| one["name"] == verb);
            subcommand.map_or(Some(top), below).cloned()
        });
        let options = parts.map(|part| {
            let (name, text) = part.split_once(": ").unwrap();
            let declared = list(&command["options"]).iter().find(|option| option["name"] == name);
            let declared = declared.unwrap_or_else(|| panic!("no option {name} in {command}"));
            assert!(kind != 4 || declared["autocomplete"] == true);
            let value = if declared["type"] == 3 { json!(text) } else { text.parse().unwrap() };
            json!({"name": name, "type": declared["type"], "value": value, "focused": kind == 4})
        });
        let mut options = Value::from_iter(options);
        if let Some(verb) = subcommand {
            options = json!([{"name": verb, "type": 1, "options": options}]);
        }
        let data = json!({"id": "1", "type": 1, "name": top, "options": options});
        self.interact(channel, user, kind, data, None)
    }

    /// The first message of an interaction's reply that contains `part`.
    #[track_caller]
    fn reply(&self, interaction: u64, part: &str) -> Shown {
        self.find(part, |shown| shown.interaction == Some(interaction))
    }

    #[track_caller]
    fn response(&self, interaction: u64) -> Value {
        self.wait("a response", |api| api.interactions[&interaction].response.clone())
    }

    #[track_caller]
    fn slash(&self, channel: u64, user: u64, line: &str, part: &str) -> Shown {
        self.reply(self.send_slash(channel, user, line, 2).0, part)
    }

    #[track_caller]
    fn suggestions(&self, channel: u64, user: u64, line: &str) -> Vec<String> {
        // A slow world gets an empty list.
        eventually("suggestions", |_| {
            let response = self.response(self.send_slash(channel, user, line, 4).0);
            let choices = list(&response["data"]["choices"]).iter();
            let values: Vec<String> =
                choices.map(|one| one["value"].as_str().unwrap().into()).collect();
            Some(values).filter(|values| !values.is_empty()).ok_or(line.to_owned())
        })
    }

    /// Presses a button, or chooses these entries of a select menu.
    #[track_caller]
    fn press(&self, user: u64, on: &Shown, labels: &[&str]) -> u64 {
        let data = on.components().find_map(|one| {
            let entries = list(&one["options"]).iter();
            let chosen =
                entries.filter(|entry| labels.iter().any(|label| is_labelled(entry, label)));
            let values: Vec<&Value> = chosen.map(|entry| &entry["value"]).collect();
            assert!(values.len() as u64 <= one["max_values"].as_u64().unwrap_or(0), "{one}");
            (is_labelled(one, labels[0]) || values.len() == labels.len()).then(|| {
                let (id, kind) = (&one["custom_id"], &one["type"]);
                json!({"custom_id": id, "component_type": kind, "values": values})
            })
        });
        let data = data.unwrap_or_else(|| panic!("no {labels:?} in {on:?}"));
        self.interact(on.channel, user, 3, data, Some(on)).0
    }

    fn write_dm(&self, user: u64, text: &str) {
        let mut api = self.api();
        let id = api.next_id();
        api.gateway.dispatch("MESSAGE_CREATE", message(id, DMS + user, user, text));
    }

    /// A message that everyone in a channel sees, or has seen, and that contains `part`.
    #[track_caller]
    fn expect(&self, channel: u64, part: &str) -> Shown {
        self.find(part, |shown| shown.channel == channel && shown.only_for.is_none())
    }

    #[track_caller]
    fn find(&self, part: &str, fits: impl Fn(&Shown) -> bool) -> Shown {
        self.wait(part, |api| {
            api.shown.iter().find(|shown| fits(shown) && shown.text.contains(part)).cloned()
        })
    }

    /// All that everyone in a channel has been shown, with the labels.
    fn all_in(&self, channel: u64) -> String {
        let api = self.api();
        let shown =
            api.shown.iter().filter(|shown| shown.channel == channel && shown.only_for.is_none());
        shown.map(|shown| format!("{} {}\n", shown.text, shown.body["components"])).collect()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        // The tokens of interactions are secrets too.
        let log = self.host.take().map(|host| host.log()).unwrap_or_default();
        assert!(std::thread::panicking() || !log.contains("sEcReT"), "{log}");
    }
}
