//! The threads and VMs that tables' steps run on. Steps run one after another while they are
//! quick. One that is slow keeps its lane, and the rest go on in another.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use futures_util::future::{BoxFuture, OptionFuture};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};

use super::task::Task;
use crate::engine::{Engine, LoadedRules};
use crate::host::job::HostError;
use crate::host::loader::on_script_thread;
use crate::limits;
use crate::protocol::Outcome;

const SLOW: Duration = Duration::from_millis(10);

/// It ends when this is dropped.
type Thread = mpsc::Sender<Box<dyn FnOnce() + Send>>;

/// A step that has run, with the engine that was lent for it.
pub struct Ran {
    pub engine: Engine,
    pub task: Task,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Lanes {
    /// Of the present rules. The last one that was used is used next.
    vms: Vec<LoadedRules>,
    building: Option<BoxFuture<'static, Option<LoadedRules>>>,
    threads: Vec<Thread>,
    running: FuturesUnordered<BoxFuture<'static, Option<(Thread, Ran)>>>,
    /// When the last step that was started counts as slow, unless it has ended or does already.
    turns_slow: Option<(Instant, Arc<str>)>,
}

impl Lanes {
    /// For a start or a reload. With `wants_spare`, not even the first slow step makes anybody wait
    /// for a VM to be built.
    pub fn use_rules(&mut self, rules: &LoadedRules, wants_spare: bool) {
        (self.vms, self.building) = (vec![rules.clone()], None);
        if wants_spare {
            self.build(rules);
        }
    }

    pub fn has_room(&self) -> bool {
        !self.vms.is_empty() && self.running.len() < limits::TABLE_THREADS && self.are_all_slow()
    }

    pub fn start(&mut self, world: &mut Engine, task: Task) {
        let vm = self.vms.pop().unwrap_or_else(|| world.rules().clone());
        let mut engine = world.lend(&task.table, vm);
        self.turns_slow = Some((Instant::now() + SLOW, task.table.clone()));
        let (thread, (done, ran)) =
            (self.threads.pop().unwrap_or_else(new_thread), oneshot::channel());
        // A thread that has gone drops the work, and `next` tells of that.
        _ = thread.send(Box::new(move || {
            let outcome = task.run(&mut engine);
            _ = done.send(Ran { engine, task, outcome });
        }));
        self.running.push(async { Some((thread, ran.await.ok()?)) }.boxed());
    }

    /// A step that has ended, or None when there may be room for another. Dropping the future
    /// loses nothing.
    pub async fn next(&mut self, rules: &LoadedRules) -> Result<Option<Ran>, HostError> {
        let is_short_of_vms = self.vms.is_empty() && self.building.is_none();
        if is_short_of_vms && self.running.len() < limits::TABLE_THREADS && self.are_all_slow() {
            self.build(rules);
        }
        let turns_slow = self.turns_slow.as_ref().map(|(moment, _)| *moment);
        tokio::select! {
            Some(ended) = self.running.next() => {
                let (thread, ran) = ended.ok_or(HostError::Stopped)?;
                self.threads.push(thread);
                self.turns_slow.take_if(|(_, table)| *table == ran.task.table);
                return Ok(Some(ran));
            }
            Some(built) = OptionFuture::from(self.building.as_mut()) => {
                // After a failure none is tried until the next reload.
                self.building = built.is_none().then(|| std::future::pending().boxed());
                self.vms.splice(..0, built);
            }
            () = sleep_until(turns_slow.unwrap_or_else(Instant::now)), if turns_slow.is_some() => {
                self.turns_slow = None;
            }
            else => std::future::pending().await,
        }
        Ok(None)
    }

    pub fn give_back(&mut self, vm: LoadedRules) {
        self.vms.push(vm);
    }

    fn are_all_slow(&self) -> bool {
        self.turns_slow.is_none()
    }

    fn build(&mut self, like: &LoadedRules) {
        let sources = like.ruleset().sources.clone();
        let built = on_script_thread(move || LoadedRules::build(sources).ok());
        self.building = Some(built.map(|built| built.ok().flatten()).boxed());
    }
}

fn new_thread() -> Thread {
    let (thread, work): (Thread, _) = mpsc::channel();
    drop(on_script_thread(move || work.into_iter().for_each(|step| step())));
    thread
}
