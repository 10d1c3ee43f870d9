//! A throw-away PostgreSQL server, started from its installed programs.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

/// PostgreSQL will not run as root. This is `nobody` on most systems.
const UNPRIVILEGED: u32 = 65_534;

pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    pub port: u16,
    is_durable: bool,
    server: Option<Child>,
}

/// None where it is not installed, which in CI is a failure.
pub fn installed(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let debian = std::fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let debian = debian.map(|version| version.path().join("bin")).chain(["/usr/sbin".into()]);
    let mut files = std::env::split_paths(&path).chain(debian).map(|folder| folder.join(program));
    let found = files.find(|file| file.is_file());
    if found.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{program} is not installed");
        // The test harness would swallow `eprintln`.
        _ = writeln!(std::io::stderr(), "skipped a test on PostgreSQL: {program} is not installed");
    }
    found
}

pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Postgres {
    /// Without `is_durable` it does not wait for the disk, which only a crash of the whole machine
    /// would show.
    pub fn start(is_durable: bool) -> Option<Self> {
        let programs = installed("initdb")?.canonicalize().unwrap().with_file_name("");
        let mut postgres = Postgres {
            programs,
            folder: TempDir::new().unwrap(),
            port: 0,
            is_durable,
            server: None,
        };
        if postgres.folder.path().metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(
                postgres.folder.path(),
                Some(UNPRIVILEGED),
                Some(UNPRIVILEGED),
            )
            .unwrap();
        }
        let args = [
            "-D",
            "data",
            "-U",
            "boonbane",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ];
        let made = postgres.command("initdb").args(args).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        // Another program may take the port before the server does.
        let has_started = (0..5).any(|_| {
            postgres.port = free_port();
            postgres.resume()
        });
        assert!(has_started, "PostgreSQL does not start");
        Some(postgres)
    }

    pub fn url(&self) -> String {
        Self::url_at(self.port)
    }

    /// The server asks for no password. This one is there to be kept out of logs.
    pub fn url_at(port: u16) -> String {
        format!("postgres://boonbane:pA55w0rd@127.0.0.1:{port}/postgres?sslmode=disable")
    }

    /// Stops it as a crash would.
    pub fn crash(&mut self) {
        if let Some(mut server) = self.server.take() {
            _ = self
                .command("pg_ctl")
                .args(["-D", "data", "stop", "-m", "immediate", "-W"])
                .output();
            _ = server.wait();
        }
    }

    /// Returns whether it came up.
    pub fn resume(&mut self) -> bool {
        let (port, fsync) = (self.port.to_string(), format!("fsync={}", self.is_durable));
        let mut command = self.command("postgres");
        command.args(["-D", "data", "-h", "127.0.0.1", "-p", &port, "-k", "", "-c", &fsync]);
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        while server.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(self.path("data/postmaster.pid"));
            if status.is_ok_and(|status| {
                status.starts_with(&format!("{}\n", server.id())) && status.contains("\nready")
            }) {
                self.server = Some(server);
                return true;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        false
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// To run in its folder, as its user. `program` is one of its own, or a whole path.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let (mut command, owner) =
            (Command::new(self.programs.join(program)), self.folder.path().metadata().unwrap());
        command.current_dir(self.folder.path());
        if owner.uid() == UNPRIVILEGED {
            command.uid(owner.uid()).gid(owner.gid());
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
