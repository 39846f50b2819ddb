"""What a page is offered, without a browser."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.setup import Plan, Setup
from diceref.views.screen.remote import controls_for
from diceref.views.screen.scene import RECENT_ENTRIES, Moment, scene_of, subtitles_of
from diceref.views.screen.sheets import MOST_STEPS, evening_of
from engine.games import HOUSE_RULES
from tests.diceref.views.screen.party import TRIO


class Remote:
    def __init__(self, plan, house=None):
        self.evening = Evening(Setup(plan, house or House()))
        self.reply = self.evening.open()

    @property
    def moment(self):
        entries = self.evening.conversation.history.entries if self.evening.conversation else []
        return Moment(self.reply, self.evening.revision, tuple(entries[-RECENT_ENTRIES:]), self.reply.said, "referee")

    @property
    def controls(self):
        return {control.name: control for control in controls_for(self.moment)}

    def tap(self, name, *values):
        self.evening.inbox.put(self.controls[name].tap(values, self.evening.revision))
        self.reply = self.evening.take()


def after(game, *lines):
    remote = Remote(Plan(game, TRIO))
    for line in lines:
        remote.reply = remote.evening.read(line)
    return remote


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
    assert [each.name for each in controls if each.place != "more" and each.name != "ask"] == offered.split()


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


@settings(max_examples=15)
@given(
    game=some.sampled_from(["mexican", "three-man"]),
    straights=some.booleans(),
    chance=some.randoms(use_true_random=True),
)
def test_whatever_is_offered_is_a_move_and_can_be_shown(game, straights, chance):
    remote = Remote(Plan(game, (*TRIO, "Dev"), frozenset(HOUSE_RULES if straights else ())))
    for turn in range(60):
        assert json.dumps([scene_of(remote.moment), subtitles_of(remote.moment)])
        controls = [each for each in remote.controls.values() if each.name != "ask"]
        if remote.evening.over:
            break
        (control,) = chance.choices(controls, [20 if each.place == "main" else 1 for each in controls])
        words = control.kind == "text" and [f"Word {turn}"]
        remote.tap(control.name, *(words or chance.sample(control.choices, control.fewest)))
        assert remote.reply.change, remote.reply.said


def test_a_long_evening_makes_a_small_chart():
    history = after("three-man", "Ann is three man", *["five one"] * 450).evening.conversation.history
    steps = evening_of(history)["tallies"][0]["drinks_over_time"]
    assert len(steps) <= MOST_STEPS + 1
    assert (steps[0][1], steps[-1][1]) == (0, 450)
