//! Staff ask the bot for a link, and get the rights of their role.

use super::*;

fn start() -> Served {
    let mut served = Served::prepare(&["frost"], &["tracker"]);
    served.project.add_to_config("[studio]\nlisten = '127.0.0.1:0'");
    let token = [("TELEGRAM_BOT_TOKEN", TOKEN)];
    served.host = Some(Serve::start_with(&served.project, "log.txt", &token, &["--studio"]));
    served
}

#[test]
fn a_moderator_has_a_moderator_s_rights_for_as_long_as_they_are_one() {
    let mut served = start();
    served.ask(BEN, "/start Ben", "Ben");
    served.ask(ANN, "/studio", "Only a moderator");
    served.ask(ADMIN, &format!("/moderator telegram:{ANN}"), "moderator");
    served.say(GROUP, ANN, "/studio");
    served.expect(GROUP, "in a private chat");
    let text = served.ask(ANN, "/studio", "sign-in").text;
    let (previewer, link) = Browser::at(&text);
    assert_eq!(
        previewer.send("GET", &link, "").says("This link works once").header("set-cookie"),
        None
    );
    let browser = Browser::signed_in(&text);
    assert!(!served.host.as_ref().unwrap().log().contains(&link));

    for path in [
        "rules",
        "rules/graph",
        "edit",
        "edit/review/live",
        "edit/versions",
        "playground",
        "simulate",
        "simulate/live",
    ] {
        let path = format!("/worlds/shared/{path}");
        assert_eq!(
            [browser.get(&path).status, browser.post(&path, &[]).status],
            [403; 2],
            "{path}"
        );
    }
    assert_eq!(browser.get("/worlds/table/characters").status, 403);
    assert!(!browser.get("/worlds/shared").says("0 waiting").text().contains("Problems"));
    let ben =
        browser.get(&browser.get("/worlds/shared/characters").link("Ben").unwrap()).says("/mute");
    assert!(!ben.text().contains("/delete"));
    let act = |verb| {
        browser.post(
            "/worlds/shared/act",
            &[("verb", verb), ("character", &ben.field("character")), ("back", "/reports")],
        )
    };
    assert_eq!(act("delete").status, 403);
    act("mute").says("is muted for good").says("<U2> /mute Ben");
    served.expect(BEN, "muted");

    served.ask(ADMIN, &format!("/moderator telegram:{ANN} off"), "moderator");
    assert_eq!(browser.get("/worlds/shared").says("no longer a moderator").status, 403);
    assert!(!served.all_in(ANN).contains("muted"));
}

#[test]
fn an_admin_s_save_reloads_every_world_that_has_the_pack() {
    let mut served = start();
    let browser = Browser::signed_in(&served.ask(ADMIN, "/studio", "sign-in").text);
    let (path, edit) = ("core/commands/ping.lua", "/worlds/shared/edit");
    let base = browser.get(&format!("{edit}/file?path={path}")).field("base");
    let text = "return { description = 'x', run = function(ctx) ctx:reply('Pong') end }";
    let review =
        browser.post(&format!("{edit}/file"), &[("path", path), ("base", &base), ("text", text)]);
    browser
        .post(&format!("{edit}/save"), &[("seen", &review.field("seen"))])
        .says("shared and table have reloaded");
    served.ask(ANN, "/ping", "Pong");
}
