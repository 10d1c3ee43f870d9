//! The real host on a fresh database, with durable commits.

use std::path::Path;
use std::time::{Duration, Instant};

use boonbane::internals::*;
use sqlx::Connection;
use tempfile::TempDir;

use crate::postgres::Postgres;

pub const CYCLE: Millis = Millis(300_000);
/// As many as the host's queues hold.
const AT_ONCE: usize = 1_000;

/// None stands for SQLite.
pub type Server<'a> = Option<&'a Postgres>;

pub struct Rig {
    pub folder: TempDir,
    pub url: String,
    host: Host,
    pub client: Client,
    /// An operator's connection.
    pub link: Link,
}

pub enum Job {
    Command(Request<Command>),
    Wait(Millis),
}

pub fn request(table: &str, user: &str, body: Command) -> Job {
    let sender = Sender { user: user.into(), name: user.into(), is_admin: user == "admin" };
    Job::Command(Request { sender, table: table.into(), body })
}

pub fn line(user: &str, text: impl Into<String>) -> Job {
    request("", user, Command::Line(text.into()))
}

pub async fn connect(url: &str) -> Link {
    if url.starts_with("postgres") {
        return Link::Postgres(sqlx::PgConnection::connect(url).await.unwrap());
    }
    let mut link = Link::Sqlite(sqlx::SqliteConnection::connect(url).await.unwrap());
    link.run("PRAGMA synchronous = FULL; PRAGMA cache_size = -32768").await.unwrap();
    link
}

impl Rig {
    pub async fn start(server: Server<'_>, kind: &str, packs: &[&str]) -> Rig {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for root in ["scripts", "benches/packs"]
            .map(|root| Path::new(env!("CARGO_MANIFEST_DIR")).join(root))
        {
            for file in walkdir::WalkDir::new(&root)
                .into_iter()
                .flatten()
                .filter(|entry| entry.path().is_file())
            {
                let copy =
                    folder.path().join("scripts").join(file.path().strip_prefix(&root).unwrap());
                std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
                std::fs::copy(file.path(), copy).unwrap();
            }
        }
        let config = folder.path().join("config.toml");
        std::fs::write(&config, format!("[worlds.bench]\nkind = '{kind}'\npacks = {packs:?}"))
            .unwrap();
        let url = match server {
            Some(server) => {
                let name = format!("b{:x}", getrandom::u64().unwrap());
                connect(&server.url()).await.run(&format!("CREATE DATABASE {name}")).await.unwrap();
                server.url().replace("/postgres?", &format!("/{name}?"))
            }
            None => format!("sqlite://{}", folder.path().join("bench.db").display()),
        };
        let store = Store::open(&Database::parse(&url, Path::new("")).unwrap()).await.unwrap();
        let plan = Config::read(&config).unwrap().plan(None).unwrap();
        let options = Options { clock: ClockKind::Virtual, seed: Some(1), watch: false };
        let is_present = Addresses::matching(|user| !user.starts_with("bot:"));
        let subscription =
            Subscription { hears: Addresses::all(), is_present, topics: vec![Topic::Problems] };
        let (host, mut clients) =
            Host::start(store, vec![plan], options, vec![subscription]).await.unwrap();
        let mut client = clients.remove(0);
        client.next().await.unwrap();
        Rig { link: connect(&url).await, folder, url, host, client }
    }

    /// With this many characters that have the three effects, all due at once, and this many without.
    pub async fn loaded(server: Server<'_>, affected: usize, idle: usize) -> Rig {
        let mut rig = Rig::start(server, "shared", &["core", "load"]).await;
        rig.populate(idle / 2, "").await;
        rig.populate(affected, "burn chill rot").await;
        rig.populate(idle / 2, "").await;
        rig
    }

    pub async fn populate(&mut self, count: usize, effects: &str) {
        let lots = (0..count).step_by(1_000).map(|made| (count - made).min(1_000));
        self.run_all(lots.map(|lot| line("admin", format!("/populate {lot} {effects}")))).await;
    }

    pub async fn submit(&mut self, job: Job) -> Ticket {
        match job {
            Job::Command(request) => {
                self.client.command(0, request, Ledger::default()).await.unwrap()
            }
            Job::Wait(length) => self.client.wait(0, length).await.unwrap(),
        }
    }

    pub async fn next(&mut self) -> Output {
        let output = self.client.next().await.unwrap();
        let Outcome { result, events, .. } = &output.outcome;
        assert!(result.is_ok() && events.problems().is_empty(), "{events:?}");
        output
    }

    /// From handing a job in until its commit has been heard of.
    pub async fn time(&mut self, job: Job) -> (Duration, Outcome) {
        let start = Instant::now();
        self.submit(job).await;
        let outcome = self.next().await.outcome;
        (start.elapsed(), outcome)
    }

    pub async fn cycle(&mut self) -> Duration {
        self.time(Job::Wait(CYCLE)).await.0
    }

    /// Keeps a thousand jobs in hand until all are done.
    pub async fn run_all(&mut self, jobs: impl IntoIterator<Item = Job>) {
        let mut open = 0;
        for job in jobs {
            if open == AT_ONCE {
                self.next().await;
                open -= 1;
            }
            self.submit(job).await;
            open += 1;
        }
        for _ in 0..open {
            self.next().await;
        }
    }

    /// Every hook must really have run, and its damage be stored.
    pub async fn check_hp(&mut self, affected: usize, cycles: usize) {
        let sql = "SELECT count(*) AS n FROM characters WHERE ticks = $1 AND hp = 1000000 - 6 * $1";
        let stored = self.link.integer(sql, [Cell::number(cycles as i64)]).await.unwrap();
        assert_eq!(stored, Some(affected as i64));
    }

    /// Returns the folder, and the database's URL.
    pub async fn stop(self) -> (TempDir, String) {
        self.link.close().await.unwrap();
        drop(self.client);
        self.host.stop().await.unwrap().close().await.unwrap();
        (self.folder, self.url)
    }
}
