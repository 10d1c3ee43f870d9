//! The lowest floor: a ruleset at work on a realm, and what one step keeps.

mod digests;
mod ending;
mod error;
mod failures;
mod game;
mod live_realm;
pub mod policy;
mod seam;
mod speech;
mod stack;
mod step;

pub use digests::{Digest, DigestLine, merge as merge_lines};
pub use ending::{Ending, Reason};
pub use error::{Error, Result, decline, misuse};
pub use failures::{CalledFor, SetAside};
pub use game::Game;
pub use live_realm::{Incident, LiveRealm};
pub use seam::{Application, Arg, EffectRef, Hit, Origin, Scripts, Verdict};
pub use speech::{Announcement, ButtonDraft, Content, Draft, Open, Statement};
pub use stack::Role;
pub use step::{Caller, Checkpoint, Counters, Tally, Watched};
