"""What a page is told to show, without a browser."""

import pytest

from diceref.evening.evening import Tap
from diceref.views.screen.scene import scene_of, subtitles_of
from engine.actions import LastRound, MovePenalty, NewRound, SetTotal, TakeOff
from engine.games import GAMES
from engine.table import Stakes
from lexicon.meanings import Move
from tests.diceref.views.screen.party import SIXTEEN
from tests.diceref.views.screen.remote import after


def scene(game, *moves, **plan):
    """A move is a line, or an action."""
    remote = after(game, **plan)
    for move in moves:
        remote.evening.inbox.put(move if isinstance(move, str) else Tap("tap", Move((move,))))
        remote.reply = remote.evening.take()
    return scene_of(remote.moment)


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


@pytest.mark.parametrize(
    ("game", "lines", "claim", "dice"),
    [
        ("mexican", ["631", "654", "bullshit", "521"], (6, 5, 4), (5, 2, 1)),
        ("mexican", ["654", "no, 655", "bullshit", "it's true"], (6, 5, 5), ()),
        ("mia", ["21", "bullshit", "43"], (2, 1), (4, 3)),
    ],
)
def test_a_lifted_cup_has_the_claim_beside_it(game, lines, claim, dice):
    stage = scene(game, *lines)["stage"]
    assert (stage["inset"]["dice"], stage["dice"]) == (claim, dice)


@pytest.mark.parametrize(
    ("since", "emblem", "dice", "total"),
    [
        ([], "sombrero", (3, 2, 1), None),
        (["I believe you"], "flip", (), None),
        (["bullshit", "521"], "flip", (5, 2, 1), None),
        (["I believe you", "caught"], "caught", (), None),
        (["I believe you", "missed"], "missed", (), None),
        (["I believe you", "caught", "four"], "", (4,), None),
        (["I believe you", "missed", "five two"], "", (5, 2), None),
        (["I believe you", "missed", "seven"], "", (), 7),
    ],
)
def test_each_step_of_a_mexican_has_its_picture(since, emblem, dice, total):
    stage = scene("mexican", "Mexican", *since)["stage"]
    assert (stage["emblem"], stage["dice"], stage["total"]) == (emblem, dice, total)


def test_the_die_that_is_rolled_for_doubles_is_drawn():
    stage = scene("three-man", "Ann is three man", "five five", "Bob drinks, Cat rolls", "two")["stage"]
    assert (stage["caption"], stage["dice"]) == ("Cat\N{RIGHT SINGLE QUOTATION MARK}s penalty roll", (2,))


def test_a_penalty_is_not_shown_under_the_next_claim():
    shown = scene("mexican", "666", "referee, Robo calls", "521", players=("Ann", "Robo"), computers=("Robo",), seed=1)
    assert shown["stage"]["caption"] == "Robo claims"
    assert (shown["poured"], lines_of(shown["lately"])) == ([], ["Ann 2 drinks Caught bluffing"])
    assert lines_of(scene("mexican", "654", "referee, Cat drinks one")["poured"]) == ["Cat 1 drink The table says so"]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "mexican"])
def test_a_reason_keeps_its_words_after_a_switch_of_game(game):
    shown = scene("mexican", "654", "211", "yes", f"referee, play {game.replace('-', ' ')}")
    assert lines_of(shown["lately"]) == ["Bob 10 drinks Couldn\N{RIGHT SINGLE QUOTATION MARK}t beat it"]


def test_a_new_round_clears_the_table():
    assert scene("three-man", "Ann is three man", "six six", NewRound())["stage"]["dice"] == ()


@pytest.mark.parametrize(
    ("three_man", "roll", "poured"),
    [
        ("Bob", "four three", ["Bob 2 drinks Seven + Three-Man"]),
        ("Cat", "four three", ["Bob 1 drink Seven", "Cat 1 drink Three-Man"]),
        ("Cat", "three three", ["Cat 2 drinks Three-Man"]),
    ],
)
def test_every_drink_has_its_reason(three_man, roll, poured):
    shown = scene("three-man", f"{three_man} is three man", "referee, it's Ann's turn", roll)
    assert lines_of(shown["poured"]) == poured


@pytest.mark.parametrize(
    ("action", "lately"),
    [
        (MovePenalty("Ann"), ["Ann 2 drinks Caught bluffing"]),
        (MovePenalty("Ann", count=2), ["Ann 3 drinks The table says so"]),
        (MovePenalty("Ann", "Cat", 2), ["Ann 3 drinks The table says so", "Cat 2 drinks The table says so"]),
        (TakeOff("Ann", 1), ["Ann 2 drinks The table says so", "Ann 2 drinks Caught bluffing"]),
        (SetTotal("Ann", 1), ["Ann 1 drink Caught bluffing"]),
        (SetTotal("Ann", 9), ["Ann 3 drinks The table says so", "Ann 2 drinks Caught bluffing"]),
    ],
)
def test_the_latest_penalties_follow_a_settled_total(action, lately):
    assert lines_of(scene("mexican", "654", "bullshit", "521", "referee, Ann drinks three", action)["lately"]) == lately


@pytest.mark.parametrize(
    ("calls", "shown"),
    [
        ([LastRound()], "Last round"),
        ([LastRound(minutes=10)], "Last round soon"),
        ([LastRound(), LastRound(False)], ""),
    ],
)
def test_the_last_round_shows_while_it_is_called(calls, shown):
    assert scene("mexican", *calls)["last_round"] == shown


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
