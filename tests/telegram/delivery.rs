//! Nothing is lost or done twice, whatever Telegram or the host does.

use std::time::Duration;

use super::stand_in::Fault;
use super::*;

fn refusal(status: u16, description: &'static str) -> Fault {
    Fault::Error(status, description, Value::Null)
}

impl Served {
    fn fail(&self, method: &'static str, chat_id: Option<i64>, fault: Fault) {
        self.telegram.api().faults.push((method, chat_id, fault));
    }

    fn wait_for_faults(&self) {
        self.wait("the faults to be met", |api| api.faults.is_empty().then_some(()));
    }
}

#[test]
fn a_missing_or_wrong_token_gives_one_clear_message() {
    let bot = Served::prepare(&[], &[]);
    for (token, cause) in [
        ("", "/newbot to @BotFather"),
        ("1:wr0ng", "does not accept the token"),
        ("a b/c", "does not accept"),
    ] {
        let output =
            bot.project.command().arg("serve").env("TELEGRAM_BOT_TOKEN", token).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_contains(&printed(&output), cause);
        assert!(!printed(&output).contains("wr0ng"));
    }
}

#[test]
fn a_redelivered_update_changes_nothing_even_after_a_kill_and_a_lower_id_is_no_duplicate() {
    let mut bot = Served::start(&[], &[]);
    bot.ask(ADMIN, "/add Al", "Added");
    let hit = bot.say(ADMIN, ADMIN, "/damage 5 Al");
    bot.expect(ADMIN, "95/100");
    for is_killed in [false, true] {
        bot.wait_for_confirmation();
        if is_killed {
            bot.restart();
        }
        bot.telegram.api().updates.push_back(hit.clone());
    }
    bot.wait_for_confirmation();
    bot.last_update = 5;
    bot.ask(ADMIN, "/damage 1 Al", "94/100");
}

#[test]
fn an_update_is_confirmed_only_after_its_commit() {
    let mut bot = Served::start(&[], &[]);
    bot.ask(ADMIN, "/add Al", "Added");
    let lock = hold_write_lock(&bot.project);
    let hit = bot.say(ADMIN, ADMIN, "/damage 5 Al");
    std::thread::sleep(Duration::from_millis(700));
    assert!(bot.telegram.api().updates.contains(&hit));

    bot.kill();
    drop(lock);
    bot.restart();
    bot.expect(ADMIN, "95/100");
}

#[test]
fn faults_are_retried_in_order_and_hold_up_no_other_chat() {
    let mut bot = Served::prepare(&[], &[]);
    bot.fail("getme", None, Fault::DropConnection);
    bot.fail("getupdates", None, refusal(409, "Conflict: terminated by other getUpdates request"));
    bot.fail(
        "sendmessage",
        Some(ANN),
        Fault::Error(429, "Too Many Requests", json!({"retry_after": 1})),
    );
    bot.fail("sendmessage", Some(ANN), Fault::DropConnection);
    bot.fail("sendmessage", Some(ADMIN), refusal(502, "Bad Gateway"));
    bot.fail("sendmessage", Some(4), Fault::Hang);
    bot.restart();
    for (from, line) in
        [(4, "/roll 1"), (ADMIN, "/roll 1"), (ANN, "/roll 1"), (ANN, "/roll 2"), (BEN, "/roll 3")]
    {
        bot.say(from, from, line);
    }
    bot.expect(BEN, "= 3");
    assert_eq!(bot.expect(ANN, "=").text, "🎲 1 = 1");
    bot.expect(ANN, "= 2");
    bot.expect(ADMIN, "= 1");
    assert_contains(&bot.project.read("log.txt"), "Another program is polling");
}

#[test]
fn a_chat_that_blocked_the_bot_gets_nothing_until_it_unblocks() {
    let mut bot = Served::start(&[], &[]);
    for (from, line) in [(ANN, "/start Ann"), (BEN, "/start Ben"), (4, "/start Cy")] {
        bot.ask(from, line, "Welcome");
    }
    bot.fail(
        "sendmessage",
        Some(ANN),
        refusal(403, "Forbidden: bot can't initiate conversation with a user"),
    );
    bot.set_membership(4, "member", "kicked");
    bot.ask(BEN, "one", "one");
    bot.wait_for_faults();
    bot.ask(BEN, "two", "two");
    for chat_id in [ANN, 4] {
        bot.set_membership(chat_id, "kicked", "member");
    }
    bot.say(BEN, BEN, "three");
    for chat_id in [ANN, 4] {
        assert_contains(&bot.expect(chat_id, "Ben:").text, "three");
    }
}

