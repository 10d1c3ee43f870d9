//! The shipped survival game, with every player at the camp.

use std::time::Instant;

use boonbane::internals::*;

use crate::baselines;
use crate::report::{figure, median, ratio};
use crate::rig::{Job, RUNS, Rig, Server, line};

const PLAYERS: usize = 100_000;
/// What Telegram takes from a bot in a cycle of five minutes.
const SENT_IN_A_CYCLE: usize = 7_500;

async fn with_players(server: Server<'_>, players: usize, command: &str) -> Rig {
    let mut rig = Rig::start(server, "shared", &["core", "wasteland", "permadeath", "crowd"]).await;
    rig.run_all((0..players).map(|number| line(&format!("bot:{number}"), command))).await;
    rig
}

pub async fn cycle(server: Server<'_>) {
    let mut rig = with_players(server, PLAYERS, "/enlist").await;
    let choices = (0..PLAYERS).zip(["en", "de", "ru"].into_iter().cycle());
    rig.run_all(
        choices.map(|(number, it)| line(&format!("bot:{number}"), format!("/language {it}"))),
    )
    .await;
    baselines::prepare_floor(&mut rig.link).await;
    let [mut floors, mut queued, mut worded] = [const { Vec::new() }; 3];
    for _ in 0..5 {
        floors.push(baselines::floor(&mut rig.link).await);
        queued.push(rig.cycle_until_told(0).await);
        worded.push(rig.cycle_until_told(SENT_IN_A_CYCLE).await);
    }
    assert_eq!(rig.count("characters WHERE ticks = 10 AND hp = 40").await, PLAYERS as i64);
    let floor = median(floors);
    ratio("wasteland's cycle, each player told / floor", median(queued), floor);
    ratio("the same, and 7,500 digests worded / floor", median(worded), floor);
    rig.stop().await;
}

/// Idle players fall within one moment, and die two minutes later.
pub async fn famine(server: Server<'_>) {
    for players in [1_000, 10_000] {
        let mut rig = with_players(server, players, "/enlist starving").await;
        let start = Instant::now();
        rig.time(Job::Wait(Millis::HOUR.times(3))).await;
        let time = start.elapsed();
        assert_eq!(rig.count("characters WHERE alive = 0").await, players as i64);
        let (buttons, notices) = (rig.count("buttons").await, rig.count("outbox").await);
        let measure = format!("{players} players starve");
        figure(&measure, format!("{time:.1?}, {buttons} buttons, {notices} stored notices"));
        rig.stop().await;
    }
}

/// An admin fells every player, which is the most that one line can bring about.
pub async fn smiting(server: Server<'_>) {
    let mut rig = with_players(server, 10_000, "/enlist").await;
    let smite = line("admin", "/damage 1000 all");
    let (took, longest, _) = rig.time_beside(smite, || line("visitor", "/help")).await;
    assert_eq!(rig.count("characters WHERE hp > 0").await, 0);
    figure(
        "/damage 1000 all on 10,000 players, and another's longest wait",
        format!("{took:.1?}, {longest:.1?}"),
    );
    rig.stop().await;
}

/// A newcomer's first commands at the camp, among few players and among many.
pub async fn crowd(server: Server<'_>) {
    const LINES: [&str; 28] = [
        "/start",
        "/look",
        "/search locker",
        "/equip knife",
        "/eat beans",
        "/give bandage to bot:77",
        "/drop bandage",
        "/inspect bot:99",
        "/profile",
        "/say Hello",
        "/pickup",
        "/inventory",
        "/status",
        "/why max_hp",
        "/help",
        "/roll 1d6",
        "/notify all",
        "/unequip knife",
        "/trade",
        "/history",
        "/map",
        "/top",
        "/graveyard",
        "/report bot:55",
        "/ignore bot:55",
        "/shout",
        "/sleep",
        "/move highway",
    ];
    let mut rigs = Vec::new();
    for size in [100, PLAYERS] {
        let rig = with_players(server, size, "/enlist").await;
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
        ratio(&measure, medians[1][at], medians[0][at]);
    }
}
