import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.screen import launch_chromium
from diceref.views.screen import serve
from tests.diceref.views.screen.party import Party, Viewer

expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """Keep the tests out of the developer's own browser."""
    monkeypatch.setenv("BROWSER", shutil.which("true") or os.devnull)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def host():
    """Start an evening with its screen, and a referee who takes the taps."""
    with ExitStack() as stack:

        def start(*table, lan=False, port=0, **plan):
            party = Party(*table, **plan)
            party.link = party.screen.enter_context(serve(party.evening, lan=lan, port=port))
            party.evening.open()
            referee = threading.Thread(target=party.take_taps)
            referee.start()
            stack.enter_context(party.screen)
            stack.callback(referee.join)
            stack.callback(party.evening.inbox.put, None)
            return party

        yield start


@pytest.fixture
def visit(browser):
    """Open a link. A script error, a breach of the content policy or a request to elsewhere fails the test."""
    viewers = []

    def open_page(url, size, **options):
        viewers.append(Viewer(browser, url, size, **options))
        return viewers[-1]

    yield open_page
    for viewer in viewers:
        viewer.page.close()
    assert [fault for viewer in viewers for fault in viewer.faults] == []
