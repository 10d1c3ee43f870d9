//! The shared world in a guild whose channels are its places, and in DMs.

use super::*;

pub const SURVIVAL: [&str; 2] = ["wasteland", "permadeath"];
pub const NO_WILDLIFE: &str =
    "[worlds.shared.settings.wasteland]\nwaylay_odds = 0\nwander_odds = 0";

impl Served {
    pub fn hosting(packs: &[&str], more: &str) -> Self {
        let mut bot = Served::prepare(packs, &["tracker", "pf1"], more);
        bot.restart();
        bot.slash(GENERAL, ADMIN, "setup", "hosts the shared world");
        bot
    }

    pub fn channel(&self, name: &str) -> u64 {
        self.wait(name, |api| Some(*api.channels.iter().find(|(_, one)| one["name"] == name)?.0))
    }

    #[track_caller]
    pub fn expect_access(&self, user: u64, hidden: &[&str]) {
        let wanted = [&["start-here"], hidden].concat();
        eventually("access", |_| {
            let seen = self.api().seen_by(user);
            if seen == wanted { Ok(()) } else { Err(format!("{seen:?}")) }
        });
    }
}

#[test]
fn a_life_from_start_to_afterlife_and_anew_with_a_kill_in_between() {
    let settings = format!(
        "{NO_WILDLIFE}\nhunger_every = '2s'\n[worlds.shared.settings.permadeath]\ntime_to_die = '6s'"
    );
    let mut bot = Served::hosting(&SURVIVAL, &settings);
    let [lobby, camp, creek, afterlife] =
        ["start-here", "camp", "dry-creek", "afterlife"].map(|name| bot.channel(name));
    bot.expect_access(ANN, &[]);
    assert_eq!(bot.slash(lobby, ANN, "start | name: Scout", "Welcome").only_for, Some(ANN));
    bot.expect_access(ANN, &["camp"]);

    // The host dies while it waits to hear that the old channel is closed.
    bot.api().faults.push(("DELETE /channels".into(), Fault::Hang));
    bot.slash(camp, ANN, "move | place: creek", "#dry-creek");
    bot.expect_access(ANN, &[]);
    bot.restart();
    bot.expect_access(ANN, &["dry-creek"]);

    bot.slash(lobby, ADMIN, "set | name: Scout | stats: hp=1", "Scout");
    bot.expect(creek, "Scout is incapacitated");
    bot.expect(DMS + ANN, "incapacitated by");
    assert_eq!(bot.slash(creek, ANN, "say | words: Help!", "Scout: Help!").only_for, None);
    bot.expect(creek, "Scout has died. Cause: hunger");
    bot.expect_access(ANN, &["afterlife"]);
    // A guild's administrator sees every channel, so the game itself must refuse the dead.
    bot.slash(camp, ANN, "look", "You are dead");
    bot.slash(camp, ANN, "say | words: Boo", "Boo");
    bot.expect(afterlife, "Scout: Boo");
    assert!(!bot.all_in(camp).contains("Scout"), "{}", bot.all_in(camp));

    bot.slash(afterlife, ANN, "start | name: Heir", "#camp");
    bot.expect(camp, "Welcome");
    bot.expect_access(ANN, &["camp"]);
    bot.slash(lobby, ADMIN, "erase | player: discord:2 | answer: yes", "erased");
    bot.expect_access(ANN, &[]);
}

