"""A computer player on the screen."""

import pytest
from playwright.sync_api import expect

from diceref.views.screen.scene import scene_of, subtitles_of
from diceref.views.screen.sheets import evening_of
from tests.diceref.views.screen.party import PHONE, TELEVISION, chromium_only
from tests.diceref.views.screen.remote import after
from tests.waiting import wait_for


def all_that_is_shown(remote):
    moment, history = remote.moment, remote.evening.conversation.history
    controls = [control.as_json() for control in remote.controls.values()]
    return scene_of(moment), subtitles_of(moment), controls, evening_of(history), remote.reply.as_json()


def one_claim_from_two_cups(game):
    """Two evenings on which the computer has opened with the same claim, and has different dice."""
    first_with = {}
    for seed in range(100):
        remote = after(game, players=("Robo", "Ann"), computers=("Robo",), seed=seed)
        table = remote.reply.table
        earlier = first_with.setdefault((table.standing.claim, table.standing.awaiting), remote)
        # A Mexican's flip would take the place of the lifted cup.
        is_plain = table.standing.awaiting == "response" and table.standing.claim != (3, 2, 1)
        if is_plain and earlier.reply.table.cup.dice != table.cup.dice:
            return earlier, remote
    raise AssertionError("its claims give its dice away")


@pytest.mark.parametrize("game", ["mexican", "mia"])
def test_nothing_that_is_sent_depends_on_the_computers_dice_until_the_cup_is_lifted(game):
    one, other = one_claim_from_two_cups(game)
    for question in "should I call?", "what did Robo roll?":
        assert all_that_is_shown(one) == all_that_is_shown(other)
        one.tap("ask", question)
        other.tap("ask", question)
    assert all_that_is_shown(one) == all_that_is_shown(other)
    for remote in one, other:
        hidden = remote.reply.table.cup.dice
        remote.tap("call")
        assert scene_of(remote.moment)["stage"]["dice"] == hidden


@pytest.mark.parametrize(("game", "offered"), [("mexican", True), ("mia", True), ("three-man", False)])
def test_it_is_offered_only_where_it_can_play(game, offered):
    assert ("computer" in after(game).controls) == offered
    assert ("computer" in after(game, "add Ann", players=()).controls) == offered


@chromium_only
def test_it_is_added_on_the_page_and_shown_as_one_and_no_phone_can_take_its_seat(host, visit):
    party = host("mia", ("Ann", "Bob"), lan=True)
    phone, television = visit(party.url, PHONE), visit(party.url, TELEVISION)
    television.view("More")
    television.press("Add a computer player")
    expect(television[".seat:has([src='robot.svg'])"]).to_have_text("Robo0 pointscomputer")
    expect(phone[".seat"]).to_have_count(3)
    expect(phone["#who .player"]).to_have_text(["Ann", "Bob"])
    phone.sit_as("Bob")
    party.type("three one")
    phone.press(*"32")
    wait_for(lambda: party.replies[-1].said.startswith("Three two. Robo"))
    expect(television["#said"]).to_contain_text("Robo")
