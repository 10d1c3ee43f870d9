//! Each ratio's two sides are taken in turns, so that a busy moment weighs on both.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{self, Stdio};
use std::time::{Duration, Instant};

use boonbane::internals::*;

use crate::baselines;
use crate::report::{Target, figure, median, percentile, ratio, row};
use crate::rig::{CYCLE, Job, Rig, Server, line, request};

const CHARACTERS: usize = 100_000;
const RUNS: usize = 7;
const WASTELAND: [&str; 4] = ["core", "wasteland", "permadeath", "crowd"];
/// 200 commands a second.
const COMMAND_EVERY: Duration = Duration::from_millis(5);

pub async fn cycle(server: Server<'_>) {
    let mut rig = Rig::loaded(server, CHARACTERS, 0).await;
    baselines::prepare_floor(&mut rig.link).await;
    rig.time(line("p", "/start P")).await;
    let [mut floors, mut cycles, mut latencies, mut pauses] = [const { Vec::new() }; 4];
    for run in 0..RUNS {
        floors.push(baselines::floor(&mut rig.link).await);
        cycles.push(rig.cycle().await);
        latencies.push(percentile(commands_during_a_cycle(&mut rig).await, 99));
        pauses.push(pause_of_a_reload(&mut rig, run).await);
    }
    rig.check_hp(CHARACTERS, 2 * RUNS).await;
    let (floor, cycle) = (median(floors), median(cycles));
    ratio("cycle / floor", cycle, floor, Target::AtMost(if server.is_some() { 4.0 } else { 6.0 }));
    ratio("p99 of commands during a cycle / floor", median(latencies), floor, Target::AtMost(0.5));
    ratio("pause of a reload / floor", median(pauses), floor, Target::AtMost(0.5));

    baselines::prepare_usual_way(&mut rig.link).await;
    let mut usual = Vec::new();
    for _ in 0..3 {
        usual.push(baselines::usual_way(&mut rig.link).await);
    }
    let target = if server.is_some() { Target::AtLeast(40.0) } else { Target::None };
    ratio("the usual way / cycle", median(usual), cycle, target);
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
    rig.client.reload(0).await.unwrap();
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
    row("commands a second, 1,000 players / one", &shown, together / alone, Target::AtLeast(5.0));
    rig.stop().await;
}

pub async fn tables(server: Server<'_>) {
    let at = |table: usize, text: &str| {
        request(&format!("t{table}"), "admin", Command::Line(text.into()))
    };
    let mut rigs = Vec::new();
    for tables in [1, 10_000] {
        let mut rig = Rig::start(server, "tables", &["core", "tracker", "pf1"]).await;
        let fights = (0..tables).flat_map(|table| {
            let lines = ["/add Orc", "/add Elf", "/add Imp", "/apply shaken all", "/begin"];
            [request(&format!("t{table}"), "admin", Command::OpenTable)]
                .into_iter()
                .chain(lines.map(|text| at(table, text)))
        });
        rig.run_all(fights).await;
        rigs.push((rig, Vec::new()));
    }
    for _ in 0..500 {
        for (rig, times) in &mut rigs {
            times.push(rig.time(at(0, "/next")).await.0);
        }
    }
    let [alone, among] = stop_all(rigs).await;
    ratio("/next among 10,000 tables / alone", among, alone, Target::AtMost(2.0));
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
    ratio("1,000 together among 1,000,000 idle / alone", together, alone, Target::AtMost(2.0));
    ratio("1,000 strewn among 1,000,000 idle / alone", strewn, alone, Target::AtMost(2.0));
}

/// Returns the median of each one's times.
async fn stop_all<const N: usize>(rigs: Vec<(Rig, Vec<Duration>)>) -> [Duration; N] {
    let mut medians = Vec::new();
    for (rig, times) in rigs {
        rig.stop().await;
        medians.push(median(times));
    }
    medians.try_into().unwrap()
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
        results.push((median(times), start_and_peak(folder.path(), &url)));
    }
    let [(small, (small_start, _)), (large, (large_start, peak))] = results[..] else {
        unreachable!()
    };
    ratio("cycle at 1,000,000 / 100,000", large, small, Target::AtMost(12.0));
    ratio("creating 1,000,000 / 100,000", making[1], making[0], Target::None);
    ratio("start-up at 1,000,000 / 100,000", large_start, small_start, Target::None);
    row("peak resident GB at 1,000,000", &format!("{peak:.2}"), peak, Target::AtMost(1.5));
}

