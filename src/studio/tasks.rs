//! Work that runs beside the game and gives way to it.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;
use tracing::subscriber::{NoSubscriber, with_default};

use super::failure::{Failure, Result};
use super::lock;
use crate::host::on_script_thread;
use crate::limits;

/// Starts `work` on a thread that logs nothing, since what it plays is not real.
pub fn aside<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T>> {
    let done = on_script_thread(move || {
        // There a priority is a thread's own, and the threads that it starts inherit it.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        with_default(NoSubscriber::new(), work)
    });
    async {
        done.await.map_err(|_| Failure::unavailable("The studio failed at that. Please report it."))
    }
}

/// For a host of its own inside `aside`, which ends with the work.
pub fn block_on<T>(work: impl Future<Output = T>) -> std::result::Result<T, String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    Ok(runtime.map_err(|error| format!("cannot start a host: {error}"))?.block_on(work))
}

#[derive(Clone, Default, serde::Serialize)]
pub struct Status<T> {
    pub has_begun: bool,
    pub is_done: bool,
    #[serde(skip)]
    ended: Option<Instant>,
    pub failure: Option<String>,
    pub found: T,
}

/// Long work, which stops soon after this is dropped.
pub struct Task<T>(Arc<Mutex<Status<T>>>);

/// How the work tells what it has found so far.
pub struct Reporter<T> {
    status: Weak<Mutex<Status<T>>>,
    began: Instant,
}

impl<T: Clone + Send + 'static> Task<T> {
    /// It waits for one of the slots.
    pub fn start(
        slots: Arc<Semaphore>,
        found: T,
        work: impl FnOnce(&Reporter<T>) -> std::result::Result<(), String> + Send + 'static,
    ) -> Self {
        let task = Task(
            Mutex::new(Status {
                has_begun: false,
                is_done: false,
                ended: None,
                failure: None,
                found,
            })
            .into(),
        );
        let status = Arc::downgrade(&task.0);
        tokio::spawn(async move {
            let _slot = slots.acquire().await;
            let reporter = Reporter { status: status.clone(), began: Instant::now() };
            let ended = aside(move || reporter.tell(|_| ()).and_then(|()| work(&reporter))).await;
            if let Some(status) = status.upgrade() {
                let mut status = lock(&status);
                status.ended = Some(Instant::now());
                (status.is_done, status.failure) =
                    (true, ended.unwrap_or_else(|it| Err(it.cause)).err());
            }
        });
        task
    }

    /// Zero while it runs.
    pub fn done_for(&self) -> Duration {
        lock(&self.0).ended.map(|ended| ended.elapsed()).unwrap_or_default()
    }

    pub fn status(&self) -> Status<T> {
        lock(&self.0).clone()
    }
}

impl<T> Reporter<T> {
    /// An error means that the work must end.
    pub fn tell(&self, add: impl FnOnce(&mut T)) -> std::result::Result<(), String> {
        let (status, most) =
            (self.status.upgrade().ok_or("It was stopped.")?, limits::STUDIO_TASK_MINUTES);
        if self.began.elapsed() > Duration::from_mins(most) {
            return Err(format!(
                "It was stopped after {most} minutes. The command line has no such limit."
            ));
        }
        let mut status = lock(&status);
        status.has_begun = true;
        add(&mut status.found);
        Ok(())
    }
}
