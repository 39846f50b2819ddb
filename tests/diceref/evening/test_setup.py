import pytest

from diceref.evening.evening import Evening, Tap
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Manners, Milestone, Offer
from diceref.evening.setup import Setup
from diceref.hearing.heard import Heard
from diceref.hearing.sound_alikes import confusions
from diceref.understanding import parse
from engine.actions import Dice, Join
from engine.table import open_table
from lexicon.meanings import Introduce, Move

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
    assert say(evening, "ann bob").startswith("Three-Man needs at least three players. So far: Ann and Bob.")
    assert say(evening, "and cat").startswith("Ann, Bob and Cat. Is that right? Say yes or no")
    assert say(evening, "cat is spelt k a t") == "Ann, Bob and Kat. Is that right?"
    assert say(evening, "yes") == (
        "Three-Man, with Ann, Bob and Kat. Say your two dice after every roll. "
        'For anything else, start with "referee". New to it? Say "referee, teach us". Ann, roll for Three-Man.'
    )


def test_typed_names_need_no_check_but_must_make_a_table():
    evening, opening = opened(game="mexican")
    assert opening == WHO
    assert evening.read("Ann, ann, Bob").said.startswith(
        "There's already a player called ann. Use a nickname. Ann and Bob."
    )
    assert evening.read("Mary Jane, Bob and Cat").said == "Mexican, with Mary Jane, Bob and Cat. Mary Jane rolls."


def test_the_last_table_is_offered_and_regulars_are_not_taught():
    plan = {"game": "mexican", "last_table": ("Ann", "Bob")}
    evening, opening = opened(House(acquaintances=("Bob", "Ann"), advises=True), **plan)
    assert opening == "The same players as last time, Ann and Bob: yes or no?"
    assert say(evening, "yeah") == "Mexican, with Ann and Bob. Ann rolls."
    assert opened(**plan)[0].read("Cat, Dev").said == "Mexican, with Cat and Dev. Cat rolls."


def test_a_last_table_that_is_too_small_for_the_game_is_not_offered():
    assert opened(game="three-man", last_table=("Ann", "Bob"))[1] == WHO


def test_a_line_of_the_roll_sheet_is_read_back_in_words():
    assert opened(game="three-man")[0].read("referee, nine is across").said == f"Nine goes across. {WHO}"


def test_the_last_table_brings_its_house_rules_and_its_computer_player():
    last = {"last_table": ("Ann", "Bob", "Cat", "Robo"), "last_computers": ("Robo",)}
    evening, opening = opened(game="mexican", last_house_rules=frozenset({"straights"}), **last)
    assert opening == (
        "Last time's house rules stay on. The same players as last time, Ann, Bob, Cat and Robo: yes or no?"
    )
    table = evening.read("yes").table
    assert (table.house_rules, [*map(table.seats.name, table.computers)]) == ({"straights"}, ["Robo"])
    assert opened(game="three-man", **last)[0].read("yes").table.seats.names == ("Ann", "Bob", "Cat")


def test_a_refusal_keeps_the_names_and_so_does_another_game():
    evening, _ = opened(game="three-man")
    assert evening.read("Ann, Bob").table.players == ("Ann", "Bob")
    assert evening.read("Cat").said.startswith("Three-Man, with Ann, Bob and Cat.")
    evening, _ = opened(game="three-man")
    evening.read("Ann, Bob")
    assert say(evening, "go back") == "Which game: Mexican, Three-Man or Mia?"
    assert say(evening, "mia").startswith('To play for a winner, say "three lives". Ann and Bob. Is that right?')
    assert say(evening, "yes") == "Mia, with Ann and Bob. Ann rolls."


def test_names_without_commas_from_the_screen_are_checked():
    evening, _ = opened(game="mexican")
    evening.inbox.put(Tap("Ann Bob Cat and Dev", Introduce(("Ann Bob Cat", "Dev"))))
    assert evening.take().said.startswith("Ann, Bob, Cat and Dev. Is that right?")


