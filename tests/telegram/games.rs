//! Playing on Telegram.

use super::*;

#[test]
fn the_survival_game_is_played_in_private_chats() {
    let mut bot = Served::start(&["wasteland", "permadeath"], &[]);
    bot.ask(ANN, "/start", "What is your character's name?");
    let camp = bot.ask(ANN, "<b>x</b> & co", "Welcome, <b>x</b> & co");
    assert_eq!(bot.press(ANN, &camp, &camp.key("Profile")), "");
    let profile = bot.expect(ANN, "Stamina");
    assert_eq!((profile.is_edit, profile.id), (true, camp.id));

    bot.ask(BEN, "/start Ben", "Welcome");
    bot.say(BEN, BEN, "hello <i>");
    bot.expect(ANN, "Ben: hello <i>");
    bot.ask(BEN, "/damage 5 Ben", "Only an admin");

    bot.ask(ADMIN, "/apply bleeding Ben for 1 tick damage=100", "gains");
    assert_contains(&bot.expect(BEN, "incapacitated").text, "Bleeding: -100 HP");
    bot.expect(ANN, "Ben is incapacitated");
    bot.say(ANN, ANN, "/attack Ben");
    bot.expect(BEN, "has died");
}

#[test]
fn a_table_has_one_tracker_that_stays_current_and_pings_whose_turn_it_is() {
    let mut bot = Served::start(&[], &["tracker", "pf1"]);
    bot.set_membership(GROUP, "left", "member");
    bot.push(
        "message",
        json!({"message_id": 1, "date": 1, "chat": chat(GROUP),
        "new_chat_members": [user(stand_in::BOT)]}),
    );
    bot.expect(GROUP, "Send /open");
    bot.say(GROUP, ANN, "/open@boonbot");
    bot.say(GROUP, BEN, "/join Fighter");
    let tracker = bot.expect(GROUP, "No fight yet");
    for line in ["/add Goblin hp=6", "/init Fighter 20", "/init Goblin 10", "/begin"] {
        bot.say(GROUP, ANN, line);
    }
    let turn = bot.expect(GROUP, "it is Fighter's turn");
    assert_contains(
        turn.body["text"].as_str().unwrap(),
        "<a href=\"tg://user?id=3\">&lt;U3&gt;</a>",
    );

    bot.restart();
    assert_contains(&bot.press(9, &turn, &turn.key("Next")), "not your turn");
    bot.press(BEN, &turn, &turn.key("Next"));
    let current = bot.expect(GROUP, "▶ 10 Goblin");
    assert_eq!((current.is_edit, current.id), (true, tracker.id));
    assert_eq!(bot.all_in(GROUP).matches("Send /open").count(), 1);
}

#[test]
fn a_gm_s_secrets_reach_only_their_screen() {
    let mut bot = Served::start(&[], &["tracker"]);
    for line in ["/open", "/add Assassin hp=77 hidden=yes", "/status Asasin"] {
        bot.say(GROUP, ANN, line);
    }
    bot.expect(GROUP, "Send /screen here");
    bot.say(GROUP, BEN, "/screen");
    bot.expect(GROUP, "Only the GM");
    bot.say(GROUP, ANN, "/screen");
    bot.ask(ANN, "/damage 7 Assassin", "70/77 HP");
    bot.say(GROUP, ANN, "/status Assassin");
    bot.expect(ANN, "Assassin: 70/77 HP");
    bot.ask(ANN, "/add Guard", "Added Guard");
    bot.expect(GROUP, "Added Guard");
    bot.ask(ANN, "/screen off", "no longer");
    bot.ask(ANN, "/status", "You have no character");
    let group = bot.all_in(GROUP);
    assert!(!group.contains("Assassin") && !group.contains("/77"), "{group}");
}

