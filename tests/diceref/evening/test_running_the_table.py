"""Running the table in plain words."""

import pytest

from tests.diceref.evening.transcripts import after, check, start

FOUR = ("Ann", "Bob", "Cat", "Dev")


@pytest.mark.parametrize(
    ("words", "said", "seats"),
    [
        ("Eve's joining us", "Eve joins, after Dev.", "Ann Bob Cat Dev Eve"),
        ("Eve and Finn are joining", "Eve joins, after Dev. Finn joins, after Eve.", "Ann Bob Cat Dev Eve Finn"),
        ("Dev's gone home", "Dev leaves.", "Ann Bob Cat"),
        ("swap Bob and Cat", "Bob and Cat swap seats.", "Ann Cat Bob Dev"),
    ],
)
def test_people_come_go_and_change_seats(words, said, seats):
    conversation = start(players=FOUR)
    check(conversation, (words, ""), (f"referee, {words}", f"{said} Ann rolls."))
    assert conversation.table.seats.names == tuple(seats.split())


def test_several_drink_at_once_and_are_undone_at_once():
    conversation = start(players=FOUR)
    check(
        conversation,
        ("referee, Dev and Cat drink", "Dev and Cat drink. Ann rolls."),
        ("referee, everybody drinks", "Everybody drinks. Ann rolls."),
    )
    assert conversation.table.drinks == {"Ann": 1, "Bob": 1, "Cat": 2, "Dev": 2}
    conversation.read("undo")
    check(conversation, ("undo", "Undone: the last request. One off for Cat and Dev. Ann rolls."))


def test_going_the_other_way_turns_the_play_but_not_left_and_right():
    check(
        after("Ann is three man", game="three-man", players=FOUR),
        ("referee, go the other way", "The other way round. Ann rolls."),
        ("six one", "Six one. Seven. Bob drinks. Ann again."),
        ("four two", "Four two. Dev rolls."),
    )


def test_a_rule_can_be_added_in_mid_round():
    conversation = after("654")
    check(
        conversation,
        ("referee, add a rule: no pointing", "New rule: no pointing. Bob, six five four: believe or call?"),
    )
    assert conversation.table.rules == ("no pointing",)


def test_starting_again_keeps_only_the_people_and_the_house_rules():
    conversation = after("referee, turn on straights", "referee, add a rule: hop", "655", "bullshit", "it's true")
    before = conversation.table
    check(conversation, ("referee, start again", "Starting again, from zero. Ann rolls."))
    table = conversation.table
    assert (set(table.drinks.values()), table.rules, table.house_rules) == ({0}, (), {"straights"})
    conversation.read("undo")
    assert conversation.table == before


def test_a_quiet_referee_says_aloud_only_drinks_and_questions():
    conversation = start()
    conversation.read("referee, be quiet")
    lines = ("654", "bullshit", "it's true", "421", "referee, whose turn is it", "referee, talk again", "431")
    assert [conversation.read(line).aloud for line in lines] == [False, True, True, False, True, True, True]


@pytest.mark.parametrize("words", ["move Bob to the sofa", "halve the penalty for a bluff", "please shuffle the seats"])
def test_a_request_that_is_not_understood_is_not_answered_as_a_question(words):
    conversation = start()
    reply = conversation.read(f"referee, {words}")
    assert not reply.change and '"referee, help"' in reply.said


def test_please_is_not_a_name():
    conversation = start()
    conversation.read("referee, call Ann please")
    assert conversation.table.seats.names == ("Ann", "Bob", "Cat")
