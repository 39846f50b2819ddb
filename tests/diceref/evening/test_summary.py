from dataclasses import replace

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners
from diceref.evening.summary import LONGEST_LULL_SECONDS, summarise
from engine.table import open_table


def tallies(game, *moves):
    """Each move comes ten seconds after the last, unless a number of seconds stands before it."""
    history = History(open_table(game, ("Ann", "Bob", "Cat")), opened_at=0)
    referee, now, wait = Conversation(history, House(), Manners()), 0, 10
    for move in moves:
        if isinstance(move, int):
            wait = move
            continue
        assert referee.read(move).change, move
        now, wait = now + wait, 10
        history.entries[-1] = replace(history.entries[-1], at=now)
    return {tally.player: tally for tally in summarise(history).tallies}


def test_before_any_move_all_is_zero():
    ann = tallies("mexican")["Ann"]
    assert (ann.drinks, ann.figures["bluffs_caught"], ann.figures["longest_streak"], ann.drinks_over_time) == (
        0,
        0,
        0,
        ((0, 0),),
    )


def test_only_a_call_that_finds_a_bluff_catches_one():
    found = tallies("mexican", "655", "bullshit", "she was bluffing", "611", "bullshit", "it's true")
    assert [(each.drinks, each.figures["bluffs_caught"]) for each in found.values()] == [(2, 0), (0, 1), (2, 0)]
    assert found["Cat"].drinks_over_time == ((0, 0), (60, 2))


def test_a_corrected_reveal_never_happened():
    found = tallies("mexican", "655", "bullshit", "611", "no, 622", "no, 665")
    assert (found["Bob"].figures["bluffs_caught"], found["Ann"].drinks_over_time) == (0, ((0, 0),))
    assert found["Bob"].drinks_over_time == ((0, 0), (50, 2))


def test_a_corrected_roll_takes_its_streak_and_its_crowning_with_it():
    found = tallies("three-man", "Ann is three man", "6 1", "2 1", "Bob is three man", "no, 6 4", "6 5")
    assert [(each.figures["longest_streak"], each.figures["three_man_seconds"]) for each in found.values()] == [
        (1, 50),
        (1, 0),
        (0, 0),
    ]


def test_a_waived_penalty_leaves_the_chart():
    moves = ("referee, Bob drinks one", "referee, Bob drinks five", "631", "referee, Bob passes", "ref, Bob drinks two")
    assert tallies("mexican", *moves)["Bob"].drinks_over_time == ((0, 0), (10, 1), (50, 3))


def test_a_record_follows_its_player_and_not_the_name():
    found = tallies("mexican", "655", "bullshit", "611", "referee, rename Bob to Rob", "no, 622", "ref, Bob is joining")
    assert {name: each.figures["bluffs_caught"] for name, each in found.items()} == {
        "Ann": 0,
        "Rob": 1,
        "Cat": 0,
        "Bob": 0,
    }


def test_the_title_is_not_held_through_a_crash_a_pause_or_a_clock_put_back():
    moves = ("Ann is three man", 9 * 3600, "6 1", "referee, pause", 200, "referee, resume", -3600, "6 5")
    assert tallies("three-man", *moves)["Ann"].figures["three_man_seconds"] == LONGEST_LULL_SECONDS + 10
