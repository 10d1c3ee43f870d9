//! The pages that show a world, and what staff do from them.

use super::*;

#[test]
fn the_world_shows_its_players_effects_deaths_and_problems() {
    let project = Project::new();
    project.effect("odd", "on_tick = function(effect) return nil + 1 end");
    let mut studio = Studio::of(project);
    studio.get("").says("Nothing bears an effect").says("No script has failed");
    studio.play.ok("ann> /start Ann\n/add Rat hp=3\n/apply frostbite all\n/apply odd all");
    studio.play.send(":wait 5m");
    studio
        .wait_for("", "Frostbite 2 odd 2")
        .says("ann just now")
        .says("ms for 2 ticks")
        .says("frost/effects/odd.lua:2")
        .says("return nil + 1 end } ×1");
    studio.play.send(":wait 5m");
    studio.play.ok(":lua Rat:kill({ cause = 'cold' })");
    studio
        .wait_for("", "Deaths by cause the last 1 cold 1")
        .says("1 characters alive, and 1 dead")
        .says("×2");
    studio.project.write_whole("scripts/frost/effects/odd.lua", "return {");
    studio.wait_for("", "The files on disk do not load");
    studio.project.write_whole("scripts/frost/effects/odd.lua", "return { name = 'odd' }");
    studio.wait_for("", "No script has failed");
}

#[test]
fn characters_are_paged_and_found_by_their_own_name_or_their_player_s() {
    let mut studio = Studio::start();
    studio.play.ok(
        "zed> /start Ann\n:lua for n = 100, 219 do game.place():spawn({ name = 'Rat ' .. n }) end",
    );
    let (mut page, mut seen) = (Some(studio.get("/characters")), Vec::new());
    while let Some(shown) = page {
        seen.extend((100..220).filter(|n| shown.link(&format!("Rat {n}")).is_some()));
        page = shown.link("Next page").map(|next| studio.browser.get(&next));
    }
    assert_eq!(seen, Vec::from_iter(100..220));
    for sought in ["an", "ZE", "zed"] {
        assert!(
            !studio.get(&format!("/characters?q={sought}")).says("Ann 100").html.contains("Rat")
        );
    }
    studio.get("/characters?q=rat+21").says("Rat 219");
    studio.get("/characters?q=q").says("No name starts with");
    assert_eq!(
        [studio.get("/characters/99999"), studio.browser.get("/worlds/none")].map(|it| it.status),
        [404; 2]
    );
}

#[test]
fn a_character_shows_its_stats_effects_and_history() {
    let project = Project::new();
    project.effect(
        "hardy",
        "secret = true, modifiers = { { stat = 'max_hp', add = 5, type = 'luck' } }",
    );
    let mut studio = Studio::of(project);
    studio.play.ok("ann> /start Ann\n/apply frostbite Ann\n/apply hardy Ann\n:wait 10m\n/damage 6 Ann\n:wait 5m");
    let page = studio.character("Ann").says("88/105 HP").says("Max HP 105 Base 100 hardy luck +5");
    let page = page
        .says("damage = 2 2 ticks")
        .says("over time Frostbite -4 → 96")
        .says("over time Frostbite -2 → 88");
    assert_contains(&page.html, "<polyline");
}

