//! A real host of tables in this process, for what needs many of them or several at once.

use std::time::Duration;

use boonbane::internals::*;
use tokio::runtime::Runtime;

use super::{Project, request};

pub struct Tables {
    host: Host,
    client: Client,
    /// All that has been heard of the host's own notes and problems.
    pub log: String,
    runtime: Runtime,
}

impl Tables {
    pub fn start(project: &Project, database: &Database, table_idle: Duration) -> Self {
        let plan = Config::read(&project.path("config.toml")).unwrap().plan(None).unwrap();
        let (hears, is_present) = (Addresses::all(), Addresses::all());
        let subscription = Subscription { hears, is_present, topics: vec![Topic::Problems] };
        let options = Options { table_idle, ..Options::new(ClockKind::Real, Some(1)) };
        let runtime = Runtime::new().unwrap();
        let (host, mut clients) = runtime.block_on(async {
            let store = Store::open(database).await.unwrap();
            Host::start(store, vec![plan], options, vec![subscription], Vec::new()).await.unwrap()
        });
        Tables { host, client: clients.remove(0), log: String::new(), runtime }
    }

    pub fn submit(&mut self, table: &str, user: &str, line: &str) -> Ticket {
        let command = if line == "/open" { Command::OpenTable } else { Command::Line(line.into()) };
        let submitted = self.client.command(0, request(table, user, command), Ledger::default());
        self.runtime.block_on(submitted).unwrap()
    }

    pub fn call(&mut self, call: impl AsyncFnOnce(&mut Client) -> Ticket) -> Ticket {
        self.runtime.block_on(call(&mut self.client))
    }

    pub fn next(&mut self) -> Output {
        let next = async { tokio::time::timeout(super::PATIENCE, self.client.next()).await };
        let output = self.runtime.block_on(next).unwrap().unwrap();
        let events = &output.outcome.events;
        self.log.extend(events.notes().map(|note| format!("{note}\n")));
        self.log.extend(events.problems().iter().map(|problem| format!("{problem}\n")));
        output
    }

    pub fn outcome_of(&mut self, ticket: Ticket) -> Outcome {
        std::iter::repeat_with(|| self.next()).find(|it| it.ticket == Some(ticket)).unwrap().outcome
    }

    /// What is said in answer to a line.
    pub fn send(&mut self, table: &str, user: &str, line: &str) -> String {
        let ticket = self.submit(table, user, line);
        self.outcome_of(ticket).events.messages().map(|it| format!("{}\n", it.text)).collect()
    }

    pub fn reload(&mut self) -> Outcome {
        let ticket = self.runtime.block_on(async { self.client.reload(0) }).unwrap().0;
        self.outcome_of(ticket)
    }

    pub fn wait_for_log(&mut self, part: &str) {
        while !self.log.contains(part) {
            self.next();
        }
    }

    pub fn stop(mut self) {
        self.client.stop_listening();
        self.runtime.block_on(async { self.host.stop().await.unwrap().close().await.unwrap() });
    }
}
