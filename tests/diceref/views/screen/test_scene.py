"""What a page is told to show, without a browser."""

import pytest

from diceref.views.screen.scene import scene_of, subtitles_of
from engine.table import Stakes
from tests.diceref.views.screen.party import SIXTEEN
from tests.diceref.views.screen.remote import after


def scene(*lines, **plan):
    return scene_of(after(*lines, **plan).moment)


def lines_of(rounds):
    return [" ".join(line.values()) for line in rounds]


@pytest.mark.parametrize(
    ("reveal", "dice", "title"),
    [("521", (5, 2, 1), "A bluff!"), ("she was bluffing", (), "A bluff!"), ("321", (3, 2, 1), "It was true")],
)
def test_a_mexican_that_was_called_is_shown_as_it_turned_out(reveal, dice, title):
    stage = scene("mexican", "Mexican", "bullshit", reveal)["stage"]
    assert (stage["dice"], stage["title"], stage["inset"]["emblem"]) == (dice, title, "sombrero")


def test_an_earlier_reveal_does_not_stand_in_for_a_new_mexican():
    assert scene("mexican", "654", "bullshit", "521", "Mexican")["stage"]["title"] == "Mexican!"


def test_a_tie_in_the_roll_off_is_no_lead():
    assert scene("three-man", "six three", "two one")["stage"]["title"] == "Ann leads with 9"
    assert scene("three-man", "six three", "five four")["stage"]["title"] == "Ann and Bob are tied on 9"


def test_separate_rounds_have_separate_lines():
    lately = scene("mexican", "654", "bullshit", "521", "654", "bullshit", "521")["lately"]
    assert lines_of(lately) == ["Bob 2 drinks Caught bluffing", "Ann 2 drinks Caught bluffing"]


@pytest.mark.parametrize(
    ("repair", "lately"),
    [
        ("referee, Bob passes", ["Everybody 1 drink Social!"]),
        ("no, six five", ["Cat 1 drink Eleven", "Everybody 1 drink Social!"]),
        ("undo", ["Everybody 1 drink Social!"]),
    ],
)
def test_a_penalty_that_was_taken_back_is_not_listed(repair, lately):
    assert lines_of(scene("three-man", "Ann is three man", "five one", "six one", repair)["lately"]) == lately


def test_a_crowd_is_not_listed_but_those_on_points_are_set_apart():
    stakes = Stakes(for_points=frozenset({"Alexander"}))
    poured = scene("three-man", "Alexandra is three man", "five one", players=SIXTEEN, stakes=stakes)["poured"]
    assert lines_of(poured) == ["Alexander 1 point Social!", "Everybody else 1 drink Social!"]


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        ("Yoshito and Ishita like shiitake and titles", "Yoshito and Ishita like shiitake and titles"),
        ("what a shitty fucking film", "what a s••• f••• film"),
        ("has Titty seen the horseshit outside", "has Titty seen the h••• outside"),
    ],
)
def test_only_crude_words_are_masked_and_never_a_player(heard, shown):
    assert subtitles_of(after("mexican", heard, players=("Ann", "Titty")).moment)["heard"] == shown
