"""What is typed into a box that takes a name."""

import pytest

from diceref.views.screen.controls import Misfilled
from tests.diceref.views.screen.party import TRIO
from tests.diceref.views.screen.remote import after


@pytest.mark.parametrize("box", ["newcomer", "join", "rename"])
@pytest.mark.parametrize("typed", ["Eve after Ann", "it's me", "undo", "Referee", "?!", "who is three man"])
def test_what_is_no_name_is_sent_back(box, typed):
    with pytest.raises(Misfilled, match="look like a name"):
        after("mexican").tap(box, typed, by=1 if box == "rename" else None)


@pytest.mark.parametrize("box", ["newcomer", "rename"])
@pytest.mark.parametrize("typed", ["Eve, Fred", "Eve and Fred"])
def test_a_player_has_one_name(box, typed):
    with pytest.raises(Misfilled, match="One name"):
        after("mexican").tap(box, typed, by=1 if box == "rename" else None)


@pytest.mark.parametrize(
    ("typed", "seated"),
    [("eve", ["Eve"]), ("mary jane", ["Mary Jane"]), ("李明", ["李明"]), ("Eve, fred", ["Eve", "Fred"]), ("BOB", [])],
)
def test_newcomers_sit_in_the_order_in_which_they_were_typed(typed, seated):
    remote = after("mexican")
    remote.tap("join", typed, "Ann")
    assert remote.reply.table.seats.names == ("Ann", *seated, *TRIO[1:])
