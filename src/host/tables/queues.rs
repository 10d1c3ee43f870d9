//! Whose turn it is. Tables take turns, a step each. A user is at one table at a time, so having
//! many gives nobody more turns, and a slow command holds up no table but its own.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::task::Task;
use crate::message::UserId;

#[derive(Default)]
pub struct Queues {
    /// Has an entry for each table that is loading, ready or running.
    by_table: FxHashMap<Arc<str>, VecDeque<Task>>,
    users: FxHashMap<UserId, Seat>,
    /// The tables that have got work, and are not yet known to be in memory.
    woken: Vec<Arc<str>>,
    ready: VecDeque<Arc<str>>,
    count: usize,
}

/// The table that a user has tasks at.
struct Seat {
    table: Arc<str>,
    tasks: usize,
    later: VecDeque<Task>,
}

impl Queues {
    /// With those that are running.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, task: Task) {
        self.count += 1;
        if let Some(user) = task.user() {
            let seat = self.users.entry(user.clone()).or_insert_with(|| Seat {
                table: task.table.clone(),
                tasks: 0,
                later: VecDeque::new(),
            });
            if seat.table != task.table || !seat.later.is_empty() {
                return seat.later.push_back(task);
            }
            seat.tasks += 1;
        }
        self.queue_at_table(task);
    }

    /// Each must come back through `line_up` or `drain`.
    pub fn take_woken(&mut self) -> Vec<Arc<str>> {
        std::mem::take(&mut self.woken)
    }

    pub fn line_up(&mut self, table: Arc<str>) {
        self.ready.push_back(table);
    }

    /// Its table runs nothing else until `finish`.
    pub fn next(&mut self) -> Option<Task> {
        self.by_table.get_mut(&self.ready.pop_front()?)?.pop_front()
    }

    /// For a task that `next` has given, and that must run again.
    pub fn put_back(&mut self, task: Task) {
        self.line_up(task.table.clone());
        self.by_table.entry(task.table.clone()).or_default().push_front(task);
    }

    /// Returns whether the task's table is now idle.
    pub fn finish(&mut self, task: &Task) -> bool {
        self.count_done(task);
        let is_idle = self.by_table.get(&task.table).is_none_or(VecDeque::is_empty);
        match is_idle {
            true => _ = self.by_table.remove(&task.table),
            false => self.line_up(task.table.clone()),
        }
        is_idle
    }

    /// Takes out all that waits for a table which could not be loaded.
    pub fn drain(&mut self, table: &str) -> VecDeque<Task> {
        let tasks = self.by_table.remove(table).unwrap_or_default();
        tasks.iter().for_each(|task| self.count_done(task));
        tasks
    }

    fn queue_at_table(&mut self, task: Task) {
        match self.by_table.entry(task.table.clone()) {
            Entry::Occupied(queue) => queue.into_mut().push_back(task),
            Entry::Vacant(place) => {
                self.woken.push(task.table.clone());
                place.insert([task].into());
            }
        }
    }

    fn count_done(&mut self, task: &Task) {
        self.count -= 1;
        let Some((user, seat)) =
            task.user().and_then(|user| Some((user, self.users.get_mut(user)?)))
        else {
            return;
        };
        seat.tasks -= 1;
        if seat.tasks > 0 {
            return;
        }
        let Some(next) = seat.later.front() else {
            self.users.remove(user);
            return;
        };
        seat.table = next.table.clone();
        seat.tasks = seat.later.iter().take_while(|task| task.table == seat.table).count();
        for task in Vec::from_iter(seat.later.drain(..seat.tasks)) {
            self.queue_at_table(task);
        }
    }
}
