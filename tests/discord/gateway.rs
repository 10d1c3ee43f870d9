//! Discord's gateway on loopback: sessions, resuming and shards.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::stand_in::{Api, BOT, TOKEN};

const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;
const SHARDING_REQUIRED: u16 = 4011;

#[derive(Default)]
pub struct Gateway {
    pub url: String,
    /// How many shards Discord wants, if more than one.
    pub shards: u64,
    pub has_no_identifies_left: bool,
    /// The code with which it closes each new connection.
    pub refuses_with: Option<u16>,
    pub identifies: usize,
    pub resumes: usize,
    /// By shard.
    pub sessions: BTreeMap<u64, Session>,
}

#[derive(Default)]
pub struct Session {
    /// All that it was sent, or would have been. An event's number is its position plus one.
    events: Vec<Value>,
    socket: Option<mpsc::UnboundedSender<Message>>,
}

impl Session {
    fn dispatch(&mut self, name: &str, data: Value) {
        let event = json!({"op": 0, "t": name, "s": self.events.len() + 1, "d": data});
        self.socket.iter().for_each(|socket| _ = socket.send(Message::text(event.to_string())));
        self.events.push(event);
    }
}

impl Gateway {
    pub fn describe(&self) -> Value {
        let remaining = if self.has_no_identifies_left { 1 } else { 1_000 };
        let starts = json!({"total": 1_000, "remaining": remaining,
            "reset_after": 500, "max_concurrency": 1});
        json!({"url": self.url, "shards": self.shards.max(1), "session_start_limit": starts})
    }

    /// DMs go to the first shard.
    pub fn dispatch(&mut self, name: &str, data: Value) {
        let guild: u64 = data["guild_id"].as_str().map_or(0, |id| id.parse().unwrap());
        self.sessions.get_mut(&((guild >> 22) % self.shards.max(1))).unwrap().dispatch(name, data);
    }

    /// Drops every connection without a word. Their sessions can be resumed.
    pub fn drop_connections(&mut self) {
        self.sessions.values_mut().for_each(|session| session.socket = None);
    }

    /// Closes every connection, with this code or with none.
    pub fn close_connections(&mut self, code: Option<u16>) {
        for socket in self.sessions.values_mut().filter_map(|session| session.socket.take()) {
            _ = socket.send(code.map_or(Message::Close(None), closing));
        }
    }

    pub fn demand_shards(&mut self, shards: u64) {
        self.shards = shards;
        for socket in
            std::mem::take(&mut self.sessions).into_values().flat_map(|session| session.socket)
        {
            _ = socket.send(closing(SHARDING_REQUIRED));
        }
    }

    /// Takes over the socket if the payload starts or resumes a session.
    fn hear(
        &mut self,
        payload: &Value,
        socket: mpsc::UnboundedSender<Message>,
        is_for_resuming: bool,
    ) -> Result<(), String> {
        let data = &payload["d"];
        if data["token"].as_str().map(|token| token.trim_start_matches("Bot ")) != Some(TOKEN) {
            return Err("a wrong token".into());
        }
        if let Some(code) = self.refuses_with {
            return socket.send(closing(code)).or(Ok(()));
        }
        if payload["op"] == 6 {
            let shard = data["session_id"].as_str().unwrap().parse().unwrap();
            let Some(session) = self.sessions.get_mut(&shard) else {
                return socket.send(Message::text(r#"{"op":9,"d":false}"#)).or(Ok(()));
            };
            if !is_for_resuming {
                return Err("a session is resumed at its resume_gateway_url".into());
            }
            self.resumes += 1;
            let missed = session.events.iter().skip(data["seq"].as_u64().unwrap() as usize);
            missed.for_each(|event| _ = socket.send(Message::text(event.to_string())));
            session.socket = Some(socket);
            session.dispatch("RESUMED", json!({}));
            return Ok(());
        }
        self.identifies += 1;
        if data["intents"].as_u64().unwrap() & PRIVILEGED_INTENTS != 0
            || self.has_no_identifies_left
        {
            return Err("a privileged intent, or one identify too many".into());
        } else if data["shard"][1] != self.shards.max(1) {
            return socket.send(closing(SHARDING_REQUIRED)).or(Ok(()));
        }
        let shard = data["shard"][0].as_u64().unwrap();
        let mut session = Session { events: Vec::new(), socket: Some(socket) };
        let id = BOT.to_string();
        let ready = json!({"v": 10, "user": {"id": id, "username": "Boon"}, "guilds": [],
            "session_id": shard.to_string(), "resume_gateway_url": self.url.replace("/ws", "/resume"),
            "application": {"id": id, "flags": 0}});
        session.dispatch("READY", ready);
        self.sessions.insert(shard, session);
        Ok(())
    }
}

fn closing(code: u16) -> Message {
    Message::Close(Some(CloseFrame { code, reason: "".into() }))
}

pub async fn connect(State(api): State<Arc<Mutex<Api>>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(|socket| converse(api, socket, false))
}

pub async fn reconnect(State(api): State<Arc<Mutex<Api>>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(|socket| converse(api, socket, true))
}

async fn converse(api: Arc<Mutex<Api>>, mut socket: WebSocket, is_for_resuming: bool) {
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    _ = sender.send(Message::text(r#"{"op":10,"d":{"heartbeat_interval":5000}}"#));
    let mut sender = Some(sender);
    loop {
        let message = tokio::select! {
            message = outgoing.recv() => message,
            heard = socket.recv() => {
                let Some(Ok(Message::Text(text))) = heard else { return };
                let payload: Value = serde_json::from_str(&text).unwrap();
                if payload["op"] != 1 {
                    let api = &mut *api.lock().unwrap();
                    let heard = api.gateway.hear(&payload, sender.take().unwrap(), is_for_resuming);
                    api.violations.extend(heard.err());
                    continue;
                }
                Some(Message::text(r#"{"op":11}"#))
            }
        };
        let Some(message) = message else { return };
        _ = socket.send(message).await;
    }
}
