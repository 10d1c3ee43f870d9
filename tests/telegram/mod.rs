//! The real teloxide client, inside the real host, against a stand-in Bot API.

mod community;
mod crowds;
mod delivery;
mod games;
mod languages;
mod operations;
mod rules;
pub mod stand_in;
mod studio;

use serde_json::{Value, json};
use stand_in::{Api, Call, StandIn, TOKEN, chat};

use crate::support::*;

const ADMIN: i64 = 1;
const ANN: i64 = 2;
const BEN: i64 = 3;
const GROUP: i64 = -100;

/// A message that the bot sent or edited.
#[derive(Debug)]
struct Shown {
    id: i64,
    is_edit: bool,
    text: String,
    body: Value,
}

impl Shown {
    fn of(call: &Call) -> Shown {
        let text = call.body["text"]
            .as_str()
            .map(|html| rules::visible(html).unwrap())
            .unwrap_or_default();
        Shown {
            id: call.message_id,
            is_edit: call.method != "sendmessage",
            text,
            body: call.body.clone(),
        }
    }

    #[track_caller]
    fn key(&self, label: &str) -> String {
        let found = rules::keys(&self.body).into_iter().find(|(text, _)| text.contains(label));
        found.unwrap_or_else(|| panic!("no button {label} in {self:?}")).1
    }
}

/// `boonbane serve`, with the users who talk to it.
struct Served {
    host: Option<Serve>,
    project: Project,
    telegram: StandIn,

    last_update: i64,
    /// For each chat, how many calls `expect` has looked past.
    read: std::collections::HashMap<i64, usize>,
}

fn user(id: i64) -> Value {
    json!({"id": id, "is_bot": id == stand_in::BOT, "first_name": format!("<U{id}>")})
}

impl Served {
    /// With these packs beside `core` in private chats, and in groups.
    fn prepare(private: &[&str], groups: &[&str]) -> Self {
        let (project, telegram) = (Project::new(), StandIn::start());
        project.set_bot_worlds(private, groups, &format!("telegram:{ADMIN}"));
        let keys = "private = 'shared'\ngroups = 'table'";
        project.add_to_config(&format!("[telegram]\n{keys}\napi_url = '{}'", telegram.server.url));
        Served { host: None, project, telegram, last_update: 1_000, read: Default::default() }
    }

    fn start(private: &[&str], groups: &[&str]) -> Self {
        let mut served = Self::prepare(private, groups);
        served.restart();
        served
    }

    /// Kills the host, if it runs, and starts it.
    fn restart(&mut self) {
        self.kill();
        self.host = Some(Serve::start(&self.project, "log.txt", &[("TELEGRAM_BOT_TOKEN", TOKEN)]));
    }

    fn kill(&mut self) {
        self.host = None;
    }

    fn push(&mut self, kind: &str, content: Value) -> Value {
        self.last_update += 1;
        let update = json!({"update_id": self.last_update, kind: content});
        self.telegram.api().updates.push_back(update.clone());
        update
    }

    /// A message with more fields, or other values for the usual ones.
    fn say_with(&mut self, chat_id: i64, from: i64, text: &str, more: Value) -> Value {
        let mut message = json!({"message_id": self.last_update, "date": 1,
            "chat": chat(chat_id), "from": user(from), "text": text});
        message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.push("message", message)
    }

    fn say(&mut self, chat_id: i64, from: i64, text: &str) -> Value {
        self.say_with(chat_id, from, text, json!({}))
    }

    /// Returns the text that the press was answered with.
    fn press(&mut self, from: i64, on: &Shown, data: &str) -> String {
        let id = format!("press{}", self.last_update);
        let message = json!({"message_id": on.id, "date": 1, "text": "…",
            "chat": chat(on.body["chat_id"].as_i64().unwrap())});
        self.push(
            "callback_query",
            json!({"id": id, "from": user(from), "chat_instance": "1",
            "data": data, "message": message}),
        );
        let answer = self.wait("an answer", |api| {
            Some(api.calls.iter().find(|call| call.body["callback_query_id"] == id)?.body.clone())
        });
        answer["text"].as_str().unwrap_or_default().to_owned()
    }

    fn set_membership(&mut self, chat_id: i64, old: &str, new: &str) {
        let member =
            |status| json!({"user": user(stand_in::BOT), "status": status, "until_date": 0});
        let change = json!({"chat": chat(chat_id), "from": user(ANN), "date": 1,
            "old_chat_member": member(old), "new_chat_member": member(new)});
        self.push("my_chat_member", change);
    }

    #[track_caller]
    fn wait<T>(&self, what: &str, found: impl Fn(&Api) -> Option<T>) -> T {
        eventually(what, |is_last_try| {
            let api = self.telegram.api();
            assert_eq!(api.violations, Vec::<String>::new());
            let sent = api.calls.iter().filter(|call| is_last_try && call.body["chat_id"].is_i64());
            found(&api).ok_or_else(|| sent.map(|call| call.body.to_string()).collect())
        })
    }

    /// The next message in a chat that contains `part`.
    #[track_caller]
    fn expect(&mut self, chat_id: i64, part: &str) -> Shown {
        let from = self.read.get(&chat_id).copied().unwrap_or(0);
        let (position, shown) = self.wait(part, |api| {
            let in_chat = api
                .calls
                .iter()
                .enumerate()
                .skip(from)
                .filter(|(_, call)| call.body["chat_id"] == chat_id);
            in_chat
                .map(|(position, call)| (position, Shown::of(call)))
                .find(|(_, shown)| shown.text.contains(part))
        });
        self.read.insert(chat_id, position + 1);
        shown
    }

    /// Says something in private, and returns the answer that contains `part`.
    #[track_caller]
    fn ask(&mut self, from: i64, text: &str, part: &str) -> Shown {
        self.say(from, from, text);
        self.expect(from, part)
    }

    /// Every text and label that a chat has been shown.
    fn all_in(&self, chat_id: i64) -> String {
        let api = self.telegram.api();
        let calls = api.calls.iter().filter(|call| call.body["chat_id"] == chat_id);
        calls
            .map(|call| format!("{} {:?}\n", Shown::of(call).text, rules::keys(&call.body)))
            .collect()
    }

    fn wait_for_confirmation(&self) {
        self.wait("every update to be confirmed", |api| api.updates.is_empty().then_some(()));
    }
}
