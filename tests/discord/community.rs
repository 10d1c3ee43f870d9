//! One world, with players on both platforms at once.

use std::cell::Cell;

use super::guild::{NO_WILDLIFE, SURVIVAL};
use super::*;
use crate::telegram::stand_in as telegram;

const TESS: i64 = 7;

struct Both {
    bot: Served,
    telegram: telegram::StandIn,
    last_update: Cell<u64>,
}

impl Both {
    fn start(packs: &[&str], more: &str) -> Self {
        Self::start_with(telegram::StandIn::start(), packs, more)
    }

    fn start_with(telegram: telegram::StandIn, packs: &[&str], more: &str) -> Self {
        let more = format!("{more}\n[telegram]\napi_url = '{}'", telegram.server.url);
        let mut bot = Served::prepare(packs, &["tracker", "pf1"], &more);
        bot.tokens.push(("TELEGRAM_BOT_TOKEN", telegram::TOKEN));
        bot.restart();
        Both { bot, telegram, last_update: Cell::new(0) }
    }

    fn say(&self, user: i64, text: &str) {
        let id = self.last_update.replace(self.last_update.get() + 1);
        let from = json!({"id": user, "is_bot": false, "first_name": format!("T{user}")});
        let message = json!({"message_id": id, "date": 1, "chat": telegram::chat(user),
            "from": from, "text": text});
        self.telegram.api().updates.push_back(json!({"update_id": id, "message": message}));
    }

    /// The bodies of all that a user has been sent on Telegram.
    fn sent_to(&self, user: i64) -> Vec<String> {
        let api = self.telegram.api();
        assert_eq!(api.violations, Vec::<String>::new());
        let own = api.calls.iter().filter(|call| call.body["chat_id"] == user);
        own.map(|call| call.body.to_string()).collect()
    }

    #[track_caller]
    fn hear(&self, user: i64, part: &str) -> String {
        eventually(part, |_| {
            let sent = self.sent_to(user);
            sent.iter().find(|body| body.contains(part)).cloned().ok_or_else(|| sent.concat())
        })
    }

    #[track_caller]
    fn ask(&self, user: i64, text: &str, part: &str) -> String {
        self.say(user, text);
        self.hear(user, part)
    }

    #[track_caller]
    fn ask_in_dms(&self, user: u64, text: &str, part: &str) -> Shown {
        self.bot.write_dm(user, text);
        self.bot.expect(DMS + user, part)
    }
}

#[test]
fn speech_crosses_platforms_as_text() {
    let mut both = Both::start(&["frost"], "");
    both.ask_in_dms(ANN, "/start", "name?");
    both.ask_in_dms(ANN, "Ann", "Welcome, Ann");
    both.say(TESS, "/start Tess");
    both.say(TESS, "Hello *there*");
    both.bot.expect(DMS + ANN, "Tess: Hello *there*");
    both.bot.write_dm(ANN, "Hi <b>");
    both.hear(TESS, "Hi &lt;b&gt;");

    let host = both.bot.host.as_mut().unwrap();
    host.signal("TERM");
    assert!(host.exit().success());
}

#[test]
fn a_spammer_on_telegram_is_reported_muted_and_banned_from_discord_through_a_kill() {
    let mut both = Both::start(&SURVIVAL, NO_WILDLIFE);
    both.ask_in_dms(ANN, "/start Ann", "Welcome");
    both.ask_in_dms(BEN, "/start Ben", "Welcome");
    both.ask(TESS, "/start Tess", "Welcome");
    both.bot.slash(DMS + ADMIN, ADMIN, "staff moderator | name: Ben", "is now a moderator");
    both.say(TESS, "Buy gold");
    both.bot.expect(DMS + ANN, "Tess: Buy gold");
    both.bot.slash(DMS + ANN, ANN, "report | name: Tess | reason: spam", "staff have been told");
    both.bot.expect(DMS + ADMIN, "Buy gold");
    let report = both.bot.expect(DMS + BEN, "Ann reports Tess (T7, telegram:7): spam");
    both.bot.reply(both.bot.press(BEN, &report, &["Mute"]), "is muted for 1h");
    both.ask(TESS, "Buy silver", "You are muted for another 1h");

    assert_eq!(both.bot.suggestions(DMS + BEN, BEN, "staff ban | name: te"), ["Tess"]);
    both.bot.slash(DMS + BEN, BEN, "staff ban | name: Tess | reason: spam", "banned for good");
    both.bot.restart();
    both.ask(TESS, "/look", r"You are banned.\nReason: spam");
    both.bot.slash(DMS + BEN, BEN, "staff announce | text: All clear", "Announcement: All clear");
    both.bot.expect(DMS + ANN, "Announcement: All clear");
    both.bot.slash(DMS + BEN, BEN, "staff audit", "/ban Tess spam");
    assert!(!both.bot.all_in(DMS + ANN).contains("silver"));
}

