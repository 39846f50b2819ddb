"""Who gets in, and how much they may send. Every connection here is to the loopback address."""

import json
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from diceref.views.screen import broadcast, link, serve, serving, site
from tests.diceref.views.screen.party import Party
from tests.waiting import wait_for


def get(party, path, **headers):
    with closing(HTTPConnection("127.0.0.1", party.link.port, timeout=30)) as connection:
        connection.request("GET", path.format(key=party.link.key), headers=headers)
        return connection.getresponse()


def dial(party, key=None, host="127.0.0.1", **options):
    address = f"{host}:{party.link.port}"
    # With no time at all to close, this client can hang in Wine's shutdown().
    options = {"origin": f"http://{address}", "close_timeout": 2, "max_queue": None, **options}
    line = options.pop("sock", None) or socket.create_connection(("127.0.0.1", party.link.port))
    return connect(f"ws://{address}/{key or party.link.key}/live", sock=line, **options)


def news(page, topic, wanted=bool):
    while not ((value := json.loads(page.recv(timeout=30)).get(topic)) and wanted(value)):
        pass
    return value


def tap(page, control, *values, seen=1, by=None):
    page.send(json.dumps({"control": control, "values": values, "seen": seen, "number": 1, "by": by}))


def closing_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        news(page, "no such topic")
    return closed.value.rcvd.code


def test_reading_needs_the_key_our_host_and_our_origin(host):
    party = host()
    page = get(party, "/{key}/")
    assert page.status == 200
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert page.headers["Referrer-Policy"] == "no-referrer"
    for path in "/", "/wrong/", "/%C3%A9/", "/{key}0/", "/code.svg", "/script/main.js":
        assert get(party, path).status == 403, path
    assert get(party, "/{key}/", Host=f"elsewhere.invalid:{party.link.port}").status == 403
    assert get(party, "/{key}/", Origin="http://elsewhere.invalid").status == 403
    assert get(party, "/{key}/../site.py").status == 404
    assert party.link.key != host().link.key


@pytest.mark.parametrize(
    "wrong", [{"key": "0" * 16}, {"host": "elsewhere.invalid"}, {"origin": "http://127.0.0.1:1"}, {"origin": None}]
)
def test_moving_needs_them_too(host, wrong):
    with pytest.raises(InvalidStatus, match="403"), dial(host(), **wrong):
        pass


def test_it_listens_on_loopback_unless_phones_are_invited(host, monkeypatch):
    asked, listen = [], serving._listen
    monkeypatch.setattr(serving, "_listen", lambda address, port: asked.append(address) or listen(address, port))
    monkeypatch.setattr(serving, "own_addresses", lambda: ("192.0.2.7",))
    alone, invited = host(), host(lan=True)
    assert asked == ["127.0.0.1", "0.0.0.0"]
    assert get(alone, "/{key}/", Host=f"192.0.2.7:{alone.link.port}").status == 403
    assert get(invited, "/{key}/", Host=f"192.0.2.7:{invited.link.port}").status == 200
    assert alone.notices == [f"The table screen is at {alone.url}"]
    assert "█" in invited.notices[1]
    assert invited.notices[1].endswith(invited.link.at("192.0.2.7"))


def test_phones_are_given_the_likeliest_address(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.2",
        "eth1": "169.254.3.3",
        "en0": "192.168.1.5",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards})
    assert link.own_addresses() == ("192.168.1.5", "169.254.3.3", "172.17.0.1")
    assert "no network" in link.Link(port=1).invitation()


def test_a_busy_port_gets_another(host):
    first = host()
    second = host(port=first.link.port)
    assert second.link.port != first.link.port
    assert get(first, "/{key}/").status == get(second, "/{key}/").status == 200