def test_guests_seat_themselves_before_the_game_is_chosen_and_nothing_starts_unasked():
    evening, _ = opened()
    for join in (Join("Ann"), Join("Bob"), Join("Eve", after="Ann")):
        evening.inbox.put(Tap("join", Move((join,))))
        evening.take()
    assert evening.read("mexican").said.startswith("Ann, Eve and Bob. Is that right?")


def test_somebody_alone_is_offered_a_computer_player():
    evening, _ = opened(game="mexican")
    reply = evening.read("Ann")
    assert reply.said.startswith("Just you, Ann? Play against the computer: yes or no?")
    assert reply.table.offer is Offer.COMPUTER
    assert say(evening, "yes") == "Mexican, with Ann and Robo. Ann rolls."
    evening, _ = opened(game="mexican")
    evening.read("Ann")
    assert evening.read("no").said.startswith("Mexican needs at least two players. So far: Ann.")


def test_questions_and_requests_are_taken_while_setting_up():
    evening, _ = opened(game="mexican")
    assert evening.read("referee, does 611 beat 554?").said == f"Yes, six one one beats five five four. {WHO}"
    assert evening.read("referee, teach us").said == f"Okay. {WHO}"
    assert evening.read("referee, add a computer player").said == (
        f'Robo is the computer. For a gentler game, say "easy computer". {WHO}'
    )
    assert evening.read("Ann").said.startswith("Mexican, with Ann and Robo. In Mexican you roll")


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


def test_a_typed_name_that_is_no_name_is_read_back_and_a_newcomer_can_be_typed_in():
    evening, _ = opened(game="mexican")
    assert "Is that right?" in evening.read("Ann, Bob, Eve after Ann").said
    assert evening.read("Ann Bob and Cat").said == "Ann, Bob and Cat. Is that right?"
    assert evening.read("Eve after Ann").said == "Ann, Eve, Bob and Cat. Is that right?"
    assert evening.read("Finn").said == "Ann, Eve, Bob, Cat and Finn. Is that right?"
    assert evening.read("hmm").said == "Ann, Eve, Bob, Cat and Finn. Is that right?"


def tap(evening, meaning):
    return evening.tap(Tap(", ".join(meaning.names) if isinstance(meaning, Introduce) else "tap", meaning))


def after_guests(*names, **plan):
    evening, _ = opened(game="mexican", **plan)
    for name in names:
        tap(evening, Move((Join(name),)))
    return evening


@pytest.mark.parametrize("lines", [["no", "Eve, Fred"], ["Eve, Fred"]])
def test_other_players_keep_last_times_rules(lines):
    evening, _ = opened(game="mia", last_table=("Ann", "Bob"), last_house_rules=frozenset({"lives=3"}))
    for line in lines:
        evening.read(line)
    assert (evening.table.seats.names, evening.table.house_rules) == (("Eve", "Fred"), {"lives=3"})


@pytest.mark.parametrize(
    ("sent", "seated"),
    [(["Dev"], "Ann Bob Cat Dev"), (["Dev", "Eve"], "Ann Bob Cat Dev Eve"), (["Bob"], "Ann Bob Cat")],
)
def test_no_list_of_names_unseats_those_who_seated_themselves(sent, seated):
    evening = after_guests("Ann", "Bob", "Cat")
    assert tap(evening, Introduce(tuple(sent))).table.players == tuple(seated.split())
    assert evening.read("no").table.players == ("Ann", "Bob", "Cat")


def test_a_list_with_everybody_on_it_gives_the_order_and_starts_the_game():
    evening = after_guests("Ann", "Bob")
    assert tap(evening, Introduce(("Bob", "Dev", "Ann"))).table.seats.names == ("Bob", "Dev", "Ann")


def test_one_name_joins_a_list_and_a_list_from_the_screen_that_drops_somebody_is_read_back():
    evening, _ = opened(game="mexican")
    say(evening, "ann bob cat")
    assert tap(evening, Introduce(("Dev",))).said == "Ann, Bob, Cat and Dev. Is that right?"
    assert tap(evening, Introduce(("Ann", "Rob", "Cat"))).said == "Ann, Rob and Cat. Is that right?"


