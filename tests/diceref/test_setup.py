from diceref.conversation import House
from diceref.heard import Heard
from diceref.reply import Manners, Milestone
from diceref.setup import Plan, Setup
from diceref.sound_alikes import confusions
from diceref.timeline import Timeline
from diceref.venue import Tap, Venue
from engine.actions import Dice
from engine.table import open_table
from lexicon.meanings import Move
from lexicon.parser import parse

WHO = "Who's playing? Give the names in seat order."


def opened(house=None, **plan):
    venue = Venue(Setup(Plan(**plan), house or House()))
    return venue, venue.open().said


def say(venue, text):
    return venue.hear(Heard(text, parse(text, venue.context()), 0, 1)).said


def test_a_table_is_set_up_by_voice():
    venue, opening = opened(House(teach=True))
    assert opening == "Which game: Mexican or Three-Man?"
    assert say(venue, "where are the dice") == ""
    assert say(venue, "let's play three man") == WHO
    assert say(venue, "ann bob").startswith("Ann and Bob. Is that right?")
    assert say(venue, "yes") == "Ann and Bob. Is that right? Three-Man needs at least three players."
    assert say(venue, "and cat") == "Ann, Bob and Cat. Is that right?"
    assert say(venue, "cat is spelt k a t") == "Ann, Bob and Kat. Is that right?"
    assert say(venue, "yes") == (
        "Three-Man, with Ann, Bob and Kat. Say your two dice after every roll. "
        'For anything else, start with "referee". Ann, roll for Three-Man.'
    )


def test_typed_names_need_no_check_but_must_make_a_table():
    venue, opening = opened(game="mexican")
    assert opening == WHO
    assert venue.read("Ann, ann").said == f"There's already a player called ann. Use a nickname. {WHO}"
    assert venue.read("Mary Jane, Bob and Cat").said == "Mexican, with Mary Jane, Bob and Cat. Mary Jane rolls."


def test_the_last_table_is_offered_and_regulars_are_not_taught():
    plan = {"game": "mexican", "last_table": ("Ann", "Bob")}
    venue, opening = opened(House(acquaintances=("Bob", "Ann"), teach=True), **plan)
    assert opening == "The same players as last time, Ann and Bob: yes or no?"
    assert say(venue, "yeah") == "Mexican, with Ann and Bob. Ann rolls."
    assert opened(**plan)[0].read("Cat, Dev").said == "Mexican, with Cat and Dev. Cat rolls."


def test_an_unfinished_evening_is_offered():
    timeline = Timeline(open_table("mexican", ("Ann", "Bob")))
    timeline.play("655", (Dice((6, 5, 5)),))
    venue, opening = opened(unfinished=(timeline, Manners()))
    assert opening == "Carry on the game of Mexican with Ann and Bob: yes or no?"
    assert venue.read("yse").said == opening
    reply = venue.read("yes")
    assert reply.said == "Carrying on with Mexican. Bob, six five five: believe or call?"
    assert reply.change is Milestone.RESUMED
    assert opened(unfinished=(timeline, Manners()))[0].read("no").said == "Which game: Mexican or Three-Man?"


def test_a_name_that_will_be_confused_can_become_a_nickname():
    venue, _ = opened(House(confusions=confusions), game="mexican")
    assert venue.read("Ann, Dan, Payne").said.startswith("Dan sounds like Ann.")
    assert say(venue, "keep it").startswith("Payne sounds like ")
    assert say(venue, "call me gregory") == "Mexican, with Ann, Dan and Gregory. Ann rolls."


def test_names_given_beforehand_get_a_warning_and_no_question():
    _, opening = opened(House(confusions=confusions), game="mexican", players=("Bob", "Payne"))
    assert opening.startswith("Mexican, with Bob and Payne. Payne sounds like ")
    assert opening.endswith("Bob rolls.")


def test_two_taps_on_one_state_make_one_move():
    venue, _ = opened(game="mexican", players=("Ann", "Bob", "Cat"))
    for roll in ((4, 2, 1), (6, 2, 1)):
        venue.inbox.put(Tap("dice", Move((Dice(roll),)), seen=venue.revision))
    assert (venue.take().said, venue.take()) == ("Four two one. Bob?", None)
