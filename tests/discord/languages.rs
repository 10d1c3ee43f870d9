//! The language that a user's app reports, and the slash commands in each.

use super::guild::SURVIVAL;
use super::*;

fn served_in(language: &str) -> Served {
    let mut bot = Served::prepare(&SURVIVAL, &["tracker", "pf1"], "");
    let config = bot.project.read("config.toml");
    let keys = format!("\nlanguage = '{language}'\npacks");
    bot.project.write("config.toml", config.replace("\npacks", &keys));
    bot.restart();
    bot
}

#[test]
fn commands_are_registered_with_their_translations_and_only_once() {
    let mut bot = served_in("en");
    let roll = bot.wait("/roll", |api| api.listed(true).find(|it| it["name"] == "roll").cloned());
    assert_eq!(roll["name_localizations"]["de"], "würfeln");
    assert!(!roll["description_localizations"]["ru"].as_str().unwrap().is_ascii());
    assert!(!roll["options"][0]["name_localizations"]["ru"].as_str().unwrap().is_ascii());
    let (asked, put) = ("GET /applications", "PUT /applications");
    let before = [asked, put].map(|call| bot.api().count(call));
    bot.restart();
    bot.wait("a look at the commands", |api| (api.count(asked) > before[0]).then_some(()));
    bot.slash(DMS + ANN, ANN, "roll | dice: 1", "1");
    assert_eq!(bot.api().count(put), before[1]);
}

#[test]
fn a_player_reads_their_app_s_language_and_a_place_s_channel_the_world_s() {
    let bot = served_in("ru");
    bot.api().locales.insert(ANN, "de");
    bot.slash(GENERAL, ADMIN, "setup", "#start-here");
    let lobby = bot.channel("start-here");
    bot.slash(lobby, ANN, "start | name: Scout", "Willkommen");
    assert_eq!(bot.suggestions(lobby, ANN, "use | item: trink"), ["Trinkwasser"]);
    bot.slash(lobby, ANN, "roll | dice: 2w0", "Ein Würfel hat");
    bot.slash(lobby, BEN, "roll | dice: 2d0", "A die has");
    bot.wait("the camp", |api| api.seen_by(ANN).contains(&"лагерь".into()).then_some(()));
}