#[test]
fn an_action_reaches_the_character_of_its_page_and_is_in_the_history() {
    let mut studio = Studio::start();
    studio.play.ok("old> /start Ann\n:lua Ann:kill()\nnew> /start Ann");
    let dead = studio.character("Ann").says("dead").field("character");
    let act = |fields: &[_]| {
        studio.post("/act", &[&[("character", &*dead), ("back", "/reports")], fields].concat())
    };
    act(&[("verb", "mute"), ("arg.duration", "2h"), ("arg.reason", "")])
        .says("is muted for 2h")
        .says("gm /mute Ann");
    act(&[("verb", "mute"), ("arg.duration", "soon")]).says("\"soon\"");
    assert_eq!(act(&[("verb", "start")]).status, 403);
    studio.character("Ann").says("muted until 2001-01-01 14:00");
    let asked = act(&[("verb", "erase")]);
    studio
        .post("/act", &[("press", &asked.field("press")), ("back", &format!("/characters/{dead}"))])
        .says("That character is gone");
    studio.post("/act", &[("verb", "bans"), ("back", "/")]).says("No script has failed");
    let elsewhere = studio.browser.send(
        "POST",
        &format!("{WORLD}/act"),
        &format!("csrf={}&verb=bans&back=.evil.example", studio.browser.csrf),
    );
    assert_eq!(elsewhere.header("location"), Some(WORLD));
    studio.play.ok("new> /say hi");
}

#[test]
fn a_report_waits_until_it_is_closed() {
    let mut studio = Studio::start();
    studio.play.ok("ann> /start Ann\nben> /start Ben\nann> /report Ben adverts");
    let report = studio.get("/reports").says("1 open").says("reported by Ann").field("report");
    studio.post("/reports", &[("report", &report), ("note", "warned")]).says("No report is open");
    studio.post("/reports", &[("report", &report)]).says("no longer open");
    studio.play.ok(":restart");
    studio.get("/reports").says("No report is open");
    let audit = studio.play.ok("/audit").text();
    assert_contains(&audit, "gm: studio: closed a report Ben warned");
    assert_contains(&audit, "gm: studio: signed in");
}

#[test]
fn the_rules_show_patches_bearers_time_and_links() {
    let project = Project::new();
    project.effect("numb", "implies = { 'frostbite' }, blocks = { 'speech' }");
    project.effect("worse", "like = 'frostbite'");
    project.write(
        "scripts/frost/effects/patch.lua",
        "return { extends = 'frostbite', tags = { 'cold' } }",
    );
    project.write("scripts/frost/items/tea.lua", "return { name = 'Tea', treats = { 'cold' } }");
    let mut studio = Studio::of(project);
    studio.play.ok("/add A\n/add B\n/apply frostbite all\n:wait 5m");
    let text = studio.get("/rules?q=frostb").says("frost/effects/patch.lua 1 like it 2 ").text();
    assert!(text.contains('%') && !text.contains("numb"), "{text}");
    studio
        .get("/rules/graph")
        .says("numb implies Frostbite")
        .says("Tea cures Frostbite")
        .says("numb blocks commands: speech");
    assert!(!studio.get("/rules/graph?focus=frost:tea").text().contains("numb"));
}

#[test]
fn a_world_of_tables_has_every_page() {
    let project = Project::new();
    ["tracker", "pf1"].into_iter().for_each(|pack| project.copy_pack(pack));
    project.set_world("kind = 'tables'\npacks = ['core', 'tracker', 'pf1']");
    let mut studio = Studio::of(project);
    studio.play.ok("/add Orc hp=9\n/apply shaken Orc");
    for path in [
        "",
        "/reports",
        "/rules",
        "/rules/graph",
        "/edit",
        "/edit/settings",
        "/edit/versions",
        "/simulate",
        "/playground",
    ] {
        assert_eq!(studio.get(path).status, 200, "{path}");
    }
    let orc = studio.character("Orc").says("Shaken -2").field("character");
    let fields = [
        ("verb", "damage"),
        ("character", &orc),
        ("table", "console"),
        ("arg.amount", "4"),
        ("back", "/reports"),
    ];
    studio.post("/act", &fields).says("studio: /damage at console");
    studio.post("/playground/open", &[("table", "console")]);
    studio
        .post("/playground", &[("user", "gm"), ("line", "/damage 1 Orc")])
        .says("Orc Shaken 4 HP");
    assert_eq!(studio.play.hp("Orc"), 5);
    studio.post("/playground/open", &[("table", "nowhere")]).says("There is no table \"nowhere\"");
}
