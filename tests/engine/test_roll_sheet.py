"""Any sheet that a table may write, against the rules worked out the long way."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from diceref.config.choices import house_rules_named
from diceref.errors import UsageError
from diceref.evening.history import History
from diceref.replay.script_export import export_script
from diceref.understanding import parse
from engine.actions import Dice, GoAway, SwitchHouseRule
from engine.games import GAMES, switch_house_rule
from engine.games.three_man import odds
from engine.games.three_man.moves import Crown
from engine.games.three_man.sheet import ALL_ROLLS, SHORTHANDS, sheet_under
from engine.referee import allows, apply, apply_all
from engine.refusals import Refusal
from engine.table import Stakes, open_table
from lexicon.context import Context, Dialect
from lexicon.narrator import Narrator
from lexicon.rulebook import answer, cheat_sheet
from lexicon.rulebook.topics import topics

NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve", "Finn", "Gail")
VALUES = GAMES["three-man"].rule_values
USUAL = {(6, 1): "left", (5, 2): "left", (4, 3): "left", (6, 5): "right"}
USUAL |= {(2, 1): "rule", (3, 1): "minority", (4, 1): "nose", (5, 1): "social"}
NO_EMPTY_ROLL = ["4-2=left", "5-4=left", "6-2=left", "6-4=left"]

lines = st.dictionaries(st.sampled_from(list(VALUES)), st.sampled_from([*VALUES["9"], '"waterfall"']), max_size=12)


def switched(*switches):
    rules = frozenset()
    for name, value in switches:
        rules = switch_house_rule(rules, name, value, on=True)
    return rules


def playable(written):
    rules = switched(*written.items())
    assume(sheet_under(rules).empty_rolls)
    return rules


def effect_of(written, roll):
    return written.get(f"{roll[0]}-{roll[1]}") or written.get(str(sum(roll))) or USUAL.get(roll, "nothing")


def crowned(rules, players=4):
    return apply(open_table("three-man", NAMES[:players], rules), Crown("Bob"))[0]


@given(lines, st.integers(4, 7), st.booleans())
def test_every_roll_costs_the_players_that_the_sheet_names(written, players, cat_is_away):
    table = apply_all(crowned(playable(written), players), [GoAway("Cat")] * cat_is_away)[0]
    # From the roller, to the left.
    circle = [name for name in (*NAMES[1:players], "Ann") if not (cat_is_away and name == "Cat")]
    seats = {"left": [circle[1]], "right": ["Ann"], "across": [circle[len(circle) // 2]], "social": circle}
    seats |= {"roller": ["Bob"], "three-man": ["Bob"]}
    for roll in ALL_ROLLS:
        after, effect = apply(table, Dice(roll))[0], effect_of(written, roll)
        drinkers = [*seats.get(effect, ()), *["Bob"] * roll.count(3)]
        assert after.drinks == {name: drinkers.count(name) for name in NAMES[:players]}
        passes = effect == "nothing" and 3 not in roll and roll[0] != roll[1]
        assert after.seats.name(after.standing.turn) == (circle[1] if passes else "Bob")
        assert ("thumb_master" in after.standing.titles) == (effect == "thumb")
        assert len(after.play.dues) == (roll[0] == roll[1]) + (effect in ("nose", "minority", "rule"))


@given(lines)
def test_the_odds_are_those_of_the_game_as_it_is_played(written):
    table = crowned(playable(written))
    throws = [tuple(sorted(faces, reverse=True)) for faces in product(range(1, 7), repeat=2)]
    passes = sum(apply(table, Dice(roll))[0].standing.turn != table.standing.turn for roll in throws)
    assert odds.chance_of_streak(sheet_under(table.house_rules), 3) == Fraction(36 - passes, 36) ** 3


@given(lines)
def test_totals_on_and_off_keeps_the_tables_own_lines(written):
    with_totals = switched(*written.items(), ("totals", None))
    assert with_totals == switched(("totals", None), *written.items())
    assert switch_house_rule(with_totals, "totals", None, on=False) == switched(*written.items())


@given(lines, st.booleans(), st.sampled_from(SHORTHANDS))
def test_an_effect_is_switched_off_and_on_whichever_rolls_have_it(written, totals, effect):
    rules = switched(*written.items(), *[("totals", None)] * totals)
    before, after = sheet_under(rules), sheet_under(off := switch_house_rule(rules, effect, None, on=False))
    assert not after.rolls_called(effect)
    assert all(before.effect_of(roll) in (effect, after.effect_of(roll)) for roll in ALL_ROLLS)
    assert sheet_under(switch_house_rule(off, effect, None, on=True)).rolls_called(effect)


@given(lines)
def test_later_switches_override_totals(written):
    sheet, totals = (sheet_under(switched(("totals", None), *more)) for more in (written.items(), ()))
    for roll in ALL_ROLLS:
        own = written.get(f"{roll[0]}-{roll[1]}") or written.get(str(sum(roll)))
        assert sheet.effect_of(roll) == (own or totals.effect_of(roll))


@given(lines)
def test_putting_every_total_back_gives_the_usual_sheet(written):
    rules = switched(*written.items())
    for total in range(2, 13):
        rules = switch_house_rule(rules, str(total), None, on=False)
    assert not rules


@given(lines)
def test_the_cheat_sheet_draws_each_roll_under_what_it_does(written):
    rules = playable(written)
    sections = cheat_sheet("three-man", rules, Stakes(), Narrator())[2:]
    drawn = [roll for section in sections for row in section.rows for roll in row.dice]
    for roll in ALL_ROLLS:
        rows = (effect_of(written, roll) != "nothing") + (3 in roll) + (roll[0] == roll[1])
        assert drawn.count(roll) == max(rows, 1)


@pytest.mark.parametrize(
    "rules", ["totals", "7=nothing, 11=across, 1-1=thumb, 5=roller, 6=minority, 3=three-man, 5-1=nothing"]
)
def test_no_answer_has_a_gap_where_the_sheet_has_no_such_roll(rules):
    table = crowned(house_rules_named([rules]))
    for example in (example for topic in topics() if topic.game == "three-man" for example in topic.examples):
        text = answer(example, table, Narrator(), Dialect(), "").text
        assert not any(gap in text for gap in ("  ", " ,", " :", " .")), text


@pytest.mark.parametrize(
    ("rules", "question", "expected"),
    [
        ("totals", "who drinks on a seven", "roller's right"),
        ("totals", "when does the person on my left drink", "On eleven"),
        ("totals", "what happens on a nine", "across"),
        ("totals", "what's a social", "A social is ten"),
        ("totals", "what happens on one five", "does nothing"),
        ("totals", "when do I get to make a rule", "No roll makes a rule"),
        ("totals", "what's the chance my turn ends", "one in six"),
        ("totals", "what are the odds of a social", "one in twelve"),
        ("totals", "how long is a turn on average", "5 good rolls"),
        ("9=across, 1-4=thumb", "which house rules are on", "four one for the thumb and nine across"),
        ('9="Kings, and queens"', "what happens on a nine", "it's Kings, and queens"),
        ('9="waterfall"', "which house rules are on", "nine for waterfall"),
        ("nose=off", "when do we touch our noses", "No roll starts it"),
        ("give-dice", "what happens on doubles", "both dice"),
        ("give-dice, retaliation", "what happens on doubles", "both dice"),
        ("first-three", "who goes first", "one die"),
        ("", "with totals, who drinks on a seven", "roller's right"),
    ],
)
def test_answers_follow_the_rules(rules, question, expected):
    assert expected in answer(question, crowned(house_rules_named([rules])), Narrator(), Dialect(), "").text


def test_a_sheet_on_which_the_dice_never_pass_is_refused():
    with pytest.raises(UsageError, match=r"never pass\. Leave one roll"):
        house_rules_named(NO_EMPTY_ROLL)
    # Only the finished list counts. Taking a line back can spoil a sheet, too.
    table = crowned(house_rules_named([*NO_EMPTY_ROLL, "6-5=nothing"]))
    for switch in (SwitchHouseRule("11", on=False), SwitchHouseRule("6-5", on=True, value="left")):
        with pytest.raises(Refusal):
            apply(table, switch)
    assert not allows(crowned(house_rules_named(["totals", *NO_EMPTY_ROLL])), SwitchHouseRule("totals", on=False))


@pytest.mark.parametrize("words", ["waterfall", "left", "Bob's go, and {yours}; 2 = 3", "[b]Zoë"])
def test_own_words_survive_a_flag_and_an_export(words):
    rules = house_rules_named([f"9='{words}' and 7=right, 3=“{words}”"])
    assert rules == {f'9="{words}"', "7=right", f'3="{words}"'} == house_rules_named([", ".join(rules)])
    history = History(open_table("three-man", NAMES))
    for name in ("9", "3", "4-1"):
        history.play("", (SwitchHouseRule(name, True, f'"{words}"'),))
    assert export_script(history, Dialect()).strays_at is None


@pytest.mark.parametrize(
    ("switch", "cure"),
    [("9=waterfall", "need quotes"), (f'9="{"x" * 61}"', "sixty characters"), ("bluff=50", "from 1 to 49")],
)
def test_a_value_that_will_not_do_is_explained(switch, cure):
    with pytest.raises(UsageError, match=cure):
        house_rules_named([switch])


def test_every_line_of_a_sheet_survives_an_export():
    history = History(open_table("three-man", NAMES))
    for at, name in enumerate(VALUES):
        for switch in (SwitchHouseRule(name, True, VALUES[name][at % len(VALUES[name])]), SwitchHouseRule(name, False)):
            history.play("", (switch,))
    assert export_script(history, Dialect()).strays_at is None


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("sevens go right", "7=right"),
        ("seven is to the right", "7=right"),
        ("elevens left", "11=left"),
        ("we play that nine goes across the table", "9=across"),
        ("on a nine the person opposite drinks", "9=across"),
        ("tens are social at our table", "10=social"),
        ("everybody drinks on a ten", "10=social"),
        ("can we make ten a social", "10=social"),
        ("one four is thumb master", "4-1=thumb"),
        ("4-1 is thumbs", "4-1=thumb"),
        ("whoever rolls a four and a one is thumb master", "4-1=thumb"),
        ("two one means three man drinks", "2-1=three-man"),
        ("snake eyes means make a rule", "1-1=rule"),
        ("double sixes are finger on nose", "6-6=nose"),
        ("whoever rolls an eight drinks", "8=roller"),
        ("five one doesn't do anything", "5-1=nothing"),
        ("nine is back to normal", "9=None"),
        ("we do seven ahead", "7=left"),
        ("no more thumb master", "4-1=nose"),
        ("we don't play nine across", "9=None"),
        ("nine is waterfall", '9="waterfall"'),
        ("on a ten we shout never have I ever, please", '10="never have I ever"'),
        ("we don't do the nose thing", "nose=None"),
        ("make seven go right please", "7=right"),
        ("we don't do sevens", "7=nothing"),
        ("no more socials", "social=None"),
        ("reset four one", "4-1=None"),
        ("sevens are normal again", "7=None"),
    ],
)
def test_a_table_can_say_a_line_in_its_own_way(words, line):
    (switch,) = parse(f"referee, {words}", Context.mid_game("three-man", NAMES, Dialect(), spoken=True)).actions
    assert f"{switch.rule}={switch.value if switch.on else None}" == line
