//! Reading what only the database has. The first try gets nothing, and is undone whatever comes of it.

use crate::engine::state::{Game, Result, misuse};
use crate::limits;
use crate::protocol::{Fetched, Wanted};

/// None until the host has fetched it, and where there is no database.
pub fn get<T>(
    game: &Game,
    wanted: Wanted,
    pick: impl Fn(&Fetched) -> Option<T>,
) -> Result<Option<T>> {
    let (step, most) = (&mut *game.step(), limits::FETCHES);
    let found = step.fetched.iter().find_map(pick);
    if !step.stack.is_in_command() {
        return Err(misuse("only a command can read from the database"));
    } else if found.is_none() && step.fetched.len() >= most {
        return Err(misuse(format!("a command reads from the database at most {most} times")));
    } else if found.is_none() && step.watched.database {
        step.wanted.get_or_insert(wanted);
    }
    Ok(found)
}