#[test]
fn an_important_notice_survives_a_kill_and_is_then_forgotten() {
    let mut bot = Served::start(&["permadeath"], &[]);
    bot.ask(ANN, "/start Ann", "Welcome");
    bot.fail("sendmessage", Some(ANN), Fault::Hang);
    bot.ask(ADMIN, "/damage 100 Ann", "takes");
    bot.wait_for_faults();
    bot.restart();
    bot.expect(ANN, "You are incapacitated");
    bot.ask(ANN, "/status", "HP");

    let host = bot.host.as_mut().unwrap();
    host.signal("TERM");
    assert!(host.exit().success());
    bot.restart();
    bot.ask(ANN, "/roll 7", "= 7");
    assert_eq!(bot.all_in(ANN).matches("You are incapacitated").count(), 1);
}

#[test]
fn a_table_follows_its_group_to_a_new_id() {
    let mut bot = Served::start(&[], &[]);
    bot.say(-5, ANN, "/open");
    bot.expect(-5, "is open");
    let moved = json!({"migrate_to_chat_id": GROUP});
    bot.fail(
        "sendmessage",
        Some(-5),
        Fault::Error(400, "Bad Request: group chat was upgraded", moved),
    );
    bot.say(-5, ANN, "/add Orc");
    bot.expect(GROUP, "Added Orc");
    bot.push(
        "message",
        json!({"message_id": 1, "date": 1, "chat": chat(GROUP), "migrate_to_chat_id": -200}),
    );
    bot.wait_for_confirmation();
    bot.restart();
    bot.say(-200, ANN, "/damage 1 Orc");
    bot.expect(-200, "Orc takes 1");
}

#[test]
fn a_late_answer_undoes_nothing_and_a_failed_edit_is_sent_anew() {
    let mut bot = Served::start(&["frost"], &[]);
    bot.ask(ADMIN, "/add Al", "Added");
    let picker = bot.ask(ADMIN, "/apply", "Choose the effect");
    bot.fail("editmessagetext", Some(ADMIN), refusal(400, "Bad Request: message is not modified"));
    bot.press(ADMIN, &picker, &picker.key("Frostbite"));
    bot.wait_for_faults();
    bot.fail(
        "editmessagetext",
        Some(ADMIN),
        refusal(400, "Bad Request: message to edit not found"),
    );
    bot.press(ADMIN, &picker, &picker.key("Frostbite"));
    let targets = bot.expect(ADMIN, "Choose the targets");
    assert!(!targets.is_edit);

    bot.fail("answercallbackquery", None, refusal(400, "Bad Request: query is too old"));
    bot.push(
        "callback_query",
        json!({"id": "late", "from": user(ADMIN), "chat_instance": "1", "data": targets.key("Al")}),
    );
    bot.expect(ADMIN, "Al gains Frostbite");
    assert_eq!(bot.all_in(ADMIN).matches("Choose the targets").count(), 1);
}

#[test]
fn while_the_database_is_away_a_command_is_turned_away_in_its_own_chat() {
    let mut bot = Served::start(&["frost"], &[]);
    bot.say(GROUP, ANN, "/open");
    bot.ask(ADMIN, "/add Al", "Added");
    bot.ask(ADMIN, "/apply frostbite Al for forever damage=0", "gains");
    let lock = hold_write_lock(&bot.project);
    bot.wait("a tick's commit to fail", |_| bot.project.read("log.txt").find("cannot commit"));
    bot.say(GROUP, ANN, "/add Orc");
    bot.expect(GROUP, "Try again");

    drop(lock);
    bot.wait("the commit", |_| bot.project.read("log.txt").find("the database is back"));
    bot.say(GROUP, ANN, "/add Orc");
    bot.expect(GROUP, "Added Orc");
}

#[test]
fn a_reply_does_not_wait_for_speech_to_reach_a_crowd() {
    let mut bot = Served::start(&[], &[]);
    let crowd = 1_000..1_100;
    for player in crowd.clone() {
        bot.say(player, player, &format!("/start P{player}"));
    }
    crowd.clone().for_each(|player| _ = bot.expect(player, &format!("P{player}")));
    bot.say(crowd.start, crowd.start, "/say Hello");
    bot.say(crowd.end - 1, crowd.end - 1, "/roll 7");
    let position = |api: &Api, chat: i64, part: &str| {
        let is_it =
            |call: &Call| call.body["chat_id"] == chat && call.body.to_string().contains(part);
        api.calls.iter().rposition(is_it)
    };
    let speech = bot.wait("the speech", |api| position(api, crowd.end - 2, "Hello"));
    assert!(bot.wait("the reply", |api| position(api, crowd.end - 1, "🎲")) < speech);
}
