//! What each member of staff has in hand. It outlasts their sessions, but not the process.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::draft::{Draft, Text};
use super::lock;
use super::playground::Playground;
use super::review::Review;
use super::said::Flash;
use super::simulation::Simulation;
use super::tasks::Task;
use crate::message::UserId;

#[derive(Default)]
pub struct Desk {
    pub flash: Mutex<Option<Flash>>,
    pub draft: Mutex<Draft>,
    /// By path: the editor's page that last changed the draft, and the fingerprint of what it wrote.
    pub typists: Mutex<FxHashMap<String, (i64, i64)>>,
    /// The sheet that was shown last, with the base for an edit of it.
    pub sheet: Mutex<(Text, i64)>,
    /// With the fingerprint of what is reviewed.
    pub review: Mutex<Option<(i64, Task<Review>)>>,
    pub simulation: Mutex<Option<Task<Simulation>>>,
    pub playground: tokio::sync::Mutex<Option<Playground>>,
}

#[derive(Default)]
pub struct Desks(Mutex<FxHashMap<UserId, Arc<Desk>>>);

impl Desks {
    pub fn of(&self, user: &UserId) -> Arc<Desk> {
        lock(&self.0).entry(user.clone()).or_default().clone()
    }
}
