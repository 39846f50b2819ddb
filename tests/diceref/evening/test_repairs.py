"""Getting back in step with the table."""

import pytest

from tests.diceref.evening.transcripts import after, check

CROWNED = "Ann is three man"


def three_man(*lines):
    return after(CROWNED, *lines, game="three-man")


@pytest.mark.parametrize("words", ["undo", "scratch that", "no, that's wrong, take it back", "referee, go back one"])
def test_a_move_is_taken_back_in_plain_words(words):
    check(after("654", "bullshit", "it's true"), (words, "Undone: the reveal. Bob is back to zero. Ann, lift the cup."))


def test_a_name_is_never_overruled():
    conversation = three_man()
    before = conversation.table
    check(conversation, ("Cat rolled five six", "I have it as Ann's turn. Is it Cat's?"))
    assert conversation.table == before
    check(conversation, ("yes", "Six five. Eleven. Bob drinks. Cat again."))
    conversation.read("undo")
    assert conversation.table == before


def test_no_leaves_the_turn_where_it_was():
    check(
        after("654"),
        ("Cat calls", "I have it as Bob's turn. Is it Cat's?"),
        ("no", "Okay. Bob, six five four: believe or call?"),
        ("Bob calls", "Bob calls. Ann, lift the cup."),
    )


def test_a_move_that_the_named_player_could_never_make_is_refused():
    check(after("654"), ("Ann calls", "That's not Ann's move. Bob, six five four: believe or call?"))
    check(three_man("referee, Dev is joining", "referee, Cat is away"), ("Cat rolled five six", "Cat is away."))


def test_a_missed_claim_moves_the_call_to_the_right_players():
    check(
        after("543", "bullshit"),
        ("you missed one: Bob said six five five", "Putting that in. Six five five. Cat calls. Bob, lift the cup."),
        ("undo", "Undone: the correction. Ann, lift the cup."),
    )


def test_a_missed_roll_has_the_last_roll_judged_again():
    conversation = three_man("six one")
    said = conversation.read("you missed one, Ann rolled four two").said
    assert said == "Putting that in. Four two. Six one. Seven. Bob is back to zero. Cat drinks. Bob again."


def test_a_missed_move_is_not_given_to_a_player_whose_turn_it_never_was():
    check(three_man("six one"), ("you missed one, Cat rolled four two", "It wasn't Cat's turn then. Ann rolls."))


def test_a_correction_names_everybody_whose_total_it_changes():
    check(
        three_man("six one"),
        ("no, six five", "Correction. Six five. Eleven. Bob is back to zero. Cat drinks. Ann again."),
        ("no, five one", "Correction. Five one. Social! No change for Cat. Ann and Bob drink. Ann again."),
        ("no, four two", "Correction. Four two. One off for Ann, Bob and Cat. Bob rolls."),
    )


def test_a_correction_does_not_announce_a_penalty_again():
    conversation = after("six five four", "referee, Cat drinks two")
    check(conversation, ("no, six five five", "Correction. Six five five. Bob?"))
    assert conversation.table.drinks["Cat"] == 2


@pytest.mark.parametrize(("correction", "total"), [("no, six two", 5), ("no, five two", 5), ("no, five one", 6)])
def test_a_waived_penalty_never_passes_to_another(correction, total):
    conversation = three_man("referee, Bob drinks five", "six one", "referee, Bob passes", correction)
    assert conversation.table.drinks["Bob"] == total


@pytest.mark.parametrize(
    ("first", "question", "second"),
    [
        ("Bob drinks", "And who rolls?", "Cat rolls"),
        ("Cat rolls", "And who drinks?", "Bob"),
        ("Bob", "And who rolls?", "Cat"),
    ],
)
def test_an_answer_may_come_in_pieces(first, question, second):
    check(three_man("four four"), (first, question), (second, "Bob drinks four. Cat, roll one die."))


def test_dice_worded_as_a_new_claim_are_not_a_forgotten_reveal():
    conversation = after("654", "bullshit")
    check(conversation, ("my go, five four two", "New round. Five four two. Cat?"))
    assert not any(conversation.table.drinks.values())