#[test]
fn setup_is_for_admins_and_repairs_what_is_wrong_without_making_anything_twice() {
    let mut bot = Served::prepare(&SURVIVAL, &[], "");
    bot.restart();
    bot.slash(GENERAL, ANN, "setup", "Only an admin");
    bot.slash(GENERAL, ANN, "cmd | line: start Scout", "No table is open");
    let failure = Fault::Status(500, Value::Null);
    let faults = [Fault::LoseAnswer, Fault::LoseAnswer, failure];
    bot.api().faults.extend(faults.map(|fault| ("POST /guilds".into(), fault)));
    bot.slash(GENERAL, ADMIN, "setup", "I will finish");
    bot.wait("the channels", |api| (api.channels.len() == 14).then_some(()));
    bot.slash(GENERAL, ADMIN, "setup", "hosts the shared world");
    bot.slash(bot.channel("start-here"), ANN, "start | name: Scout", "Welcome");
    bot.expect_access(ANN, &["camp"]);
    let names = |bot: &Served| {
        let mut names: Vec<_> =
            bot.api().channels.values().map(|one| one["name"].to_string()).collect();
        names.sort();
        names
    };
    let whole = names(&bot);
    assert_eq!(whole.len(), 14, "{whole:?}");

    let (camp, afterlife) = (bot.channel("camp"), bot.channel("afterlife"));
    bot.api().channels.remove(&camp);
    bot.api().channels.get_mut(&afterlife).unwrap()["permission_overwrites"] =
        json!([{"id": ANN.to_string(), "type": 1, "allow": "1024", "deny": "0"}]);
    bot.slash(GENERAL, ADMIN, "setup", "12 places");
    assert_eq!(names(&bot), whole);
    bot.expect_access(ANN, &["camp"]);
    bot.expect_access(BEN, &[]);

    bot.slash(GENERAL, ADMIN, "setup | action: leave", "no longer");
    bot.restart();
    bot.slash(bot.channel("camp"), ANN, "cmd | line: look", "No table is open");
}

#[test]
fn places_that_a_reload_adds_get_channels_in_as_many_categories_as_they_need() {
    let bot = Served::hosting(&["frost"], "");
    (0..55).for_each(|n| {
        bot.project.write(
            &format!("scripts/frost/places/p{n}.lua"),
            format!("return {{ name = 'P {n}' }}"),
        )
    });
    bot.wait("the channels", |api| (api.channels.len() == 2 + 2 + 55).then_some(()));
    bot.project.write("scripts/frost/places/a_first.lua", "return { name = 'First' }");
    bot.channel("first");
    assert_eq!(bot.api().seen_by(ANN), ["start-here"]);
}

#[test]
fn a_missing_permission_is_named_once_and_the_game_goes_on_in_dms() {
    let mut bot = Served::hosting(&["frost"], "");
    let lobby = bot.channel("start-here");
    bot.api().lacking.insert("Manage Roles");
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.expect(DMS + ADMIN, "the permission Manage Roles");
    bot.slash(lobby, BEN, "start | name: Ben", "Welcome");
    bot.restart();
    bot.slash(lobby, BEN, "say | words: Anybody?", "Anybody?");
    bot.expect(DMS + ANN, "Ben: Anybody?");
    bot.slash(lobby, ADMIN, "setup", "Manage Roles");

    bot.api().lacking.clear();
    bot.expect_access(ANN, &["world"]);
    assert_eq!(bot.all_in(DMS + ADMIN).matches("Manage Roles").count(), 1);
}

#[test]
fn a_channel_that_shuts_the_bot_out_holds_up_no_other_and_a_deleted_one_loses_no_notice() {
    let bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let [lobby, camp, crater] =
        ["start-here", "camp", "glass-crater"].map(|name| bot.channel(name));
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.expect_access(ANN, &["camp"]);
    bot.api().channels.remove(&camp);
    bot.api().deleted.push(camp);
    bot.slash(lobby, ADMIN, "damage | amount: 100 | targets: Ann", "Ann");
    bot.expect(bot.channel("camp"), "Ann is incapacitated");

    bot.api().channels.get_mut(&crater).unwrap()["permission_overwrites"] =
        json!([{"id": GUILD.to_string(), "type": 0, "allow": "0", "deny": "1024"}]);
    bot.slash(lobby, ADMIN, "setup", "View Channel in the channel of wasteland:");
    bot.slash(lobby, BEN, "start | name: Ben", "Welcome");
    bot.expect_access(BEN, &["camp"]);
}

