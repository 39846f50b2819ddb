import os
import shutil
import threading
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.screen import launch_chromium
from diceref.evening.pacing import Step
from diceref.views.screen import serve, serving
from diceref.views.screen.link import LOOPBACK
from tests.diceref.views.screen.party import Party, Viewer

expect.set_options(timeout=20_000)

FIREFOX = {
    # Playwright turns off updates and telemetry. These stop the rest of its calls home.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "app.normandy.enabled": False,
    # Playwright cannot set this for each page, as it does in Chromium.
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """Keep the tests out of the developer's own browser."""
    monkeypatch.setenv("BROWSER", "cmd /c rem %s" if os.name == "nt" else shutil.which("true"))


def launch_firefox(playwright):
    """The system's own Firefox, over WebDriver BiDi."""
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "Install Firefox, or run script/test, which does."
    return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox, firefox_user_prefs=FIREFOX)


@pytest.fixture(scope="package")
def launched():
    """Gives the browser of a name, which is started the first time that it is wanted."""
    launchers = {"chromium": launch_chromium, "firefox": launch_firefox}
    with sync_playwright() as playwright, ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(launchers[name](playwright)))


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, launched):
    return launched(request.param)


@pytest.fixture
def host(monkeypatch):
    """Start an evening with its screen, and a referee who takes the taps. Its network is only ever the loopback."""
    listen = serving._listen
    monkeypatch.setattr(Step, "seconds", 0.05)
    monkeypatch.setattr(serving, "_listen", lambda address, port: listen(LOOPBACK, port))
    monkeypatch.setattr(serving, "own_addresses", lambda: (LOOPBACK,))
    with ExitStack() as stack:

        def start(*table, lan=False, port=0, key=None, **plan):
            party = Party(*table, **plan)
            party.link = party.screen.enter_context(serve(party.evening, lan=lan, port=port, key=key))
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
