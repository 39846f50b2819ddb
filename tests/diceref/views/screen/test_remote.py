"""What a page is offered, without a browser."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from diceref.evening.house import House
from diceref.evening.setup import Plan
from diceref.views.screen.scene import scene_of, subtitles_of
from diceref.views.screen.sheets import MOST_STEPS, evening_of
from engine.games import GAMES, HOUSE_RULES
from tests.diceref.views.screen.party import TRIO
from tests.diceref.views.screen.remote import Remote, after


@pytest.mark.parametrize(
    ("game", "lines", "offered"),
    [
        ("mexican", [], "dice say-mexican"),
        ("mexican", ["654"], "believe call dice say-mexican advice undo"),
        ("mexican", ["654", "I believe you"], "dice call say-mexican give-up undo"),
        ("mexican", ["654", "211"], "answer-yes answer undo"),
        ("mexican", ["654", "bullshit"], "verdict verdict-bluffed dice say-mexican skip undo"),
        ("mexican", ["Mexican"], "believe call advice undo"),
        ("mexican", ["Mexican", "I believe you"], "flip-caught flip call skip undo"),
        ("mexican", ["referee, pause"], "undo resume"),
        ("three-man", [], "dice crown"),
        ("three-man", ["Ann is three man"], "dice sloppy undo"),
        ("three-man", ["Ann is three man", "five three"], "dice crown sloppy undo"),
        ("three-man", ["Ann is three man", "two one"], "rule crown sloppy skip undo"),
        ("three-man", ["Ann is three man", "six six"], "doubles sloppy skip undo"),
        ("three-man", ["referee, Bob is away"], "undo back join"),
    ],
)
def test_just_the_possible_moves_are_offered(game, lines, offered):
    controls = after(game, *lines).controls.values()
    near = [each.name for each in controls if each.place in ("main", "response", "aside")]
    assert [name for name in near if name != "ask"] == offered.split()


def test_the_standing_claim_can_be_tapped_only_after_believing_it():
    assert len(after("mexican", "654").controls["dice"].choices) == 55
    assert "654" in after("mexican", "654", "I believe you").controls["dice"].choices


def test_every_set_up_question_can_be_answered():
    house = House(confusions=lambda name, others, context: ["Ann"] if name in ("Dan", "Jan") else [])
    remote = Remote(Plan(last_table=TRIO), house)
    remote.tap("three-man")
    remote.tap("no")
    remote.tap("players", "Ann, Dan, Jan")
    remote.tap("nickname", "Ziggy")
    remote.tap("keep")
    assert remote.reply.table.seats.names == ("Ann", "Ziggy", "Jan")


def values_for(control, chance, words):
    if control.kind in ("text", "newcomer"):
        return [words]
    if control.kind in ("dice", "players", "penalty"):
        return chance.sample(control.choices, control.fewest)
    if control.kind == "total":
        return [control.value, int(control.value) + 1]
    chosen = [chance.choice(list(menu.options)) for menu in control.menus]
    return [*chosen, words] if control.kind == "sheet" else chosen


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("mexican", "Mexican?"),
        ("mexican", "6 5 4?"),
        ("mexican", "654\N{FULLWIDTH QUESTION MARK}"),
        ("mexican", "655 what are the odds"),
        ("three-man", "1 5?"),
        ("three-man", "6 5 who drinks"),
    ],
)
def test_a_question_is_never_a_move(game, question):
    remote = after(game)
    remote.tap("ask", question)
    assert remote.reply.said
    assert not remote.reply.change


@settings(max_examples=8)
@given(
    game=some.sampled_from(list(GAMES)),
    straights=some.booleans(),
    chance=some.randoms(use_true_random=True),
)
def test_whatever_is_offered_is_a_move_and_can_be_shown(game, straights, chance):
    remote = Remote(Plan(game, (*TRIO, "Dev"), frozenset(HOUSE_RULES if straights else ())))
    for name in map("".join, product(("Zig", "Zag", "Zog", "Zug"), "abeilmnory")):
        assert json.dumps([scene_of(remote.moment), subtitles_of(remote.moment)])
        controls = [each for each in remote.controls.values() if each.name not in ("ask", "advice", "recap")]
        (control,) = chance.choices(controls, [20 if each.place in ("main", "response") else 1 for each in controls])
        remote.tap(control.name, *values_for(control, chance, name))
        assert remote.reply.change or control.place == "house" or "teach" in control.name, remote.reply.said


def test_a_long_evening_makes_a_small_chart():
    history = after("three-man", "Ann is three man", *["five one"] * 450).evening.conversation.history
    steps = evening_of(history)["tallies"][0]["drinks_over_time"]
    assert len(steps) <= MOST_STEPS + 1
    assert (steps[0][1], steps[-1][1]) == (0, 450)


@pytest.mark.parametrize("line", ["referee, Dev is leaving", "referee, Dev is away"])
def test_the_phone_of_somebody_who_is_not_there_makes_no_move(line):
    remote = after("mexican", "654", line, players=(*TRIO, "Dev"))
    assert not {"dice", "believe", "call", "say-mexican"} & set(remote.offered(4))
    remote.tap("ask", "655", by=4)
    assert remote.reply.table.standing.claim == (6, 5, 4)


def test_a_switch_or_a_total_that_has_changed_since_it_was_shown_is_left_alone():
    controls = after("mexican", "referee, Bob drinks two", house_rules=frozenset({"straights"})).controls
    assert controls["rule-straights"].tap([False], 0)
    assert not controls["rule-straights"].tap([True], 0)
    assert controls["total-2"].tap(["2", 1], 0)
    assert not any(controls["total-2"].tap(values, 0) for values in (["0", 1], ["2", -1], ["2", 1000], ["2", 0.5], []))
