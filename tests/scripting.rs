//! The corners of the Lua API.

use serde_json::json;

use crate::support::*;

/// Runs a command's body with Al, Bo and Cy as `a`, `b` and `c`.
#[track_caller]
fn run(project: &Project, body: &str) -> Answer {
    let everyone = "local a, b, c = game.find('Al'), game.find('Bo'), game.find('Cy')";
    project.verb("try", "", &format!("{everyone} {body}"));
    project.play().ok("/add Al\n/add Bo\n/add Cy\n/try")
}

#[test]
fn a_stored_list_keeps_its_positions_when_a_record_in_it_is_deleted() {
    let body = "game.data.list = { a, b, c } game.data.named = { first = a } a:delete()
        local list, seen = game.data.list, {}
        assert(list[3] == c and #list == 3 and not list[1].exists and game.data.named.first == nil)
        for at in ipairs(list) do table.insert(seen, at) end
        for at in pairs(list) do table.insert(seen, at) end
        for at in list do table.insert(seen, at) end
        for _ = 1, 20 do assert(game.pick(list).exists) end
        game.data.list = list
        assert(game.data.list[3] == c)
        ctx:reply('{list}; {seen}', { list = list, seen = seen })";
    assert_eq!(run(&Project::new(), body).text(), "Bo, Cy; 2, 3, 2, 3, 2, 3\n");
}

#[test]
fn no_hook_is_called_with_a_record_that_an_earlier_one_has_ended() {
    for (hook, ending, trigger) in [
        ("on_round", "finish", "local fight = ctx.place:begin({ a }) fight:next() fight:next()"),
        ("on_encounter_start", "finish", "ctx.place:begin({ a })"),
        ("on_turn_start", "finish", "ctx.place:begin({ a }):next()"),
        ("on_spawn", "delete", "ctx.place:spawn({ name = 'Di' })"),
        ("on_death", "delete", "a:kill()"),
        ("on_damage", "delete", "a:damage(1)"),
        ("on_hp_changed", "delete", "a.hp = 1"),
        ("on_apply", "remove", "a:apply('frostbite')"),
        ("before_delete", "delete", "a:delete()"),
        ("event", "delete", "game.emit('event', a)"),
    ] {
        let project = Project::new();
        for (rule, body) in
            [("first", format!("it:{ending}()")), ("second", "assert(it.exists)".into())]
        {
            let function = format!("{hook} = function(it) if game.data.armed then {body} end end");
            project.rule(
                rule,
                &if hook == "event" { format!("events = {{ {function} }}") } else { function },
            );
        }
        run(&project, &format!("game.data.armed = true {trigger}"));
    }
}

#[test]
fn a_rule_s_reason_cannot_pass_for_an_effect_that_has_landed() {
    let project = Project::new();
    project.rule("veto", "before_apply = function(it) it.cancel = game.data.reason end");
    let body = "for _, reason in ipairs({ 'refreshed', 'applied', 'warded', true }) do
          game.data.reason = reason
          local effect, outcome, why = a:apply('frostbite')
          ctx:reply('{all}', { all = { tostring(effect), outcome, tostring(why) } })
        end";
    assert_eq!(
        run(&project, body).text(),
        "nil, cancelled, refreshed\nnil, cancelled, applied\nnil, warded, warded\nnil, cancelled, nil\n"
    );
}

#[test]
fn a_value_s_name_can_be_in_any_script() {
    let body = "ctx:reply('{größe} {名前} {लंबाई} {übrig}', { ['größe'] = 3, ['名前'] = a, ['लंबाई'] = true })";
    assert_eq!(run(&Project::new(), body).text(), "3 Al yes {übrig}\n");
}

#[test]
fn nothing_shows_an_address() {
    let project = Project::new();
    let body = "local loop = {} loop.loop = loop c:delete()
        local all = { { 1, 'x', who = a, f = print }, print, settings, a.data, ctx, c, loop, game.text('t') }
        print(table.unpack(all))
        for _, it in ipairs(all) do ctx:reply('{it}', { it = tostring(it) .. `|{it}` }) end";
    let shown = run(&project, body).text() + &project.read("log.txt");
    assert_contains(&shown, "{ 1, \"x\", f = function, who = Al }|{ 1,");
    assert_contains(
        &project.read("log.txt"),
        "who = Al } function settings {} context a deleted character",
    );
    assert!(!shown.contains("0x"), "{shown}");
}

#[test]
fn a_command_calls_another_and_gets_its_result() {
    let project = Project::new();
    let keys = "args = { { name = 'target', type = 'character' }, { name = 'amount', type = 'integer', max = 9 } },
        after = function(ctx, _, result) ctx:reply('{verb} took {taken}.', { verb = ctx.command.key, taken = result.taken }) end,";
    project.verb("hit", keys, "return { taken = args.target:damage(args.amount) }");
    let body = "local taken = ctx:call('hit', { target = a, amount = 3 }).taken + ctx:call('hit', { target = 'bo', amount = 4 }).taken
        assert(not pcall(ctx.call, ctx, 'hit', { target = c, amount = 10 }))
        ctx:reply('{verb}: {taken}', { verb = ctx.command.key, taken = taken })";
    assert_eq!(run(&project, body).text(), "hit took 3.\nhit took 4.\ntry: 7\n");
}

#[test]
fn a_called_command_passes_the_gate_and_its_refusal_undoes_its_caller() {
    let project = Project::new();
    project.verb(
        "sneak",
        "",
        "ctx.character:damage(1) ctx:call('damage', { amount = 5, targets = 'Al' })",
    );
    project.verb("again", "", "ctx:call('again')");
    let mut play = project.play();
    play.ok("p1> /start Al");
    assert_eq!(play.send("p1> /sneak").text(), "Only an admin can do that.\n");
    assert_eq!(play.hp("Al"), 100);
    assert_contains(&play.send("/again").problems(), "more than 32 deep");
}

#[test]
fn a_called_command_offers_no_picker_that_would_bypass_its_caller() {
    let project = Project::new();
    project.verb("bare", "", "ctx:call('damage', { amount = 5 })");
    project.verb("vague", "", "ctx:call('damage', { amount = 5, targets = 'A' })");
    let mut play = project.play();
    play.ok("/add Al\n/add Ann");
    assert_contains(&play.send("/bare").problems(), "damage needs the argument targets");
    assert_eq!(play.send("/vague").text(), "Which do you mean by \"A\": Al or Ann?\n");
}

#[test]
fn after_command_can_refuse() {
    let project = Project::new();
    project.rule("cap", "after_command = function(ctx) if #ctx.place:characters() > 1 then game.refuse('Full.') end end");
    let mut play = project.play();
    play.ok("/add Al");
    assert_eq!(play.send("/add Bo").text(), "Full.\n");
    assert!(!play.send(":show Bo").is_ok());
}

#[test]
fn before_delete_sees_a_record_and_then_what_it_holds_and_can_save_that() {
    let project = Project::new();
    for item in ["bag", "coin", "ring"] {
        project.write(
            &format!("scripts/frost/items/{item}.lua"),
            format!("return {{ name = '{item}' }}"),
        );
    }
    project.rule(
        "will",
        "before_delete = function(it) game.data.seen = (game.data.seen or '') .. it.name .. ' '
        for _, ring in ipairs(it:items('ring')) do ring:move(game.place()) end end",
    );
    let body = "a:give('bag'):give('coin') a:give('ring') a:delete() b:give('coin', 2):spend() b:items()[1]:spend()
        ctx:reply('{seen}| {left}', { seen = game.data.seen, left = ctx.place:items() })";
    assert_eq!(run(&project, body).text(), "Al bag coin coin | ring\n");
}

#[test]
fn a_report_keeps_each_line_s_secret_and_a_hidden_name_keeps_a_whole_message() {
    let project = Project::new();
    project.set_world("kind = 'tables'\npacks = ['core', 'frost']");
    project.verb(
        "tell",
        "",
        "local spy = ctx.place:spawn({ name = 'Spy', hidden = true })
        local hidden = game.text('{spy} lurks', { spy = spy })
        ctx:reply(game.report({ 'one', game.secret('17 HP', 'hurt'), hidden, 'two', 'three' }, 3))
        ctx:reply('Orc: {hp}', { hp = game.secret('17 HP', 'hurt') })
        ctx:reply(game.lines({ 'one', hidden }))
        ctx:reply(game.secret('open?', hidden))",
    );
    let mut play = project.play();
    let said = play.ok("p1> /tell").0["messages"].take();
    let said: Vec<_> =
        said.as_array().unwrap().iter().map(|it| json!([it["to"], it["text"]])).collect();
    let (all, gm) = (json!(["gm", "p1"]), json!(["gm"]));
    assert_eq!(
        said,
        [
            json!([all, "one\nhurt\ntwo\n…and 1 more"]),
            json!([gm, "17 HP\nSpy lurks"]),
            json!([all, "Orc: hurt"]),
            json!([gm, "Orc: 17 HP"]),
            json!([gm, "one\nSpy lurks"]),
            json!([gm, "open?"]),
        ]
    );
}

#[test]
fn hooks_nest_as_deep_as_the_limit_says_below_a_command() {
    let project = Project::new();
    project.rule(
        "chain",
        "events = { next = function(left) if left > 1 then game.emit('next', left - 1) end end }",
    );
    project.verb(
        "nest",
        "args = { { name = 'depth', type = 'integer' } },",
        "game.emit('next', args.depth)",
    );
    let mut play = project.play();
    play.ok("/nest 32");
    assert_contains(&play.send("/nest 33").problems(), "more than 32 deep");
}