/// Runs the program itself, for its time to a first answer and its peak memory through a cycle.
fn start_and_peak(folder: &std::path::Path, url: &str) -> (Duration, f64) {
    let (start, mut command) =
        (Instant::now(), process::Command::new(env!("CARGO_BIN_EXE_boonbane")));
    command.current_dir(folder).args(["play", "--json", "--clock", "virtual", "--db", url]);
    let mut host =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, mut output) =
        (host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap()).lines());
    let [started, _] = [":show C1", ":wait 5m"].map(|text| {
        writeln!(input, "{text}").unwrap();
        assert!(output.next().unwrap().unwrap().contains("\"ok\":true"));
        start.elapsed()
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap_or_default();
    let kibibytes = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    drop(input);
    host.wait().unwrap();
    (started, kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e9)
}

pub async fn growth(server: Server<'_>) {
    let mut results = Vec::new();
    for size in [CHARACTERS / 10, CHARACTERS] {
        let (mut rig, mut times) = (Rig::loaded(server, 0, size).await, Vec::new());
        for effect in ["burn", "chill", "rot"] {
            let (time, outcome) = rig.time(line("admin", format!("/apply {effect} all"))).await;
            assert!(
                outcome.events.messages().map(|message| message.text.bytes()).sum::<usize>()
                    < 4_096
            );
            times.push(time);
        }
        rig.cycle().await;
        rig.check_hp(size, 1).await;
        rig.stop().await;
        results.push(median(times));
    }
    ratio("/apply … all at 100,000 / 10,000", results[1], results[0], Target::None);
}

pub async fn wasteland(server: Server<'_>) {
    let mut rig = Rig::start(server, "shared", &WASTELAND).await;
    rig.run_all((0..CHARACTERS).map(|number| line(&format!("bot:{number}"), "/enlist"))).await;
    let (mut times, mut notices) = (Vec::new(), 0);
    for _ in 0..3 {
        let (time, outcome) = rig.time(Job::Wait(CYCLE)).await;
        times.push(time);
        notices = outcome.events.messages().count();
    }
    let hurt = "SELECT count(*) AS n FROM characters WHERE ticks = 3 AND hp < 100";
    assert_eq!(rig.link.integer(hurt, []).await.unwrap(), Some(CHARACTERS as i64));
    figure(
        "cycle of wasteland and permadeath",
        format!("{:.1?}, {notices} notices", median(times)),
    );
    rig.stop().await;
}

/// A newcomer's first commands at the camp, among few players and among many.
pub async fn crowd(server: Server<'_>) {
    const LINES: [&str; 9] = [
        "/start",
        "/look",
        "/search locker",
        "/equip knife",
        "/eat beans",
        "/give bandage to bot:77",
        "/drop bandage",
        "/inspect bot:99",
        "/profile",
    ];
    let mut rigs = Vec::new();
    for size in [100, CHARACTERS] {
        let mut rig = Rig::start(server, "shared", &WASTELAND).await;
        rig.run_all((0..size).map(|number| line(&format!("bot:{number}"), "/enlist"))).await;
        rigs.push((rig, LINES.map(|_| Vec::new())));
    }
    for run in 0..3 * RUNS {
        let player = format!("new{run}");
        for (rig, times) in &mut rigs {
            for (text, times) in LINES.iter().zip(times) {
                let text =
                    if *text == "/start" { format!("/start {player}") } else { text.to_string() };
                times.push(rig.time(line(&player, text)).await.0);
            }
        }
    }
    let mut medians = Vec::new();
    for (rig, times) in rigs {
        rig.stop().await;
        medians.push(times.map(median));
    }
    for (at, text) in LINES.iter().enumerate() {
        let measure = format!("{text}, 100,000 / 100");
        ratio(&measure, medians[1][at], medians[0][at], Target::AtMost(2.0));
    }
}
