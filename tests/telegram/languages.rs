//! The language that a user's app reports, and the menus in each.

use super::*;

impl Served {
    fn in_language(keys: &str) -> Self {
        let mut served = Served::prepare(&["frost"], &["tracker"]);
        let config = served.project.read("config.toml");
        served.project.write("config.toml", config.replace("\npacks", &format!("\n{keys}\npacks")));
        served.restart();
        served
    }

    fn say_in(&mut self, language: &str, chat_id: i64, from: i64, text: &str) {
        let mut sender = user(from);
        sender["language_code"] = json!(language);
        self.say_with(chat_id, from, text, json!({"from": sender}));
    }
}

#[test]
fn a_choice_comes_before_the_app_s_language_and_both_outlast_a_restart() {
    let mut served = Served::in_language("language = 'en'");
    served.say_in("de-AT", ANN, ANN, "/start Ann");
    served.say_in("de", BEN, BEN, "/start Ben");
    served.say_in("de", BEN, BEN, "/language ru");
    served.expect(BEN, "🌐");
    served.wait_for_confirmation();
    served.restart();
    served.say_in("sw", ADMIN, ADMIN, "/mute Ann for 2h");
    served.say_in("sw", ADMIN, ADMIN, "/mute Ben for 2h");
    served.expect(ADMIN, "2h");
    served.expect(ANN, "2 Std");
    served.expect(BEN, "2 ч");
}

#[test]
fn a_world_that_names_no_language_stays_in_english() {
    let mut served = Served::in_language("");
    served.say_in("de", ANN, ANN, "/xyzzy");
    served.expect(ANN, "There is no command");
    assert!(served.telegram.api().calls.iter().all(|call| call.body["language_code"].is_null()));
}

#[test]
fn a_group_reads_its_table_s_language_and_each_member_may_type_their_own() {
    let mut served = Served::in_language("language = 'en'");
    served.say_in("de", GROUP, ANN, "/open");
    served.say_in("de", GROUP, ANN, "/add Orc");
    served.expect(GROUP, "Added Orc");
    served.say_in("de", GROUP, ANN, "/language ru");
    served.expect(GROUP, "Русский");
    served.wait_for_confirmation();
    served.restart();
    served.say_in("de", GROUP, BEN, "/würfeln 2w6 + 1к0");
    served.expect(GROUP, "от 1 до");
}

#[test]
fn the_menus_are_registered_in_each_language() {
    let served = Served::in_language("language = 'en'");
    let help_in = |language: Value| {
        served.wait("a menu", |api| {
            let menus = api.calls.iter().filter(|call| call.body["language_code"] == language);
            let mut commands = menus.filter_map(|call| call.body["commands"].as_array()).flatten();
            Some(commands.find(|it| it["command"] == "help")?["description"].to_string())
        })
    };
    assert_contains(&help_in(Value::Null), "commands");
    assert_contains(&help_in(json!("de")), "Befehl");
    assert_contains(&help_in(json!("ru")), "команд");
}
