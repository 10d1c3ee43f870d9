//! Builds rulesets away from the world's thread.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::{Mutex, oneshot};

use super::job::{HostError, Inbox, Job, Ticket};
use crate::engine::LoadedRules;
use crate::limits;
use crate::message::Problem;
use crate::rules::{Sources, WorldSpec};

/// A world to run, and where its rules come from.
#[derive(Clone)]
pub struct Plan {
    pub name: String,
    /// The folders that hold packs, in the order in which they are searched.
    pub roots: Vec<PathBuf>,
    /// Asked again at each reload.
    pub spec: Arc<dyn Fn() -> Result<WorldSpec, Problem> + Send + Sync>,
    /// The file that the spec comes from, which is watched like the packs.
    pub spec_file: Option<PathBuf>,
}

type Read = Result<Arc<Sources>, Vec<Problem>>;

impl Plan {
    fn read(&self) -> Read {
        Sources::read(&self.roots, (self.spec)().map_err(|problem| vec![problem])?).map(Arc::new)
    }
}

pub struct Loader {
    pub plan: Plan,
    /// What the files held at the last try. The lock keeps reloads in order.
    last_read: Mutex<Option<Read>>,
}

impl Loader {
    pub fn new(plan: Plan) -> Self {
        Loader { plan, last_read: Mutex::new(None) }
    }

    pub async fn load(&self) -> Result<LoadedRules, Vec<Problem>> {
        let read = self.read().await;
        *self.last_read.lock().await = Some(read.clone());
        build(read).await
    }

    /// Without a ticket nobody asked, so nothing happens unless the files have changed.
    pub async fn reload(&self, inbox: &Inbox, ticket: Option<Ticket>) {
        let mut last_read = self.last_read.lock().await;
        let read = self.read().await;
        if last_read.replace(read.clone()).as_ref() != Some(&read) || ticket.is_some() {
            // The world is gone only when the host is stopping.
            _ = inbox.send((ticket, Job::Reload(build(read).await))).await;
        }
    }

    async fn read(&self) -> Read {
        let plan = self.plan.clone();
        on_script_thread(move || plan.read()).await.unwrap_or_else(loading_failed)
    }
}

async fn build(read: Read) -> Result<LoadedRules, Vec<Problem>> {
    on_script_thread(move || LoadedRules::build(read?)).await.unwrap_or_else(loading_failed)
}

fn loading_failed<T>(_: HostError) -> Result<T, Vec<Problem>> {
    Err(vec![Problem::new(
        "boonbane",
        None,
        "the host failed while loading the rules: please report it",
    )])
}

/// Starts `work` at once, on a thread with the stack that scripts need.
pub fn on_script_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T, HostError>> {
    let (done, result) = oneshot::channel();
    let thread =
        std::thread::Builder::new().name("world".into()).stack_size(limits::SCRIPT_STACK_BYTES);
    if let Err(error) = thread.spawn(move || done.send(work()).is_ok()) {
        tracing::error!("cannot start a thread: {error}");
    }
    async { result.await.map_err(|_| HostError::Stopped) }
}
