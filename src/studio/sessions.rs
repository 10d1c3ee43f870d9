//! Sign-in links, and the sessions that they open. Both live in memory alone.

use std::sync::Mutex;
use std::time::Duration;

use subtle::ConstantTimeEq;
use tokio::time::Instant;

use super::lock;
use crate::chat::studio::Medium;
use crate::limits;
use crate::protocol::Sender;

#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    fn draw() -> Self {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).expect("the system gave random numbers when the host started");
        Secret(bytes.map(|byte| format!("{byte:02x}")).concat())
    }

    pub fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

#[derive(Clone)]
pub struct Session {
    pub sender: Sender,
    /// What its forms must send back.
    pub csrf: Secret,
}

struct Pass<T> {
    secret: Secret,
    sender: Sender,
    lapses: Instant,
    extra: T,
}

/// Oldest first.
struct Passes<T>(Vec<Pass<T>>);

impl<T> Default for Passes<T> {
    fn default() -> Self {
        Passes(Vec::new())
    }
}

impl<T> Passes<T> {
    fn issue(&mut self, sender: Sender, life: Duration, extra: T) -> Secret {
        let is_own = |pass: &Pass<T>| pass.sender.user == sender.user;
        if self.0.iter().filter(|pass| is_own(pass)).count() >= limits::SESSIONS_EACH {
            self.0.extract_if(.., |pass| is_own(pass)).next();
        }
        let secret = Secret::draw();
        self.0.push(Pass { secret: secret.clone(), sender, lapses: Instant::now() + life, extra });
        secret
    }

    fn find(&mut self, secret: &str) -> Option<&Pass<T>> {
        self.0.retain(|pass| pass.lapses > Instant::now());
        self.0.iter().find(|pass| pass.secret.is(secret))
    }

    fn void(&mut self, secret: &str) {
        self.0.retain(|pass| !pass.secret.is(secret));
    }
}

#[derive(Default)]
pub struct Sessions {
    links: Mutex<Passes<Medium>>,
    open: Mutex<Passes<Secret>>,
}

impl Sessions {
    /// Returns the secret part of a link.
    pub fn invite(&self, sender: &Sender, medium: Medium) -> String {
        let life = Duration::from_mins(limits::SIGN_IN_MINUTES);
        lock(&self.links).issue(sender.clone(), life, medium).0
    }

    /// Where a link was shown, if it still works.
    pub fn medium_of(&self, link: &str) -> Option<Medium> {
        lock(&self.links).find(link).map(|pass| pass.extra)
    }

    /// Uses a link up. Returns whose it was, and the secret for the cookie.
    pub fn sign_in(&self, link: &str) -> Option<(Sender, Secret)> {
        let mut links = lock(&self.links);
        let (sender, life) = (links.find(link)?.sender.clone(), limits::SESSION_HOURS);
        links.void(link);
        let cookie =
            lock(&self.open).issue(sender.clone(), Duration::from_hours(life), Secret::draw());
        Some((sender, cookie))
    }

    pub fn find(&self, cookie: &str) -> Option<Session> {
        let session =
            |pass: &Pass<Secret>| Session { sender: pass.sender.clone(), csrf: pass.extra.clone() };
        lock(&self.open).find(cookie).map(session)
    }

    pub fn sign_out(&self, cookie: &str) {
        lock(&self.open).void(cookie);
    }
}
