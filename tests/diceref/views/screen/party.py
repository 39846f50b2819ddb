"""An evening with a screen, and somebody looking at it."""

from contextlib import ExitStack

from playwright.sync_api import expect

from diceref.evening.evening import Evening, View
from diceref.evening.house import House
from diceref.evening.setup import Plan, Setup
from tests.waiting import wait_for

TELEVISION, LAPTOP, PHONE = (1920, 1080), (1366, 768), (390, 844)
TRIO = ("Ann", "Bob", "Cat")


class Party(View):
    def __init__(self, game="mexican", players=TRIO, **plan):
        self.evening = Evening(Setup(Plan(game, tuple(players), **plan), House()), [self])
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
    def __init__(self, browser, url, size, prepare=None, **options):
        self._touch = size == PHONE
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", "has_touch": self._touch, "is_mobile": self._touch, **options}
        self.page = browser.new_page(viewport=viewport, **options)
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda note: "Content Security" in note.text and self.faults.append(note.text))
        self.page.on("request", lambda request: request.url.startswith(url) or self.faults.append(request.url))
        if prepare:
            prepare(self.page)
        self.response = self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self.page.wait_for_function("() => !document.querySelector('#remote').hasAttribute('aria-busy')")

    def press(self, *labels):
        for label in labels:
            self.settle()
            target = self["#remote"].get_by_role("button", name=label, exact=True)
            target = target.or_(self["#remote summary"].get_by_text(label, exact=True))
            target.tap() if self._touch else target.click()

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
        expect(self["#throw"].get_by_role("img")).to_have_accessible_name(dice)

    def view(self, name):
        self.page.get_by_role("link", name=name).click()
