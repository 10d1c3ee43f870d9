//! `boonbane serve` with the real Discord client, against the tests' stand-in on the same cores.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::discord::stand_in::{StandIn, TOKEN};
use crate::report::{figure, percentile};
use crate::rig::Server;
use crate::{program, tables};

const STORED: usize = 500_000;
const PLAYING: usize = 5_000;
/// Each table sends a command every ten seconds.
const USUAL_RATE: f64 = PLAYING as f64 / 10.0;
const FLAT_OUT: usize = 200;
const PHASE: Duration = Duration::from_secs(20);

pub async fn discord(server: Server<'_>) {
    let (folder, url) = tables::stored(server, PLAYING, STORED).await;
    // The stand-in has a runtime of its own, which cannot live inside this one.
    std::thread::spawn(move || serve(folder.path(), &url)).join().unwrap();
}

fn serve(folder: &std::path::Path, url: &str) {
    let (discord, config) = (StandIn::start(), folder.join("config.toml"));
    let worlds = std::fs::read_to_string(&config).unwrap();
    std::fs::write(config, format!("{worlds}\n[discord]\napi_url = '{}'", discord.server.url))
        .unwrap();
    let start = Instant::now();
    let mut host = program::boonbane(folder, url)
        .arg("serve")
        .env("DISCORD_BOT_TOKEN", TOKEN)
        .spawn()
        .unwrap();
    while discord.api().commands.is_empty() {
        assert_eq!(host.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    figure("start-up with 500,000 stored tables", format!("{:.1?}", start.elapsed()));
    let is_due =
        |sent: usize, _, elapsed: Duration| (sent as f64) < elapsed.as_secs_f64() * USUAL_RATE;
    play(&discord, "5,000 cold tables, a /next each 10 s", is_due);
    play(&discord, "the same, now in memory", is_due);
    play(&discord, "the same, with 200 commands always in hand", |_, open, _| open < FLAT_OUT);
    figure("peak resident MB", format!("{:.0}", program::peak_memory(host.id()) * 1e3));
    host.kill().unwrap();
    host.wait().unwrap();
}

/// Sends `/next` at one table after another, whenever `sends` says so, given how many commands have
/// been sent, how many are unanswered and how much time has passed.
fn play(discord: &StandIn, measure: &str, sends: impl Fn(usize, usize, Duration) -> bool) {
    let (start, mut open, mut waits) = (Instant::now(), HashMap::new(), Vec::new());
    let (mut sent, mut calls_seen, mut letters) = (0, discord.api().calls.len(), 0);
    let mut unserved = 0;
    while start.elapsed() < PHASE || !open.is_empty() {
        std::thread::sleep(Duration::from_millis(1));
        let mut api = discord.api();
        assert_eq!(api.violations.first(), None);
        for (call, at) in &api.calls[calls_seen..] {
            match call.strip_prefix("POST /interactions/").and_then(|rest| rest.split_once('/')) {
                Some((id, _)) => {
                    let id: u64 = id.parse().unwrap();
                    let response = api.interactions[&id].response.as_ref().unwrap();
                    // Anything but a public answer is a deferral or a refusal.
                    unserved +=
                        usize::from(response["type"] != 4 || response["data"]["flags"] == 64);
                    waits.extend(open.remove(&id).map(|asked| *at - asked));
                }
                None => letters += usize::from(call.contains(" /channels/")),
            }
        }
        calls_seen = api.calls.len();
        api.shown.clear();
        while start.elapsed() < PHASE && sends(sent, open.len(), start.elapsed()) {
            let table = (tables::FIRST_TABLE + sent % PLAYING) as u64;
            let data = json!({"id": "1", "type": 1, "name": "next", "options": []});
            open.insert(api.interact(table, table, 2, data, None).0, Instant::now());
            sent += 1;
        }
    }
    let [commands, letters] =
        [sent - unserved, letters].map(|count| count as f64 / start.elapsed().as_secs_f64());
    let served = format!("{commands:.0} commands/s, p99 {:.1?}", percentile(waits, 99));
    figure(measure, format!("{served}, {letters:.0} boards/s, {unserved} put off or turned away"));
}
