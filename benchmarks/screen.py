"""How long a move takes to reach the table screen, and what the screen costs the referee."""

import shutil
import socket
import statistics
import time
from contextlib import ExitStack
from itertools import cycle

from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from websockets.sync.client import connect
from websockets.typing import Origin

from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.views.screen import serve
from diceref.views.screen.link import LOOPBACK, Link

MOVES = 40
# Long enough for the dice to stop tumbling.
PAUSE_SECONDS = 0.7
PLAYERS = ("Ann", "Bob", "Cat", "Dev", "Eve", "Femi", "Gus", "Hana")
ROUND = ("five four two", "six three one", "six five five", "I call", "it's true")
QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# A timer set during a frame runs once the page's own work on that frame is done.
WATCH = """() => new MutationObserver(() => {
    const updated = Date.now();
    requestAnimationFrame(() => setTimeout(() => window.drawn([updated, Date.now()])));
}).observe(document.querySelector("#said"), {childList: true})"""
EXPECT = "() => { window.drawing = new Promise((done) => (window.drawn = done)) }"
CROWD = """(count) => Promise.all(Array.from({length: count}, () => new Promise((done) => {
    new WebSocket(location.href.replace("http", "ws") + "live").onmessage = () => done();
})))"""


def launch_chromium(playwright: Playwright) -> Browser:
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert chromium, "Install Chromium, or run script/test, which does."
    return playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)


def evening_after(earlier_moves: int) -> Evening:
    evening = Evening(Setup(Plan("mexican", PLAYERS), House()))
    evening.open()
    for line in ROUND * (earlier_moves // len(ROUND)):
        evening.read(line)
    return evening


def play(evening: Evening, page: Page | None) -> str:
    """Milliseconds of the referee's own work, until the page holds the move, and until it has drawn it."""
    costs, updates, frames = [], [], []
    for _, line in zip(range(MOVES), cycle(ROUND)):
        if page:
            page.evaluate(EXPECT)
        began, worked = time.time(), time.thread_time()
        evening.read(line)
        costs.append(1000 * (time.thread_time() - worked))
        time.sleep(PAUSE_SECONDS)
        if page:
            updated, drawn = page.evaluate("() => window.drawing")
            updates.append(updated - 1000 * began)
            frames.append(drawn - 1000 * began)
    return " | ".join(map(typical, (costs, updates, frames)))


def typical(times: list[float]) -> str:
    return f"{statistics.median(times):.1f} ({statistics.quantiles(times, n=20)[-1]:.0f})" if times else ""


def stall(evening: Evening, link: Link, stack: ExitStack) -> None:
    """Add a page that reads nothing, and fill every buffer on the way to it."""
    line, host = socket.create_connection((LOOPBACK, link.port)), f"{LOOPBACK}:{link.port}"
    url, origin = f"ws://{host}/{link.key}/live", Origin(f"http://{host}")
    stack.enter_context(connect(url, sock=line, origin=origin, max_queue=1, ping_interval=None, close_timeout=0))
    for number in range(60):
        evening.notice(f"{number}{' ' * 500_000}")
        time.sleep(0.02)
    evening.notice("")


def with_screen(browser: Browser, earlier_moves: int, crowded: bool) -> str:
    evening = evening_after(earlier_moves)
    with serve(evening, lan=False, port=0) as link, browser.new_context() as window, ExitStack() as stack:
        evening.read("cheers")
        if crowded:
            stall(evening, link, stack)
            crowd = stack.enter_context(browser.new_page())
            crowd.goto(link.at(LOOPBACK))
            crowd.evaluate(CROWD, 47)
        page = window.new_page()
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto(link.at(LOOPBACK))
        page.wait_for_selector(".seat")
        page.evaluate(WATCH)
        return play(evening, page)


def main() -> None:
    print("| Median ms (95th percentile) | Referee's processor time | Page updated | Frame drawn |\n|---|---|---|---|")
    print(f"| No screen | {play(evening_after(10), None)} |")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        print(f"| One page | {with_screen(browser, 10, crowded=False)} |")
        print(f"| One page, after 10,000 moves | {with_screen(browser, 10_000, crowded=False)} |")
        print(f"| 50 clients, one stalled | {with_screen(browser, 10, crowded=True)} |")


if __name__ == "__main__":
    main()
