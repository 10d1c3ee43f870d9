//! Tools for designers and modders, built on the same engine as play.

pub mod files;
pub mod installed;
pub mod lint;
pub mod locale;
pub mod packs;
pub mod preview;
pub mod scaffold;
pub mod scenario;
pub mod sim;
pub mod survey;

use crate::limits;
use crate::message::Problem;

/// The Lua API, for editors.
const STUBS: &str = include_str!("../../types/boonbane.lua");

/// Runs `work` with the stack that scripts need. Its parallel iterators use every core.
pub fn with_scripts<T: Send>(work: impl FnOnce() -> Result<T, String> + Send) -> Result<T, String> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(limits::SCRIPT_STACK_BYTES).build();
    pool.map_err(|error| format!("cannot start a thread: {error}"))?.install(work)
}

/// Problems for a terminal, each with its source line.
pub fn reports(problems: impl IntoIterator<Item = Problem>) -> String {
    problems.into_iter().map(|problem| problem.report()).collect::<Vec<_>>().join("\n")
}
