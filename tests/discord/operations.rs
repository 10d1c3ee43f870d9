//! What an owner sees and does: health, reloading and `doctor`.

use super::*;

#[test]
fn health_tells_when_the_gateway_is_lost_and_a_revoked_token_ends_the_host() {
    let mut bot = Served::prepare(&[], &[], "[http]\nlisten = '127.0.0.1:0'");
    bot.restart();
    let host = bot.host.as_ref().unwrap();
    host.wait_for_health("200 OK");
    bot.api().gateway.refuses_with = Some(4000);
    bot.api().gateway.close_connections(Some(4000));
    host.wait_for_health("the discord bot is deaf: it has lost the gateway");
    bot.api().gateway.refuses_with = None;
    host.wait_for_health("200 OK");

    bot.api().gateway.close_connections(Some(4004));
    let host = bot.host.as_mut().unwrap();
    assert_eq!(host.exit().code(), Some(1));
    assert_contains(&host.log(), "does not accept the token");
}

#[test]
fn an_admin_reloads_by_a_slash_command() {
    let bot = Served::start(&["frost"], &[]);
    bot.slash(DMS + ANN, ANN, "reload", "There is no command");
    bot.slash(DMS + ADMIN, ADMIN, "reload", "Rules reloaded.");
}

#[test]
fn doctor_names_what_the_bot_lacks() {
    let bot = Served::prepare(&["frost"], &["tracker"], "");
    let doctor = |token: &str, status, part: &str| {
        let output =
            bot.project.command().arg("doctor").env("DISCORD_BOT_TOKEN", token).output().unwrap();
        assert_contains(&printed(&output), part);
        assert_eq!(output.status.code(), Some(status));
        assert!(!printed(&output).contains("sEcReT"));
    };
    doctor(TOKEN, 0, "ok    discord: it has its permissions in Club");
    doctor("wrong.sEcReT", 1, "FAIL  discord: Discord does not accept the token");
    bot.api().lacking.insert("Manage Roles");
    doctor(TOKEN, 0, "to host the shared world in Club, it lacks Manage Roles");
    bot.api().lacking.insert("Embed Links");
    doctor(TOKEN, 1, "client_id=4242&scope=bot+applications.commands&permissions=275146427408");
    bot.api().is_kicked = true;
    doctor(TOKEN, 1, "it is in no server");
    bot.api().application.insert("interactions_endpoint_url".into(), json!("https://a.example"));
    doctor(TOKEN, 1, "Clear Interactions Endpoint URL");
    assert_eq!(bot.api().violations, [""; 0]);
}
