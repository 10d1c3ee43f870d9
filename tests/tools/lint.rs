//! What `check` warns of without running it.

use super::*;

#[test]
fn slips_in_hooks_are_warnings_that_stop_nothing() {
    let project = Project::new();
    project.write(
        FROSTBITE,
        "return { name = 'F', fields = { damage = 1 }, on_tick = function(effect, target)
          target:damag(effect.damge)
          target:tell('{who} takes {amount}', { who = target.place.nam, amont = 1 })
          target:set_timer('thw', '1m')
          for _, other in target.place:characters() do other:heel(1) end
          gam.emit('frost:rested')
          target.damage(math.flor(1.5))
          target:tell('x', {}, { privat = true, buttons = { { label = 'A', command = 'stats' } } })
        end }",
    );
    project.rule("rest", "timers = { thaw = print }, events = { ['frost:restd'] = print }");
    let report = project.succeeds("check");
    assert_contains_all(
        &report,
        &[
            "frostbite.lua:2: a character has no \"damag\". Did you mean damage?",
            "frostbite.lua:2: this effect has no \"damge\". Did you mean damage?",
            "frostbite.lua:3: the template is never given a value for {amount}",
            "frostbite.lua:3: a place has no \"nam\"",
            "frostbite.lua:4: nothing handles the timer \"thw\". Did you mean thaw?",
            "frostbite.lua:5: a character has no \"heel\"",
            "frostbite.lua:6: nothing is called \"gam\" here",
            "frostbite.lua:7: call damage with a colon",
            "frostbite.lua:7: math has no \"flor\". Did you mean floor?",
            "frostbite.lua:8: MessageOptions has no \"privat\". Did you mean private?",
            "frostbite.lua:8: there is no command \"stats\". Did you mean status?",
            "rest.lua:2: nobody sends the event \"frost:restd\"",
        ],
    );
    project.fails("check --strict");
    project.play().ok("/add Al\n/apply frostbite Al");
}

#[test]
fn the_shipped_packs_raise_no_alarm() {
    let output = boonbane(repository()).args(["check", "--strict"]).output().unwrap();
    assert!(output.status.success(), "{}", printed(&output));
}

#[test]
fn a_script_that_nests_as_deep_as_lua_allows_is_checked() {
    let project = Project::new();
    let (brackets, sum) = (["(".repeat(900), ")".repeat(900)].join("t"), "t.hp + ".repeat(200));
    project.effect("deep", &format!("on_tick = function(_, t) return {brackets}.hp end"));
    project.effect("long", &format!("on_tick = function(_, t) return {sum} t.hpp end"));
    assert_contains(&project.succeeds("check"), "has no \"hpp\"");
}

#[test]
fn a_dangling_id_in_the_wasteland_s_loot_is_named_with_its_row() {
    let (project, loot) = (Project::new(), "scripts/wasteland/data/loot.csv");
    project.copy_pack("wasteland");
    project.write(loot, project.read(loot).replacen("bandage", "bandge", 1));
    assert_contains_all(&project.fails("check --strict"), &["data/loot.csv, row ", "column item"]);
}
