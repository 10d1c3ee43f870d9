//! Packs are not trusted.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::support::*;

/// Each with a part of the problem that it must end in.
const MISCHIEF: &[(&str, &str)] = &[
    ("while true do end", "budget"),
    ("while true do pcall(function() while true do end end) end", "budget"),
    ("pcall(function() while true do end end)", "budget"),
    ("xpcall(function() while true do end end, function() while true do end end)", "budget"),
    ("string.find(('a'):rep(500), ('a-'):rep(20) .. 'b')", "budget"),
    ("local s = ('x'):rep(1e9)", "string.rep makes at most"),
    ("local s = 'x' while true do s = s .. s end", "ran out of"),
    ("local s = ('x'):rep(1e6) while true do s:upper() end", "ran out of"),
    (
        "local s = ('x'):rep(1e6) s:find(('x'):rep(1e4) .. 'y', 1, true)",
        "string.find takes at most",
    ),
    ("string.find(('a'):rep(65000), '[' .. ('b'):rep(300000) .. 'a]*')", "a pattern has at most"),
    ("string.gsub(('a'):rep(65000), 'a', ('%0'):rep(500000))", "ran out of"),
    (
        "local t = table.pack(('a'):rep(7000):byte(1, -1)) table.concat(t, ('x'):rep(1e6))",
        "ran out of",
    ),
    (
        "local t = {} for n = 1, 2000 do t[n] = ('ab'):rep(8000) end while true do game.hint(t[1], t) end",
        "ran out of",
    ),
    ("table.move({}, 1, 2^31 - 2, 2)", "table.move takes at most"),
    ("table.unpack({}, 1, 2^31 - 2)", "too many results"),
    ("local t = {} while true do t[#t + 1] = {} end", "ran out of"),
    ("local function f() return 1 + f() end f()", "stack overflow"),
    ("local function f() string.gsub('a', 'a', f) end f()", "stack overflow"),
    ("while true do target:tell('spam') end", "budget"),
    ("while true do target:apply('frostbite') end", "more than 1000|budget"),
    ("io.open('/etc/passwd')", "attempt to index nil"),
    ("os.exit(1)", "attempt to index nil"),
    ("loadstring('return 1')()", "attempt to call a nil"),
    ("getfenv(1).x = 1", "attempt to call a nil"),
    ("_G.x = 1", "attempt to index nil"),
    ("require('../../config')", "there is no library"),
    ("require('core.commands.add')", "there is no library"),
    ("require('core.lib.health').word = nil", "readonly"),
    ("string.format = nil", "readonly"),
    ("getmetatable('').__index.len = nil", "readonly"),
    ("rawset(game, 'roll', 1)", "readonly"),
    ("counter = 1", "readonly"),
    ("error(setmetatable({}, { __tostring = function() while true do end end }))", "budget"),
    ("target:damage(0 / 0)", "finite"),
    ("target.hp = math.huge", "finite"),
    ("target:damage(1e300)", "at most"),
    ("target:damage(-1)", "negative"),
    ("local t = {} t.t = t target.data.t = t", "contain itself"),
    ("target.data.big = ('x'):rep(1e5)", "64 KiB"),
    ("target.damage(1)", "colon"),
    ("target:hp()", "hp is no method: read it with a dot"),
    ("target:damag(1)", "Did you mean damage?"),
    ("target.damage(target, -1)", "negative"),
    ("target:delete() target:damage(1)", "no longer exists"),
    ("game.refuse('not now')", "not now"),
];

#[test]
fn mischief_is_reported_and_undone_while_other_effects_tick_and_it_still_expires() {
    let project = Project::new();
    for (number, (body, _)) in MISCHIEF.iter().enumerate() {
        let keys = format!(
            "duration = '1 tick', on_tick = function(_, target) target:damage(50) {body} end"
        );
        project.effect(&format!("bad{number}"), &keys);
    }
    let mut play = project.play();
    for (number, (body, causes)) in MISCHIEF.iter().enumerate() {
        play.ok(&format!("/add Al\n/apply bad{number} Al\n/apply frostbite Al"));
        let problems = play.send(":wait 5m").problems();
        assert_contains(&problems, &format!("frost/effects/bad{number}.lua:2: "));
        assert!(causes.split('|').any(|cause| problems.contains(cause)), "{body}: {problems}");
        assert_eq!(
            (play.hp("Al"), play.effects("Al")),
            (98, vec!["frost:frostbite".into()]),
            "{body}"
        );
        play.ok("/delete Al");
    }
}

#[test]
fn an_effect_whose_every_function_loops_can_be_applied_shown_and_removed() {
    let project = Project::new();
    let forever = "function() while true do end end";
    let hooks = ["on_apply", "on_remove", "on_damage", "on_heal"]
        .map(|hook| format!("{hook} = {forever}, "))
        .concat();
    project.effect(
        "stuck",
        &format!("{hooks} modifiers = {{ {{ stat = 'max_hp', add = {forever} }} }}"),
    );
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al");
    for line in ["/apply stuck Al", ":wait 5m", "/heal 1 Al", "/remove stuck Al"] {
        let reply = play.send(line);
        assert!(reply.is_ok(), "{reply:?}");
        assert_contains(&reply.problems(), "stuck.lua:2: ran out of its budget");
    }
    assert_eq!((play.hp("Al"), play.effects("Al").len()), (99, 1));
}

