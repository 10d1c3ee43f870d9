//! The playground and the simulator, which leave the real world alone.

use super::*;

impl Studio {
    fn line(&self, user: &str, line: &str) -> Page {
        self.post("/playground", &[("user", user), ("line", line)])
    }
}

#[test]
fn a_copy_plays_under_the_draft_and_becomes_a_scenario_that_passes() {
    let project = Project::new();
    project.add_to_config("[http]\nlisten = '127.0.0.1:0'");
    project.verb("pick", "", "ctx:reply('Which?', {}, { buttons = { { label = 'Rat', command = 'say', args = { words = 'one' } }, { label = 'Rat 2', command = 'say', args = { words = 'two' } } } })");
    let mut studio = Studio::of(project);
    studio.play.ok("secret_id> /start Ann\n/apply frostbite Ann\n:wait 5m");
    let batches = |studio: &Studio| {
        let metrics = http_get(&studio.play.log(), "/metrics");
        (
            metrics.lines().find(|line| line.contains("batch_rows_count")).unwrap().to_owned(),
            studio.play.log(),
        )
    };
    let before = batches(&studio);
    studio.draft(FILE, &frostbite(7, ""));
    studio.post(
        "/playground/open",
        &[("table", ""), ("character", &studio.character("Ann").field("character"))],
    );
    studio
        .line("p1", ":wait 5m")
        .says("Ann (91/100 HP)")
        .says("frostbite.lua on_tick on Ann at 10m Ann: hp 98 → 91");
    studio.line("guest", "/start Ben");
    studio.line("p1", &studio.line("p1", "/pick").field("line")).says("Ann : one");
    studio.line("a b", "/help").says("A user's name has only");
    assert_eq!((studio.play.hp("Ann"), batches(&studio)), (98, before));

    studio
        .post("/playground/keep", &[("pack", "frost"), ("name", "../x")])
        .says("has only letters");
    studio.post("/playground/keep", &[("pack", "frost"), ("name", "cold")]);
    studio.wait_for("/edit/review", "1 of 1 passed");
    studio.save().says("Saved.");
    studio.post("/playground/keep", &[("pack", "frost"), ("name", "cold")]).says("exists");
    assert!(!studio.project.read("scripts/frost/tests/cold.json").contains("secret_id"));
    assert_contains(&studio.project.run(&["test", "scripts/frost"]).1, "1 passed, 0 failed");
    assert_contains(
        &studio.project.run(&["sim", "scripts/frost/tests/cold.scenario", "--runs", "2"]).1,
        "Ann",
    );

    studio.draft(FILE, &frostbite(1, ""));
    studio.line("p1", ":wait 5m").says("The draft has changed").says("Ann (90/100 HP)");
}

#[test]
fn a_stored_start_keeps_opening_and_a_damaged_one_is_named() {
    let project = Project::new();
    let start = std::fs::read_to_string(repository().join("tests/formats/start-1.json")).unwrap();
    project.write("scripts/frost/tests/a.json", &start);
    project.passes("start a.json\n:wait 5m\ncheck Ann: hp = 96\np1> /status\nsays 3 ticks");
    project.write("scripts/frost/tests/a.json", start.replace("\"hp\"", "\"ph\""));
    assert_contains(
        &project.run(&["test", "scripts/frost"]).1,
        "it.scenario:1: a.json: entry 4: hp is null",
    );
}

#[test]
fn a_draft_that_does_not_load_opens_no_playground() {
    let studio = Studio::start();
    studio.draft(FILE, "return {");
    (0..6).for_each(|_| _ = studio.post("/playground/open", &[]).says("frostbite.lua:1"));
}

#[test]
fn the_simulator_shows_the_draft_beside_the_live_rules() {
    let project = Project::new();
    project.write(
        "scripts/frost/tests/a.scenario",
        "/add <A> hp=20\n/apply frostbite <A>\n:wait 1h\n",
    );
    let studio = Studio::of(project);
    let run = |runs, measures| {
        studio.post(
            "/simulate",
            &[("scenario", "frost/tests/a.scenario"), ("runs", runs), ("measures", measures)],
        )
    };
    studio.draft(FILE, &frostbite(7, ""));
    run("8", "<script>=1");
    studio.wait_for("/simulate", "--measure \"<script>=1\"");
    run("8", "");
    let page = studio.wait_for("/simulate", "8 runs, seeds 1 to 8").says("<A> live draft");
    assert!(
        page.text().contains("0.0%")
            && page.text().contains("100.0%")
            && !page.html.contains("<A>"),
        "{}",
        page.text()
    );
    run("0", "");
    studio.wait_for("/simulate", "Runs are a whole number from 1 to 20000");
    // More than run at once, so each must have stopped for the last to end.
    (0..3).for_each(|_| _ = run("20000", ""));
    run("3", "");
    studio.wait_for("/simulate", "3 runs");
}
