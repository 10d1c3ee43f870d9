//! What a designer waits for: a simulation, and a pack that is made of much data.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;

use crate::program::{Playing, boonbane};
use crate::report::{figure, median, ratio};
use crate::rig::RUNS;

const AMBUSH: &str = "world wasteland\np1> /start Scout\n/apply bleeding Scout\n/ambush Scout marsh viper\n:wait 50m";
const PACKS: &str = "'core', 'wasteland', 'permadeath'";
const BEASTS: &str = "local all = {}
    for n, beast in require('data/beasts.json') do
      all[n] = { MORE id = beast.id, name = beast.name, stats = { max_hp = beast.hp }, fields = beast.sheet }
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
    let games = [shipped_game(), with_beasts(""), with_beasts("like = 'base',")];
    write(games[0].path(), "config.toml", format!("[worlds.game]\npacks = [{PACKS}]"));
    let mut hosts = games.each_ref().map(|game| {
        let (start, mut playing) = (Instant::now(), Playing::start(game.path(), "memory", &[]));
        playing.send("/add Al");
        (playing, [vec![start.elapsed()], Vec::new(), Vec::new()])
    });
    for id in 0..3 * RUNS {
        for (game, (playing, [_, edited, added])) in games.iter().zip(&mut hosts) {
            added.push(reload(game.path(), playing, id, "New"));
            edited.push(reload(game.path(), playing, id, "Edited"));
        }
    }
    let [without, with, alike] = hosts.map(|(playing, times)| {
        playing.stop();
        times.map(median)
    });
    let measures = [
        "start with 2,000 creatures, against none",
        "reload of an edit to another pack",
        "reload of a new definition in another pack",
    ];
    for (at, measure) in measures.into_iter().enumerate() {
        ratio(measure, with[at], without[at]);
        ratio("the same where each has like", alike[at], without[at]);
    }
}

/// `more` are keys that every creature has.
fn with_beasts(more: &str) -> TempDir {
    let game = shipped_game();
    let folder = game.path();
    let traits = vec![json!({"name": "Keen", "text": "x".repeat(80)}); 40];
    let sheet = json!({"ac": 15, "speed": 30, "attacks": [{"name": "Bite", "damage": "1d6+2"}]});
    let beast = |n| json!({"id": format!("b{n}"), "name": "Beast", "hp": n, "sheet": sheet, "traits": traits});
    let beasts = serde_json::Value::from_iter((1..=2_000).map(beast)).to_string();
    assert!(beasts.len() > 8_000_000);
    write(folder, "scripts/beasts/data/beasts.json", beasts);
    write(folder, "scripts/beasts/creatures/all.lua", BEASTS.replace("MORE", more));
    let base = "return { name = 'Beast', on_spawn = function(beast) beast:heal(1) end }";
    write(folder, "scripts/beasts/creatures/base.lua", base);
    let manifest = "name = 'beasts'\nversion = '1.0.0'\napi = 1\n[dependencies]\ncore = '1'";
    write(folder, "scripts/beasts/pack.toml", manifest);
    write(folder, "config.toml", format!("[worlds.game]\npacks = [{PACKS}, 'beasts']"));
    game
}

fn reload(folder: &Path, playing: &mut Playing, id: usize, name: &str) -> Duration {
    let file = format!("scripts/wasteland/effects/new{id}.lua");
    write(folder, &file, format!("return {{ name = '{name}' }}"));
    let start = Instant::now();
    playing.send(":reload");
    let reloaded = start.elapsed();
    // The watcher's own look at the files must not overlap with the next.
    std::thread::sleep(Duration::from_millis(400));
    reloaded
}
