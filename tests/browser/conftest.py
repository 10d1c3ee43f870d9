"""The shipped games under `play --studio`, and Chromium signed in to them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAM = REPOSITORY / "target/debug/boonbane"
# Turns a hang into a failure. Nothing is measured against it.
PATIENCE = 180_000


class Game:
    def __init__(self, folder, world):
        self.folder = folder
        self.run("init")
        with (folder / "config.toml").open("a") as config:
            config.write('[studio]\nlisten = "127.0.0.1:0"\n')
        options = ["--studio", "--json", "--clock=virtual", "--seed=1", f"--world={world}"]
        with (folder / "log").open("w") as log:
            self.host = subprocess.Popen(
                [PROGRAM, "--db=memory", "play", *options],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def run(self, *words):
        return subprocess.run([PROGRAM, *words], cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def say(self, *lines):
        for line in lines:
            print(line, file=self.host.stdin, flush=True)
            answer = next(it for it in map(json.loads, self.host.stdout) if it["line"])
            assert answer["ok"], answer
        return answer

    def hp(self, name):
        return self.say(f":show {name}")["character"]["hp"]

    def link(self):
        return re.search(r"http://\S+", self.say(":studio")["messages"][0]["text"])[0]

    def file(self, path):
        return self.folder / "scripts" / path


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def game(request, tmp_path):
    game = Game(tmp_path, getattr(request, "param", "wasteland"))
    yield game
    game.host.stdin.close()
    assert game.host.wait() == 0
    assert not re.search("panicked|ERROR", (tmp_path / "log").read_text())


@pytest.fixture
def sign_in(browser, game):
    """Each page must get by without an error, a breach of its policy or another host."""
    contexts, faults = [], []

    def sign_in(**options):
        contexts.append(browser.new_context(**options))
        page, link = contexts[-1].new_page(), game.link()
        origin = link.split("sign-in")[0]
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
        page.goto(link)
        return page

    yield sign_in
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(sign_in):
    return sign_in()
