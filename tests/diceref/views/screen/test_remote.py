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
        ("mexican", ["654"], "believe call dice say-mexican undo"),
        ("mexican", ["654", "I believe you"], "dice call say-mexican give-up undo"),
        ("mexican", ["654", "211"], "answer-yes answer undo"),
        ("mexican", ["654", "bullshit"], "verdict verdict-bluffed dice say-mexican skip undo"),
        ("mexican", ["Mexican"], "believe call undo"),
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
    assert [each.name for each in controls if each.place in ("main", "aside") and each.name != "ask"] == offered.split()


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
    if control.kind in ("dice", "players"):
        return chance.sample(control.choices, control.fewest)
    return [chance.choice(list(menu.options)) for menu in control.menus]


@pytest.mark.parametrize(("game", "question"), [("mexican", "Mexican?"), ("mexican", "6 5 4?"), ("three-man", "1 5?")])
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
        controls = [each for each in remote.controls.values() if each.name != "ask"]
        (control,) = chance.choices(controls, [20 if each.place == "main" else 1 for each in controls])
        remote.tap(control.name, *values_for(control, chance, name))
        assert remote.reply.change or control.place == "house" or "teach" in control.name, remote.reply.said


def test_a_long_evening_makes_a_small_chart():
    history = after("three-man", "Ann is three man", *["five one"] * 450).evening.conversation.history
    steps = evening_of(history)["tallies"][0]["drinks_over_time"]
    assert len(steps) <= MOST_STEPS + 1
    assert (steps[0][1], steps[-1][1]) == (0, 450)
