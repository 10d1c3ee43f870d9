//! Which slash commands are listed where, and for whom.

use super::guild::{NO_WILDLIFE, SURVIVAL};
use super::*;

/// What the first release registered for its shipped config, each with its options.
const RELEASED: &str = include_str!("released_commands.txt");

impl Served {
    fn listed(&self, is_dm: bool, verb: &str) -> Option<Value> {
        self.api().listed(is_dm).find(|one| one["name"] == verb).cloned()
    }
}

#[test]
fn a_dm_and_a_guild_list_the_games_that_are_played_there_and_staff_commands_are_hidden() {
    let bot = Served::start(&SURVIVAL, &["tracker", "pf1"]);
    bot.wait("the commands", |api| api.commands.first().map(drop));
    let places = |verb| [true, false].map(|is_dm| bot.listed(is_dm, verb).is_some());
    let verbs = ["mine", "next", "status", "setup"];
    assert_eq!(verbs.map(places), [[true, false], [false, true], [true, true], [false, true]]);
    bot.slash(GENERAL, ADMIN, "setup", "hosts the shared world");
    bot.wait("the guild's own", |api| api.guild_commands.first().map(drop));
    assert_eq!(places("mine"), [true, true]);

    let is_hidden =
        |verb| !bot.listed(false, verb).unwrap()["default_member_permissions"].is_null();
    assert_eq!(["erase", "staff", "ambush", "setup", "reload"].map(is_hidden), [true; 5]);
    assert_eq!(["mine", "next", "damage", "account", "cmd"].map(is_hidden), [false; 5]);

    for line in RELEASED.lines() {
        let mut words = line.split(' ');
        let command = bot.listed(false, words.next().unwrap()).unwrap_or_else(|| panic!("{line}"));
        let has = |name| list(&command["options"]).iter().any(|option| option["name"] == name);
        assert!(words.all(has), "{line}: {command}");
    }

    bot.slash(GENERAL, ADMIN, "setup | action: leave", "no longer");
    bot.wait("the guild's own to go", |api| api.guild_commands.is_empty().then_some(()));
}

#[test]
fn a_verb_of_two_games_is_resolved_by_channel_and_its_first_option_works_in_both() {
    let bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let lobby = bot.channel("start-here");
    bot.slash(lobby, ANN, "open", "part of the shared world");
    bot.slash(lobby, ANN, "start | name: Scout", "Welcome");
    bot.slash(GENERAL, ANN, "open", "you are its GM");
    bot.slash(GENERAL, ANN, "add | name: Orc", "Added Orc");
    bot.slash(GENERAL, ANN, "add | name: Elf", "Added Elf");
    assert_eq!(bot.listed(false, "attack").unwrap()["options"][0]["name"], "target");
    bot.slash(GENERAL, ANN, "attack | attacker: Elf | target: Orc", "Orc");
    bot.slash(lobby, ANN, "attack | attacker: Elf", "Here, /attack takes no");
    bot.slash(lobby, ANN, "attack | target: Orc", "There is no target called");
    assert_eq!(bot.suggestions(lobby, ANN, "use | item: bea"), ["Canned Beans"]);
}

#[test]
fn games_that_have_no_option_in_common_share_the_first_and_a_nameless_one_is_left_out() {
    let mut bot = Served::prepare(&["frost"], &["tracker"], "");
    let echo = "ctx:reply('Got {it}', { it = args.colour })";
    let colour = "{ name = 'colour', type = 'choice', choices = { 'red', 'blue' } }";
    bot.project.verb("kick", &format!("args = {{ {colour} }},"), echo);
    bot.project.verb(
        "blank",
        "args = { { name = '', type = 'text', optional = true } },",
        "ctx:reply('Blank')",
    );
    bot.restart();
    bot.slash(DMS + ANN, ANN, "blank", "Blank");
    assert_contains(&bot.project.run(&["check"]).1, "/blank has an argument without a name");

    bot.slash(GENERAL, ANN, "open", "you are its GM");
    let first =
        bot.listed(false, "kick").unwrap()["options"][0]["name"].as_str().unwrap().to_owned();
    bot.slash(DMS + ANN, ANN, &format!("kick | {first}: red"), "Got red");
    assert_eq!(bot.suggestions(DMS + ANN, ANN, &format!("kick | {first}: b")), ["blue"]);
    bot.slash(GENERAL, ANN, &format!("kick | {first}: Nobody"), "\"Nobody\"");
}
