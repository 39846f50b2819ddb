"""What the page shows, and that it fits, in a real browser."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from diceref.evening.evening import Tap
from diceref.evening.reply import Manners
from engine.actions import Join
from lexicon.meanings import Move
from tests.diceref.views.screen.party import LAPTOP, PHONE, TELEVISION

HOSTILE = ("<img src=x onerror=alert(1)>", "</bdi><script>alert(2)</script>", "W" * 40, "{player} ${name} &amp;")


def boxes(viewer, selector):
    return viewer[selector].evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 0 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


def resize(viewer, size):
    viewer.page.set_viewport_size({"width": size[0], "height": size[1]})
    viewer.page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def scrolls_sideways(viewer):
    return viewer.page.evaluate("() => document.documentElement.scrollWidth > document.documentElement.clientWidth")


def check_room(viewer, count):
    expect(viewer[".seat"]).to_have_count(count)
    seats, others = boxes(viewer, ".seat"), boxes(viewer, "#throw .die, #throw p, #prompt > *, .round, header")
    assert not any(overlap(*pair) for pair in combinations(seats, 2)), count
    assert not any(overlap(seat, other) for seat in seats for other in others), count
    assert not scrolls_sideways(viewer), count


@pytest.mark.parametrize("size", [TELEVISION, (1024, 768), PHONE])
def test_every_seat_has_room_as_the_table_fills(host, visit, size):
    party = host("mexican", ["Bartholomew", "Wilhelmina"], manners=Manners(slang=True))
    viewer = visit(party.url, size)
    party.type("654", "bullshit", "521")
    expect(viewer["#poured"]).to_be_visible()
    check_room(viewer, 2)
    for count in range(3, 31):
        party.evening.inbox.put(Tap("join", Move((Join(f"Christopher {count}"),))))
        if count == 8:
            party.type("referee, play three man", "Wilhelmina is three man", "four three")
        if count in (5, 8, 16, 30):
            check_room(viewer, count)


def test_names_and_rules_stay_text(host, visit):
    party = host("three-man", HOSTILE)
    viewer = visit(party.url, LAPTOP)
    viewer.play("Give the hat to", HOSTILE[0], then=f"{HOSTILE[0]}, roll the dice")
    party.type("four three", "two one", "<b onclick=alert(3)>bold</b>")
    expect(viewer["#laws li"]).to_have_text(["<b onclick=alert(3)>bold</b>"])
    expect(viewer[".seat .name"]).to_have_text(list(HOSTILE))
    resize(viewer, PHONE)
    assert not scrolls_sideways(viewer)
    viewer.view("Evening")
    expect(viewer[".totals bdi"]).to_have_text(list(HOSTILE))
    assert not scrolls_sideways(viewer)
    expect(viewer["body script, [onerror], [onclick]"]).to_have_count(0)


def test_slang_is_shown_only_once_the_table_turns_it_on(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    party.type("devil with a pair of tits")
    expect(television["#heard"]).to_have_text("“six five five”")
    party.type("two titties and a devil")
    expect(television["#heard"]).to_have_text("“two t••• and a devil” (ignored)")
    expect(television["#said"]).to_have_text("Six five five. Bob?")
    expect(television["body"]).not_to_contain_text("titt", ignore_case=True)
    party.type("referee, slang on")
    expect(television[".slang"]).to_have_text("Devil, Titty, Titty")
    expect(television["#rules-view"]).to_contain_text("Half-Schmitty")


def test_the_rules_of_the_current_game_fit_one_screen(host, visit):
    party = host(house_rules=frozenset({"straights", "retaliation"}), manners=Manners(slang=True))
    laptop = visit(party.url, LAPTOP)
    laptop.view("Rules")
    for line, rule in ("cheers", "Triples"), ("referee, play three man", "Finger on nose"):
        party.type(line)
        expect(laptop.page.get_by_role("heading", name=rule)).to_be_visible()
        assert laptop["#rules-view"].evaluate("view => view.scrollHeight <= view.clientHeight")


def test_the_listening_light_and_notices(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    expect(television["#microphone"]).to_have_text("No microphone")
    party.evening.level(0.7, listening=True)
    party.evening.notice("The microphone is back.")
    expect(television["#microphone"]).to_have_text("Listening")
    expect(television["#level"]).to_have_css("--level", "0.7")
    expect(television.page.get_by_role("status")).to_have_text("The microphone is back.")


def test_there_is_no_motion_for_those_who_turn_it_off(host, visit):
    party = host()
    party.type("six five four")
    television = visit(party.url, TELEVISION, reduced_motion="no-preference")
    expect(television["#throw .die"].first).to_have_css("animation-name", "tumble")
    television.page.emulate_media(reduced_motion="reduce")
    expect(television["#throw .die"].first).to_have_css("animation-name", "none")


def test_the_code_is_shown_when_phones_are_invited(host, visit, monkeypatch):
    monkeypatch.setattr("diceref.views.screen.serving.own_addresses", lambda: ("127.0.0.1",))
    television = visit(host(lan=True).url, TELEVISION)
    code = television.page.get_by_role("img", name="QR code")
    expect(code).to_be_visible()
    assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(television["#remote"]).to_be_hidden()
    television.page.get_by_role("button", name="Moves").click()
    expect(television["#remote"]).to_be_visible()
