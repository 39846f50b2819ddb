"""Putting things right, and calling the end of the evening, on the page."""

import pytest
from playwright.sync_api import expect

from diceref.evening.house import House
from diceref.evening.regulars import Regulars, Result
from tests.diceref.views.screen.party import FOUR, LAPTOP, PHONE, SIDEWAYS, SIXTEEN, TELEVISION, chromium_only
from tests.diceref.views.screen.remote import after


def test_a_penalty_is_struck_out_or_given_to_somebody_else(host, visit):
    party = host("three-man")
    party.type("Ann is three man", "referee, Bob drinks three", "five one")
    phone = visit(party.url, PHONE)
    phone["#lately li"].first.click()
    phone.page.get_by_role("group", name="Bob 3 drinks").get_by_role("button", name="Give it to").click()
    phone.press("Cat")
    expect(phone[".total"]).to_have_text(["1 drink", "1 drink", "4 drinks"])
    phone.page.get_by_role("link", name="Change", exact=True).click()
    expect(phone.page.get_by_role("group", name="Bob 3 drinks")).to_have_count(0)
    phone.page.get_by_role("group", name="Ann 1 drink").get_by_role("button", name="Strike out").click()
    expect(phone[".total"]).to_have_text(["0 drinks", "1 drink", "4 drinks"])
    phone.press("Undo")
    expect(phone[".total"]).to_have_text(["1 drink", "1 drink", "4 drinks"])


def test_a_total_is_lowered_or_set(host, visit):
    party = host()
    party.type("referee, Bob drinks three")
    phone = visit(party.url, PHONE)
    phone.view("More")
    phone.page.get_by_role("link", name="Change a penalty or a total").click()
    phone.press("One less for Bob", "One less for Bob", "Set the total for Bob")
    expect(phone["#said"]).to_contain_text("one")
    box = phone.page.get_by_role("spinbutton", name="Total for Cat")
    for total in "-2", "12":
        box.fill(total)
        box.press("Enter")
    expect(phone[".total"]).to_have_text(["0 drinks", "1 drink", "12 drinks"])
    assert len(party.heard) == 3


@chromium_only
@pytest.mark.parametrize("players", [FOUR, SIXTEEN])
def test_the_view_fits(host, visit, players):
    party = host("three-man", players)
    party.type(f"{players[0]} is three man", "five one")
    viewer = visit(party.url, TELEVISION)
    viewer["#lately"].click()
    expect(viewer[".penalty"]).to_have_count(len(players))
    viewer.page.get_by_role("button", name="Give it to").first.click()
    for size in PHONE, SIDEWAYS, LAPTOP:
        viewer.resize(size)
        assert viewer.misfits(10) == []


def test_a_muddle_is_recalled_and_dropped(host, visit):
    party = host()
    party.type("654", "bullshit")
    phone = visit(party.url, PHONE)
    phone.view("More")
    phone.press("What just happened?")
    expect(phone["#answer"]).to_contain_text("six five four", ignore_case=True)
    phone.press("New round")
    expect(phone["#ask"]).to_have_text("roll and claim")
    assert party.table.drinks == {"Ann": 0, "Bob": 0, "Cat": 0}


def test_the_end_is_called_put_off_and_called_again(host, visit):
    party = host()
    party.type("654")
    phone = visit(party.url, PHONE)
    for label, minutes, last in (
        ("Ten more minutes", 10, False),
        ("Keep playing", None, False),
        ("Last round", None, True),
    ):
        phone.view("More")
        phone.play(label, then="Bob, believe or call?")
        assert (party.table.minutes_to_play, bool(party.table.last_round)) == (minutes, last)
    phone.play("Call", then="Ann, lift the cup")
    phone.play("A bluff", then="Game over")


def test_any_phone_can_ask_for_a_rematch(host, visit):
    party = host("mia", ("Ann", "Bob"), lan=True, house_rules=frozenset({"lives=1"}))
    party.type("six five", "bullshit", "four three")
    assert party.table.standing.winner
    loser = visit(party.url, PHONE)
    loser.sit_as("Ann")
    loser.press("Rematch")
    expect(loser["#ask"]).to_have_text("roll and claim")
    assert not party.table.standing.winner


class LastWeek(Regulars):
    def __init__(self):
        self.table_then = after("mexican", "referee, Zed drinks two", players=("Ann", "Zed")).reply.table

    def earlier(self):
        return [Result(self.table_then, {})] if self.table_then else []

    def forget(self, name):
        self.forgotten, self.table_then = name, None
        return True


@pytest.mark.parametrize("lines", [["654"], ["654", "referee, end the game", "yes"]])
def test_a_regular_is_forgotten_after_a_question(host, visit, lines):
    regulars = LastWeek()
    party = host(house=House(regulars=regulars))
    party.type(*lines)
    phone = visit(party.url, PHONE)
    expect(phone["#said"]).to_have_text(party.replies[-1].said)
    phone.view("Evening")
    phone.press("Forget a regular", "Zed")
    expect(phone["#question"]).to_contain_text("Zed")
    phone.press("Yes")
    expect(phone["#question"]).to_be_hidden()
    assert regulars.forgotten == "Zed"
    phone.view("Evening")
    expect(phone["#evening-view"]).not_to_contain_text("Zed")
