//! What the console and the bots know of the studio.

use std::sync::Arc;

use crate::host::Guest;
use crate::protocol::Sender;

/// Where a sign-in link is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Terminal,
    /// A platform may open a link by itself, to show a preview.
    Chat,
}

type Invite = dyn Fn(&Sender, Medium) -> String + Send + Sync;

#[derive(Clone)]
pub struct StudioDoor {
    pub guest: Guest,
    /// Makes a link with which one user can sign in, once.
    pub invite: Arc<Invite>,
}
