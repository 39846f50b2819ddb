"""The table has the last word: totals, rounds, undo, and the end of the evening."""

import pytest

from diceref.evening.evening import Evening, Tap
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from engine import actions as do
from lexicon.meanings import LookBack, Move, Past, Question, SuggestedRule, Undo
from tests.diceref.evening.transcripts import after, check, hear, start

ANN, BOB, CAT, DEV = 1, 2, 3, 4
BOB_LOSES = "654", "I call", "it's true"


def asked(conversation, *actions):
    return conversation.understand("", Move(actions, addressed=True)).said


def evening_of(*lines, game="mexican", house=None):
    evening = Evening(Setup(Plan(game, ("Ann", "Bob", "Cat")), house or House()))
    evening.open()
    for line in lines:
        assert evening.read(line).change, line
    return evening


def tap(evening, meaning, by=None, **more):
    meaning = Move((meaning,), addressed=True) if isinstance(meaning, do.Action) else meaning
    return evening.tap(Tap("a tap", meaning, by=by, **more))


@pytest.mark.parametrize(
    ("action", "said", "drinks"),
    [
        (do.TakeOff("Bob", 1), "Bob is on one.", (0, 1, 0)),
        (do.TakeOff("Bob", 7), "Bob is on zero.", (0, 0, 0)),
        (do.SetTotal("Cat", 5), "Cat is on five.", (0, 2, 5)),
        (do.MovePenalty("Bob", "Cat"), "Bob is back to zero. Cat drinks two.", (0, 0, 2)),
        (do.MovePenalty(to="Cat"), "Bob is back to zero. Cat drinks two.", (0, 0, 2)),
        (do.MovePenalty("Bob", count=1), "Bob is back to one.", (0, 1, 0)),
    ],
)
def test_a_total_is_put_right_and_undone(action, said, drinks):
    conversation = after(*BOB_LOSES)
    assert asked(conversation, action) == f"{said} Bob rolls."
    assert tuple(conversation.table.totals.values()) == drinks
    conversation.read("undo")
    assert conversation.table == after(*BOB_LOSES).table


@pytest.mark.parametrize(
    "action", [do.MovePenalty("Ann", "Cat"), do.MovePenalty("Bob", "Bob"), do.MovePenalty("Bob", count=3)]
)
def test_a_penalty_that_was_never_given_is_not_moved(action):
    assert asked(after(*BOB_LOSES), action) == f"{action.player} has no such penalty."


def test_a_settled_total_cannot_be_passed_below_zero():
    conversation = after(*BOB_LOSES)
    asked(conversation, do.SetTotal("Bob", 0))
    assert asked(conversation, do.Waive("Bob")) == "There's nothing to pass on."


@pytest.mark.parametrize("paused", [False, True])
def test_a_large_penalty_is_checked_when_it_is_spoken(paused):
    conversation = after(*["referee, pause"] * paused)
    assert hear(conversation, "referee cat drinks ninety three", at=1) == "Cat drinks ninety three?"
    assert conversation.table.drinks["Cat"] == 0
    hear(conversation, "referee cat drinks ninety three" if paused else "yes", at=4)
    hear(conversation, "referee cat drinks two", at=8)
    assert conversation.table.drinks["Cat"] == 95


@pytest.mark.parametrize(
    ("game", "lines", "prompt"),
    [
        ("mexican", ["654"], "Bob rolls."),
        ("mexican", ["654", "I call"], "Bob rolls."),
        ("mexican", ["Mexican", "I believe you"], "Bob rolls."),
        ("mia", ["64", "I believe you"], "Bob rolls."),
        ("three-man", ["Ann is three man", "six six"], "Ann rolls."),
        ("three-man", ["Ann is three man", "referee, sloppy dice"], "Ann rolls."),
    ],
)
def test_a_new_round_drops_what_is_in_play(game, lines, prompt):
    conversation = after(*lines, game=game)
    assert asked(conversation, do.NewRound()) == f"New round. {prompt}"
    assert not conversation.table.standing.claim
    assert not any(conversation.table.totals.values())


def test_what_just_happened_names_who_did_it():
    assert start().understand("", LookBack(Past.MOVES)).said == "Nothing yet. Ann rolls."
    said = after("421", *BOB_LOSES).understand("", LookBack(Past.MOVES)).said
    assert said == "Bob: Six five four. Cat calls. True. Cat drinks two. Cat rolls."


def test_undo_says_beforehand_what_it_will_take_back():
    evening = evening_of()
    assert evening.open().undoes() == ""
    lines = "654", "I call", "referee, Dev is joining", "referee, go the other way"
    assert [evening.read(line).undoes() for line in lines] == [
        "Ann's 654", "Bob's call", "Dev joining", '"go the other way"',
    ]  # fmt: skip


@pytest.mark.parametrize("choice", [do.PlayForPoints("Cat", on=True), do.GoAway("Cat"), do.Waive("Cat")])
def test_a_players_own_choice_outlasts_another_players_undo(choice):
    evening, expected = (evening_of("referee, Cat drinks two") for _ in range(2))
    evening.read("654")
    for each in evening, expected:
        tap(each, choice, by=CAT)
    assert evening.open().undoes(ANN) == "Ann's 654"
    assert tap(evening, Undo(), by=ANN).said == "Undone: Ann's six five four. Ann rolls."
    assert evening.table == expected.table
    tap(evening, Undo(), by=CAT)
    assert evening.table == evening_of("referee, Cat drinks two").table


