//! The benchmark's own load: three effects whose Lua `on_tick` deals damage.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use boonbane::internals::*;

use crate::report::{figure, median, percentile, ratio};
use crate::rig::{CYCLE, Job, RUNS, Rig, Server, line, stop_all};
use crate::{baselines, program};

const CHARACTERS: usize = 100_000;
/// A cycle is short, and a machine can be slow for several seconds.
const CYCLES: usize = 5 * RUNS;
/// 200 commands a second.
const COMMAND_EVERY: Duration = Duration::from_millis(5);

pub async fn cycle(server: Server<'_>) {
    let mut rig = Rig::loaded(server, CHARACTERS, 0).await;
    baselines::prepare_floor(&mut rig.link).await;
    rig.time(line("p", "/start P")).await;
    let mut kept = Rig::loaded(server, 0, 0).await;
    kept.populate(CHARACTERS, "kept burn chill rot").await;
    let mut told = Vec::new();
    let [mut floors, mut cycles, mut latencies, mut pauses] = [const { Vec::new() }; 4];
    for run in 0..CYCLES {
        floors.push(baselines::floor(&mut rig.link).await);
        cycles.push(rig.cycle().await);
        told.push(kept.cycle_until_told(1).await);
        latencies.push(percentile(commands_during_a_cycle(&mut rig).await, 99));
        pauses.push(pause_of_a_reload(&mut rig, run).await);
    }
    rig.check_hp(CHARACTERS, 2 * CYCLES).await;
    let (floor, cycle) = (median(floors), median(cycles));
    kept.check_hp(CHARACTERS, CYCLES).await;
    kept.stop().await;
    ratio("cycle / floor", cycle, floor);
    ratio("cycle with a keeper who is told / floor", median(told), floor);
    if let Some(peer) = server.is_none().then(|| baselines::tarantool(CHARACTERS)).flatten() {
        ratio("the same load in Tarantool / floor", peer, floor);
    }
    ratio("p99 of commands during a cycle / floor", median(latencies), floor);
    ratio("pause of a reload / floor", median(pauses), floor);

    baselines::prepare_usual_way(&mut rig.link).await;
    let mut usual = Vec::new();
    for _ in 0..3 {
        usual.push(baselines::usual_way(&mut rig.link).await);
    }

    ratio("the usual way / cycle", median(usual), cycle);
    rig.stop().await;
}

/// Each counts from when it was meant to be sent, so a stall cannot hide by holding up the sender.
async fn commands_during_a_cycle(rig: &mut Rig) -> Vec<Duration> {
    let mut cycle = Some(rig.submit(Job::Wait(CYCLE)).await);
    let (mut ticks, mut open, mut latencies) =
        (tokio::time::interval(COMMAND_EVERY), HashMap::new(), Vec::new());
    while cycle.is_some() || !open.is_empty() {
        tokio::select! {
            due = ticks.tick(), if cycle.is_some() => {
                open.insert(rig.submit(line("p", "/stumble")).await, due);
            }
            event = rig.next() => match open.remove(&event.ticket.unwrap()) {
                Some(due) => latencies.push(due.elapsed()),
                None => cycle = None,
            },
        }
    }
    latencies
}

/// How long a command waits behind the swap. The edit changes one effect and adds another.
async fn pause_of_a_reload(rig: &mut Rig, run: usize) -> Duration {
    let effects = rig.folder.path().join("scripts/load/effects");
    let burn = std::fs::read_to_string(effects.join("burn.lua")).unwrap();
    std::fs::write(effects.join("burn.lua"), burn.replace("\"Burn", "\"Burn!")).unwrap();
    std::fs::write(effects.join(format!("new{run}.lua")), burn).unwrap();
    // This returns once the new rules are built, off the world's thread, and handed in.
    rig.client.reload(0).unwrap().1.await.unwrap();
    let start = Instant::now();
    rig.submit(line("p", "/stumble")).await;
    assert!(rig.next().await.outcome.events.notes().eq([&Note::Reloaded]));
    rig.next().await;
    start.elapsed()
}

