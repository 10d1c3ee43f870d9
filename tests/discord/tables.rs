//! Tables in channels and threads, and the slash commands that drive them.

use super::*;

const THREAD: u64 = 101;

fn table() -> Served {
    let bot = Served::start(&[], &["tracker", "pf1"]);
    bot.slash(GENERAL, ADMIN, "open", "you are its GM");
    bot
}

impl Served {
    #[track_caller]
    fn gm(&self, line: &str, part: &str) -> Shown {
        self.slash(GENERAL, ADMIN, &format!("cmd | line: {line}"), part)
    }
}

#[test]
fn a_table_has_one_tracker_that_stays_current_and_pings_whose_turn_it_is() {
    let mut bot = table();
    bot.slash(THREAD, BEN, "join | name: Fighter", "No table is open");
    bot.slash(GENERAL, BEN, "join | name: Fighter", "Fighter");
    let tracker = bot.expect(GENERAL, "No fight yet");
    for line in ["add Goblin hp=6", "init Fighter 20", "init Goblin 10", "begin"] {
        bot.gm(line, "");
    }
    let turn = bot.expect(GENERAL, "it is Fighter's turn");
    assert_contains(turn.body["content"].as_str().unwrap(), "<@3>");
    assert_eq!(turn.body["allowed_mentions"]["users"], json!(["3"]));

    bot.restart();
    assert_eq!(bot.reply(bot.press(ANN, &turn, &["Next"]), "not your turn").only_for, Some(ANN));
    bot.press(BEN, &turn, &["Next"]);
    assert_eq!(bot.expect(GENERAL, "▶ 10 Goblin").id, tracker.id);

    bot.slash(GENERAL, BEN, "order", "");
    let newer = bot.find("▶ 10 Goblin", |shown| shown.id != tracker.id);
    bot.wait("the old tracker to go", |api| (api.deleted == [tracker.id]).then_some(()));
    bot.api().deleted.push(newer.id);
    bot.gm("add Wolf", "Wolf");
    bot.find("Wolf", |shown| shown.id > newer.id && shown.text.contains("▶ 10 Goblin"));

    bot.slash(THREAD, ANN, "open", "you are its GM");
    bot.slash(THREAD, ANN, "status | name: Goblin", "Nobody here");
}

#[test]
fn refusals_and_secrets_are_ephemeral_and_names_show_as_typed() {
    let bot = table();
    assert_eq!(bot.gm("add Assassin hp=77 hidden=yes", "Assassin").only_for, Some(ADMIN));
    assert_eq!(bot.slash(GENERAL, ADMIN, "status | name: Assassin", "77/77").only_for, Some(ADMIN));
    assert_eq!(
        bot.slash(GENERAL, ANN, "delete | name: Assassin", "Only the GM").only_for,
        Some(ANN)
    );
    for name in ["@everyone **bold**", "# _a_ ~~b~~ ||c|| `d` \\", "[x](y) <@3>"] {
        bot.slash(GENERAL, ANN, &format!("join | name: {name}"), name);
    }
    let board = bot.find("[x](y) <@3>", |shown| shown.interaction.is_none());
    assert_contains(&board.text, "@everyone **bold**");
    assert_eq!(bot.suggestions(GENERAL, ANN, "status | name: ").len(), 3);
    assert!(!bot.all_in(GENERAL).contains("Assassin"));
    assert!(
        bot.api().shown.iter().all(|shown| shown.body["allowed_mentions"]["users"] == json!([]))
    );
}

#[test]
fn options_are_typed_and_in_order_and_are_completed_but_never_trusted() {
    let bot = table();
    let damage = bot.api().commands.iter().find(|one| one["name"] == "damage").cloned().unwrap();
    let facts = |option: &Value| {
        json!([
            option["name"],
            option["type"],
            option["required"] == true,
            option["autocomplete"] == true
        ])
    };
    let options: Value = list(&damage["options"]).iter().take(2).map(facts).collect();
    assert_eq!(options, json!([["amount", 3, true, true], ["targets", 3, true, true]]));
    bot.gm("add Goblin", "Added");
    bot.gm("add Hobgoblin", "Added");
    assert_eq!(bot.suggestions(GENERAL, ADMIN, "damage | targets: gob"), ["Goblin", "Hobgoblin"]);
    assert_eq!(bot.suggestions(GENERAL, ADMIN, "damage | targets: Goblin,"), ["Goblin, Hobgoblin"]);
    assert_eq!(bot.suggestions(GENERAL, ADMIN, "apply | effect: haken"), ["shaken"]);
    assert_eq!(
        bot.suggestions(GENERAL, ADMIN, "cmd | line: damage 3 Hob"),
        ["/damage 3 Hobgoblin"]
    );
    bot.slash(GENERAL, ADMIN, "damage | amount: 3 | targets: Dragon", "Nobody here is called");
}

