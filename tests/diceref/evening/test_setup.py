from diceref.evening.evening import Evening, Tap
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, Milestone
from diceref.evening.setup import Plan, Setup
from diceref.hearing.heard import Heard
from diceref.hearing.sound_alikes import confusions
from engine.actions import Dice
from engine.table import open_table
from lexicon.meanings import Move
from lexicon.parser import parse

WHO = "Who's playing? Give the names in seat order."


def opened(house=None, **plan):
    evening = Evening(Setup(Plan(**plan), house or House()))
    return evening, evening.open().said


def say(evening, text):
    return evening.hear(Heard(text, parse(text, evening.context()), 0, 1)).said


def test_a_table_is_set_up_by_voice():
    evening, opening = opened(House(advises=True))
    assert opening == "Which game: Mexican, Three-Man or Mia?"
    assert say(evening, "where are the dice") == ""
    assert say(evening, "let's play three man") == WHO
    assert say(evening, "ann bob").startswith("Ann and Bob. Is that right?")
    assert say(evening, "yes") == "Ann and Bob. Is that right? Three-Man needs at least three players."
    assert say(evening, "and cat") == "Ann, Bob and Cat. Is that right?"
    assert say(evening, "cat is spelt k a t") == "Ann, Bob and Kat. Is that right?"
    assert say(evening, "yes") == (
        "Three-Man, with Ann, Bob and Kat. Say your two dice after every roll. "
        'For anything else, start with "referee". New to it? Say "referee, teach us". Ann, roll for Three-Man.'
    )


def test_typed_names_need_no_check_but_must_make_a_table():
    evening, opening = opened(game="mexican")
    assert opening == WHO
    assert evening.read("Ann, ann").said == f"There's already a player called ann. Use a nickname. {WHO}"
    assert evening.read("Mary Jane, Bob and Cat").said == "Mexican, with Mary Jane, Bob and Cat. Mary Jane rolls."


def test_the_last_table_is_offered_and_regulars_are_not_taught():
    plan = {"game": "mexican", "last_table": ("Ann", "Bob")}
    evening, opening = opened(House(acquaintances=("Bob", "Ann"), advises=True), **plan)
    assert opening == "The same players as last time, Ann and Bob: yes or no?"
    assert say(evening, "yeah") == "Mexican, with Ann and Bob. Ann rolls."
    assert opened(**plan)[0].read("Cat, Dev").said == "Mexican, with Cat and Dev. Cat rolls."


def test_an_unfinished_evening_is_offered():
    history = History(open_table("mexican", ("Ann", "Bob")))
    history.play("655", (Dice((6, 5, 5)),))
    evening, opening = opened(unfinished=(history, Manners()))
    assert opening == "Carry on the game of Mexican with Ann and Bob: yes or no?"
    assert evening.read("yse").said == opening
    reply = evening.read("yes")
    assert reply.said == "Carrying on with Mexican. Bob, six five five: believe or call?"
    assert reply.change is Milestone.RESUMED
    assert opened(unfinished=(history, Manners()))[0].read("no").said == "Which game: Mexican, Three-Man or Mia?"


def test_a_name_that_will_be_confused_can_become_a_nickname():
    evening, _ = opened(House(confusions=confusions), game="mexican")
    assert evening.read("Ann, Dan, Payne").said.startswith("Dan sounds like Ann.")
    assert say(evening, "keep it").startswith("Payne sounds like ")
    assert say(evening, "call me gregory") == "Mexican, with Ann, Dan and Gregory. Ann rolls."


def test_names_given_beforehand_get_a_warning_and_no_question():
    _, opening = opened(House(confusions=confusions), game="mexican", players=("Bob", "Payne"))
    assert opening.startswith("Mexican, with Bob and Payne. Payne sounds like ")
    assert opening.endswith("Bob rolls.")


def test_two_taps_on_one_state_make_one_move():
    evening, _ = opened(game="mexican", players=("Ann", "Bob", "Cat"))
    for roll in ((4, 2, 1), (6, 2, 1)):
        evening.inbox.put(Tap("dice", Move((Dice(roll),)), seen=evening.revision))
    assert (evening.take().said, evening.take()) == ("Four two one. Bob?", None)
