"""Renew docs/screen.png, a game on a television and on a phone: `python -m script.make_screenshot`."""

from base64 import b64encode
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.screen import launch_chromium
from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.views.screen import serving
from diceref.views.screen.link import LOOPBACK, Link

PICTURE = Path(__file__).parents[1] / "docs" / "screen.png"
PLAN = Plan("mexican", ("Ann", "Bob", "Cat", "Dev", "Esmé"), computers=("Robo",))
LINES = (
    "referee, add a rule: no first names", "referee, add a rule: drink with your other hand",
    "referee, Dev drinks three", "631", "bullshit", "521", "654", "bullshit", "it's true",
    "542", "I believe you", "six five five",
)  # fmt: skip
SIDE_BY_SIDE = """<body style="margin: 0; height: 100vh; display: flex">
<img src="{}" style="height: 810px; margin: auto; border: 12px solid #000; border-radius: 20px">
<img src="{}" style="height: 720px; margin: auto; border: 12px solid #000; border-radius: 44px">"""


def page_of(browser: Browser, width: int, height: int) -> Page:
    return browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")


def picture_of(page: Page) -> str:
    page.wait_for_selector("main [aria-disabled]", state="detached")
    return f"data:image/png;base64,{b64encode(page.screenshot()).decode()}"


def main() -> None:
    evening = Evening(Setup(PLAN, House()))
    with (
        # The layout for phones, with nothing open to the network and no address of this computer in the code.
        patch.object(serving, "Link", lambda port, _, key: Link(port, (LOOPBACK,), key)),
        patch.object(serving, "open_in_browser"),
        serving.serve(evening, lan=False, port=0) as link,
        sync_playwright() as playwright,
    ):
        evening.open()
        for line in LINES:
            evening.read(line)
        evening.level(0.6, listening=True)
        browser = launch_chromium(playwright)
        television, phone, both = page_of(browser, 1440, 810), page_of(browser, 360, 720), page_of(browser, 1900, 860)
        television.goto(link.at(LOOPBACK))
        phone.goto(link.at(LOOPBACK))
        phone.get_by_role("button", name=evening.table.seats.name(evening.table.standing.turn)).click()
        both.set_content(SIDE_BY_SIDE.format(picture_of(television), picture_of(phone)))
        both.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