#[test]
fn each_topic_has_its_own_table_and_only_what_is_meant_for_the_bot_counts() {
    let mut bot = Served::start(&[], &["frost"]);
    let topic = |id: i64| json!({"message_thread_id": id, "is_topic_message": true});
    bot.say_with(GROUP, ANN, "/open", topic(7));
    assert_eq!(bot.expect(GROUP, "is open").body["message_thread_id"], 7);
    bot.say_with(GROUP, ANN, "/add@OtherBot Wrong", topic(7));
    bot.say_with(GROUP, ANN, "/add", topic(7));
    bot.say_with(GROUP, ANN, "Chatter", topic(7));
    let mut answer = topic(7);
    answer["reply_to_message"] = json!({"message_id": 1, "date": 1, "chat": chat(GROUP),
        "from": user(stand_in::BOT), "text": "?"});
    bot.say_with(GROUP, ANN, "Orc", answer);
    assert_contains(&bot.expect(GROUP, "Added").text, "Added Orc");

    bot.say_with(GROUP, ANN, "/status Orc", topic(8));
    assert_eq!(bot.expect(GROUP, "No table is open").body["message_thread_id"], 8);
    bot.say_with(GROUP, ANN, "/status Orc", json!({"message_thread_id": 7}));
    assert!(bot.expect(GROUP, "No table is open").body["message_thread_id"].is_null());
    bot.say_with(GROUP, 1_087_968_824, "/open", json!({"sender_chat": chat(GROUP)}));
    bot.expect(GROUP, "anonymously");
}

#[test]
fn a_button_is_checked_against_who_pressed_it_and_long_keyboards_are_paged() {
    let mut bot = Served::prepare(&["frost"], &[]);
    let buttons = "for n = 1, 60 do all[n] = { label = 'Roll ' .. n, command = 'roll', args = { dice = n .. 'd1' } } end";
    let run = format!(
        "function(ctx) local all = {{}} {buttons} ctx:reply('Pick', nil, {{ buttons = all }}) end"
    );
    bot.project.write(
        "scripts/frost/commands/many.lua",
        format!("return {{ description = 'Many', run = {run} }}"),
    );
    bot.restart();
    let first = bot.ask(ANN, "/many", "Pick");
    assert_contains(&bot.press(BEN, &first, &first.key("Roll 1")), "somebody else's");
    assert_contains(&bot.press(BEN, &first, &first.key("More")), "somebody else's");
    assert_contains(&bot.press(ANN, &first, "/add Cheat"), "out of date");

    bot.restart();
    bot.press(ANN, &first, &first.key("More"));
    let second = bot.expect(ANN, "");
    assert_eq!((second.is_edit, second.id), (true, first.id));
    let inaccessible = json!({"message_id": first.id, "date": 0, "chat": chat(ANN)});
    let press = json!({"id": "old", "from": user(ANN), "chat_instance": "1",
        "data": second.key("Roll 40"), "message": inaccessible});
    bot.push("callback_query", press);
    bot.expect(ANN, "= 40");
}

#[test]
fn long_replies_are_split_at_line_ends_with_valid_markup() {
    let mut bot = Served::prepare(&["frost"], &[]);
    let run = "function(ctx) ctx:reply('**{all}**', { all = ('🐉<&> 0123456789 0123456789 end\\n'):rep(250) }) end";
    bot.project.write(
        "scripts/frost/commands/long.lua",
        format!("return {{ description = 'Long', run = {run} }}"),
    );
    bot.restart();
    bot.say(ANN, ANN, "/long");
    let parts = [(); 3].map(|()| bot.expect(ANN, "🐉").text);
    assert!(parts.iter().all(|part| part.starts_with("🐉<&>") && part.trim_end().ends_with("end")));
    assert_eq!(parts.concat().matches("end").count(), 250);
}

#[test]
fn the_menu_follows_a_reload_and_admins_hear_of_each_problem_once() {
    let mut bot = Served::start(&["frost"], &[]);
    let has_verb = |verb: &'static str| {
        move |api: &Api| {
            api.calls
                .iter()
                .any(|call| call.body["commands"].to_string().contains(verb))
                .then_some(())
        }
    };
    bot.wait("the menu", has_verb("\"screen\""));
    bot.project.write(
        "scripts/frost/commands/dance.lua",
        "return { description = 'Dance', run = function() error('trip') end }",
    );
    bot.wait("the new menu", has_verb("\"dance\""));
    for _ in 0..3 {
        bot.ask(ANN, "/dance", "failed");
    }
    bot.project.write(FROSTBITE, "return {");
    bot.expect(ADMIN, "frostbite.lua:1:");
    assert_eq!(bot.all_in(ADMIN).matches("dance.lua:1: trip").count(), 1);
    assert!(!bot.all_in(ANN).contains("trip"));
}

