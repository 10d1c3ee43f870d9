//! The lowest floor: a ruleset at work on a realm, and what one step keeps.

mod error;
mod failures;
mod game;
mod live_realm;
mod policy;
mod seam;
mod speech;
mod stack;
mod step;

pub use error::{Error, Result, decline, misuse};
pub use failures::{CalledFor, SetAside};
pub use game::Game;
pub use live_realm::{Incident, LiveRealm, Undoable};
pub use seam::{Application, Arg, DigestLine, EffectRef, Hit, Scripts, Verdict};
pub use speech::{ButtonDraft, Content, Draft, Open, Statement};
pub use stack::Role;
pub use step::{Caller, Counters, Digest, Tally, Watched};
