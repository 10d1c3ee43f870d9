//! How far the worlds are ahead of the database.

use tokio::sync::watch;

use crate::limits;

/// One being written, one waiting, and one being run. More would only make commands wait longer.
const SLICES_AHEAD: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Backlog {
    pub commits: usize,
    pub records: usize,
    pub slices: usize,
    /// How many commits have been written since the start.
    pub written: u64,
    /// Whether the commit in hand is failing, or is overdue.
    pub is_stalled: bool,
}

impl Backlog {
    pub fn has_room_for_job(&self) -> bool {
        self.commits < limits::QUEUED_COMMITS && self.records < limits::UNWRITTEN_RECORDS
    }

    pub fn has_room_for_slice(&self) -> bool {
        !self.is_stalled && self.slices < SLICES_AHEAD
    }

    /// What `written` will be once all that waits now has been.
    pub fn submitted(&self) -> u64 {
        self.written + self.commits as u64
    }

    pub fn add(&mut self, more: Backlog) {
        self.commits += more.commits;
        self.records += more.records;
        self.slices += more.slices;
    }

    pub fn remove(&mut self, written: Backlog) {
        self.written += written.commits as u64;
        self.commits -= written.commits;
        self.records -= written.records;
        self.slices -= written.slices;
    }
}

/// Tells whether the database is away. While it is, a standby may have taken over unseen.
#[derive(Clone)]
pub struct Outage(pub(super) watch::Receiver<Backlog>);

impl Outage {
    pub fn is_on(&self) -> bool {
        self.0.borrow().is_stalled
    }

    /// Never resolves once the host has stopped.
    pub async fn over(&mut self) {
        if self.0.wait_for(|backlog| !backlog.is_stalled).await.is_err()
            || self.0.has_changed().is_err()
        {
            std::future::pending().await
        }
    }
}