#[test]
fn one_character_is_played_from_both_and_its_player_gets_a_copy_on_each_and_is_erased() {
    let both = Both::start(&SURVIVAL, NO_WILDLIFE);
    both.bot.slash(GENERAL, ADMIN, "setup", "hosts the shared world");
    let (lobby, camp) = (both.bot.channel("start-here"), both.bot.channel("camp"));
    both.ask(TESS, "/start Tess", "Welcome");
    let offer = both.ask(TESS, "/link", "Within 10 minutes");
    let code = &offer.split_once("/link ").unwrap().1[..10];
    both.bot.slash(lobby, ANN, &format!("account link | code: {code}"), "You now play as Tess");
    both.hear(TESS, "discord:2 is now linked");
    both.bot.slash(lobby, BEN, &format!("account link | code: {code}"), "wrong, used or too old");
    both.bot.expect_access(ANN, &["camp"]);

    both.bot.slash(camp, ANN, "drop | item: water", "You drop Clean Water");
    both.bot.slash(lobby, ADMIN, "damage | amount: 3 | targets: Tess", "Tess takes 3");
    both.bot.expect(DMS + ANN, "Tess takes 3");
    both.ask(TESS, "/pickup", "You pick up");
    both.bot.slash(lobby, ADMIN, "damage | amount: 4 | targets: Tess", "Tess takes 4");
    both.hear(TESS, "Tess takes 4");
    assert!(!both.sent_to(TESS).concat().contains("takes 3"));
    assert!(!both.bot.all_in(DMS + ANN).contains("takes 4"));

    let document = both.ask(TESS, "/privacy copy", "This is what is kept");
    let file = serde_json::from_str::<Value>(&document).unwrap()["document"].clone();
    let copy: Value = serde_json::from_str(file.as_str().unwrap()).unwrap();
    assert_eq!(copy["telegram:7"]["characters"][0]["hp"], 93);
    assert_eq!(copy["discord:2"]["players"][0]["name"], "_u2_");
    both.bot.slash(lobby, BEN, "privacy | action: copy", "This is what is kept");
    assert_contains(&both.bot.api().files[0], "_u3_");

    let question = both.bot.slash(camp, ANN, "privacy | action: erase", "cannot be undone");
    both.bot.reply(both.bot.press(ANN, &question, &["for good"]), "You are erased");
    both.bot.expect_access(ANN, &[]);
    both.ask(TESS, "/look", "You have no character");
}

#[test]
fn the_first_channel_has_one_welcome_whose_button_starts_and_the_banned_lose_theirs() {
    let mut bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let lobby = bot.channel("start-here");
    let welcome = bot.expect(lobby, "Press Start");
    assert_eq!(
        bot.reply(bot.press(ANN, &welcome, &["Start"]), "Death is final").only_for,
        Some(ANN)
    );
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.expect_access(ANN, &["camp"]);
    bot.slash(lobby, ADMIN, "staff ban | name: Ann", "banned for good");
    bot.expect_access(ANN, &[]);
    bot.restart();
    bot.slash(GENERAL, ANN, "open", "You are banned");
    bot.slash(lobby, ADMIN, "setup", "hosts the shared world");
    bot.slash(lobby, ADMIN, "staff unban | name: Ann", "no longer banned");
    bot.expect_access(ANN, &["camp"]);
    assert_eq!(bot.all_in(lobby).matches("Press Start").count(), 1);
    // Every verb of the shipped games still has a command of its own, or a subcommand.
    assert!(!bot.host.as_ref().unwrap().log().contains("Discord allows 100"));
}

#[test]
fn routine_notices_are_silent_and_replace_each_other_until_the_player_is_heard_from() {
    let both = Both::start(&SURVIVAL, &format!("{NO_WILDLIFE}\nhunger_every = '2s'"));
    both.ask(TESS, "/start Tess", "Welcome");
    both.ask_in_dms(ANN, "/start Ann", "Welcome");
    let notices = || {
        let api = both.telegram.api();
        let hunger =
            api.calls.iter().filter(|call| call.body["text"].to_string().contains("to hunger"));
        Vec::from_iter(hunger.map(|call| (call.message_id, call.body.clone())))
    };
    let [first, second] =
        eventually("two notices", |_| notices().first_chunk().cloned().ok_or_else(String::new));
    assert_eq!((first.0, &first.1["disable_notification"]), (second.0, &json!(true)));
    assert_contains(&second.1["reply_markup"].to_string(), "Sleep");
    both.ask(TESS, "/status", "No effects");
    eventually("a new notice", |_| {
        notices().iter().find(|it| it.0 != first.0).map(drop).ok_or_else(String::new)
    });

    let [first, second] = both.bot.wait("two notices", |api| {
        let hunger = api.shown.iter().filter(|shown| shown.text.contains("to hunger"));
        Vec::from_iter(hunger.cloned()).first_chunk().cloned()
    });
    assert_eq!((first.id, &first.body["flags"]), (second.id, &json!(1 << 12)));
}

#[test]
fn a_platform_that_is_down_at_the_start_or_revokes_its_token_does_not_stop_the_other() {
    let telegram = telegram::StandIn::start();
    telegram.api().outage = Some((429, "Too Many Requests"));
    let both = Both::start_with(telegram, &[], "[http]\nlisten = '127.0.0.1:0'");
    let host = both.bot.host.as_ref().unwrap();
    both.ask_in_dms(ANN, "/roll 1d1", "= 1");
    host.wait_for_health("the telegram bot is deaf");

    both.telegram.api().outage = None;
    both.ask(TESS, "/roll 2d1", "2d1");
    host.wait_for_health("200 OK");

    both.telegram.api().outage = Some((401, "Unauthorized"));
    host.wait_for_health("the telegram bot is deaf: Telegram does not accept the token");
    host.wait_for_log("the rest goes on");
    both.ask_in_dms(ANN, "/roll 3d1", "= 3");
}