#[test]
fn a_question_is_answered_in_a_form() {
    let bot = table();
    let question = bot.slash(GENERAL, ADMIN, "add", "name");
    let form = bot.response(bot.press(ADMIN, &question, &["Answer"]));
    assert_eq!(form["type"], 9);
    let field = json!({"type": 4, "custom_id": "answer", "value": "Orc"});
    let data = json!({"custom_id": form["data"]["custom_id"],
        "components": [{"type": 1, "components": [field]}]});
    for part in ["Added Orc", "No question"] {
        bot.reply(bot.interact(GENERAL, ADMIN, 5, data.clone(), None).0, part);
    }
}

#[test]
fn a_table_s_question_in_a_dm_is_answered_there_and_not_spoken_in_the_shared_world() {
    let mut bot = Served::prepare(&[], &["frost"], "");
    let run = "function(ctx) for _, player in ipairs(game.players()) do \
        player:tell('Psst', {}, { buttons = { { label = 'Add', command = 'add' } } }) end end";
    bot.project.write(
        "scripts/frost/commands/psst.lua",
        format!("return {{ description = 'P', run = {run} }}"),
    );
    bot.restart();
    bot.slash(DMS + ANN, ANN, "start | name: Ann", "Welcome");
    bot.slash(GENERAL, ANN, "open", "you are its GM");
    bot.slash(GENERAL, BEN, "psst", "Psst");
    bot.reply(bot.press(ANN, &bot.expect(DMS + ANN, "Psst"), &["Add"]), "name");
    bot.write_dm(ANN, "Orc");
    bot.expect(GENERAL, "Added Orc");
    bot.write_dm(ANN, "Hello");
    bot.expect(DMS + ANN, "Ann: Hello");
}

#[test]
fn a_tracker_that_a_kill_left_behind_catches_up_at_the_next_command() {
    let mut bot = table();
    bot.gm("add Orc", "Added");
    let tracker = bot.expect(GENERAL, "No fight yet");
    bot.api()
        .faults
        .push(("PATCH /channels".into(), Fault::Status(429, json!({"retry_after": 600.0}))));
    bot.gm("add Elf", "Added");
    bot.wait("the edit", |api| api.faults.is_empty().then_some(()));
    bot.host = None;
    bot.api().barred_until = None;
    bot.restart();
    bot.gm("status Orc", "Orc");
    bot.find("Elf", |shown| shown.id == tracker.id);
}

#[test]
fn the_bulk_apply_is_a_select_of_conditions_and_a_multi_select_of_members() {
    let bot = table();
    for name in ["Orc", "Elf", "Imp"] {
        bot.gm(&format!("add {name}"), "Added");
    }
    bot.gm("begin", "");
    let tracker = bot.find("▶", |shown| shown.has_button("Apply"));
    let conditions = bot.reply(bot.press(ADMIN, &tracker, &["Apply"]), "Which effect?");
    assert!(!conditions.has_button("Shaken"));
    let members = bot.reply(bot.press(ADMIN, &conditions, &["Shaken"]), "Who gets");
    assert_eq!((members.id, members.only_for), (conditions.id, Some(ADMIN)));
    bot.reply(bot.press(ANN, &members, &["Orc", "Imp"]), "somebody else's");
    let ticked = bot.reply(bot.press(ADMIN, &members, &["Orc", "Imp"]), "So far");
    let lengths = bot.reply(bot.press(ADMIN, &ticked, &["Done"]), "how long");
    let applied = bot.reply(bot.press(ADMIN, &lengths, &["2 rounds"]), "Shaken");
    assert!(applied.only_for.is_none() && !applied.text.contains("Elf"), "{applied:?}");
    ["Orc", "Imp"].into_iter().for_each(|name| assert_contains(&applied.text, name));
}