#[test]
fn a_flood_gets_one_notice_and_ten_quick_inputs_are_none() {
    let mut bot = Served::prepare(&["frost"], &[]);
    let count = "return { description = 'Count', run = function() game.data.n = (game.data.n or 0) + 1 end }";
    let total = "return { description = 'Total', run = function(ctx) ctx:reply('Total {n}.', { n = game.data.n }) end }";
    bot.project.write("scripts/frost/commands/count.lua", count);
    bot.project.write("scripts/frost/commands/total.lua", total);
    bot.restart();
    (0..10).for_each(|_| _ = bot.say(ANN, ANN, "/count"));
    bot.ask(ANN, "/total", "Total 10.");
    (0..200).for_each(|_| _ = bot.say(BEN, BEN, "/count"));
    let counted = bot.ask(ANN, "/total", "Total").text;
    assert!(
        counted.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u32>().unwrap() < 200,
        "{counted}"
    );
    bot.expect(BEN, "too much at once");
    assert_eq!(bot.all_in(BEN).lines().count(), 1);
}

#[test]
fn a_press_goes_to_the_game_that_made_its_button_whatever_its_chat_is_linked_to() {
    let mut bot = Served::prepare(&["wasteland", "frost"], &["tracker"]);
    let button = "{ buttons = { { label = 'Speak', command = 'say' } } }";
    bot.project.verb("menu", "", &format!("ctx:reply('Menu', nil, {button})"));
    bot.restart();
    let camp = bot.ask(ANN, "/start Ann", "Welcome");
    let menu = bot.ask(ANN, "/menu", "Menu");
    bot.say(GROUP, ANN, "/open");
    bot.say(GROUP, ANN, "/screen");
    bot.expect(ANN, "now your GM's screen");
    assert_eq!(bot.press(ANN, &camp, &camp.key("Profile")), "");
    bot.expect(ANN, "Stamina");

    // The answer to a question goes where the question came from.
    bot.press(ANN, &menu, &menu.key("Speak"));
    bot.ask(ANN, "hello", "Ann: hello");

    bot.ask(ANN, "/add Orc", "Added Orc");
    let picker = bot.ask(ANN, "/damage 5", "");
    bot.ask(ANN, "/screen off", "no longer");
    bot.press(ANN, &picker, &picker.key("Orc"));
    bot.expect(GROUP, "Orc takes 5");
}

#[test]
fn a_button_that_does_not_name_its_table_is_for_its_chat_s_game() {
    let mut bot = Served::start(&["wasteland"], &[]);
    let camp = bot.ask(ANN, "/start Ann", "Welcome");
    bot.press(ANN, &camp, camp.key("Profile").trim_end_matches('|'));
    bot.expect(ANN, "Stamina");
}

#[test]
fn the_parts_of_a_long_message_are_one_paste() {
    let mut bot = Served::prepare(&["frost"], &[]);
    bot.project.paste_verb();
    bot.restart();
    let part = "line of a block\n".repeat(200);
    for text in [&format!("/count {part}"), &part, "last"] {
        bot.say(ANN, ANN, text.trim_end());
    }
    bot.expect(ANN, "401 lines");
    bot.ask(ANN, &format!("/count {part}"), "200 lines");
    bot.wait_for_confirmation();
}

#[test]
fn a_link_s_payload_is_no_name_and_the_start_button_works_on_a_screen() {
    let mut bot = Served::start(&["frost"], &["tracker"]);
    bot.ask(ANN, "/start ref_42", "name?");
    bot.ask(ANN, "/start ann_42", "Welcome, ann_42");
    bot.ask(BEN, "/start Ben", "Welcome, Ben");

    bot.say(GROUP, ANN, "/open");
    bot.say(GROUP, ANN, "/screen");
    bot.expect(ANN, "now your GM's screen");
    bot.ask(ANN, "/start", "This chat is your GM's screen");
    bot.say(GROUP, BEN, "/start@BoonBot ref_42");
    bot.expect(GROUP, "A table is open here");
}

#[test]
fn a_question_in_a_group_makes_its_asker_reply() {
    let mut bot = Served::start(&[], &["tracker"]);
    bot.say(GROUP, ANN, "/open");
    bot.say(GROUP, ANN, "/join");
    let question = bot.expect(GROUP, "🔔");
    assert_eq!(question.body["reply_markup"], json!({"force_reply": true, "selective": true}));
    assert_contains(question.body["text"].as_str().unwrap(), &format!("tg://user?id={ANN}"));
}

#[test]
fn a_command_runs_whatever_entities_its_message_has() {
    let mut bot = Served::start(&[], &[]);
    let entities = json!([{"type": "bot_command", "offset": 0, "length": 5},
        {"type": "date_time", "offset": 6, "length": 3, "unix_time": 1}]);
    bot.say_with(ANN, ANN, "/roll 7d1", json!({"entities": entities}));
    bot.expect(ANN, "= 7");
}
