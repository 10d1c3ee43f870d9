//! `kill -9` at random moments. `KILLS=200 cargo test kills` runs it long.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use super::*;

on_both!(every_acknowledged_step_is_whole_and_every_tick_ran_once);

const DRAIN: &str = "scripts/tally/effects/drain.lua";
const CYCLE_MS: i64 = 100;

fn every_acknowledged_step_is_whole_and_every_tick_ran_once(stored: &Stored) {
    stored.project.copy_pack_from("tests/packs", "tally");
    stored.project.set_world(&format!("packs = ['core', 'tally']\ncycle = '{CYCLE_MS}ms'"));
    let (drain, mut dice, mut version) = (stored.project.read(DRAIN), dice::Dice::seeded(1), 1);
    stored.play().ok(&"/step\n".repeat(10));
    let mut acknowledged = 10;
    for kill in 0..number_from_environment("KILLS", 12) {
        let mut command = stored.project.command();
        command.args(["play", "--json", "--db", &stored.url]).stderr(Stdio::null());
        let mut host = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap()));
        // One kill in six comes during the start.
        if kill % 6 != 0 {
            writeln!(input).unwrap();
            assert_ne!(output.read_line(&mut String::new()).unwrap(), 0, "the host did not start");
        }
        let replies =
            std::thread::spawn(move || output.lines().map_while(Result::ok).collect::<Vec<_>>());
        for _ in 0..=dice.below(40) {
            if dice.below(12) == 0 {
                version += 1;
                stored.project.write_whole(
                    DRAIN,
                    drain.replace("version = 1", &format!("version = {version}")),
                );
                writeln!(input, ":reload").unwrap();
            }
            writeln!(input, "/step").unwrap();
            std::thread::sleep(Duration::from_micros(dice.below(20_000)));
        }
        host.kill().unwrap();
        host.wait().unwrap();
        let replies = replies
            .join()
            .unwrap()
            .into_iter()
            .flat_map(|line| serde_json::from_str::<Value>(&line));
        let steps = replies.filter_map(|reply| reply["messages"][0]["text"].as_str()?.parse().ok());
        acknowledged = steps.fold(acknowledged, i64::max);
        check(stored, acknowledged);
    }
    assert!(acknowledged > 10, "no step was acknowledged");
    assert_ne!(stored.sql("SELECT max(ticks) FROM characters"), ["0"]);
    assert_ne!(stored.sql("SELECT max(version) FROM effects"), ["1"]);
}

fn check(stored: &Stored, acknowledged: i64) {
    let (records, rules) = stored.runtime.block_on(async {
        let store = Store::inspect(&stored.database()).await.unwrap();
        let world = store.find_world("test").await.unwrap().unwrap();
        (
            store.load(world).await.unwrap().realms[0].records(),
            store.ruleset(world).await.unwrap().unwrap(),
        )
    });
    let (mut characters, mut effects) = (Vec::new(), Vec::new());
    for record in &records {
        match record {
            Record::Character(character) => characters.push(character),
            Record::Effect(effect) => effects.push(effect),
            _ => {}
        }
    }
    let Record::Realm(realm) = &records[0] else { panic!("a realm comes first") };
    let counts = [&realm.data, &characters[0].data]
        .map(|data| data.get("tally:steps").unwrap().as_number().unwrap() as i64);
    let steps = counts[0];
    assert!(steps >= acknowledged, "step {acknowledged} was acknowledged, and {steps} are stored");
    assert_eq!(
        [counts[1], characters.len() as i64, effects.len() as i64],
        [steps, 490 + 2 * steps, 490 + steps]
    );

    let drained = characters.iter().filter(|character| !character.name.starts_with("Witness"));
    for (character, effect) in drained.zip(effects) {
        let (ticks, next) = (character.counter.ticks, character.counter.next_tick.unwrap());
        assert_eq!((character.hp, next.0), (-ticks, effect.began.0 + (ticks + 1) * CYCLE_MS));
        assert!(
            (0..=CYCLE_MS).contains(&(next.0 - realm.now.0)),
            "{character:?} at {:?}",
            realm.now
        );
        // A reload's migrations and its rules are one step.
        assert_contains(
            &rules.files["tally/effects/drain.lua"],
            &format!("version = {},", effect.version),
        );
    }
}
