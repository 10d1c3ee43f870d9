//! When the database fails, nothing unsaved is acknowledged, and the host carries on by itself.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use super::*;

/// The real host in this process, so that commands can come while an earlier one is waiting.
struct Hosted<'a> {
    stored: &'a Stored,
    _host: Host,
    client: Client,
}

impl<'a> Hosted<'a> {
    fn start(stored: &'a Stored) -> Self {
        let (_host, mut clients) = stored.runtime.block_on(async {
            let plan =
                Config::read(&stored.project.path("config.toml")).unwrap().plan(None).unwrap();
            let subscription = Subscription {
                hears: Addresses::all(),
                is_present: Addresses::all(),
                topics: Vec::new(),
            };
            let options = Options::new(ClockKind::Virtual, Some(1));
            Host::start(
                Store::open(&stored.database()).await.unwrap(),
                vec![plan],
                options,
                vec![subscription],
                Vec::new(),
            )
            .await
            .unwrap()
        });
        let mut hosted = Hosted { stored, _host, client: clients.remove(0) };
        hosted.next();
        hosted.send("/add Al hp=100000");
        assert!(!hosted.next().outcome.is_refused());
        hosted
    }

    fn send(&mut self, line: &str) {
        let request = request("", "admin", Command::Line(line.into()));
        self.stored.runtime.block_on(self.client.command(0, request, Ledger::default())).unwrap();
    }

    fn next(&mut self) -> Output {
        let event = async { tokio::time::timeout(PATIENCE, self.client.next()).await };
        self.stored.runtime.block_on(event).unwrap().unwrap()
    }

    /// Sends more blows than the queues hold while the database is away, and more once it is back.
    fn ride_out(mut self, end_outage: impl FnOnce()) {
        const BLOWS: i64 = 2_000;
        (0..BLOWS).for_each(|_| self.send("/damage 1 Al"));
        let refusal = self.next().outcome;
        assert_contains(&refusal.events.messages().next().unwrap().text.to_string(), "Try again");
        assert_eq!(refusal.result, Err(Refusal::Unavailable));
        end_outage();
        let mut landed = (1..BLOWS).filter(|_| !self.next().outcome.is_refused()).count();
        assert!(landed <= 1_024, "{landed} commands ran ahead of the database");
        eventually("the host to carry on", |_| {
            self.send("/damage 1 Al");
            Some(self.next()).filter(|event| !event.outcome.is_refused()).ok_or_else(String::new)
        });
        landed += 1;
        assert_eq!(self.stored.sql("SELECT hp FROM characters"), [(100_000 - landed).to_string()]);
    }
}

#[test]
fn another_program_holds_sqlite_s_write_lock() {
    let stored = Stored::sqlite();
    let hosted = Hosted::start(&stored);
    let lock = hold_write_lock(&stored.project);
    hosted.ride_out(|| drop(lock));
}

#[test]
fn postgres_crashes_and_comes_back() {
    let Some(mut server) = Postgres::start(false) else { return };
    let stored = Stored { url: server.url(), ..Stored::sqlite() };
    let hosted = Hosted::start(&stored);
    server.crash();
    hosted.ride_out(|| assert!(server.resume()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_disk_is_full_for_a_while() {
    let stored = Stored::sqlite();
    // With its signal ignored, a write past the limit on file size fails as on a full disk.
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_boonbane")]);
    command.current_dir(stored.project.path("")).env_remove("DATABASE_URL");
    let mut play = Play::start_as(command, &stored.project, &["--clock", "virtual"]);
    play.ok("/add Al");
    let process = play.process_id().to_string();
    let limit = |bytes: &str| {
        let mut prlimit = std::process::Command::new("prlimit");
        assert!(
            prlimit
                .args(["--pid", &process, &format!("--fsize={bytes}:")])
                .status()
                .unwrap()
                .success()
        );
    };
    limit("4096");
    std::thread::scope(|scope| {
        let blow = scope.spawn(move || (play.ok("/damage 5 Al"), play));
        eventually("a commit to fail", |_| {
            stored.project.read("log.txt").find("cannot commit").ok_or_else(String::new)
        });
        assert!(!blow.is_finished());
        assert_eq!(stored.sql("SELECT hp FROM characters"), ["100"]);
        limit("unlimited");
        blow.join().unwrap().1.quit();
    });
    assert_eq!(stored.sql("SELECT hp FROM characters"), ["95"]);
}

/// Stands between the host and PostgreSQL. For each entry, it cuts the connection at the next
/// COMMIT, and lets that through to the server or not.
fn cutting_proxy(server: u16, cuts: Arc<Mutex<Vec<bool>>>) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let relay = move |mut host: TcpStream| -> std::io::Result<()> {
        let mut server = TcpStream::connect(("127.0.0.1", server))?;
        let (mut from, mut to) = (server.try_clone()?, host.try_clone()?);
        std::thread::spawn(move || std::io::copy(&mut from, &mut to));
        let mut buffer = [0; 1 << 16];
        while let length @ 1.. = host.read(&mut buffer)? {
            let is_commit = buffer[..length].ends_with(b"COMMIT\0");
            let cut = if is_commit { cuts.lock().unwrap().pop() } else { None };
            if cut.is_some() {
                host.shutdown(Shutdown::Both)?;
            }
            if cut != Some(false) {
                server.write_all(&buffer[..length])?;
            }
        }
        server.shutdown(Shutdown::Write)
    };
    std::thread::spawn(move || {
        for host in listener.incoming().flatten() {
            let relay = relay.clone();
            std::thread::spawn(move || relay(host));
        }
    });
    port
}

#[test]
fn a_connection_that_drops_in_mid_commit_applies_it_once() {
    let Some(stored) = Stored::postgres() else { return };
    let cuts = Arc::<Mutex<Vec<bool>>>::default();
    let url = Postgres::url_at(cutting_proxy(stored.server.as_ref().unwrap().port, cuts.clone()));
    let mut play = Play::start(&stored.project, &["--clock", "virtual", "--db", &url]);
    play.ok("/add Al");
    let sequence = || stored.sql("SELECT sequence FROM host")[0].parse::<i64>().unwrap();
    for arrivals in [vec![true], vec![false], vec![true, true, false]] {
        let before = sequence();
        *cuts.lock().unwrap() = arrivals;
        play.ok("/damage 5 Al");
        assert_eq!((cuts.lock().unwrap().len(), sequence()), (0, before + 1));
    }
    assert_eq!(stored.sql("SELECT hp FROM characters"), ["85"]);
    assert!(!play.log().contains("pA55w0rd"));
}