@pytest.mark.parametrize(("answer", "seated"), [("yes", ("Ann", "Bob", "Cat", "Eve")), ("no", ("Eve", "Ann"))])
def test_a_newcomer_leaves_last_times_players_on_offer(answer, seated):
    evening = after_guests("Eve", "Ann", last_table=("Ann", "Bob", "Cat"))
    assert evening.open().said == "With last time's players, that makes Ann, Bob, Cat and Eve: yes or no?"
    assert evening.read(answer).as_json()["state"]["players"] == list(seated)


def test_last_times_table_can_be_mended_before_it_is_taken():
    evening, _ = opened(game="mexican", last_table=("Ann", "Bob", "Cat"))
    for line in "referee, Bob is leaving", "referee, add Eve after Ann", "referee, rename Cat to Kit", "yes":
        evening.read(line)
    assert evening.table.seats.names == ("Ann", "Eve", "Kit")


def test_somebody_who_is_added_while_an_unfinished_evening_is_offered_joins_it():
    evening, _ = opened(unfinished=(History(open_table("mexican", ("Ann", "Bob"))), Manners()))
    evening.read("referee, add Eve")
    assert evening.read("yes").table.seats.names == ("Ann", "Bob", "Eve")


@pytest.mark.parametrize("spoken", [True, False])
def test_lives_and_an_easy_computer_are_offered_once_and_need_no_answer(spoken):
    evening, opening = opened(game="mia")
    tell = (lambda words: say(evening, words)) if spoken else (lambda words: evening.read(words).said)
    assert opening == f'To play for a winner, say "three lives". {WHO}'
    assert tell("three lives").endswith(f"each. {WHO}")
    assert 'say "easy computer"' in tell("just me sam") + (tell("yes") if spoken else "")
    assert "gentler" not in tell("easy computer")
    tell("yes")
    assert (evening.table.seats.names, evening.table.house_rules) == (("Sam", "Robo"), {"lives=3", "easy"})
    assert opened(game="mia")[0].read("Ann, Bob").said == "Mia, with Ann and Bob. Ann rolls."


@pytest.mark.parametrize("spoken", [True, False])
def test_a_game_is_chosen_and_players_are_named_in_plain_words(spoken):
    evening, question = opened()
    tell = (lambda words: say(evening, words.lower().replace(",", ""))) if spoken else (lambda w: evening.read(w).said)
    easiest = tell("Which is easiest?")
    assert easiest.startswith("Mia is the easiest") and easiest.endswith(question)
    assert tell("The Mexican one") == WHO
    assert "Sam and Priya." in tell("It's me, Sam, then Priya")
    assert opened()[0].read("what is Mia?").said.startswith("The quickest to learn.")


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        (["Eve", "and Fred", "yes"], "Ann Bob Eve Fred"),
        (["No", "Eve, Fred"], "Eve Fred"),
        (["Yse", "no", "Eve, Fred"], "Eve Fred"),
        (["just me, Sam", "yes"], "Sam Robo"),
        (["referee, remove Bob", "Eve"], "Ann Eve"),
    ],
)
def test_names_are_taken_while_last_times_players_are_offered(lines, seated):
    evening, _ = opened(game="mexican", last_table=("Ann", "Bob"))
    for line in lines:
        evening.read(line)
    assert evening.table.seats.names == tuple(seated.split())


def test_players_who_were_named_beforehand_hear_of_lives_as_the_game_begins():
    evening, _ = opened(players=("Ann", "Bob"))
    assert evening.read("mia").said.startswith('To play for a winner, say "referee, three lives". Mia, with')
    assert evening.read("referee, three lives").as_json()["state"]["lives"] == {"Ann": 3, "Bob": 3}
    assert opened(game="mia", players=("Ann", "Bob"))[1] == "Mia, with Ann and Bob. Ann rolls."
