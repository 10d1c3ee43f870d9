//! Runs the real program in a folder of its own.

// Some of it serves only the tests of the bots.
#![cfg_attr(not(all(feature = "discord", feature = "telegram")), allow(dead_code, unused_imports))]

mod browser;
mod hosted;
mod loopback;
mod play;
#[cfg(unix)]
mod postgres;
mod serve;
mod world;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub use browser::{Browser, Page};
pub use hosted::Tables;
pub use loopback::{Loopback, form_parts};
pub use play::{Answer, Play};
#[cfg(unix)]
pub use postgres::{Postgres, free_port, installed};
use proptest::test_runner::{Config, RngSeed};
pub use serve::{PATIENCE, Serve, eventually, http_get};
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;
pub use world::{World, request};

pub const FROSTBITE: &str = "scripts/frost/effects/frostbite.lua";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn boonbane(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boonbane"));
    command.current_dir(folder).env("NO_COLOR", "1");
    for variable in ["RUST_LOG", "DATABASE_URL", "DISCORD_BOT_TOKEN", "TELEGRAM_BOT_TOKEN"] {
        command.env_remove(variable);
    }
    command
}

/// Standard output, then standard error.
pub fn printed(output: &Output) -> String {
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes)).concat()
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

pub fn send_signal(signal: &str, process: u32) {
    let kill = format!("kill -{signal} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Holds SQLite's write lock, as another program might, until the connection is dropped.
pub fn hold_write_lock(project: &Project) -> SqliteConnection {
    let url = format!("sqlite://{}", project.path("boonbane.db").display());
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut other = SqliteConnection::connect(&url).await.unwrap();
        sqlx::query("BEGIN IMMEDIATE").execute(&mut other).await.unwrap();
        other
    })
}

/// How long a test runs, for those that can be run long.
pub fn number_from_environment(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |number| number.parse().unwrap())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// An effect that lasts five ticks and deals `damage` at each, with more keys.
pub fn frostbite(damage: u32, more: &str) -> String {
    format!(
        "return {{\n  name = 'Frostbite',\n  duration = '5 ticks',\n  fields = {{ damage = {damage} }},\n  \
         on_tick = function(effect, target) target:damage(effect.damage) end,\n  {more}\n}}\n"
    )
}

/// A config, the shipped `core`, and a pack `frost` with one effect.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Project(TempDir::new().unwrap());
        project.copy_pack("core");
        project.set_world("packs = ['core', 'frost']");
        project.add_pack("frost", "core = '1'");
        project.write(FROSTBITE, frostbite(2, ""));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn delete(&self, name: &str) {
        std::fs::remove_file(self.path(name)).unwrap();
    }

    pub fn set_world(&self, keys: &str) {
        self.write("config.toml", format!("[worlds.test]\n{keys}\n"));
    }

    /// A shared world and a world of tables, each with these packs beside `core`.
    pub fn set_bot_worlds(&self, shared: &[&str], tables: &[&str], admin: &str) {
        let shipped = shared.iter().chain(tables).filter(|pack| **pack != "frost");
        shipped.for_each(|pack| self.copy_pack(pack));
        let [shared, tables] = [shared, tables].map(|packs| [&["core"], packs].concat());
        let config = format!(
            "admins = ['{admin}']\n[worlds.shared]\npacks = {shared:?}\ncycle = '1s'\n\
             [worlds.table]\nkind = 'tables'\npacks = {tables:?}\n"
        );
        self.write("config.toml", config);
    }

    pub fn add_to_config(&self, lines: &str) {
        self.write("config.toml", self.read("config.toml") + lines + "\n");
    }

    pub fn add_pack(&self, name: &str, dependencies: &str) {
        let manifest = format!(
            "name = '{name}'\nversion = '1.0.0'\napi = 1\n\n[dependencies]\n{dependencies}\n"
        );
        self.write(&format!("scripts/{name}/pack.toml"), manifest);
    }

    /// Writes an effect of `frost`, whose keys stand on line 2.
    pub fn effect(&self, name: &str, keys: &str) {
        self.write(
            &format!("scripts/frost/effects/{name}.lua"),
            format!("return {{ name = '{name}',\n{keys} }}"),
        );
    }

    /// Writes a command of `frost`, which passes the gate in any state.
    pub fn verb(&self, name: &str, keys: &str, run: &str) {
        let source = format!(
            "return {{ description = 'x', despite = 'all', {keys}\nrun = function(ctx, args) {run} end }}"
        );
        self.write(&format!("scripts/frost/commands/{name}.lua"), source);
    }

    /// `/count [loud] TEXT`, which counts the lines of a paste.
    pub fn paste_verb(&self) {
        self.verb(
            "count",
            "args = { { name = 'loud', type = 'flag' }, { name = 'text', type = 'paste' } },",
            r"ctx:reply(#args.text:gsub('^\n', ''):split('\n') .. (args.loud and ' lines, loud' or ' lines'))",
        );
    }

    pub fn rule(&self, name: &str, keys: &str) {
        self.write(&format!("scripts/frost/rules/{name}.lua"), format!("return {{\n{keys} }}"));
    }

    /// A watching host never sees it half written.
    pub fn write_whole(&self, name: &str, content: impl AsRef<[u8]>) {
        self.write("draft", content);
        std::fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    pub fn copy_pack(&self, name: &str) {
        self.copy_pack_from("scripts", name);
    }

    pub fn copy_pack_from(&self, folder: &str, name: &str) {
        let folder = repository().join(folder);
        let entries = walkdir::WalkDir::new(folder.join(name)).into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            let name = Path::new("scripts").join(entry.path().strip_prefix(&folder).unwrap());
            self.write(name.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
        }
    }

    pub fn command(&self) -> Command {
        boonbane(self.0.path())
    }

    /// The exit status, and all that was printed.
    pub fn run(&self, args: &[&str]) -> (i32, String) {
        let output = self.command().args(args).output().unwrap();
        (output.status.code().unwrap(), printed(&output))
    }

    /// Runs a scenario in the pack `frost`.
    #[track_caller]
    pub fn passes(&self, scenario: &str) {
        self.write("scripts/frost/tests/it.scenario", scenario);
        let (status, report) = self.run(&["test", "scripts/frost/tests/it.scenario"]);
        assert_eq!(status, 0, "{report}");
    }

    pub fn play(&self) -> Play {
        Play::start(self, &["--clock", "virtual", "--seed", "1"])
    }
}
