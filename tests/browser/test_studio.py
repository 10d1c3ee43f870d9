"""Each job of the studio, as somebody does it. Its refusals are tested in `tests/studio`."""

import re

import pytest
from playwright.sync_api import expect

BLEEDING = "wasteland/effects/bleeding.lua"
PAGES = ["World", "Characters", "Reports", "Rules", "Edit", "Playground", "Simulate"]


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def shows(page, text, within="main"):
    expect(page.locator(within)).to_contain_text(text)


def draft_bleeding(page, damage):
    follow(page, "Edit", "bleeding.lua")
    text = page.locator("textarea")
    text.fill(text.input_value().replace("damage = 2", f"damage = {damage}"))


def test_the_world_s_page_follows_play_and_leads_to_a_problem_s_line(game, page):
    shows(page, "Nothing bears an effect")
    game.file("wasteland/effects/chill.lua").write_text(
        'return { name = "Chill",\n  on_tick = function(effect) return effect.depth end }'
    )
    game.say(":reload", "ann> /start Ann", "/apply chill Ann", "/apply bleeding Ann", ":wait 5m")
    shows(page, "ann", "#playing")
    shows(page, "Bleeding", "#effects")
    shows(page, "ms for 1 tick", "#cycle")
    game.say("/damage 500 Ann", ":wait 1h")
    shows(page, "injuries", "#deaths")
    follow(page, "wasteland/effects/chill.lua:2")
    expect(page.locator("textarea")).to_be_focused()
    assert page.locator("textarea").evaluate("it => it.value.slice(it.selectionStart)").startswith("  on_tick")


def test_an_owner_works_through_a_report(game, page):
    game.say("ann> /start Ann", "ben> /start Ben", "/damage 9 Ben", "ann> /report Ben <img src=x>")
    follow(page, "Reports")
    shows(page, "<img src=x>", "#queue")
    follow(page, "Ben")
    expect(page.get_by_role("img", name="HP, entry by entry")).to_be_visible()
    page.get_by_text("/mute", exact=True).click()
    page.locator("details[open]").get_by_label("Duration").fill("2h")
    page.keyboard.press("Enter")
    shows(page, "muted until")
    follow(page, "Reports")
    page.get_by_label("What was done").fill("muted")
    press(page, "Close")
    shows(page, "No report is open")
    shows(page, "closed a report Ben muted", "#deeds")


@pytest.mark.parametrize("game", ["table"], indirect=True)
def test_a_designer_finds_a_rule_and_what_it_bears_on(game, page):
    game.say("/add Orc", "/apply stunned Orc")
    follow(page, "Rules")
    page.get_by_label("Order").select_option("Most in play first")
    press(page, "Show")
    expect(page.locator("tbody tr").first).to_contain_text("Stunned")
    follow(page, "Graph")
    page.locator('[data-node="pf1:paralyzed"]').hover()
    expect(page.locator('.lit[data-to="pf1:helpless"]')).to_have_count(1)
    page.locator('[data-node="pf1:paralyzed"]').click()
    expect(page.locator('[data-node="pf1:sickened"]')).to_have_count(0)


def test_an_edit_is_checked_reviewed_saved_and_taken_back(game, page):
    game.say("/add Scout", "/apply bleeding Scout")
    before = game.file(BLEEDING).read_text()
    draft_bleeding(page, "= 7")
    expect(page.locator(".faulty")).to_contain_text("damage = = 7")
    page.locator("textarea").fill(before.replace("damage = 2", "damage = 7"))
    shows(page, "The draft loads", "#findings")
    page.keyboard.press("Control+s")
    shows(page, "damage = 7", ".added")
    shows(page, "wasteland:bleeding changed: 1 live effect", "#records")
    shows(page, "Bleeding: -7 HP", "#scenarios")
    press(page, "Save and reload")
    shows(page, "Saved.")
    game.say(":wait 5m")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Go back")
    shows(page, "running", "tr:has(td:text-is('3'))")
    game.say(":wait 5m")
    assert (game.hp("Scout"), game.file(BLEEDING).read_text()) == (91, before)


