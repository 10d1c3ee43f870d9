//! What a designer waits for: a simulation, and a pack that is made of much data.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;

use crate::program::{Playing, boonbane};
use crate::report::{figure, median, ratio};
use crate::rig::RUNS;

const AMBUSH: &str = "world wasteland\np1> /start Scout\n/apply bleeding Scout\n/ambush Scout marsh viper\n:wait 50m";
const BEASTS: &str = "local all = {}
    for n, beast in require('data/beasts.json') do
      all[n] = { id = beast.id, name = beast.name, stats = { max_hp = beast.hp }, fields = beast.sheet }
    end
    return all";

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), content).unwrap();
}

fn run(folder: &Path, line: &str) -> Duration {
    let start = Instant::now();
    assert!(boonbane(folder, "memory").args(line.split(' ')).output().unwrap().status.success());
    start.elapsed()
}

fn shipped_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    run(folder.path(), "init");
    folder
}

pub fn simulation() {
    let game = shipped_game();
    write(game.path(), "ambush.scenario", AMBUSH);
    run(game.path(), "new game village");
    for (what, scenario) in [
        ("the village of `new game`", "scripts/village/tests/village.scenario"),
        ("a fight", "ambush.scenario"),
    ] {
        let line = format!("sim {scenario} --runs 200 --against .");
        let time = median((0..RUNS).map(|_| run(game.path(), &line)).collect());
        figure(&format!("200 runs of two versions: {what}"), format!("{time:.2?}"));
    }
}

pub fn bestiary() {
    let game = shipped_game();
    let folder = game.path();
    let traits = vec![json!({"name": "Keen", "text": "x".repeat(80)}); 40];
    let sheet = json!({"ac": 15, "speed": 30, "attacks": [{"name": "Bite", "damage": "1d6+2"}]});
    let beast = |n| json!({"id": format!("b{n}"), "name": "Beast", "hp": n, "sheet": sheet, "traits": traits});
    let beasts = serde_json::Value::from_iter((1..=2_000).map(beast)).to_string();
    assert!(beasts.len() > 8_000_000);
    write(folder, "scripts/beasts/data/beasts.json", beasts);
    write(folder, "scripts/beasts/creatures/all.lua", BEASTS);
    let manifest = "name = 'beasts'\nversion = '1.0.0'\napi = 1\n[dependencies]\ncore = '1'";
    write(folder, "scripts/beasts/pack.toml", manifest);
    let [without, with] = ["", ", 'beasts'"].map(|more| {
        let packs = format!("packs = ['core', 'wasteland', 'permadeath'{more}]");
        write(folder, "config.toml", format!("[worlds.game]\n{packs}"));
        start_and_reload(folder)
    });
    let measures = [
        "start with 2,000 creatures, against none",
        "reload of an edit to another pack",
        "reload of a new definition in another pack",
    ];
    for (at, measure) in measures.into_iter().enumerate() {
        ratio(measure, with[at], without[at]);
    }
}

fn start_and_reload(folder: &Path) -> [Duration; 3] {
    let (start, mut playing) = (Instant::now(), Playing::start(folder, "memory", &[]));
    playing.send("/add Al");
    let started = start.elapsed();
    let mut reload = |id: usize, name: usize| {
        let file = format!("scripts/wasteland/effects/new{id}.lua");
        write(folder, &file, format!("return {{ name = 'N{name}' }}"));
        let start = Instant::now();
        playing.send(":reload");
        let reloaded = start.elapsed();
        // The watcher's own reload must not overlap with the next.
        std::thread::sleep(Duration::from_millis(700));
        reloaded
    };
    let (added, edited) = (0..RUNS).map(|id| (reload(id, 1), reload(id, 2))).unzip();
    playing.stop();
    for id in 0..RUNS {
        std::fs::remove_file(folder.join(format!("scripts/wasteland/effects/new{id}.lua")))
            .unwrap();
    }
    [started, median(edited), median(added)]
}
