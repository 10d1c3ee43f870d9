//! Discord's deadlines, limits and failures.

use super::*;

fn with_players() -> Served {
    let bot = Served::start(&["frost", "permadeath"], &[]);
    bot.slash(DMS + ANN, ANN, "start | name: Ann", "Welcome");
    bot.slash(DMS + BEN, BEN, "start | name: Ben", "Welcome");
    bot
}

#[test]
fn a_repeated_interaction_acts_once_even_across_a_restart() {
    let mut bot = with_players();
    let (id, event) = bot.send_slash(DMS + ADMIN, ADMIN, "damage | amount: 7 | targets: Ann", 2);
    bot.api().gateway.dispatch("INTERACTION_CREATE", event.clone());
    bot.reply(id, "93/100");
    bot.restart();
    bot.api().gateway.dispatch("INTERACTION_CREATE", event);
    bot.slash(DMS + ANN, ANN, "roll | dice: 1d1", "= 1");
    bot.slash(DMS + ANN, ANN, "status", "93/100");
}

#[test]
fn interactions_are_acknowledged_while_the_world_cannot_answer() {
    let bot = Served::start(&[], &["tracker"]);
    bot.slash(GENERAL, ANN, "open", "you are its GM");
    let lock = hold_write_lock(&bot.project);
    let (public, _) = bot.send_slash(GENERAL, ANN, "add | name: Orc", 2);
    assert_eq!(bot.response(public), json!({"type": 5, "data": {"flags": 64}}));
    assert_eq!(bot.response(bot.send_slash(GENERAL, ANN, "status | name: O", 4).0)["type"], 8);
    assert!(!bot.all_in(GENERAL).contains("Orc"));
    drop(lock);
    assert_eq!(bot.reply(public, "Added Orc").only_for, None);
}

#[test]
fn a_429_is_waited_out_and_a_send_whose_answer_is_lost_shows_once() {
    let bot = with_players();
    let to_ann = format!("POST /channels/{}", DMS + ANN);
    let limited = Fault::Status(429, json!({"retry_after": 1.5, "global": false}));
    let too_fast = ("POST /users".to_owned(), Fault::Status(400, json!({"code": 40003})));
    bot.api().faults.extend([
        too_fast,
        (to_ann.clone(), limited),
        (to_ann.clone(), Fault::LoseAnswer),
    ]);
    let say = |words| bot.slash(DMS + BEN, BEN, &format!("say | words: {words}"), words);
    say("One");
    say("Two");
    // Otherwise the next would merge with the one that waits.
    bot.wait("four tries", |api| (api.count(&to_ann) == 4).then_some(()));
    say("Two");
    bot.wait("five tries", |api| (api.count(&to_ann) == 5).then_some(()));
    let heard = bot.all_in(DMS + ANN);
    assert_eq!(
        heard.lines().skip(1).collect::<Vec<_>>(),
        ["💬 Ben: One []", "💬 Ben: Two []", "💬 Ben: Two []"]
    );
}

#[test]
fn what_waits_behind_a_429_shows_in_the_metrics() {
    let mut bot = Served::prepare(&[], &[], "[http]\nlisten = '127.0.0.1:0'");
    bot.restart();
    bot.api()
        .faults
        .push(("POST /channels".into(), Fault::Status(429, json!({"retry_after": 600}))));
    (0..3).for_each(|_| bot.write_dm(ANN, "/roll 1d1"));
    let log = bot.host.as_ref().unwrap().log();
    eventually("two letters to wait", |_| {
        let metrics = http_get(&log, "/metrics");
        metrics.find("boonbane_outbox_depth{platform=\"discord\"} 2").ok_or(metrics)
    });
}