def test_a_guest_who_sat_down_is_unseated_only_by_their_own_undo():
    evening = evening_of("654")
    tap(evening, do.Join("Dev"), sits_down=True)
    evening.read("undo")
    assert evening.read("undo").said == "There's nothing to undo."
    assert evening.table.seats.names == ("Ann", "Bob", "Cat", "Dev")
    assert tap(evening, Undo(), by=DEV).said.startswith("Undone: Dev joining.")


def test_a_pass_goes_with_its_penalty_and_not_on_to_an_older_one():
    evening = evening_of("referee, Bob drinks three", *BOB_LOSES)
    tap(evening, do.Waive(), by=BOB)
    evening.read("undo")
    assert evening.table.drinks["Bob"] == 3


@pytest.mark.parametrize("line", ["I play for points", "I'm not drinking", "referee, I play for points"])
def test_i_on_a_phone_is_its_player(line):
    evening = evening_of()
    evening.tap(Tap(line, None, by=CAT))
    assert (evening.table.stakes.unit, evening.table.stakes.for_points) == ("drinks", {"Cat"})


def test_the_phone_of_a_guest_who_has_left_plays_for_nobody():
    evening = evening_of("referee, Cat is leaving")
    assert evening.tap(Tap("654", None, by=CAT)).said == "Cat isn't playing."


@pytest.mark.parametrize("name", ["Ann", "Bob", "Cat"])
def test_coming_back_is_to_the_old_seat(name):
    conversation = after(f"referee, {name} is leaving", "referee, Dev is joining")
    asked(conversation, do.ComeBack(name))
    assert conversation.table.seats.names == ("Ann", "Bob", "Cat", "Dev")


def test_a_private_question_leaves_the_open_one_open():
    evening = evening_of()
    assert evening.read("Cat rolled 654").question
    reply = tap(evening, Question("what beats 654?"), by=BOB, private=True)
    assert (reply.private, reply.aloud) == (True, False)
    assert evening.read("yes").said == "Six five four. Ann?"


@pytest.mark.parametrize(
    ("game", "before", "lines"),
    [
        ("mexican", [], ["421", "I believe you", *BOB_LOSES]),
        ("mexican", ["654"], ["I call", "skip", "552", "I call", "it's true"]),
        ("mexican", [], ["Mexican", "I believe you", "missed", "four and two"]),
        ("mia", ["64"], ["I give up"]),
        ("three-man", ["Ann is three man"], ["61", "24", "26", "15", "45"]),
    ],
)
def test_the_last_round_ends_the_evening_when_it_is_played_out(game, before, lines):
    conversation = after(*before, game=game)
    assert asked(conversation, do.LastRound()).startswith("Last round.")
    said = [conversation.read(line).said for line in lines]
    assert ["Game over." in each for each in said] == [False] * (len(lines) - 1) + [True], said
    assert conversation.table.over and "drinks" not in said[-1].partition("Game over.")[2]


def test_ten_more_minutes_bring_the_last_round_unless_they_are_undone():
    now = [0]
    evening = evening_of(house=House(clock=lambda: now[0]))
    assert tap(evening, do.LastRound(minutes=10)).said == "Ten more minutes. Ann rolls."
    now[0] = 599
    assert evening.take() is None
    evening.read("654"), evening.read("I call")
    now[0] = 600
    assert evening.take() is None  # The cup is being lifted.
    evening.read("it's true")
    assert evening.take().said == "Time's up. Last round. Bob rolls."
    evening.read("undo")
    assert evening.take() is None


@pytest.mark.parametrize("by_the_last_round", [False, True])
def test_undo_after_reopening_reaches_the_last_move(by_the_last_round):
    conversation = after("654", "I call")
    asked(conversation, do.LastRound(on=by_the_last_round))
    for line in "it's true", *["referee, end the game", "yes"] * (not by_the_last_round):
        conversation.read(line)
    assert conversation.table.over
    asked(conversation, do.Resume())
    check(conversation, ("undo", "Undone: the reveal. Bob is back to zero. Ann, lift the cup."))


def test_the_evening_ends_with_its_honours():
    conversation = after("654", "I call", "421", "referee, end the game")
    said = conversation.read("yes").said
    assert said.startswith("Game over. Ann two, Bob zero, Cat zero. ")
    assert "Bob" in said.partition("Cat zero.")[2]


def test_that_one_is_the_rule_that_was_suggested():
    conversation = after("Ann is three man", "one two", game="three-man")
    assert conversation.understand("that one", SuggestedRule()).said.startswith("I haven't suggested one.")
    suggestion = conversation.read("referee, suggest a rule").said
    conversation.understand("that one", SuggestedRule())
    assert suggestion == f"How about this: {conversation.table.rules[0]}."


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Soren", "There's already a player called Soren."),
        ("Lukasz", "There's already a player called Lukasz."),
        *((blank, "A name needs a letter") for blank in "\u3164\u115f\u1160\uffa0\u2800\u200b"),
    ],
)
def test_a_name_that_could_not_be_told_apart_is_refused(name, said):
    assert asked(start(players=("Søren", "Łukasz")), do.Join(name)).startswith(said)
