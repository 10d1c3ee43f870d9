//! The real host on a fresh database, with durable commits.

use std::path::Path;
use std::time::{Duration, Instant};

use boonbane::internals::*;
use sqlx::Connection;
use tempfile::TempDir;

use crate::postgres::Postgres;
use crate::report::median;

pub const CYCLE: Millis = Millis(300_000);
pub const RUNS: usize = 7;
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
        Rig::resume(folder, url).await
    }

    /// Starts a host on what an earlier one has left.
    pub async fn resume(folder: TempDir, url: String) -> Rig {
        let store = Store::open(&Database::parse(&url, Path::new("")).unwrap()).await.unwrap();
        let plan = Config::read(&folder.path().join("config.toml")).unwrap().plan(None).unwrap();
        let has_tables = (plan.spec)().unwrap().kind == WorldKind::Tables;
        let options =
            Options::new(if has_tables { ClockKind::Real } else { ClockKind::Virtual }, Some(1));
        // As a bot does.
        let (is_present, topics) = (Addresses::none(), vec![Topic::Problems, Topic::News(0)]);
        let subscription = Subscription { hears: Addresses::all(), is_present, topics };
        let (host, mut clients) =
            Host::start(store, vec![plan], options, vec![subscription], Vec::new()).await.unwrap();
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

    pub async fn count(&mut self, rows: &str) -> i64 {
        self.link.integer(&format!("SELECT count(*) AS n FROM {rows}"), []).await.unwrap().unwrap()
    }

    /// From handing a job in until its commit has been heard of.
    pub async fn time(&mut self, job: Job) -> (Duration, Outcome) {
        let start = Instant::now();
        self.submit(job).await;
        let outcome = self.next().await.outcome;
        (start.elapsed(), outcome)
    }

    /// Like `time`, while another user sends one job after another. Also returns their longest wait.
    pub async fn time_beside(
        &mut self,
        job: Job,
        other: impl Fn() -> Job,
    ) -> (Duration, Duration, Outcome) {
        let (start, slow) = (Instant::now(), self.submit(job).await);
        let (mut answer, mut longest) = (None, Duration::ZERO);
        loop {
            let (sent, ticket) = (Instant::now(), self.submit(other()).await);
            while let Ok(output) = self.client.next().await
                && output.ticket != Some(ticket)
            {
                let is_last_page = output.outcome.result == Ok(Reply::Page { is_last: true });
                if is_last_page || (output.ticket == Some(slow) && !output.outcome.has_more_pages())
                {
                    answer = Some((start.elapsed(), output.outcome));
                }
            }
            longest = longest.max(sent.elapsed());
            if let Some((took, outcome)) = answer {
                return (took, longest, outcome);
            }
        }
    }

    pub async fn cycle(&mut self) -> Duration {
        self.time(Job::Wait(CYCLE)).await.0
    }

    /// Until every digest is queued as a bot queues them, and those of so many users are worded.
    pub async fn cycle_until_told(&mut self, users: usize) -> Duration {
        let (start, mut news) = (Instant::now(), News::default());
        self.time(Job::Wait(CYCLE)).await.1.events.iter().for_each(|event| news.follow(event));
        let readers = std::iter::from_fn(|| news.take_next()).filter_map(|item| match item {
            NewsItem::Digests(user) => Some(request("", &user, Command::ReadDigests)),
            NewsItem::Messages(_) => None,
        });
        assert!(self.run_all(readers.take(users)).await >= users);
        start.elapsed()
    }

    /// Keeps a thousand jobs in hand until all are done. Returns how many messages they made.
    pub async fn run_all(&mut self, jobs: impl IntoIterator<Item = Job>) -> usize {
        let (mut open, mut messages) = (0, 0);
        for job in jobs {
            if open == AT_ONCE {
                messages += self.read_next().await;
                open -= 1;
            }
            self.submit(job).await;
            open += 1;
        }
        for _ in 0..open {
            messages += self.read_next().await;
        }
        messages
    }

    /// Words each message for its first reader, as a bot does. Returns how many there were.
    async fn read_next(&mut self) -> usize {
        let (events, languages) = (self.next().await.outcome.events, &self.client.accounts);
        let translations = self.client.worlds[0].translations.borrow();
        let worded = events.messages().map(|message| {
            let reader = message.to.first().map(|user| languages.language(user));
            let translator = translations.for_reader(&reader.unwrap_or_default(), None);
            let labels = message.buttons.iter().map(|button| button.caption_in(&translator));
            (message.text.word_in(&translator), Vec::from_iter(labels))
        });
        worded.map(std::hint::black_box).filter(|(text, _)| text.bytes() > 0).count()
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

/// Returns the median of each one's times.
pub async fn stop_all<const N: usize>(rigs: Vec<(Rig, Vec<Duration>)>) -> [Duration; N] {
    let mut medians = Vec::new();
    for (rig, times) in rigs {
        rig.stop().await;
        medians.push(median(times));
    }
    medians.try_into().unwrap()
}