#[test]
fn closed_dms_lose_no_important_notice_even_across_a_kill() {
    let mut bot = with_players();
    let to_ann = format!("POST /channels/{}", DMS + ANN);
    bot.api().closed_dms.insert(ANN);
    bot.slash(DMS + ADMIN, ADMIN, "damage | amount: 100 | targets: Ann", "Ann");
    bot.wait("a try", |api| (api.count(&to_ann) == 1).then_some(()));
    bot.expect(DMS + BEN, "Ann is incapacitated");
    bot.restart();
    let tries = bot.api().count(&to_ann);
    (0..3).for_each(|_| _ = bot.slash(DMS + BEN, BEN, "say | words: Ann?", "Ann?"));
    bot.slash(DMS + ANN, ANN, "status", "You are incapacitated by");
    assert!(bot.api().count(&to_ann) <= tries + 1);
}

#[test]
fn a_table_is_told_once_that_the_bot_cannot_post_there() {
    let bot = Served::start(&[], &["tracker"]);
    bot.api().lacking.insert("Send Messages");
    bot.slash(GENERAL, ANN, "open", "you are its GM");
    for (tries, name) in ["Orc", "Elf", "Imp", "Rat"].into_iter().enumerate() {
        bot.slash(GENERAL, ANN, &format!("add | name: {name}"), "Added");
        bot.wait("a try", |api| (api.count("POST /channels") > tries.min(1)).then_some(()));
    }
    bot.expect(GENERAL, "Send Messages");
    assert_eq!(bot.all_in(GENERAL).matches("I lack").count(), 1);
}

#[test]
fn a_table_in_a_private_thread_is_told_how_to_let_the_bot_in() {
    let bot = Served::start(&[], &["tracker"]);
    bot.api().private_threads.insert(GENERAL);
    bot.slash(GENERAL, ANN, "open", "you are its GM");
    let mut orcs = 1..;
    eventually("the advice", |_| {
        bot.slash(GENERAL, ANN, &format!("add | name: Orc {}", orcs.next().unwrap()), "Added");
        bot.all_in(GENERAL).find("in a private thread mention me").ok_or_else(String::new)
    });
}

#[test]
fn the_gateway_resumes_after_a_drop_and_shards_when_discord_asks() {
    let bot = with_players();
    bot.api().gateway.drop_connections();
    bot.slash(DMS + ANN, ANN, "status", "100/100");
    let counts = |api: &Api| (api.gateway.identifies, api.gateway.resumes);
    assert_eq!(counts(&bot.api()), (1, 1));
    for code in [Some(4003), None] {
        bot.api().gateway.close_connections(code);
        bot.slash(DMS + ANN, ANN, "status", "100/100");
    }
    assert_eq!(counts(&bot.api()), (1, 3));

    bot.api().gateway.demand_shards(2);
    bot.wait("two shards", |api| (api.gateway.sessions.len() == 2).then_some(()));
    bot.slash(DMS + ANN, ANN, "status", "100/100");
}

#[test]
fn the_bot_connects_only_to_the_gateway_that_api_url_names_and_within_its_identifies() {
    let mut bot = Served::prepare(&[], &[], "");
    bot.api().gateway.has_no_identifies_left = true;
    let failure = ("GET /gateway".to_owned(), Fault::Status(500, Value::Null));
    bot.api().faults.push(failure);
    bot.launch();
    bot.host.as_ref().unwrap().wait_for_log("no more connections");
    bot.api().gateway.has_no_identifies_left = false;
    bot.wait("a session", |api| (api.gateway.identifies == 1).then_some(()));

    bot.api().gateway.url = "ws://127.0.0.2:1".into();
    bot.launch();
    let host = bot.host.as_mut().unwrap();
    assert_eq!(host.exit().code(), Some(1));
    assert_contains(&host.log(), "which is on another host");
}

#[test]
fn a_wrong_token_is_named_and_not_shown() {
    let mut bot = Served::prepare(&[], &[], "");
    bot.tokens[0].1 = "wrong.sEcReT";
    bot.launch();
    let host = bot.host.as_mut().unwrap();
    assert_eq!(host.exit().code(), Some(1));
    assert_contains(&host.log(), "does not accept the token in DISCORD_BOT_TOKEN");
}