#[test]
fn a_button_in_a_place_s_channel_is_anybody_s_and_is_checked_for_whoever_presses() {
    let bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let (lobby, camp) = (bot.channel("start-here"), bot.channel("camp"));
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.slash(lobby, BEN, "start | name: Ben", "Welcome");
    bot.slash(lobby, ADMIN, "grant | item: smelling salts | targets: Ben", "Ben");
    bot.slash(lobby, ADMIN, "damage | amount: 100 | targets: Ann", "Ann");
    let fall = bot.expect(camp, "Ann is incapacitated");
    bot.reply(bot.press(ANN, &fall, &["Revive"]), "You are incapacitated");
    bot.press(BEN, &fall, &["Revive"]);
    bot.expect(camp, "Ann gets back up");
    assert!(!bot.all_in(DMS + BEN).contains("Ann"));
}

#[test]
fn a_channel_that_is_hidden_from_the_bot_is_not_made_again() {
    let mut bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let hidden = json!([{"id": GUILD.to_string(), "type": 0, "allow": "0", "deny": "1024"}]);
    for id in ["start-here", "camp", "Boonbane"].map(|name| bot.channel(name)) {
        bot.api().channels.get_mut(&id).unwrap()["permission_overwrites"] = hidden.clone();
    }
    let made = bot.api().count("POST /guilds");
    bot.restart();
    bot.slash(GENERAL, ADMIN, "setup", "I lack the permission View Channel");
    assert_eq!(bot.api().count("POST /guilds"), made);
    assert_eq!(bot.api().seen_by(ANN), [""; 0]);
}

#[test]
fn a_bot_that_is_kicked_says_so_once_goes_on_in_dms_and_finds_its_channels_again() {
    let bot = Served::hosting(&SURVIVAL, NO_WILDLIFE);
    let (lobby, camp) = (bot.channel("start-here"), bot.channel("camp"));
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.slash(DMS + BEN, BEN, "start | name: Ben", "Welcome");
    bot.expect_access(ANN, &["camp"]);
    bot.api().is_kicked = true;
    bot.slash(DMS + BEN, BEN, "say | words: One", "One");
    bot.expect(DMS + ADMIN, "I am no longer in it");
    let tries = bot.api().count(&format!("POST /channels/{camp}"));
    bot.slash(DMS + BEN, BEN, "say | words: Two", "Two");
    bot.expect(DMS + ANN, "Ben: Two");
    assert_eq!(bot.api().count(&format!("POST /channels/{camp}")), tries);

    bot.api().is_kicked = false;
    bot.slash(GENERAL, ADMIN, "setup", "hosts the shared world");
    bot.slash(DMS + BEN, BEN, "say | words: Three", "Three");
    bot.expect(camp, "Ben: Three");
    assert_eq!(bot.all_in(DMS + ADMIN).matches("no longer in it").count(), 1);
}

#[test]
fn a_demand_for_two_factor_authentication_is_named() {
    let bot = Served::start(&["frost"], &[]);
    bot.api().demands_two_factor = true;
    bot.slash(GENERAL, ADMIN, "setup", "two-factor authentication");
}

#[test]
fn the_screen_and_a_fight_follow_a_traveller_to_the_next_channel() {
    let settings = "[worlds.shared.settings.wasteland]\nwaylay_odds = 1\nwander_odds = 0";
    let bot = Served::hosting(&SURVIVAL, settings);
    let [lobby, camp, highway] =
        ["start-here", "camp", "old-highway"].map(|name| bot.channel(name));
    bot.slash(lobby, ANN, "start | name: Ann", "Welcome");
    bot.slash(lobby, BEN, "start | name: Ben", "Welcome");
    bot.expect_access(ANN, &["camp"]);
    bot.slash(camp, ANN, "move | place: highway", "You go on in #old-highway");
    let fight =
        bot.find("Feral Dog", |shown| shown.channel == highway && shown.has_button("Guard"));
    assert_eq!(fight.body["allowed_mentions"]["users"], json!([ANN.to_string()]));
    assert_eq!(bot.reply(bot.press(ANN, &fight, &["Guard"]), "Feral Dog").only_for, Some(ANN));

    // Somebody who cannot be let in gets it by DM.
    bot.api().lacking.insert("Manage Roles");
    bot.slash(camp, BEN, "move | place: creek", "You go on");
    bot.expect(DMS + BEN, "Dry Creek");
}