#[test]
fn forty_combatants_with_five_conditions_each_are_paged_with_nothing_dropped() {
    let mut bot = Served::prepare(&[], &["tracker", "frost"], "");
    let conditions = ["bewildered", "frostbitten", "hamstrung", "waterlogged", "thunderstruck"];
    conditions.iter().for_each(|name| bot.project.effect(name, ""));
    bot.restart();
    bot.slash(GENERAL, ADMIN, "open", "you are its GM");
    let names: Vec<String> = (10..50).map(|n| format!("*_Hobgoblin_Lieutenant_{n}_*")).collect();
    names.iter().for_each(|name| _ = bot.gm(&format!("add {name}"), "Added"));
    conditions.iter().for_each(|name| _ = bot.gm(&format!("apply {name} all"), &names[39]));
    let mut page = bot.find("thunderstruck", |shown| shown.interaction.is_none());
    let mut whole = page.text.clone();
    while page.has_button("More ▶") {
        bot.press(ANN, &page, &["More ▶"]);
        page =
            bot.find("thunderstruck", |shown| shown.id == page.id && !whole.contains(&shown.text));
        whole += &page.text;
    }
    assert!(page.has_button("Back"));
    names.iter().for_each(|name| assert_contains(&whole, name));
    assert_eq!(whole.matches("thunderstruck").count(), 40);
}

#[test]
fn a_long_reply_is_split_and_a_hundred_buttons_fit() {
    let mut bot = Served::prepare(&["frost"], &[], "");
    let buttons = "for n = 1, 100 do
        all[n] = { label = 'Roll ' .. n .. '.', command = 'roll', args = { dice = n .. 'd1' } } end";
    let reply = "ctx:reply('**{all}**', { all = ('🐉*_*_*_*_*_*_*_*_ end\\n'):rep(500) },
        { buttons = all })";
    let long = format!(
        "return {{ description = 'Long', run = function(ctx) local all = {{}} {buttons} {reply} end }}"
    );
    bot.project.write("scripts/frost/commands/long.lua", long);
    bot.restart();
    bot.slash(DMS + ANN, ANN, "long", "🐉");
    let last = bot.find("🐉", |shown| shown.components().count() == 4);
    assert_eq!(bot.all_in(DMS + ANN).matches("🐉*_*_*_*_*_*_*_*_ end").count(), 500);
    bot.reply(bot.press(ANN, &last, &["Roll 100."]), "= 100");
}

#[test]
fn commands_are_registered_only_when_they_change_and_those_past_the_limit_can_be_reached() {
    let mut bot = Served::start(&["frost"], &[]);
    bot.slash(DMS + ANN, ANN, "roll | dice: 1d1", "= 1");
    bot.restart();
    bot.wait("a second look", |api| (api.count("GET /applications") == 2).then_some(()));
    bot.slash(DMS + ANN, ANN, "roll | dice: 1d1", "= 1");
    assert_eq!(bot.api().count("PUT /applications"), 1);

    for n in 100..200 {
        let run = format!("function(ctx) ctx:reply('Verb {n}') end");
        let command = format!("return {{ description = '{}', run = {run} }}", "🐉".repeat(n - 99));
        bot.project.write(&format!("scripts/frost/commands/v{n}.lua"), command);
    }
    bot.wait("the new commands", |api| (api.commands.len() == 100).then_some(()));
    bot.host.as_ref().unwrap().wait_for_log("/v199 has a description");
    bot.slash(DMS + ANN, ANN, "cmd | line: v199", "Verb 199");
    let (status, printed) = bot.project.run(&["check"]);
    assert_eq!(status, 0, "{printed}");
    assert_contains(&printed, "Discord allows 100 commands");
}

#[test]
fn a_paste_has_a_form_with_room_for_all_of_it() {
    let mut bot = Served::prepare(&[], &["frost"], "");
    bot.project.paste_verb();
    bot.restart();
    bot.slash(GENERAL, ADMIN, "open", "you are its GM");
    bot.slash(GENERAL, ADMIN, "count | loud: true | text: one", "1 lines, loud");
    let question = bot.slash(GENERAL, ADMIN, "count", "text");
    let form = bot.response(bot.press(ADMIN, &question, &["Answer"]))["data"].take();
    assert_eq!(form["components"].as_array().unwrap().len(), 5);
    let row = |part| {
        let value = ["line of a block"; 200].join("\n");
        json!({"type": 1, "components": [{"type": 4, "custom_id": part, "value": value}]})
    };
    let data = json!({"custom_id": form["custom_id"], "components": [row("part0"), row("part1")]});
    bot.reply(bot.interact(GENERAL, ADMIN, 5, data, None).0, "400 lines");
}