#[test]
fn effects_that_retaliate_against_each_other_are_undone() {
    let project = Project::new();
    project.effect(
        "thorns",
        "on_damage = function(effect) effect.source:damage(1) effect.source:damage(1) end",
    );
    let mut play = project.play();
    play.ok(
        "/add Al\n/add Bo\n/apply thorns Al by Bo\n/apply thorns Bo by Al\n/apply frostbite Al",
    );
    for line in ["/damage 5 Al", ":wait 5m"] {
        assert_contains(
            &play.send(line).problems(),
            "thorns.lua:2: hooks trigger each other more than 32 deep",
        );
    }
    assert_eq!((play.hp("Al"), play.hp("Bo")), (93, 100));
}

#[test]
fn a_rule_that_keeps_failing_is_set_aside_until_the_next_reload_but_keeps_its_modifiers() {
    let project = Project::new();
    project.effect(
        "slow",
        "modifiers = { { stat = 'max_hp', add = -1 } }, on_tick = function() \
        print('ran') while true do end end",
    );
    let spawn = "for n = 1, 500 do ctx.place:spawn({ name = 'Rat ' .. args.from + n }) end";
    let command = format!(
        "return {{ description = 'Rats', args = {{ {{ name = 'from', type = \
            'integer' }} }}, run = function(ctx, args) {spawn} end }}"
    );
    project.write("scripts/frost/commands/rats.lua", command);
    let mut play = project.play();
    (0..20).for_each(|batch| _ = play.ok(&format!("/rats {}", batch * 500)));
    assert_contains(&play.ok("/apply slow all").text(), "and 9950 more");
    play.ok("/apply frostbite all");

    assert_contains(
        &play.send(":wait 5m").problems(),
        "on_tick keeps failing, and is set aside until the next reload",
    );
    play.ok(":wait 5m");
    assert_eq!(play.log().matches("frost: ran").count(), 3);
    let last = play.show("Rat 10000");
    assert_eq!((&last["hp"], &last["stats"]["max_hp"]), (&96.into(), &99.into()));
    play.ok(":reload");
    assert_contains(&play.send(":wait 5m").problems(), "slow.lua:2:");
}

#[test]
fn memory_that_one_pack_hoards_starves_no_other() {
    let project = Project::new();
    let hoard = "for n = 1, 8 do kept[#kept + 1] = piece .. #kept end";
    let source = format!(
        "local kept, piece = {{}}, ('x'):rep(1e6)\nreturn {{ name = 'Hoard', \
            on_tick = function() {hoard} end }}"
    );
    project.write("scripts/frost/effects/hoard.lua", source);
    let mut play = project.play();
    play.ok("/add Al hp=1000\n/apply hoard Al\n/apply frostbite Al for forever");
    assert_contains(&play.send(":wait 3h").problems(), "file-level variables held over");
    assert_eq!(play.hp("Al"), 1000 - 36 * 2);
}

#[test]
fn a_handle_that_outlives_its_character_never_becomes_another() {
    let project = Project::new();
    let body = "if kept then kept:damage(9) else kept = ctx.place:spawn({ name = \
        'Ghost' }) error('undone') end";
    project.write(
        "scripts/frost/commands/keep.lua",
        format!("local kept\nreturn {{ description = 'Keep', run = function(ctx) {body} end }}"),
    );
    let mut play = project.play();
    assert!(!play.send("/keep").is_ok());
    play.ok("/add Al");
    assert_contains(&play.send("/keep").problems(), "this character no longer exists");
    assert_eq!(play.hp("Al"), 100);
}

#[test]
fn a_pack_sees_neither_the_globals_the_data_nor_the_libraries_of_an_unrelated_one() {
    let project = Project::new();
    project.set_world("packs = ['core', 'frost', 'spy']");
    project.add_pack("spy", "core = '1'");
    project.write("scripts/frost/lib/secrets.lua", "return {}");
    project.write(
        FROSTBITE,
        "secret = 1\nreturn { name = 'F', on_apply = function(_, target) \
        target.data.secret = secret end }",
    );
    let peek = "assert(secret == nil and target.data.secret == nil) require('frost.lib.secrets')";
    project.write(
        "scripts/spy/effects/peek.lua",
        format!("return {{ name = 'Peek', on_apply = function(_, target) {peek} end }}"),
    );
    let mut play = project.play();
    play.ok("/add Al\n/apply frostbite Al");
    assert_contains(
        &play.send("/apply peek Al").problems(),
        "there is no library \"frost.lib.secrets\"",
    );
}

#[test]
fn a_hook_cannot_trick_an_item_into_holding_itself() {
    let project = Project::new();
    let hook = "on_unequip = function(item, wearer) wearer:items('bag')[2]:move(item) end";
    project.write(
        "scripts/frost/items/bag.lua",
        format!("return {{ name = 'Bag', slot = 'back', {hook} }}"),
    );
    project.effect(
        "knot",
        "on_apply = function(_, target) local worn = target:give('bag') \
        worn:equip() worn:move(target:give('bag')) end",
    );
    let mut play = project.play();
    play.ok("/add Al");
    assert_contains(&play.send("/apply knot Al").problems(), "cannot hold itself");
}

#[cfg(unix)]
#[test]
fn time_in_which_the_host_gets_no_core_is_not_charged_to_a_script() {
    let project = Project::new();
    project.verb("work", "", "local s = ('x'):rep(1e5) for _ = 1, 20 do s = s:upper() end");
    let mut play = project.play();
    let (process, is_done) = (play.process_id(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // Each stop is longer than a whole budget.
            for _ in 0..4 {
                send_signal("STOP", process);
                std::thread::sleep(Duration::from_millis(400));
                send_signal("CONT", process);
                std::thread::sleep(Duration::from_millis(30));
            }
            is_done.store(true, Relaxed);
        });
        while !is_done.load(Relaxed) {
            play.ok("/work");
        }
    });
}
