import pytest
from hypothesis import given
from hypothesis import strategies as st

from diceref.understanding import parse
from engine import actions as do
from engine.dice import FACES, roll_of, ways
from engine.game import Awaiting
from engine.games.three_man.moves import GiveDoubles
from lexicon.context import Context, Dialect
from lexicon.meanings import Doubt, Introduce, Move, Question, TableTalk, Unclear, dice_of
from lexicon.parser import Progress, progress
from lexicon.slang import in_numbers, in_slang
from lexicon.templates import Automaton

PLAYERS = ("Ann", "Bob", "Mary Jane", "José", "Trey")
MEXICAN = Context("mexican", Awaiting.RESPONSE, PLAYERS)
NAMES = Context("three-man", Awaiting.NAMES, PLAYERS)
WORDS = {
    1: ("one", "eye", "ace", "1"),
    2: ("two", "train", "deuce", "2"),
    3: ("three", "Half-Schmitty", "trey", "3"),
    4: ("four", "pain", "4"),
    5: ("five", "Titty", "5"),
    6: ("six", "devil", "6"),
}

dice = st.sampled_from(FACES).flatmap(lambda face: st.tuples(st.just(face), st.sampled_from(WORDS[face])))
joiners = st.sampled_from([" ", ", ", " and a ", " with a ", "-"])


def move(*actions):
    return Move(actions)


@given(st.lists(dice, min_size=2, max_size=5), joiners, st.sampled_from(["{}", "uh, I got a {}, Bob", "Referee: {}!"]))
def test_dice_mean_themselves_in_any_words_and_order_and_are_never_bent_to_fit(named, joiner, frame):
    meaning = parse(frame.format(joiner.join(word for _, word in named)), Context("mexican", Awaiting.CLAIM, ("Bob",)))
    faces = [face for face, _ in named]
    assert meaning == (move(do.Dice(roll_of(*faces))) if len(faces) == 3 else Unclear(Doubt.COUNT, 3))


@given(st.sampled_from(["devil", "titty", "train", "three", "seven", "pain", "deuce"]), st.data())
def test_a_slip_of_one_letter_never_makes_another_die(word, data):
    at, letter = data.draw(st.integers(0, len(word))), data.draw(st.sampled_from(["", *"abcdefghijklmnopqrstuvwxyz"]))
    slipped = word[:at] + letter + word[at + data.draw(st.integers(0, 1)) :]
    assert dice_of(parse(f"six {slipped} six", MEXICAN)) in (None, dice_of(parse(f"six {word} six", MEXICAN)))


@given(st.text(max_size=60), st.sampled_from(Awaiting), st.sampled_from(["mexican", "three-man"]))
def test_any_text_has_some_meaning(text, awaiting, game):
    for line in (text, f"referee, {text} is joining"):
        assert parse(line, Context(game, awaiting, PLAYERS)) is not None


@pytest.mark.parametrize("say", [in_numbers, in_slang])
def test_every_read_back_is_understood(say):
    assert all(dice_of(parse(say(roll), MEXICAN)) == roll for roll in ways(3))
    assert all(dice_of(parse(say(roll), NAMES)) == roll for roll in ways(2))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("six five two, Trey", move(do.Dice((6, 5, 2)))),
        ("six five Trey", move(do.Dice((6, 5, 3)))),
        ("seven four two", Unclear(Doubt.FACE, 7)),
        ("x" * 1001, Unclear(Doubt.TOO_LONG, 1000)),
        ("Ref: what's 655?", Question("what's 655?")),
        ("referee, who is joining", Question("who is joining")),
        ("referee, add big joe between Ann and Bob", move(do.Join("Big Joe", "Ann", "Bob"))),
        ("referee, n i a m h is joining", move(do.Join("Niamh"))),
        ("referee, rename Jose to Pépé", move(do.Rename("José", "Pépé"))),
        ("referee, Mary drinks 21", move(do.Penalise("Mary Jane", 21))),
        ("referee, play for points", move(do.CountIn("points"))),
        ("referee, add straights", move(do.SwitchHouseRule("straights", on=True))),
    ],
)
def test_meanings_in_mexican(text, meaning):
    assert parse(text, MEXICAN) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Mary Jane drinks, Jose rolls", move(GiveDoubles("Mary Jane", "José"))),
        ("make Bob roll and give four to Anne", move(GiveDoubles("Ann", "Bob"))),
        ("Trey", move(do.Name(("Trey",)))),
        ("Bob was last, Ann", move(do.Name(("Bob",)))),
        ("Rob", TableTalk()),
        ("and", TableTalk()),
    ],
)
def test_names_carry_moves(text, meaning):
    assert parse(text, NAMES) == meaning


def test_a_spoken_rule_needs_its_opening_and_a_typed_one_does_not():
    typed, spoken = (Context("three-man", Awaiting.RULE, PLAYERS, spoken) for spoken in (False, True))
    rule = move(do.MakeRule("No saying “please”"))
    assert parse("No saying “please”", typed) == parse("The rule is: No saying “please”.", typed) == rule
    assert parse("the rule is no saying please", spoken) == move(do.MakeRule("no saying please"))
    assert parse("no saying please", spoken) == TableTalk()
    assert parse("sloppy dice", typed) == move(do.MakeRule("sloppy dice"))


def test_a_table_has_its_own_slang_and_wake_word():
    dialect = Dialect("umpire", (("boobs", (5, 5)), ("the beast", (6, 6, 6)), ("ball", (1,))))
    context = Context("mexican", Awaiting.CLAIM, PLAYERS, dialect=dialect)
    assert dice_of(parse("devil with boobs", context)) == (6, 5, 5)
    assert dice_of(parse("I got the beast", context)) == (6, 6, 6)
    assert dice_of(parse("ball, boobs", context)) == (5, 5, 1)
    assert (parse("umpire, pause", context), parse("referee, pause", context)) == (move(do.Pause()), TableTalk())


def test_a_name_is_never_read_as_a_template():
    context = Context("three-man", Awaiting.NAMES, ("(x|<y>", "{die=6}z", "..."))
    assert parse("x y", context) == move(do.Name(("(x|<y>",)))
    assert parse("hello", context) == TableTalk()


def test_spoken_introductions_are_told_from_talk():
    context = Context("mexican", Awaiting.SETUP_PLAYERS, spoken=True, acquaintances=("Mary Jane",))
    assert parse("ann mary jane and k a t", context) == Introduce(("Ann", "Mary Jane", "Kat"))
    assert parse("where did i put the dice", context) == TableTalk()


@pytest.mark.parametrize(
    ("text", "so_far"),
    [
        ("the weather", Progress.NOTHING),
        ("six five", Progress.PART),
        ("referee", Progress.OPENING),
        ("i believe you", Progress.WHOLE_SO_FAR),
        ("devil schmitty", Progress.WHOLE_SO_FAR),
        ("referee what beats", Progress.WHOLE_SO_FAR),
        ("six five four", Progress.WHOLE),
        ("bullshit", Progress.WHOLE),
    ],
)
def test_how_far_the_words_have_got(text, so_far):
    assert progress(text, MEXICAN) is so_far


@pytest.mark.parametrize("text", ["bob", "ann", "bob and ann", "bob drinks"])
def test_names_may_always_go_on(text):
    assert progress(text, NAMES) is Progress.WHOLE_SO_FAR


def test_a_broken_template_is_named():
    with pytest.raises(ValueError, match=r"unbalanced brackets in '\(a \| b\]'"):
        Automaton("(a | b]", {})