def test_a_cell_and_a_setting_are_saved_together(game, page):
    sheet = game.file("wasteland/items/food.csv")
    before = sheet.read_text().splitlines()
    follow(page, "Edit")
    page.get_by_label("Path").fill("food.c")
    expect(page.locator(".files a:visible")).to_have_count(1)
    follow(page, "food.csv")
    page.get_by_label("name in row 3", exact=True).fill("Pie, hot")
    page.keyboard.press("Enter")
    shows(page, "The draft loads")
    follow(page, "Settings")
    page.locator('[id="core:tick_notices"]').select_option("false")
    press(page, "Change tick_notices")
    follow(page, "Review and save")
    shows(page, "setting core.tick_notices goes from true to false", "#records")
    press(page, "Save and reload")
    shows(page, "Saved.")
    [changed] = set(sheet.read_text().splitlines()) - set(before)
    assert '"Pie, hot"' in changed


def test_a_playground_becomes_a_scenario(game, page):
    game.say("ann> /start Ann", "/apply bleeding Ann")
    draft_bleeding(page, 7)
    shows(page, "The draft loads", "#findings")
    follow(page, "Characters", "Ann")
    press(page, "Copy to the playground")
    expect(page.get_by_label("Line")).to_be_focused()
    page.keyboard.type("/look\n")
    press(page, "Travel")
    shows(page, "Where to?", "article:nth-of-type(2)")
    press(page, "Wait 5m")
    shows(page, "93 HP", "#cast")
    page.locator("article:nth-of-type(3)").get_by_text("Trace").click()
    expect(page.locator(".trace li:has(summary:has-text('bleeding.lua')) li:has-text('hp 100 → 93')")).to_be_visible()
    page.get_by_label("As user").fill("guest")
    page.get_by_label("Line").fill("/start Gus")
    press(page, "Send")
    shows(page, "Gus", "#cast")
    page.get_by_label("Name").fill("my_wound")
    press(page, "Add it to the draft")
    press(page, "Save and reload")
    shows(page, "Saved.")
    assert game.hp("Ann") == 100
    assert "1 passed" in game.run("test", "--filter=my_wound")


def test_a_simulation_shows_its_progress_and_both_versions(game, page):
    game.file("wasteland/tests/a.scenario").write_text("/add Scout hp=20\n/apply bleeding Scout\n:wait 1h\n")
    draft_bleeding(page, 7)
    shows(page, "The draft loads", "#findings")
    follow(page, "Simulate")
    page.get_by_label("Scenario").select_option("wasteland/tests/a.scenario")
    page.get_by_label("Runs").fill("20000")
    press(page, "Run")
    shows(page, re.compile(r"[1-9][\d,]* of 40,000 runs"), "#progress")
    page.get_by_label("Runs", exact=True).fill("10")
    press(page, "Run")
    shows(page, re.compile(r"live\s*draft"), ".simulation")
    expect(page.locator(".simulation svg").first).to_be_visible()


def test_the_theme_follows_the_system_until_one_is_chosen(sign_in):
    page = sign_in(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")
    press(page, "Switch between")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 245, 242)")


def test_no_page_is_wider_than_a_phone(game, sign_in):
    game.say("ann> /start Ann", "/apply bleeding Ann")
    page = sign_in(viewport={"width": 360, "height": 740})
    deeper = [["Characters", "Ann"], ["Rules", "Graph"], ["Edit", "bleeding.lua"], ["Edit", "food.csv"], ["Settings"]]
    for names in [*([name] for name in PAGES), *deeper]:
        follow(page, *names)
        page.wait_for_load_state()
        expect(page.locator("header [aria-current]")).to_have_text(names[0].replace("Settings", "Edit"))
        assert page.evaluate("document.documentElement.scrollWidth") == 360, names


def test_a_keyboard_alone_finds_a_character_without_any_script(game, sign_in):
    game.say("/add Scout", "/add Other")
    page = sign_in(java_script_enabled=False)
    page.goto(page.url + "/characters")

    def skip_to_main_and_press(*keys):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        # Following the link takes a moment, in which a key would move on from the old focus.
        expect(page.locator("main:target")).to_have_count(1)
        for key in keys:
            page.keyboard.press(key)

    skip_to_main_and_press("Tab", "s", "c", "Enter")
    page.wait_for_url("**/characters?q=sc*")
    expect(page.get_by_role("link", name="Other")).to_have_count(0)
    skip_to_main_and_press("Tab", "Tab", "Tab", "Enter")
    shows(page, "Scout", "h1")
