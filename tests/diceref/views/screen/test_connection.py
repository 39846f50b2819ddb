"""When the line to the referee fails."""

import pytest
from playwright.sync_api import expect

from diceref.evening.reply import Manners
from tests.diceref.views.screen.party import PHONE, TELEVISION, chromium_only


class WiFi:
    """Stands between a page and the referee, and can lose everything without a word."""

    def __init__(self):
        self.up, self.lines = True, []
        self.held = None
        """While it is a list, the page's messages wait in it, each as the call that delivers it."""

    def __call__(self, page):
        page.route_web_socket("**/live", self._connect)

    def _connect(self, line):
        referee = line.connect_to_server()

        def pass_on(message):
            if self.held is not None:
                self.held.append(lambda: referee.send(message))
            elif self.up:
                referee.send(message)

        line.on_message(pass_on)
        referee.on_message(lambda news: self.up and line.send(news))
        self.lines.append(line)


@pytest.mark.parametrize("noticed", ["by closing", "on waking", "by the silence"])
@chromium_only
def test_a_phone_that_lost_the_line_catches_up(host, visit, noticed):
    party, wifi = host(), WiFi()
    phone = visit(party.url, PHONE, prepare=wifi, real_time=noticed != "on waking")
    phone.expect_prompt("Ann, roll and claim")
    wifi.up = False
    party.type("six five four", "bullshit")
    if noticed == "on waking":
        wifi.up = True
        phone.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    else:
        if noticed == "by closing":
            wifi.lines[0].close()
        expect(phone["#connection"]).to_contain_text("No connection")
        wifi.up = True
    phone.expect_prompt("Ann, lift the cup")
    expect(phone["#connection"]).to_be_hidden()
    phone.play("A bluff", then="Bob, roll and claim")


def test_a_line_that_was_lost_is_reported_and_stays_in_its_box(host, visit):
    party, wifi = host(), WiFi()
    phone = visit(party.url, PHONE, prepare=wifi, real_time=True)
    phone.expect_prompt("Ann, roll and claim")
    wifi.up = False
    phone.write("Ask or tell", "Bob drinks three")
    expect(phone["#answer"]).to_contain_text("may not have got through")
    wifi.up = True
    expect(phone["#connection"]).to_be_hidden()
    box = phone.page.get_by_role("textbox")
    expect(box).to_have_value("Bob drinks three")
    box.press("Enter")
    expect(box).to_have_value("")
    expect(phone["#answer"]).to_be_hidden()
    assert party.table.drinks["Bob"] == 3


@chromium_only
def test_the_page_keeps_the_evening_when_the_referee_stops(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    television.expect_prompt("Ann, roll and claim")
    party.type("six five four", "bullshit", "it's true")
    party.screen.close()
    expect(television["#connection"]).to_have_text("The referee has gone home.")
    television.view("Evening")
    expect(television[".totals li"].first).to_have_text("Bob 2 drinks")


def test_the_pages_come_back_by_themselves_to_a_resumed_evening(host, visit):
    party = host(lan=True)
    phone, television = visit(party.url, PHONE), visit(party.url, TELEVISION)
    phone.sit_as("Bob")
    party.type("654")
    party.screen.close()
    expect(television["#connection"]).to_have_text("The referee has gone home.")
    unfinished = party.evening.conversation.history, Manners()
    host(None, (), unfinished=unfinished, resume=True, lan=True, port=party.link.port, key=party.link.key)
    for viewer in phone, television:
        expect(viewer["#connection"]).to_be_hidden()
    expect(phone["#me .news"]).to_have_text("Your turn!")
    phone.press("Call")
    television.expect_prompt("Ann, lift the cup")


@chromium_only
def test_a_tap_that_came_too_late_says_so_until_the_next_move(host, visit):
    party, wifi = host(), WiFi()
    party.type("654")
    phone = visit(party.url, PHONE, prepare=wifi)
    phone.expect_prompt("Bob, believe or call?")
    wifi.held = []
    phone.press("Call")
    party.type("655")
    phone.expect_prompt("Cat, believe or call?")
    wifi.held.pop()()
    expect(phone["#answer"]).to_contain_text("didn’t count")
    party.type("bullshit")
    expect(phone["#answer"]).to_be_hidden()
    assert party.heard == ["654", "655", "bullshit"]


def test_a_phone_from_another_evening_is_told_to_scan_again(host, visit):
    party = host()
    phone = visit(party.url, PHONE)
    phone.expect_prompt("Ann, roll and claim")
    party.screen.close()
    host(port=party.link.port)
    expect(phone["#connection"]).to_contain_text("Scan the code again")


@chromium_only
def test_a_link_with_the_wrong_key_says_so_and_shows_nothing(host, visit):
    party = host()
    stranger = visit(party.url.replace(party.link.key, "0" * 16), PHONE)
    assert stranger.response.status == 403
    expect(stranger["body"]).to_contain_text("Scan the code again")
    assert "Ann" not in stranger.page.content()


def test_a_wake_lock_that_was_refused_is_asked_for_again_after_a_tap(host, visit):
    as_safari = """window.locks = 0;
        let tapped = false;
        addEventListener("click", () => (tapped = true), {capture: true});
        const request = async () => (tapped ? ++locks : Promise.reject(new Error("NotAllowedError")));
        Object.defineProperty(navigator, "wakeLock", {value: {request}});"""
    phone = visit(host().url, PHONE, prepare=lambda page: page.add_init_script(as_safari))
    phone.expect_prompt("Ann, roll and claim")
    assert phone.page.evaluate("() => locks") == 0
    phone.view("Rules")
    phone.view("Table")
    assert phone.page.evaluate("() => locks") == 1