@pytest.mark.linux
def test_a_browser_is_opened_only_on_a_desktop_and_away_from_the_terminal(host, monkeypatch, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1 $(env | grep -c ^TERM=)" >> {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    host()
    monkeypatch.setenv("WAYLAND_DISPLAY", "pretend")
    party = host()
    wait_for(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == f"{party.url} 0\n"


def test_only_what_was_offered_reaches_the_referee(host):
    party = host()
    with dial(party) as page:
        news(page, "scene")
        for control, *values in ["call"], ["dice", "777"], ["dice", "65"], ["dice"], ["dice", 654], ["pause", "x"]:
            tap(page, control, *values)
        for values in [" \x00"], ["x" * 600], [["x"]], []:
            tap(page, "ask", *values)
        tap(page, "dice", "111", seen=0)
        for nobody in None, 9, "Ann":
            tap(page, "leave", by=nobody)
        tap(page, "dice", "654")
        news(page, "subtitles", lambda subtitles: subtitles["heard"])
    assert party.heard == ["six five four"]


def test_the_same_tap_from_two_pages_is_one_move(host):
    party = host("three-man")
    party.type("Ann is three man")
    with dial(party) as first, dial(party) as second:
        seen = news(first, "scene", lambda scene: scene["seats"][0]["titles"])["revision"]
        for page in first, second:
            tap(page, "dice", "51", seen=seen)
        # Each page's taps are taken in order, so these show that both have been.
        tap(first, "ask", "add a rule: no pointing")
        tap(second, "ask", "add a rule: no swearing")
        wait_for(lambda: len(party.table.rules) == 2)
    assert party.table.drinks == {"Ann": 1, "Bob": 1, "Cat": 1}


def test_a_page_that_sends_rubbish_or_too_much_is_dropped(host):
    party = host()
    floods = ["{"], ["[" * 5000], [b"\x00"], ['{"meaning": "Undo"}'], ['{"want": "evening"}'] * 21, [" " * 9000]
    codes = []
    for messages in floods:
        with dial(party) as page:
            for message in messages:
                page.send(message)
            codes.append(closing_code(page))
    assert codes == [1008] * 5 + [1009]
    assert get(party, "/{key}/").status == 200
    assert party.heard == []


def test_taps_do_not_pile_up_while_the_referee_is_busy():
    party = Party()
    with serve(party.evening, lan=False, port=0) as party.link, dial(party) as page:
        party.evening.open()
        news(page, "scene")
        for _ in range(15):
            tap(page, "ask", "what's the score?")
        page.send('{"want": "evening"}')
        news(page, "evening")
    assert party.evening.inbox.qsize() == broadcast.MOST_WAITING_TAPS


def test_a_full_house_all_see_a_move_and_one_more_must_wait(host):
    party = host()
    with ExitStack() as stack:
        pages = [stack.enter_context(dial(party)) for _ in range(site.MOST_PAGES)]
        assert len(pages) >= 50
        party.type("six five four")
        for page in pages:
            assert news(page, "scene", lambda scene: scene["turn"] == "Bob")["stage"]["dice"] == [6, 5, 4]
        with dial(party) as latecomer:
            assert closing_code(latecomer) == 1013


def test_a_page_that_stops_reading_holds_up_nobody_and_then_skips_to_the_latest(host):
    party = host()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", party.link.port))
    with dial(party, sock=narrow, max_queue=1) as stalled, dial(party) as lively:
        # Far more than the system's buffers hold.
        notices = [f"{number} {'.' * 500_000}" for number in range(40)]
        for notice in notices:
            party.evening.notice(notice)
            assert news(lively, "notice") == notice
        seen = []
        news(stalled, "notice", lambda notice: seen.append(notice) or notice == notices[-1])
    assert len(seen) < len(notices)


def test_connections_that_say_nothing_are_limited_and_then_dropped(host, monkeypatch):
    monkeypatch.setattr(serving, "MOST_CONNECTIONS", 3)
    monkeypatch.setattr(serving, "REQUEST_SECONDS", 1.5)
    party = host()
    with dial(party) as page, ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(("127.0.0.1", party.link.port), 30)) for _ in range(2)]
        with pytest.raises(ConnectionError):
            get(party, "/{key}/")
        assert [line.recv(1) for line in idle] == [b"", b""]
        assert get(party, "/{key}/").status == 200
        party.type("six five four")
        assert news(page, "scene", lambda scene: scene["turn"] == "Bob")
