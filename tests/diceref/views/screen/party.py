"""An evening with a screen, and somebody looking at it."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from diceref.evening.evening import Evening, View
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from tests.waiting import wait_for

TELEVISION, LAPTOP, PHONE, SIDEWAYS = (1920, 1080), (1366, 768), (360, 640), (640, 360)
TRIO = ("Ann", "Bob", "Cat")
FOUR = ("Sarah", "Michael", "Jessica", "Charlotte")
SIXTEEN = (
    "Alexandra", "Alexander", "Bartholomew", "Christopher", "Christabel", "Wilhelmina", "Maximilian", "Maximiliana",
    "Gwendolyn", "Montgomery", "Anastasia", "Nathaniel", "Evangeline", "Konstantin", "Persephone", "Mary Elizabeth",
)  # fmt: skip
chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
"""For a test that adds nothing in a second browser, or that Firefox's remote control cannot run."""
MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8").strip().rstrip(";")
PAINTED = """() => document.fonts.ready.then(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"""
# The page's short timers guard against fingers, and only slow a test down. Its long ones give up on the referee,
# who on a busy computer may be that slow.
HURRIED = """{
    const wait = setTimeout;
    window.setTimeout = (step, milliseconds) => wait(step, milliseconds < 2000 ? milliseconds / 20 : milliseconds * 20);
}"""


class Party(View):
    def __init__(self, game="mexican", players=TRIO, house=None, **plan):
        self.evening = Evening(Setup(Plan(game, tuple(players), **plan), house or House()), [self])
        self.screen = ExitStack()
        self.link = None
        self.replies, self.notices = [], []

    def show(self, reply):
        self.replies.append(reply)

    def notice(self, text):
        self.notices.append(text)

    def take_taps(self):
        while not self.evening.typing_ended:
            self.evening.take(timeout=1)

    @property
    def url(self):
        return self.link.at("127.0.0.1")

    @property
    def table(self):
        return self.evening.conversation.table

    @property
    def heard(self):
        return [reply.heard for reply in self.replies[1:]]

    def type(self, *lines):
        """Once this returns, whatever was in the inbox before has been dealt with too."""
        before = len(self.replies)
        for line in lines:
            self.evening.inbox.put(line)
        wait_for(lambda: len(self.replies) >= before + len(lines) and self.heard[-1] == lines[-1])


class Viewer:
    def __init__(self, browser, url, size, prepare=None, real_time=False, **options):
        self.in_firefox = browser.browser_type.name == "firefox"
        # Firefox makes no click of a remote-controlled touch.
        self._touch = size in (PHONE, SIDEWAYS) and not self.in_firefox
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", "has_touch": self._touch, "is_mobile": self._touch, **options}
        self.page = browser.new_page(viewport=viewport, **options)
        self.faults = []
        # Firefox counts a failed connection among them.
        self.page.on("pageerror", lambda error: "ws://" in error.message or self.faults.append(error))
        self.page.on("console", lambda note: re.search("Content.Security", note.text) and self.faults.append(note.text))
        self.page.on("request", lambda request: request.url.startswith(url) or self.faults.append(request.url))
        if not real_time:
            self.page.add_init_script(HURRIED)
        if prepare:
            prepare(self.page)
        self.response = self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, label):
        main = self["main"]
        return main.get_by_role("button", name=label, exact=True).or_(main.locator("summary:visible", has_text=label))

    def settle(self):
        expect(self["main [aria-disabled]"]).to_have_count(0)

    def press(self, *labels):
        """Playwright waits for a button that is held."""
        for label in labels:
            self.button(label).tap() if self._touch else self.button(label).click()

    def play(self, *labels, then):
        """Make a move, and wait for the prompt that follows it."""
        before = self["#said"].text_content()
        self.press(*labels)
        expect(self["#said"]).not_to_have_text(before)
        self.expect_prompt(then)

    def write(self, label, text):
        box = self.page.get_by_role("textbox", name=label)
        box.fill(text)
        box.press("Enter")

    def expect_prompt(self, prompt):
        expect(self["#prompt"]).to_have_text(prompt)

    def expect_dice(self, dice):
        expect(self["#throw .actual"].get_by_role("img")).to_have_accessible_name(dice)

    def view(self, name):
        self["nav"].get_by_role("link", name=name).click()
        expect(self[f"#{name.lower()}-view"]).to_be_visible()

    def sit_as(self, name):
        """On a phone that has just scanned the code."""
        self.press(name)
        expect(self["#me"]).to_contain_text(name)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def painted(self):
        self.page.evaluate(PAINTED)

    def misfits(self, smallest=0):
        """What is cut off, spills over, or is set in fewer pixels than the smallest."""
        self.painted()
        return self.page.evaluate(MISFITS, smallest)
