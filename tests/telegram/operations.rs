//! What an owner sees and does: a revoked token, reloading and `doctor`.

use super::*;

#[test]
fn a_token_that_is_revoked_ends_the_host() {
    let mut bot = Served::start(&[], &[]);
    bot.ask(ANN, "/roll 1d1", "= 1");
    bot.telegram.api().outage = Some((401, "Unauthorized"));
    let host = bot.host.as_mut().unwrap();
    assert_eq!(host.exit().code(), Some(1));
    assert_contains(&host.log(), "does not accept the token");
}

#[test]
fn an_admin_reloads_from_chat_unless_a_pack_has_that_verb_and_so_does_a_hangup() {
    let mut bot = Served::start(&["frost"], &["tracker"]);
    bot.ask(ANN, "/reload", "There is no command");
    bot.ask(ADMIN, "/reload", "Rules reloaded.");
    let host = bot.host.as_ref().unwrap();
    host.signal("HUP");
    ["shared", "table"]
        .map(|world| format!("Rules reloaded. world={world}"))
        .iter()
        .for_each(|line| host.wait_for_log(line));

    bot.project.write("scripts/frost/commands/reload.lua", "return {");
    bot.expect(ADMIN, "need a look");
    bot.say(ADMIN, ADMIN, "/reload");
    bot.wait("the cause once more", |api| {
        let told = api.calls.iter().filter_map(|call| call.body["text"].as_str());
        (told.map(|text| text.matches("commands/reload.lua").count()).sum::<usize>() >= 2)
            .then_some(())
    });
    bot.project.verb("reload", "", "ctx:reply('Click')");
    bot.wait("the verb", |api| {
        api.calls.iter().position(|call| call.body.to_string().contains("\"reload\""))
    });
    bot.ask(ADMIN, "/reload", "Click");
}

#[test]
fn doctor_checks_the_token_the_webhook_and_the_rest_of_the_game() {
    let bot = Served::prepare(&["frost"], &["tracker"]);
    let doctor = |token: &str, status, part: &str| {
        let output =
            bot.project.command().arg("doctor").env("TELEGRAM_BOT_TOKEN", token).output().unwrap();
        assert_contains(&printed(&output), part);
        assert_eq!(output.status.code(), Some(status));
        assert!(!printed(&output).contains("sEcReT"));
    };
    doctor(TOKEN, 0, "ok    telegram: the token is that of @BoonBot");
    doctor(TOKEN, 0, "privacy mode is on");
    doctor("", 0, "there is no token");
    assert!(!bot.project.path("boonbane.db").exists());
    doctor("1:sEcReT", 1, "Send /token to @BotFather");
    bot.telegram.api().webhook = "https://a.example".into();
    doctor(TOKEN, 1, "a webhook takes its updates");

    bot.project
        .write("boonbane.db", "This is no database, but it is long enough to be read as one.");
    doctor("", 1, "FAIL  database");
    bot.project.write("scripts/frost/effects/bad.lua", "return {");
    doctor("", 1, "FAIL  packs: frost/effects/bad.lua");
    bot.project.add_to_config("colour = 1");
    doctor("", 1, "FAIL  config");
}