pub async fn commands(server: Server<'_>) {
    let mut rig = Rig::loaded(server, 0, 0).await;
    let players: Vec<String> = (0..1_000).map(|number| format!("p{number}")).collect();
    rig.run_all(players.iter().map(|player| line(player, format!("/start {player}")))).await;
    let (mut alone, mut together) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let start = Instant::now();
        for player in &players {
            rig.time(line(player, "/stumble")).await;
        }
        alone.push(start.elapsed() / 1_000);
        let start = Instant::now();
        rig.run_all(players.iter().cycle().take(10_000).map(|player| line(player, "/stumble")))
            .await;
        together.push(start.elapsed() / 10_000);
    }
    let stored = rig.link.integer("SELECT max(hp) AS n FROM characters", []).await.unwrap();
    assert_eq!(stored, Some(100 - 11 * RUNS as i64));
    let [alone, together] = [alone, together].map(|times| 1.0 / median(times).as_secs_f64());
    let shown = format!("{together:.0} / {alone:.0} = {:.2}", together / alone);
    figure("commands a second, 1,000 players / one", shown);
    rig.stop().await;
}

/// Where the affected lie decides how many of the database's pages a cycle has to write.
pub async fn idle(server: Server<'_>) {
    let mut strewn = Rig::loaded(server, 0, 0).await;
    let lots = (0..1_000).flat_map(|_| ["/populate 1 burn chill rot", "/populate 1000"]);
    strewn.run_all(lots.map(|text| line("admin", text))).await;
    let rigs =
        [Rig::loaded(server, 1_000, 0).await, Rig::loaded(server, 1_000, 1_000_000).await, strewn];
    let mut rigs = Vec::from(rigs.map(|rig| (rig, Vec::new())));
    for _ in 0..3 * RUNS {
        for (rig, times) in &mut rigs {
            times.push(rig.cycle().await);
        }
    }
    for (rig, _) in &mut rigs {
        rig.check_hp(1_000, 3 * RUNS).await;
    }
    let [alone, together, strewn] = stop_all(rigs).await;
    ratio("1,000 together among 1,000,000 idle / alone", together, alone);
    ratio("1,000 strewn among 1,000,000 idle / alone", strewn, alone);
}

pub async fn million(server: Server<'_>) {
    const SIZES: [usize; 2] = [CHARACTERS, 1_000_000];
    let (mut rigs, mut making) = (Vec::new(), Vec::new());
    for size in SIZES {
        let start = Instant::now();
        rigs.push((Rig::loaded(server, size, 0).await, Vec::new()));
        making.push(start.elapsed());
    }
    // Each turn ticks a million characters, so that a busy second is as likely to hit either side.
    let cycles_in_a_turn = |size: usize| 1_000_000 / size;
    for _ in 0..5 {
        for ((rig, times), size) in rigs.iter_mut().zip(SIZES) {
            let start = Instant::now();
            for _ in 0..cycles_in_a_turn(size) {
                rig.cycle().await;
            }
            times.push(start.elapsed() / cycles_in_a_turn(size) as u32);
        }
    }
    let mut results = Vec::new();
    for ((mut rig, times), size) in rigs.into_iter().zip(SIZES) {
        rig.check_hp(size, 5 * cycles_in_a_turn(size)).await;
        let (folder, url) = rig.stop().await;
        let start = |_| program::start_and_peak(folder.path(), &url, [":show C1", ":wait 5m"]);
        let (starts, peaks): (Vec<_>, Vec<_>) = (0..3).map(start).unzip();
        results.push((median(times), (median(starts), peaks.into_iter().fold(0.0, f64::max))));
    }
    let [(small, (small_start, _)), (large, (large_start, peak))] = results[..] else {
        unreachable!()
    };
    ratio("cycle at 1,000,000 / 100,000", large, small);
    ratio("creating 1,000,000 / 100,000", making[1], making[0]);
    ratio("start-up at 1,000,000 / 100,000", large_start, small_start);
    figure("peak resident GB at 1,000,000", format!("{peak:.2}"));
}

pub async fn growth(server: Server<'_>) {
    let (mut results, mut longest) = (Vec::new(), Duration::ZERO);
    for size in [CHARACTERS / 10, CHARACTERS] {
        let (mut rig, mut times) = (Rig::loaded(server, 0, size).await, Vec::new());
        for effect in ["burn", "chill", "rot"] {
            let apply = line("admin", format!("/apply {effect} all"));
            let (time, wait, outcome) = rig.time_beside(apply, || line("p", "/roll 1d6")).await;
            assert_eq!(outcome.last_words(), "/apply has reached everyone.");
            longest = longest.max(wait);
            times.push(time);
        }
        rig.cycle().await;
        rig.check_hp(size, 1).await;
        rig.stop().await;
        results.push(median(times));
    }
    ratio("/apply … all at 100,000 / 10,000", results[1], results[0]);
    figure("another's longest wait meanwhile", format!("{longest:.1?}"));
}
